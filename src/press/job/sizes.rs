//! Defines the sizes that the plan picks, and that cards and boards then draw themselves at.

use serde::{Deserialize, Serialize};

use crate::geometry::{Mm, Size};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CardSize {
    pub trim: Size,
    /// How far the artwork runs past the cut.
    pub bleed: Mm,
    /// How far inside the cut everything that matters must lie.
    pub safe: Mm,
    /// The radius that the corners will be cut to.
    pub corner: Mm,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct BoardSize {
    pub cell: Mm,
    /// The longer side of a card. A cell's marks go in the room that a card leaves free.
    pub card: Mm,
    pub border: Mm,
    /// How far the artwork runs past the border.
    pub bleed: Mm,
    /// How far inside the cut a shop wants all text to lie. It is zero at home.
    #[serde(default)]
    pub safe: Mm,
}

#[derive(Debug, Clone, Copy)]
pub struct Cells {
    pub columns: usize,
    pub rows: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum BoardShape {
    /// Square cells, each of which holds a card. The plan picks their size.
    Cells(Cells),
    /// A picture of this finished size.
    Picture(Size),
}

impl BoardShape {
    /// The size of the finished board.
    pub fn whole(self, size: BoardSize) -> Size {
        match self {
            Self::Cells(cells) => size.whole(cells),
            Self::Picture(whole) => whole,
        }
    }

    pub fn has_cells(self) -> bool {
        matches!(self, Self::Cells(_))
    }
}

impl CardSize {
    /// A size without bleed, safe area or round corners, for a picture of a card that is not cut out.
    pub fn bare(trim: Size) -> Self {
        Self { trim, bleed: Mm::ZERO, safe: Mm::ZERO, corner: Mm::ZERO }
    }
}

impl BoardSize {
    /// The size of the finished board.
    pub fn whole(&self, cells: Cells) -> Size {
        let side = |count: usize| self.cell * count as f64 + self.border * 2.0;
        Size::new(side(cells.columns), side(cells.rows))
    }
}
