//! Which files a build writes, and what it says of them.

use std::collections::BTreeMap;
use std::path::Path;

use super::reading::{open, shapes, tables};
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

/// Every file under `output`, by its path.
pub fn snapshot(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    fn walk(folder: &Path, prefix: &str, files: &mut BTreeMap<String, Vec<u8>>) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = format!("{prefix}{}", path.file_name().unwrap().to_string_lossy());
            if path.is_dir() {
                walk(&path, &(name + "/"), files)
            } else {
                drop(files.insert(name, std::fs::read(path).unwrap()))
            }
        }
    }
    let mut files = BTreeMap::new();
    walk(&sandbox.path("output"), "", &mut files);
    files
}

fn pdfs(sandbox: &Sandbox) -> String {
    let names = snapshot(sandbox).into_keys().filter_map(|name| name.strip_suffix(".pdf").map(str::to_owned));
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
        let kit = open(&sandbox, &format!("{whole}.pdf"));
        // The guide and the summary tell of the file for the method's own printer.
        let is_told_of = has_backs == (method == "duplex");
        for (name, two_sided) in [
            ("guide", false),
            ("cards", method == "duplex"),
            ("field", false),
            ("grids", false),
            (booklet, has_backs),
        ] {
            let pdf = open(&sandbox, &format!("{name}.pdf"));
            let first = next;
            let mut sides = (1..=pdf.page_count())
                .flat_map(|page| [Some(Some(page)), (has_backs && !two_sided).then_some(None)])
                .flatten();
            sides.by_ref().for_each(|side| {
                let [width, height] = kit.size(next);
                assert!((width - 215.9).abs() < 0.01 && (height - 279.4).abs() < 0.01);
                if is_told_of || next > 1 {
                    assert_eq!(kit.text(next), side.map(|page| pdf.text(page)).unwrap_or_default(), "{name}");
                }
                if name == "cards" || side.is_none() {
                    assert!(shapes(&kit, next) == side.map(|page| shapes(&pdf, page)).unwrap_or_default());
                }
                next += 1;
            });
            if name == "cards" && is_told_of {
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
        assert_eq!(
            (bookmarks.len(), &*bookmarks[1].title, bookmarks[1].page),
            (5, "Cards", 2 + usize::from(has_backs))
        );
    }
}

#[test]
fn each_method_has_its_own_files_and_leaves_none_of_the_last() {
    let sandbox = Sandbox::built("--format pdf");
    assert_eq!(pdfs(&sandbox), "booklet-print booklet cards field grids guide kit");
    sandbox.run("build --format pdf --method manual-duplex").expect(0);
    assert_eq!(
        pdfs(&sandbox),
        "booklet-backs booklet-fronts booklet cards-backs cards-fronts field grids guide"
    );
    sandbox.run("build --format pdf --method shop").expect(0);
    assert_eq!(pdfs(&sandbox), "booklet cards field grids guide");
}

#[test]
fn only_two_sided_files_ask_the_printer_to_flip() {
    for (args, hint) in [
        ("", Some("DuplexFlipLongEdge")),
        ("--flip short", Some("DuplexFlipShortEdge")),
        ("--method glue", Some("Simplex")),
    ] {
        let pdf = open(&Sandbox::built(&format!("cards --format pdf {args}")), "cards.pdf").objects;
        let wishes = pdf.catalog().unwrap().get_deref(b"ViewerPreferences", &pdf).unwrap().as_dict().unwrap();
        assert_eq!(
            wishes.get(b"Duplex").map_or(&b"Simplex"[..], |it| it.as_name().unwrap()),
            hint.unwrap().as_bytes()
        );
    }
}

#[test]
fn a_reprint_is_the_spoiled_sheet_again_and_touches_nothing_else() {
    let sandbox = Sandbox::built("cards");
    let before = snapshot(&sandbox);
    sandbox.run("build --decks 2").expect(0);
    let after = snapshot(&sandbox);
    assert!(before.iter().all(|(name, bytes)| name == "manifest.json" || after[name] == *bytes));
    assert_eq!(pdfs(&sandbox), "cards-reprint cards");
    let full = open(&sandbox, "cards.pdf");
    let reprint = open(&sandbox, "cards-reprint.pdf");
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
    assert_eq!(open(&sandbox, "cards.pdf").page_count(), 14);
    assert_eq!(sandbox.run(&format!("{poker} --margin 0.248in --quiet")).expect(0).stdout, "");
    assert_eq!(open(&sandbox, "cards.pdf").page_count(), 12);
    let glued = sandbox.run(&format!("{poker} --method glue")).expect(0).stdout;
    assert!(glued.contains("14 sheets of paper") && glued.contains("go from 14 to 12"), "{glued}");
}

#[test]
fn page_numbers_in_names_have_as_many_digits_as_the_count() {
    let names: Vec<String> =
        snapshot(&Sandbox::built("cards field --method shop --format svg")).into_keys().collect();
    assert_eq!(names.len(), 110);
    assert_eq!(
        [&names[1], &names[108], &names[109]],
        ["svg/cards-001.svg", "svg/cards-108.svg", "svg/field-01.svg"]
    );
}
