//! Collects the points of a subpath, in a form that does not depend on which PDF operators drew it.

use kurbo::{PathEl, Point};

use super::area::{Area, bounds};
use crate::frame::subpaths;

/// hayro takes a subpath that is this near to a rectangle for one. The value lies between two steps of
/// the written precision, so rounding cannot tip the comparison.
const RECTANGLE_TOLERANCE: f64 = 0.0105;
/// Points nearer than this count as one. It is less than the last digit that is written, and more than hayro
/// adds to a line of no length to make it show.
const SAME_POINT: f64 = 0.00073;

fn is_same(a: Point, b: Point) -> bool {
    a.distance_squared(b) < SAME_POINT * SAME_POINT
}

/// The facts of one subpath.
#[derive(Clone, Copy)]
pub struct Outline {
    pub points: usize,
    /// How many of the points are a curve's handles.
    pub handles: usize,
    pub is_closed: bool,
}

impl Outline {
    pub fn is_quadrangle(self) -> bool {
        self.points == 4 && self.handles == 0
    }
}

/// The subpaths that have more than a starting point.
pub fn drawn_subpaths(path: &[PathEl]) -> impl Iterator<Item = &[PathEl]> {
    subpaths(path).filter(|subpath| subpath[1..].iter().any(|element| *element != PathEl::ClosePath))
}

/// Appends the points of one subpath, leaving out those that only repeat a neighbour.
pub fn push_points(subpath: &[PathEl], points: &mut Vec<Point>) -> Outline {
    let first = points.len();
    let mut handles = 0;
    let mut from = Point::new(f64::NAN, f64::NAN);
    for element in subpath {
        let before = points.len();
        let mut handle = |control: Point, to: Point| {
            if !is_same(control, from) && !is_same(control, to) {
                points.push(control);
                handles += 1;
            }
        };
        let to = match *element {
            PathEl::MoveTo(to) | PathEl::LineTo(to) => to,
            PathEl::QuadTo(control, to) => {
                handle(control, to);
                to
            }
            PathEl::CurveTo(first, second, to) => {
                handle(first, to);
                handle(second, to);
                to
            }
            PathEl::ClosePath => continue,
        };
        if points.len() > before || !is_same(from, to) {
            points.push(to);
            from = to;
        }
    }
    let ends_at_start = points.len() > first + 1 && is_same(points[first], points[points.len() - 1]);
    if ends_at_start {
        points.pop();
    }
    Outline {
        points: points.len() - first,
        handles,
        is_closed: ends_at_start || subpath.last() == Some(&PathEl::ClosePath),
    }
}

/// If the subpath that was pushed last is an upright rectangle,
/// lists its corners clockwise from the top left.
pub fn normalise_rectangle(outline: Outline, points: &mut Vec<Point>) -> Outline {
    let first = points.len() - outline.points;
    let near = |a: f64, b: f64| (a - b).abs() < RECTANGLE_TOLERANCE;
    let [a, b, c, d] = match points[first..] {
        [a, b, c, d] if outline.is_closed => [a, b, c, d],
        [a, b, c, d, e] if near(a.x, e.x) && near(a.y, e.y) => [a, b, c, d],
        _ => return outline,
    };
    let horizontal_first = near(a.y, b.y) && near(b.x, c.x) && near(c.y, d.y) && near(d.x, a.x);
    let vertical_first = near(a.x, b.x) && near(b.y, c.y) && near(c.x, d.x) && near(d.y, a.y);
    if outline.handles > 0 || !(horizontal_first || vertical_first) {
        return outline;
    }
    let Area { x0, y0, x1, y1 } = bounds(&points[first..]);
    points.truncate(first);
    points.extend([(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from));
    Outline { points: 4, handles: 0, is_closed: true }
}
