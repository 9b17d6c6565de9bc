//! The typefaces, and shaping with them.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use rustc_hash::FxHashMap;
use skrifa::MetadataProvider;

use super::TextLine;
use crate::frame::{Color, Font, Glyph, GlyphRun};
use crate::geometry::{Mm, Point};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    /// Labels and captions.
    Sans,
    /// Values and headings.
    SansBold,
    /// Running text.
    Serif,
    SerifBold,
    SerifItalic,
    /// One of [`Fonts::as_designed`], set as a drawing program sets it: with ligatures and its own spaces.
    Designed(usize),
}

impl Face {
    fn index(self) -> usize {
        match self {
            Self::Sans => 0,
            Self::SansBold => 1,
            Self::Serif => 2,
            Self::SerifBold => 3,
            Self::SerifItalic => 4,
            Self::Designed(index) => BUILT_IN.len() + index,
        }
    }
}

/// In the order of [`Face`].
const BUILT_IN: [&[u8]; 5] = [
    include_bytes!("../../templates/fonts/Jost-Regular.ttf"),
    include_bytes!("../../templates/fonts/Jost-SemiBold.ttf"),
    include_bytes!("../../templates/fonts/Literata-Regular.ttf"),
    include_bytes!("../../templates/fonts/Literata-Bold.ttf"),
    include_bytes!("../../templates/fonts/Literata-Italic.ttf"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TextStyle {
    pub face: Face,
    pub size: Mm,
    pub color: Color,
    /// Extra space after each glyph, in ems.
    pub tracking: f32,
}

impl TextStyle {
    pub const fn new(face: Face, size: Mm, color: Color) -> Self {
        Self { face, size, color, tracking: 0.0 }
    }

    pub const fn tracked(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }
}

pub struct Fonts {
    /// By face.
    shapers: Vec<Shaper>,
    /// A user's own font, which stands in for [`Face::SansBold`].
    custom: Option<Shaper>,
    missing_glyphs: Mutex<BTreeSet<MissingGlyph>>,
    /// By face.
    words: Vec<RwLock<FxHashMap<Box<str>, Arc<TextLine>>>>,
}

/// A character that a font was asked for and does not have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MissingGlyph {
    /// A built-in font stood in.
    InCustomFont(char),
    /// It is left out.
    InEveryFont(char),
}

impl Fonts {
    pub fn new(custom: Option<Font>) -> Self {
        let mut built_in =
            BUILT_IN.map(|data| Font::parse(data).and_then(Shaper::new).expect("the built-in fonts parse"));
        // Jost's hyphen runs into its neighbours, and is lost in a file name.
        for face in [Face::Sans, Face::SansBold] {
            built_in[face.index()].hyphen_bearing = 0.05;
        }
        Self {
            shapers: built_in.into(),
            custom: custom.and_then(Shaper::new),
            missing_glyphs: Mutex::default(),
            words: BUILT_IN.map(|_| RwLock::default()).into(),
        }
    }

    /// The built-in fonts and then `own`, as [`Face::Designed`]. `None` if one cannot be shaped with.
    pub fn as_designed(own: Vec<Font>) -> Option<Self> {
        let mut fonts = Self::new(None);
        let built_in: Vec<Font> = fonts.shapers.iter().map(|shaper| shaper.font.clone()).collect();
        for font in built_in.into_iter().chain(own) {
            fonts.shapers.push(Shaper { has_ligatures: true, ..Shaper::new(font)? });
            fonts.words.push(RwLock::default());
        }
        Some(fonts)
    }

    /// In the order of [`Face::Designed`].
    pub fn designed(&self) -> impl Iterator<Item = &Font> {
        self.shapers[BUILT_IN.len()..].iter().map(|shaper| &shaper.font)
    }

    /// Shapes `text` as one line. Characters that the face lacks come from another.
    pub fn line(&self, text: &str, style: TextStyle) -> TextLine {
        let first = self.first_choice(style.face);
        let mut line = TextLine::empty(self.cap_height(style));
        match first.shape(text, style) {
            Some(run) => line.push(run),
            None => self.shape_with_fallbacks(text, style, &mut line),
        }
        line
    }

    /// As [`Fonts::line`], set smaller if that is what it takes to fit `width`.
    pub fn line_within(&self, text: &str, style: TextStyle, width: Mm) -> TextLine {
        let line = self.line(text, style);
        if line.width.fits(width) {
            return line;
        }
        self.line(text, TextStyle { size: style.size * (width.max(Mm(0.1)) / line.width), ..style })
    }

    /// A word at a size of 1 mm, shaped once however often it occurs.
    pub(super) fn word(&self, word: &str, face: Face) -> Arc<TextLine> {
        let words = &self.words[face.index()];
        if let Some(known) = words.read().unwrap_or_else(PoisonError::into_inner).get(word) {
            return known.clone();
        }
        let shaped = Arc::new(self.line(word, TextStyle::new(face, Mm(1.0), Color::WHITE)));
        words.write().unwrap_or_else(PoisonError::into_inner).insert(word.into(), shaped.clone());
        shaped
    }

    pub fn cap_height(&self, style: TextStyle) -> Mm {
        style.size * self.first_choice(style.face).font.cap_height()
    }

    /// What the fonts have lacked so far.
    pub fn missing_glyphs(&self) -> Vec<MissingGlyph> {
        self.missing_glyphs.lock().unwrap_or_else(PoisonError::into_inner).iter().copied().collect()
    }

    pub fn note_missing(&self, glyph: MissingGlyph) {
        self.missing_glyphs.lock().unwrap_or_else(PoisonError::into_inner).insert(glyph);
    }

    fn first_choice(&self, face: Face) -> &Shaper {
        self.custom.as_ref().filter(|_| face == Face::SansBold).unwrap_or(&self.shapers[face.index()])
    }

    fn shape_with_fallbacks(&self, text: &str, style: TextStyle, line: &mut TextLine) {
        let widest = if style.face == Face::SansBold { Face::SerifBold } else { Face::Serif };
        let usual = if let Face::Designed(_) = style.face { Face::Sans } else { style.face };
        let chain =
            [self.first_choice(style.face), &self.shapers[usual.index()], &self.shapers[widest.index()]];
        let charmaps = chain.map(|shaper| shaper.font.face().charmap());
        let mut pieces: Vec<(usize, String)> = Vec::new();
        for character in text.chars().map(plain_equivalent) {
            let choice =
                charmaps.iter().position(|charmap| charmap.map(character).is_some_and(|id| id.to_u32() != 0));
            let missing = match choice {
                None => Some(MissingGlyph::InEveryFont(character)),
                Some(1..) if chain[0].font != chain[1].font => Some(MissingGlyph::InCustomFont(character)),
                Some(_) => None,
            };
            missing.into_iter().for_each(|missing| self.note_missing(missing));
            match (choice, pieces.last_mut()) {
                (None, _) => {}
                (Some(choice), Some((last, piece))) if *last == choice => piece.push(character),
                (Some(choice), _) => pieces.push((choice, character.into())),
            }
        }
        for run in pieces.iter().filter_map(|(choice, piece)| chain[*choice].shape(piece, style)) {
            line.push(run);
        }
    }
}

fn plain_equivalent(character: char) -> char {
    match character {
        '\u{2010}' | '\u{2011}' => '-',
        _ if character.is_whitespace() || character.is_control() => ' ',
        _ => character,
    }
}

/// One font, with its shaping plans made once.
struct Shaper {
    font: Font,
    tables: harfrust::Font,
    /// For Latin and for Cyrillic text.
    plans: [OnceLock<ShapePlan>; 2],
    /// Extra space on each side of a hyphen, in ems.
    hyphen_bearing: f32,
    has_ligatures: bool,
}

impl Shaper {
    fn new(font: Font) -> Option<Self> {
        let tables = match font.data() {
            std::borrow::Cow::Borrowed(data) => harfrust::Font::new(*data, 0),
            std::borrow::Cow::Owned(data) => {
                harfrust::Font::new(Arc::new(data.clone()) as Arc<dyn AsRef<[u8]> + Send + Sync>, 0)
            }
        }?;
        Some(Self { font, tables, plans: Default::default(), hyphen_bearing: 0.0, has_ligatures: false })
    }

    /// `None` if the font lacks a character.
    fn shape(&self, text: &str, style: TextStyle) -> Option<GlyphRun> {
        let cyrillic = text.chars().any(|character| ('\u{400}'..='\u{52F}').contains(&character));
        let script = Script::from_iso15924_tag(Tag::new(if cyrillic { b"Cyrl" } else { b"Latn" }));
        // Without ligatures, text copied from a PDF is spelled as it was written.
        let features =
            [b"liga", b"calt"].map(|tag| Feature::new(Tag::new(tag), self.has_ligatures.into(), ..));
        let plan = self.plans[usize::from(cyrillic)]
            .get_or_init(|| ShapePlan::new(&self.tables, Direction::LeftToRight, script, None, &features));
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_script(script);
        let options = ShapeOptions::new().plan(Some(plan)).features(&features);
        harfrust::shape(&ShaperFont::new(&self.tables), &mut buffer, options).ok()?;

        let ems = |units: i32| (f64::from(units) / self.font.units_per_em()) as f32;
        let infos = buffer.glyph_infos();
        let mut glyphs = Vec::with_capacity(infos.len());
        for (index, (info, position)) in infos.iter().zip(buffer.glyph_positions()).enumerate() {
            let rest = &text[info.cluster as usize..];
            let bearing = if rest.starts_with('-') { self.hyphen_bearing } else { 0.0 };
            // An option's `--` must not read as a dash.
            let parting = if rest.starts_with("--") { 0.1 - bearing } else { bearing };
            glyphs.push(Glyph {
                id: u16::try_from(info.glyph_id).ok().filter(|id| *id != 0)?,
                advance: ems(position.x_advance) + style.tracking + bearing + parting,
                offset: (ems(position.x_offset) + bearing, -ems(position.y_offset)),
                text: info.cluster..infos.get(index + 1).map_or(text.len() as u32, |next| next.cluster),
            });
        }
        let (font, text) = (self.font.clone(), text.to_owned());
        Some(GlyphRun { origin: Point::ORIGIN, font, size: style.size, color: style.color, text, glyphs })
    }
}
