//! Tests that text which is not UTF-8 is refused, and that it prints right once the refusal's hint is followed.

use super::{assert_says, with_cases};
use crate::support::Sandbox;

const DECK: &str = "[[decks]]\ngroups = ['YRG', 'GYR', 'RGY']\n";
const VENDOR: &str = "name = 'x'\n[cards]\nas = 'pdf'\nfirst = 'front'\n";

fn text_of(sandbox: &Sandbox, file: &str, page: usize) -> String {
    sandbox.pdf(file).text(page)
}

#[test]
fn a_kit_file_prints_right_once_its_encoding_is_named() {
    let sandbox = with_cases(&["polish.toml"]);
    for command in ["build guide", "verify"] {
        let error =
            &sandbox.run(&format!("{command} --kit polish.toml --json")).expect(2).json()["errors"][0];
        assert_eq!((&error["file"], &error["line"]), (&"polish.toml".into(), &1.into()));
        assert_says(
            error["hint"].as_str().unwrap(),
            "save it as UTF-8, or name its encoding, such as --encoding",
        );
        sandbox.run(&format!("{command} --kit polish.toml --encoding windows-1250")).expect(0);
    }
    assert_says(&text_of(&sandbox, "guide.pdf", 1), "Łódź");

    let sandbox = with_cases(&["title-koi8-r.toml"]);
    sandbox.write("trikit.toml", "kit = 'title-koi8-r.toml'\nencoding = 'KOI8-R'");
    sandbox.run("build cards").expect(0);
    let title = sandbox.json("output/manifest.json")["files"][0]["kit"]["title"].clone();
    let typed = encoding_rs::KOI8_R.decode(&sandbox.read("title-koi8-r.toml")).0.into_owned();
    assert_says(&typed, &title.to_string());
}

#[test]
fn a_table_prints_right_once_its_encoding_is_named() {
    let sandbox = with_cases(&["western.toml", "western.csv", "name.svg"]);
    let error = sandbox.run("build cards --kit western.toml").expect(2).stderr;
    assert_says(&error, "western.csv:2:4: this file is not text in UTF-8");
    assert_says(&error, "encoding = \"windows-1252\"");

    sandbox.write(
        "western.toml",
        [sandbox.read("western.toml"), b"encoding = 'windows-1252'".to_vec()].concat(),
    );
    sandbox.run("build cards --kit western.toml").expect(0);
    let text = text_of(&sandbox, "cards.pdf", 1);
    assert!(text.contains("Café") && text.contains("Señor"), "{text}");
}

#[test]
fn a_booklet_prints_right_once_its_encoding_is_named() {
    let sandbox = with_cases(&["name.svg"]);
    sandbox.write("rules.md", b"# Rules\n\nMeet at the caf\xE9.");
    sandbox.write("more.md", b"# More\n\nAsk the se\xF1or.");
    for game in [DECK, "[[cards]]\nfront = 'name.svg'\n"] {
        let kit = format!("{game}[booklet]\ntext = 'rules.md'\nchapters = ['more.md']\n");
        sandbox.write("kit.toml", &kit);
        let error = sandbox.run("build booklet --kit kit.toml").expect(2).stderr;
        assert_says(&error, "rules.md:3:16: this file is not text in UTF-8");
        assert_says(&error, "more.md:3:11:");

        sandbox.write("kit.toml", kit + "encoding = 'windows-1252'");
        sandbox.run("build booklet --kit kit.toml").expect(0);
        let text: String = (1..=4).map(|page| text_of(&sandbox, "booklet.pdf", page)).collect();
        assert!(text.contains("café") && text.contains("señor"), "{text}");
    }
}

#[test]
fn any_other_file_opens_once_it_is_saved_as_utf_8() {
    for (name, text, args) in [
        ("printer.toml", "flip = 'long'", "build cards --dry-run --printer printer.toml"),
        ("printer.toml", "flip = 'long'", "calibrate --printer printer.toml"),
        ("printer.toml", "flip = 'long'", "calibrate --save printer.toml --rulers 150,200"),
        ("shop.toml", VENDOR, "build cards --dry-run --vendor shop.toml"),
        ("trikit.toml", "mono = true", "build cards --dry-run"),
        ("de/common.toml", "", "build cards --dry-run --lang de"),
        ("tables.txt", "1Y 2R 3G\n1G 2Y 3R\n1R 2G 3Y", "verify --kit tables.txt"),
    ] {
        let sandbox = Sandbox::new();
        let text = format!("\n# Café für drei\n{text}");
        sandbox.write(name, encoding_rs::WINDOWS_1252.encode(&text).0);
        let error = sandbox.run(args).expect(2).stderr;
        assert_says(&error, &format!("{name}:2:6: this file is not text in UTF-8"));
        assert_says(&error, "hint: save it as UTF-8");

        sandbox.write(name, text);
        sandbox.run(args).expect(0);
    }
}

#[test]
fn an_unknown_encoding_is_refused_with_the_usual_ones() {
    let sandbox = with_cases(&["western.csv", "name.svg"]);
    sandbox.write("kit.toml", "[[cards]]\ndata = 'western.csv'\nfront = 'name.svg'\nencoding = 'ansi'");
    for args in ["build --kit kit.toml", "verify --encoding ansi"] {
        let error = sandbox.run(args).expect(2).stderr;
        assert!(error.contains("unknown encoding `ansi`") && error.contains("windows-1252"), "{error}");
    }
}
