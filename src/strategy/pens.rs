//! Draws Strategy's four figures in the ink of each player's pen.

use crate::design::Design;
use crate::diagram::Step;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, joined, line, polyline};
use crate::geometry::{Mm, Path, Rect};
use crate::strategy::rules::{Pen, Shape};

/// How a pen's lines look. No two pens differ in hue alone: red is far lighter than black, and blue draws a
/// double line.
#[derive(Clone, Copy)]
pub struct Ink {
    pub color: Color,
    pub is_double: bool,
}

impl Ink {
    pub fn of(design: &Design, pen: Pen) -> Self {
        let color = match pen {
            Pen::Red => Color::new(0xEA4E26, [0, 80, 92, 0]),
            Pen::Black => design.theme.ink,
            Pen::Blue => Color::new(0x1660C4, [92, 60, 0, 0]),
        };
        Self { color, is_double: pen == Pen::Blue }
    }

    /// Draws a figure in a cell.
    pub fn draw(self, frame: &mut Frame, shape: Shape, cell: Rect) {
        let centre = cell.centre();
        let side = cell.width;
        let through =
            |degrees: f64, reach: Mm| line(centre.towards(degrees, -reach), centre.towards(degrees, reach));
        let path = match shape {
            Shape::Circle => circle(centre, side * 0.29),
            Shape::Square => cell.grown(side * -0.24).path(),
            Shape::Cross => joined([45.0, 135.0].map(|degrees| through(degrees, side * 0.36))),
            Shape::Arrow(step) => {
                let degrees = f64::from(step.right).atan2(f64::from(step.up)).to_degrees();
                let reach = side * if Step::SIDES.contains(&step) { 0.31 } else { 0.36 };
                let tip = centre.towards(degrees, reach);
                let barb = |turn: f64| tip.towards(degrees + turn, side * 0.35);
                joined([through(degrees, reach), polyline([barb(138.0), tip, barb(-138.0)])])
            }
        };
        self.paint(frame, path, side * 0.09);
    }

    /// Draws any path in this ink.
    pub fn paint(self, frame: &mut Frame, path: Path, weight: Mm) {
        if self.is_double {
            frame.stroke(path.clone(), Stroke::new(self.color, weight * 1.6).rounded());
            frame.stroke(path, Stroke::new(Color::WHITE, weight * 0.6).rounded());
        } else {
            frame.stroke(path, Stroke::new(self.color, weight).rounded());
        }
    }
}
