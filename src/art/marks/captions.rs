//! What the label of each sheet says.

use crate::art::Artwork;
use crate::plan::{CardFace, Flip, Method, Packing, Settings, Tile, Tiling};

/// Parts the details. A label with little room drops them from the end.
pub(super) const BETWEEN: &str = "  ·  ";

pub struct Caption {
    pub heading: String,
    pub details: String,
}

impl Caption {
    /// For one side of the card sheet at `index`.
    pub fn of_cards(
        art: &Artwork,
        settings: &Settings,
        packing: &Packing,
        index: usize,
        face: CardFace,
    ) -> Self {
        let words = &art.words;
        let text = |key: &str| words.text(&format!("sheets.cards.{key}")).to_owned();
        let mut decks: Vec<_> = packing.sheets[index].iter().map(|card| card.deck).collect();
        decks.dedup();
        let decks = match decks[..] {
            [deck] => words.fill("common.deck", &[("n", &deck)]),
            [first, .., last] if last.index() - first.index() + 1 == decks.len() => {
                words.fill("sheets.cards.decks", &[("list", &format!("{first}–{last}"))])
            }
            _ => {
                let list: Vec<String> = decks.iter().map(ToString::to_string).collect();
                words.fill("sheets.cards.decks", &[("list", &list.join(", "))])
            }
        };
        let notes: &[&str] = match (settings.method, face, settings.flip) {
            (Method::Fold, ..) => &["fold", "actual-size"],
            (Method::Glue, CardFace::Front, _) => &["fronts", "prick", "actual-size"],
            (Method::Glue, CardFace::Back, _) => &["backs", "match"],
            (_, CardFace::Back, _) => &["backs"],
            (Method::ManualDuplex, ..) => &["fronts", "reload", "actual-size"],
            (.., Flip::Long) => &["duplex-long", "actual-size"],
            (.., Flip::Short) => &["duplex-short", "actual-size"],
        };
        let details: Vec<String> = [decks].into_iter().chain(notes.iter().map(|key| text(key))).collect();
        Self {
            heading: words
                .fill("sheets.cards.heading", &[("n", &(index + 1)), ("total", &packing.sheets.len())]),
            details: details.join(BETWEEN),
        }
    }

    pub fn of_tile(art: &Artwork, tiling: &Tiling, tile: &Tile) -> Self {
        let words = &art.words;
        let actual_size = words.text("sheets.cards.actual-size").to_owned();
        if tiling.tiles.len() == 1 {
            return Self { heading: words.text("common.piece.field").to_owned(), details: actual_size };
        }
        let mut details = Vec::new();
        for (side, right, down) in [("left", -1, 0), ("above", 0, -1), ("right", 1, 0), ("below", 0, 1)] {
            let name = |other: &Tile| words.fill(&format!("sheets.tile.{side}"), &[("name", &other.name())]);
            details.extend(tiling.beside(tile, right, down).map(name));
        }
        let (row, column) = (tile.row + 1, tile.column + 1);
        details.push(words.fill(
            "sheets.tile.place",
            &[("row", &row), ("rows", &tiling.rows), ("column", &column), ("columns", &tiling.columns)],
        ));
        let has_strips = tiling.printed(tile) != tile.source;
        details.push(if has_strips { words.text("sheets.tile.strips").to_owned() } else { actual_size });
        Self {
            heading: words
                .fill("sheets.tile.heading", &[("name", &tile.name()), ("total", &tiling.tiles.len())]),
            details: details.join(BETWEEN),
        }
    }
}
