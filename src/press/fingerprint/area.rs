//! Works with boxes on a page, in millimetres. Unlike a `Rect`, they may be as thin as a line or a point.

use kurbo::Point;
pub use kurbo::Rect as Area;

/// A box that is larger than any page.
pub const EVERYWHERE: Area = Area::new(-1e6, -1e6, 1e6, 1e6);

/// The box round `points`. Plain comparisons are used, since `f64::min` is slower for handling NaN.
pub fn bounds(points: &[Point]) -> Area {
    let nowhere = Area::new(f64::MAX, f64::MAX, f64::MIN, f64::MIN);
    points.iter().fold(nowhere, |area, &Point { x, y }| {
        let least = |a: f64, b: f64| if a < b { a } else { b };
        let most = |a: f64, b: f64| if a > b { a } else { b };
        Area { x0: least(area.x0, x), y0: least(area.y0, y), x1: most(area.x1, x), y1: most(area.y1, y) }
    })
}

/// The part that two boxes share, which may be a mere line or point.
#[inline]
pub fn overlap(a: Area, b: Area) -> Option<Area> {
    let shared = Area { x0: a.x0.max(b.x0), y0: a.y0.max(b.y0), x1: a.x1.min(b.x1), y1: a.y1.min(b.y1) };
    (shared.x0 <= shared.x1 && shared.y0 <= shared.y1).then_some(shared)
}

/// The point of `area` that is nearest to `point`.
#[inline]
pub fn nearest(area: Area, point: Point) -> Point {
    let within = |at: f64, from: f64, to: f64| {
        if at < from {
            from
        } else if at > to {
            to
        } else {
            at
        }
    };
    Point::new(within(point.x, area.x0, area.x1), within(point.y, area.y0, area.y1))
}

/// The part of `inner` within `outer`. If there is none, a line or point on the edge of `outer`.
pub fn narrowed(outer: Area, inner: Area) -> Area {
    Area::from_points(nearest(outer, inner.origin()), nearest(outer, Point::new(inner.x1, inner.y1)))
}
