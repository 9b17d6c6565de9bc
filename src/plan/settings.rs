//! What a file was built with, as the manifest records it.

use serde::{Deserialize, Serialize};

use super::printer::Correction;
use super::{BackOrder, BookletSize, CardSize, CutMarks, FieldSize, Flip, Method, Sheet, TurnOver, Vendor};
use crate::geometry::{Insets, Mm, Size};
use crate::kit::DeckId;

/// Lengths are in millimetres.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub method: Method,
    /// Portrait.
    pub paper: Size,
    pub margins: Insets,
    pub flip: Flip,
    pub back_order: BackOrder,
    pub card: CardSize,
    pub field: FieldSize,
    pub booklet: BookletSize,
    /// Between cards.
    pub gap: Mm,
    pub cut_marks: CutMarks,
    /// The fold line of the card sheets, with [`Method::Fold`].
    pub fold: Option<TurnOver>,
    /// What has been done to this file's pages, which may be less than the printer needs.
    pub correction: Correction,
    /// What has been done to pages of tiles, which in `kit.pdf` may differ from the cards'.
    pub field_correction: Correction,
    /// The decks of a reprint; `None` for all.
    pub decks: Option<Vec<DeckId>>,
    /// The side of the one Strategy grid; `None` for the default pages.
    pub grid: Option<usize>,
    pub ink_saver: bool,
    /// A BCP 47 tag.
    pub language: String,
    /// Of this file, if it is a picture; otherwise of its PNG pages.
    pub dpi: u32,
    /// With [`Method::Shop`].
    pub vendor: Option<Vendor>,
    pub crop_marks: bool,
    /// Of one card, for the box.
    pub stock_thickness: Mm,
}

impl Settings {
    /// What a shop cuts off each side of a page: the bleed, and the room for any crop marks.
    pub fn waste(&self) -> Mm {
        self.card.bleed + if self.crop_marks { Mm(8.0) } else { Mm::ZERO }
    }

    pub fn sheet(&self) -> Sheet {
        Sheet { size: self.paper, margins: self.margins }
    }
}
