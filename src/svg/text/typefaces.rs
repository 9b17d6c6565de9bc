//! Chooses the font for a drawing's text: among the built-in fonts, then the kit's, then the system's.

use std::sync::Arc;

use resvg::usvg::fontdb::{self, Database, FaceInfo, Family, ID, Query, Style, Weight};
use resvg::usvg::{self, FontFamily, FontOpticalSizing, FontStyle, TextSpan};
use skrifa::Tag;
use skrifa::raw::TableProvider;

use super::settings::axes;
use crate::diagnostic::{Diagnostic, Source, nearest, quoted};
use crate::frame::Font;
use crate::hash::Cache;
use crate::text::markdown::Emphasis;
use crate::text::{Fonts, built_in};
use crate::world::SystemFonts;

pub const DEFAULT_FAMILY: &str = "Jost";
const SERIF_FAMILY: &str = "Literata";
/// The generic families that usvg takes for the names of fonts.
const GENERIC_SANS: [&str; 6] =
    ["sans", "sans serif", "system-ui", "ui-sans-serif", "ui-monospace", "ui-rounded"];
const GENERIC_SERIF: [&str; 2] = ["serif", "ui-serif"];
const ITALIC_AXIS: Tag = Tag::new(b"ital");
const SLANT_AXIS: Tag = Tag::new(b"slnt");
/// What a cell's bold adds to a weight.
const BOLD_STEP: u16 = 300;

pub struct Typefaces {
    pub fonts: Fonts,
    /// The built-in fonts and the kit's.
    database: Database,
    listed: Vec<(ID, Font)>,
    /// What each name in a `font-family` has turned out to mean.
    families: Cache<String, Option<Arc<FoundFamily>>>,
}

/// The font that a span of text is set in, at its weight.
#[derive(Clone)]
pub struct Typeface {
    pub font: Font,
    /// The weight that the text asks for.
    pub weight: u16,
    /// Whether an upright font has to be slanted, because the family has no italic.
    pub is_slanted: bool,
    /// Whether a cell's bold has to be thickened, because the family has no bold.
    pub is_thickened: bool,
    /// The share of the em that lies above the baseline, as Inkscape reckons it.
    pub ascent: f64,
}

struct FoundFamily {
    name: String,
    /// Set if the drawing named one font of the family, by its PostScript name.
    member: Option<FaceInfo>,
    is_system: bool,
}

/// Programs write one name as `Jost SemiBold` and as `Jost-SemiBold`.
fn is_same_name(first: &str, second: &str) -> bool {
    let letters =
        |name| str::chars(name).filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase);
    letters(first).eq(letters(second))
}

/// Looks for a family of this name, and failing that for one font.
fn find_named(database: &Database, wanted: &str, is_system: bool) -> Option<FoundFamily> {
    let mut families = database.faces().flat_map(|face| &face.families);
    if let Some((name, _)) = families.find(|(name, _)| is_same_name(name, wanted)) {
        return Some(FoundFamily { name: name.clone(), member: None, is_system });
    }
    let face = database.faces().find(|face| is_same_name(&face.post_script_name, wanted))?;
    Some(FoundFamily { name: face.families.first()?.0.clone(), member: Some(face.clone()), is_system })
}

fn ascent(font: &Font) -> f64 {
    let face = font.face();
    let typographic = face.os2().map(|table| [table.s_typo_ascender(), table.s_typo_descender()]);
    let [above, below] = typographic.unwrap_or_default().map(|units| f64::from(units).abs());
    if above > 0.0 { above / (above + below) } else { 0.8 }
}

impl Typefaces {
    /// Lists the built-in fonts and a user's `own`. Returns `None` if one of them has no name.
    pub fn new(own: Vec<Font>, system: Arc<SystemFonts>) -> Option<Self> {
        let mut database = Database::new();
        let mut listed = Vec::new();
        let fonts: Vec<Font> = built_in::all().chain(own.iter().cloned()).collect();
        for in_file in fonts.chunk_by(|_, next| next.index() > 0) {
            let ids = database.load_font_source(fontdb::Source::Binary(Arc::new(in_file[0].data().clone())));
            for font in in_file {
                let has_index = |id: &&ID| database.face(**id).is_some_and(|face| face.index == font.index());
                listed.push((*ids.iter().find(has_index)?, font.clone()));
            }
        }
        let fonts = Fonts::new(None).with_own(own).with_system(system);
        Some(Self { fonts, database, listed, families: Cache::default() })
    }

    pub fn in_language(self, tag: &str) -> Self {
        Self { fonts: self.fonts.in_language(tag), ..self }
    }

    fn find_family(&self, family: &FontFamily) -> Option<Arc<FoundFamily>> {
        let is_among = |name, generics: &[&str]| generics.iter().any(|generic| is_same_name(name, generic));
        let name = match family {
            FontFamily::Named(name) if is_among(name, &GENERIC_SANS) => DEFAULT_FAMILY,
            FontFamily::Named(name) if is_among(name, &GENERIC_SERIF) => SERIF_FAMILY,
            FontFamily::Named(name) => name,
            FontFamily::Serif | FontFamily::Cursive => SERIF_FAMILY,
            FontFamily::SansSerif | FontFamily::Fantasy | FontFamily::Monospace => DEFAULT_FAMILY,
        };
        self.families.known(name).cloned().unwrap_or_else(|| {
            self.families.get(name.to_owned(), || {
                let in_system = || find_named(self.fonts.system().database(), name, true);
                find_named(&self.database, name, false).or_else(in_system).map(Arc::new)
            })
        })
    }

    /// The misprint of a style whose first family is found nowhere, nor any other that it calls by name.
    pub(super) fn missing_family(&self, style: &TextSpan, drawing: &Source) -> Option<Diagnostic> {
        let families = style.font().families();
        let FontFamily::Named(first) = families.first()? else { return None };
        let mut named = families.iter().filter(|family| matches!(family, FontFamily::Named(_)));
        if named.any(|family| {
            self.find_family(family)
                .is_some_and(|found| self.select(&found, style.font(), 400, false).is_some())
        }) {
            return None;
        }
        let faces = self.database.faces().chain(self.fonts.system().database().faces());
        let mut known: Vec<&str> =
            faces.flat_map(|face| &face.families).map(|(name, _)| name.as_str()).collect();
        known.sort_unstable();
        let cure = "install it, or list its file in the kit file: fonts = [\"name.ttf\"]. Jost and Literata are built in";
        let hint = match nearest(first, known) {
            Some(name) => format!("did you mean {}? Otherwise {cure}", quoted(name)),
            None => cure.to_owned(),
        };
        let message = format!("there is no font {} in the kit or on this computer", quoted(first));
        let misprint = Diagnostic::new(message).hint(hint).misprint();
        Some(match drawing.text.find(first.as_str()) {
            Some(at) => drawing.locate(at..at + first.len(), misprint),
            None => misprint.in_file(&drawing.path),
        })
    }

    /// A cell's italics make upright text italic, and italic text upright.
    pub(super) fn typeface(&self, span: &TextSpan, emphasis: Emphasis) -> Typeface {
        let style = span.font();
        let default = FontFamily::SansSerif;
        let mut families =
            style.families().iter().chain([&default]).filter_map(|family| self.find_family(family));
        let found = families.find_map(|family| {
            let mut weight = match &family.member {
                Some(face) if style.weight() == Weight::NORMAL.0 => face.weight.0,
                _ => style.weight(),
            };
            if emphasis.bold {
                weight = (weight + BOLD_STEP).min(900);
            }
            let is_styled_italic = style.style() != FontStyle::Normal
                || family.member.as_ref().is_some_and(|face| face.style != Style::Normal);
            let is_italic = is_styled_italic != emphasis.italic;
            Some((self.select(&family, style, weight, is_italic)?, weight, is_italic))
        });
        let ((font, face), weight, is_italic) = found.expect("the default family is built in");

        let mut settings = Vec::new();
        if span.font_optical_sizing() == FontOpticalSizing::Auto {
            settings.push((Tag::new(b"opsz"), span.font_size().get()));
        }
        settings.extend(axes(style).iter().map(|axis| (Tag::new(&axis.tag), axis.value)));
        if emphasis.bold {
            settings.push((Font::WEIGHT_AXIS, weight.into()));
        }
        if emphasis.italic {
            settings.push((ITALIC_AXIS, is_italic.into()));
        }
        let has_sloping_axis =
            font.has_axis(ITALIC_AXIS) || style.style() == FontStyle::Oblique && font.has_axis(SLANT_AXIS);
        let has_bold =
            face.weight >= Weight::SEMIBOLD || face.weight.0 >= weight || font.has_axis(Font::WEIGHT_AXIS);
        Typeface {
            weight,
            is_slanted: is_italic && face.style == Style::Normal && !has_sloping_axis,
            is_thickened: emphasis.bold && !has_bold,
            ascent: ascent(&font),
            font: font.varied(settings),
        }
    }

    /// The font of a family that comes nearest to a style. Returns `None` if it cannot be read.
    fn select(
        &self,
        family: &FoundFamily,
        style: &usvg::Font,
        weight: u16,
        is_italic: bool,
    ) -> Option<(Font, &FaceInfo)> {
        let database = if family.is_system { self.fonts.system().database() } else { &self.database };
        let id = database.query(&Query {
            families: &[Family::Name(&family.name)],
            weight: Weight(weight),
            stretch: family.member.as_ref().map_or(style.stretch().into(), |face| face.stretch),
            style: if is_italic { Style::Italic } else { Style::Normal },
        })?;
        let font = if family.is_system {
            self.fonts.system().open(id)?
        } else {
            self.listed.iter().find(|(listed, _)| *listed == id)?.1.clone()
        };
        Some((font, database.face(id)?))
    }
}
