//! Keeps a PDF's text as text. The outlines of all its glyphs become one new font, whatever kinds it had.

use std::path::Path as FilePath;
use std::sync::Arc;

use hayro::hayro_interpret::font::OutlineGlyph;
use hayro::hayro_interpret::hayro_cmap::BfString;
use kurbo::{Point, Shape as _};
use rustc_hash::FxHashMap;

use super::marks::{Content, Mark};
use crate::diagnostic::{NOT_IN_XML, steers_a_terminal};
use crate::frame::{Color, Font, Glyph, GlyphRun};
use crate::geometry::{self, Mm, Path, Rect, Transform};
use crate::hash::Digest;

/// Maps hayro's glyphs, which have 1000 units to the em and y upwards, to ems with y downwards.
pub const TO_EMS: Transform = Transform::new([0.001, 0.0, 0.0, -0.001, 0.0, 0.0]);
const MOST_GLYPHS_IN_A_FONT: usize = 30_000;

/// A glyph, in ems with y downwards.
pub struct Outline {
    pub path: Path,
    /// The box round it. A space has none.
    pub ink: Option<Rect>,
    advance: f32,
    text: String,
    digest: Digest,
}

/// Glyphs of one colour, size and direction.
#[derive(Clone)]
pub struct Letters {
    /// Maps ems to the page, but for the glyph's place.
    pub scale: Transform,
    pub color: Color,
    pub glyphs: Vec<(Point, Arc<Outline>)>,
}

#[derive(Default)]
pub struct Typeface {
    fonts: Vec<Font>,
    /// The number of each outline, counted through all the fonts.
    numbers: FxHashMap<Digest, usize>,
}

impl Outline {
    pub fn of(glyph: &OutlineGlyph) -> Self {
        let path = TO_EMS * glyph.outline();
        let mut text = match glyph.as_unicode() {
            Some(BfString::Char(character)) => character.to_string(),
            Some(BfString::String(text)) => text,
            None => String::new(),
        };
        text.retain(|sign| !steers_a_terminal(sign) && !NOT_IN_XML.contains(&sign));
        if text.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        let advance = (glyph.advance_width().unwrap_or(0.0) / 1000.0).clamp(0.0, 8.0);
        let ink = (path.elements().len() > 2).then(|| path.bounding_box().into());
        Self { digest: Digest::of((path.to_svg(), &text, advance.to_bits())), path, ink, advance, text }
    }
}

impl Letters {
    /// The box round one of its glyphs on the page. That of a space is its origin.
    pub fn bounds_of(&self, (at, outline): &(Point, Arc<Outline>)) -> Rect {
        outline.ink.unwrap_or_default().transformed(self.scale.then_translate(at.to_vec2()))
    }

    /// The box round each glyph that is not a space.
    pub fn inks(&self) -> impl Iterator<Item = Rect> {
        self.glyphs.iter().filter(|(_, outline)| outline.ink.is_some()).map(|glyph| self.bounds_of(glyph))
    }
}

fn add_outlines<'a>(marks: &'a [Mark], add: &mut impl FnMut(&'a Outline)) {
    for mark in marks {
        match &mark.content {
            Content::Letters(letters) => {
                for (_, outline) in &letters.glyphs {
                    add(outline);
                }
            }
            Content::Nest(nest) => add_outlines(&nest.marks, add),
            Content::Shape(_) | Content::Placed(..) => {}
        }
    }
}

impl Typeface {
    pub fn of<'a>(pages: impl Iterator<Item = &'a [Mark]>, file: &FilePath) -> Self {
        let mut numbers = FxHashMap::default();
        let mut outlines = Vec::new();
        for marks in pages {
            add_outlines(marks, &mut |outline| {
                numbers.entry(outline.digest).or_insert_with(|| {
                    outlines.push((outline.path.clone(), outline.advance));
                    outlines.len() - 1
                });
            });
        }
        // Glyph 0 of any font is the one for a missing character.
        let font = |glyphs: &[(Path, f32)]| {
            Font::of_outlines(&[&[(Path::new(), 0.0)], glyphs].concat()).of_file(file)
        };
        Self { fonts: outlines.chunks(MOST_GLYPHS_IN_A_FONT).map(font).collect(), numbers }
    }

    /// Sets glyphs whose places are measured along and across their baseline, as one run for each line.
    pub fn runs(&self, glyphs: &[(Point, &Outline)], size: Mm, color: Color) -> Vec<GlyphRun> {
        let number = |outline: &Outline| self.numbers[&outline.digest];
        let font_of = |outline: &Outline| number(outline) / MOST_GLYPHS_IN_A_FONT;
        let follows = |(last, of_last): &(Point, &Outline), (next, of_next): &(Point, &Outline)| {
            last.y == next.y
                && (0.0..size.0 * 3.0).contains(&(next.x - last.x))
                && font_of(of_last) == font_of(of_next)
        };
        let run = |line: &[(Point, &Outline)]| {
            let mut text = String::new();
            let glyph = |(index, (at, outline)): (usize, &(Point, &Outline))| {
                let start = text.len() as u32;
                text += &outline.text;
                let advance = line
                    .get(index + 1)
                    .map_or(outline.advance, |(next, _)| ((next.x - at.x) / size.0) as f32);
                let id = (number(outline) % MOST_GLYPHS_IN_A_FONT + 1) as u16;
                Glyph { id, advance, offset: (0.0, 0.0), text: start..text.len() as u32 }
            };
            let glyphs = line.iter().enumerate().map(glyph).collect();
            let (origin, first) = line[0];
            let origin = geometry::Point::mm(origin.x, origin.y);
            GlyphRun { origin, font: self.fonts[font_of(first)].clone(), size, color, text, glyphs }
        };
        glyphs.chunk_by(follows).map(run).collect()
    }
}
