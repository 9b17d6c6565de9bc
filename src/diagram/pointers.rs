//! What points things out in a figure: arrows, ticks, crosses and leader lines.

use kurbo::{ParamCurve, QuadBez, Shape, Vec2};

use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, joined, polygon, polyline};
use crate::geometry::{Mm, Point};

const ALLOWED: Color = Color::new(0x17703C, [88, 20, 95, 20]);
const FORBIDDEN: Color = Color::new(0xD3281E, [5, 92, 95, 0]);
/// The smallest that a tick or a cross, and an arrow's line, may be.
pub const BADGE_RADIUS: Mm = Mm(1.75);
pub const ARROW_WEIGHT: Mm = Mm(0.6);

/// A tick on a dark disc, or a cross on a white one, so that the two differ in greyscale too.
pub fn verdict(frame: &mut Frame, centre: Point, radius: Mm, is_legal: bool) {
    let at = |(x, y): (f64, f64)| centre.moved(radius * x, radius * y);
    let (disc, color, sign) = if is_legal {
        (ALLOWED, Color::WHITE, polyline([(-0.46, 0.04), (-0.13, 0.37), (0.46, -0.32)].map(at)))
    } else {
        (Color::WHITE, FORBIDDEN, joined([0.36, -0.36].map(|y| polyline([(-0.36, y), (0.36, -y)].map(at)))))
    };
    frame.shape(circle(centre, radius), Some(disc), Some(Stroke::new(color, radius / 7.0).rounded()));
    frame.stroke(sign, Stroke::new(color, radius * 0.27).rounded());
}

/// Solid for a legal move, and dashed for a forbidden one.
pub struct Arrow {
    pub from: Point,
    pub to: Point,
    pub weight: Mm,
    /// How far short of each end it stops.
    pub clearance: Mm,
    /// How far its middle swings out to the right, as a jump does.
    pub bow: Mm,
    pub is_legal: bool,
}

impl Arrow {
    pub fn draw(&self, frame: &mut Frame) {
        let to = kurbo::Point::from(self.to);
        let from = kurbo::Point::from(self.from);
        let weight = self.weight;
        let head = self.weight.0 * 3.0;
        let right = |way: Vec2| Vec2::new(-way.y, way.x).normalize();
        let whole = QuadBez::new(from, from.midpoint(to) + right(to - from) * self.bow.0 * 2.0, to);
        let share = |length: f64| length / from.distance(to);
        let end = 1.0 - share(self.clearance.0);
        let shaft = whole.subsegment(share(self.clearance.0)..end - share(head * 0.8));
        let tip = whole.eval(end);
        let way = (whole.eval(end) - shaft.p2).normalize();
        let barb = |side: f64| tip - way * head + right(way) * side * head * 0.55;
        let head = polygon([tip, barb(1.0), barb(-1.0)].map(|corner| Point::mm(corner.x, corner.y)));
        let shaft = shaft.to_path(0.1);

        // A white edge parts it from the cards beneath.
        frame.stroke(shaft.clone(), Stroke::new(Color::WHITE, weight * 1.9).rounded());
        frame.stroke(head.clone(), Stroke::new(Color::WHITE, weight * 0.9).rounded());
        let stroke = if self.is_legal {
            Stroke::new(ALLOWED, weight).rounded()
        } else {
            Stroke::new(FORBIDDEN, weight).dashed(weight * 1.4, weight * 0.7)
        };
        frame.stroke(shaft, stroke);
        frame.fill(head, stroke.color);
    }
}

/// A fine line from a label to what it names.
pub fn leader(design: &Design, frame: &mut Frame, points: impl IntoIterator<Item = Point>) {
    frame.stroke(polyline(points), Stroke::new(design.theme.ink, Mm(0.18)).rounded());
}

/// A leader that ends in a dot, on top of what it names.
pub fn pin(design: &Design, frame: &mut Frame, from: Point, to: Point) {
    leader(design, frame, [from, to]);
    frame.shape(
        circle(to, Mm(0.55)),
        Some(design.theme.ink),
        Some(Stroke::new(Color::WHITE, Mm(0.2)).rounded()),
    );
}
