//! Values as they stand on cards and cells.

use crate::frame::{Color, Frame};
use crate::geometry::outline::{joined, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::text::{Align, Face, Fonts, TextLine, TextStyle};

/// The size of the zeros beside that of the digit.
const ZEROS_SCALE: f64 = 0.46;

#[derive(Debug, Clone, Copy)]
pub struct Numeral {
    pub number: usize,
    pub zeros: usize,
    /// The height of the digit.
    pub height: Mm,
    pub color: Color,
}

impl Numeral {
    pub fn plain(number: impl Into<usize>, height: Mm, color: Color) -> Self {
        Self { number: number.into(), zeros: 0, height, color }
    }

    /// As text, centred on the origin and no wider than `width`.
    pub fn draw(self, fonts: &Fonts, width: Mm) -> Frame {
        let (line, mut frame) = self.set(fonts, width);
        line.draw_level(&mut frame, Point::ORIGIN, Align::Centre);
        frame
    }

    /// As outlines, so that the numerals of a diagram stay out of the text around it.
    pub fn draw_outlined(self, fonts: &Fonts, width: Mm) -> Frame {
        let (line, mut frame) = self.set(fonts, width);
        let start = Point::new(-line.width / 2.0, line.cap_height / 2.0).translation();
        let glyphs = line.runs.iter().flat_map(|run| {
            let scale = Transform::scale(run.size.0);
            run.positioned()
                .map(move |(glyph, at)| start * at.translation() * scale * run.font.outline(glyph.id))
        });
        frame.fill(joined(glyphs), self.color);
        frame
    }

    /// The line, and a frame with the bar that keeps 6 and 9 apart.
    fn set(self, fonts: &Fonts, width: Mm) -> (TextLine, Frame) {
        let style = |size| TextStyle::new(Face::SansBold, size, self.color);
        let digits = |size| fonts.line(&self.number.to_string(), style(size));
        let zeros = |size| fonts.line(&"0".repeat(self.zeros), style(size).tracked(-0.02));

        let (sample, sample_zeros) = (digits(Mm(1.0)), zeros(Mm(1.0)));
        let size = self.height / sample.cap_height;
        // Zeros give way first, so that every deck's digits are nearly of one size.
        let zeros_room = (width - sample.width * size) / (sample_zeros.width * size).max(Mm::EPSILON);
        let zeros_scale = zeros_room.clamp(0.26, ZEROS_SCALE);
        let size = Mm(size.min(width / (sample.width + sample_zeros.width * zeros_scale)));

        let digits = digits(size);
        let digits_width = digits.width;
        let line = digits.then(zeros(size * zeros_scale));
        let mut frame = Frame::new(Size::new(line.width, line.cap_height));
        if matches!(self.number, 6 | 9) {
            let bar = Size::new(digits_width * 0.56, line.cap_height * 0.1);
            // Zeros push the digit towards the edge of its shape, so the bar leans back in.
            let lean = if self.zeros > 0 { digits_width * 0.04 } else { Mm::ZERO };
            let centre = Point::new((digits_width - line.width) / 2.0 + lean, line.cap_height * 0.635);
            frame.fill(rounded(Rect::around(centre, bar), bar.height / 2.0), self.color);
        }
        (line, frame)
    }
}
