//! Defines a layout, which holds everything that the plan has decided for one piece.

use std::sync::Arc;

use super::carton::Carton;
use super::printer::Correction;
use super::{BoardLayout, CutLayout, SetLayout, Slot};
use crate::booklet::Subject;
use crate::geometry::Size;
use crate::piece::Piece;
use crate::press::job::{BoxArt, LoosePages};

pub struct Layout {
    pub piece: Piece,
    /// What the guide and the sheets call the piece.
    pub title: String,
    /// The title of the piece's files.
    pub file_title: String,
    /// Whether a build that names no piece makes this one.
    pub is_default: bool,
    pub wanted: Wanted,
    /// How many copies of the piece are wanted.
    pub copies: usize,
    /// How often the piece is printed for that. It is 1 for cards whose set lists every copy.
    pub repeats: usize,
    /// Set if the vendor cannot make the piece, so that its files are for another printer.
    pub unmade: Option<Unmade>,
    /// How a smaller margin would save sheets, if one would.
    pub hint: Option<String>,
    pub body: LayoutBody,
}

/// How much of the work on a piece this build needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wanted {
    /// Only its sizes, which other pieces and the manifest depend on.
    Sizes,
    /// Its sizes and its sheets, since the guide counts and pictures them.
    Sheets,
    /// Everything: the piece is built.
    Files,
}

pub struct Unmade {
    /// The largest of the vendor's cards with which the vendor could make the piece.
    pub with_card: Option<Size>,
}

pub enum LayoutBody {
    /// With the printer's correction of scale, which makes its ruler true.
    Guide(Correction),
    Cut(CutLayout),
    Board(BoardLayout),
    Pages(Arc<dyn LoosePages>),
    Book {
        subject: Arc<dyn Subject>,
        /// Where its spreads lie on a shop's press sheet. Empty without `--sheet`.
        on_press: Vec<Slot>,
    },
    Box {
        art: Arc<dyn BoxArt>,
        carton: Carton,
    },
}

impl Layout {
    pub fn is_built(&self) -> bool {
        self.wanted == Wanted::Files
    }

    pub fn cut(&self) -> Option<&CutLayout> {
        if let LayoutBody::Cut(cut) = &self.body { Some(cut) } else { None }
    }

    /// The sets of cards. Any other kind of piece has none.
    pub fn sets(&self) -> &[SetLayout] {
        self.cut().map_or(&[], |cut| &cut.sets)
    }

    pub fn board(&self) -> Option<&BoardLayout> {
        if let LayoutBody::Board(board) = &self.body { Some(board) } else { None }
    }

    pub fn loose_pages(&self) -> Option<&dyn LoosePages> {
        if let LayoutBody::Pages(pages) = &self.body { Some(&**pages) } else { None }
    }

    pub fn carton(&self) -> Option<&Carton> {
        if let LayoutBody::Box { carton, .. } = &self.body { Some(carton) } else { None }
    }

    /// The printer's correction, as far as it is applied to the piece's first sheet.
    pub fn correction(&self) -> Correction {
        let correction = match &self.body {
            LayoutBody::Cut(cut) => cut.at_home.first().map(|sheets| sheets.correction),
            LayoutBody::Board(board) => board.tiling.as_ref().map(|tiling| tiling.correction),
            LayoutBody::Box { carton, .. } => Some(carton.correction),
            LayoutBody::Guide(correction) => Some(*correction),
            LayoutBody::Pages(_) | LayoutBody::Book { .. } => None,
        };
        correction.unwrap_or(Correction::NONE)
    }
}
