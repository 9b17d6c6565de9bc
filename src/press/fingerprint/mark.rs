//! Defines a mark, which is one thing that a page draws, and the facts by which it is known.

use std::ops::Range;

use kurbo::{Cap, Join, Vec2};

use super::Area;
use crate::checksum::mix;
use crate::geometry::Mm;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkKind {
    Fill {
        is_quadrangle: bool,
    },
    Stroke,
    Glyph,
    Picture,
    /// It leaves no ink: the start or end of a shaped clip, part of a mask, or the place of a face.
    Unseen,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Rgb([u8; 3]),
    /// The inks are in percent. A grey is given as black ink alone.
    Cmyk([u8; 4]),
    /// A pattern, or the many colours of a picture.
    Other,
}

/// Tells a glyph from all others.
#[derive(Clone, Copy)]
pub struct GlyphId {
    /// The CRC-32 of the embedded font.
    pub font: u32,
    /// The glyph's number in that font.
    pub number: u32,
}

pub struct LineStyle<'a> {
    pub width: f32,
    pub cap: Cap,
    pub join: Join,
    pub dashes: &'a [f32],
    pub phase: f32,
}

#[derive(Debug, Clone)]
pub struct Mark {
    pub kind: MarkKind,
    pub paint: Paint,
    /// A box round all of its ink, before any clipping.
    pub bounds: Area,
    /// The width of a line, or the size of text.
    pub size: Mm,
    /// A hash of everything about it that does not change when it is moved or scaled.
    pub(super) facts: u64,
    /// Its range among the points of the drawing.
    pub(super) points: Range<usize>,
    /// For a line, an offset to its first point that encodes its width and dashes, and so scales with them.
    pub(super) style_offset: Vec2,
    /// The index of the innermost clip that it lies in.
    pub(super) clip: usize,
}

/// Sets the kinds of mark apart in their hashes. Fingerprints depend on these numbers.
pub(super) enum Tag {
    Fill = 1,
    Stroke,
    Glyph,
    Picture,
    Clip,
    EndOfClip,
    Face,
    Shading,
    Layer,
    Mask,
}

pub(super) const FACE_FACTS: u64 = Tag::Face as u64;

impl Mark {
    pub(super) fn set_line_style(&mut self, width: Mm, style_offset: Vec2) {
        // A horizontal or vertical line has no corner, so it reaches only half its width from its path.
        let spread = width.0 * if self.bounds.area() == 0.0 { 0.5 } else { 1.0 };
        self.bounds = self.bounds.inflate(spread, spread);
        self.size = width;
        self.style_offset = style_offset;
    }
}

impl Paint {
    /// A grey whose `share` runs from 0 for black to 1 for white.
    pub fn grey(share: f32) -> Self {
        Self::Cmyk([0, 0, 0, ((1.0 - share) * 100.0).round() as u8])
    }

    pub(super) fn facts(self, tag: Tag) -> u64 {
        let [space, a, b, c, d] = match self {
            Self::Rgb([red, green, blue]) => [1, red, green, blue, 0],
            Self::Cmyk([cyan, magenta, yellow, black]) => [2, cyan, magenta, yellow, black],
            Self::Other => [0; 5],
        };
        mix(0, u64::from_le_bytes([tag as u8, 0, space, a, b, c, d, 0]))
    }
}
