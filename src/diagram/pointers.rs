//! Draws what points things out in a figure: arrows, ticks, crosses and leader lines.

use kurbo::{ParamCurve, QuadBez, Shape, Vec2};

use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, joined, line, polygon, polyline};
use crate::geometry::{Mm, Path, Point};

const ALLOWED: Color = Color::new(0x17703C, [88, 20, 95, 20]);
const FORBIDDEN: Color = Color::new(0xD3281E, [5, 92, 95, 0]);
/// The least radius of the disc under a tick or a cross.
pub const BADGE_RADIUS: Mm = Mm(1.75);
/// The least weight of an arrow's line.
pub const ARROW_WEIGHT: Mm = Mm(0.6);

/// Draws a tick on a dark disc or a cross on a white one, so that the two differ in greyscale too.
pub fn verdict(frame: &mut Frame, centre: Point, radius: Mm, is_legal: bool) {
    let at = |x: f64, y: f64| centre.moved(radius * x, radius * y);
    let fill = if is_legal { ALLOWED } else { Color::WHITE };
    let color = if is_legal { Color::WHITE } else { FORBIDDEN };
    let sign = if is_legal {
        polyline([at(-0.46, 0.04), at(-0.13, 0.37), at(0.46, -0.32)])
    } else {
        joined([line(at(-0.36, 0.36), at(0.36, -0.36)), line(at(-0.36, -0.36), at(0.36, 0.36))])
    };
    frame.shape(circle(centre, radius), Some(fill), Some(Stroke::new(color, radius / 7.0).rounded()));
    frame.stroke(sign, Stroke::new(color, radius * 0.27).rounded());
}

/// An arrow that shows a move. It is solid if the move is legal, and dashed if it is forbidden.
pub struct Arrow {
    pub from: Point,
    pub to: Point,
    pub weight: Mm,
    /// How far short of each end it stops.
    pub clearance: Mm,
    /// How far its middle swings out to the right. A curved arrow shows a jump.
    pub bow: Mm,
    pub is_legal: bool,
}

impl Arrow {
    pub fn draw(&self, frame: &mut Frame) {
        let weight = self.weight;
        let (shaft, head) = self.shaft_and_head();
        // A white edge sets the arrow off from the cards beneath it.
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

    fn shaft_and_head(&self) -> (Path, Path) {
        let from = kurbo::Point::from(self.from);
        let to = kurbo::Point::from(self.to);
        let curve = QuadBez::new(from, from.midpoint(to) + rightwards(to - from) * self.bow.0 * 2.0, to);
        let share_of_curve = |length: f64| length / from.distance(to);
        let start = share_of_curve(self.clearance.0);
        let end = 1.0 - start;
        let head_length = self.weight.0 * 3.0;
        // The shaft ends inside the head, so that it does not blunt the tip.
        let shaft = curve.subsegment(start..end - share_of_curve(head_length * 0.8));

        let tip = curve.eval(end);
        let direction = (tip - shaft.p2).normalize();
        let base = tip - direction * head_length;
        let half_base = rightwards(direction) * head_length * 0.55;
        let corners = [tip, base + half_base, base - half_base];
        (shaft.to_path(0.1), polygon(corners.map(|corner| Point::mm(corner.x, corner.y))))
    }
}

/// Returns the unit vector that points to the right of `direction`.
fn rightwards(direction: Vec2) -> Vec2 {
    Vec2::new(-direction.y, direction.x).normalize()
}

/// Draws a fine line from a label to what it names.
pub fn leader(design: &Design, frame: &mut Frame, points: impl IntoIterator<Item = Point>) {
    frame.stroke(polyline(points), Stroke::new(design.theme.ink, Mm(0.18)).rounded());
}

/// Draws a leader that ends in a dot on top of what it names.
pub fn pin(design: &Design, frame: &mut Frame, from: Point, to: Point) {
    leader(design, frame, [from, to]);
    let white_edge = Stroke::new(Color::WHITE, Mm(0.2)).rounded();
    frame.shape(circle(to, Mm(0.55)), Some(design.theme.ink), Some(white_edge));
}
