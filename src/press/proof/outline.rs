//! The points of an outline, in a form that does not depend on how a PDF spells it.

use kurbo::{PathEl, Point};

use super::area::{Area, bounds};

/// Readers take an outline this near to a rectangle for one. No two written numbers differ by just this.
const SQUARENESS: f64 = 0.0105;
/// Less than the last digit that is written, and more than a reader adds to a line of no length to make it show.
const SAME_POINT: f64 = 0.00073;

fn is_same(a: Point, b: Point) -> bool {
    a.distance_squared(b) < SAME_POINT * SAME_POINT
}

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

/// The outlines of a path that have more than a starting point.
pub fn outlines(path: &[PathEl]) -> impl Iterator<Item = &[PathEl]> {
    let parts = path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    parts.filter(|part| part[1..].iter().any(|element| *element != PathEl::ClosePath))
}

/// Appends the points of one outline, less those that only repeat a neighbour.
pub fn push_points(outline: &[PathEl], points: &mut Vec<Point>) -> Outline {
    let first = points.len();
    let mut handles = 0;
    let mut from = Point::new(f64::NAN, f64::NAN);
    for element in outline {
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
    let returns = points.len() > first + 1 && is_same(points[first], points[points.len() - 1]);
    points.truncate(points.len() - usize::from(returns));
    Outline {
        points: points.len() - first,
        handles,
        is_closed: returns || outline.last() == Some(&PathEl::ClosePath),
    }
}

/// If the outline last pushed is an upright rectangle, starts it at its top left and runs it clockwise.
pub fn straighten(outline: Outline, points: &mut Vec<Point>) -> Outline {
    let first = points.len() - outline.points;
    let near = |a: f64, b: f64| (a - b).abs() < SQUARENESS;
    let [a, b, c, d] = match points[first..] {
        [a, b, c, d] if outline.is_closed => [a, b, c, d],
        [a, b, c, d, e] if near(a.x, e.x) && near(a.y, e.y) => [a, b, c, d],
        _ => return outline,
    };
    let level_first = near(a.y, b.y) && near(b.x, c.x) && near(c.y, d.y) && near(d.x, a.x);
    let upright_first = near(a.x, b.x) && near(b.y, c.y) && near(c.x, d.x) && near(d.y, a.y);
    if outline.handles > 0 || !(level_first || upright_first) {
        return outline;
    }
    let Area { x0, y0, x1, y1 } = bounds(&points[first..]);
    points.truncate(first);
    points.extend([(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from));
    Outline { points: 4, handles: 0, is_closed: true }
}
