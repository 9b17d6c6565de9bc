//! Makes a probe of each unwrapped text that shows a cell.
//!
//! Each word is set aside, and one character stands in for it. usvg still sees all the white space, and so
//! treats it as in any other text.

use svgtypes::LengthListParser;

use super::signs::{self, EMPHASES, END_OF_TEXT, ICON, LINE_FEED, STOP, TEXT};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::svg::{marks, spans, usvg};

/// A filled part whose unwrapped texts have become probes.
#[derive(Default)]
pub struct Unwrapped {
    pub markup: String,
    pub words: Vec<String>,
    /// For each word, the offset of its text in the template.
    offsets: Vec<usize>,
}

impl Unwrapped {
    pub fn new(filled: &str, source: &Source) -> Result<Self> {
        let mut pieces = filled.split(TEXT);
        let mut part = Self { markup: pieces.next().unwrap_or_default().to_owned(), ..Self::default() };
        for (offset, markup, after) in pieces.map(split) {
            part.push_text(markup).map_err(|error| source.locate(offset..offset + "<text".len(), error))?;
            part.markup += after;
            part.offsets.resize(part.words.len(), offset);
        }
        Ok(part)
    }

    /// The offset in the template of the text for which this is the `probe`, if it has any word.
    pub fn offset_of(&self, probe: &usvg::Text) -> Option<usize> {
        let index = spans(probe).flat_map(|(words, _)| words.chars()).find_map(marks::word_index)?;
        self.offsets.get(index).copied()
    }

    fn push_text(&mut self, markup: &str) -> Result<()> {
        if let Some((_, icon)) = markup.split_once(ICON) {
            let name = icon.split(STOP).next().unwrap_or_default();
            let message =
                format!("the icon `{name}` cannot stand in a text that is turned, shifted or on a path");
            return Err(
                Diagnostic::new(message).hint("give the text a box, or type a plain one in its place")
            );
        }
        let is_by_letter = places_single_letters(markup);
        for words_and_tag in markup.split_inclusive('>') {
            let (words, tag) = words_and_tag.split_at(words_and_tag.find('<').unwrap_or(0));
            if !words.is_empty() {
                self.set_aside(&with_marks(words), is_by_letter)?;
            }
            self.markup += tag;
        }
        Ok(())
    }

    fn set_aside(&mut self, words: &str, is_by_letter: bool) -> Result<()> {
        let mut is_in_word = false;
        for character in words.chars() {
            let stays = character.is_ascii_whitespace() || marks::ALL.contains(&character);
            if stays {
                self.markup.push(character);
            } else if let Some(word) = self.words.last_mut().filter(|_| is_in_word) {
                word.push(character);
            } else {
                let too_long = || Diagnostic::new("this text expands to too many words").hint("shorten it");
                self.markup.push(marks::stand_in(self.words.len()).ok_or_else(too_long)?);
                self.words.push(character.into());
            }
            is_in_word = !stays && !is_by_letter;
        }
        Ok(())
    }
}

/// Splits what follows a [`TEXT`] sign into the text's offset, its markup, and the rest.
fn split(piece: &str) -> (usize, &str, &str) {
    let (offset, rest) = piece.split_once(STOP).unwrap_or_default();
    let (markup, after) = rest.split_once(END_OF_TEXT).unwrap_or((rest, ""));
    (offset.parse().unwrap_or(0), markup, after)
}

/// Whether a text has a list with a place or an angle for each letter. Each then needs its own stand-in.
fn places_single_letters(markup: &str) -> bool {
    let names = markup.split('"').step_by(2).filter_map(|before| before.rsplit(' ').next());
    let values = markup.split('"').skip(1).step_by(2);
    names.zip(values).any(|(name, value)| {
        ["x=", "y=", "dx=", "dy=", "rotate="].contains(&name)
            && LengthListParser::from(value).nth(1).is_some()
    })
}

/// Unescapes the words between two tags, and turns their signs into the marks that survive usvg.
fn with_marks(escaped: &str) -> String {
    let mut words = String::new();
    for (index, line) in escaped.split(LINE_FEED).enumerate() {
        if index > 0 {
            words.truncate(words.trim_end_matches(' ').len());
            words.push(marks::CELL_BREAK);
        }
        let as_mark =
            |sign| EMPHASES.iter().position(|it| *it == sign).map_or(sign, |at| marks::EMPHASES[at]);
        words.extend(line.chars().map(as_mark));
    }
    let mut words = signs::unescaped(&words).into_owned();
    // Beside a letter, the mark does not keep white space from collapsing.
    let end = words.trim_ascii_end().len();
    if end > 0 {
        words.insert(end, marks::PROBE);
    }
    words
}
