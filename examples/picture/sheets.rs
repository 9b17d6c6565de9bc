//! Makes the pictures that show sheets of the threefold kit as they leave the printer.

use std::path::Path;

use image::RgbImage;

use crate::Result;
use crate::build::Build;
use crate::tabletop::{Tabletop, at};

fn small_set(words: &str) -> Result<Build> {
    Build::of(words, Path::new("small"))
}

/// Lays pages of A4 side by side.
pub fn row(pages: &[RgbImage]) -> RgbImage {
    let mut table = Tabletop::new(16 + 328 * pages.len() as u32, 480);
    for (page, place) in pages.iter().zip(0..) {
        table.lay(page, at(172.0 + 328.0 * f64::from(place), 238.0, 1.46, 0.0));
    }
    table.finish()
}

pub fn at_home() -> Result<RgbImage> {
    let mut pages = Vec::new();
    for words in ["cards", "cards --method fold", "cards --cutter silhouette"] {
        pages.push(small_set(words)?.page("cards", 1)?);
    }
    Ok(row(&pages))
}

pub fn reprint() -> Result<RgbImage> {
    Ok(row(&small_set("cards")?.reprint("2:4R,3:1Y")?))
}

pub fn for_shop() -> Result<RgbImage> {
    let build = small_set("guide cards --sheet sra3")?;
    let mut table = Tabletop::new(1000, 520);
    table.lay(&build.page("guide", 1)?, at(190.0, 258.0, 1.6, 0.0));
    for (page, y) in [(1, 160.0), (2, 356.0)] {
        table.lay(&build.page("cards", page)?, at(492.0, y, 3.4, 0.0));
    }
    table.lay(&build.page("cards-sheets", 1)?, at(800.0, 258.0, 1.06, 0.0));
    Ok(table.finish())
}

pub fn booklet() -> Result<RgbImage> {
    let build = small_set("booklet")?;
    let mut table = Tabletop::new(1000, 480);
    for (page, x) in [(1, 172.0), (2, 516.0), (3, 822.0)] {
        table.lay(&build.page("booklet", page)?, at(x, 238.0, 2.06, 0.0));
    }
    Ok(table.finish())
}
