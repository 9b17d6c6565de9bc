//! The sizes that the plan gives to the artwork.

use serde::{Deserialize, Serialize};

use crate::geometry::{Mm, Size};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CardSize {
    pub trim: Size,
    /// How far the artwork runs past the cut.
    pub bleed: Mm,
    /// Nothing that matters lies this near the cut.
    pub safe: Mm,
    /// The radius that the corners will be cut to.
    pub corner: Mm,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BoardSize {
    pub cell: Mm,
    /// The longer side of a card: what it leaves of a cell holds the cell's marks.
    pub card: Mm,
    pub border: Mm,
    /// How far the artwork runs past the border.
    pub bleed: Mm,
    /// A shop allows no text this near the cut. Zero at home.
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
    /// The finished board.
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
    /// For a picture of a card, which is not cut.
    pub fn bare(trim: Size) -> Self {
        Self { trim, bleed: Mm::ZERO, safe: Mm::ZERO, corner: Mm::ZERO }
    }
}

impl BoardSize {
    /// The finished board.
    pub fn whole(&self, cells: Cells) -> Size {
        let side = |count: usize| self.cell * count as f64 + self.border * 2.0;
        Size::new(side(cells.columns), side(cells.rows))
    }
}
