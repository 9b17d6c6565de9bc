//! Holds one shaped line of text, and draws it on a frame.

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
    /// Returns the share of the spare width that goes to the left of the text.
    pub fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

#[derive(Debug, Clone)]
pub struct TextLine {
    /// The glyph runs, whose origins are counted from the left end of the baseline.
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

    /// Returns this line with `other` after it.
    pub fn then(mut self, other: Self) -> Self {
        for run in other.runs {
            self.push(run);
        }
        self
    }

    /// Shrinks the line until no glyph of a user's font reaches further than `above` or `below` from the
    /// middle of the capitals. The built-in fonts are known to fit.
    pub fn shrunk_to_reach(mut self, above: Mm, below: Mm) -> Self {
        let middle = -self.cap_height / 2.0;
        let inks = self.runs.iter().filter(|run| run.font.is_own()).flat_map(GlyphRun::inks);
        let oversize = inks
            .map(|ink| ((middle - ink.y) / above).max((ink.bottom() - middle) / below))
            .fold(1.0, f64::max);
        for run in &mut self.runs {
            run.size = run.size / oversize;
            run.origin.x = run.origin.x / oversize;
        }
        Self { width: self.width / oversize, cap_height: self.cap_height / oversize, ..self }
    }

    /// Draws the line with its baseline through `at`.
    pub fn draw(self, frame: &mut Frame, at: Point, align: Align) {
        let left = at.x - self.width * align.share();
        for mut run in self.runs {
            run.origin = run.origin.moved(left, at.y);
            frame.items.push(Item::Text(run));
        }
    }

    /// Draws the line with the middle of its capitals level with `at`.
    pub fn draw_centred_on(self, frame: &mut Frame, at: Point, align: Align) {
        let baseline = at.moved(Mm::ZERO, self.cap_height / 2.0);
        self.draw(frame, baseline, align);
    }

    /// Returns a frame as wide as the line and as tall as its capitals, which can then be turned or shared.
    pub fn into_frame(self) -> Frame {
        let mut frame = Frame::new(Size::new(self.width, self.cap_height));
        let baseline = Point::new(Mm::ZERO, self.cap_height);
        self.draw(&mut frame, baseline, Align::Left);
        frame
    }
}
