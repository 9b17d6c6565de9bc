//! Tests that any translation builds and passes `check`, with a warning for each phrase that has no room.

use std::path::Path;

use super::assert_says;
use crate::support::Sandbox;

/// Copies the English wording to the folder `de`, with every phrase changed.
fn translated(change: impl Fn(&str) -> String) -> Sandbox {
    fn walk(table: &mut toml::Table, change: &dyn Fn(&str) -> String) {
        for (key, value) in table.iter_mut() {
            if key == "language" || key == "decimal-mark" {
                continue;
            }
            match value {
                toml::Value::Table(inner) => walk(inner, change),
                phrase => *phrase = change(phrase.as_str().unwrap()).into(),
            }
        }
    }
    let sandbox = Sandbox::new();
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("templates/lang/en").read_dir().unwrap().flatten()
    {
        let name = file.file_name().into_string().unwrap();
        let mut text = std::fs::read_to_string(file.path()).unwrap();
        if name.ends_with(".toml") {
            let mut table = text.parse().unwrap();
            walk(&mut table, &change);
            text = table.to_string();
        }
        sandbox.write(&format!("de/{name}"), text);
    }
    sandbox
}

#[test]
fn the_longest_phrases_are_refused_and_a_draft_cuts_them_short_without_another_fault() {
    let sandbox = translated(|phrase| phrase.to_owned() + &"W".repeat(phrase.chars().count() / 2 + 16));
    assert_says(&sandbox.run("build all --format pdf --lang de").expect(2).stderr, "would be cut short");
    for flags in ["--method shop", ""] {
        let warnings =
            sandbox.run(&format!("build all --format pdf --lang de --draft {flags}")).expect(0).stderr;
        assert!(warnings.contains("cut short") && !warnings.contains("English stands in"), "{warnings}");
        let report = sandbox.run("check output --json").expect(1).stdout;
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        assert!(
            report["errors"].as_array().unwrap().iter().all(|fault| fault["rule"] == "draft"),
            "{report}"
        );
    }
    assert_says(&sandbox.run("calibrate --lang de").expect(0).stderr, "is hard to read");
    let booklet = sandbox.pdf("booklet.pdf");
    assert!((1..=booklet.page_count()).any(|page| booklet.text(page).contains("W…")));
}

#[test]
fn empty_phrases_and_stray_line_breaks_pass_the_check() {
    for sandbox in
        [translated(|_| String::new()), translated(|phrase| format!("{phrase}\n\n\n\tx\u{7}\ny\nz"))]
    {
        sandbox.run("build guide cards grids box --format pdf --lang de").expect(0);
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn a_phrase_with_no_room_gives_way_to_english_and_is_told_the_most_that_fits() {
    let sandbox = Sandbox::new();
    let build = |phrases: &str| {
        sandbox.write("de/common.toml", phrases);
        (sandbox.run("build box --format pdf --lang de").expect(0).stderr, sandbox.read("output/box.pdf"))
    };
    let (warnings, with_english) = build(&format!("decimal-mark = ''\ntitle = '{}'", "x".repeat(5000)));
    assert_says(&warnings, "common.toml:1:1: `decimal-mark` has 0 characters, and its place takes 1");
    assert_says(&warnings, "common.toml:2:1: `title` has 5000 characters, and its place takes 33");
    assert!(with_english == build("").1 && with_english != build(&format!("title = '{}'", "x".repeat(33))).1);
}

#[test]
fn nothing_built_in_is_cut_short_on_the_smallest_cards_and_paper() {
    for flags in ["--card-size 20 --kit nine", "--card-size 25 --method shop", "--paper a5", "--large-print"]
    {
        let run =
            Sandbox::new().run(&format!("build all --dry-run --format pdf --lang ru {flags}")).expect(0);
        assert!(!run.stderr.contains("hard to read"), "{}", run.stderr);
    }
}

#[test]
fn a_label_with_too_little_room_shrinks_and_prints_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("de/grids.toml", "player = 'Mitspieler Nummer {n}: Stiftfarbe und Nachname'");
    let run = sandbox.run("build grids --format pdf --lang de --per-sheet 4").expect(0);
    assert_says(&run.stderr, "is hard to read");
    assert_says(&sandbox.pdf("grids.pdf").text(1), "Mitspieler Nummer 3: Stiftfarbe und Nachname");
}
