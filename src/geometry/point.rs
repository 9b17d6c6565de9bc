//! Defines a point on a page.

use super::{Mm, Transform};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: Mm,
    pub y: Mm,
}

impl Point {
    pub const ORIGIN: Self = Self::mm(0.0, 0.0);

    pub const fn new(x: Mm, y: Mm) -> Self {
        Self { x, y }
    }

    pub const fn mm(x: f64, y: f64) -> Self {
        Self::new(Mm(x), Mm(y))
    }

    pub fn moved(self, right: Mm, down: Mm) -> Self {
        Self::new(self.x + right, self.y + down)
    }

    /// Returns the point `distance` away, at `degrees` clockwise from straight up.
    pub fn towards(self, degrees: f64, distance: Mm) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        self.moved(distance * sin, distance * -cos)
    }

    pub fn transformed(self, transform: Transform) -> Self {
        let point = transform * kurbo::Point::from(self);
        Self::mm(point.x, point.y)
    }

    /// Returns the transform that moves the origin to this point.
    pub fn translation(self) -> Transform {
        Transform::translate((self.x.0, self.y.0))
    }
}

impl From<Point> for kurbo::Point {
    fn from(point: Point) -> Self {
        Self::new(point.x.0, point.y.0)
    }
}
