//! Tests `trikit.toml`, which saves the flags of `build`.

use serde_json::json;

use crate::support::Sandbox;

fn with_config(config: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("trikit.toml", config);
    sandbox
}

#[test]
fn a_saved_flag_does_what_the_typed_one_does() {
    let typed = Sandbox::built(
        "cards --format pdf --paper letter --margin 5,6,13,6 --ink-saver --card-size 50x60 --copies 2",
    );
    let config = "format = ['pdf']\nPaper = 'Letter'\nmargin = [5, 6, 13, 6]\nink_saver = true\nmono = false\ncard-size = [50, 60]\ncopies = 2";
    let as_notepad_saves = format!("\u{FEFF}{}", config.replace('\n', "\r\n"));
    let utf16: Vec<u8> = as_notepad_saves.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [config.into(), as_notepad_saves.into_bytes(), utf16] {
        let saved = with_config(bytes);
        assert!(saved.run("build cards").expect(0).stdout.contains("With the flags saved in trikit.toml."));
        assert!(saved.read("output/cards.pdf") == typed.read("output/cards.pdf"));
        assert!(!saved.path("output/svg").exists());
    }
}

#[test]
fn a_flag_beats_the_config_which_beats_the_printer_file() {
    let sandbox = Sandbox::new();
    sandbox.write("home/printer.toml", "paper = 'legal'\nflip = 'short'\nmargins = 9");
    sandbox.write("home/flags.toml", "printer = 'printer.toml'\nout = '../output'\nkit = 'small'\nmargin = 8\nflip = 'short'\nformat = 'svg'");
    sandbox.run("build cards --config home/flags.toml --flip long --format pdf").expect(0);
    let settings = &sandbox.manifest_entry("cards.pdf")["settings"];
    // The paper comes from the printer file, the margin from the config, and the flip from the flag.
    assert_eq!(settings["paper"][1], json!(355.6));
    assert_eq!(settings["margins"][0], json!(8.0));
    assert_eq!(settings["flip"], "long");
    assert!(!sandbox.path("output/svg").exists());
}

#[test]
fn keys_for_the_other_kind_of_printing_are_passed_over_with_a_note() {
    let sandbox = with_config("method = 'fold'\nmargin = 9\ncutter = 'silhouette'\nformat = 'pdf'");
    let said = sandbox.run("build cards --vendor generic").expect(0).stdout;
    assert!(said.contains("but for those of a home printer: method, margin, cutter."), "{said}");
    let said = with_config("vendor = 'generic'\ncrop-marks = true")
        .run("build cards --method glue --dry-run")
        .expect(0)
        .stdout;
    assert!(said.contains("but for those of a shop: vendor, crop-marks."), "{said}");
}

#[test]
fn a_fault_is_named_with_its_line_and_no_config_passes_it_over() {
    for (line, cause) in [
        ("papr = 'letter'", "did you mean `paper`"),
        ("paper = 'leter'", "did you mean `letter`"),
        ("method = 'staple'", "manual-duplex"),
        ("mono = 1", "true or false"),
        ("copies = 'many'", "--copies"),
        ("config = 'other.toml'", "unknown key"),
        ("kit = \"art\\big.toml\"", "backslash"),
    ] {
        let sandbox = with_config(format!("# mine\n{line}"));
        let said = sandbox.run("build cards").expect(2).stderr;
        assert!(said.contains("trikit.toml:2:") && said.contains(cause), "{said}");
        assert_eq!(sandbox.run("build cards --json").expect(2).json()["errors"][0]["line"], 2);
        sandbox.run("build cards --no-config --dry-run --format pdf").expect(0);
    }
    assert!(Sandbox::new().run("build --config none.toml").expect(2).stderr.contains("none.toml"));
}
