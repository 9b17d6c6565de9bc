//! Where the instruments lie on the calibration sheet.
//!
//! The two flips differ by a half turn, so scales that look the same after one work with either.

use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Point, Rect, Size, Units};
use crate::press::job::Sheet;
use crate::text::Key;

/// One scale. A pointer on the back picks a lettered box on the front, which gives the shift roughly;
/// the one numbered line that covers a line of the back gives it finely, but only within a period.
pub mod vernier {
    use crate::geometry::Mm;

    pub const LETTERS: [char; 7] = ['A', 'B', 'C', 'D', 'E', 'F', 'G'];
    pub const BOX: Mm = Mm(2.5);
    /// From the middle of the lines to the middle of the boxes.
    pub const POINTER: Mm = Mm(50.0);
    /// The pitch of the lines on the back.
    pub const PERIOD: Mm = Mm(4.0);
    /// How much closer the lines on the front stand.
    pub const STEP: Mm = Mm(0.25);
    /// Numbered from 1. The first and the last mean the same.
    pub const LINES: u8 = 17;
    pub const MIDDLE_LINE: u8 = 9;
    pub const LENGTH: Mm = Mm(122.0);
    pub const DEPTH: Mm = Mm(14.0);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Top,
    Right,
    Bottom,
    Left,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    pub fn name(self) -> &'static str {
        ["top", "right", "bottom", "left"][self as usize]
    }

    pub fn wording(self) -> Key {
        ["calibration.edge.top", "calibration.edge.right", "calibration.edge.bottom", "calibration.edge.left"]
            [self as usize]
    }

    pub fn is_level(self) -> bool {
        matches!(self, Self::Top | Self::Bottom)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Chart {
    pub sheet: Sheet,
}

impl Chart {
    /// The widest margin that printers are known to need, rounded up.
    const WIDEST_MARGIN: Mm = Mm(14.0);

    pub fn new(sheet: Sheet) -> Result<Self> {
        let chart = Self { sheet };
        let least = Size::new(
            (vernier::LENGTH + chart.margin(Edge::Left).max(chart.margin(Edge::Right)) * 2.0)
                .max(chart.depth(Edge::Left) * 2.0 + Mm(85.0)),
            chart.depth(Edge::Top) * 2.0 + vernier::DEPTH + vernier::LENGTH + Mm(20.0),
        );
        if !sheet.size.rect().contains(least.rect()) {
            let message = format!(
                "with these margins, the calibration sheet needs paper of {} or more",
                sheet.units.of(least)
            );
            return Err(Diagnostic::new(message)
                .hint("calibrate on larger paper: the printer file serves for any size"));
        }
        Ok(chart)
    }

    /// The same sheet with the other units on its rulers and stairs.
    pub fn in_other_units(self) -> Self {
        Self { sheet: Sheet { units: self.sheet.units.pick(Units::In, Units::Mm), ..self.sheet } }
    }

    pub fn margin(&self, edge: Edge) -> Mm {
        Mm(<[f64; 4]>::from(self.sheet.margins)[edge as usize])
    }

    /// The distances from the edge at which short lines show how near it the printer prints.
    pub fn rungs(&self, edge: Edge) -> impl Iterator<Item = Mm> + use<> {
        let margin = self.margin(edge);
        let step = self.sheet.units.pick(Mm(1.0), Mm::inches(0.05));
        let whole =
            ((margin + Mm::EPSILON) / step) as u32 + 1..=((self.last_rung(edge) + Mm::EPSILON) / step) as u32;
        std::iter::once(margin).chain(whole.map(move |steps| step * steps.into()))
    }

    fn last_rung(&self, edge: Edge) -> Mm {
        Self::WIDEST_MARGIN.max(self.margin(edge) + Mm(1.0))
    }

    /// From an edge to the middle of its scale: the same for opposite edges.
    fn depth(&self, edge: Edge) -> Mm {
        let opposite = Edge::ALL[(edge as usize + 2) % 4];
        self.last_rung(edge).max(self.last_rung(opposite)) + Mm(5.0) + vernier::DEPTH / 2.0
    }

    /// The point `along` (right or down) from the middle of an edge, and `depth` in from it.
    pub fn beside(&self, edge: Edge, along: Mm, depth: Mm) -> Point {
        let size = self.sheet.size;
        let centre = self.sheet.size.rect().centre();
        match edge {
            Edge::Top => Point::new(centre.x + along, depth),
            Edge::Right => Point::new(size.width - depth, centre.y + along),
            Edge::Bottom => Point::new(centre.x + along, size.height - depth),
            Edge::Left => Point::new(depth, centre.y + along),
        }
    }

    /// The point `along` an edge's scale from its middle, and `inward` of it.
    pub fn on_scale(&self, edge: Edge, along: Mm, inward: Mm) -> Point {
        self.beside(edge, along, self.depth(edge) + inward)
    }

    /// The room between the scales.
    pub fn interior(&self) -> Rect {
        let side = |whole: Mm, edge| whole - self.depth(edge) * 2.0 - vernier::DEPTH;
        let Size { width, height } = self.sheet.size;
        Rect::around(
            self.sheet.size.rect().centre(),
            Size::new(side(width, Edge::Left), side(height, Edge::Top)),
        )
    }

    /// The true lengths of the ruler across and the ruler down. A desk ruler can measure them.
    pub fn rulers(&self) -> [Mm; 2] {
        // Lengths are so far apart that readings from a sheet of another size give themselves away.
        let room = self.interior();
        let step = self.sheet.units.pick(Mm(50.0), Mm::inches(2.0));
        [room.width + Mm(20.0), room.height - Mm(12.0)].map(|length| step * (length / step).floor().min(5.0))
    }
}
