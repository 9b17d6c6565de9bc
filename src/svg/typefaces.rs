//! Chooses the font for a drawing's text, from the built-in fonts and the kit's own but never the system's.

use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, Family, ID, Query, Source, Style, Weight};
use resvg::usvg::{self, FontFamily, FontOpticalSizing, FontStyle, FontVariation, TextSpan};
use skrifa::Tag;
use skrifa::raw::TableProvider;

use crate::frame::Font;
pub use crate::text::markdown::Emphasis;
use crate::text::{Face, Features, Fonts, MissingGlyph, built_in};

pub const DEFAULT_FAMILY: &str = "Jost";
const SERIF_FAMILY: &str = "Literata";
const ITALIC_AXIS: Tag = Tag::new(b"ital");
const SLANT_AXIS: Tag = Tag::new(b"slnt");
/// What Markdown's bold adds to a weight.
const BOLD_STEP: u16 = 300;

pub struct Typefaces {
    pub fonts: Fonts,
    pub(super) database: Arc<Database>,
    entries: Vec<FontEntry>,
}

/// An entry in usvg's font database.
///
/// Each font has two, so that the ID on a glyph also tells whether the glyph is to be slanted.
pub(super) struct FontEntry {
    pub id: ID,
    pub font: Font,
    pub is_slanted: bool,
}

/// The font that a span of text is set in, at its weight.
pub struct Typeface {
    pub font: Font,
    pub face: Face,
    /// Whether an upright font has to be slanted, because the family has no italic.
    pub is_slanted: bool,
    /// The share of the em that lies above the baseline, as Inkscape reckons it.
    pub ascent: f64,
}

/// The font that was chosen for a style, with the weight and the slope that the style asks for.
pub(super) struct Selection<'a> {
    pub entry: &'a FontEntry,
    weight: u16,
    is_italic: bool,
}

/// A font family that trikit has.
struct FoundFamily<'a> {
    name: &'a str,
    /// Set if the drawing named one font of the family, by its PostScript name.
    member: Option<&'a FaceInfo>,
}

impl<'a> FoundFamily<'a> {
    fn whole(name: &'a str) -> Self {
        Self { name, member: None }
    }
}

/// Lets usvg hold the bytes of a font without copying them.
struct FontBytes(Font);

impl AsRef<[u8]> for FontBytes {
    fn as_ref(&self) -> &[u8] {
        self.0.data()
    }
}

/// Programs write one name as `Jost SemiBold` and as `Jost-SemiBold`.
fn is_same_name(first: &str, second: &str) -> bool {
    let letters =
        |name| str::chars(name).filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase);
    letters(first).eq(letters(second))
}

fn ascent(font: &Font) -> f64 {
    let face = font.face();
    let typographic = face.os2().map(|table| [table.s_typo_ascender(), table.s_typo_descender()]);
    let [above, below] = typographic.unwrap_or_default().map(|units| f64::from(units).abs());
    if above > 0.0 { above / (above + below) } else { 0.8 }
}

/// The settings of the axes of a variable font with which usvg shapes a span.
pub(super) fn axis_settings(
    variations: &[FontVariation],
    sizing: FontOpticalSizing,
    size: f32,
) -> impl Iterator<Item = (Tag, f32)> {
    let optical = (sizing == FontOpticalSizing::Auto).then_some((Tag::new(b"opsz"), size));
    optical.into_iter().chain(variations.iter().map(|axis| (Tag::new(&axis.tag), axis.value)))
}

impl Typefaces {
    /// Lists the built-in fonts and a user's `own`. Returns `None` if usvg cannot read one of them.
    pub fn new(own: Vec<Font>) -> Option<Self> {
        let mut database = Database::new();
        let mut entries = Vec::new();
        let fonts: Vec<Font> = built_in::all().chain(own.iter().cloned()).collect();
        for in_file in fonts.chunk_by(|_, next| next.index() > 0) {
            let mut file = Database::new();
            file.load_font_source(Source::Binary(Arc::new(FontBytes(in_file[0].clone()))));
            for font in in_file {
                let face = file.faces().find(|face| face.index == font.index())?;
                // The slanted entry is in no family, so that a query never finds it.
                for (families, is_slanted) in [(face.families.clone(), false), (Vec::new(), true)] {
                    let id = database.push_face_info(FaceInfo { families, ..face.clone() });
                    entries.push(FontEntry { id, font: font.clone(), is_slanted });
                }
            }
        }
        Some(Self { fonts: Fonts::new(None).with_own(own), database: database.into(), entries })
    }

    pub fn in_language(self, tag: &str) -> Self {
        Self { fonts: self.fonts.in_language(tag), ..self }
    }

    pub(super) fn by_id(&self, id: ID) -> &FontEntry {
        self.entries.iter().find(|entry| entry.id == id).expect("usvg has only the fonts that it was given")
    }

    fn entry(&self, font: &Font, is_slanted: bool) -> &FontEntry {
        let entry = self.entries.iter().find(|entry| entry.font == *font && entry.is_slanted == is_slanted);
        entry.expect("every font has both entries")
    }

    fn find_family(&self, family: &FontFamily) -> Option<FoundFamily<'_>> {
        match family {
            FontFamily::Named(name) if is_same_name(name, "sans") => Some(FoundFamily::whole(DEFAULT_FAMILY)),
            FontFamily::Named(name) => self.find_named(name),
            FontFamily::Serif => Some(FoundFamily::whole(SERIF_FAMILY)),
            FontFamily::SansSerif => Some(FoundFamily::whole(DEFAULT_FAMILY)),
            _ => None,
        }
    }

    /// Looks for a family of this name, and failing that for one font.
    fn find_named(&self, wanted: &str) -> Option<FoundFamily<'_>> {
        let faces = || self.database.faces().filter(|face| !face.families.is_empty());
        let mut families = faces().flat_map(|face| &face.families);
        if let Some((name, _)) = families.find(|(name, _)| is_same_name(name, wanted)) {
            return Some(FoundFamily::whole(name));
        }
        let face = faces().find(|face| is_same_name(&face.post_script_name, wanted))?;
        Some(FoundFamily { name: &face.families[0].0, member: Some(face) })
    }

    /// The first family that a style asks for, if trikit has neither that nor any other that the style names.
    pub(super) fn missing_family(&self, style: &usvg::Font) -> Option<String> {
        let first = style.families().first()?;
        let mut named = style.families().iter().filter(|family| matches!(family, FontFamily::Named(_)));
        let is_missing = |family| self.find_family(family).is_none();
        (is_missing(first) && named.all(is_missing)).then(|| first.to_string().replace('"', ""))
    }

    pub fn typeface(&self, style: &TextSpan, emphasis: Emphasis) -> Typeface {
        let Selection { entry, weight, is_italic } = self.select(style.font(), emphasis);
        let size = style.font_size().get();
        let mut settings =
            Vec::from_iter(axis_settings(style.font().variations(), style.font_optical_sizing(), size));
        if emphasis.bold {
            settings.push((Font::WEIGHT_AXIS, weight.into()));
        }
        if emphasis.italic {
            settings.push((ITALIC_AXIS, is_italic.into()));
        }
        let font = entry.font.varied(settings);
        let features =
            Features { ligatures: true, lining_figures: false, small_capitals: style.small_caps() };
        let face = self.fonts.designed(font.clone(), weight.into(), features);
        Typeface { ascent: ascent(&font), font, face, is_slanted: entry.is_slanted }
    }

    pub(super) fn select(&self, style: &usvg::Font, emphasis: Emphasis) -> Selection<'_> {
        let family = style.families().iter().find_map(|family| self.find_family(family));
        let FoundFamily { name, member } = family.unwrap_or(FoundFamily::whole(DEFAULT_FAMILY));
        let mut weight = match member {
            Some(face) if style.weight() == Weight::NORMAL.0 => face.weight.0,
            _ => style.weight(),
        };
        if emphasis.bold {
            weight = (weight + BOLD_STEP).min(900);
        }
        let is_styled_italic =
            style.style() != FontStyle::Normal || member.is_some_and(|face| face.style != Style::Normal);
        let is_italic = is_styled_italic != emphasis.italic;
        let query = Query {
            families: &[Family::Name(name)],
            weight: Weight(weight),
            stretch: member.map_or(style.stretch().into(), |face| face.stretch),
            style: if is_italic { Style::Italic } else { Style::Normal },
        };
        let found = self.database.query(&query).and_then(|id| self.database.face(id));
        let found = found.expect("the family has a font");
        let font = &self.by_id(found.id).font;
        let has_sloping_axis =
            font.has_axis(ITALIC_AXIS) || style.style() == FontStyle::Oblique && font.has_axis(SLANT_AXIS);
        let is_slanted = is_italic && found.style == Style::Normal && !has_sloping_axis;
        Selection { entry: self.entry(font, is_slanted), weight, is_italic }
    }

    /// The next font that usvg should try for `character`. `tried` starts with the font that the text names.
    pub(super) fn fallback(&self, character: char, tried: &[ID]) -> Option<ID> {
        let weight = self.database.face(*tried.first()?)?.weight.0;
        let fonts: Vec<_> =
            self.fonts.fallbacks(weight.into()).filter(|font| font.shows(character)).collect();
        if fonts.is_empty() {
            self.fonts.note_missing(MissingGlyph::InEveryFont(character));
        }
        fonts.iter().map(|font| self.entry(font, false).id).find(|id| !tried.contains(id))
    }
}
