//! Defines upright rectangles, and the insets that shrink them.

use serde::{Deserialize, Serialize};

use super::length::rounded_for_json;
use super::{Mm, Path, Point, Size, Transform};

/// A rectangle, given by its top left corner and its size. In JSON it is `[x, y, width, height]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 4]", into = "[f64; 4]")]
pub struct Rect {
    pub x: Mm,
    pub y: Mm,
    pub width: Mm,
    pub height: Mm,
}

impl Rect {
    pub const fn new(x: Mm, y: Mm, width: Mm, height: Mm) -> Self {
        Self { x, y, width, height }
    }

    pub const fn mm(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::new(Mm(x), Mm(y), Mm(width), Mm(height))
    }

    pub fn at(top_left: Point, size: Size) -> Self {
        Self::new(top_left.x, top_left.y, size.width, size.height)
    }

    pub fn around(centre: Point, size: Size) -> Self {
        Self::at(centre.moved(-size.width / 2.0, -size.height / 2.0), size)
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn right(self) -> Mm {
        self.x + self.width
    }

    pub fn bottom(self) -> Mm {
        self.y + self.height
    }

    pub fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn centre(self) -> Point {
        self.point_at(0.5, 0.5)
    }

    /// Returns the point at these fractions of the width and the height.
    pub fn point_at(self, across: f64, down: f64) -> Point {
        self.top_left().moved(self.width * across, self.height * down)
    }

    /// Returns the corners clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| self.point_at(x, y))
    }

    /// Moves every side outwards, or inwards if `by` is negative.
    pub fn grown(self, by: Mm) -> Self {
        self.inset(Insets::all(-by))
    }

    pub fn inset(self, by: Insets) -> Self {
        let width = self.width - by.left - by.right;
        let height = self.height - by.top - by.bottom;
        Self::new(self.x + by.left, self.y + by.top, width, height)
    }

    pub fn moved(self, right: Mm, down: Mm) -> Self {
        Self::at(self.top_left().moved(right, down), self.size())
    }

    pub fn union(self, other: Self) -> Self {
        kurbo::Rect::from(self).union(other.into()).into()
    }

    /// Returns the part that both rectangles cover. It has no area if they do not overlap.
    pub fn intersection(self, other: Self) -> Self {
        kurbo::Rect::from(self).intersect(other.into()).into()
    }

    /// Returns the part that both rectangles cover, if it has any area.
    pub fn overlap(self, other: Self) -> Option<Self> {
        Some(self.intersection(other)).filter(|part| part.width > Mm::ZERO && part.height > Mm::ZERO)
    }

    /// Whether `other` lies inside, allowing for rounding errors.
    pub fn contains(self, other: Self) -> bool {
        self.x.fits(other.x)
            && self.y.fits(other.y)
            && other.right().fits(self.right())
            && other.bottom().fits(self.bottom())
    }

    /// Returns the bounding box of the transformed rectangle.
    pub fn transformed(self, transform: Transform) -> Self {
        let kurbo::Rect { x0, y0, x1, y1 } = self.into();
        match transform.as_coeffs() {
            // Most transforms turn nothing, and then two corners tell all.
            [a, 0.0, 0.0, d, x, y] => {
                kurbo::Rect::new(a * x0 + x, d * y0 + y, a * x1 + x, d * y1 + y).abs().into()
            }
            _ => transform.transform_rect_bbox(self.into()).into(),
        }
    }

    pub fn path(self) -> Path {
        super::outline::polygon(self.corners())
    }
}

impl From<Rect> for kurbo::Rect {
    fn from(rect: Rect) -> Self {
        Self::new(rect.x.0, rect.y.0, rect.right().0, rect.bottom().0)
    }
}

impl From<kurbo::Rect> for Rect {
    fn from(rect: kurbo::Rect) -> Self {
        Self::mm(rect.x0, rect.y0, rect.width(), rect.height())
    }
}

impl From<[f64; 4]> for Rect {
    fn from([x, y, width, height]: [f64; 4]) -> Self {
        Self::mm(x, y, width, height)
    }
}

impl From<Rect> for [f64; 4] {
    fn from(rect: Rect) -> Self {
        rounded_for_json([rect.x, rect.y, rect.width, rect.height])
    }
}

/// A distance from each edge. In JSON it is `[top, right, bottom, left]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 4]", into = "[f64; 4]")]
pub struct Insets {
    pub top: Mm,
    pub right: Mm,
    pub bottom: Mm,
    pub left: Mm,
}

impl Insets {
    pub const fn all(length: Mm) -> Self {
        Self { top: length, right: length, bottom: length, left: length }
    }
}

impl From<[f64; 4]> for Insets {
    fn from(sides: [f64; 4]) -> Self {
        let [top, right, bottom, left] = sides.map(Mm);
        Self { top, right, bottom, left }
    }
}

impl From<Insets> for [f64; 4] {
    fn from(insets: Insets) -> Self {
        rounded_for_json([insets.top, insets.right, insets.bottom, insets.left])
    }
}
