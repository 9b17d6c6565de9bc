//! Tests slips that are easy to make in a TOML file, such as backslashes, curly quotes and decimal commas. Each is
//! forgiven or explained, and never garbled in silence.

use super::{assert_says, with_cases};
use crate::support::Sandbox;

const DECK: &str = "[[decks]]\ngroups = ['YRG', 'GYR', 'RGY']\n";
const VENDOR: &str = "[cards]\nas = 'pdf'\nfirst = 'front'\n";

#[test]
fn a_windows_path_gets_a_hint_about_backslashes() {
    let sandbox = with_cases(&["backslash.toml"]);
    sandbox.write("own.toml", "[[cards]]\nfront = \"art\\front.svg\"");
    sandbox.write("escape.toml", format!("font = \"C:\\Users\\me\\a.ttf\"\n{DECK}"));
    for (kit, line) in [("backslash.toml", 2), ("own.toml", 2), ("escape.toml", 1)] {
        let error = sandbox.run(&format!("build --kit {kit}")).expect(2).stderr;
        assert_says(&error, &format!("{kit}:{line}:"));
        assert_says(&error, "hint: write a path with /, or put text that holds \\ between single quotes");
    }
}

#[test]
fn curly_quotes_get_a_hint_in_every_kind_of_toml_file() {
    let sandbox = Sandbox::new();
    for (name, flag) in [
        ("a.toml", "--kit a.toml"),
        ("a.toml", "--printer a.toml"),
        ("a.toml", "--vendor a.toml"),
        ("de/box.toml", "--lang de"),
    ] {
        for text in ["“x”", "«x»", "‘x’", "\"x”"] {
            sandbox.write(name, format!("title = {text}\n"));
            assert_says(&sandbox.run(&format!("build {flag}")).expect(2).stderr, "between straight quotes");
        }
    }
}

#[test]
fn printer_and_vendor_files_forgive_what_kit_files_do() {
    let sandbox = Sandbox::new();
    let cards = |flag: &str, text: &str| {
        sandbox.write("a.toml", text);
        sandbox.run(&format!("build cards --format pdf {flag} a.toml")).expect(0);
        sandbox.read("output/cards.pdf")
    };
    let typed = "\u{FEFF}Offset\u{A0}=\u{A0}['1/16 in', '-1,5']\r\nFLIP = 'Short'\r\n";
    assert!(cards("--printer", typed) == cards("--printer", "offset = [1.5875, -1.5]\nflip = 'short'"));
    let typed = format!("\u{FEFF}Name\u{A0}= 'x'\r\nBLEED = '⅛in'\r\n{}", VENDOR.to_uppercase());
    assert!(cards("--vendor", &typed) == cards("--vendor", &format!("name = 'x'\nbleed = 3.175\n{VENDOR}")));
}

#[test]
fn a_translation_forgives_a_non_breaking_space_after_a_key() {
    let sandbox = Sandbox::new();
    sandbox.write("de/common.toml", "language\u{A0}= 'de'");
    sandbox.run("build cards --dry-run --lang de").expect(0);
}

#[test]
fn an_offset_whose_comma_could_be_a_decimal_mark_is_echoed() {
    let sandbox = Sandbox::new();
    sandbox.write("printer.toml", "offset = '1,5'");
    for flag in ["--back-offset 1,5", "--back-offset 1,5mm", "--printer printer.toml"] {
        let run = sandbox.run(&format!("build cards --dry-run {flag}")).expect(0);
        assert_says(&run.stdout, "1 mm right and 5 mm down");
    }
    assert_says(&sandbox.run("build --margin 6,5").expect(2).stderr, "write 6.5mm for all sides");
}
