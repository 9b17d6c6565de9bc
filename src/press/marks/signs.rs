//! Draws the signs for cutting and gluing: scissors, and hatching.

use super::LINE;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, joined, line, polygon};
use crate::geometry::{Mm, Path, Point, Rect, Size, Transform};

/// The colour of a glue strip. It stands out from the paper and from the artwork, yet hardly shows through
/// the sheet that is glued over it.
pub const GLUE: Color = Color::new(0xFFD9A8, [0, 16, 38, 0]);

/// Marks where glue goes, with slanting lines of `color` on `ground`.
pub fn hatch(frame: &mut Frame, area: Path, [ground, color]: [Color; 2]) {
    let bounds: Rect = kurbo::Shape::bounding_box(&area).into();
    let starts = (0..).map(|step| bounds.x + Mm(1.6) * f64::from(step));
    let slant = |x: Mm| line(Point::new(x, bounds.y), Point::new(x - bounds.height, bounds.bottom()));
    let mut lines = Frame::default();
    let slants = starts.take_while(|x| *x < bounds.right() + bounds.height).map(slant);
    lines.stroke(joined(slants), Stroke::new(color, LINE));
    frame.fill(area.clone(), ground);
    frame.group(lines, Transform::IDENTITY, Some(area));
}

/// A pair of open scissors that point to the right. Their pivot is at the middle of the frame.
pub fn scissors(color: Color) -> Frame {
    const BLADE: [(f64, f64); 5] = [(5.2, -1.9), (0.6, 0.55), (-2.6, 1.5), (-2.9, 0.9), (-0.4, -0.5)];
    let mut frame = Frame::new(Size::mm(10.9, 6.6));
    for side in [1.0, -1.0] {
        let place = frame.rect().centre().translation() * Transform::scale_non_uniform(1.0, side);
        frame.fill(place * polygon(BLADE.map(|(x, y)| Point::mm(x, y))), color);
        frame.stroke(place * circle(Point::mm(-3.9, 1.75), Mm(1.25)), Stroke::new(color, Mm(0.55)).rounded());
    }
    frame
}
