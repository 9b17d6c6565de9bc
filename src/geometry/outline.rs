//! Makes the paths of common shapes, and clips polygons.

use kurbo::Shape;

use super::{Mm, Path, Point, Rect};

/// With this tolerance a circle of any printable size is four curves, which stray from it by 0.03%.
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

/// Makes part of a circle. Angles are in degrees, clockwise from straight up.
pub fn arc(centre: Point, radius: Mm, from_degrees: f64, sweep_degrees: f64) -> Path {
    let start = (from_degrees - 90.0).to_radians();
    let sweep = sweep_degrees.to_radians();
    kurbo::Arc::new(centre, (radius.0, radius.0), start, sweep, 0.0).to_path(CURVE_TOLERANCE / 10.0)
}

/// Makes an arrowhead that points up.
pub fn arrow(tip: Point, height: Mm) -> Path {
    let corners = [(0.0, 0.0), (0.72, 1.0), (0.0, 0.74), (-0.72, 1.0)];
    polygon(corners.map(|(x, y)| tip.moved(height * x, height * y)))
}

/// Joins several paths into one, which a file can then paint with one operation.
pub fn joined(paths: impl IntoIterator<Item = Path>) -> Path {
    paths.into_iter().flatten().collect()
}

/// Returns the corners of the part of a convex polygon that lies inside `window`.
pub fn clipped(corners: Vec<Point>, window: Rect) -> Vec<Point> {
    let corners = clipped_to_line(corners, |at| at.x - window.x);
    let corners = clipped_to_line(corners, |at| window.right() - at.x);
    let corners = clipped_to_line(corners, |at| at.y - window.y);
    clipped_to_line(corners, |at| window.bottom() - at.y)
}

/// Cuts a convex polygon along a line. `depth` gives a point's distance from the line, and is positive on the
/// side to keep.
fn clipped_to_line(corners: Vec<Point>, depth: impl Fn(Point) -> Mm) -> Vec<Point> {
    let is_kept = |at| depth(at) > Mm::EPSILON;
    if corners.iter().copied().all(is_kept) {
        return corners;
    }
    let mut kept = Vec::new();
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        if is_kept(from) {
            kept.push(from);
        }
        if is_kept(from) != is_kept(to) {
            let share = depth(from) / (depth(from) - depth(to));
            kept.push(from.moved((to.x - from.x) * share, (to.y - from.y) * share));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_sides_of_a_cut_make_up_the_whole_polygon() {
        let area = |corners: Vec<Point>| if corners.is_empty() { 0.0 } else { polygon(corners).area() };
        for step in 0..60 {
            let corners: Vec<_> =
                (0..5).map(|k| Point::ORIGIN.towards(f64::from(72 * k + step), Mm(10.0))).collect();
            let cut = f64::from(step) / 2.0 - 15.0;
            let sides = [cut - 40.0, cut].map(|x| Rect::mm(x, -20.0, 40.0, 40.0));
            let pieces = sides.map(|side| clipped(corners.clone(), side));
            assert!(pieces[0].iter().all(|corner| corner.x.fits(Mm(cut))));
            assert!((pieces.map(area).iter().sum::<f64>() - area(corners)).abs() < 1e-4);
        }
    }
}
