//! The threefold kit: the field in the middle of a game, the booklet, and a few cards up close.

use std::path::Path;

use image::RgbImage;
use kurbo::Affine;
use serde_json::Value;

use crate::Result;
use crate::build::Build;
use crate::table::{OVERSAMPLING, canvas, lay, shrunk};

const SIZE: (u32, u32) = (1600, 860);

pub fn kit() -> Result<RgbImage> {
    let build = Build::of("cards field booklet", Path::new("small"))?;
    let mut canvas = canvas(SIZE);
    // Positions are millimetres on the field.
    let table = Affine::scale(2.08 * f64::from(OVERSAMPLING)) * Affine::translate((22.0, 22.7));
    let at = |x: f64, y: f64, degrees: f64| {
        table * Affine::translate((x, y)) * Affine::rotate(degrees.to_radians())
    };

    let (field, whole) = build.field()?;
    lay(&mut canvas, &field, at(whole.center().x, whole.center().y, 0.0));

    let cards = build.cards()?;
    let card = |face: &str, deck: u8, value: u8, suit: &str| {
        let is_it = |item: &Value| {
            item["face"] == face && item["deck"] == deck && item["value"] == value && item["suit"] == suit
        };
        cards.iter().find(|(item, _)| is_it(item)).map(|(_, picture)| picture).ok_or("no such card")
    };
    // A game of Raid a few turns in: deck 1 was dealt into the zone, and the others round it.
    let cell = build.manifest["files"][0]["settings"]["field"]["cell"].as_f64().ok_or("no cell size")?;
    let middle = |index: usize| (whole.x1 - 9.0 * cell) / 2.0 + cell * (index as f64 + 0.5);
    let fronts: Vec<_> = cards.iter().filter(|(item, _)| item["face"] == "front").collect();
    for index in (0..fronts.len()).filter(|index| !TAKEN.contains(index)) {
        let column = 8 - index / 6;
        let row = index % 6;
        let shuffled = if index < 18 { index * 7 % 18 } else { 18 + index * 13 % 36 };
        let askew = (index * 37 % 11) as f64 - 5.0;
        lay(&mut canvas, &fronts[shuffled].1, at(middle(column), middle(row), askew * 0.5));
    }

    let cover = build.page("booklet", 1)?;
    lay(&mut canvas, &cover, at(649.0, 108.0, 4.0));
    for (deck, value, suit) in [(1, 1, "red"), (2, 5, "green"), (3, 6, "yellow")] {
        let step = f64::from(deck) - 2.0;
        let near = Affine::scale(1.24);
        lay(
            &mut canvas,
            card("back", deck, value, suit)?,
            at(649.0 + 61.5 * step, 264.0 + 5.0 * step.abs(), 5.0 * step) * near,
        );
        lay(
            &mut canvas,
            card("front", deck, value, suit)?,
            at(649.0 + 61.5 * step, 333.0 + 5.0 * step.abs(), 5.0 * step) * near,
        );
    }
    Ok(shrunk(&canvas))
}

/// The cells whose cards have been taken, counted down the columns from the right.
const TAKEN: [usize; 14] = [1, 4, 8, 9, 12, 15, 17, 20, 25, 28, 33, 38, 46, 49];
