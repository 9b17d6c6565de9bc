//! Makes the README's picture of the threefold kit: a game on the field, the booklet, and cards up close.

use std::path::Path;

use image::RgbImage;
use kurbo::Affine;

use crate::Result;
use crate::build::{Build, Cutout};
use crate::tabletop::{OVERSAMPLING, Tabletop};

/// The cells whose cards have been taken, counted down the columns from the right.
const EMPTY_CELLS: [usize; 14] = [1, 4, 8, 9, 12, 15, 17, 20, 25, 28, 33, 38, 46, 49];

pub fn kit() -> Result<RgbImage> {
    let build = Build::of("cards field booklet", Path::new("small"))?;
    let mut table = Tabletop::new(1600, 860);
    let (field, whole) = build.field()?;
    table.lay(&field, at(whole.center().x, whole.center().y, 0.0));

    // The game is Raid, a few turns in: deck 1 was dealt into the contrast zone, and the others beside it.
    // Multiplying by a prime stands in for chance, both to shuffle the cards and to lay them askew.
    let cards = build.cards()?;
    let cell = build.manifest["files"][0]["settings"]["field"]["cell"].as_f64().ok_or("no cell size")?;
    let middle = |index: usize| (whole.x1 - 9.0 * cell) / 2.0 + cell * (index as f64 + 0.5);
    let fronts: Vec<_> = cards.iter().filter(|card| card.entry["face"] == "front").collect();
    for index in (0..fronts.len()).filter(|index| !EMPTY_CELLS.contains(index)) {
        let column = 8 - index / 6;
        let row = index % 6;
        let shuffled = if index < 18 { index * 7 % 18 } else { 18 + index * 13 % 36 };
        let askew = (index * 37 % 11) as f64 - 5.0;
        table.lay(&fronts[shuffled].picture, at(middle(column), middle(row), askew * 0.5));
    }

    table.lay(&build.page("booklet", 1)?, at(649.0, 108.0, 4.0));
    for (deck, value, suit) in [(1, 1, "red"), (2, 5, "green"), (3, 6, "yellow")] {
        let step = f64::from(deck) - 2.0;
        for (face, y) in [("back", 264.0), ("front", 333.0)] {
            let place = at(649.0 + 61.5 * step, y + 5.0 * step.abs(), 5.0 * step) * Affine::scale(1.24);
            table.lay(card(&cards, face, deck, value, suit)?, place);
        }
    }
    Ok(table.finish())
}

fn card<'a>(cards: &'a [Cutout], face: &str, deck: u8, value: u8, suit: &str) -> Result<&'a RgbImage> {
    let found = cards.iter().find(|Cutout { entry, .. }| {
        entry["face"] == face && entry["deck"] == deck && entry["value"] == value && entry["suit"] == suit
    });
    Ok(&found.ok_or("no such card")?.picture)
}

/// Places a piece with its centre at `x` and `y`, which are millimetres from the field's top left.
fn at(x: f64, y: f64, degrees: f64) -> Affine {
    Affine::scale(2.08 * f64::from(OVERSAMPLING))
        * Affine::translate((22.0, 22.7))
        * Affine::translate((x, y))
        * Affine::rotate(degrees.to_radians())
}
