//! Tests kit files: the one that `init` writes, the examples, and the errors and warnings that wrong settings get.

use std::path::Path;

use serde_json::json;

use super::{SMALL, assert_first_error, errors, kit_file, pasted, verify};
use crate::support::{Run, Sandbox};

/// Builds a kit, and returns its `cards.pdf` and `field.pdf`.
fn built_files(sandbox: &Sandbox, kit: &str) -> [Vec<u8>; 2] {
    sandbox.run(&format!("build cards field --format pdf --kit {kit}")).expect(0);
    ["cards", "field"].map(|piece| sandbox.read(&format!("output/{piece}.pdf")))
}

#[test]
fn init_writes_the_default_kit_and_its_comments_show_the_real_defaults() {
    let sandbox = Sandbox::new();
    sandbox.run("init new/folder").expect(0);
    let default = built_files(&sandbox, "small");
    assert!(built_files(&sandbox, "new/folder/kit.toml") == default);

    let mut uncommented = sandbox.read_text("new/folder/kit.toml");
    let keys =
        ["card-size", "contours", "color", "cmyk", "silhouette", "columns", "rows", "values-on", "contrast"];
    for key in keys {
        uncommented = uncommented.replace(&format!("\n#{key}"), &format!("\n{key}"));
    }
    sandbox.write("kit.toml", uncommented);
    assert!(built_files(&sandbox, "kit.toml") == default);
}

#[test]
fn init_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", "mine");
    assert!(sandbox.run("init").expect(2).stderr.contains("exists already"));
    assert!(sandbox.run("init kit.toml").expect(2).stderr.contains("cannot make this folder"));
    assert_eq!(sandbox.read("kit.toml"), b"mine");
}

#[test]
fn a_wrong_setting_is_refused_at_its_line_with_a_hint() {
    for (settings, words) in [
        ("titel = 'x'", "did you mean `title`?"),
        ("[art]\nbakc = 'x'", "did you mean `back`?"),
        ("[suits.gren]", "did you mean `green`?"),
        ("[field]\ntitle = 'x'", "to the top of the file"),
        ("back = 'x.png'", "[art]"),
        ("ground = '#123456'", "write [ground]"),
        ("shiny = true\nformat = 2", "needs a newer trikit"),
        ("format = 0", "needs to be 1"),
        ("title = 5", "text in quotes"),
        ("[art]\n[art]", "further up the file too"),
        ("title = “Mine”", "straight quotes"),
        ("font = \"C:\\my\\font.ttf\"", "write a path with /"),
        ("font = 'kit.toml'", "not a TrueType or OpenType font"),
        ("art.back = 'lost.png'", "lost.png`: there is no such file"),
        ("art.back = 'kit.toml'", "PNG"),
        ("booklet.chapters = ['.']", "a folder"),
        ("card-size = [1, 2, 3]", "one or two lengths"),
        ("card-size = -45", "above zero"),
        ("contours = ['wavey']", "did you mean `wavy`?"),
        ("contours = ['wavy', 'Wavy']", "given to two decks"),
        ("suits.red.silhouette = 'hart'", "did you mean `heart`?"),
        ("suits.red.color = 'crimson'", "#A82800"),
        ("suits.red.cmyk = [80, 80, 80, 1]", "241% of ink"),
        ("suits.red.cmyk = [0.1, 0.9, 1, 0.2]", "whole percentages"),
        ("field.columns = 1000000", "from 3 to 180"),
        ("[field]\ncolumns = 180\nrows = 31", "at most 5400 cells"),
        ("field.contrast = [8, 10]", "outside the field's 9 columns"),
    ] {
        let last_line = settings.lines().count() as u64;
        assert_first_error("kit.toml", &kit_file(settings, &SMALL), 2, last_line, words);
    }
    assert_first_error("kit.toml", "format = 1", 2, 0, "no `decks`");
}

#[test]
fn every_wrong_setting_is_told_at_once() {
    let text = kit_file("titel = 'x'\nground.color = 'navy'", &SMALL).replacen("2G", "2Q", 1);
    let lines: Vec<u64> = errors("kit.toml", &text, 2).iter().map(|error| error.line).collect();
    assert_eq!(lines, [1, 2, 4]);
}

#[test]
fn suits_that_merge_get_a_warning() {
    let settings = "[suits]\nred.colour = '#D62728'\ngreen = { color = [44, 160, 44], silhouette = 'sun' }";
    let warnings = verify("kit.toml", kit_file(settings, &SMALL), "").expect(0).stderr;
    assert!(
        warnings.contains("#D62728 and #2CA02C, merge for a colour-blind player (deuteranopia)"),
        "{warnings}"
    );
    assert!(warnings.contains("suits.yellow and suits.green have the same silhouette"), "{warnings}");
}

#[test]
fn allow_unpaired_waives_the_inverse_rule_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("unpaired.txt", pasted(&SMALL[3..]));
    sandbox.write("faulty.txt", pasted(&SMALL[3..]).replacen("1Y", "1R", 1));
    let build = |flags: &str| sandbox.run(&format!("build cards --format pdf --kit {flags}"));
    build("unpaired.txt").expect(1);
    build("faulty.txt --allow-unpaired").expect(1);
    assert!(!sandbox.path("output").exists());
    assert!(build("unpaired.txt --allow-unpaired").expect(0).stderr.contains("deck 1, inverse"));
}

#[test]
fn a_title_and_names_stay_plain_text_and_steer_no_path() {
    const TITLE: &str = r#"../<b>&"(x)\ {n} *a* [b]"#;
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", kit_file(&format!("title = '{TITLE}'\nsuits.red.name = '{TITLE}'"), &SMALL));
    sandbox.run("build booklet box --kit kit.toml").expect(0);
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 2);
    let squeezed = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    for name in ["booklet", "box"] {
        let text = sandbox.pdf(&format!("{name}.pdf")).text(1);
        assert!(squeezed(&text).contains(&squeezed(TITLE)), "{name}: {text}");
    }
    assert!(!sandbox.read_text("output/svg/box-01.svg").contains("<b>"));
}

fn build_example(name: &str) -> Sandbox {
    let kit = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates/examples").join(name);
    let sandbox = Sandbox::new();
    let run = Run::of(sandbox.command(["build", "--format", "pdf", "--kit"]).arg(kit)).expect(0);
    assert!(!run.stderr.contains("warning"), "{name}: {}", run.stderr);
    sandbox
}

#[test]
fn the_picture_of_an_example_is_on_its_backs_and_embedded_once() {
    let picture = include_bytes!("../../../templates/examples/lake.jpg").len();
    let added = build_example("lake.toml").read("output/cards.pdf").len()
        - Sandbox::built("cards --format pdf").read("output/cards.pdf").len();
    assert!((picture / 2..picture + 5000).contains(&added), "{added} bytes for a picture of {picture}");
}

#[test]
fn the_examples_build_with_their_own_tables_and_sizes() {
    for (name, count, side) in [("garden.toml", 36, 42.0), ("tiny.csv", 18, 45.0)] {
        let cards = build_example(name).manifest_entry("cards.pdf");
        let items =
            cards["pages"].as_array().unwrap().iter().flat_map(|page| page["items"].as_array().unwrap());
        let sides: Vec<_> =
            items.filter(|item| item["face"] == "front").map(|item| &item["box_mm"][2]).collect();
        assert_eq!(sides, vec![&json!(side); count]);
    }
}
