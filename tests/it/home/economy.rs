//! Tests the options that save paper and ink: `--copies`, `--per-sheet`, large sheets and `--mono`.

use std::process::Command;

use super::reading::{cards_of, front_boxes, read_front, shapes};
use crate::support::{Run, Sandbox};

#[test]
fn six_sets_take_fourteen_sheets_which_hold_each_card_six_times() {
    let sandbox = Sandbox::built("cards --copies 6 --format pdf");
    let pdf = sandbox.pdf("cards.pdf");
    let entry = sandbox.manifest_entry("cards.pdf");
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
        [("guide", 2), ("field", 12), ("grids", 11), ("booklet-print", 42), ("booklet", 28), ("box", 2)]
    {
        assert_eq!(sandbox.pdf(&format!("{name}.pdf")).page_count(), pages, "{name}");
    }
    assert!(sandbox.pdf("guide.pdf").words().contains("3 sets, 162 cards"));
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
        assert_eq!(sandbox.pdf("grids.pdf").page_count(), 15);
        let pages = sandbox.manifest_entry("grids.pdf")["pages"].as_array().unwrap().clone();
        assert!(pages.iter().all(|page| page["items"].as_array().unwrap().len() == 2));
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn four_grids_to_a_side_keep_cells_to_draw_in() {
    let sandbox = Sandbox::built("grids --per-sheet 4 --paper letter --format pdf");
    let grids = sandbox.manifest_entry("grids.pdf")["pages"][0]["items"].as_array().unwrap().clone();
    assert_eq!(grids.len(), 4);
    for grid in &grids {
        let cell = grid["box_mm"][2].as_f64().unwrap() / grid["cells"][0].as_f64().unwrap();
        assert!(cell >= 5.0);
    }
    let said = sandbox.run("build grids --per-sheet 4 --grid 20").expect(2).stderr;
    assert!(said.contains("the largest that works is --grid 17"));
}

#[test]
fn a_large_sheet_holds_two_spreads_whose_piles_fold_into_order() {
    for (paper, [width, height]) in [("a3", [297.0, 210.0]), ("tabloid", [279.4, 215.9])] {
        let sandbox = Sandbox::built(&format!("booklet --paper {paper} --format pdf"));
        let sheets = sandbox.pdf("booklet-print.pdf");
        let pages = sandbox.pdf("booklet.pdf");
        assert_eq!(sheets.page_count(), 8);
        let sides: Vec<_> = (1..=8).map(|side| sheets.render(side, 50.8)).collect();
        let half = |side: usize, top: f64, right: f64| {
            sides[side].crop([right * width / 2.0, top, width / 2.0, height])
        };
        // Each sheet is cut in two. The upper pile goes on the lower pile, whose last leaf is waste.
        let leaves =
            [0.0, height].into_iter().flat_map(|top| (0..4).map(move |sheet| (2 * sheet, top))).take(7);
        let mut first_half = Vec::new();
        let mut second_half = Vec::new();
        for (front, top) in leaves {
            first_half.extend([half(front, top, 1.0), half(front + 1, top, 0.0)]);
            second_half.extend([half(front, top, 0.0), half(front + 1, top, 1.0)]);
        }
        let pages: Vec<_> = (1..=28).map(|page| pages.render(page, 50.8).thumbnail()).collect();
        let bound =
            first_half.iter().chain(second_half.iter().rev()).map(|half| half.thumbnail().nearest(&pages));
        assert!(bound.eq(&pages), "{paper}");
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn in_black_ink_the_three_suits_and_the_zone_differ_in_lightness() {
    let sandbox = Sandbox::built("cards field --mono --format pdf");
    let is_grey = |pixel: &[u8]| pixel[0] == pixel[1] && pixel[1] == pixel[2];
    let cards = sandbox.pdf("cards.pdf").render(1, 50.8);
    let field = sandbox.pdf("field.pdf");
    assert!(cards.pixels.as_bytes().chunks(3).all(is_grey));
    // The first three cards are one of each suit. Each is sampled beside its numeral.
    let gems = front_boxes(&sandbox.manifest_entry("cards.pdf"), 1).into_iter().take(3);
    let mut greys: Vec<u8> =
        gems.map(|card| cards.color_at(card.center().x - 8.0, card.center().y - 1.0)[0]).collect();
    greys.sort();
    assert!(greys.windows(2).all(|pair| pair[1] - pair[0] > 30), "{greys:?}");
    let dark = |page| field.render(page, 12.7).pixels.as_bytes().iter().filter(|level| **level < 128).count();
    assert!(dark(2) > 2 * dark(1), "{} and {}", dark(1), dark(2));
}

/// For each page, the shares that Ghostscript finds covered in cyan, magenta, yellow and black.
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
        let picture = sandbox.pdf(name).render(page, 150.0);
        let count =
            |color: [u8; 3]| picture.pixels.as_bytes().chunks(3).filter(|pixel| *pixel == color).count();
        assert!(count([0; 3]) > 1000 && count([0x1B, 0x24, 0x30]) < 10, "{name}");
    }
}
