//! Parses a font, and gives the metrics and outlines of its glyphs.

mod outline;
mod run;
mod truetype;

use std::path::PathBuf;
use std::sync::Arc;

use harfrust::font::Blob;
use kurbo::Shape as _;
use skrifa::attribute::Style;
use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

use self::outline::outline;
pub use self::run::{Glyph, GlyphRun};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Path, Rect};
use crate::hash::{Cache, Digest};
use crate::world::{MEGABYTE, World};

/// The most fonts that are taken from one collection.
const MOST_IN_A_FILE: u32 = 200;
/// A glyph of fewer square ems counts as blank. Some colour fonts give every glyph two specks as its outline.
const LEAST_GLYPH_AREA: f64 = 1e-5;

/// A parsed font, or one instance of a variable font.
/// Cloning it is cheap, and fonts with the same digest are equal.
#[derive(Clone)]
pub struct Font(Arc<Parsed>);

/// It is aligned so that cloning a font on one core does not take its fields out of the cache of another.
#[repr(align(64))]
struct Parsed {
    source: Source,
    digest: Digest,
    /// The tables for shaping. They also hold the instance's place on the axes of a variable font.
    tables: harfrust::Font,
    units_per_em: f64,
    cap_height: f64,
    has_colour: bool,
    glyph_bounds: Cache<u16, Option<Rect>>,
    /// The instances that have been made from this font, by their place on its axes.
    instances: Cache<Digest, Font>,
}

#[derive(Clone)]
struct Source {
    data: Blob,
    /// The font's index in a collection, or 0.
    index: u32,
    /// The file of a kit's font, or the name of a system font, whose path is private. A built-in font has none.
    file: Option<PathBuf>,
    is_system: bool,
    /// The digest of `data` and `file`, taken once for all the fonts of a collection.
    file_digest: Digest,
}

impl Source {
    /// The first font in `data`.
    fn new(data: Blob, file: Option<PathBuf>) -> Self {
        Self { file_digest: Digest::of((&data[..], &file)), data, index: 0, file, is_system: false }
    }
}

/// Lets harfrust hold the bytes of a file without copying them.
struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Font {
    pub const MAX_FILE_BYTES: u64 = 50 * MEGABYTE;
    pub const WEIGHT_AXIS: Tag = Tag::new(b"wght");
    /// The weight in which values and headings are set.
    pub const HEADING_WEIGHT: f32 = 600.0;

    /// Reads the font in a file, or all the fonts if it is a collection.
    pub fn load(world: &dyn World, path: &std::path::Path) -> Result<Vec<Self>> {
        let data = Blob::Shared(Arc::new(SharedBytes(world.bytes(path, Self::MAX_FILE_BYTES)?)));
        let first = Source::new(data, Some(path.into()));
        let font_at = |index| Self::of(Source { index, ..first.clone() });
        let fonts: Vec<_> = (0..MOST_IN_A_FILE).map_while(font_at).collect();
        if !fonts.is_empty() {
            Ok(fonts)
        } else if first.data.starts_with(b"wOF") {
            let hint = "use the .ttf or .otf file of the same font, \
                        or unpack a .woff2 file with `woff2_decompress`";
            Err(Diagnostic::new("this is a web font, which is packed").hint(hint))
        } else {
            let hint = "use a .ttf, .otf or .ttc file";
            Err(Diagnostic::new("this is not a TrueType or OpenType font").hint(hint))
        }
    }

    /// Parses a font that comes from no file. Returns `None` unless `data` is TrueType or OpenType.
    pub fn parse(data: impl Into<Blob>) -> Option<Self> {
        Self::of(Source::new(data.into(), None))
    }

    /// The same font, as one that a user's `file` brought.
    pub fn of_file(self, file: &std::path::Path) -> Self {
        Self::of(Source::new(self.data().clone(), Some(file.into()))).expect("it has been parsed before")
    }

    /// Parses the font at `index` in a file of the system's.
    pub fn of_system(data: Vec<u8>, index: u32, name: &str) -> Option<Self> {
        Self::of(Source { index, is_system: true, ..Source::new(data.into(), Some(name.into())) })
    }

    fn of(source: Source) -> Option<Self> {
        Self::with_tables(harfrust::Font::new(source.data.clone(), source.index)?, source)
    }

    fn with_tables(tables: harfrust::Font, source: Source) -> Option<Self> {
        let face = FontRef::from_index(&source.data, source.index).ok()?;
        if face.outline_glyphs().format().is_none() && face.bitmap_strikes().is_empty() {
            return None;
        }
        let location = LocationRef::new(tables.normalized_coords());
        let metrics = face.metrics(FontSize::unscaled(), location);
        if metrics.units_per_em == 0 {
            return None;
        }
        let units_per_em = f64::from(metrics.units_per_em);
        // Many of users' fonts state no height for their capitals, or a wrong one, so their H is measured.
        let letter = source.file.as_ref().and_then(|_| face.charmap().map('H'));
        let measured = letter.map(|id| -outline(&face, id, location, units_per_em).bounding_box().y0);
        let stated = metrics.cap_height.map(|height| f64::from(height) / units_per_em);
        let is_likely = |height: &f64| (0.4..1.0).contains(height);
        let cap_height = measured.filter(is_likely).or(stated.filter(is_likely)).unwrap_or(0.7);
        let has_colour =
            [b"COLR", b"CBDT", b"sbix", b"SVG "].iter().any(|tag| face.table_data(Tag::new(tag)).is_some());
        Some(Self(Arc::new(Parsed {
            has_colour,
            digest: Digest::of((source.file_digest, source.index, tables.normalized_coords())),
            source,
            tables,
            units_per_em,
            cap_height,
            glyph_bounds: Cache::default(),
            instances: Cache::default(),
        })))
    }

    /// The instance of a variable font that is nearest to `settings`.
    /// If an axis is set twice, the later counts.
    pub fn varied(&self, settings: impl IntoIterator<Item = (Tag, f32)>) -> Self {
        if self.0.tables.axes().is_empty() {
            return self.clone();
        }
        let tables = self.0.tables.instance_builder().variations(settings).build();
        if tables.normalized_coords() == self.0.tables.normalized_coords() {
            return self.clone();
        }
        self.0.instances.get(Digest::of(tables.normalized_coords()), || {
            Self::with_tables(tables, self.0.source.clone()).expect("it has been parsed before")
        })
    }

    pub fn has_axis(&self, axis: Tag) -> bool {
        self.0.tables.axes().get_by_tag(axis).is_some()
    }

    /// A key for sorting fonts: upright ones come first,
    /// and then those whose weight can come nearest to `weight`.
    pub fn distance_from(&self, weight: f32) -> (bool, u32) {
        let own = self.face().attributes();
        let axis = self.0.tables.axes().get_by_tag(Self::WEIGHT_AXIS);
        let nearest = match axis {
            Some(axis) => weight.min(axis.max_value()).max(axis.min_value()),
            None => own.weight.value(),
        };
        (own.style != Style::Normal, (nearest - weight).abs() as u32)
    }

    /// The bytes of the whole file.
    pub fn data(&self) -> &Blob {
        &self.0.source.data
    }

    /// The font's index in a collection, or 0.
    pub fn index(&self) -> u32 {
        self.0.source.index
    }

    pub fn is_system(&self) -> bool {
        self.0.source.is_system
    }

    /// The file of a kit's font, or the name of a system font.
    pub fn file(&self) -> Option<&std::path::Path> {
        self.0.source.file.as_deref()
    }

    /// Whether it is a user's font, and not a built-in one.
    pub fn is_own(&self) -> bool {
        self.file().is_some()
    }

    /// The same for the same instance of a font in the same file.
    pub fn digest(&self) -> Digest {
        self.0.digest
    }

    pub fn face(&self) -> FontRef<'_> {
        FontRef::from_index(self.data(), self.index()).expect("these bytes have been parsed before")
    }

    pub fn tables(&self) -> &harfrust::Font {
        &self.0.tables
    }

    pub fn location(&self) -> LocationRef<'_> {
        LocationRef::new(self.0.tables.normalized_coords())
    }

    /// Whether its licence bits let a part of it be embedded in a document.
    pub fn may_be_embedded(&self) -> bool {
        const RESTRICTED: u16 = 0x2;
        /// Old fonts set several of these bits, and then the most generous counts.
        const USAGES: u16 = 0xE;
        const WHOLE_OR_BITMAPS_ONLY: u16 = 0x300;
        let bits = self.face().os2().map_or(0, |table| table.fs_type());
        bits & USAGES != RESTRICTED && bits & WHOLE_OR_BITMAPS_ONLY == 0
    }

    pub fn has_feature(&self, tag: &[u8; 4]) -> bool {
        let features = self.face().gsub().and_then(|table| table.feature_list());
        features.is_ok_and(|list| {
            list.feature_records().iter().any(|record| record.feature_tag() == Tag::new(tag))
        })
    }

    /// Whether the font draws the character in colours of its own.
    pub fn is_coloured(&self, character: char) -> bool {
        if !self.0.has_colour || character.is_whitespace() {
            return false;
        }
        let Some(id) = self.glyph(character).map(GlyphId::from) else { return false };
        let face = self.face();
        face.color_glyphs().get(id).is_some()
            || face.bitmap_strikes().glyph_for_size(FontSize::unscaled(), id).is_some()
            || face.svg().is_ok_and(|table| table.glyph_data(id).is_some())
    }

    pub fn units_per_em(&self) -> f64 {
        self.0.units_per_em
    }

    /// The height of its capitals, in ems.
    pub fn cap_height(&self) -> f64 {
        self.0.cap_height
    }

    /// The glyph that a character has before shaping.
    pub fn glyph(&self, character: char) -> Option<u16> {
        let id = self.0.tables.charmap().map_unicode(character)?;
        u16::try_from(id.to_u32()).ok().filter(|id| *id != 0)
    }

    /// Whether it has the character, and does not leave it blank.
    pub fn shows(&self, character: char) -> bool {
        self.glyph(character).is_some_and(|id| character.is_whitespace() || self.ink(id).is_some())
    }

    /// A glyph's advance width, in ems.
    pub fn advance(&self, glyph: u16) -> f32 {
        let metrics = self.face().glyph_metrics(FontSize::unscaled(), self.location());
        metrics.advance_width(glyph.into()).unwrap_or_default() / self.units_per_em() as f32
    }

    /// A glyph's outline in ems, from its origin on the baseline, y downwards.
    pub fn outline(&self, glyph: u16) -> Path {
        outline(&self.face(), glyph.into(), self.location(), self.units_per_em())
    }

    /// The box round a glyph's outline, in ems. `None` if the glyph prints nothing.
    pub fn ink(&self, glyph: u16) -> Option<Rect> {
        self.0.glyph_bounds.get(glyph, || {
            let outline = self.outline(glyph);
            let contours = outline.elements().split_inclusive(|element| *element == kurbo::PathEl::ClosePath);
            let area: f64 = contours.map(|contour| contour.area().abs()).sum();
            (area > LEAST_GLYPH_AREA).then(|| outline.bounding_box().into())
        })
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} bytes)", self.data().len())
    }
}
