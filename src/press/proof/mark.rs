//! One thing that a page draws, and the facts that it is known by.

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
    /// In percent. Grey is black ink alone.
    Cmyk([u8; 4]),
    /// A pattern, or the many colours of a picture.
    Other,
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
    /// Surely holds the ink, clipped or not.
    pub reach: Area,
    /// The width of a line, or the size of text.
    pub weight: Mm,
    /// A hash of all about it that moving or scaling leaves the same.
    pub(super) facts: u64,
    pub(super) points: Range<usize>,
    /// A line's width and dashes, as a displacement of its first point.
    pub(super) pen: Vec2,
    /// The innermost of the clips that it lies in.
    pub(super) clip: usize,
}

/// Sets the sorts of mark apart in their hashes.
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
    pub(super) fn set_pen(&mut self, width: Mm, displacement: Vec2) {
        // A level or upright line has no sharp corner to reach further than half its width.
        let spread = width.0 * if self.reach.area() == 0.0 { 0.5 } else { 1.0 };
        self.reach = self.reach.inflate(spread, spread);
        self.weight = width;
        self.pen = displacement;
    }
}

impl Paint {
    /// From 0 for black to 1 for white.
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
