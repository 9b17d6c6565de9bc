//! Defines a width and height, and names the common sizes of card.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::length::rounded_for_json;
use super::{Mm, Point, Rect};

/// A width and a height. In JSON it is `[width, height]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Size {
    pub width: Mm,
    pub height: Mm,
}

impl Size {
    pub const POKER: Self = Self::new(Mm::inches(2.5), Mm::inches(3.5));

    /// The sizes of card that have a name.
    pub const CARDS: [(&str, Self); 6] = [
        ("poker", Self::POKER),
        ("bridge", Self::new(Mm::inches(2.25), Mm::inches(3.5))),
        ("tarot", Self::new(Mm::inches(2.75), Mm::inches(4.75))),
        ("mini", Self::new(Mm::inches(1.75), Mm::inches(2.5))),
        ("mini-us", Self::mm(41.0, 63.0)),
        ("mini-euro", Self::mm(44.0, 68.0)),
    ];

    pub const fn new(width: Mm, height: Mm) -> Self {
        Self { width, height }
    }

    pub const fn mm(width: f64, height: f64) -> Self {
        Self::new(Mm(width), Mm(height))
    }

    pub const fn square(side: Mm) -> Self {
        Self::new(side, side)
    }

    pub fn swapped(self) -> Self {
        Self::new(self.height, self.width)
    }

    /// The same sides, with the shorter as the width.
    pub fn upright(self) -> Self {
        Self::new(self.shorter(), self.longer())
    }

    pub fn is_landscape(self) -> bool {
        self.width > self.height
    }

    /// The smallest size that holds both.
    pub fn holding(self, other: Self) -> Self {
        Self::new(self.width.max(other.width), self.height.max(other.height))
    }

    pub fn shorter(self) -> Mm {
        self.width.min(self.height)
    }

    pub fn longer(self) -> Mm {
        self.width.max(self.height)
    }

    /// In square millimetres.
    pub fn area(self) -> f64 {
        self.width.0 * self.height.0
    }

    /// Returns the difference in width or the difference in height, whichever is larger.
    pub fn distance(self, other: Self) -> Mm {
        (self.width - other.width).abs().max((self.height - other.height).abs())
    }

    /// Adds `margin` on every side.
    pub fn grown(self, margin: Mm) -> Self {
        self.rect().grown(margin).size()
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self::new(self.width * factor, self.height * factor)
    }

    /// Returns the largest scale at which this size fits into `room`.
    pub fn scale_to_fit(self, room: Self) -> f64 {
        (room.width / self.width).min(room.height / self.height)
    }

    /// Returns a rectangle of this size at the origin.
    pub fn rect(self) -> Rect {
        Rect::at(Point::ORIGIN, self)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.width, self.height)
    }
}

impl From<[f64; 2]> for Size {
    fn from([width, height]: [f64; 2]) -> Self {
        Self::mm(width, height)
    }
}

impl From<Size> for [f64; 2] {
    fn from(size: Size) -> Self {
        rounded_for_json([size.width, size.height])
    }
}
