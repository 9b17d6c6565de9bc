//! What lies where on a page, as the manifest tells it.

use serde::{Deserialize, Serialize};

use crate::geometry::{Rect, Turn};
use crate::kit::{Card, DeckId, GroupId, Suit, Value};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    #[serde(flatten)]
    pub content: Content,
    /// Trimmed, from the top left of the page.
    #[serde(rename = "box_mm")]
    pub bounds: Rect,
    pub rotation: Turn,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Content {
    /// A back carries the value and suit of the front that it belongs behind.
    Card { face: CardFace, deck: DeckId, value: Value, suit: Suit, group: GroupId },
    /// The finished part of a tile, without its glue strips.
    Tile {
        #[serde(rename = "source_mm")]
        source: Rect,
    },
    /// The ruled area of a Strategy grid: columns and rows.
    Grid { cells: [usize; 2] },
    /// A booklet page on an imposed sheet.
    Page { number: usize },
}

impl Content {
    pub fn card(Card { deck, group, value, suit }: Card, face: CardFace) -> Self {
        Self::Card { face, deck, value, suit, group }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CardFace {
    Front,
    Back,
}

impl CardFace {
    pub fn other(self) -> Self {
        if self == Self::Front { Self::Back } else { Self::Front }
    }
}
