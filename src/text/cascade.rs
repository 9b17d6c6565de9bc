//! Shapes text in one font, and falls back on others for the characters that it lacks.

use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use harfrust::Direction;
use unicode_normalization::UnicodeNormalization;

use super::accents::{self, is_accent};
use super::built_in::{MORE_SANS, SANS, SERIF, SYMBOLS};
use super::missing::MissingGlyph;
use super::shaper::{Passage, ShapedGlyph, Shaper};
use super::{Fonts, scripts};
use crate::frame::{Font, Glyph};
use crate::hash::{Cache, Digest};

/// A font, with the fonts to fall back on for the characters that it lacks.
pub struct Cascade {
    pub first: Arc<Shaper>,
    /// The weight that the fallback fonts are chosen to match.
    pub weight: f32,
    fallbacks: OnceLock<Vec<Arc<Shaper>>>,
    /// The system's fonts that have been needed so far.
    of_system: Cache<Digest, Arc<Shaper>>,
}

/// A base character and its marks, shaped.
struct Cluster {
    /// The one font that sets it all. Without one, the cluster is not shaped again with its neighbours.
    shaper: Option<Arc<Shaper>>,
    range: Range<usize>,
    letters: Vec<ShapedGlyph>,
}

impl Cascade {
    pub fn new(first: Shaper, weight: f32) -> Self {
        Self { first: first.into(), weight, fallbacks: OnceLock::new(), of_system: Cache::default() }
    }

    /// Shapes text that all runs in one direction. The letters come in reading order.
    pub fn shape(&self, text: &str, is_reversed: bool, fonts: &Fonts) -> Vec<ShapedGlyph> {
        let direction = if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut letters = Vec::new();
        for (part, script) in scripts::stretches(text) {
            let passage = Passage { text, script, direction, language: fonts.language() };
            let whole = self.first.shape(passage, part.clone());
            letters.extend(whole.unwrap_or_else(|| self.shape_with_fallbacks(passage, part, fonts)));
        }
        let mut clusters = letters.chunk_by_mut(|a, b| a.byte() == b.byte()).peekable();
        while let Some(cluster) = clusters.next() {
            let start = cluster[0].byte();
            let end = clusters.peek().map_or(text.len(), |next| next[0].byte());
            accents::place_accents(cluster, &text[start..end]);
            if let Some(character) = text[start..end].chars().next()
                && (self.first.font.is_coloured(character) || cluster[0].font.is_coloured(character))
            {
                fonts.note_missing(MissingGlyph::Coloured(character));
            }
            cluster[cluster.len() - 1].glyph.text.end = end as u32;
        }
        for run in letters.chunk_by(|a, b| a.font == b.font) {
            fonts.note_use(&run[0].font);
        }
        letters
    }

    /// Shapes text that the first font cannot set whole, by choosing a font for each cluster.
    fn shape_with_fallbacks(&self, passage: Passage, part: Range<usize>, fonts: &Fonts) -> Vec<ShapedGlyph> {
        let clusters: Vec<_> = scripts::clusters(passage.text, part)
            .map(|range| self.shape_cluster(passage, range, fonts))
            .collect();
        let share_a_font = |a: &Cluster, b: &Cluster| {
            a.shaper.as_ref().zip(b.shaper.as_ref()).is_some_and(|(a, b)| a.font == b.font)
        };
        let mut letters = Vec::new();
        for run in clusters.chunk_by(share_a_font) {
            // Neighbours in one font are shaped again together, so that they kern and join.
            let range = run[0].range.start..run[run.len() - 1].range.end;
            match run[0].shaper.as_ref().and_then(|shaper| shaper.shape(passage, range)) {
                Some(together) => letters.extend(together),
                None => letters.extend(run.iter().flat_map(|cluster| &cluster.letters).cloned()),
            }
        }
        letters
    }

    /// Shapes one base character with its marks: all in one font if possible, and otherwise one by one.
    fn shape_cluster(&self, passage: Passage, range: Range<usize>, fonts: &Fonts) -> Cluster {
        let text = &passage.text[range.clone()];
        let base_range = range.start..range.start + text.chars().next().map_or(0, char::len_utf8);
        let whole = self.first_that_shapes(passage, range.clone(), fonts);
        // A letter stays in the font of its word, even if its stress mark has to come from another.
        let is_stressed = text.nfc().skip(1).any(is_accent);
        let base = if is_stressed || whole.is_none() {
            self.first_that_shapes(passage, base_range.clone(), fonts)
        } else {
            None
        };
        if let Some((shaper, letters)) = whole
            && base.as_ref().is_none_or(|(base_shaper, _)| base_shaper.font == shaper.font)
        {
            self.note_fallback(&shaper, text, fonts);
            return Cluster { shaper: Some(shaper), range, letters };
        }
        let mut letters = match base {
            Some((shaper, mut letters)) => {
                self.note_fallback(&shaper, &passage.text[base_range.clone()], fonts);
                letters.extend(self.shape_marks(passage, base_range.end..range.end, fonts));
                letters
            }
            None => {
                if let Some(missing) = text.chars().next() {
                    fonts.note_missing(MissingGlyph::InEveryFont(missing));
                }
                vec![missing_letter()]
            }
        };
        for letter in &mut letters {
            letter.glyph.text = range.start as u32..range.start as u32;
        }
        Cluster { shaper: None, range, letters }
    }

    /// Shapes each mark by itself, in the first font that has it.
    fn shape_marks(&self, passage: Passage, marks: Range<usize>, fonts: &Fonts) -> Vec<ShapedGlyph> {
        let mut letters = Vec::new();
        for (offset, mark) in passage.text[marks.clone()].char_indices() {
            let range = marks.start + offset..marks.start + offset + mark.len_utf8();
            match self.first_that_shapes(passage, range.clone(), fonts) {
                Some((shaper, shaped)) => {
                    self.note_fallback(&shaper, &passage.text[range], fonts);
                    letters.extend(shaped);
                }
                None => fonts.note_missing(MissingGlyph::InEveryFont(mark)),
            }
        }
        letters
    }

    /// The first font that can set `range`, with what it makes of it.
    fn first_that_shapes(
        &self,
        passage: Passage,
        range: Range<usize>,
        fonts: &Fonts,
    ) -> Option<(Arc<Shaper>, Vec<ShapedGlyph>)> {
        let at_weight = |font: Font| font.varied([(Font::WEIGHT_AXIS, self.weight)]);
        let shaper_for = |font| Arc::new(Shaper::new(font, self.first.features.clone()));
        let fallbacks = self.fallbacks.get_or_init(|| {
            let others = fonts.fallbacks(self.weight).map(at_weight).filter(|font| *font != self.first.font);
            others.map(shaper_for).collect()
        });
        let listed = |range: Range<usize>| {
            let mut shapers = [&self.first].into_iter().chain(fallbacks);
            shapers.find_map(|shaper| Some((shaper.clone(), shaper.shape(passage, range.clone())?)))
        };
        listed(range.clone()).or_else(|| {
            // The system is searched only for a character that no other font has even by itself.
            let bytes =
                |at: usize, character: char| range.start + at..range.start + at + character.len_utf8();
            let mut characters = passage.text[range.clone()].char_indices();
            let (_, lacking) = characters.find(|(at, character)| listed(bytes(*at, *character)).is_none())?;
            let language = fonts.language().map_or("", |language| language.as_str());
            let font = fonts.system().having(lacking, self.weight, language)?;
            let shaper = self.of_system.get(font.digest(), || shaper_for(at_weight(font)));
            let letters = shaper.shape(passage, range)?;
            Some((shaper, letters))
        })
    }

    /// Notes it for a warning if a built-in font had to set `text` in place of a user's font.
    fn note_fallback(&self, used: &Shaper, text: &str, fonts: &Fonts) {
        if self.first.font.is_own()
            && !self.first.font.is_system()
            && !used.font.is_own()
            && let Some(character) = text.nfc().next()
            && !character.is_whitespace()
            && !self.first.font.is_coloured(character)
        {
            fonts.note_missing(MissingGlyph::InCustomFont(character));
        }
    }
}

/// The box that is printed for a character that no font has.
fn missing_letter() -> ShapedGlyph {
    let font = SYMBOLS.clone();
    let id = font.glyph('\u{25AF}').expect("the symbols include a box");
    ShapedGlyph { glyph: Glyph { id, advance: font.advance(id), offset: (0.0, 0.0), text: 0..0 }, font }
}

impl Fonts {
    /// The fonts that set what a font of this weight lacks, in the order in which they are tried.
    fn fallbacks(&self, weight: f32) -> impl Iterator<Item = Font> {
        let of_weight =
            |[regular, bold]: &[LazyLock<Font>; 2]| Font::clone(if weight > 500.0 { bold } else { regular });
        let mut own = self.own().to_vec();
        own.sort_by_cached_key(|font| font.distance_from(weight));
        [of_weight(&SANS), of_weight(&MORE_SANS)]
            .into_iter()
            .chain(own)
            .chain([of_weight(&SERIF), SYMBOLS.clone()])
    }
}
