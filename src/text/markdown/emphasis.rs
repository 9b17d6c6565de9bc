//! Finds the stars and underscores that mark emphasis on a card.
//!
//! CommonMark's rules are wrong for a card. They take the stars of `2*X or 3*Y` for italics, and leave those
//! of `**Haste:**Gain` as text.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use crate::text::scripts::{has_no_spaces, is_wide};

/// The signs after which an emphasis may begin without a space.
const OPENING_SIGNS: &str = "([{\"'“‘’„«‹¿¡—–->*_";
/// The most emphases that may be open at once. It bounds the work for a cell that is full of stars.
const MOST_OPEN: usize = 50;

/// A row of stars or of underscores.
struct Run {
    sign: char,
    /// The bytes of the signs that have not been paired yet.
    unpaired: Range<usize>,
    may_open: bool,
    may_close: bool,
}

/// The starts and ends of emphasis in `text`, by their offset, each with its length in bytes. A sign after
/// a backslash marks nothing.
pub fn find(text: &str) -> BTreeMap<usize, (Event<'static>, usize)> {
    let mut marks = BTreeMap::new();
    let mut open = Vec::<Run>::new();
    for mut run in runs(text) {
        while let Some(index) = open.iter().rposition(|opener| run.closes(opener, text)) {
            // What was opened in between can no longer be closed, and stays text.
            open.truncate(index + 1);
            let opener = &mut open[index].unpaired;
            let length = opener.len().min(run.unpaired.len()).min(2);
            let tag = if length == 2 { Tag::Strong } else { Tag::Emphasis };
            opener.end -= length;
            marks.insert(run.unpaired.start, (Event::End(tag.to_end()), length));
            marks.insert(opener.end, (Event::Start(tag), length));
            run.unpaired.start += length;
            if opener.start == opener.end {
                open.pop();
            }
        }
        if run.may_open && !run.unpaired.is_empty() && open.len() < MOST_OPEN {
            open.push(run);
        }
    }
    marks
}

fn runs(text: &str) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut end = 0;
    while let Some(offset) = text[end..].find(['*', '_']) {
        let start = end + offset;
        let sign = char::from(text.as_bytes()[start]);
        if text[..start].ends_with('\\') {
            end = start + 1;
        } else {
            end = text.len() - text[start..].trim_start_matches(sign).len();
            runs.push(Run::new(sign, start..end, text));
        }
    }
    runs
}

impl Run {
    fn new(sign: char, bytes: Range<usize>, text: &str) -> Self {
        let before = text[..bytes.start].chars().next_back().unwrap_or(' ');
        let after = text[bytes.end..].chars().next().unwrap_or(' ');
        let is_unspaced = [before, after].into_iter().any(|letter| is_wide(letter) || has_no_spaces(letter));
        let starts_word = before.is_whitespace() || OPENING_SIGNS.contains(before);
        let ends_word = !after.is_alphanumeric();
        let (may_open, may_close) = match (sign, bytes.len()) {
            // Underscores join the words of a name, and a longer row is a blank to fill in.
            ('_', 1..=2) => (starts_word, ends_word),
            // One star between two operands multiplies them.
            ('*', 1) => {
                let is_among_words = is_unspaced && !after.is_numeric();
                let ends_phrase = ":.,!?".contains(before) && !after.is_numeric();
                let is_factor = after == '(' || after == ':' && before.is_numeric();
                (starts_word || is_among_words, ends_word && !is_factor || is_among_words || ends_phrase)
            }
            // Two stars between digits raise to a power.
            ('*', 2..=4) => {
                let is_power = before.is_numeric() && after.is_numeric();
                (!is_power, !is_power)
            }
            _ => (false, false),
        };
        // In `*/3` and `3/*`, the star stands for a number.
        let may_close = may_close && (before != '/' || bytes.len() > 1);
        let may_open = may_open && !after.is_whitespace() && (after != '/' || bytes.len() > 1);
        Self { sign, unpaired: bytes, may_open, may_close: may_close && !before.is_whitespace() }
    }

    fn closes(&self, opener: &Self, text: &str) -> bool {
        let lengths = [opener.unpaired.len(), self.unpaired.len()];
        // In `*a**b**c*`, the first two stars open bold, and do not close the italics.
        let opens_another = self.may_open && matches!(lengths, [1, 2] | [2, 1]);
        let inside = || &text[opener.unpaired.end..self.unpaired.start];
        self.may_close
            && self.sign == opener.sign
            && !self.unpaired.is_empty()
            && !opens_another
            && inside().contains(|sign: char| !sign.is_whitespace() && !"*_".contains(sign))
    }
}
