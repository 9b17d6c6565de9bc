//! Makes the pictures of `docs/own-cards.md`: the example game, and each step of the tutorial.

use std::fs;
use std::path::Path;

use image::RgbImage;
use tempfile::TempDir;

use crate::build::{Build, Cutout, trikit};
use crate::tabletop::{Tabletop, at, outside_circle, outside_hexagon};
use crate::{ROOT, Result, sheets};

/// The tutorial adds this row to the table.
const NEW_ROW: &str =
    "Hidden Tarn,3,#1B8A94,3,4,Look at the **top three cards** of the deck.,No map shows it.\n";
/// The tutorial adds this to the front's template.
const NEW_BINDING: &str = "<desc>fill = color</desc>";

/// Shows the example game's board and some of its cards.
pub fn game() -> Result<RgbImage> {
    let build = example("cards field boats parcels")?;
    let cards = build.cards()?;
    let mut table = Tabletop::new(1400, 500);
    table.lay(&build.field()?.0, at(350.0, 250.0, 1.78, -1.5));
    let [boats, parcels] = [build.faces("boats")?, build.faces("parcels")?];
    for (name, x, y) in [("Red boat", 250.0, 232.0), ("Violet boat", 462.0, 300.0)] {
        table.lay_shape(card(&boats, "front", name)?, at(x, y, 1.78, 0.0), outside_circle);
    }
    for (face, x, y, degrees) in [("back", 510.0, 420.0, 12.0), ("front", 595.0, 428.0, -8.0)] {
        table.lay_shape(card(&parcels, face, "Medicine")?, at(x, y, 1.78, degrees), outside_hexagon);
    }
    for (face, name, x, y, degrees) in [
        ("back", "Gull", 790.0, 135.0, -6.0),
        ("front", "Puffin Stack", 955.0, 128.0, -2.0),
        ("front", "Gale", 1122.0, 128.0, 2.0),
        ("front", "Old Keep", 1290.0, 135.0, 5.0),
        ("front", "Lantern Rock", 782.0, 372.0, -4.0),
        ("front", "Fair Wind", 952.0, 366.0, -1.0),
        ("front", "Mill Holm", 1122.0, 366.0, 1.5),
        ("front", "Whale", 1292.0, 372.0, 4.0),
    ] {
        table.lay(card(&cards, face, name)?, at(x, y, 2.5, degrees));
    }
    Ok(table.finish())
}

/// Shows the example game's tokens and hexagons.
pub fn tokens() -> Result<RgbImage> {
    let build = example("boats parcels")?;
    let [boats, parcels] = [build.faces("boats")?, build.faces("parcels")?];
    let mut table = Tabletop::new(1000, 240);
    for (name, x) in [("Red boat", 85.0), ("Green boat", 215.0)] {
        table.lay_shape(card(&boats, "front", name)?, at(x, 118.0, 5.2, 0.0), outside_circle);
    }
    for (face, name, x) in
        [("front", "Medicine", 410.0), ("front", "Sea charts", 640.0), ("back", "Medicine", 870.0)]
    {
        table.lay_shape(card(&parcels, face, name)?, at(x, 118.0, 5.2, 0.0), outside_hexagon);
    }
    Ok(table.finish())
}

/// Shows the example game's box, as it leaves the printer.
pub fn own_box() -> Result<RgbImage> {
    let mut table = Tabletop::new(480, 640);
    table.lay(&example("box")?.page("box", 1)?, at(240.0, 318.0, 2.05, 0.0));
    Ok(table.finish())
}

pub fn example(pieces: &str) -> Result<Build> {
    Build::of(pieces, &Path::new(ROOT).join("templates/examples/skerry-post"))
}

/// Shows cards of the deck that `trikit init --cards` writes.
pub fn starter() -> Result<RgbImage> {
    row(new_deck()?.path(), ["First Light", "Pine Ridge", "The Summit"])
}

/// Shows cards of the starter deck after the tutorial's edits.
pub fn edited() -> Result<RgbImage> {
    let deck = new_deck()?;
    let table = deck.path().join("cards.csv");
    let front = deck.path().join("front.svg");
    fs::write(&table, fs::read_to_string(&table)? + NEW_ROW)?;
    let bound = format!("{NEW_BINDING}{{{{ name }}}}");
    fs::write(&front, fs::read_to_string(&front)?.replace("{{ name }}", &bound))?;
    row(deck.path(), ["First Light", "Heather Moor", "Hidden Tarn"])
}

/// Shows the starter deck's guide, and both sides of its first sheet.
pub fn sheets() -> Result<RgbImage> {
    // The guide prints the name of the kit's folder, so it has the tutorial's.
    let folder = tempfile::tempdir()?;
    let deck = folder.path().join("my-game");
    trikit("init --cards", &[&deck])?;
    let build = Build::of("guide cards", &deck)?;
    Ok(sheets::row(&[build.page("guide", 1)?, build.page("cards", 1)?, build.page("cards", 2)?]))
}

fn new_deck() -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    trikit("init --cards", &[folder.path()])?;
    Ok(folder)
}

/// Lays the fronts of the named cards in a row, followed by the back of the first.
fn row(kit: &Path, names: [&str; 3]) -> Result<RgbImage> {
    let cards = Build::of("cards", kit)?.cards()?;
    let mut table = Tabletop::new(1000, 370);
    let faces = names.map(|name| ("front", name)).into_iter().chain([("back", names[0])]);
    for ((face, name), x) in faces.zip([134.0, 378.0, 622.0, 866.0]) {
        table.lay(card(&cards, face, name)?, at(x, 182.0, 3.55, 0.0));
    }
    Ok(table.finish())
}

fn card<'a>(cards: &'a [Cutout], face: &str, name: &str) -> Result<&'a RgbImage> {
    let found = cards.iter().find(|card| card.entry["face"] == face && card.entry["name"] == name);
    Ok(&found.ok_or_else(|| format!("no card is called {name}"))?.picture)
}
