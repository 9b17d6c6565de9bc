//! Spoils files for a home printer, and tests that `check` names the right rule and page. The manifest is left
//! alone unless a test says otherwise.

use lopdf::dictionary;
use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::tamper::{Tampered, pdf_box};

const CARDS: &str = "cards.pdf";

/// Builds with `args`, and loads `file` for editing.
fn built(args: &str, file: &str) -> (Sandbox, Tampered) {
    let sandbox = Sandbox::built(&format!("--format pdf {args}"));
    let pdf = sandbox.tamper_with(file);
    (sandbox, pdf)
}

/// The box of a page's first item, as the operands of the PDF operator `re`.
fn first_box(sandbox: &Sandbox, page: usize) -> String {
    let bounds = &sandbox.json("output/manifest.json")["files"][0]["pages"][page - 1]["items"][0]["box_mm"];
    format!("{} {} {} {}", bounds[0], bounds[1], bounds[2], bounds[3])
}

#[test]
fn a_file_that_is_only_saved_again_passes() {
    let (sandbox, cards) = built("cards", CARDS);
    sandbox.write("output/cards.pdf", cards.shift(2, 0.03, 0.0).paint(1, "").bytes());
    sandbox.passes();
}

#[test]
fn backs_that_are_swapped_turned_shifted_or_scaled_are_named() {
    for args in ["", "--flip short --card-size poker --paper a3", "--method glue", "--back-offset 1,-1.5"] {
        let (sandbox, cards) = built(&format!("cards {args}"), CARDS);
        let fails = |pdf: Tampered, rule, page| sandbox.fails_with(CARDS, pdf.bytes(), rule, page);
        fails(cards.clone().swap(2, 4), "back-mismatch", 4);
        assert!(fails(cards.clone().shift(4, 2.0, 0.0), "back-shifted", 4).contains("2 mm right"));
        assert!(fails(cards.clone().shift(2, 0.0, -0.3), "back-shifted", 2).contains("0.3 mm up"));
        assert!(fails(cards.clone().scale(2, 0.97), "page-scaled", 2).contains("97.0%"));
        fails(cards.clone().scale(2, -1.0), "back-turned", 2);
        fails(cards.set(4, "Rotate", 180), "back-turned", 4);
    }
}

#[test]
fn backs_turned_by_a_degree_are_named() {
    let (sandbox, cards) = built("cards", CARDS);
    let turned = cards.prepend(2, "0.99985 0.01745 -0.01745 0.99985 7 -5 cm");
    sandbox.fails_with(CARDS, turned.bytes(), "back-mismatch", 2);
}

#[test]
fn a_reloaded_stack_must_take_its_backs_in_the_recorded_order() {
    let (sandbox, backs) = built("cards --method manual-duplex --back-order reversed", "cards-backs.pdf");
    sandbox.fails_with("cards-backs.pdf", backs.swap(1, 3).bytes(), "back-mismatch", 1);
}

#[test]
fn pages_that_contradict_the_settings_in_the_manifest_fail() {
    for (args, setting, value, rule, file, page) in [
        ("cards", "flip", json!("short"), "back-turned", CARDS, 2),
        ("cards", "flip", json!("short"), "duplex-hint", CARDS, 0),
        (
            "cards --method manual-duplex",
            "back_order",
            json!("reversed"),
            "back-mismatch",
            "cards-backs.pdf",
            1,
        ),
        ("cards --method fold", "fold", json!({ "vertical": 104 }), "back-shifted", CARDS, 1),
        ("booklet", "flip", json!("short"), "booklet-order", "booklet-print.pdf", 2),
    ] {
        let sandbox = Sandbox::built(&format!("--format pdf {args}"));
        sandbox.edit_manifest(|manifest| {
            for file in manifest["files"].as_array_mut().unwrap() {
                file["settings"][setting] = value.clone();
            }
        });
        sandbox.fails(rule, file, page);
    }
}

#[test]
fn fronts_that_are_missing_doubled_or_out_of_place_are_named() {
    let (sandbox, cards) = built("cards", CARDS);
    let fails = |pdf: Tampered, rule, page| sandbox.fails_with(CARDS, pdf.bytes(), rule, page);
    let hidden =
        fails(cards.clone().paint(3, &format!("1 g {} re f", first_box(&sandbox, 3))), "card-missing", 3);
    assert!(hidden.contains("of deck 2") && !hidden.contains("more like it"), "{hidden}");
    let twice = cards.clone().remove(5).copy(1, 5);
    assert!(fails(twice.clone(), "card-doubled", 5).contains("also on page 1"));
    fails(twice, "card-missing", 5);
    fails(cards.clone().swap(1, 3), "card-misplaced", 3);
    assert!(fails(cards.clone().shift(1, 0.0, 2.0), "card-misplaced", 1).contains("2 mm down"));
    fails(cards.scale(5, 0.97), "page-scaled", 5);
}

#[test]
fn a_card_in_an_empty_place_is_one_too_many() {
    let (sandbox, cards) = built("cards --decks 2 --paper a2", "cards-reprint.pdf");
    let again = cards.rewrite(1, |content| format!("q {content} Q 1 0 0 1 0 -480 cm {content}"));
    sandbox.fails_with("cards-reprint.pdf", again.bytes(), "card-doubled", 1);
}

#[test]
fn a_lost_or_added_page_is_named() {
    let (sandbox, cards) = built("cards", CARDS);
    for page in 1..=6 {
        let dropped = cards.clone().remove(page);
        sandbox.fails_with(CARDS, dropped.bytes(), "page-count", page as u64);
    }
    sandbox.fails_with(CARDS, cards.clone().copy(1, 3).bytes(), "page-count", 3);
    sandbox.fails_with(CARDS, cards.reorder(|pages| pages.push(pages[0])).bytes(), "file-damaged", 0);
}

#[test]
fn what_a_printer_would_lose_is_named() {
    let (sandbox, cards) = built("cards --margin 7,7,12.7,7", CARDS);
    let fails = |pdf: Tampered, rule, page| sandbox.fails_with(CARDS, pdf.bytes(), rule, page);
    assert!(fails(cards.clone().paint(3, "0 g 20 284.5 1 1 re f"), "margin", 3).contains("bottom"));
    fails(cards.clone().paint(2, "0.07 w 10 20 m 10 40 l S"), "hairline", 2);
    fails(cards.clone().paint(2, "0.1 0 0 0.1 0 0 cm 0.5 w 100 200 m 100 400 l S"), "hairline", 2);
    fails(cards.clone().set(4, "MediaBox", pdf_box([0.0, 0.0, 612.0, 792.0])), "page-size", 4);
    fails(cards.clone().without("FontFile2").without("FontFile3"), "font", 1);
    let helvetica = dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" };
    assert!(fails(cards.clone().with_resource(5, "Font", helvetica), "font", 5).contains("Helvetica"));

    // Neither white paint nor ink that is clipped away counts as ink in a margin.
    let unseen = cards.paint(1, "1 g 0 0 5 5 re f 20 8 2 2 re W n 0 g 0 0 30 9 re f");
    sandbox.write("output/cards.pdf", unseen.bytes());
    let said = sandbox.run("check output").expect(1).stdout;
    assert!(said.contains("[page-content]") && !said.contains("[margin]"), "{said}");
}

#[test]
fn tiles_that_would_not_join_are_named() {
    let (sandbox, field) = built("field --paper letter", "field.pdf");
    let fails = |pdf: Tampered, rule, page| sandbox.fails_with("field.pdf", pdf.bytes(), rule, page);
    for (first, second) in [(1, 2), (2, 3), (1, 4)] {
        let message = fails(field.clone().swap(first, second), "tile-misplaced", first as u64);
        assert!(message.contains(&format!("belongs on page {second}")), "{message}");
    }
    assert!(fails(field.clone().shift(2, 1.0, 0.0), "tile-misplaced", 2).contains("1 mm right"));
    fails(field.clone().scale(3, -1.0), "tile-misplaced", 3);
    fails(field.clone().scale(3, 0.97), "page-scaled", 3);
    fails(field.clone().paint(4, "1 g 50 50 10 10 re f"), "tile-misplaced", 4);
    let finished = first_box(&sandbox, 1);
    let without_strips =
        field.clone().rewrite(1, |content| content.replacen(" cm", &format!(" cm {finished} re W n"), 1));
    assert!(fails(without_strips, "tile-join", 1).contains("glue strip"));

    // The last tile is lost from the manifest too, so only its neighbours can tell.
    sandbox.write("output/field.pdf", field.remove(4).bytes());
    sandbox.edit_manifest(|manifest| _ = manifest["files"][0]["pages"].as_array_mut().unwrap().pop());
    assert!(sandbox.fails("tile-join", "field.pdf", 3).contains("no tile joins"));
}

#[test]
fn booklet_sheets_out_of_order_are_named() {
    let (sandbox, sheets) = built("booklet", "booklet-print.pdf");
    let fails = |pdf: Tampered, rule, page| sandbox.fails_with("booklet-print.pdf", pdf.bytes(), rule, page);
    assert!(fails(sheets.clone().swap(4, 6), "booklet-order", 4).contains("lies in the place of"));
    fails(sheets.scale(4, -1.0), "booklet-order", 4);
}

#[test]
fn pages_without_cards_or_tiles_are_held_to_their_place() {
    let (sandbox, grids) = built("grids", "grids.pdf");
    let fails = |pdf: Tampered, rule, page| sandbox.fails_with("grids.pdf", pdf.bytes(), rule, page);
    assert!(fails(grids.clone().scale(1, 0.97), "page-scaled", 1).contains("97.0%"));
    assert!(fails(grids.clone().shift(4, -2.0, 0.0), "page-moved", 4).contains("2 mm left"));
    assert!(fails(grids.clone().scale(2, -1.0), "page-moved", 2).contains("upside down"));
    fails(grids.swap(1, 4), "page-content", 1);
}

#[test]
fn the_one_file_kit_is_held_to_the_same_rules() {
    let (sandbox, kit) = built("", "kit.pdf");
    let manifest = sandbox.json("output/manifest.json");
    let entry = manifest["files"].as_array().unwrap().iter().find(|file| file["path"] == "kit.pdf").unwrap();
    let first_with = |key: &str, value: &str| {
        let has = |page: &Value| page["items"][0][key] == value;
        entry["pages"].as_array().unwrap().iter().position(has).unwrap() + 1
    };
    let back = first_with("face", "back");
    let tile = first_with("kind", "tile");
    let sheet = first_with("kind", "page");
    let spoiled = kit.swap(back, back + 2).swap(tile, tile + 2).swap(sheet + 1, sheet + 3).scale(1, 0.97);
    sandbox.write("output/kit.pdf", spoiled.bytes());
    let text = sandbox.run("check output").expect(1).stdout;
    for (page, rule) in
        [(1, "page-scaled"), (back, "back-mismatch"), (tile, "tile-misplaced"), (sheet + 1, "booklet-order")]
    {
        let is_the_fault = |line: &str| {
            line.starts_with(&format!("kit.pdf, page {page}:")) && line.ends_with(&format!("[{rule}]"))
        };
        assert!(text.lines().any(is_the_fault), "no {rule} on page {page}:\n{text}");
    }
}

#[test]
fn a_kit_with_its_own_art_and_font_is_checked_without_them() {
    let sandbox = Sandbox::new();
    sandbox.write("font.ttf", include_bytes!("../../../templates/fonts/Literata-Bold.ttf"));
    sandbox.write_kit(super::passing::OWN_LOOK, 300);
    sandbox.run("build cards field --kit kit.toml --format pdf").expect(0);
    for file in &["kit.toml", "font.ttf", "art.png"] {
        std::fs::remove_file(sandbox.path(file)).unwrap();
    }
    sandbox.passes();
    let cards = sandbox.tamper_with(CARDS);
    let field = sandbox.tamper_with("field.pdf");
    sandbox.fails_with(CARDS, cards.clone().swap(4, 6).bytes(), "back-mismatch", 6);
    sandbox.fails_with(CARDS, cards.clone().swap(3, 5).bytes(), "card-misplaced", 5);
    sandbox.fails_with(CARDS, cards.shift(2, 2.0, 0.0).bytes(), "back-shifted", 2);
    sandbox.fails_with("field.pdf", field.swap(1, 3).bytes(), "tile-misplaced", 3);
}
