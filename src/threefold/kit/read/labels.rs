//! Reads the labels before the cards of a pasted line: `Deck 2`, `Group 3:`, `2.1.` or a bullet.

use super::cells::{DECK, GROUP, column_named};
use super::notation::{normalized, start_of_suits};
use crate::threefold::kit::tables::Span;

#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub number: usize,
    /// Whether this is certainly a label. The number of a list's item, or one in a sentence, may not be.
    pub is_certain: bool,
    /// Where the label is in the file.
    pub span: Span,
}

#[derive(Default)]
pub struct Labels {
    pub deck: Option<Label>,
    pub group: Option<Label>,
}

/// Reads every run of digits as a number.
pub fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn skip_punctuation(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

/// Splits `text` after the characters at its start that pass `test`.
fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()))
}

/// Reads the name of `column` and a number from the start of a line, as in `Deck 2` or `Колода №2`.
/// Returns the number, and what follows it.
fn named_number(line: &str, column: usize) -> Option<(usize, &str)> {
    let (word, rest) = split_while(skip_punctuation(line), char::is_alphabetic);
    let (digits, after) = split_while(skip_punctuation(rest), |c| c.is_ascii_digit());
    let number = digits.parse().ok()?;
    // `Decks 1 and 2` is no label.
    let is_singular_name = column_named(word) == Some(column) && !word.ends_with(['s', 'S']);
    (is_singular_name && !after.starts_with(char::is_alphabetic)).then_some((number, after))
}

/// Splits a line into its labels and the rest. The line starts at byte `start` of its file.
pub fn split(line: &str, start: usize) -> (Labels, &str) {
    let (deck_number, after_deck) = match named_number(line, DECK) {
        Some((number, after)) => (Some(number), after),
        None => (None, line),
    };
    let rest = without_marker(after_deck);
    let marker = &after_deck[..after_deck.len() - rest.len()];
    let span = start..start + line[..line.len() - rest.len()].trim_end().len();
    let label = |number, is_certain| Some(Label { number, is_certain, span: span.clone() });

    // `Deck 2 is the inverse of deck 1` is a sentence.
    let is_sentence = rest == after_deck.trim_start_matches(' ')
        && rest.starts_with(char::is_alphabetic)
        && start_of_suits(rest).is_none();
    let deck = deck_number.and_then(|number| label(number, !is_sentence));
    let dots = marker.matches(['•', '●']).count();
    let labels = match (&numbers(marker)[..], named_number(after_deck, GROUP)) {
        // The marker is like `2.1.`.
        (&[outer, inner], _) => Labels { deck: deck.or(label(outer, false)), group: label(inner, false) },
        // The marker is like `1)` or `Group 1:`.
        (&[number], named) => Labels { deck, group: label(number, named.is_some()) },
        // `Group 1` is on a line of its own.
        (_, Some((number, after))) if numbers(after).is_empty() => {
            Labels { deck, group: label(number, true) }
        }
        _ if dots > 0 => Labels { deck, group: label(dots, false) },
        _ => Labels { deck, group: None },
    };
    (labels, rest)
}

/// Strips a line of its marker: a bullet, a list item's letter or number, or a label like `Group 1:`.
fn without_marker(line: &str) -> &str {
    let mut rest = skip_punctuation(line);
    let (word, after_word) = split_while(rest, char::is_alphabetic);
    let says_group = matches!(&*normalized(word), "group" | "группа");
    let is_lettered = word.chars().count() == 1 && after_word.starts_with([')', '.']);
    // Word pastes its hollow bullet as the letter o.
    if says_group || is_lettered || word == "o" {
        rest = skip_punctuation(after_word);
    }
    if let Some(start) = start_of_suits(rest) {
        return &rest[start..];
    }
    // There may be two numbers, since a list inside a list is numbered `2.1.`.
    for _ in 0..2 {
        let (digits, after_digits) = split_while(rest, |c| c.is_ascii_digit());
        let (gap, next) = split_while(after_digits, |c| !c.is_alphanumeric());
        let ends_like_marker = gap.trim_start().starts_with([')', '.', ':', ']']);
        // A lone digit before the cards is a marker too, if it has a cell of its own or goes on from one.
        let is_lone_digit = digits.len() == 1 && next.starts_with(|c: char| c.is_ascii_digit());
        let is_own_cell = gap.contains(['\t', '|']);
        let follows_marker = says_group || (line.contains('.') && rest.len() + 1 < line.len());
        if ends_like_marker || (is_lone_digit && (is_own_cell || follows_marker)) {
            rest = next;
        } else {
            break;
        }
    }
    rest
}
