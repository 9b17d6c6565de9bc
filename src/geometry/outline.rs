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
    let start = (from_degrees - 90.0).to_radians();
    let sweep = sweep_degrees.to_radians();
    kurbo::Arc::new(centre, (radius.0, radius.0), start, sweep, 0.0).to_path(CURVE_TOLERANCE / 10.0)
}

/// An arrowhead, pointing up, with its tip at `tip`.
pub fn arrow(tip: Point, height: Mm) -> Path {
    let corners = [(0.0, 0.0), (0.72, 1.0), (0.0, 0.74), (-0.72, 1.0)];
    polygon(corners.map(|(x, y)| tip.moved(height * x, height * y)))
}

/// Several outlines as one, to be painted in one go.
pub fn joined(paths: impl IntoIterator<Item = Path>) -> Path {
    paths.into_iter().flatten().collect()
}

/// The part of a convex polygon that lies inside `window`.
pub fn clipped(corners: Vec<Point>, window: Rect) -> Vec<Point> {
    let depths: [&dyn Fn(Point) -> Mm; 4] =
        [&|at| at.x - window.x, &|at| window.right() - at.x, &|at| at.y - window.y, &|at| {
            window.bottom() - at.y
        }];
    depths.into_iter().fold(corners, |corners, depth| {
        let inside = |at| depth(at) > Mm::EPSILON;
        if corners.iter().copied().all(inside) {
            return corners;
        }
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            kept.extend(inside(from).then_some(from));
            if inside(from) != inside(to) {
                let share = depth(from) / (depth(from) - depth(to));
                kept.push(from.moved((to.x - from.x) * share, (to.y - from.y) * share));
            }
        }
        kept
    })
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
