//! Sets the numerals of cards and cells, with their zeros, and with a bar under a lone 6 or 9.
//!
//! Zeros have the size and the shape of their digit, so that 20 reads as twenty. A long numeral shrinks as a
//! whole.

use crate::frame::{Color, Frame, GlyphRun};
use crate::geometry::outline::{joined, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::text::{Align, Face, Fonts, TextLine, TextStyle};

/// In a numeral of two lines, the height of each is this share of the height of one line alone.
const UPPER_LINE: f64 = 0.8;
const LOWER_LINE: f64 = 0.42;
/// The space before the thousands in a numeral of one line, in ems.
const THOUSANDS_GAP: f64 = 0.14;
/// A round digit is this many times as tall as a flat one.
const OVERSHOOT: f64 = 1.03;
/// The space on each side of digits that are measured by their outlines, in ems.
const BEARING: f64 = 0.035;

#[derive(Debug, Clone, Copy)]
pub struct Numeral {
    pub number: usize,
    pub zeros: usize,
    /// The height of the digits, if there is room for it.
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
        let thousands = if self.zeros > 3 { 3 } else { 0 };
        let head = format!("{}{}", self.number, "0".repeat(self.zeros - thousands));
        let tail = "0".repeat(thousands);
        let sample = |text: &str| fonts.line(text, self.style(Mm(1.0)));
        let gap = if thousands > 0 { Mm(THOUSANDS_GAP) } else { Mm::ZERO };
        // A 1 is narrow, but 100 should be no taller than the 200 of the same deck.
        let only_zeros = if self.zeros > 0 { "0".repeat(head.len()) } else { String::new() };
        let head_width = bounds(&sample(&head)).width.max(bounds(&sample(&only_zeros)).width);
        let size_for_width = width / (head_width + gap + bounds(&sample(&tail)).width);
        let size = size_for_width.min(self.height / self.digit_height(fonts, &sample(&head)));

        let head = fonts.line(&head, self.style(Mm(size)));
        let mut whole = bounds(&head);
        let mut lines = vec![(head, Transform::IDENTITY)];
        if thousands > 0 {
            let tail = fonts.line(&tail, self.style(Mm(size)));
            let place = Point::new(whole.right() + gap * size - bounds(&tail).x, Mm::ZERO).translation();
            whole = whole.union(bounds(&tail).transformed(place));
            lines.push((tail, place));
        }
        let centring = whole.centre().translation().inverse();
        let bar = Size::new(whole.width * 0.58, whole.height * 0.1);
        let bar = Rect::around(Point::new(Mm::ZERO, whole.height * 0.635), bar);
        // No value starts with a zero, so zeros show which way is up.
        let needs_bar = self.zeros == 0 && matches!(self.number, 6 | 9);
        Layout {
            size: whole.size(),
            lines: lines.into_iter().map(|(line, place)| (line, centring * place)).collect(),
            bar: needs_bar.then_some(bar),
        }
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
