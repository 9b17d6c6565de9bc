//! Sets the numerals of cards and cells, with their zeros, and with a bar under 6 and 9.

use crate::frame::{Color, Frame, GlyphRun};
use crate::geometry::outline::{joined, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::text::{Align, Face, Fonts, TextLine, TextStyle};

/// Zeros are as tall as their digit, so that 20 reads as twenty, but are narrowed to between these shares of
/// their width.
const NARROWEST_ZEROS: f64 = 0.56;
const WIDEST_ZEROS: f64 = 0.84;
/// In a numeral of two lines, the height of each is this share of the height of one line alone.
const UPPER_LINE: f64 = 0.8;
const LOWER_LINE: f64 = 0.42;
/// A round digit is this many times as tall as a flat one.
const OVERSHOOT: f64 = 1.03;
/// The space on each side of digits that are measured by their outlines, in ems.
const BEARING: f64 = 0.035;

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

/// A numeral that has been set, centred on the origin.
struct Layout {
    size: Size,
    /// Each piece of text, with the transform that places the left end of its baseline.
    lines: Vec<(TextLine, Transform)>,
    /// The bar under a 6 or a 9, which shows which way is up.
    bar: Option<Rect>,
}

impl Numeral {
    pub fn plain(number: impl Into<usize>, height: Mm, color: Color) -> Self {
        Self { number: number.into(), zeros: 0, height, color, stacks_thousands: false }
    }

    /// Draws the numeral as text, centred on the origin and no wider than `width`.
    pub fn draw(self, fonts: &Fonts, width: Mm) -> Frame {
        let layout = self.lay_out(fonts, width);
        let mut frame = layout.frame_with_bar(self.color);
        for (line, place) in layout.lines {
            let mut text = Frame::default();
            line.draw(&mut text, Point::ORIGIN, Align::Left);
            frame.group(text, place, None);
        }
        frame
    }

    /// Draws the numeral as outlines, so that it stays out of the text that a reader copies or searches.
    pub fn draw_outlined(self, fonts: &Fonts, width: Mm) -> Frame {
        let layout = self.lay_out(fonts, width);
        let mut frame = layout.frame_with_bar(self.color);
        let mut glyphs = Vec::new();
        for (line, place) in &layout.lines {
            glyphs.extend(line.runs.iter().map(|run| *place * run.outlines()));
        }
        frame.fill(joined(glyphs), self.color);
        frame
    }

    fn style(self, size: Mm) -> TextStyle {
        TextStyle::new(Face::SansBold, size, self.color)
    }

    /// The height of the digits in the font of `sample`, which was set at a size of 1 mm.
    fn digit_height(self, fonts: &Fonts, sample: &TextLine) -> Mm {
        if !is_in_users_font(sample) {
            return bounds(sample).height;
        }
        let all = fonts.line("0123456789", self.style(Mm(1.0)));
        let inks = all.runs.iter().filter(|run| run.font.is_own()).flat_map(GlyphRun::inks);
        inks.map(|ink| ink.height).fold(bounds(sample).height, Mm::max) / OVERSHOOT
    }

    fn lay_out(self, fonts: &Fonts, width: Mm) -> Layout {
        if self.stacks_thousands && self.zeros >= 3 {
            self.in_two_lines(fonts, width)
        } else {
            self.in_one_line(fonts, width)
        }
    }

    fn in_two_lines(self, fonts: &Fonts, width: Mm) -> Layout {
        let upper = Self { zeros: self.zeros - 3, height: self.height * UPPER_LINE, ..self };
        let above = upper.in_one_line(fonts, width * 0.85);
        let zeros = |size| fonts.line("000", self.style(size));
        let sample = zeros(Mm(1.0));
        let size_for_height = self.height * LOWER_LINE / self.digit_height(fonts, &sample);
        let size_for_width = width * 0.7 / bounds(&sample).width;
        let thousands = zeros(Mm(size_for_height.min(size_for_width)));
        let lower = bounds(&thousands);
        let height = above.size.height + lower.height * 1.25;
        let raised = Point::new(Mm::ZERO, (above.size.height - height) / 2.0).translation();
        let below = Point::new(-lower.centre().x, height / 2.0 - lower.bottom()).translation();
        let lines = above.lines.into_iter().map(|(line, place)| (line, raised * place));
        // The thousands show which way is up, as the bar would.
        Layout {
            size: Size::new(above.size.width.max(lower.width), height),
            lines: lines.chain([(thousands, below)]).collect(),
            bar: None,
        }
    }

    fn in_one_line(self, fonts: &Fonts, width: Mm) -> Layout {
        let digits = |size| fonts.line(&self.number.to_string(), self.style(size));
        let zeros = |size| fonts.line(&"0".repeat(self.zeros), self.style(size));

        let sample = digits(Mm(1.0));
        let digits_width = bounds(&sample).width;
        let zeros_width = bounds(&zeros(Mm(1.0))).width;
        let size = self.height / self.digit_height(fonts, &sample);
        // The zeros are narrowed before the whole is shrunk, to keep the digits of all decks nearly alike.
        let zeros_room = (width - digits_width * size) / (zeros_width * size).max(Mm::EPSILON);
        let narrowing = zeros_room.clamp(NARROWEST_ZEROS, WIDEST_ZEROS);
        let size = Mm(size.min(width / (digits_width + zeros_width * narrowing)));

        let digits = digits(size);
        let zeros = zeros(size);
        let digits_bounds = bounds(&digits);
        let zeros_bounds = bounds(&zeros);
        let zeros_start = Point::new(digits_bounds.right() - zeros_bounds.x * narrowing, Mm::ZERO);
        let after_digits = zeros_start.translation() * Transform::scale_non_uniform(narrowing, 1.0);
        let whole = if self.zeros > 0 {
            digits_bounds.union(zeros_bounds.transformed(after_digits))
        } else {
            digits_bounds
        };
        let size = whole.size();
        let centring = whole.centre().translation().inverse();
        let bar = Size::new(size.width * 0.58, size.height * 0.1);
        let bar = Rect::around(Point::new(Mm::ZERO, size.height * 0.635), bar);
        let mut lines = vec![(digits, centring)];
        if self.zeros > 0 {
            lines.push((zeros, centring * after_digits));
        }
        Layout { size, lines, bar: matches!(self.number, 6 | 9).then_some(bar) }
    }
}

fn is_in_users_font(line: &TextLine) -> bool {
    line.runs.iter().any(|run| run.font.is_own())
}

/// The box round a line of digits, measured from the left end of its baseline. A user's digits may be of any
/// height, hang below the line or lean out of their width, so those are measured by their outlines.
fn bounds(line: &TextLine) -> Rect {
    let Some(first) = line.runs.first() else { return Rect::default() };
    if is_in_users_font(line)
        && let Some(ink) = line.runs.iter().flat_map(GlyphRun::inks).reduce(Rect::union)
    {
        let bearing = first.size * BEARING;
        return Rect { x: ink.x - bearing, width: ink.width + bearing * 2.0, ..ink };
    }
    let height = first.size * first.font.cap_height();
    Rect::new(Mm::ZERO, -height, line.width, height)
}

impl Layout {
    /// A frame of the numeral's size, which holds its bar if it has one.
    fn frame_with_bar(&self, color: Color) -> Frame {
        let mut frame = Frame::new(self.size);
        if let Some(bar) = self.bar {
            frame.fill(rounded(bar, bar.height / 2.0), color);
        }
        frame
    }
}
