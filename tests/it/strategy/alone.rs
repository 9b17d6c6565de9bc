//! Tests `strategy.pdf`, which holds the rules, grids and slips of Strategy as a game by itself.

use super::{ENGLISH, RUSSIAN};
use crate::support::pdf::Pdf;
use crate::support::{Sandbox, single_spaced};

fn words(pdf: &Pdf, pages: impl Iterator<Item = usize>) -> String {
    let text: String = pages.map(|page| pdf.text(page) + "\n").collect();
    single_spaced(&text)
}

#[test]
fn two_pages_of_rules_come_before_the_grids_and_slips() {
    for (args, names, coin) in [
        ("", ENGLISH, "coin"),
        ("--paper a3", ENGLISH, "coin"),
        ("--lang ru --paper letter --margin 7,7,12.7,7", RUSSIAN, "монета"),
    ] {
        let sandbox = Sandbox::built(&format!("strategy --format pdf {args}"));
        let pdf = sandbox.pdf("strategy.pdf");
        let file = &sandbox.json("output/manifest.json")["files"][0];
        let has_grid =
            file["pages"].as_array().unwrap().iter().map(|page| page["items"][0]["kind"] == "grid");
        assert_eq!(has_grid.collect::<Vec<_>>(), [false, false, true, true, true, false], "{args}");
        assert_eq!(file["piece"], "strategy");
        let rules = words(&pdf, 1..=2);
        // Each special move is named under its picture, and again in the table.
        assert!(names.iter().all(|name| rules.matches(name).count() >= 2) && rules.contains(coin), "{rules}");
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn strategy_pdf_is_the_same_whatever_the_kit() {
    let sandbox = Sandbox::new();
    let tables = include_str!("../../../templates/kits/nine.toml");
    sandbox.write(
        "kit.toml",
        tables.replace("format = 1", "format = 1\ntitle = 'Mine'\nground.color = '#600030'"),
    );
    sandbox.run("build strategy --format pdf --kit kit.toml").expect(0);
    assert!(
        sandbox.read("output/strategy.pdf")
            == Sandbox::built("strategy --format pdf").read("output/strategy.pdf")
    );
}

#[test]
fn the_rules_use_no_other_word_for_destroying_a_figure() {
    for (language, others) in [
        ("en", &["cross out", "crossing", "crossed", "kill", "wipe"][..]),
        ("ru", &["зачерк", "зачёрк", "поража"]),
    ] {
        let sandbox = Sandbox::built(&format!("strategy booklet --format pdf --lang {language}"));
        for file in ["strategy", "booklet"] {
            let pdf = sandbox.pdf(&format!("{file}.pdf"));
            let text = words(&pdf, 1..=pdf.page_count()).to_lowercase();
            assert!(!others.iter().any(|word| text.contains(word)), "{language}, {file}");
        }
    }
}

#[test]
fn a_fault_in_a_translated_chapter_names_its_line() {
    let sandbox = Sandbox::new();
    for (text, complaint) in [
        ("# Karten\n\n![](nirgends)\n\n# Strategie {#strategy .game}\n\n![](strategy-bas)\n", "booklet.md:7"),
        ("# Strategie {#strategy-2}\n", "no chapter on Strategy"),
    ] {
        sandbox.write("de/booklet.md", text);
        let refusal = sandbox.run("build strategy --lang de").expect(2).stderr;
        assert!(refusal.contains(complaint), "{refusal}");
    }
}
