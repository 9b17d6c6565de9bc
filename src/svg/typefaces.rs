//! The fonts that a drawing may name: the built-in ones and the kit's own, never the system's.

use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, Family, ID, Query, Source, Style, Weight};
use resvg::usvg::{self, FontFamily, FontOpticalSizing, FontStyle, FontVariation, TextSpan};
use skrifa::Tag;
use skrifa::raw::TableProvider;

use crate::frame::Font;
use crate::text::{Face, Features, Fonts, MissingGlyph, built_in};

pub const USUAL_FAMILY: &str = "Jost";
const SERIF_FAMILY: &str = "Literata";
const ITALIC_AXIS: Tag = Tag::new(b"ital");
const SLANT_AXIS: Tag = Tag::new(b"slnt");
/// What bold adds to a weight.
const BOLDER: u16 = 300;

pub struct Typefaces {
    pub fonts: Fonts,
    pub(super) database: Arc<Database>,
    all: Vec<Listed>,
}

/// A font as usvg knows it. Each is listed twice, so that a glyph tells whether it is to be slanted.
pub(super) struct Listed {
    pub id: ID,
    pub font: Font,
    pub is_slanted: bool,
}

/// The font that a stretch of text is set in, at its weight.
pub struct Typeface {
    pub font: Font,
    pub face: Face,
    /// It is an upright font that stands in for an italic.
    pub is_slanted: bool,
    /// The share of the em that lies above the baseline, as Inkscape reckons it.
    pub ascent: f64,
}

/// What a stretch of text asks for.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub font: &'a usvg::Font,
    pub bolder: bool,
    pub italic: bool,
}

struct Bytes(Font);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self.0.data()
    }
}

/// Programs write one name as `Jost SemiBold` and as `Jost-SemiBold`.
fn is_same_name(first: &str, second: &str) -> bool {
    let letters = |name| str::chars(name).filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase);
    letters(first).eq(letters(second))
}

fn ascent(font: &Font) -> f64 {
    let face = font.face();
    let typographic = face.os2().map(|table| [table.s_typo_ascender(), table.s_typo_descender()]);
    let [above, below] = typographic.unwrap_or_default().map(|units| f64::from(units).abs());
    if above > 0.0 { above / (above + below) } else { 0.8 }
}

/// The instance of a variable font that usvg shapes with.
pub(super) fn axes(
    variations: &[FontVariation],
    sizing: FontOpticalSizing,
    size: f32,
) -> impl Iterator<Item = (Tag, f32)> {
    let optical = (sizing == FontOpticalSizing::Auto).then_some((Tag::new(b"opsz"), size));
    optical.into_iter().chain(variations.iter().map(|it| (Tag::new(&it.tag), it.value)))
}

impl Typefaces {
    /// `None` if one of the fonts cannot be used.
    pub fn new(own: Vec<Font>) -> Option<Self> {
        let mut database = Database::new();
        let mut all = Vec::new();
        let fonts: Vec<Font> = built_in::all().chain(own.iter().cloned()).collect();
        for in_file in fonts.chunk_by(|_, next| next.index() > 0) {
            let mut file = Database::new();
            file.load_font_source(Source::Binary(Arc::new(Bytes(in_file[0].clone()))));
            for font in in_file {
                let face = file.faces().find(|face| face.index == font.index())?;
                for (families, is_slanted) in [(face.families.clone(), false), (Vec::new(), true)] {
                    let id = database.push_face_info(FaceInfo { families, ..face.clone() });
                    all.push(Listed { id, font: font.clone(), is_slanted });
                }
            }
        }
        Some(Self { fonts: Fonts::new(None).with_own(own), database: database.into(), all })
    }

    pub fn in_language(self, tag: &str) -> Self {
        Self { fonts: self.fonts.in_language(tag), ..self }
    }

    pub(super) fn by_id(&self, id: ID) -> &Listed {
        self.all.iter().find(|typeface| typeface.id == id).expect("usvg has only the fonts that it was given")
    }

    /// The family that is asked for, and the very font if a name means just one.
    fn family(&self, families: &[FontFamily]) -> Option<(&str, Option<&FaceInfo>)> {
        let faces = || self.database.faces().filter(|face| !face.families.is_empty());
        let named = |wanted: &str| {
            let mut names = faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str());
            let one = || faces().find(|face| is_same_name(&face.post_script_name, wanted));
            let family = names.find(|name| is_same_name(name, wanted)).map(|name| (name, None));
            family.or_else(|| one().map(|face| (face.families[0].0.as_str(), Some(face))))
        };
        families.iter().find_map(|family| match family {
            FontFamily::Named(name) if is_same_name(name, "sans") => Some((USUAL_FAMILY, None)),
            FontFamily::Named(name) => named(name),
            FontFamily::Serif => Some((SERIF_FAMILY, None)),
            FontFamily::SansSerif => Some((USUAL_FAMILY, None)),
            _ => None,
        })
    }

    /// The first family that is asked for, if it is not to be had.
    pub(super) fn missing(&self, font: &usvg::Font) -> Option<String> {
        let mut named = font.families().iter().filter(|family| matches!(family, FontFamily::Named(_)));
        let first =
            font.families().first().filter(|first| self.family(std::slice::from_ref(first)).is_none())?;
        named
            .all(|family| self.family(std::slice::from_ref(family)).is_none())
            .then(|| first.to_string().replace('"', ""))
    }

    /// `bolder` and `italic` are Markdown's, on top of the style.
    pub fn typeface(&self, style: &TextSpan, bolder: bool, italic: bool) -> Typeface {
        let request = Request { font: style.font(), bolder, italic };
        let (Listed { font, is_slanted, .. }, weight, is_italic) = self.select(request);
        let asked = axes(style.font().variations(), style.font_optical_sizing(), style.font_size().get());
        let marked =
            [(bolder, (Font::WEIGHT_AXIS, weight.into())), (italic, (ITALIC_AXIS, is_italic.into()))];
        let font =
            font.varied(asked.chain(marked.into_iter().filter_map(|(is_set, axis)| is_set.then_some(axis))));
        let features =
            Features { ligatures: true, lining_figures: false, small_capitals: style.small_caps() };
        let face = self.fonts.designed(font.clone(), weight.into(), features);
        Typeface { ascent: ascent(&font), font, face, is_slanted: *is_slanted }
    }

    /// With the weight that is asked for, and whether an italic is.
    pub(super) fn select(&self, Request { font, bolder, italic }: Request) -> (&Listed, u16, bool) {
        let (family, one) = self.family(font.families()).unwrap_or((USUAL_FAMILY, None));
        let weight = one.filter(|_| font.weight() == 400).map_or(font.weight(), |face| face.weight.0);
        let is_italic =
            font.style() != FontStyle::Normal || one.is_some_and(|face| face.style != Style::Normal);
        let is_italic = is_italic != italic;
        let weight = if bolder { (weight + BOLDER).min(900) } else { weight };
        let query = Query {
            families: &[Family::Name(family)],
            weight: Weight(weight),
            stretch: one.map_or(font.stretch().into(), |face| face.stretch),
            style: if is_italic { Style::Italic } else { Style::Normal },
        };
        let found = self.database.query(&query).and_then(|id| self.database.face(id));
        let found = found.expect("the family has a font");
        let file = &self.by_id(found.id).font;
        let leans =
            file.has_axis(ITALIC_AXIS) || font.style() == FontStyle::Oblique && file.has_axis(SLANT_AXIS);
        (self.listed(file, is_italic && found.style == Style::Normal && !leans), weight, is_italic)
    }

    fn listed(&self, font: &Font, is_slanted: bool) -> &Listed {
        let is_it = |listed: &&Listed| (&listed.font, listed.is_slanted) == (font, is_slanted);
        self.all.iter().find(is_it).expect("every font is there both ways")
    }

    /// `tried` starts with the font that the text names.
    pub(super) fn fallback(&self, character: char, tried: &[ID]) -> Option<ID> {
        let weight = self.database.face(*tried.first()?)?.weight.0;
        let able: Vec<_> = self.fonts.stand_ins(weight.into()).filter(|font| font.shows(character)).collect();
        if able.is_empty() {
            self.fonts.note_missing(MissingGlyph::InEveryFont(character));
        }
        able.iter().map(|font| self.listed(font, false).id).find(|id| !tried.contains(id))
    }
}
