//! Several sets on few sheets, and little ink.

use std::process::Command;

use super::reading::{cards_of, front_boxes, listed, open, read_front, shapes};
use crate::support::{Run, Sandbox};

#[test]
fn six_sets_take_fourteen_sheets_which_hold_each_card_six_times() {
    let sandbox = Sandbox::built("cards --copies 6 --format pdf");
    let pdf = open(&sandbox, "cards.pdf");
    let entry = listed(&sandbox, "cards.pdf");
    let mut cards = Vec::new();
    assert_eq!(pdf.page_count(), 28);
    for page in (1..28).step_by(2) {
        let letters = pdf.letters(page);
        let shapes = shapes(&pdf, page);
        cards.extend(front_boxes(&entry, page).into_iter().map(|card| read_front(&letters, &shapes, card)));
    }
    cards.sort();
    assert_eq!(cards, Vec::from_iter(cards_of("small").into_iter().flat_map(|card| vec![card; 6])));
    sandbox.run("check output").expect(0);
}

#[test]
fn every_piece_is_copied_but_the_guide() {
    let sandbox = Sandbox::built("all --copies 3 --format pdf");
    // Three games take nine grids, and nine slips at six to a sheet.
    for (name, pages) in
        [("guide", 1), ("field", 12), ("grids", 11), ("booklet-print", 42), ("booklet", 28), ("box", 2)]
    {
        assert_eq!(open(&sandbox, &format!("{name}.pdf")).page_count(), pages, "{name}");
    }
    assert!(open(&sandbox, "guide.pdf").text(1).contains("3 sets, 162 cards"));
    sandbox.run("check output").expect(0);
}

#[test]
fn too_many_copies_are_refused_with_the_most_that_work() {
    let sandbox = Sandbox::new();
    let said = sandbox.run("build cards --kit large --copies 500").expect(2).stderr;
    assert!(said.contains("the largest that works is --copies 92"), "{said}");
    sandbox.run("build cards --kit large --copies 92 --format html --dry-run").expect(0);
    sandbox.run("build cards --copies 0").expect(2);
}

#[test]
fn thirty_grids_at_two_to_a_side_take_fifteen_sides() {
    for flags in ["--grid 15 --copies 30", "--copies 10"] {
        let sandbox = Sandbox::built(&format!("grids {flags} --per-sheet 2 --no-slips --format pdf"));
        assert_eq!(open(&sandbox, "grids.pdf").page_count(), 15);
        let pages = listed(&sandbox, "grids.pdf")["pages"].as_array().unwrap().clone();
        assert!(pages.iter().all(|page| page["items"].as_array().unwrap().len() == 2));
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn four_grids_to_a_side_keep_cells_to_draw_in() {
    let sandbox = Sandbox::built("grids --per-sheet 4 --paper letter --format pdf");
    let grids = listed(&sandbox, "grids.pdf")["pages"][0]["items"].as_array().unwrap().clone();
    assert_eq!(grids.len(), 4);
    assert!(
        grids
            .iter()
            .all(|grid| grid["box_mm"][2].as_f64().unwrap() / grid["cells"][0].as_f64().unwrap() >= 5.0)
    );
    assert!(
        sandbox
            .run("build grids --per-sheet 4 --grid 20")
            .expect(2)
            .stderr
            .contains("the largest that works is --grid 17")
    );
}

#[test]
fn a_large_sheet_holds_two_spreads_whose_piles_fold_into_order() {
    for (paper, [width, height]) in [("a3", [297.0, 210.0]), ("tabloid", [279.4, 215.9])] {
        let sandbox = Sandbox::built(&format!("booklet --paper {paper} --format pdf"));
        let sheets = open(&sandbox, "booklet-print.pdf");
        let pages = open(&sandbox, "booklet.pdf");
        assert_eq!(sheets.page_count(), 8);
        let sides: Vec<_> = (1..=8).map(|side| sheets.render(side, 50.8)).collect();
        let half = |side: usize, top: f64, right: f64| {
            sides[side].crop([right * width / 2.0, top, width / 2.0, height])
        };
        // The upper pile lies on the lower, and the last leaf of that is waste.
        let leaves =
            [0.0, height].into_iter().flat_map(|top| (0..4).map(move |sheet| (2 * sheet, top))).take(7);
        let mut early = Vec::new();
        let mut late = Vec::new();
        for (front, top) in leaves {
            early.extend([half(front, top, 1.0), half(front + 1, top, 0.0)]);
            late.extend([half(front, top, 0.0), half(front + 1, top, 1.0)]);
        }
        let pages: Vec<_> = (1..=28).map(|page| pages.render(page, 50.8).coarse()).collect();
        let bound = early.iter().chain(late.iter().rev()).map(|half| half.coarse().likest(&pages));
        assert!(bound.eq(&pages), "{paper}");
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn in_black_ink_the_three_suits_and_the_zone_differ_in_lightness() {
    let sandbox = Sandbox::built("cards field --mono --format pdf");
    let is_grey = |pixel: &[u8]| pixel[0] == pixel[1] && pixel[1] == pixel[2];
    let cards = open(&sandbox, "cards.pdf").render(1, 50.8);
    let field = open(&sandbox, "field.pdf");
    assert!(cards.pixels.as_bytes().chunks(3).all(is_grey));
    // The first three cards are one of each suit, and this is beside the numeral.
    let gems = front_boxes(&listed(&sandbox, "cards.pdf"), 1).into_iter().take(3);
    let mut greys: Vec<u8> =
        gems.map(|card| cards.color_at(card.center().x - 8.0, card.center().y - 1.0)[0]).collect();
    greys.sort();
    assert!(greys.windows(2).all(|pair| pair[1] - pair[0] > 30), "{greys:?}");
    let dark = |page| field.render(page, 12.7).pixels.as_bytes().iter().filter(|level| **level < 128).count();
    assert!(dark(2) > 2 * dark(1), "{} and {}", dark(1), dark(2));
}

/// The share of each page that has cyan, magenta, yellow and black.
fn coverage(sandbox: &Sandbox, file: &str) -> Vec<[f64; 4]> {
    let mut command = Command::new("gs");
    command.args(["-q", "-r40", "-o", "-", "-sDEVICE=inkcov"]).arg(sandbox.path(&format!("output/{file}")));
    let plates = |line: &str| {
        std::array::from_fn(|plate| line.split_whitespace().nth(plate).unwrap().parse().unwrap())
    };
    Run::of(&mut command).expect(0).stdout.lines().map(plates).collect()
}

#[test]
#[ignore = "needs Ghostscript"]
fn mono_puts_nothing_on_the_coloured_plates() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/templates/examples");
    for kit in ["small".to_owned(), format!("{examples}/lake.toml"), format!("{examples}/skerry-post")] {
        let sandbox = Sandbox::new();
        Run::of(&mut sandbox.command(["build", "all", "--mono", "--format", "pdf", "--kit", &kit])).expect(0);
        let pages = [coverage(&sandbox, "kit.pdf"), coverage(&sandbox, "box.pdf")].concat();
        assert!(
            pages.iter().all(|page| page[..3] == [0.0; 3]) && pages.iter().any(|page| page[3] > 0.3),
            "{kit}: {pages:?}"
        );
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn body_text_is_set_in_pure_black() {
    let sandbox = Sandbox::built("guide booklet grids --format pdf");
    for (name, page) in [("guide.pdf", 1), ("booklet.pdf", 7), ("grids.pdf", 4)] {
        let picture = open(&sandbox, name).render(page, 150.0);
        let count =
            |color: [u8; 3]| picture.pixels.as_bytes().chunks(3).filter(|pixel| *pixel == color).count();
        assert!(count([0; 3]) > 1000 && count([0x1B, 0x24, 0x30]) < 10, "{name}");
    }
}
