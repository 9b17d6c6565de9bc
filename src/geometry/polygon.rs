//! Measures a closed outline of any shape, and moves it outwards or inwards.

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point, Vec2};

use super::{Mm, Path, Rect};

/// How many millimetres the sides may stray from the curve that they stand for.
const FLATNESS: f64 = 0.01;
/// An offset is tried at points that lie this many millimetres apart.
const STEP: f64 = 0.2;

/// The straight sides of one closed path. They run clockwise on the page.
#[derive(Debug, Clone)]
pub struct Polygon {
    pub sides: Vec<Line>,
}

/// The direction that points away from the inside of a clockwise polygon.
fn outwards(side: Line) -> Vec2 {
    -(side.p1 - side.p0).normalize().turn_90()
}

impl Polygon {
    pub fn of(path: &Path) -> Self {
        let mut corners: Vec<Point> = Vec::new();
        kurbo::flatten(path, FLATNESS, |element| corners.extend(element.end_point()));
        corners.extend(corners.first().copied());
        corners.dedup_by(|next, kept| next.distance(*kept) < FLATNESS / 10.0);
        let area: f64 = corners.windows(2).map(|pair| pair[0].to_vec2().cross(pair[1].to_vec2())).sum();
        if area < 0.0 {
            corners.reverse();
        }
        Self { sides: corners.windows(2).map(|pair| Line::new(pair[0], pair[1])).collect() }
    }

    /// How far inside the polygon a point lies. It is negative outside.
    pub fn depth(&self, at: Point) -> Mm {
        let nearest =
            self.sides.iter().map(|side| side.nearest(at, 0.0).distance_sq).fold(f64::MAX, f64::min);
        Mm(if self.encloses(at) { nearest.sqrt() } else { -nearest.sqrt() })
    }

    fn encloses(&self, at: Point) -> bool {
        let passes_to_the_right = |&&Line { p0, p1 }: &&Line| {
            (p0.y > at.y) != (p1.y > at.y) && p0.x + (at.y - p0.y) / (p1.y - p0.y) * (p1.x - p0.x) > at.x
        };
        self.sides.iter().filter(passes_to_the_right).count() % 2 == 1
    }

    /// Whether `rect` surely lies inside. Near a slanting side, the answer errs towards no.
    pub fn holds(&self, rect: Rect) -> bool {
        let rect = kurbo::Rect::from(rect);
        let is_clear = |side: &Line| !kurbo::Rect::from_points(side.p0, side.p1).overlaps(rect);
        self.encloses(rect.center()) && self.sides.iter().all(is_clear)
    }

    /// A point at which two sides that are not neighbours meet, if there is one.
    pub fn crossing(&self) -> Option<Point> {
        let count = self.sides.len();
        let meeting = |first: Line, second: Line| {
            let at = first.crossing_point(second)?;
            [first, second].iter().all(|side| side.nearest(at, 0.0).distance_sq < 1e-12).then_some(at)
        };
        (0..count).find_map(|index| {
            let end = if index == 0 { count - 1 } else { count };
            (index + 2..end).find_map(|other| meeting(self.sides[index], self.sides[other]))
        })
    }

    /// The sides, split into parts that are no longer than `longest`.
    fn steps(&self, longest: Mm) -> impl Iterator<Item = Line> {
        self.sides.iter().flat_map(move |side| {
            let parts = (side.length() / longest.0).ceil();
            (0..parts as u32)
                .map(f64::from)
                .map(move |part| side.subsegment(part / parts..(part + 1.0) / parts))
        })
    }

    /// Points along the polygon, each with the direction out of it. They fan out at corners, so that they are
    /// still at most `step` apart at the distance `reach`.
    pub fn rays(&self, step: Mm, reach: Mm) -> Vec<(Point, Vec2)> {
        let mut rays = Vec::new();
        let mut before = self.sides.last().map_or(Vec2::ZERO, |side| outwards(*side));
        for part in self.steps(step) {
            let normal = outwards(part);
            let bend = before.cross(normal).atan2(before.dot(normal));
            let turns = (bend.abs() * (reach / step)).round();
            let angles = (0..turns as u32).map(|turn| before.atan2() + bend * f64::from(turn) / turns);
            rays.extend(angles.map(Vec2::from_angle).chain([normal]).map(|outwards| (part.p0, outwards)));
            before = normal;
        }
        rays
    }

    /// The path that keeps the distance `margin` from the polygon: outside it, or inside if that is negative.
    ///
    /// Every side and corner is moved, and what then lies too near another side is dropped.
    pub fn offset(&self, margin: Mm) -> Path {
        let rays = self.rays(Mm(STEP), margin.abs()).into_iter();
        let moved = rays.map(|(at, outwards)| at + outwards * margin.0);
        let keeps_distance = |at: &Point| (self.depth(*at) + margin).abs().0 < FLATNESS;
        straightened(&Vec::from_iter(moved.filter(keeps_distance)))
    }

    /// The point of the polygon that is nearest to `at`, unless it has no sides.
    pub fn nearest(&self, at: Point) -> Option<Point> {
        let points = self.sides.iter().map(|side| side.eval(side.nearest(at, 0.0).t));
        points.min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)))
    }
}

/// The closed path through `points`, without those that lie on the way between two others.
pub fn straightened(points: &[Point]) -> Path {
    let mut path = Path::new();
    let Some(first) = points.first() else { return path };
    path.move_to(*first);
    let mut kept = 0;
    for next in 2..points.len() {
        let chord = Line::new(points[kept], points[next]);
        if points[kept + 1..next].iter().any(|at| chord.nearest(*at, 0.0).distance_sq > FLATNESS * FLATNESS) {
            kept = next - 1;
            path.line_to(points[kept]);
        }
    }
    path.line_to(points[points.len() - 1]);
    path.close_path();
    path
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::geometry::{self, outline};

    /// A star whose points lie at these distances from the origin.
    fn star(radii: &[f64]) -> Path {
        let step = 360.0 / radii.len() as f64;
        let corner = |(radius, index)| geometry::Point::ORIGIN.towards(step * f64::from(index), Mm(radius));
        outline::polygon(radii.iter().copied().zip(0..).map(corner))
    }

    #[test]
    fn a_figure_of_eight_crosses_itself_in_its_middle() {
        let eight = Path::from_svg("M0,0 L10,10 L10,0 L0,10 Z").unwrap();
        assert_eq!(Polygon::of(&eight).crossing(), Some(Point::new(5.0, 5.0)));
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(24), failure_persistence: None, cases: 24, ..Config::default() })]

        #[test]
        fn an_offset_keeps_its_distance_whichever_way_the_path_runs(
            radii in prop::collection::vec(10.0..25.0, 5..12), margin in -2.0..3.0_f64, is_reversed: bool,
        ) {
            let path = if is_reversed { star(&radii).reverse_subpaths() } else { star(&radii) };
            let polygon = Polygon::of(&path);
            prop_assert_eq!(polygon.crossing(), None);
            let offset = Polygon::of(&polygon.offset(Mm(margin)));
            prop_assert!(offset.sides.len() >= 3);
            for step in offset.steps(Mm(1.0)) {
                prop_assert!((polygon.depth(step.midpoint()).0 + margin).abs() < STEP);
            }
        }
    }
}
