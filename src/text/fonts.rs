//! The typefaces of a job, and setting a line in them.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use harfrust::Language;
use rustc_hash::FxHashMap;

use super::TextLine;
use super::built_in::{SANS, SERIF, SERIF_ITALIC};
use super::cascade::Cascade;
use super::missing::Notes;
use super::scripts::{Directions, takes_tracking};
use super::shaper::{Features, Letter, Shaper};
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
    /// One from [`Fonts::designed`], set as a drawing program sets it: with its own spaces.
    Designed(usize),
}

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
    /// In the order of [`Face`].
    usual: [Arc<Typeface>; 5],
    designed: RwLock<Vec<Arc<Typeface>>>,
    /// A user's fonts, which set what a face lacks.
    own: Vec<Font>,
    language: Option<Language>,
    pub(super) notes: Mutex<Notes>,
}

type Words = FxHashMap<Box<str>, Arc<[Letter]>>;

struct Typeface {
    cascade: Cascade,
    /// Those that run to the right, and those that run to the left.
    words: [RwLock<Words>; 2],
}

impl Typeface {
    fn new(first: Shaper, weight: f32) -> Arc<Self> {
        Arc::new(Self { cascade: Cascade::new(first, weight), words: Default::default() })
    }
}

impl Fonts {
    /// `own` is the fonts of a user's file. The one that fits best takes the place of [`Face::SansBold`].
    pub fn new(own: impl IntoIterator<Item = Font>) -> Self {
        let plain = |font: &Font| Shaper::new(font.clone(), Features::default());
        // Jost's hyphen runs into its neighbours, and is lost in a file name.
        let sans = |font| plain(font).with_hyphen_bearing(0.05);
        let own = Vec::from_iter(own);
        let custom = own.iter().min_by_key(|font| font.distance_from(Font::HEADING_WEIGHT)).map(|font| {
            let features = Features { lining_figures: true, ..Features::default() };
            Shaper::new(font.varied([(Font::WEIGHT_AXIS, Font::HEADING_WEIGHT)]), features)
        });
        let usual = [
            Typeface::new(sans(&SANS[0]), 400.0),
            Typeface::new(custom.unwrap_or_else(|| sans(&SANS[1])), Font::HEADING_WEIGHT),
            Typeface::new(plain(&SERIF[0]), 400.0),
            Typeface::new(plain(&SERIF[1]), 700.0),
            Typeface::new(plain(&SERIF_ITALIC), 400.0),
        ];
        Self { usual, designed: RwLock::default(), own, language: None, notes: Mutex::default() }
    }

    /// With more of a user's fonts, for whatever they have and a face lacks.
    pub fn with_own(mut self, more: Vec<Font>) -> Self {
        self.own.extend(more);
        self
    }

    /// A font may have other forms for a language, as for Serbian, or for Chinese beside Japanese.
    pub fn in_language(self, tag: &str) -> Self {
        Self { language: Language::new(tag), ..self }
    }

    pub fn own(&self) -> &[Font] {
        &self.own
    }

    pub(super) fn language(&self) -> Option<&Language> {
        self.language.as_ref()
    }

    /// The face for a font that a drawing names. What it lacks is set at about `weight`.
    pub fn designed(&self, font: Font, weight: f32, features: Features) -> Face {
        let mut all = self.designed.write().unwrap_or_else(PoisonError::into_inner);
        let is_it = |known: &Arc<Typeface>| {
            let Cascade { first, weight: own, .. } = &known.cascade;
            first.font == font && first.features == features && *own == weight
        };
        Face::Designed(all.iter().position(is_it).unwrap_or_else(|| {
            all.push(Typeface::new(Shaper::new(font, features), weight));
            all.len() - 1
        }))
    }

    /// The glyphs of one line, from left to right.
    fn letters(&self, text: &str, face: Face) -> Vec<Letter> {
        let typeface = self.typeface(face);
        let directions = Directions::of(text);
        let mut letters = Vec::new();
        let mut start = 0;
        while start < text.len() {
            let (end, is_reversed) = directions.first_stretch(start..text.len());
            letters.extend(typeface.cascade.shape(&text[start..end], is_reversed, self).into_iter().map(
                |mut it| {
                    it.glyph.text = it.glyph.text.start + start as u32..it.glyph.text.end + start as u32;
                    it
                },
            ));
            start = end;
        }
        directions.reorder(&mut letters, Letter::byte);
        letters
    }

    /// Shapes `text` as one line. Characters that the face lacks come from another.
    pub fn line(&self, text: &str, style: TextStyle) -> TextLine {
        let mut line = TextLine::empty(self.cap_height(style));
        let TextStyle { size, color, .. } = style;
        for letters in self.letters(text, style.face).chunk_by(|a, b| a.font == b.font) {
            let font = letters[0].font.clone();
            let mut own = String::with_capacity(text.len());
            let glyph = |letter: &Letter| {
                let start = own.len() as u32;
                let cluster = letter.text(text);
                own += cluster;
                let tracking =
                    if style.tracking != 0.0 && takes_tracking(cluster) { style.tracking } else { 0.0 };
                Glyph {
                    advance: letter.glyph.advance + tracking,
                    text: start..own.len() as u32,
                    ..letter.glyph
                }
            };
            let glyphs = letters.iter().map(glyph).collect();
            line.push(GlyphRun { origin: Point::ORIGIN, font, size, color, text: own, glyphs });
        }
        line
    }

    /// A word of one direction in the order of reading, shaped once however often it occurs.
    pub(super) fn word(&self, word: &str, face: Face, is_reversed: bool) -> Arc<[Letter]> {
        let typeface = self.typeface(face);
        let words = &typeface.words[usize::from(is_reversed)];
        if let Some(known) = words.read().unwrap_or_else(PoisonError::into_inner).get(word) {
            return known.clone();
        }
        let shaped: Arc<[Letter]> = typeface.cascade.shape(word, is_reversed, self).into();
        words.write().unwrap_or_else(PoisonError::into_inner).insert(word.into(), shaped.clone());
        shaped
    }

    pub fn cap_height(&self, style: TextStyle) -> Mm {
        style.size * self.typeface(style.face).cascade.first.font.cap_height()
    }

    fn typeface(&self, face: Face) -> Arc<Typeface> {
        match face {
            Face::Sans => self.usual[0].clone(),
            Face::SansBold => self.usual[1].clone(),
            Face::Serif => self.usual[2].clone(),
            Face::SerifBold => self.usual[3].clone(),
            Face::SerifItalic => self.usual[4].clone(),
            Face::Designed(index) => {
                self.designed.read().unwrap_or_else(PoisonError::into_inner)[index].clone()
            }
        }
    }
}
