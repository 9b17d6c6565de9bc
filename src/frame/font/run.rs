//! Defines a run of shaped glyphs, which is how a frame holds text.

use std::ops::Range;

use super::Font;
use crate::frame::Color;
use crate::geometry::{Mm, Path, Point, Rect, Transform};

/// One shaped glyph. Its lengths are in ems.
#[derive(Debug, Clone, PartialEq)]
pub struct Glyph {
    pub id: u16,
    /// The distance to the next glyph, including kerning, tracking and justification.
    pub advance: f32,
    /// How far the glyph's origin lies to the right of the pen, and below it.
    pub offset: (f32, f32),
    /// The bytes of the run's text that it stands for.
    pub text: Range<u32>,
}

/// Glyphs of one font, size and colour along a baseline.
#[derive(Debug, Clone, PartialEq)]
pub struct GlyphRun {
    /// The left end of the baseline.
    pub origin: Point,
    pub font: Font,
    pub size: Mm,
    pub color: Color,
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

impl GlyphRun {
    pub fn width(&self) -> Mm {
        self.size * self.glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum::<f64>()
    }

    /// Each glyph with its origin.
    pub fn positioned(&self) -> impl Iterator<Item = (&Glyph, Point)> {
        self.glyphs.iter().scan(self.origin, |pen, glyph| {
            let at = pen.moved(self.size * f64::from(glyph.offset.0), self.size * f64::from(glyph.offset.1));
            pen.x += self.size * f64::from(glyph.advance);
            Some((glyph, at))
        })
    }

    /// All the glyphs as one shape.
    pub fn outlines(&self) -> Path {
        let placed = |(glyph, at): (&Glyph, Point)| {
            at.translation() * Transform::scale(self.size.0) * self.font.outline(glyph.id)
        };
        self.positioned().flat_map(placed).collect()
    }

    /// The box round each glyph that is not blank.
    pub fn inks(&self) -> impl Iterator<Item = Rect> {
        self.positioned().filter_map(|(glyph, at)| {
            Some(self.font.ink(glyph.id)?.transformed(at.translation() * Transform::scale(self.size.0)))
        })
    }

    /// A box that holds all the glyphs, with room to spare.
    pub fn loose_bounds(&self) -> Rect {
        let Self { origin, size, .. } = *self;
        let usual = Rect::new(origin.x, origin.y - size, self.width(), size).grown(size / 2.0);
        // A swash or a pile of accents may reach anywhere.
        if self.font.is_own() || self.glyphs.iter().any(|glyph| glyph.offset.1 != 0.0) {
            self.inks().fold(usual, Rect::union)
        } else {
            usual
        }
    }
}
