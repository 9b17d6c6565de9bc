//! The fonts that a drawing may name: the built-in ones and the kit's own, never the system's.

use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, Family, ID, Query, Source, Style, Weight};
use resvg::usvg::{self, FontFamily, FontStyle};
use skrifa::MetadataProvider;
use skrifa::raw::TableProvider;

use crate::frame::Font;
use crate::text::{Face, Fonts, MissingGlyph};

pub const USUAL_FAMILY: &str = "Jost";
const SERIF_FAMILY: &str = "Literata";

pub struct Typefaces {
    pub fonts: Fonts,
    pub(super) database: Arc<Database>,
    all: Vec<Typeface>,
}

pub struct Typeface {
    pub(super) id: ID,
    pub font: Font,
    pub face: Face,
    /// It is an upright font that stands in for an italic.
    pub is_slanted: bool,
    /// The share of the em that lies above the baseline, as Inkscape reckons it.
    pub ascent: f64,
}

/// What a stretch of text asks for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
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

impl Typefaces {
    /// `None` if one of the fonts cannot be used.
    pub fn new(own: Vec<Font>) -> Option<Self> {
        let (fonts, mut database, mut all) = (Fonts::as_designed(own)?, Database::new(), Vec::new());
        for (index, font) in fonts.designed().enumerate() {
            let id = *database.load_font_source(Source::Binary(Arc::new(Bytes(font.clone())))).first()?;
            let slanted =
                database.push_face_info(FaceInfo { families: Vec::new(), ..database.face(id)?.clone() });
            all.extend([(id, false), (slanted, true)].map(|(id, is_slanted)| Typeface {
                id,
                font: font.clone(),
                face: Face::Designed(index),
                is_slanted,
                ascent: ascent(font),
            }));
        }
        Some(Self { fonts, database: database.into(), all })
    }

    pub(super) fn by_id(&self, id: ID) -> &Typeface {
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

    pub fn select(&self, Request { font, bolder, italic }: Request) -> &Typeface {
        let (family, one) = self.family(font.families()).unwrap_or((USUAL_FAMILY, None));
        let weight = one.filter(|_| font.weight() == 400).map_or(font.weight(), |face| face.weight.0);
        let is_italic =
            font.style() != FontStyle::Normal || one.is_some_and(|face| face.style != Style::Normal);
        let is_italic = is_italic != italic;
        let query = Query {
            families: &[Family::Name(family)],
            weight: Weight(if bolder { (weight + 300).min(900) } else { weight }),
            stretch: one.map_or(font.stretch().into(), |face| face.stretch),
            style: if is_italic { Style::Italic } else { Style::Normal },
        };
        let found = self.database.query(&query).and_then(|id| self.database.face(id));
        let found = found.expect("the family has a font");
        let (face, is_slanted) = (self.by_id(found.id).face, is_italic && found.style == Style::Normal);
        let is_it = |typeface: &&Typeface| (typeface.face, typeface.is_slanted) == (face, is_slanted);
        self.all.iter().find(is_it).expect("every font is there both ways")
    }

    pub(super) fn fallback(&self, character: char, tried: &[ID]) -> Option<ID> {
        let has_it = |typeface: &&Typeface| typeface.font.face().charmap().map(character).is_some();
        let found = self.all.iter().filter(|it| !it.is_slanted && !tried.contains(&it.id)).find(has_it);
        if found.is_none() {
            self.fonts.note_missing(MissingGlyph::InEveryFont(character));
        }
        found.map(|typeface| typeface.id)
    }
}
