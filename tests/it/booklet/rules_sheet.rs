//! Tests `rules.pdf`, the one sheet that teaches a first game.

use super::{page_text, whole_text};
use crate::home::files::kit_file;
use crate::support::pdf::Pdf;
use crate::support::{Run, Sandbox, assert_says};

fn sheet(args: &str) -> Pdf {
    Sandbox::built(&format!("rules --format pdf {args}")).pdf("rules.pdf")
}

fn smallest_points(pdf: &Pdf) -> f64 {
    let letters = (1..=pdf.page_count()).flat_map(|page| pdf.letters_but_name(page));
    letters.map(|letter| letter.size * 72.0 / 25.4).reduce(f64::min).unwrap()
}

fn with_tables(size: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", sandbox.run(&format!("generate {size}")).expect(0).stdout);
    sandbox
}

#[test]
fn every_set_fits_one_side_in_ten_points_or_more() {
    let sandbox = with_tables("--decks 10 --values 9");
    for kit in ["small", "large", "nine", "kit.toml"] {
        for language in ["en", "ru"] {
            for paper in ["a4", "letter", "a4 --margin 10", "letter --margin 10"] {
                let args = format!("--kit {kit} --lang {language} --paper {paper}");
                let run = sandbox.run(&format!("build rules --format pdf {args}")).expect(0);
                let pdf = sandbox.pdf("rules.pdf");
                assert_eq!((pdf.page_count(), run.stderr.as_str()), (1, ""), "{args}");
                assert!(smallest_points(&pdf) >= 10.0, "{args}: {} pt", smallest_points(&pdf));
            }
        }
    }
}

#[test]
fn it_gives_every_rule_in_order_and_sends_the_reader_nowhere_else() {
    let english = "Avalanche|suit|Zeros|Your half|face up|who starts|beats a lower|1 also beats the 6|one cell|\
        must move|pass this turn|stack|neither of you|count the cards|Whoever has fewer wins|moved last|house rule";
    let russian = "Лавина|масть|Нули|Ваша половина|лицом вверх|по жребию|бьёт младшую|1 и 6|соседнюю|\
        Пропустить ход|Стопка|ходов нет|сосчитайте|их меньше|ходил последним|наши правила";
    for (language, rules) in [("en", english), ("ru", russian)] {
        let text = whole_text(&sheet(&format!("--lang {language}")));
        let mut rest = text.as_str();
        for rule in rules.split('|') {
            rest = rest.split_once(rule).unwrap_or_else(|| panic!("no `{rule}` in its place: {text}")).1;
        }
        for pointer in ["page", "booklet", " с. ", "trikit", ".pdf"] {
            assert!(!text.contains(pointer), "{pointer}");
        }
    }
}

#[test]
fn each_set_is_given_its_own_halves_and_top_value() {
    for (kit, phrases) in [
        ("small", ["three rows nearest to you", "beats the 6", "about 10 minutes"]),
        ("large", ["six columns nearest", "beats the 6", "about 20 minutes"]),
        ("nine", ["four rows nearest", "beats the 9", "count for nobody"]),
    ] {
        let text = whole_text(&sheet(&format!("--kit {kit}")));
        for phrase in phrases {
            assert_says(&text, phrase);
        }
        assert_eq!(text.contains("the 6"), kit != "nine", "{text}");
    }
    let sandbox = with_tables("--decks 8 --values 6");
    sandbox.run("build rules --format pdf --kit kit.toml").expect(0);
    let text = whole_text(&sandbox.pdf("rules.pdf"));
    for phrase in ["decks 1 to 3", "from P1 to X6", "cells of values 1 to 3", "A small numeral"] {
        assert_says(&text, phrase);
    }
}

#[test]
fn it_follows_the_guide_in_the_whole_kit() {
    let sandbox = Sandbox::built("--format pdf");
    let kit = sandbox.pdf("kit.pdf");
    let guide_pages = sandbox.pdf("guide.pdf").page_count();
    let first = (guide_pages + 1..).find(|page| !kit.letters(*page).is_empty()).unwrap();
    assert_eq!(page_text(&kit, first), page_text(&sandbox.pdf("rules.pdf"), 1));
    assert!(kit.letters(first + 1).is_empty(), "nothing is printed on its back");
}

#[test]
fn copies_repeat_it_and_large_print_takes_more_pages() {
    let copies = sheet("--copies 3");
    assert_eq!((copies.page_count(), copies.text(3)), (3, copies.text(1)));
    for args in ["", "--lang ru --kit nine --paper letter"] {
        let large = sheet(&format!("--large-print {args}"));
        assert!(large.page_count() > 1 && smallest_points(&large) > 13.99, "{args}");
    }
}

#[test]
fn the_band_is_left_white_to_save_ink_and_is_grey_in_mono() {
    let band = |args| sheet(args).render(1, 30.0).color_at(150.0, 14.0);
    let [red, _, blue] = band("");
    assert!(red < blue && blue < 128);
    assert_eq!(band("--ink-saver"), [255; 3]);
    let [red, green, blue] = band("--mono");
    assert!(red == green && green == blue && blue < 128);
}

#[test]
fn it_stays_one_page_and_passes_the_preflight_on_other_paper_and_for_a_shop() {
    for args in [
        "--method shop",
        "--paper a5 --lang ru --kit nine",
        "--paper a5",
        "--paper a3",
        "--margin 30 --lang ru",
    ] {
        let sandbox = Sandbox::built(&format!("rules --format pdf {args}"));
        assert_eq!(sandbox.pdf("rules.pdf").page_count(), 1, "{args}");
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn small_paper_leaves_it_out_unless_it_is_asked_for() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("build --paper a5 --margin 12 --format pdf").expect(0);
    assert_says(&run.stderr, "this build leaves out the rules");
    assert!(!sandbox.path("output/rules.pdf").exists());
    assert_says(&sandbox.run("build rules --paper a5 --margin 12").expect(2).stderr, "needs 128 × 178 mm");
}

#[test]
fn a_kit_that_cannot_play_the_game_gets_no_sheet() {
    let sandbox = with_tables("--decks 2 --values 6");
    assert_eq!(sandbox.run("build all --format pdf --kit kit.toml").expect(0).stderr, "");
    assert!(!sandbox.path("output/rules.pdf").exists());
    assert_says(&sandbox.run("build rules --kit kit.toml").expect(2).stderr, "three decks of six values");
}

#[test]
fn a_kit_with_rules_of_its_own_gets_the_sheet_only_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", kit_file("[booklet]\ntext = 'snap.md'"));
    sandbox.write("snap.md", "# Snap\n\nShout.");
    sandbox.run("build --format pdf --kit kit.toml").expect(0);
    assert!(!sandbox.path("output/rules.pdf").exists());
    sandbox.run("build rules --format pdf --kit kit.toml").expect(0);
    assert_says(&whole_text(&sandbox.pdf("rules.pdf")), "Whoever has fewer wins");
}

#[test]
fn a_translation_gives_the_sheet_its_text_only_if_it_was_written_for_it() {
    let sandbox = Sandbox::new();
    let old = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/product/format-1-translation");
    let run = Run::of(&mut sandbox.command(["build", "rules", "--format", "pdf", "--lang", old])).expect(0);
    assert_says(&run.stderr, "not translated: the sheet for a first game");
    assert_says(&whole_text(&sandbox.pdf("rules.pdf")), "Whoever has fewer wins");

    sandbox.write("de/booklet.md", "# Los {#start}\n\n::if rules-sheet\nBlatt\n::else\nHeft\n::end");
    let run = sandbox.run("build rules booklet --format pdf --lang de").expect(0);
    assert!(!run.stderr.contains("first game"), "{}", run.stderr);
    assert!(page_text(&sandbox.pdf("rules.pdf"), 1).ends_with("Blatt"));
    assert!(page_text(&sandbox.pdf("booklet.pdf"), 2).ends_with("Heft"));
}

#[test]
fn a_shop_gets_its_small_type_in_black_alone() {
    let sandbox = Sandbox::built("rules --method shop --paper a5 --ink-saver --format pdf");
    sandbox.run("check output").expect(0);
}
