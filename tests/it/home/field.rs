//! The tiles join into the field.

use super::reading::{listed, numbers, open, rect};
use crate::support::Sandbox;
use crate::support::pdf::Picture;

const DPI: f64 = 50.8;

/// A tile's part of the field, and its picture with `beyond` millimetres more at the right and bottom.
fn cut_out(sandbox: &Sandbox, page: usize, beyond: [f64; 2]) -> ([f64; 4], Picture) {
    let item = &listed(sandbox, "field.pdf")["pages"][page - 1]["items"][0];
    let ([x, y, width, height], rotation) = (numbers(&item["box_mm"]), item["rotation"].as_i64().unwrap());
    let area = match rotation {
        0 => [x, y, width + beyond[0], height + beyond[1]],
        _ => [x - beyond[1], y, width + beyond[1], height + beyond[0]],
    };
    (
        numbers(&item["source_mm"]),
        open(sandbox, "field.pdf").render(page, DPI * 2.0).crop(area).turned(-rotation),
    )
}

#[test]
fn four_quarters_join_into_the_whole_field_with_no_gap_or_step() {
    let (quarters, one_piece) =
        (Sandbox::built("field --format pdf"), Sandbox::built("field --format pdf --paper a2"));
    let (all, whole) = cut_out(&one_piece, 1, [0.0; 2]);
    assert_eq!(all, [0.0, 0.0, 560.0, 380.0]);
    for (page, [x, y]) in (1..).zip([[0.0, 0.0], [280.0, 0.0], [0.0, 190.0], [280.0, 190.0]]) {
        // The glue strips repeat the neighbours' artwork.
        let strips = [x, y].map(|start| if start == 0.0 { 3.0 } else { 0.0 });
        let (source, tile) = cut_out(&quarters, page, strips);
        assert_eq!(source, [x, y, 280.0, 190.0]);
        let apart = |step: f64| {
            let (width, height) = (279.0 + strips[0], 189.0 + strips[1]);
            tile.crop([0.0, 0.0, width, height]).difference(&whole.crop([x + step, y + step, width, height]))
        };
        assert!(apart(0.0) < 0.012 && apart(0.5) > 0.02, "tile {page}: {} and {}", apart(0.0), apart(0.5));
        if strips[0] > 0.0 {
            let strip = tile.crop([280.5, 0.0, 1.25, 190.0]);
            assert!(strip.difference(&whole.crop([280.5, y, 1.25, 190.0])) < 0.03);
        }
    }
}

#[test]
fn the_small_field_takes_the_fewest_sheets_with_the_largest_cells_that_allow_it() {
    let cases = [
        ("a4", 4, 60.0),
        ("letter", 4, 56.0),
        ("legal", 3, 53.5),
        ("a3", 2, 60.0),
        ("a2", 1, 60.0),
        ("letter --cell-size 60", 6, 60.0),
    ];
    for (paper, sheets, cell) in cases {
        let sandbox = Sandbox::built(&format!("field --format pdf --paper {paper}"));
        assert_eq!(open(&sandbox, "field.pdf").page_count(), sheets, "{paper}");
        let pages = listed(&sandbox, "field.pdf")["pages"].as_array().unwrap().clone();
        let sources: Vec<_> =
            pages.iter().map(|page| rect(numbers(&page["items"][0]["source_mm"]))).collect();
        let (width, height) = (9.0 * cell + 20.0, 6.0 * cell + 20.0);
        assert_eq!(
            sources.iter().fold(sources[0], |all, tile| all.union(*tile)),
            rect([0.0, 0.0, width, height])
        );
        assert_eq!(sources.iter().map(kurbo::Rect::area).sum::<f64>(), width * height);
        let on_a_half_cell = |at: f64| at == 0.0 || (at - 10.0) % (cell / 2.0) == 0.0;
        assert!(sources.iter().all(|tile| on_a_half_cell(tile.x0) && on_a_half_cell(tile.y0)), "{paper}");
    }
}

#[test]
fn each_tile_names_its_place_and_neighbours_outside_the_finished_area() {
    let sandbox = Sandbox::built("field --format pdf");
    let (pdf, entry) = (open(&sandbox, "field.pdf"), listed(&sandbox, "field.pdf"));
    let labels = [
        ["right: tile 2", "below: tile 3"],
        ["left: tile 1", "below: tile 4"],
        ["above: tile 1", "right: tile 4"],
        ["left: tile 3", "above: tile 2"],
    ];
    for (page, neighbours) in (1..).zip(labels) {
        let finished = rect(numbers(&entry["pages"][page - 1]["items"][0]["box_mm"]));
        let outside =
            pdf.letters(page).into_iter().filter(|letter| letter.size < 2.5 && !finished.contains(letter.at));
        let label: String = outside.map(|letter| letter.text).collect();
        assert!(
            label.contains(&format!("FIELD {page} / 4")) && neighbours.iter().all(|it| label.contains(it)),
            "{label}"
        );
    }
}

#[test]
fn a_tile_on_small_paper_says_less_and_stays_legible() {
    for args in ["--paper a6", "--paper a5 --lang ru"] {
        let pdf = open(&Sandbox::built(&format!("field --format pdf {args}")), "field.pdf");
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
    let field = open(&sandbox, "field.pdf");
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
