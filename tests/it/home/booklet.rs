//! Tests that the printed sheets, nested and folded, give the pages of `booklet.pdf` in order and upright.

use kurbo::{Affine, Point};

use super::files::kit_file;
use super::reading::turning_over;
use crate::support::Sandbox;

/// Nests and folds the written sheets, and asserts that each page has its letters where `booklet.pdf` has them.
/// `back_order` is `None` for a duplex printer. Returns the number of pages.
fn assert_folds_in_order(sandbox: &Sandbox, flip: &str, back_order: Option<&str>) -> usize {
    let reading = sandbox.pdf("booklet.pdf");
    let pages = reading.page_count();
    let [width, height] = reading.size(1);
    let names = if back_order.is_some() {
        ["booklet-fronts.pdf", "booklet-backs.pdf"]
    } else {
        ["booklet-print.pdf"; 2]
    };
    let [fronts, backs] = names.map(|name| sandbox.pdf(name));
    let sheets = pages / 4;
    let pages_per_sheet = if back_order.is_some() { 1 } else { 2 };
    assert!(pages.is_multiple_of(4));
    assert_eq!(fronts.page_count(), sheets * pages_per_sheet);
    let paper = fronts.size(1);
    assert!(paper[0] < paper[1], "a two-sided page is portrait");

    // The stack lies outer side up, turned so that the cover is upright. `x` counts from the spine.
    let upright =
        -f64::from(fronts.letters(1)[0].rotation() - reading.letters(pages)[0].rotation()).to_radians();
    let on_table = Affine::translate((0.0, height / 2.0))
        * Affine::rotate(upright)
        * Affine::translate((-paper[0] / 2.0, -paper[1] / 2.0));
    for sheet in 0..sheets {
        let (outer, inner) = match back_order {
            None => (2 * sheet + 1, 2 * sheet + 2),
            Some("same") => (sheet + 1, sheet + 1),
            Some(_) => (sheet + 1, sheets - sheet),
        };
        // Seen from inside the booklet, left and right change places.
        let from_inside = Affine::FLIP_X * on_table * turning_over(paper, flip);
        let sides = [
            (fronts.letters_but_name(outer), on_table, [pages - 2 * sheet, 2 * sheet + 1]),
            (backs.letters_but_name(inner), from_inside, [2 * sheet + 2, pages - 2 * sheet - 1]),
        ];
        for (letters, seen, [left, right]) in sides {
            for (number, spine) in [(left, width), (right, 0.0)] {
                let placed = letters.iter().map(|letter| (&letter.text, seen * letter.at + (spine, 0.0)));
                let found: Vec<(&String, Point)> =
                    placed.filter(|(_, at)| (0.0..width).contains(&at.x)).collect();
                let expected = reading.letters(number);
                assert_eq!(found.len(), expected.len(), "page {number}");
                let agree = found
                    .iter()
                    .zip(&expected)
                    .all(|((text, at), letter)| **text == letter.text && at.distance(letter.at) < 0.05);
                assert!(agree && !expected.is_empty(), "page {number} is not in its place, upright");
            }
        }
    }
    pages
}

#[test]
fn the_folded_sheets_read_in_order_and_upright() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", kit_file("[booklet]\ntext = 'own.md'"));
    let mut counts = std::collections::BTreeSet::new();
    let cases = [
        (1, "long", None, "a4"),
        (30, "short", None, "letter"),
        (70, "short", Some("reversed"), "legal"),
        (70, "long", Some("same"), "b4"),
    ];
    for (paragraphs, flip, back_order, paper) in cases {
        let text: String = (0..paragraphs)
            .map(|n| format!("Paragraph {n}. {}\n\n", "Cards lie on cells. ".repeat(25)))
            .collect();
        sandbox.write("own.md", format!("# Rules\n\n{text}"));
        let method = back_order
            .map_or(String::new(), |back_order| format!("--method manual-duplex --back-order {back_order}"));
        sandbox
            .run(&format!("build booklet --format pdf --kit kit.toml --flip {flip} --paper {paper} {method}"))
            .expect(0);
        counts.insert(assert_folds_in_order(&sandbox, flip, back_order));
    }
    // The cases must cover booklets of several thicknesses.
    assert!(counts.len() >= 3, "{counts:?}");
}

#[test]
fn the_built_in_booklet_folds_on_both_flip_edges_and_has_half_pages() {
    for (flip, paper, page) in [("long", "legal", [139.7, 215.9]), ("short", "a4", [148.5, 210.0])] {
        let sandbox = Sandbox::built(&format!("booklet --format pdf --flip {flip} --paper {paper}"));
        assert!(assert_folds_in_order(&sandbox, flip, None) >= 16);
        let size = sandbox.pdf("booklet.pdf").size(1);
        assert!((size[0] - page[0]).abs() < 0.01 && (size[1] - page[1]).abs() < 0.01, "{size:?}");
    }
}
