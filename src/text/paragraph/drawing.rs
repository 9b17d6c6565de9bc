//! Draws the glyphs and symbols of one line of a paragraph.

use std::ops::Range;

use super::Span;
use super::shaping::{TextUnit, UnitGlyph};
use crate::frame::{Frame, Glyph, GlyphRun, Item};
use crate::geometry::{Mm, Point};
use crate::text::TextStyle;

/// One line of a paragraph.
#[derive(Debug, Clone)]
pub struct Line {
    /// The drawing, which is as wide as the paragraph and one leading tall.
    pub frame: Frame,
    pub ends_inside_word: bool,
    /// Whether it ends at a line feed, or with the text.
    pub ends_paragraph: bool,
    /// The word that had to be broken at its end, because it fits on no line.
    pub too_long_word: Option<String>,
    /// The index of each span on the line, with its left and right ends.
    pub spans: Vec<(usize, Range<Mm>)>,
}

impl Line {
    /// Draws `units` from left to right, starting at `pen` on the baseline.
    pub(super) fn draw(&mut self, units: &[TextUnit], spans: &[Span], mut pen: Point) {
        for (index, unit) in units.iter().enumerate() {
            let right = pen.x + unit.width;
            match self.spans.last_mut() {
                Some((last, extent)) if *last == unit.span => extent.end = right,
                _ => self.spans.push((unit.span, pen.x..right)),
            }
            let span = &spans[unit.span];
            if let Span::Symbol(symbol, ..) = span {
                let top = (self.frame.size.height - symbol.size.height) / 2.0;
                self.frame.place(symbol.clone(), Point::new(pen.x, top));
                // The symbol moves to the front of the items, so that it does not cut a glyph run in two.
                self.frame.items.rotate_right(1);
            }
            if let Some(glyph) = unit.glyph {
                self.draw_glyph(glyph, unit.width, span.style(), pen, units.len() - index);
            }
            pen.x = right;
        }
    }

    /// Adds a glyph to the last run if it can, or else starts a run with room for `capacity` glyphs.
    fn draw_glyph(&mut self, unit: UnitGlyph, advance: Mm, style: TextStyle, pen: Point, capacity: usize) {
        let TextStyle { size, color, .. } = style;
        let continues = |run: &GlyphRun| run.font == *unit.font && run.size == size && run.color == color;
        if !matches!(self.frame.items.last(), Some(Item::Text(run)) if continues(run)) {
            self.frame.items.push(Item::Text(GlyphRun {
                origin: pen,
                font: unit.font.clone(),
                size,
                color,
                text: String::with_capacity(2 * capacity),
                glyphs: Vec::with_capacity(capacity),
            }));
        }
        if let Some(Item::Text(run)) = self.frame.items.last_mut() {
            let start = run.text.len() as u32;
            run.text.push_str(unit.text);
            let text = start..run.text.len() as u32;
            run.glyphs.push(Glyph { advance: (advance / size) as f32, text, ..*unit.glyph });
        }
    }
}
