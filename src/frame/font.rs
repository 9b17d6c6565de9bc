//! A font file, and glyphs set in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::Color;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Path, Point, Rect, Transform};
use crate::world::{MEGABYTE, World};

/// A parsed font. Clones share it, and compare equal.
#[derive(Clone)]
pub struct Font(Arc<Parsed>);

struct Parsed {
    data: Cow<'static, [u8]>,
    units_per_em: f64,
    cap_height: f64,
}

impl Font {
    pub const MAX_FILE_BYTES: u64 = 50 * MEGABYTE;

    pub fn load(world: &World, path: &std::path::Path) -> Result<Self> {
        Self::parse(world.bytes(path, Self::MAX_FILE_BYTES)?.to_vec()).ok_or_else(|| {
            Diagnostic::new("this is not a TrueType or OpenType font with outlines")
                .hint("use a .ttf or .otf file")
        })
    }

    /// `None` unless `data` is a TrueType or OpenType font with outlines.
    pub fn parse(data: impl Into<Cow<'static, [u8]>>) -> Option<Self> {
        let data = data.into();
        let face = FontRef::from_index(&data, 0).ok()?;
        face.outline_glyphs().format()?;
        let metrics = face.metrics(FontSize::unscaled(), LocationRef::default());
        let units_per_em = Some(f64::from(metrics.units_per_em)).filter(|units| *units > 0.0)?;
        let cap_height = metrics.cap_height.map(|height| f64::from(height) / units_per_em);
        let cap_height = cap_height.filter(|height| (0.4..1.0).contains(height)).unwrap_or(0.7);
        Some(Self(Arc::new(Parsed { data, units_per_em, cap_height })))
    }

    pub fn data(&self) -> &Cow<'static, [u8]> {
        &self.0.data
    }

    pub fn face(&self) -> FontRef<'_> {
        FontRef::from_index(&self.0.data, 0).expect("these bytes have been parsed before")
    }

    pub fn units_per_em(&self) -> f64 {
        self.0.units_per_em
    }

    /// In ems.
    pub fn cap_height(&self) -> f64 {
        self.0.cap_height
    }

    /// In ems.
    pub fn advance(&self, glyph: u16) -> f32 {
        let metrics = self.face().glyph_metrics(FontSize::unscaled(), LocationRef::default());
        metrics.advance_width(glyph.into()).unwrap_or_default() / self.units_per_em() as f32
    }

    /// A glyph's outline in ems, from its origin on the baseline, y downwards.
    pub fn outline(&self, glyph: u16) -> Path {
        let mut pen = Pen { path: Path::new(), units_per_em: self.units_per_em() };
        let settings = DrawSettings::unhinted(FontSize::unscaled(), LocationRef::default());
        match self
            .face()
            .outline_glyphs()
            .get(GlyphId::from(glyph))
            .map(|outline| outline.draw(settings, &mut pen))
        {
            Some(Ok(_)) => pen.path,
            _ => Path::new(),
        }
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} bytes)", self.0.data.len())
    }
}

struct Pen {
    path: Path,
    units_per_em: f64,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> (f64, f64) {
        (f64::from(x) / self.units_per_em, -f64::from(y) / self.units_per_em)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(x1, y1), self.point(x, y));
    }
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(x1, y1), self.point(x2, y2), self.point(x, y));
    }
    fn close(&mut self) {
        self.path.close_path();
    }
}

/// One shaped glyph. Its lengths are in ems.
#[derive(Debug, Clone, PartialEq)]
pub struct Glyph {
    pub id: u16,
    /// To the next glyph, with kerning, tracking and justification.
    pub advance: f32,
    /// From the pen to the glyph's origin: right and down.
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

    /// A box that surely holds the glyphs.
    pub fn loose_bounds(&self) -> Rect {
        Rect::new(self.origin.x, self.origin.y - self.size, self.width(), self.size).grown(self.size / 2.0)
    }
}
