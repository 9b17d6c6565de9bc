//! The unit of page breaking: one line, or one thing that cannot be split.

use std::sync::Arc;

use super::figures::Strip;
use crate::booklet::manuscript::Destination;
use crate::frame::{Color, Frame};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::text::append;

/// How bad it is to start a page with a row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum BreakCost {
    /// It starts a section.
    Section,
    #[default]
    Block,
    /// It goes on with a paragraph, list or table.
    Within,
    /// It belongs with what is above, as the lines of a panel do.
    Close,
    /// It would be a widow, or leave a heading or half a word behind.
    Stranding,
    /// It is only the line under a row of a table.
    Never,
    /// A page has to start here.
    NewPage,
}

#[derive(Default)]
pub struct Row {
    /// Its x counts from the left of the text area.
    pub frame: Frame,
    /// Figures, which are drawn below the frame once their size is known.
    pub strip: Option<Strip>,
    /// The space above it, unless it starts a page.
    pub gap: Mm,
    pub break_cost: BreakCost,
    pub links: Vec<(Rect, Destination)>,
    pub is_heading: bool,
    /// The left edge and the colour of the panel that it lies on.
    pub panel: Option<(Mm, Color)>,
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

    /// Rows one under the other, as one.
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

    /// Adds space above and below.
    pub fn pad(&mut self, above: Mm, below: Mm) {
        let inner =
            Self { links: std::mem::take(&mut self.links), ..Self::of(std::mem::take(&mut self.frame)) };
        self.add(inner, Point::new(Mm::ZERO, above));
        self.frame.size.height += below;
    }

    pub fn height(&self) -> Mm {
        self.frame.size.height + self.strip.as_ref().map_or(Mm::ZERO, Strip::height)
    }

    /// How much lower it can be made.
    pub fn give(&self) -> Mm {
        self.strip.as_ref().map_or(Mm::ZERO, Strip::give)
    }

    pub fn header_height(&self) -> Mm {
        self.header.as_ref().map_or(Mm::ZERO, |header| header.size.height)
    }
}
