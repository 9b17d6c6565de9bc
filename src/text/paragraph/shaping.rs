//! Shapes a paragraph's spans into one long row of glyphs, which is then broken into lines.

use std::ops::Range;

use super::Span;
use super::breakpoints::Break;
use crate::frame::{Font, Glyph};
use crate::geometry::Mm;
use crate::text::scripts::{Directions, is_wide};
use crate::text::{Face, Fonts, ShapedGlyph, TextStyle};

/// Stands in the text for a symbol, so that lines break around a symbol as they do around a letter.
const SYMBOL: char = '#';
const NO_BREAK_SPACE: char = '\u{A0}';
const SOFT_HYPHEN: char = '\u{AD}';
const FIGURE_SPACE: char = '\u{2007}';
const ZERO_WIDTH_SPACE: char = '\u{200B}';
const NARROW_NO_BREAK_SPACE: char = '\u{202F}';
const WORD_JOINER: char = '\u{2060}';
const IDEOGRAPHIC_SPACE: char = '\u{3000}';
const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// The characters that separate words, once the text is tidied.
const WHITE_SPACE: [char; 3] = [' ', '\n', NO_BREAK_SPACE];
/// The least width of a space, in ems. Words would run together in a font whose own space is narrower.
const LEAST_SPACE: f32 = 0.24;

/// The text of all spans, with its white space tidied and its words shaped.
pub struct ShapedText<'f> {
    pub text: String,
    /// The byte offsets at which the writer typed a soft hyphen or a zero-width space.
    pub typed_breaks: Vec<(usize, Break)>,
    pub directions: Directions,
    words: Vec<Word<'f>>,
}

/// A word, a space, a symbol or a line feed.
struct Word<'f> {
    span: usize,
    bytes: Range<usize>,
    /// This is `None` for a line feed. A symbol has the glyph of a space, to carry its text in a PDF.
    letters: Option<&'f [ShapedGlyph]>,
}

/// One glyph, symbol or line feed. Lines are made of these.
#[derive(Clone, Copy)]
pub struct TextUnit<'a> {
    pub span: usize,
    /// The offset at which it starts in the text.
    pub byte: usize,
    pub width: Mm,
    pub is_space: bool,
    /// Whether it is a Chinese or Japanese character, after which a justified line may stretch.
    pub is_wide: bool,
    pub glyph: Option<UnitGlyph<'a>>,
}

#[derive(Clone, Copy)]
pub struct UnitGlyph<'a> {
    pub font: &'a Font,
    pub glyph: &'a Glyph,
    /// The text that the glyph stands for.
    pub text: &'a str,
}

impl<'f> ShapedText<'f> {
    pub fn new(spans: &[Span], fonts: &'f Fonts) -> Self {
        let mut text = String::with_capacity(256);
        let mut typed_breaks = Vec::new();
        let mut span_bytes = Vec::with_capacity(spans.len());
        for span in spans {
            let start = text.len();
            match span {
                Span::Text(span_text, style) => {
                    push_tidied(&mut text, &mut typed_breaks, span_text, style.face)
                }
                Span::Symbol(..) => text.push(SYMBOL),
            }
            span_bytes.push(start..text.len());
        }
        let directions = Directions::of(&text, None);
        let mut shaped = Self { words: Vec::with_capacity(text.len() / 2), text, typed_breaks, directions };
        for (index, bytes) in span_bytes.into_iter().enumerate() {
            shaped.shape_span(index, &spans[index], bytes, fonts);
        }
        shaped
    }

    /// Cuts the `bytes` of one span into words, and shapes each.
    fn shape_span(&mut self, index: usize, span: &Span, bytes: Range<usize>, fonts: &'f Fonts) {
        let face = span.style().face;
        let space = fonts.word(" ", face, false);
        let mut start = bytes.start;
        while let Some(first) = self.text[start..bytes.end].chars().next() {
            let (end, letters) = match first {
                '\n' => (start + 1, None),
                ' ' | NO_BREAK_SPACE => (start + first.len_utf8(), Some(space)),
                _ if matches!(span, Span::Symbol(..)) => (bytes.end, Some(space)),
                _ => {
                    let rest = &self.text[start..bytes.end];
                    let length = rest.find(WHITE_SPACE).unwrap_or(rest.len());
                    let (end, is_reversed) = self.directions.first_stretch(start..start + length);
                    (end, Some(fonts.word(&self.text[start..end], face, is_reversed)))
                }
            };
            self.words.push(Word { span: index, bytes: start..end, letters });
            start = end;
        }
    }

    /// Returns the units in reading order. `spans` are those that the text was shaped from.
    pub fn units<'a>(&'a self, spans: &'a [Span]) -> Vec<TextUnit<'a>> {
        let mut units = Vec::with_capacity(self.text.len());
        for word in &self.words {
            let word_text = &self.text[word.bytes.clone()];
            let is_space = word_text.starts_with(WHITE_SPACE);
            let byte = word.bytes.start;
            let blank =
                TextUnit { span: word.span, byte, width: Mm::ZERO, is_space, is_wide: false, glyph: None };
            match (&spans[word.span], &word.letters) {
                (_, None) => units.push(blank),
                (Span::Symbol(symbol, text, _), Some(space)) => {
                    let glyph =
                        space.first().map(|ShapedGlyph { font, glyph }| UnitGlyph { font, glyph, text });
                    units.push(TextUnit { width: symbol.size.width, glyph, ..blank });
                }
                (Span::Text(_, style), Some(letters)) => {
                    // A no-break space was shaped as an ordinary one.
                    let shaped_text = if is_space { " " } else { word_text };
                    units.extend(letters.iter().map(|letter| letter_unit(letter, shaped_text, style, blank)));
                }
            }
        }
        units
    }
}

/// Makes the unit for one letter of a word. `blank` holds what all units of that word share.
fn letter_unit<'a>(
    letter: &'a ShapedGlyph,
    word: &'a str,
    style: &TextStyle,
    blank: TextUnit<'a>,
) -> TextUnit<'a> {
    let ShapedGlyph { font, glyph } = letter;
    let text = letter.text(word);
    let is_widened = blank.is_space && !matches!(style.face, Face::Designed(_));
    let advance = if is_widened { glyph.advance.max(LEAST_SPACE) } else { glyph.advance };
    TextUnit {
        byte: blank.byte + letter.byte(),
        width: style.size * f64::from(advance + style.spacing_after(text)),
        // No wide character is shorter than three bytes, and the length is quicker to test.
        is_wide: text.len() > 2 && text.starts_with(is_wide),
        glyph: Some(UnitGlyph { font, glyph, text }),
        ..blank
    }
}

/// Adds `more` to `text`, with each run of white space as one space unless a drawing names the face.
/// Invisible characters that allow a break go into `breaks` instead.
fn push_tidied(text: &mut String, breaks: &mut Vec<(usize, Break)>, more: &str, face: Face) {
    for character in more.chars() {
        match character {
            '!'..='~' | '\n' | NO_BREAK_SPACE | IDEOGRAPHIC_SPACE => text.push(character),
            ' ' | '\u{2000}'..='\u{200A}' | NARROW_NO_BREAK_SPACE if matches!(face, Face::Designed(_)) => {
                text.push(character)
            }
            FIGURE_SPACE | NARROW_NO_BREAK_SPACE => text.push(NO_BREAK_SPACE),
            SOFT_HYPHEN => breaks.push((text.len(), Break::Syllable)),
            ZERO_WIDTH_SPACE => breaks.push((text.len(), Break::Space)),
            WORD_JOINER | BYTE_ORDER_MARK => {}
            _ if !character.is_whitespace() && !character.is_control() => text.push(character),
            _ if text.is_empty() || text.ends_with(WHITE_SPACE) => {}
            _ => text.push(' '),
        }
    }
}
