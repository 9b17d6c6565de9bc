//! Turns what cells have put into unwrapped text into the marks that survive usvg.

use super::signs::{EMPHASES, END_OF_TEXT, ICON, LINE_FEED, OWN_LINE_FEED, STOP, TEXT};
use crate::diagnostic::{Result, Source};
use crate::svg::marks;

/// A filled part whose unwrapped texts are ready for usvg.
pub struct Marked {
    pub markup: String,
    /// The offset in the template of each unwrapped text that shows a cell.
    pub offsets: Vec<usize>,
}

/// Splits what follows a [`TEXT`] sign into the text's offset, its markup, and the rest.
fn split(piece: &str) -> (usize, &str, &str) {
    let (offset, rest) = piece.split_once(STOP).unwrap_or_default();
    let (markup, after) = rest.split_once(END_OF_TEXT).unwrap_or((rest, ""));
    (offset.parse().unwrap_or(0), markup, after)
}

pub fn marked(filled: &str, source: &Source) -> Result<Marked> {
    let mut pieces = filled.split(TEXT);
    let mut marked = Marked { markup: pieces.next().unwrap_or_default().to_owned(), offsets: Vec::new() };
    for (offset, markup, after) in pieces.map(split) {
        if let Some((_, icon)) = markup.split_once(ICON) {
            let name = icon.split(STOP).next().unwrap_or_default();
            let message =
                format!("the icon `{name}` cannot stand in a text that is turned, shifted or on a path");
            let hint = "give the text a box, or type a plain one in its place";
            return Err(source.error(offset..offset + 5, message).hint(hint));
        }
        for words_and_tag in markup.split_inclusive('>') {
            let (words, tag) = words_and_tag.split_at(words_and_tag.find('<').unwrap_or(0));
            push_words(&mut marked.markup, words);
            marked.markup += tag;
        }
        marked.markup += after;
        marked.offsets.push(offset);
    }
    Ok(marked)
}

fn push_words(markup: &mut String, escaped: &str) {
    let mut words = String::new();
    for (index, line) in escaped.split(LINE_FEED).enumerate() {
        if index > 0 {
            words.truncate(words.trim_end_matches(' ').len());
            words.push(marks::CELL_BREAK);
        }
        words += &line.replace(OWN_LINE_FEED, "\n");
    }
    for (sign, mark) in EMPHASES.into_iter().zip(marks::EMPHASES) {
        words = words.replace(sign, mark.encode_utf8(&mut [0; 4]));
    }
    // Beside a letter, the mark does not keep white space from collapsing.
    let end = words.trim_ascii_end().len();
    if end > 0 {
        words.insert(end, marks::CELL);
    }
    *markup += &words;
}
