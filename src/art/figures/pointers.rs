//! What points things out in a figure: arrows, ticks, crosses and leader lines.

use kurbo::{ParamCurve, QuadBez, Shape, Vec2};

use crate::art::Artwork;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, joined, polygon, polyline};
use crate::geometry::{Mm, Point};

const ALLOWED: Color = Color::new(0x17703C, [88, 20, 95, 20]);
const FORBIDDEN: Color = Color::new(0xD3281E, [5, 92, 95, 0]);
pub const BADGE_RADIUS: Mm = Mm(1.75);
/// The white edge that parts a pointer from what it lies on.
const HALO: Mm = Mm(0.25);

/// A tick on a dark disc, or a cross on a white one, so that the two differ in greyscale too.
pub fn verdict(frame: &mut Frame, centre: Point, is_legal: bool) {
    let at = |(x, y): (f64, f64)| centre.moved(BADGE_RADIUS * x, BADGE_RADIUS * y);
    let (disc, edge, color, sign) = if is_legal {
        (ALLOWED, Color::WHITE, Color::WHITE, polyline([(-0.46, 0.04), (-0.13, 0.37), (0.46, -0.32)].map(at)))
    } else {
        let strokes = [0.36, -0.36].map(|y| polyline([(-0.36, y), (0.36, -y)].map(at)));
        (Color::WHITE, FORBIDDEN, FORBIDDEN, joined(strokes))
    };
    frame.shape(circle(centre, BADGE_RADIUS), Some(disc), Some(Stroke::new(edge, HALO).rounded()));
    frame.stroke(sign, Stroke::new(color, Mm(0.48)).rounded());
}

pub struct Arrow {
    pub from: Point,
    pub to: Point,
    /// How far short of each end it stops.
    pub clearance: Mm,
    /// How far its middle swings out to the right, as a jump does.
    pub bow: Mm,
    pub is_legal: bool,
}

impl Arrow {
    const WEIGHT: Mm = Mm(0.6);
    const HEAD: f64 = 2.1;

    pub fn draw(&self, art: &Artwork, frame: &mut Frame) {
        let (from, to) = (kurbo::Point::from(self.from), kurbo::Point::from(self.to));
        let right = |way: Vec2| Vec2::new(-way.y, way.x).normalize();
        let whole = QuadBez::new(from, from.midpoint(to) + right(to - from) * self.bow.0 * 2.0, to);
        let share = |length: f64| length / from.distance(to);
        let end = 1.0 - share(self.clearance.0);
        let shaft = whole.subsegment(share(self.clearance.0)..end - share(Self::HEAD * 0.8));
        let (tip, way) = (whole.eval(end), (whole.eval(end) - shaft.p2).normalize());
        let barb = |side: f64| tip - way * Self::HEAD + right(way) * side * Self::HEAD * 0.5;
        let head = polygon([tip, barb(1.0), barb(-1.0)].map(|corner| Point::mm(corner.x, corner.y)));
        let shaft = shaft.to_path(0.1);

        frame.stroke(shaft.clone(), Stroke::new(Color::WHITE, Self::WEIGHT + HALO * 2.0).rounded());
        frame.stroke(head.clone(), Stroke::new(Color::WHITE, HALO * 2.0).rounded());
        let stroke = match self.is_legal {
            true => Stroke::new(art.theme.ink, Self::WEIGHT).rounded(),
            false => Stroke::new(FORBIDDEN, Self::WEIGHT).dashed(Mm(0.9), Mm(0.5)),
        };
        frame.stroke(shaft, stroke);
        frame.fill(head, stroke.color);
    }
}

/// A fine line from a label, ending in a dot on what the label names.
pub fn leader(art: &Artwork, frame: &mut Frame, points: &[Point]) {
    frame.stroke(polyline(points.iter().copied()), Stroke::new(art.theme.ink, Mm(0.18)).rounded());
    if let Some(end) = points.last() {
        let edge = Stroke::new(Color::WHITE, Mm(0.2)).rounded();
        frame.shape(circle(*end, Mm(0.55)), Some(art.theme.ink), Some(edge));
    }
}
