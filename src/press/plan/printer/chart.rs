//! Places the scales, rulers and margin stairs on the calibration sheet.
//!
//! Flipping a sheet on its long edge or on its short one differs by a half turn. The scales look the same
//! after a half turn, so they work with either flip.

use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Point, Rect, Size, Units};
use crate::press::job::Sheet;
use crate::text::Key;

/// The measurements of one scale, which shows how far the back has shifted along an edge.
///
/// A pointer on the back shows through one of the lettered boxes on the front, which gives the shift roughly.
/// One of the front's numbered lines covers a line of the back, as on a vernier. That gives the shift finely,
/// but only within one period.
pub mod vernier {
    use crate::geometry::Mm;

    pub const LETTERS: [char; 7] = ['A', 'B', 'C', 'D', 'E', 'F', 'G'];
    /// The width of a lettered box.
    pub const BOX: Mm = Mm(2.5);
    /// The distance from the middle of the lines to the middle of the boxes.
    pub const POINTER: Mm = Mm(50.0);
    /// The pitch of the lines on the back.
    pub const PERIOD: Mm = Mm(4.0);
    /// How much closer together the lines on the front stand, and so the least shift that the scale shows.
    pub const STEP: Mm = Mm(0.25);
    /// The number of lines on the front. They count from 1, and the first and the last mean the same.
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

    /// Returns the edge's name for messages in the terminal.
    pub fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Right => "right",
            Self::Bottom => "bottom",
            Self::Left => "left",
        }
    }

    /// Returns the key of the edge's name on the sheet.
    pub fn wording(self) -> Key {
        match self {
            Self::Top => "calibration.edge.top",
            Self::Right => "calibration.edge.right",
            Self::Bottom => "calibration.edge.bottom",
            Self::Left => "calibration.edge.left",
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Right => Self::Left,
            Self::Bottom => Self::Top,
            Self::Left => Self::Right,
        }
    }

    /// Whether the edge is horizontal.
    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::Top | Self::Bottom)
    }
}

/// The layout of the calibration sheet on some paper.
#[derive(Debug, Clone, Copy)]
pub struct Chart {
    pub sheet: Sheet,
}

impl Chart {
    /// The widest margin that printers are known to need, rounded up.
    const WIDEST_MARGIN: Mm = Mm(14.0);

    /// Refuses paper that is too small for the scales and the steps between them.
    pub fn new(sheet: Sheet) -> Result<Self> {
        let chart = Self { sheet };
        let side_margin = chart.margin(Edge::Left).max(chart.margin(Edge::Right));
        let width_for_a_scale = vernier::LENGTH + side_margin * 2.0;
        let width_for_the_steps = chart.scale_depth(Edge::Left) * 2.0 + Mm(85.0);
        let height = chart.scale_depth(Edge::Top) * 2.0 + vernier::DEPTH + vernier::LENGTH + Mm(20.0);
        let least = Size::new(width_for_a_scale.max(width_for_the_steps), height);
        if !sheet.size.rect().contains(least.rect()) {
            let least = sheet.units.of(least);
            let message = format!("with these margins, the calibration sheet needs paper of {least} or more");
            let hint = "calibrate on larger paper: the printer file serves for any size";
            return Err(Diagnostic::new(message).hint(hint));
        }
        Ok(chart)
    }

    /// Returns the same sheet in inches instead of millimetres, or the other way round.
    pub fn in_other_units(self) -> Self {
        Self { sheet: Sheet { units: self.sheet.units.pick(Units::In, Units::Mm), ..self.sheet } }
    }

    pub fn margin(&self, edge: Edge) -> Mm {
        let margins = self.sheet.margins;
        let margin = match edge {
            Edge::Top => margins.top,
            Edge::Right => margins.right,
            Edge::Bottom => margins.bottom,
            Edge::Left => margins.left,
        };
        margin.rounded_to_microns()
    }

    /// Returns the distance from an edge to each line of its stair: the margin itself, and then round
    /// numbers.
    pub fn stair_distances(&self, edge: Edge) -> Vec<Mm> {
        let margin = self.margin(edge);
        let step = self.sheet.units.pick(Mm(1.0), Mm::inches(0.05));
        let whole_steps_in = |length: Mm| ((length + Mm::EPSILON) / step) as u32;
        let mut distances = vec![margin];
        for steps in whole_steps_in(margin) + 1..=whole_steps_in(self.stair_depth(edge)) {
            distances.push(step * steps.into());
        }
        distances
    }

    /// Returns how far from an edge its stair reaches.
    fn stair_depth(&self, edge: Edge) -> Mm {
        Self::WIDEST_MARGIN.max(self.margin(edge) + Mm(1.0))
    }

    /// Returns the distance from an edge to the middle of its scale. It is the same for opposite edges.
    fn scale_depth(&self, edge: Edge) -> Mm {
        self.stair_depth(edge).max(self.stair_depth(edge.opposite())) + Mm(5.0) + vernier::DEPTH / 2.0
    }

    /// Returns the point that lies `along` to the right or down from the middle of an edge, and `depth` in
    /// from it.
    pub fn near_edge(&self, edge: Edge, along: Mm, depth: Mm) -> Point {
        let size = self.sheet.size;
        let centre = self.sheet.size.rect().centre();
        match edge {
            Edge::Top => Point::new(centre.x + along, depth),
            Edge::Right => Point::new(size.width - depth, centre.y + along),
            Edge::Bottom => Point::new(centre.x + along, size.height - depth),
            Edge::Left => Point::new(depth, centre.y + along),
        }
    }

    /// Returns the point that lies `along` an edge's scale from its middle, and `inward` from there.
    pub fn on_scale(&self, edge: Edge, along: Mm, inward: Mm) -> Point {
        self.near_edge(edge, along, self.scale_depth(edge) + inward)
    }

    /// Returns the room between the scales.
    pub fn interior(&self) -> Rect {
        let side = |whole: Mm, edge| whole - self.scale_depth(edge) * 2.0 - vernier::DEPTH;
        let Size { width, height } = self.sheet.size;
        Rect::around(
            self.sheet.size.rect().centre(),
            Size::new(side(width, Edge::Left), side(height, Edge::Top)),
        )
    }

    /// Returns the true lengths of the ruler across and the ruler down. A desk ruler can measure both.
    pub fn rulers(&self) -> [Mm; 2] {
        // The possible lengths lie far apart, so a reading from a sheet of another size is noticed.
        let room = self.interior();
        let step = self.sheet.units.pick(Mm(50.0), Mm::inches(2.0));
        [room.width + Mm(20.0), room.height - Mm(12.0)].map(|length| step * (length / step).floor().min(5.0))
    }
}
