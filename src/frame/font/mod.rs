//! A font, at one weight if it is variable.

mod outline;
mod run;
mod truetype;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use harfrust::font::Blob;
use kurbo::Shape as _;
use rustc_hash::FxHashMap;
use skrifa::attribute::Style;
use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};

use self::outline::outline;
pub use self::run::{Glyph, GlyphRun};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Path, Rect};
use crate::hash::Digest;
use crate::world::{MEGABYTE, World};

/// The most fonts that are taken from one collection.
const MOST_IN_A_FILE: u32 = 200;
/// In square ems. Some colour fonts have two specks for an outline.
const LEAST_INK: f64 = 1e-5;

/// A parsed font. Cloning it is cheap, and fonts with the same digest are equal.
#[derive(Clone)]
pub struct Font(Arc<Parsed>);

struct Parsed {
    source: Source,
    digest: Digest,
    /// It knows the instance.
    tables: harfrust::Font,
    units_per_em: f64,
    cap_height: f64,
    inks: RwLock<FxHashMap<u16, Option<Rect>>>,
    instances: Mutex<Vec<Font>>,
}

#[derive(Clone)]
struct Source {
    data: Blob,
    /// Its place in a collection.
    index: u32,
    /// `None` unless it is a user's.
    file: Option<PathBuf>,
    /// The digest of `data` and `file`, taken once for all the fonts of a collection.
    file_digest: Digest,
}

impl Source {
    /// The first font in `data`.
    fn new(data: Blob, file: Option<PathBuf>) -> Self {
        Self { file_digest: Digest::of((&data[..], &file)), data, index: 0, file }
    }
}

struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Font {
    pub const MAX_FILE_BYTES: u64 = 50 * MEGABYTE;
    pub const WEIGHT_AXIS: Tag = Tag::new(b"wght");
    /// Of values and headings.
    pub const HEADING_WEIGHT: f32 = 600.0;

    /// One font, or those of a collection.
    pub fn load(world: &dyn World, path: &std::path::Path) -> Result<Vec<Self>> {
        let data = Blob::Shared(Arc::new(Shared(world.bytes(path, Self::MAX_FILE_BYTES)?)));
        let first = Source::new(data.clone(), Some(path.into()));
        let font = |index| Self::of(Source { index, ..first.clone() });
        let all: Vec<_> = (0..MOST_IN_A_FILE).map_while(font).collect();
        Some(all).filter(|all| !all.is_empty()).ok_or_else(|| {
            if data.starts_with(b"wOF") {
                Diagnostic::new("this is a web font, which is packed").hint(
            "use the .ttf or .otf file of the same font, or unpack a .woff2 file with `woff2_decompress`",
        )
            } else {
                Diagnostic::new("this is not a TrueType or OpenType font")
                    .hint("use a .ttf, .otf or .ttc file")
            }
        })
    }

    /// `None` unless `data` is a TrueType or OpenType font.
    pub fn parse(data: impl Into<Blob>) -> Option<Self> {
        Self::of(Source::new(data.into(), None))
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
        let units_per_em = Some(f64::from(metrics.units_per_em)).filter(|units| *units > 0.0)?;
        // Many fonts state no height for their capitals, or a wrong one.
        let letter = source.file.as_ref().and_then(|_| face.charmap().map('H'));
        let measured = letter.map(|id| -outline(&face, id, location, units_per_em).bounding_box().y0);
        let stated = metrics.cap_height.map(|height| f64::from(height) / units_per_em);
        let mut heights = measured.into_iter().chain(stated);
        let cap_height = heights.find(|height| (0.4..1.0).contains(height)).unwrap_or(0.7);
        let digest = Digest::of((source.file_digest, source.index, tables.normalized_coords()));
        let (inks, instances) = Default::default();
        Some(Self(Arc::new(Parsed { source, digest, tables, units_per_em, cap_height, inks, instances })))
    }

    /// The instance nearest to `settings`. Of two for one axis, the later holds.
    pub fn varied(&self, settings: impl IntoIterator<Item = (Tag, f32)>) -> Self {
        if self.0.tables.axes().is_empty() {
            return self.clone();
        }
        let tables = self.0.tables.instance_builder().variations(settings).build();
        let mut instances = self.0.instances.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |font: &&Self| font.0.tables.normalized_coords() == tables.normalized_coords();
        if let Some(known) = instances.iter().chain([self]).find(is_it) {
            return known.clone();
        }
        let instance = Self::with_tables(tables, self.0.source.clone()).expect("it has been parsed before");
        instances.push(instance.clone());
        instance
    }

    pub fn has_axis(&self, axis: Tag) -> bool {
        self.0.tables.axes().get_by_tag(axis).is_some()
    }

    /// Upright fonts come first, and then those that are, or can be varied to be, nearest in weight.
    pub fn distance_from(&self, weight: f32) -> (bool, u32) {
        let own = self.face().attributes();
        let axis = self.0.tables.axes().get_by_tag(Self::WEIGHT_AXIS);
        let nearest = axis.map_or(own.weight.value(), |it| weight.min(it.max_value()).max(it.min_value()));
        (own.style != Style::Normal, (nearest - weight).abs() as u32)
    }

    /// The whole file.
    pub fn data(&self) -> &Blob {
        &self.0.source.data
    }

    /// Its place in a collection.
    pub fn index(&self) -> u32 {
        self.0.source.index
    }

    /// `None` unless it is a user's.
    pub fn file(&self) -> Option<&std::path::Path> {
        self.0.source.file.as_deref()
    }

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
        /// Old fonts set several of these, and then the most generous holds.
        const USAGES: u16 = 0xE;
        const WHOLE_OR_BITMAPS_ONLY: u16 = 0x300;
        let bits = self.face().os2().map_or(0, |table| table.fs_type());
        bits & USAGES != RESTRICTED && bits & WHOLE_OR_BITMAPS_ONLY == 0
    }

    pub fn has_colour(&self) -> bool {
        [b"COLR", b"CBDT", b"sbix", b"SVG "].iter().any(|tag| self.face().table_data(Tag::new(tag)).is_some())
    }

    pub fn units_per_em(&self) -> f64 {
        self.0.units_per_em
    }

    /// In ems.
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

    /// In ems.
    pub fn advance(&self, glyph: u16) -> f32 {
        let metrics = self.face().glyph_metrics(FontSize::unscaled(), self.location());
        metrics.advance_width(glyph.into()).unwrap_or_default() / self.units_per_em() as f32
    }

    /// A glyph's outline in ems, from its origin on the baseline, y downwards.
    pub fn outline(&self, glyph: u16) -> Path {
        outline(&self.face(), glyph.into(), self.location(), self.units_per_em())
    }

    /// The box of its outline. `None` if it prints nothing.
    pub fn ink(&self, glyph: u16) -> Option<Rect> {
        if let Some(known) = self.0.inks.read().unwrap_or_else(PoisonError::into_inner).get(&glyph) {
            return *known;
        }
        let outline = self.outline(glyph);
        let areas = outline.elements().split_inclusive(|it| *it == kurbo::PathEl::ClosePath);
        let shows = areas.map(|contour| contour.area().abs()).sum::<f64>() > LEAST_INK;
        let ink = shows.then(|| outline.bounding_box().into());
        self.0.inks.write().unwrap_or_else(PoisonError::into_inner).insert(glyph, ink);
        ink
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
