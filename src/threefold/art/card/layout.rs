//! Where the parts of a card lie. Positions count from the card's centre.

use crate::geometry::{Mm, Path, Point, Size};
use crate::press::job::CardSize;
use crate::threefold::art::symbols::contour::Stretch;
use crate::threefold::art::symbols::{arrow, dots};
use crate::threefold::kit::GroupId;

/// Half the safe area's shorter side, in units: a unit is a millimetre on a 45 mm card.
const REACH: f64 = 19.5;

#[derive(Debug, Clone, Copy)]
pub struct CardLayout {
    pub size: CardSize,
    pub unit: Mm,
    /// From the centre to the edges of the safe area.
    pub reach: Size,
    /// On a tall card, the arrow and the dots leave the contour for places of their own.
    pub tall: bool,
    /// The radius of the contour.
    pub ring: Mm,
}

impl CardLayout {
    pub fn new(size: CardSize) -> Self {
        // A hair inside the safe area, so that rounding never puts ink on its edge.
        let reach = size.trim.rect().grown(-size.safe - Mm(0.05)).size().scaled(0.5);
        let unit = reach.shorter() / REACH;
        let tall = reach.height - reach.width > unit * 7.0;
        Self { size, unit, reach, tall, ring: unit * if tall { 17.6 } else { 16.9 } }
    }

    /// The radius of the disc inside the contour.
    pub fn disc(&self) -> Mm {
        self.ring - self.unit * 2.15
    }

    /// The radius that holds the contour and all that stands on it.
    pub fn plate(&self) -> Mm {
        self.unit * REACH
    }

    pub fn arrow_tip(&self) -> Point {
        Point::new(Mm::ZERO, -self.plate() - self.unit * if self.tall { 5.6 } else { 0.0 })
    }

    pub fn arrow(&self) -> Path {
        arrow(self.arrow_tip(), self.unit * 4.3)
    }

    /// The middle of the dots.
    pub fn dots_centre(&self) -> Point {
        Point::new(Mm::ZERO, self.ring + self.unit * if self.tall { 5.2 } else { 0.3 })
    }

    pub fn dots(&self, group: GroupId) -> Path {
        let radius = self.dots_centre().y;
        dots(group, self.unit * 1.45, |step| {
            if self.tall {
                Point::new(self.unit * 4.2 * step, radius)
            } else {
                Point::ORIGIN.towards(180.0 + 12.5 * step, radius)
            }
        })
    }

    /// The centre of the deck numeral, on the contour.
    pub fn badge_centre(&self) -> Point {
        Point::new(self.plate() - self.badge(), Mm::ZERO)
    }

    /// The radius of the deck numeral's disc.
    pub fn badge(&self) -> Mm {
        self.unit * 2.7
    }

    /// The contour, less the gaps for what stands on it.
    pub fn stretches(&self, badge: bool) -> Vec<Stretch> {
        match (self.tall, badge) {
            (true, false) => vec![Stretch { start: 0.0, end: 360.0 }],
            (true, true) => vec![Stretch { start: 104.0, end: 436.0 }],
            (false, false) => vec![16.0..156.0, 204.0..344.0],
            (false, true) => vec![16.0..76.0, 104.0..156.0, 204.0..344.0],
        }
    }
}
