//! Tests that the tiles join into the field, and that each is labelled for cutting and gluing.

use kurbo::{Point, Rect, Vec2};

use super::reading::{numbers, rect, shapes};
use crate::support::Sandbox;
use crate::support::pdf::{Letter, Pdf};
use crate::support::table::{Table, Tile};

const LETTER_INKJET: &str = "--paper letter --margin 7mm,7mm,0.5in,7mm";
/// The outward direction of each side of a tile, clockwise from the top, with the field upright.
const SIDES: [Vec2; 4] =
    [Vec2::new(0.0, -1.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(-1.0, 0.0)];

/// Counts the pixels in which the joined tiles differ from the same field printed in one piece. The tiles are
/// joined twice: tightly, and with 0.7 mm of each glue strip showing.
fn stray_pixels(sandbox: &Sandbox, args: &str) -> usize {
    let table = Table::of(sandbox);
    let one_piece = format!("field --format pdf --paper 600x800 --cell-size {} {args}", table.cell);
    let whole = Table::of(&Sandbox::built(&one_piece)).joined(127.0, 0.0);
    [0.0, 0.7].iter().map(|gape| table.joined(127.0, *gape).pixels_unlike(&whole)).sum()
}

#[test]
fn the_joined_tiles_show_only_artwork_even_where_a_seam_gapes() {
    for (paper, args) in [("", ""), (LETTER_INKJET, "--lang ru"), ("--cell-size 60", "--ink-saver")] {
        let sandbox = Sandbox::built(&format!("field --format pdf {paper} {args}"));
        assert_eq!((Table::of(&sandbox).tiles.len(), stray_pixels(&sandbox, args)), (4, 0), "{paper}");
    }
}

#[test]
fn one_dash_at_a_seam_would_be_found() {
    let sandbox = Sandbox::built("field --format pdf");
    let Rect { x0, y0, .. } = Table::of(&sandbox).tiles[0].on_page;
    let dash = format!("1 g {} {} 0.15 1.5 re f", x0 + 0.2, y0 + 100.0);
    sandbox.write("output/field.pdf", sandbox.tamper_with("field.pdf").paint(1, &dash).bytes());
    assert!(stray_pixels(&sandbox, "") > 0);
}

#[test]
fn the_small_field_takes_the_fewest_sheets_with_the_largest_cells_that_leave_room_for_labels() {
    let cases = [
        ("a4", 4, 58.0),
        ("a4 --cell-size 60", 4, 60.0),
        ("letter", 4, 55.0),
        ("letter --margin 7,7,12.7,7", 4, 53.5),
        ("legal", 3, 53.5),
        ("a3", 2, 58.5),
        ("a2", 1, 60.0),
        ("letter --cell-size 60", 6, 60.0),
    ];
    for (paper, sheets, cell) in cases {
        let sandbox = Sandbox::built(&format!("field --format pdf --paper {paper}"));
        assert_eq!(sandbox.pdf("field.pdf").page_count(), sheets, "{paper}");
        let pages = sandbox.manifest_entry("field.pdf")["pages"].as_array().unwrap().clone();
        let sources: Vec<_> =
            pages.iter().map(|page| rect(numbers(&page["items"][0]["source_mm"]))).collect();
        // The field has 9 × 6 cells, and a border of 10 mm.
        let width = 9.0 * cell + 20.0;
        let height = 6.0 * cell + 20.0;
        assert_eq!(
            sources.iter().fold(sources[0], |all, tile| all.union(*tile)),
            rect([0.0, 0.0, width, height])
        );
        assert_eq!(sources.iter().map(kurbo::Rect::area).sum::<f64>(), width * height);
        let on_a_half_cell = |at: f64| at == 0.0 || (at - 10.0) % (cell / 2.0) == 0.0;
        assert!(sources.iter().all(|tile| on_a_half_cell(tile.x0) && on_a_half_cell(tile.y0)), "{paper}");
    }
}

/// The letters beyond one side of a tile's finished part. Those of the artwork under a glue strip are left out.
fn letters_beyond(pdf: &Pdf, page: usize, tile: &Tile, side: Vec2) -> Vec<Letter> {
    let reach = tile.source.size().to_vec2() / 2.0;
    let is_beyond = |letter: &Letter| {
        let at = tile.onto_field() * letter.at - tile.source.center();
        at.dot(side) > (reach.x * side.x + reach.y * side.y).abs()
    };
    let letters = pdf.letters(page);
    let first_label =
        letters.windows(2).position(|two| two.iter().all(|it| it.text.starts_with(char::is_alphabetic)));
    letters.into_iter().skip(first_label.unwrap()).filter(is_beyond).collect()
}

#[test]
fn every_tile_tells_its_name_its_top_and_what_to_do_with_each_edge() {
    const OUTER: &str = "CUT LAST";
    // For each tile, the label on each of its `SIDES`.
    let edges = [
        [OUTER, "GLUE tile 2 onto", "GLUE tile 3 onto", OUTER],
        [OUTER, OUTER, "GLUE tile 4 onto", "goes onto tile 1"],
        ["goes onto tile 1", "GLUE tile 4 onto", OUTER, OUTER],
        ["goes onto tile 2", OUTER, OUTER, "goes onto tile 3"],
    ];
    for paper in ["", LETTER_INKJET] {
        let sandbox = Sandbox::built(&format!("field --format pdf {paper}"));
        let pdf = sandbox.pdf("field.pdf");
        for ((page, tile), expected) in (1..).zip(&Table::of(&sandbox).tiles).zip(edges) {
            let sides = SIDES.map(|side| letters_beyond(&pdf, page, tile, side));
            let text_of_at_least = |letters: &[Letter], points: f64| -> String {
                let large = letters.iter().filter(|it| it.size * 72.0 / 25.4 >= points);
                large.map(|it| it.text.trim()).collect()
            };
            for (side, (letters, words)) in sides.iter().zip(expected).enumerate() {
                let text = text_of_at_least(letters, 6.5);
                assert!(text.contains(&words.replace(' ', "")), "{paper}: tile {page}, side {side}: {text}");
                assert_ne!(text.contains("GLUE"), text.contains("CUT"), "{paper}: {text}");
                let hinged_side = if page % 2 == 0 { 3 } else { 1 };
                assert_eq!(text.contains("HINGE"), side == hinged_side, "{paper}: {text}");
            }
            let all = sides.concat();
            assert!(text_of_at_least(&all, 16.0).contains(&format!("FIELD{page}/4")), "{paper}: tile {page}");
            let up = all.windows(2).find(|two| two[0].text == "U" && two[1].text == "P").unwrap();
            assert_eq!(
                up[0].rotation(),
                tile.rotation as i32,
                "{paper}: the word reads with the field upright"
            );
        }
    }
}

#[test]
fn the_guide_pictures_each_cut_and_strip_where_the_printed_sheet_has_it() {
    const CUT: [u8; 3] = [0xD3, 0x28, 0x1E];
    const STRIP: [u8; 3] = [0xF7, 0xA4, 0x40];
    for paper in ["", LETTER_INKJET, "--paper a3", "--kit nine"] {
        let sandbox = Sandbox::built(&format!("guide field --format pdf {paper}"));
        let guide = sandbox.pdf("guide.pdf");
        let field = sandbox.pdf("field.pdf");
        // The lines of each tile follow its picture, clockwise from the top of the field.
        let lines = (1..=guide.page_count())
            .flat_map(|page| shapes(&guide, page))
            .filter(|it| !it.filled && it.points.len() == 2);
        // For each line, whether it is a glue strip, and its direction.
        let pictured: Vec<(bool, Vec2)> = lines
            .filter(|line| line.color == CUT || line.color == STRIP)
            .map(|line| (line.color == STRIP, (line.points[1] - line.points[0]).normalize().round()))
            .collect();
        let mut printed = Vec::new();
        for (page, tile) in (1..).zip(&Table::of(&sandbox).tiles) {
            for side in SIDES {
                let text: String =
                    letters_beyond(&field, page, tile, side).iter().map(|it| it.text.trim()).collect();
                let from_field = tile.onto_field().inverse().with_translation(Vec2::ZERO);
                let clockwise = (from_field * Point::new(-side.y, side.x)).to_vec2().round();
                if !text.contains("CUTLAST") {
                    printed.push((text.contains("GLUE"), clockwise));
                }
            }
        }
        assert!(!printed.is_empty() && pictured == printed, "{paper}: {pictured:?}, {printed:?}");
    }
}

#[test]
fn a_tile_on_small_paper_says_less_and_stays_legible() {
    for args in ["--paper a6", "--paper a5 --lang ru"] {
        let pdf = Sandbox::built(&format!("field --format pdf {args}")).pdf("field.pdf");
        for page in 1..=pdf.page_count() {
            let points = pdf.letters(page).iter().map(|it| it.size * 72.0 / 25.4).fold(f64::MAX, f64::min);
            assert!(points > 4.45, "{args}: page {page} has text of {points} pt");
            assert!(pdf.text(page).contains(&format!("{page} / {}", pdf.page_count())), "{args}: {page}");
        }
    }
}

#[test]
fn a_tile_does_not_draw_the_rest_of_the_field_behind_its_clip() {
    let sandbox = Sandbox::built("field --format pdf --kit nine");
    let field = sandbox.pdf("field.pdf");
    for page in 1..=field.page_count() {
        let [width, height] = field.size(page);
        let within_a_cell = kurbo::Rect::new(0.0, 0.0, width, height).inflate(60.0, 60.0);
        let letters = field.letters(page);
        assert!(
            letters.len() > 50 && letters.iter().all(|letter| within_a_cell.contains(letter.at)),
            "{page}"
        );
    }
}
