//! Holds the fonts of a job, and shapes a line or a word in them.

use std::sync::{Arc, Mutex};

use harfrust::Language;
use skrifa::MetadataProvider;

use super::TextLine;
use super::built_in::{MORE_SANS, SANS, SERIF, SERIF_ITALIC};
use super::cascade::Cascade;
use super::missing::Notes;
use super::scripts::{Directions, takes_tracking};
use super::shaper::{Features, ShapedGlyph, Shaper};
use super::system::SystemLibrary;
use crate::frame::{Color, Font, Glyph, GlyphRun};
use crate::geometry::{Mm, Point};
use crate::hash::{Cache, Digest};
use crate::world::SystemFonts;

/// A role that text plays, by which its font is chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    /// For labels and captions.
    Sans,
    /// For values and headings.
    SansBold,
    /// For running text.
    Serif,
    SerifBold,
    SerifItalic,
    /// A font that a drawing names, from [`Fonts::designed`]. Its spaces are kept as they are.
    Designed(Digest),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TextStyle {
    pub face: Face,
    pub size: Mm,
    pub color: Color,
    /// Extra space after each glyph, in ems.
    pub tracking: f32,
    /// Extra space after each space, in ems.
    pub word_spacing: f32,
}

impl TextStyle {
    pub const fn new(face: Face, size: Mm, color: Color) -> Self {
        Self { face, size, color, tracking: 0.0, word_spacing: 0.0 }
    }

    pub const fn tracked(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    /// The extra space after a glyph that stands for `cluster`, in ems.
    pub fn spacing_after(&self, cluster: &str) -> f32 {
        let tracking = if self.tracking != 0.0 && takes_tracking(cluster) { self.tracking } else { 0.0 };
        tracking + if matches!(cluster, " " | "\u{A0}") { self.word_spacing } else { 0.0 }
    }
}

pub struct Fonts {
    sans: FaceFonts,
    sans_bold: FaceFonts,
    serif: FaceFonts,
    serif_bold: FaceFonts,
    serif_italic: FaceFonts,
    designed: Cache<Digest, FaceFonts>,
    /// A user's fonts, which set what a face lacks.
    own: Vec<Font>,
    system: SystemLibrary,
    language: Option<Language>,
    pub(super) notes: Mutex<Notes>,
}

/// The fonts behind a [`Face`], with the words that they have shaped so far.
struct FaceFonts {
    cascade: Cascade,
    left_to_right_words: Cache<Box<str>, Vec<ShapedGlyph>>,
    right_to_left_words: Cache<Box<str>, Vec<ShapedGlyph>>,
}

impl FaceFonts {
    fn new(first: Shaper, weight: f32) -> Self {
        Self {
            cascade: Cascade::new(first, weight),
            left_to_right_words: Cache::default(),
            right_to_left_words: Cache::default(),
        }
    }
}

impl Fonts {
    /// `own` holds the fonts of a user's file. The one nearest in weight is used for [`Face::SansBold`].
    pub fn new(own: impl IntoIterator<Item = Font>) -> Self {
        let plain = |font: &Font| Shaper::new(font.clone(), Features::default());
        // Jost's hyphen runs into its neighbours, and is lost in a file name.
        let sans = |font| plain(font).with_hyphen_bearing(0.05);
        let own = Vec::from_iter(own);
        let custom = own.iter().min_by_key(|font| font.distance_from(Font::HEADING_WEIGHT)).map(|font| {
            let features = Features { settings: vec![(*b"lnum", 1)], ..Features::default() };
            Shaper::new(font.varied([(Font::WEIGHT_AXIS, Font::HEADING_WEIGHT)]), features)
        });
        Self {
            sans: FaceFonts::new(sans(&SANS[0]), 400.0),
            sans_bold: FaceFonts::new(custom.unwrap_or_else(|| sans(&SANS[1])), Font::HEADING_WEIGHT),
            serif: FaceFonts::new(plain(&SERIF[0]), 400.0),
            serif_bold: FaceFonts::new(plain(&SERIF[1]), 700.0),
            serif_italic: FaceFonts::new(plain(&SERIF_ITALIC), 400.0),
            designed: Cache::default(),
            own,
            system: SystemLibrary::default(),
            language: None,
            notes: Mutex::default(),
        }
    }

    /// Adds more of a user's fonts, to fall back on.
    pub fn with_own(mut self, more: Vec<Font>) -> Self {
        self.own.extend(more);
        self
    }

    /// Lets the system's fonts set what all others lack.
    pub fn with_system(self, fonts: Arc<SystemFonts>) -> Self {
        Self { system: SystemLibrary::new(fonts), ..self }
    }

    /// Whether the built-in fonts have every character of `text`, so that it can be set on any computer.
    pub fn are_enough_for(text: &str) -> bool {
        let has = |font: &Font, character: char| font.face().charmap().map(character).is_some();
        text.chars().all(|character| has(&SANS[0], character) || has(&MORE_SANS[0], character))
    }

    pub fn system(&self) -> &SystemLibrary {
        &self.system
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
        let key = Digest::of((font.digest(), weight.to_bits(), &features));
        self.designed.get_ref(key, || FaceFonts::new(Shaper::new(font, features), weight));
        Face::Designed(key)
    }

    /// The glyphs of one line, from left to right. Each of `faces` sets the text up to the byte beside it.
    pub fn glyphs(
        &self,
        text: &str,
        faces: &[(usize, Face)],
        starts_on_the_right: Option<bool>,
    ) -> Vec<ShapedGlyph> {
        let directions = Directions::of(text, starts_on_the_right);
        let mut letters = Vec::with_capacity(text.len());
        let mut start = 0;
        while let Some(&(end_of_face, face)) = faces.get(faces.partition_point(|(end, _)| *end <= start)) {
            let (end, is_reversed) = directions.first_stretch(start..end_of_face);
            for mut letter in self.word(&text[start..end], face, is_reversed).iter().cloned() {
                letter.glyph.text.start += start as u32;
                letter.glyph.text.end += start as u32;
                letters.push(letter);
            }
            start = end;
        }
        directions.reorder(&mut letters, ShapedGlyph::byte);
        letters
    }

    /// Shapes `text` as one line. Characters that the face lacks come from another.
    pub fn line(&self, text: &str, style: TextStyle) -> TextLine {
        let mut line = TextLine::empty(self.cap_height(style));
        let TextStyle { size, color, .. } = style;
        for letters in self.glyphs(text, &[(text.len(), style.face)], None).chunk_by(|a, b| a.font == b.font)
        {
            let font = letters[0].font.clone();
            let mut run_text = String::with_capacity(text.len());
            let mut glyphs = Vec::with_capacity(letters.len());
            for letter in letters {
                let cluster = letter.text(text);
                let advance = letter.glyph.advance + style.spacing_after(cluster);
                let start = run_text.len() as u32;
                run_text += cluster;
                glyphs.push(Glyph { advance, text: start..run_text.len() as u32, ..letter.glyph });
            }
            line.push(GlyphRun { origin: Point::ORIGIN, font, size, color, text: run_text, glyphs });
        }
        line
    }

    /// Shapes a word or a line that runs in one direction, once however often it occurs. It comes in reading order.
    pub(super) fn word(&self, word: &str, face: Face, is_reversed: bool) -> &[ShapedGlyph] {
        let fonts = self.fonts_of(face);
        let words = if is_reversed { &fonts.right_to_left_words } else { &fonts.left_to_right_words };
        // Looking first spares the key's allocation for a word that is known.
        words
            .known(word)
            .unwrap_or_else(|| words.get_ref(word.into(), || fonts.cascade.shape(word, is_reversed, self)))
    }

    pub fn cap_height(&self, style: TextStyle) -> Mm {
        style.size * self.fonts_of(style.face).cascade.first.font.cap_height()
    }

    fn fonts_of(&self, face: Face) -> &FaceFonts {
        match face {
            Face::Sans => &self.sans,
            Face::SansBold => &self.sans_bold,
            Face::Serif => &self.serif,
            Face::SerifBold => &self.serif_bold,
            Face::SerifItalic => &self.serif_italic,
            Face::Designed(key) => self.designed.known(&key).expect("the face comes from these fonts"),
        }
    }
}
