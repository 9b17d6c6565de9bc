//! Tests which files a build writes, and what its summary says of them.

use std::collections::BTreeMap;

use super::reading::{shapes, tables};
use crate::support::Sandbox;

/// The small set's kit file with `more` after it.
pub fn kit_file(more: &str) -> String {
    let deck = |groups: &[&str; 3]| {
        let cards = |suits: &str| {
            suits.chars().zip(1..).map(|(suit, value)| format!("{value}{suit} ")).collect::<String>()
        };
        format!("[[decks]]\ngroups = {:?}\n", groups.map(cards))
    };
    tables("small").iter().map(deck).collect::<String>() + more
}

/// The contents of every file under `output`, by its path.
pub fn output_files(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let mut files = sandbox.snapshot("output").0;
    files.retain(|name, _| !name.ends_with('/'));
    files
}

/// The names of the PDFs under `output`, without their endings and joined by spaces.
fn pdf_names(sandbox: &Sandbox) -> String {
    let names =
        output_files(sandbox).into_keys().filter_map(|name| name.strip_suffix(".pdf").map(str::to_owned));
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn printing_the_whole_kit_gives_the_sheets_of_the_separate_files() {
    for (method, whole, booklet) in [
        ("duplex", "kit", "booklet-print"),
        ("glue", "kit", "booklet-print"),
        ("fold", "kit", "booklet-print"),
        ("glue", "kit-one-sided", "booklet-one-sided"),
        ("fold", "kit-one-sided", "booklet-one-sided"),
    ] {
        let sandbox = Sandbox::new();
        let run = sandbox.run(&format!("build --format pdf --paper letter --method {method}")).expect(0);
        let mut next = 1;
        let has_backs = whole == "kit";
        let kit = sandbox.pdf(&format!("{whole}.pdf"));
        // The summary describes only the file that suits the method's own printer.
        let is_recommended = has_backs == (method == "duplex");
        for (name, two_sided) in [
            ("guide", true),
            ("rules", false),
            ("cards", method == "duplex"),
            ("field", false),
            ("grids", false),
            (booklet, has_backs),
        ] {
            let pdf = sandbox.pdf(&format!("{name}.pdf"));
            let first = next;
            // The page that each side should show, or `None` for the blank back of a one-sided sheet.
            let mut sides = Vec::new();
            for page in 1..=pdf.page_count() {
                sides.push(Some(page));
                if has_backs && !two_sided {
                    sides.push(None);
                }
            }
            for side in sides {
                let [width, height] = kit.size(next);
                assert!((width - 215.9).abs() < 0.01 && (height - 279.4).abs() < 0.01);
                // A whole kit has a guide of its own, which speaks of its pages.
                if name != "guide" {
                    assert_eq!(kit.text(next), side.map(|page| pdf.text(page)).unwrap_or_default(), "{name}");
                }
                if name == "cards" || side.is_none() {
                    assert!(shapes(&kit, next) == side.map(|page| shapes(&pdf, page)).unwrap_or_default());
                }
                next += 1;
            }
            if name == "cards" && is_recommended {
                let on_card = format!("pages {first}-{} on card", next - 1);
                let stock = if method == "glue" { "all on paper" } else { &on_card };
                assert!(run.stdout.contains(stock), "{}", run.stdout);
            }
        }
        assert_eq!(kit.page_count(), next - 1);
        assert_eq!(
            kit.objects.catalog().unwrap().get(b"PageMode").unwrap().as_name().unwrap(),
            b"UseOutlines"
        );
        let bookmarks = kit.objects.get_toc().unwrap().toc;
        assert_eq!(bookmarks.len(), 6);
        assert_eq!([&bookmarks[1].title, &bookmarks[2].title], ["First game", "Cards"]);
        assert_eq!(bookmarks[1].page, 3);
    }
}

#[test]
fn each_method_has_its_own_files_and_leaves_none_of_the_last() {
    let sandbox = Sandbox::built("--format pdf");
    assert_eq!(pdf_names(&sandbox), "booklet-print booklet cards field grids guide kit rules");
    sandbox.run("build --format pdf --method manual-duplex").expect(0);
    assert_eq!(
        pdf_names(&sandbox),
        "booklet-backs booklet-fronts booklet cards-backs cards-fronts field grids guide rules"
    );
    sandbox.run("build --format pdf --method shop").expect(0);
    assert_eq!(pdf_names(&sandbox), "booklet cards field grids guide rules");
}

#[test]
fn only_two_sided_files_ask_the_printer_to_flip() {
    for (args, hint) in
        [("", "DuplexFlipLongEdge"), ("--flip short", "DuplexFlipShortEdge"), ("--method glue", "Simplex")]
    {
        let pdf = Sandbox::built(&format!("cards --format pdf {args}")).pdf("cards.pdf").objects;
        let preferences =
            pdf.catalog().unwrap().get_deref(b"ViewerPreferences", &pdf).unwrap().as_dict().unwrap();
        assert_eq!(
            preferences.get(b"Duplex").map_or(&b"Simplex"[..], |it| it.as_name().unwrap()),
            hint.as_bytes()
        );
    }
}

#[test]
fn a_reprint_is_the_spoiled_sheet_again_and_touches_nothing_else() {
    let sandbox = Sandbox::built("cards");
    let before = output_files(&sandbox);
    sandbox.run("build --decks 2").expect(0);
    let after = output_files(&sandbox);
    assert!(before.iter().all(|(name, bytes)| name == "manifest.json" || after[name] == *bytes));
    assert_eq!(pdf_names(&sandbox), "cards-reprint cards");
    let full = sandbox.pdf("cards.pdf");
    let reprint = sandbox.pdf("cards-reprint.pdf");
    assert_eq!(reprint.page_count(), 2);
    assert!(shapes(&reprint, 1) == shapes(&full, 3) && shapes(&reprint, 2) == shapes(&full, 4));
}

#[test]
fn the_summary_counts_the_sheets_and_names_a_margin_that_saves_some() {
    let sandbox = Sandbox::new();
    let plain = sandbox.run("build cards field --format pdf").expect(0).stdout;
    assert!(plain.contains("3 sheets of card, 4 of paper") && !plain.contains("Hint"), "{plain}");
    let poker = "build cards --format pdf --paper letter --card-size poker";
    assert!(sandbox.run(poker).expect(0).stdout.contains("with --margin 0.248in,"));
    assert_eq!(sandbox.pdf("cards.pdf").page_count(), 14);
    assert_eq!(sandbox.run(&format!("{poker} --margin 0.248in --quiet")).expect(0).stdout, "");
    assert_eq!(sandbox.pdf("cards.pdf").page_count(), 12);
    let glued = sandbox.run(&format!("{poker} --method glue")).expect(0).stdout;
    assert!(glued.contains("14 sheets of paper") && glued.contains("go from 14 to 12"), "{glued}");
}

#[test]
fn page_numbers_in_names_have_as_many_digits_as_the_count() {
    let names: Vec<String> =
        output_files(&Sandbox::built("cards field --method shop --format svg")).into_keys().collect();
    assert_eq!(names.len(), 110);
    assert_eq!(
        [&names[1], &names[108], &names[109]],
        ["svg/cards-001.svg", "svg/cards-108.svg", "svg/field-01.svg"]
    );
}
