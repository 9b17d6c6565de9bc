//! One shaped line of text, ready to be put on a frame.

use crate::frame::{Frame, GlyphRun, Item};
use crate::geometry::{Mm, Point, Size};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

impl Align {
    /// The share of the spare room that lies to the left.
    pub fn share(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}

#[derive(Debug, Clone)]
pub struct TextLine {
    /// With origins counted from the left end of the baseline.
    pub runs: Vec<GlyphRun>,
    pub width: Mm,
    pub cap_height: Mm,
}

impl TextLine {
    pub fn empty(cap_height: Mm) -> Self {
        Self { runs: Vec::new(), width: Mm::ZERO, cap_height }
    }

    pub fn push(&mut self, mut run: GlyphRun) {
        if !run.glyphs.is_empty() {
            run.origin.x = self.width;
            self.width += run.width();
            self.runs.push(run);
        }
    }

    /// This line with `other` after it.
    pub fn then(mut self, other: Self) -> Self {
        other.runs.into_iter().for_each(|run| self.push(run));
        self
    }

    /// Set smaller if a user's font reaches further than this above or below the middle of the capitals.
    pub fn reaching(mut self, above: Mm, below: Mm) -> Self {
        let middle = -self.cap_height / 2.0;
        let inks = self.runs.iter().filter(|run| run.font.is_own()).flat_map(GlyphRun::inks);
        let excess = inks
            .map(|ink| ((middle - ink.y) / above).max((ink.bottom() - middle) / below))
            .fold(1.0, f64::max);
        for run in &mut self.runs {
            run.size = run.size / excess;
            run.origin.x = run.origin.x / excess;
        }
        Self { width: self.width / excess, cap_height: self.cap_height / excess, ..self }
    }

    /// Draws the line with its baseline through `at`.
    pub fn draw(self, frame: &mut Frame, at: Point, align: Align) {
        let left = at.x - self.width * align.share();
        frame.items.extend(self.runs.into_iter().map(|mut run| {
            run.origin = run.origin.moved(left, at.y);
            Item::Text(run)
        }));
    }

    /// Draws the line with the middle of its capitals level with `at`.
    pub fn draw_level(self, frame: &mut Frame, at: Point, align: Align) {
        let baseline = at.moved(Mm::ZERO, self.cap_height / 2.0);
        self.draw(frame, baseline, align);
    }

    /// A frame as wide as the line and as tall as its capitals, to be turned or shared.
    pub fn into_frame(self) -> Frame {
        let mut frame = Frame::new(Size::new(self.width, self.cap_height));
        let baseline = Point::new(Mm::ZERO, self.cap_height);
        self.draw(&mut frame, baseline, Align::Left);
        frame
    }
}
