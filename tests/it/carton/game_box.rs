//! Tests the box for the whole game, by folding its nets and measuring what goes into it from the other files.

use kurbo::{Rect, Shape};

use super::folding::{self, Net};
use super::{assert_glue_meets_paper, measure};
use crate::support::table::Tile;
use crate::support::{Sandbox, assert_says};

/// The thickness of the board that the instructions ask for. A glue flap makes a wall twice as thick.
const BOARD: f64 = 1.0;

/// The outside of a tray or a lid: its shorter and longer side, and its depth.
fn outside(net: &Net) -> [f64; 3] {
    let folded = measure(net);
    let [depth] = folded.open_depths[..] else { panic!("it has not one open side") };
    let floor = Vec::from_iter(folded.sides.into_iter().filter(|side| *side != depth));
    [floor[0], floor[1], depth]
}

/// Each of `contents` is a shorter side, a longer side and a thickness. They lie one on the other.
fn assert_fits(tray: &Net, lid: &Net, contents: &[[f64; 3]]) {
    let [tray, lid] = [tray, lid].map(outside);
    for side in 0..2 {
        let play = lid[side] - 4.0 * BOARD - tray[side];
        assert!((1.0..2.0).contains(&play), "the lid {lid:?} on the tray {tray:?}");
        let largest = contents.iter().map(|it| it[side]).fold(0.0, f64::max);
        let play = tray[side] - 4.0 * BOARD - largest;
        assert!((2.0..10.0).contains(&play), "{contents:?} in {tray:?}");
    }
    let spare = tray[2] - BOARD - contents.iter().map(|it| it[2]).sum::<f64>();
    assert!((1.0..15.0).contains(&spare) && lid[2] <= tray[2], "{contents:?} in {tray:?} under {lid:?}");
}

fn flat([width, height]: [f64; 2], thickness: f64) -> [f64; 3] {
    [width.min(height), width.max(height), thickness]
}

/// The booklet, the loose pages and the cards, on paper of 0.1 mm.
fn beside_the_field(sandbox: &Sandbox, card: [f64; 2], pile: f64) -> Vec<[f64; 3]> {
    let booklet = sandbox.pdf("booklet.pdf");
    let sheet = sandbox.pdf("grids.pdf").page_box(1, "TrimBox").map(|[.., width, height]| [width, height]);
    let sheet = sheet.unwrap_or(sandbox.pdf("grids.pdf").size(1));
    vec![flat(booklet.size(1), booklet.page_count() as f64 * 0.1), flat(sheet, 0.5), flat(card, pile)]
}

/// Joins the tiles into the two nets. Every tile of a net must show it in the same place of the whole.
fn joined_nets(sandbox: &Sandbox) -> Vec<Net> {
    let pdf = sandbox.pdf("game-box.pdf");
    let entry = sandbox.manifest_entry("game-box.pdf");
    let mut joined: Vec<(Net, Rect, f64)> = Vec::new();
    for net in folding::nets(sandbox.read("output/game-box.pdf")) {
        assert_eq!(assert_glue_meets_paper(&pdf, &net), 4);
        let tile = Tile::of_page(&entry["pages"][net.page - 1]);
        let bounds = tile.onto_field().transform_rect_bbox(folding::polygon(&net.outline).bounding_box());
        if tile.source.origin() == kurbo::Point::ZERO {
            joined.push((net, bounds, 0.0));
        }
        let (_, first, covered) = joined.last_mut().unwrap();
        assert!(
            first.origin().distance(bounds.origin()) < 0.05
                && (first.size() - bounds.size()).max_side() < 0.05
        );
        *covered += tile.source.intersect(bounds).area();
    }
    assert!(joined.iter().all(|(_, bounds, covered)| (covered / bounds.area() - 1.0).abs() < 1e-4));
    joined.into_iter().map(|(net, ..)| net).collect()
}

#[test]
fn at_home_the_lid_fits_the_tray_and_the_game_fits_inside() {
    for (flags, card, pile) in [
        ("", [45.0, 45.0], 54.0 * 0.32),
        ("--paper letter --method glue", [45.0, 45.0], 54.0 * 0.6),
        ("--kit large", [45.0, 45.0], 108.0 * 0.32),
    ] {
        let sandbox = Sandbox::built(&format!("game-box field booklet grids --format pdf {flags}"));
        // The field folds where its tiles say "hinge".
        let field = sandbox.pdf("field.pdf");
        let pages = sandbox.manifest_entry("field.pdf")["pages"].as_array().unwrap().clone();
        let tiles = Vec::from_iter(pages.iter().map(|page| Tile::of_page(page).source));
        let whole = tiles.iter().fold(Rect::ZERO, |all, tile| all.union(*tile));
        let hinged = (1..).zip(&tiles).filter(|(page, _)| field.text(*page).contains("of a folding board"));
        let hinge = hinged.map(|(_, tile)| *tile).reduce(|a, b| a.union(b)).unwrap();
        let larger_part = |at: f64, length: f64| at.max(length - at);
        let folded = [larger_part(hinge.x0, whole.width()), larger_part(hinge.y0, whole.height())];

        let [tray, lid] = &joined_nets(&sandbox)[..] else { panic!("{flags}: not two nets") };
        assert_fits(tray, lid, &[beside_the_field(&sandbox, card, pile), vec![flat(folded, 4.0)]].concat());
        assert_says(&sandbox.pdf("game-box.pdf").words(), "two sheets of board");
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn for_a_shop_the_die_makes_a_lid_that_fits_and_a_tray_that_holds_the_game() {
    let sandbox = Sandbox::built("game-box field booklet grids --format pdf --method shop");
    let [.., width, height] = sandbox.pdf("field.pdf").page_box(1, "TrimBox").unwrap();
    let contents =
        [beside_the_field(&sandbox, [45.0, 45.0], 54.0 * 0.32), vec![flat([width / 2.0, height], 4.0)]];
    let [tray, lid] = &folding::nets_of(sandbox.read("output/game-box.pdf"), true)[..] else {
        panic!("not two nets")
    };
    assert_fits(tray, lid, &contents.concat());
    sandbox.run("check output").expect(0);
}

#[test]
fn a_game_of_cards_alone_lies_in_piles() {
    let sandbox = Sandbox::new();
    sandbox.run("init --cards").expect(0);
    sandbox
        .write("cards.csv", sandbox.read_text("cards.csv").replace("Blue Glacier,1,", "Blue Glacier,392,"));
    sandbox.run("build game-box --kit kit.toml --format pdf").expect(0);
    assert_says(&sandbox.pdf("game-box.pdf").words(), "in 4 piles");
    let [tray, lid] = &joined_nets(&sandbox)[..] else { panic!("not two nets") };
    assert_fits(tray, lid, &[[2.0 * 63.5 + 2.0, 2.0 * 88.9 + 2.0, 100.0 * 0.32]]);
}
