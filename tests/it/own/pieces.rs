//! Tests one-sided decks, boards and vendors with the painted deck, and what the guide, the ticket and the summary
//! say of them.

use super::painted_deck::{BACK, CARDS, DPI, FRONT, WITH_BACKS, build, cards_on, kit};
use crate::support::pdf::Picture;
use crate::support::{Sandbox, single_spaced};

const HOME_METHODS: [&str; 4] = ["duplex", "manual-duplex", "glue", "fold"];
const BOOKLET: &str = "[booklet]\ntext = 'rules.md'\n";
const BOARD: &str = "[board]\npicture = 'map.svg'\nsize = '400x300'\n";

/// All the text of a PDF in `output`, with single spaces between its words.
fn text(sandbox: &Sandbox, name: &str) -> String {
    let pdf = sandbox.pdf(name);
    let pages = Vec::from_iter((1..=pdf.page_count()).map(|page| pdf.text(page))).join(" ");
    single_spaced(&pages)
}

#[track_caller]
fn assert_lacks(text: &str, words: &[&str]) {
    let found = Vec::from_iter(words.iter().filter(|word| text.to_lowercase().contains(**word)));
    assert!(found.is_empty(), "{found:?} in {text}");
}

/// The painted deck, with the files that [`BOOKLET`] and [`BOARD`] name.
fn game(more: &str) -> Sandbox {
    let sandbox = kit(more);
    sandbox.write("rules.md", "# Playing\n\nThe reddest patch wins.\n");
    sandbox.write(
        "map.svg",
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300">
        <rect width="400" height="300" fill="#2060a0"/><circle cx="200" cy="150" r="140" fill="#e0c080"/></svg>"##,
    );
    sandbox
}

#[test]
fn a_deck_without_backs_is_the_same_one_sided_file_by_every_home_method() {
    let files = HOME_METHODS.map(|method| {
        let sandbox = kit("");
        let summary = build(&sandbox, &format!("--method {method}"));
        let cards = sandbox.pdf("cards.pdf");
        let whole = sandbox.pdf("kit.pdf");
        let fronts: usize = [1, 2].map(|page| cards_on(&cards.render(page, DPI), FRONT).len()).iter().sum();
        assert_eq!(fronts, usize::from(CARDS), "{method}");
        assert_eq!((cards.page_count(), whole.page_count()), (2, 3), "{method}");
        assert!(!sandbox.path("output/cards-backs.pdf").exists());
        // The guide repeats the command.
        let said = summary + &sandbox.pdf("kit.pdf").words().replace(&format!("--method {method}"), "");
        assert_lacks(&said, &["two-sided", "flip", "fold", "glue", "needle", "lamp", "booklet", "deck 1"]);
        [1, 2].map(|page| cards.render(page, DPI).pixels)
    });
    assert!(files.iter().all(|file| *file == files[0]));
}

#[test]
fn a_booklet_stays_two_sided_beside_one_sided_cards() {
    let sandbox = game(BOOKLET);
    build(&sandbox, "");
    let whole = sandbox.pdf("kit.pdf");
    assert_eq!([4, 6].map(|page| whole.render(page, DPI).ink_bounds()), [None; 2]);
    let guide = text(&sandbox, "guide.pdf");
    assert!(guide.contains("3 Finish the rest") && guide.contains("the booklet print two-sided"), "{guide}");

    let sandbox = game(BOOKLET);
    build(&sandbox, "--method manual-duplex");
    let written = ["cards.pdf", "booklet-backs.pdf", "cards-backs.pdf", "kit.pdf"];
    assert_eq!(written.map(|name| sandbox.path("output").join(name).exists()), [true, true, false, false]);
    assert!(text(&sandbox, "guide.pdf").contains("For the booklet, reload"));
}

#[test]
fn nothing_printed_or_said_tells_of_another_game() {
    for method in ["duplex", "glue", "shop"] {
        for language in ["en", "ru"] {
            let sandbox = game(&[WITH_BACKS, BOARD, BOOKLET].concat());
            let summary = build(&sandbox, &format!("all --method {method} --lang {language}"));
            let printed =
                ["guide", "cards", "field", "booklet", "box"].map(|it| text(&sandbox, &format!("{it}.pdf")));
            let said = summary + &printed.concat();
            assert_lacks(&said, &["threefold", "strategy", "panfilov", " ring", "cell", "64g"]);
            assert_lacks(&said, &["трёхкрат", "стратеги", "панфилов", "по контурам"]);
        }
    }
}

#[test]
fn a_board_is_tiled_at_home_and_whole_for_a_shop() {
    let sandbox = game(BOARD);
    assert!(build(&sandbox, "").contains("a board of 400 × 300 mm"));
    assert_eq!(sandbox.pdf("field.pdf").page_count(), 4);
    let swapped = sandbox.tamper_with("field.pdf").swap(1, 4);
    sandbox.write("output/field.pdf", swapped.bytes());
    assert!(sandbox.run("check output").expect(1).stdout.contains("[tile-misplaced]"));

    let sandbox = game(BOARD);
    build(&sandbox, "field --method shop");
    let field = sandbox.pdf("field.pdf");
    let trim = field.page_box(1, "TrimBox").unwrap().map(f64::round);
    assert_eq!((field.page_count(), trim), (1, [18.0, 18.0, 400.0, 300.0]));
    assert_ne!(field.render(1, DPI).color_at(0.5, 0.5), [255; 3]);

    let before = sandbox.read("output/field.pdf");
    let run = sandbox.run("build field --method shop --kit kit.toml --format pdf --cell-size 5").expect(0);
    assert!(run.stderr.contains("--cell-size does nothing") && sandbox.read("output/field.pdf") == before);
}

#[test]
fn a_shop_gets_fronts_alone_unless_its_format_needs_backs() {
    let cards = usize::from(CARDS);
    for (vendor, sides, words) in [("generic", 1, "one side only"), ("drivethrucards", 2, "blank on purpose")]
    {
        let sandbox = poker("");
        build(&sandbox, &format!("--vendor {vendor}"));
        let pdf = sandbox.pdf("cards.pdf");
        assert_eq!(pdf.page_count(), cards * sides);
        assert_eq!(pdf.render(1, DPI).ink_bounds().is_none(), sides == 2);
        assert!(text(&sandbox, "guide.pdf").contains(words), "{vendor}");
    }
    for (vendor, pictures, blank) in [
        ("makeplayingcards", cards * 2, cards),
        ("thegamecrafter", cards * 2, cards),
        ("own.toml", cards, 0),
        ("tabletop-simulator --dpi 50", 2, 0),
    ] {
        let sandbox = poker("");
        sandbox.write(
            "own.toml",
            "format = 1\nname = 'Corner'\nbleed = '2mm'\n[cards]\nas = 'images'\ndpi = 72",
        );
        build(&sandbox, &format!("--vendor {vendor}"));
        let files =
            Vec::from_iter(sandbox.path("output/cards").read_dir().unwrap().map(|it| it.unwrap().path()));
        let backs = files.iter().filter(|path| path.to_string_lossy().ends_with("-back.png"));
        let blanks = backs.filter(|path| Picture::open(path, 300.0).ink_bounds().is_none()).count();
        assert_eq!((files.len(), blanks), (pictures, blank), "{vendor}");
    }
}

/// The painted deck at poker size, which every vendor cuts.
fn poker(more: &str) -> Sandbox {
    let sandbox = kit(more);
    for name in ["front.svg", "back.svg"] {
        let svg = sandbox.read_text(name);
        let page = r#"width="2.5in" height="3.5in" viewBox="0 0 60 84""#;
        sandbox.write(name, svg.replace(r#"width="60mm" height="86mm" viewBox="0 0 60 86""#, page));
    }
    sandbox
}

#[test]
fn every_vendor_takes_backs_that_differ_and_the_ticket_tells_them_from_a_common_one() {
    for vendor in
        ["generic", "drivethrucards", "makeplayingcards", "thegamecrafter", "tabletop-simulator --dpi 50"]
    {
        let sandbox = poker(WITH_BACKS);
        let summary = build(&sandbox, &format!("--vendor {vendor}"));
        // A Tabletop Simulator save pairs fronts and backs itself, so its wording differs.
        let [in_summary, in_guide] =
            if vendor.starts_with("table") { ["unique backs", "its own back"] } else { ["backs differ"; 2] };
        assert!(summary.contains(in_summary) && text(&sandbox, "guide.pdf").contains(in_guide), "{vendor}");
    }
    let sandbox = game("back = 'plain.svg'");
    let back = sandbox.read_text("back.svg");
    sandbox.write(
        "plain.svg",
        back.replace("fill = ground", "fill = 'navy'").replace("fill = reverse", "fill = 'red'"),
    );
    let summary = build(&sandbox, "--method shop");
    assert!([summary, text(&sandbox, "guide.pdf")].iter().all(|it| it.contains("the same back")));
}

#[test]
fn check_finds_backs_that_have_changed_places() {
    let sandbox = kit(WITH_BACKS);
    build(&sandbox, "cards");
    assert!(cards_on(&sandbox.pdf("cards.pdf").render(4, DPI), BACK).contains_key(&CARDS));
    sandbox.write("output/cards.pdf", sandbox.tamper_with("cards.pdf").swap(2, 4).bytes());
    let report = sandbox.run("check output").expect(1).stdout;
    assert!(report.contains("[back-mismatch]") && report.contains("Card 1"), "{report}");
}
