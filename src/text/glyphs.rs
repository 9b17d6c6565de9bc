//! A paragraph's spans as one long row of shaped glyphs.

use std::ops::Range;
use std::sync::Arc;

use super::breakpoints::Break;
use super::scripts::{Directions, is_wide, takes_tracking};
use super::{Face, Fonts, Letter, Span};
use crate::frame::{Font, Glyph};
use crate::geometry::Mm;

/// Stands for a symbol, so that lines break around it as around a letter.
const SYMBOL: char = '#';
const NO_BREAK_SPACE: char = '\u{A0}';
const SOFT_HYPHEN: char = '\u{AD}';
const ZERO_WIDTH_SPACE: char = '\u{200B}';
/// In ems. Words run together when a font's own space is narrower.
const LEAST_SPACE: f32 = 0.24;

/// The text of all spans, with white space tidied, and its words shaped.
pub struct Shaped {
    pub text: String,
    /// Byte offsets at which the writer allowed a break, with a hyphen or without.
    pub marked_breaks: Vec<(usize, Break)>,
    pub directions: Directions,
    words: Vec<Word>,
}

struct Word {
    span: usize,
    bytes: Range<usize>,
    /// `None` for a forced break. A symbol lies on a space, which carries its text.
    shape: Option<Arc<[Letter]>>,
}

/// One glyph, symbol or forced break.
#[derive(Clone, Copy)]
pub struct TextUnit<'a> {
    pub span: usize,
    /// Where it starts in the text.
    pub byte: usize,
    pub width: Mm,
    pub is_space: bool,
    /// Whether a justified line may stretch after it, though it is no space.
    pub is_wide: bool,
    /// With the text that it stands for.
    pub glyph: Option<(&'a Font, &'a Glyph, &'a str)>,
}

impl Shaped {
    pub fn new(spans: &[Span], fonts: &Fonts) -> Self {
        let mut text = String::new();
        let mut marked_breaks = Vec::new();
        let tidied = |span: &Span| {
            let start = text.len();
            match span {
                Span::Text(own, _) => {
                    own.chars().for_each(|it| push_tidily(&mut text, &mut marked_breaks, it))
                }
                Span::Symbol(..) => text.push(SYMBOL),
            }
            start..text.len()
        };
        let parts: Vec<_> = spans.iter().map(tidied).collect();
        let directions = Directions::of(&text);
        let mut words = Vec::new();
        for (index, (span, Range { start: mut at, end })) in spans.iter().zip(parts).enumerate() {
            let face = span.style().face;
            let space = fonts.word(" ", face, false);
            while let Some(first) = text[at..end].chars().next() {
                let (stop, shape) = match first {
                    '\n' => (at + 1, None),
                    ' ' | NO_BREAK_SPACE => (at + first.len_utf8(), Some(space.clone())),
                    _ if matches!(span, Span::Symbol(..)) => (end, Some(space.clone())),
                    _ => {
                        let length = text[at..end].find([' ', '\n', NO_BREAK_SPACE]).unwrap_or(end - at);
                        let (stop, is_reversed) = directions.first_stretch(at..at + length);
                        (stop, Some(fonts.word(&text[at..stop], face, is_reversed)))
                    }
                };
                words.push(Word { span: index, bytes: at..stop, shape });
                at = stop;
            }
        }
        Self { text, marked_breaks, directions, words }
    }

    /// In the order of reading.
    pub fn units<'a>(&'a self, spans: &'a [Span]) -> Vec<TextUnit<'a>> {
        let mut units = Vec::with_capacity(self.text.len());
        for word in &self.words {
            let span = word.span;
            let byte = word.bytes.start;
            let source = &self.text[word.bytes.clone()];
            let is_space = source.starts_with([' ', '\n', NO_BREAK_SPACE]);
            let blank = TextUnit { span, byte, width: Mm::ZERO, is_space, is_wide: false, glyph: None };
            match (&spans[span], &word.shape) {
                (_, None) => units.push(blank),
                (Span::Symbol(symbol, text, _), Some(space)) => {
                    let glyph = space.first().map(|letter| (&letter.font, &letter.glyph, text.as_str()));
                    units.push(TextUnit { width: symbol.size.width, glyph, ..blank });
                }
                (Span::Text(_, style), Some(letters)) => units.extend(letters.iter().map(|letter| {
                    let glyph = &letter.glyph;
                    let text = letter.text(if is_space { " " } else { source });
                    let is_widened = is_space && !matches!(style.face, Face::Designed(_));
                    let advance = if is_widened { glyph.advance.max(LEAST_SPACE) } else { glyph.advance };
                    let tracking =
                        if style.tracking != 0.0 && takes_tracking(text) { style.tracking } else { 0.0 };
                    TextUnit {
                        byte: byte + letter.byte(),
                        width: style.size * f64::from(advance + tracking),
                        is_wide: text.len() > 2 && text.starts_with(is_wide),
                        glyph: Some((&letter.font, glyph, text)),
                        ..blank
                    }
                })),
            }
        }
        units
    }
}

fn push_tidily(text: &mut String, breaks: &mut Vec<(usize, Break)>, character: char) {
    match character {
        '!'..='~' | '\n' | NO_BREAK_SPACE | '\u{3000}' => text.push(character),
        '\u{2007}' | '\u{202F}' => text.push(NO_BREAK_SPACE),
        SOFT_HYPHEN => breaks.push((text.len(), Break::Syllable)),
        ZERO_WIDTH_SPACE => breaks.push((text.len(), Break::Space)),
        '\u{2060}' | '\u{FEFF}' => {}
        _ if !character.is_whitespace() && !character.is_control() => text.push(character),
        _ if text.is_empty() || text.ends_with([' ', '\n', NO_BREAK_SPACE]) => {}
        _ => text.push(' '),
    }
}
