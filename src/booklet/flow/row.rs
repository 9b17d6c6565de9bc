//! Defines the row, which is one line of text or one thing that a page break cannot split.

use std::sync::Arc;

use super::figures::FigureGroup;
use crate::booklet::manuscript::Destination;
use crate::frame::{Color, Frame};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::text::append;

/// How bad it is to start a page with a row. The variants run from the best place to the worst.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum BreakCost {
    BeforeSection,
    #[default]
    BetweenBlocks,
    /// The row continues a paragraph, a list or a table.
    InsideBlock,
    /// The row belongs with the one above it, as the lines of a panel do.
    KeptClose,
    /// A break would leave a single line, a heading or half a word alone on a page.
    Stranding,
    /// The row is only the rule under a table row.
    Never,
    /// A `::page-break` asks for the break. This comes last so that raising a row's cost cannot undo it.
    Forced,
}

/// The tint behind a row. It reaches from `left` to the right edge of the text area.
#[derive(Clone, Copy)]
pub struct PanelFill {
    pub left: Mm,
    pub color: Color,
}

#[derive(Default)]
pub struct Row {
    /// The drawing, with x counted from the left of the text area.
    pub frame: Frame,
    /// Figures, which are drawn below the frame once their size is known.
    pub figures: Option<FigureGroup>,
    /// The space above the row, which is dropped at the top of a page.
    pub gap: Mm,
    pub break_cost: BreakCost,
    pub links: Vec<(Rect, Destination)>,
    pub is_heading: bool,
    pub panel: Option<PanelFill>,
    pub ends_panel: bool,
    /// A table's header, to be repeated if the row starts a page.
    pub header: Option<Arc<Frame>>,
}

impl Row {
    pub fn of(frame: Frame) -> Self {
        Self { frame, ..Self::default() }
    }

    pub fn blank(height: Mm) -> Self {
        Self::of(Frame::new(Size::new(Mm::ZERO, height)))
    }

    /// Joins rows into one, each under the one before.
    pub fn stack(rows: Vec<Self>) -> Self {
        let mut stack = Self::default();
        for row in rows {
            let top = stack.frame.size.height + row.gap;
            stack.add(row, Point::new(Mm::ZERO, top));
        }
        stack
    }

    /// Draws `other` at `at`, and grows to hold it.
    pub fn add(&mut self, other: Self, at: Point) {
        self.frame.size.height = self.frame.size.height.max(at.y + other.frame.size.height);
        self.links.extend(other.links.into_iter().map(|(area, link)| (area.moved(at.x, at.y), link)));
        append(&mut self.frame, other.frame, at);
    }

    /// Adds space above and below the row's content.
    pub fn pad(&mut self, above: Mm, below: Mm) {
        let frame = std::mem::take(&mut self.frame);
        let links = std::mem::take(&mut self.links);
        self.add(Self { links, ..Self::of(frame) }, Point::new(Mm::ZERO, above));
        self.frame.size.height += below;
    }

    pub fn height(&self) -> Mm {
        self.frame.size.height + self.figures.as_ref().map_or(Mm::ZERO, FigureGroup::height)
    }

    /// Returns how much height the row can lose.
    pub fn shrinkability(&self) -> Mm {
        self.figures.as_ref().map_or(Mm::ZERO, FigureGroup::shrinkability)
    }

    pub fn least_height(&self) -> Mm {
        self.height() - self.shrinkability()
    }

    pub fn least_height_of(rows: &[Self]) -> Mm {
        rows.iter().map(Self::least_height).sum()
    }

    pub fn header_height(&self) -> Mm {
        self.header.as_ref().map_or(Mm::ZERO, |header| header.size.height)
    }
}
