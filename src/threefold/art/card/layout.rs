//! Where the parts of a card lie. Positions are measured from the card's centre.

use crate::geometry::{Mm, Path, Point, Rect, Size};
use crate::press::job::CardSize;
use crate::threefold::art::symbols::contour::Stretch;
use crate::threefold::art::symbols::{arrow, dots};
use crate::threefold::kit::GroupId;

/// Half the safe area's shorter side is this many units.
const HALF_WIDTH_UNITS: f64 = 19.5;

#[derive(Debug, Clone, Copy)]
pub struct CardLayout {
    pub size: CardSize,
    /// The length that the design is measured in. It is a millimetre on a 45 mm card.
    pub unit: Mm,
    /// The distances from the centre to the edges of the safe area.
    pub half_safe: Size,
    /// Whether there is room for the arrow and the dots to lie outside the contour, rather than on it.
    pub is_tall: bool,
    /// The radius of the contour.
    pub ring_radius: Mm,
}

impl CardLayout {
    pub fn new(size: CardSize) -> Self {
        // The design keeps a little inside the safe area, so that rounding never puts ink on its edge.
        let half_safe = size.trim.grown(-size.safe - Mm(0.05)).scaled(0.5);
        let unit = half_safe.shorter() / HALF_WIDTH_UNITS;
        let is_tall = half_safe.height - half_safe.width > unit * 7.0;
        Self { size, unit, half_safe, is_tall, ring_radius: unit * if is_tall { 17.6 } else { 16.9 } }
    }

    /// The card with its bleed.
    pub fn with_bleed(&self) -> Rect {
        Rect::around(Point::ORIGIN, self.size.trim).grown(self.size.bleed)
    }

    /// The unit of the value and suit in the corners, which grow into the room that an oblong card has.
    pub fn index_unit(&self) -> Mm {
        let spare = (self.half_safe.longer() - self.half_safe.shorter()) / self.unit;
        self.unit * (1.0 + spare / 16.0).min(1.55)
    }

    /// The radius of the disc inside the contour.
    pub fn disc_radius(&self) -> Mm {
        self.ring_radius - self.unit * 2.15
    }

    /// The radius that holds the contour and all that stands on it.
    pub fn outer_radius(&self) -> Mm {
        self.unit * HALF_WIDTH_UNITS
    }

    pub fn arrow_tip(&self) -> Point {
        Point::new(Mm::ZERO, -self.outer_radius() - self.unit * if self.is_tall { 5.6 } else { 0.0 })
    }

    pub fn arrow(&self) -> Path {
        arrow(self.arrow_tip(), self.unit * 4.3)
    }

    /// The middle of the dots.
    pub fn dots_centre(&self) -> Point {
        Point::new(Mm::ZERO, self.ring_radius + self.unit * if self.is_tall { 5.2 } else { 0.3 })
    }

    pub fn dots(&self, group: GroupId) -> Path {
        let radius = self.dots_centre().y;
        dots(group, self.unit * 1.45, |step| {
            if self.is_tall {
                Point::new(self.unit * 4.2 * step, radius)
            } else {
                Point::ORIGIN.towards(180.0 + 12.5 * step, radius)
            }
        })
    }

    /// The centre of the badge, which is a disc on the contour that shows the deck's number.
    pub fn badge_centre(&self) -> Point {
        Point::new(self.outer_radius() - self.badge_radius(), Mm::ZERO)
    }

    pub fn badge_radius(&self) -> Mm {
        self.unit * 2.7
    }

    /// The stretches of the contour to draw, which leave gaps for the arrow, the dots and the badge.
    pub fn stretches(&self, has_badge: bool) -> Vec<Stretch> {
        match (self.is_tall, has_badge) {
            (true, false) => vec![Stretch { start: 0.0, end: 360.0 }],
            (true, true) => vec![Stretch { start: 104.0, end: 436.0 }],
            (false, false) => vec![16.0..156.0, 204.0..344.0],
            (false, true) => vec![16.0..76.0, 104.0..156.0, 204.0..344.0],
        }
    }
}
