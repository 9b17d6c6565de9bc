//! What the diagrams of any game on a grid are made of.

mod board;
pub mod pointers;
mod positions;
mod spot;

use std::ops::RangeInclusive;

pub use self::board::{Board, EDGE, NOTATION, SMALLEST_CELL, column_name};
pub use self::positions::{hold_claim, parse_positions};
pub use self::spot::{Area, Spot, Step};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size};
use crate::text::{Align, Face, TextStyle};

const LABEL_SIZE: Mm = Mm::pt(7.5);
pub const LABEL_LEADING: Mm = Mm(3.1);

/// In too small a room the unit gives way, down to this share of its least, before the labels do.
const LEAST_UNIT: f64 = 0.68;

type Paint<'a> = Box<dyn Fn(&mut Frame, Mm) + 'a>;

/// A drawing whose cells or cards, its unit, grow with the room while its labels keep their size.
pub struct Diagram<'a> {
    /// What the labels take.
    pub fixed: Size,
    /// Across and down.
    pub units: (f64, f64),
    /// From the smallest readable to the best.
    pub unit: RangeInclusive<Mm>,
    pub paint: Paint<'a>,
}

impl Diagram<'_> {
    /// At its best size within `room`.
    pub fn draw(&self, room: Size) -> Frame {
        let fixed = self.fixed;
        let (across, down) = self.units;
        let fitting = ((room.width - fixed.width) / across).min((room.height - fixed.height) / down);
        let unit = fitting.min(*self.unit.end()).max(*self.unit.start() * LEAST_UNIT);
        let mut frame = Frame::new(self.size(unit));
        (self.paint)(&mut frame, unit);
        if room.rect().contains(frame.rect()) {
            return frame;
        }
        let scale = frame.size.scale_to_fit(room);
        frame.scaled(scale)
    }

    /// The least room in which it reads well. In less, it is cramped.
    pub fn smallest(&self) -> Size {
        self.size(*self.unit.start())
    }

    fn size(&self, unit: Mm) -> Size {
        Size::new(self.fixed.width + unit * self.units.0, self.fixed.height + unit * self.units.1)
    }
}

/// Writes `text` with its lines centred on the height of `at`, each no wider than `width`.
pub fn label(design: &Design, frame: &mut Frame, text: &str, at: Point, align: Align, width: Mm) {
    let style = TextStyle::new(Face::Sans, LABEL_SIZE, design.theme.ink);
    let above = (text.lines().count() as f64 - 1.0) / 2.0;
    for (index, line) in text.lines().enumerate() {
        let level = at.moved(Mm::ZERO, LABEL_LEADING * (index as f64 - above));
        design.fonts.line_within(line, style, width).draw_level(frame, level, align);
    }
}
