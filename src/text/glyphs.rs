//! A paragraph's spans as one long row of shaped glyphs.

use std::ops::Range;
use std::sync::Arc;

use super::{Face, Fonts, Span, TextLine};
use crate::frame::{Font, Glyph};
use crate::geometry::Mm;

/// Stands for a symbol, so that lines break around it as around a letter.
const SYMBOL: char = '#';
const NO_BREAK_SPACE: char = '\u{A0}';
const SOFT_HYPHEN: char = '\u{AD}';
/// In ems. Words run together when a font's own space is narrower.
const LEAST_SPACE: f32 = 0.24;

/// The text of all spans, with white space tidied, and its words shaped.
pub struct Shaped {
    pub text: String,
    /// Byte offsets at which the writer allowed a hyphen.
    pub soft_hyphens: Vec<usize>,
    words: Vec<Word>,
}

struct Word {
    span: usize,
    bytes: Range<usize>,
    /// `None` for a forced break. A symbol lies on a space, which carries its text.
    shape: Option<Arc<TextLine>>,
}

/// One glyph, symbol or forced break.
pub struct TextUnit<'a> {
    pub span: usize,
    /// Where it starts in the text.
    pub byte: usize,
    pub width: Mm,
    pub is_space: bool,
    /// With the text that it stands for.
    pub glyph: Option<(&'a Font, &'a Glyph, &'a str)>,
}

impl Shaped {
    pub fn new(spans: &[Span], fonts: &Fonts) -> Self {
        let mut shaped = Self { text: String::new(), soft_hyphens: Vec::new(), words: Vec::new() };
        for (index, span) in spans.iter().enumerate() {
            let start = shaped.text.len();
            let space = fonts.word(" ", span.style().face);
            let Span::Text(text, style) = span else {
                shaped.text.push(SYMBOL);
                shaped.words.push(Word { span: index, bytes: start..start + 1, shape: Some(space) });
                continue;
            };
            text.chars().for_each(|character| shaped.push_tidily(character));
            let mut at = start;
            while let Some(first) = shaped.text[at..].chars().next() {
                let rest = &shaped.text[at..];
                let (length, shape) = match first {
                    '\n' => (1, None),
                    ' ' | NO_BREAK_SPACE => (first.len_utf8(), Some(space.clone())),
                    _ => {
                        let length = rest.find([' ', '\n', NO_BREAK_SPACE]).unwrap_or(rest.len());
                        (length, Some(fonts.word(&rest[..length], style.face)))
                    }
                };
                shaped.words.push(Word { span: index, bytes: at..at + length, shape });
                at += length;
            }
        }
        shaped
    }

    fn push_tidily(&mut self, character: char) {
        match character {
            '\n' | NO_BREAK_SPACE => self.text.push(character),
            '\u{2007}' | '\u{202F}' => self.text.push(NO_BREAK_SPACE),
            SOFT_HYPHEN => self.soft_hyphens.push(self.text.len()),
            '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => {}
            _ if !character.is_whitespace() && !character.is_control() => self.text.push(character),
            _ if self.text.is_empty() || self.text.ends_with([' ', '\n', NO_BREAK_SPACE]) => {}
            _ => self.text.push(' '),
        }
    }

    pub fn units<'a>(&'a self, spans: &'a [Span]) -> Vec<TextUnit<'a>> {
        let mut units = Vec::with_capacity(self.text.len());
        for word in &self.words {
            let source = &self.text[word.bytes.clone()];
            let is_space = source.starts_with(char::is_whitespace);
            let blank =
                TextUnit { span: word.span, byte: word.bytes.start, width: Mm::ZERO, is_space, glyph: None };
            match (&spans[word.span], &word.shape) {
                (_, None) => units.push(blank),
                (Span::Symbol(symbol, text, _), Some(space)) => {
                    let glyph = space.runs.first().map(|run| (&run.font, &run.glyphs[0], text.as_str()));
                    units.push(TextUnit { width: symbol.size.width, glyph, ..blank });
                }
                (Span::Text(_, style), Some(shape)) => {
                    let mut run_start = 0;
                    for run in &shape.runs {
                        units.extend(run.glyphs.iter().map(|glyph| {
                            let is_widened = is_space && !matches!(style.face, Face::Designed(_));
                            let advance =
                                if is_widened { glyph.advance.max(LEAST_SPACE) } else { glyph.advance };
                            let cluster = glyph.text.start as usize..glyph.text.end as usize;
                            TextUnit {
                                byte: blank.byte + source.floor_char_boundary(run_start + cluster.start),
                                width: style.size * f64::from(advance + style.tracking),
                                glyph: Some((&run.font, glyph, run.text.get(cluster).unwrap_or_default())),
                                ..blank
                            }
                        }));
                        run_start += run.text.len();
                    }
                }
            }
        }
        units
    }
}
