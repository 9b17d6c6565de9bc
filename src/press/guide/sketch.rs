//! Provides the drawing tools for the guide's small pictures, each of which is centred on the origin.

use kurbo::{ParamCurve, ParamCurveDeriv, QuadBez};

use super::sections::TEXT_SIZE;
use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{arrow, joined, line};
use crate::geometry::{Mm, Path, Point, Rect, Size, Transform, Turn};
use crate::press::marks;
use crate::text::{Align, Face, TextStyle};

/// The room that a picture has.
pub const SIZE: Size = Size::mm(45.0, 24.0);

pub struct Sketch<'a> {
    pub design: &'a Design,
    pub frame: Frame,
}

/// A rectangle by its centre and size, in millimetres.
pub fn rect_around(x: f64, y: f64, width: f64, height: f64) -> Rect {
    Rect::around(Point::mm(x, y), Size::mm(width, height))
}

impl<'a> Sketch<'a> {
    pub fn new(design: &'a Design) -> Self {
        Self { design, frame: Frame::default() }
    }

    pub fn pen(&self, color: Color, width: f64) -> Stroke {
        Stroke::new(color, Mm(width)).rounded()
    }

    /// A shape with a fine edge.
    pub fn solid(&mut self, path: Path, color: Color) {
        self.frame.shape(path, Some(color), Some(self.pen(self.design.theme.muted, 0.2)));
    }

    pub fn paper(&mut self, rect: Rect) {
        self.solid(rect.path(), Color::WHITE);
    }

    pub fn dashed(&mut self, path: Path) {
        self.frame.stroke(path, self.pen(self.design.theme.ink, 0.22).dashed(Mm(0.9), Mm(0.8)));
    }

    /// Grey bars that stand for lines of text.
    pub fn writing(&mut self, area: Rect, lines: usize) {
        let bar = |index: usize| {
            let down = (index as f64 + 0.5) / lines as f64;
            let length = if index % 3 == 2 { 0.6 } else { 1.0 };
            line(area.point_at(0.0, down), area.point_at(length, down))
        };
        self.frame.stroke(joined((0..lines).map(bar)), self.pen(self.design.theme.rule, 0.45));
    }

    /// An arrow that shows a movement, curving towards `control`.
    pub fn motion(&mut self, from: (f64, f64), control: (f64, f64), to: (f64, f64)) {
        let curve = QuadBez::new(from, control, to);
        let ink = self.design.theme.ink;
        let heading = curve.deriv().eval(0.9).to_vec2().atan2() + std::f64::consts::FRAC_PI_2;
        let head =
            Transform::translate(to) * Transform::rotate(heading) * arrow(Point::mm(0.0, -1.0), Mm(2.0));
        self.frame.stroke(kurbo::Shape::to_path(&curve, 0.1), self.pen(ink, 0.45));
        self.frame.fill(head, ink);
    }

    pub fn label(&mut self, text: &str, at: Point, align: Align, width: Mm) {
        let style = TextStyle::new(Face::SansBold, TEXT_SIZE, self.design.theme.ink);
        self.design.fonts.line_within(text, style, width).draw_centred_on(&mut self.frame, at, align);
    }

    /// Open scissors, pivoting at `pivot` and cutting towards `degrees` clockwise from the right.
    pub fn scissors(&mut self, pivot: Point, degrees: f64) {
        let scissors = marks::scissors(self.design.theme.ink);
        let centred = Turn::None.placing(scissors.size, Point::ORIGIN);
        let transform = pivot.translation() * Transform::rotate(degrees.to_radians()) * centred;
        self.frame.group(scissors, transform, None);
    }
}
