//! Records what lies where on a page, in the form that the manifest stores.

use serde::{Deserialize, Serialize};

use super::{CardFace, CardId, Description};
use crate::geometry::{Rect, Turn};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    #[serde(flatten)]
    pub kind: PlacedKind,
    /// The trimmed size, and the position from the top left of the page.
    #[serde(rename = "box_mm")]
    pub bounds: Rect,
    pub rotation: Turn,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum PlacedKind {
    /// One face of a card. A back has the description of the front that it belongs behind.
    Card {
        face: CardFace,
        /// `None` in a manifest that has no roster.
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<CardId>,
        /// The name of its shape, unless it is a rectangle.
        #[serde(skip_serializing_if = "Option::is_none")]
        shape: Option<String>,
        #[serde(flatten)]
        description: Description,
    },
    /// The finished part of a tile, without its glue strips.
    Tile {
        #[serde(rename = "source_mm")]
        source: Rect,
        /// Whether it is a part of the board's back.
        #[serde(rename = "back", default, skip_serializing_if = "std::ops::Not::not")]
        is_back: bool,
    },
    /// A ruled area: columns and rows.
    Grid { cells: [usize; 2] },
    /// A booklet page on an imposed sheet.
    Page { number: usize },
}
