//! Values as they stand on cards and cells.

use crate::frame::{Color, Frame};
use crate::geometry::outline::{joined, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::text::{Align, Face, Fonts, TextLine, TextStyle};

/// Zeros are as tall as their digit, so that 20 reads as twenty, and this much narrower: at the least
/// and at the most.
const ZEROS_WIDTH: [f64; 2] = [0.56, 0.84];
/// The heights of a value and of the thousands under it, against that of a value alone.
const STACKED: [f64; 2] = [0.8, 0.42];

#[derive(Debug, Clone, Copy)]
pub struct Numeral {
    pub number: usize,
    pub zeros: usize,
    /// The height of the digit.
    pub height: Mm,
    pub color: Color,
    /// Whether the last three zeros take a line of their own, which keeps the digit large.
    pub stacks_thousands: bool,
}

/// A numeral about the origin.
struct Setting {
    size: Size,
    /// Each with the place of its baseline's left end.
    lines: Vec<(TextLine, Transform)>,
    /// What keeps 6 and 9 apart.
    bar: Option<Rect>,
}

impl Numeral {
    pub fn plain(number: impl Into<usize>, height: Mm, color: Color) -> Self {
        Self { number: number.into(), zeros: 0, height, color, stacks_thousands: false }
    }

    /// As text, centred on the origin and no wider than `width`.
    pub fn draw(self, fonts: &Fonts, width: Mm) -> Frame {
        let (lines, mut frame) = self.set(fonts, width).with_bar(self.color);
        for (line, place) in lines {
            let mut text = Frame::default();
            line.draw(&mut text, Point::ORIGIN, Align::Left);
            frame.group(text, place, None);
        }
        frame
    }

    /// As outlines, so that the numerals of a diagram stay out of the text around it.
    pub fn draw_outlined(self, fonts: &Fonts, width: Mm) -> Frame {
        let (lines, mut frame) = self.set(fonts, width).with_bar(self.color);
        let glyphs =
            lines.iter().flat_map(|(line, place)| line.runs.iter().map(move |run| *place * run.outlines()));
        frame.fill(joined(glyphs), self.color);
        frame
    }

    fn style(self, size: Mm) -> TextStyle {
        TextStyle::new(Face::SansBold, size, self.color)
    }

    fn set(self, fonts: &Fonts, width: Mm) -> Setting {
        if !self.stacks_thousands || self.zeros < 3 {
            return self.in_one_line(fonts, width);
        }
        let [upper, lower] = STACKED.map(|share| self.height * share);
        let above = Self { zeros: self.zeros - 3, height: upper, ..self }.in_one_line(fonts, width * 0.85);
        let size = Mm(lower / fonts.cap_height(self.style(Mm(1.0))));
        let thousands = fonts.line_within("000", self.style(size), width * 0.7);
        let height = above.size.height + thousands.cap_height * 1.25;
        let raised = Point::new(Mm::ZERO, (above.size.height - height) / 2.0).translation();
        let below = Point::new(-thousands.width / 2.0, height / 2.0).translation();
        let lines = above.lines.into_iter().map(|(line, place)| (line, raised * place));
        // The thousands show which way is up, as the bar would.
        Setting {
            size: Size::new(above.size.width.max(thousands.width), height),
            lines: lines.chain([(thousands, below)]).collect(),
            bar: None,
        }
    }

    fn in_one_line(self, fonts: &Fonts, width: Mm) -> Setting {
        let digits = |size| fonts.line(&self.number.to_string(), self.style(size));
        let zeros = |size| fonts.line(&"0".repeat(self.zeros), self.style(size));

        let (sample, sample_zeros) = (digits(Mm(1.0)), zeros(Mm(1.0)));
        let size = self.height / sample.cap_height;
        // Zeros give way first, so that every deck's digits are nearly of one size.
        let zeros_room = (width - sample.width * size) / (sample_zeros.width * size).max(Mm::EPSILON);
        let narrowing = zeros_room.clamp(ZEROS_WIDTH[0], ZEROS_WIDTH[1]);
        let size = Mm(size.min(width / (sample.width + sample_zeros.width * narrowing)));

        let (digits, zeros) = (digits(size), zeros(size));
        let size = Size::new(digits.width + zeros.width * narrowing, digits.cap_height);
        let start = Point::new(-size.width / 2.0, size.height / 2.0);
        let narrowed =
            start.moved(digits.width, Mm::ZERO).translation() * Transform::scale_non_uniform(narrowing, 1.0);
        let bar = Size::new(size.width * 0.58, size.height * 0.1);
        let bar = Rect::around(Point::new(Mm::ZERO, size.height * 0.635), bar);
        let mut lines = vec![(digits, start.translation())];
        lines.extend((self.zeros > 0).then_some((zeros, narrowed)));
        Setting { size, lines, bar: matches!(self.number, 6 | 9).then_some(bar) }
    }
}

impl Setting {
    /// The lines, and a frame for them that holds the bar.
    fn with_bar(self, color: Color) -> (Vec<(TextLine, Transform)>, Frame) {
        let mut frame = Frame::new(self.size);
        self.bar.into_iter().for_each(|bar| frame.fill(rounded(bar, bar.height / 2.0), color));
        (self.lines, frame)
    }
}
