//! A font, and the others that set what it lacks.

use std::ops::Range;
use std::sync::OnceLock;

use harfrust::Direction;
use unicode_normalization::UnicodeNormalization;

use super::accents::{self, is_accent};
use super::built_in::{MORE_SANS, SANS, SERIF, SYMBOLS};
use super::shaper::{Letter, Passage, Shaper};
use super::{Fonts, MissingGlyph, scripts};
use crate::frame::{Font, Glyph};

/// What is printed for a character that no font has.
const BOX: char = '\u{25AF}';

pub struct Cascade {
    pub first: Shaper,
    /// That which the others are chosen to match.
    pub weight: f32,
    others: OnceLock<Vec<Shaper>>,
}

/// Some text, with the font that can set it.
struct Piece<'a> {
    /// `None` if it must stay as it is.
    shaper: Option<&'a Shaper>,
    part: Range<usize>,
    letters: Vec<Letter>,
}

impl Cascade {
    pub fn new(first: Shaper, weight: f32) -> Self {
        Self { first, weight, others: OnceLock::new() }
    }

    /// `text` in the order of reading. It is all of one direction.
    pub fn shape(&self, text: &str, is_reversed: bool, fonts: &Fonts) -> Vec<Letter> {
        let direction = if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut letters = Vec::new();
        for (part, script) in scripts::stretches(text) {
            let passage = Passage { text, script, direction, language: fonts.language() };
            let whole = self.first.shape(passage, part.clone());
            letters.extend(whole.unwrap_or_else(|| self.in_pieces(passage, part, fonts)));
        }
        let mut clusters = letters.chunk_by_mut(|a, b| a.byte() == b.byte()).peekable();
        while let Some(cluster) = clusters.next() {
            let start = cluster[0].byte();
            let end = clusters.peek().map_or(text.len(), |next| next[0].byte());
            accents::seat(cluster, &text[start..end]);
            cluster[cluster.len() - 1].glyph.text.end = end as u32;
        }
        letters.chunk_by(|a, b| a.font == b.font).for_each(|run| fonts.note_use(&run[0].font));
        letters
    }

    fn in_pieces(&self, passage: Passage, part: Range<usize>, fonts: &Fonts) -> Vec<Letter> {
        let pieces: Vec<_> = scripts::clusters(passage.text, part)
            .map(|cluster| self.piece(passage, cluster, fonts))
            .collect();
        let is_one_font =
            |a: &Piece, b: &Piece| a.shaper.zip(b.shaper).is_some_and(|(a, b)| a.font == b.font);
        let joined = |run: &[Piece]| {
            let part = run[0].part.start..run[run.len() - 1].part.end;
            let together = run[0].shaper.and_then(|shaper| shaper.shape(passage, part));
            together.unwrap_or_else(|| run.iter().flat_map(|piece| piece.letters.clone()).collect())
        };
        pieces.chunk_by(is_one_font).flat_map(joined).collect()
    }

    fn piece(&self, passage: Passage, part: Range<usize>, fonts: &Fonts) -> Piece<'_> {
        let text = &passage.text[part.clone()];
        let whole = self.find(passage, part.clone(), fonts);
        let base = part.start..part.start + text.chars().next().map_or(0, char::len_utf8);
        // A letter stays in the font of its word, though its stress mark must come from another.
        let is_stressed = text.nfc().skip(1).any(is_accent);
        let alone =
            (is_stressed || whole.is_none()).then(|| self.find(passage, base.clone(), fonts)).flatten();
        let (shaper, mut letters, rest) = match (whole, alone) {
            (Some((whole, letters)), alone) if alone.as_ref().is_none_or(|it| it.0.font == whole.font) => {
                self.note_stand_in(whole, text, fonts);
                return Piece { shaper: Some(whole), part, letters };
            }
            (_, Some((shaper, letters))) => (shaper, letters, base.end..part.end),
            (_, None) => {
                text.chars().take(1).for_each(|it| fonts.note_missing(MissingGlyph::InEveryFont(it)));
                let font = SYMBOLS.clone();
                let id = SYMBOLS.glyph(BOX).expect("the symbols include a box");
                let text = part.start as u32..part.start as u32;
                let glyph = Glyph { id, advance: font.advance(id), offset: (0.0, 0.0), text };
                return Piece { shaper: None, part, letters: vec![Letter { font, glyph }] };
            }
        };
        self.note_stand_in(shaper, &passage.text[base], fonts);
        for (at, mark) in passage.text[rest.clone()].char_indices() {
            let own = rest.start + at..rest.start + at + mark.len_utf8();
            match self.find(passage, own.clone(), fonts) {
                Some((shaper, marks)) => {
                    self.note_stand_in(shaper, &passage.text[own], fonts);
                    letters.extend(marks);
                }
                None => fonts.note_missing(MissingGlyph::InEveryFont(mark)),
            }
        }
        for letter in &mut letters {
            letter.glyph.text = part.start as u32..part.start as u32;
        }
        Piece { shaper: None, part, letters }
    }

    /// The first font that can set `part`.
    fn find(&self, passage: Passage, part: Range<usize>, fonts: &Fonts) -> Option<(&Shaper, Vec<Letter>)> {
        let others = self.others.get_or_init(|| {
            let others =
                fonts.stand_ins(self.weight).map(|font| font.varied([(Font::WEIGHT_AXIS, self.weight)]));
            others
                .filter(|font| *font != self.first.font)
                .map(|font| Shaper::new(font, self.first.features))
                .collect()
        });
        let mut all = [&self.first].into_iter().chain(others);
        all.find_map(|shaper| Some((shaper, shaper.shape(passage, part.clone())?)))
    }

    fn note_stand_in(&self, used: &Shaper, text: &str, fonts: &Fonts) {
        let is_lack = self.first.font.is_own() && !used.font.is_own();
        if let Some(first) = text.nfc().next().filter(|first| is_lack && !first.is_whitespace()) {
            fonts.note_missing(MissingGlyph::InCustomFont(first));
        }
    }
}

impl Fonts {
    /// The fonts that set what one of this weight lacks, in the order in which they are tried.
    pub fn stand_ins(&self, weight: f32) -> impl Iterator<Item = Font> {
        let bold = usize::from(weight > 500.0);
        let mut own = self.own().to_vec();
        own.sort_by_cached_key(|font| font.distance_from(weight));
        let last = [SERIF[bold].clone(), SYMBOLS.clone()];
        [SANS[bold].clone(), MORE_SANS[bold].clone()].into_iter().chain(own).chain(last)
    }
}
