//! Common outlines.

use kurbo::Shape;

use super::{Mm, Path, Point, Rect};

/// Keeps a circle of any printable size to four curves, which stray 0.03% from it.
const CURVE_TOLERANCE: f64 = 0.1;

pub fn line(from: Point, to: Point) -> Path {
    polyline([from, to])
}

pub fn polyline(points: impl IntoIterator<Item = Point>) -> Path {
    let mut path = Path::new();
    for point in points {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    path
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> Path {
    let mut path = polyline(points);
    path.close_path();
    path
}

pub fn circle(centre: Point, radius: Mm) -> Path {
    kurbo::Circle::new(centre, radius.0).to_path(CURVE_TOLERANCE)
}

pub fn rounded(rect: Rect, radius: Mm) -> Path {
    kurbo::Rect::from(rect).to_rounded_rect(radius.0).to_path(CURVE_TOLERANCE)
}

/// Part of a circle, in degrees clockwise from straight up.
pub fn arc(centre: Point, radius: Mm, from_degrees: f64, sweep_degrees: f64) -> Path {
    let (start, sweep) = ((from_degrees - 90.0).to_radians(), sweep_degrees.to_radians());
    kurbo::Arc::new(centre, (radius.0, radius.0), start, sweep, 0.0).to_path(CURVE_TOLERANCE / 10.0)
}

/// Several outlines as one, to be painted in one go.
pub fn joined(paths: impl IntoIterator<Item = Path>) -> Path {
    paths.into_iter().flatten().collect()
}
