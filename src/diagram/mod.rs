//! Provides the parts of a diagram of any game on a grid: boards, labels and arrows.

mod board;
pub mod pointers;
mod positions;
mod spot;

use std::ops::RangeInclusive;

pub use self::board::{Board, EDGE, NOTATION, SMALLEST_CELL, column_name};
pub use self::positions::{check_claim, parse_positions};
pub use self::spot::{Area, Spot, Step};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size};
use crate::text::{Align, Face, TextStyle};

pub const LABEL_SIZE: Mm = Mm::pt(7.5);
pub const LABEL_LEADING: Mm = Mm(3.1);

/// In too little room, the unit shrinks to this share of its readable size. Only then do the labels shrink
/// too.
const LEAST_UNIT_SCALE: f64 = 0.68;

type Paint<'a> = Box<dyn Fn(&mut Frame, Mm) + 'a>;

/// A drawing whose cells or cards grow with its room, while its labels keep their size. The side of one cell
/// or card is the unit.
pub struct Diagram<'a> {
    /// The room that does not grow with the unit, such as that of the labels.
    pub fixed: Size,
    /// How many units the drawing measures across and down.
    pub units: (f64, f64),
    /// The sizes of the unit, from the smallest that reads well to the best.
    pub unit: RangeInclusive<Mm>,
    /// Draws the diagram on a frame, given the size of the unit.
    pub paint: Paint<'a>,
}

impl Diagram<'_> {
    /// Draws the diagram at its best size within `room`.
    pub fn draw(&self, room: Size) -> Frame {
        let fixed = self.fixed;
        let (across, down) = self.units;
        let fitting = ((room.width - fixed.width) / across).min((room.height - fixed.height) / down);
        let unit = fitting.min(*self.unit.end()).max(*self.unit.start() * LEAST_UNIT_SCALE);
        let mut frame = Frame::new(self.size(unit));
        (self.paint)(&mut frame, unit);
        if room.rect().contains(frame.rect()) {
            return frame;
        }
        let scale = frame.size.scale_to_fit(room);
        frame.scaled(scale)
    }

    /// Returns the least room in which the diagram reads well.
    pub fn smallest(&self) -> Size {
        self.size(*self.unit.start())
    }

    fn size(&self, unit: Mm) -> Size {
        Size::new(self.fixed.width + unit * self.units.0, self.fixed.height + unit * self.units.1)
    }
}

/// Writes lines of text, each no wider than `width`, with the middle of the block level with `at`.
pub fn label(design: &Design, frame: &mut Frame, text: &str, at: Point, align: Align, width: Mm) {
    let style = TextStyle::new(Face::Sans, LABEL_SIZE, design.theme.ink);
    let middle_line = (text.lines().count() as f64 - 1.0) / 2.0;
    for (index, line) in text.lines().enumerate() {
        let level = at.moved(Mm::ZERO, LABEL_LEADING * (index as f64 - middle_line));
        design.fonts.line_within(line, style, width).draw_centred_on(frame, level, align);
    }
}
