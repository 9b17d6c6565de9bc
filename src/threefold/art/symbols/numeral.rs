//! Values as they stand on cards and cells.

use crate::frame::{Color, Frame, GlyphRun};
use crate::geometry::outline::{joined, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::text::{Align, Face, Fonts, TextLine, TextStyle};

/// Zeros are as tall as their digit, so that 20 reads as twenty, and this much narrower: at the least
/// and at the most.
const ZEROS_WIDTH: [f64; 2] = [0.56, 0.84];
/// The heights of a value and of the thousands under it, against that of a value alone.
const STACKED: [f64; 2] = [0.8, 0.42];
/// How much taller a round figure is than a flat one.
const OVERSHOOT: f64 = 1.03;
/// In ems, the space on each side of a measured figure.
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

    /// At a size of 1 mm, in the font that has set `sample`.
    fn figure_height(self, fonts: &Fonts, sample: &TextLine) -> Mm {
        if !is_in_own_font(sample) {
            return room(sample).height;
        }
        let all = fonts.line("0123456789", self.style(Mm(1.0)));
        let inks = all.runs.iter().filter(|run| run.font.is_own()).flat_map(GlyphRun::inks);
        inks.map(|ink| ink.height).fold(room(sample).height, Mm::max) / OVERSHOOT
    }

    fn set(self, fonts: &Fonts, width: Mm) -> Setting {
        if !self.stacks_thousands || self.zeros < 3 {
            return self.in_one_line(fonts, width);
        }
        let [upper, lower] = STACKED.map(|share| self.height * share);
        let above = Self { zeros: self.zeros - 3, height: upper, ..self }.in_one_line(fonts, width * 0.85);
        let zeros = |size| fonts.line("000", self.style(size));
        let sample = zeros(Mm(1.0));
        let thousands =
            zeros(Mm((lower / self.figure_height(fonts, &sample)).min(width * 0.7 / room(&sample).width)));
        let own = room(&thousands);
        let height = above.size.height + own.height * 1.25;
        let raised = Point::new(Mm::ZERO, (above.size.height - height) / 2.0).translation();
        let below = Point::new(-own.centre().x, height / 2.0 - own.bottom()).translation();
        let lines = above.lines.into_iter().map(|(line, place)| (line, raised * place));
        // The thousands show which way is up, as the bar would.
        Setting {
            size: Size::new(above.size.width.max(own.width), height),
            lines: lines.chain([(thousands, below)]).collect(),
            bar: None,
        }
    }

    fn in_one_line(self, fonts: &Fonts, width: Mm) -> Setting {
        let digits = |size| fonts.line(&self.number.to_string(), self.style(size));
        let zeros = |size| fonts.line(&"0".repeat(self.zeros), self.style(size));

        let sample = digits(Mm(1.0));
        let digits_width = room(&sample).width;
        let zeros_width = room(&zeros(Mm(1.0))).width;
        let size = self.height / self.figure_height(fonts, &sample);
        // Zeros give way first, so that every deck's digits are nearly of one size.
        let zeros_room = (width - digits_width * size) / (zeros_width * size).max(Mm::EPSILON);
        let narrowing = zeros_room.clamp(ZEROS_WIDTH[0], ZEROS_WIDTH[1]);
        let size = Mm(size.min(width / (digits_width + zeros_width * narrowing)));

        let digits = digits(size);
        let zeros = zeros(size);
        let first = room(&digits);
        let second = room(&zeros);
        let after = Point::new(first.right() - second.x * narrowing, Mm::ZERO).translation()
            * Transform::scale_non_uniform(narrowing, 1.0);
        let whole = if self.zeros > 0 { first.union(second.transformed(after)) } else { first };
        let size = whole.size();
        let centring = whole.centre().translation().inverse();
        let bar = Size::new(size.width * 0.58, size.height * 0.1);
        let bar = Rect::around(Point::new(Mm::ZERO, size.height * 0.635), bar);
        let mut lines = vec![(digits, centring)];
        lines.extend((self.zeros > 0).then_some((zeros, centring * after)));
        Setting { size, lines, bar: matches!(self.number, 6 | 9).then_some(bar) }
    }
}

fn is_in_own_font(line: &TextLine) -> bool {
    line.runs.iter().any(|run| run.font.is_own())
}

/// The room that figures take, from the left end of their baseline. A user's may be of any height, hang
/// below the line or lean out of their width, so they are measured by their outlines.
fn room(line: &TextLine) -> Rect {
    let Some(first) = line.runs.first() else { return Rect::default() };
    let bearing = first.size * BEARING;
    let height = first.size * first.font.cap_height();
    let inks = line.runs.iter().filter(|_| is_in_own_font(line)).flat_map(GlyphRun::inks);
    match inks.reduce(Rect::union) {
        Some(ink) => Rect { x: ink.x - bearing, width: ink.width + bearing * 2.0, ..ink },
        None => Rect::new(Mm::ZERO, -height, line.width, height),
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
