//! What stands before the cards of a pasted line: `Deck 2`, `Group 3:`, `2.1.` or a bullet.

use super::cells::{DECK, GROUP, column_named};
use super::notation::{folded, start_of_suits};
use crate::threefold::kit::tables::Span;

#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub number: usize,
    /// Whether it can only be a label. The number of a list's item, or one in a sentence, may be none.
    pub is_firm: bool,
    /// In the file.
    pub span: Span,
}

#[derive(Default)]
pub struct Labels {
    pub deck: Option<Label>,
    pub group: Option<Label>,
}

/// Every run of digits.
pub fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// The number of `Deck 2` or `Колода №2` at the start of a line, and what follows it.
fn named(line: &str, column: usize) -> Option<(usize, &str)> {
    let rest = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let (word, rest) = rest.split_at(rest.find(|c: char| !c.is_alphabetic())?);
    let digits = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = digits[..digits.len() - after.len()].parse().ok()?;
    let is_one = column_named(word) == Some(column) && !word.ends_with(['s', 'S']);
    (is_one && !after.starts_with(char::is_alphabetic)).then_some((number, after))
}

/// The labels of a line that starts at byte `start` of its file, and the rest of it.
pub fn split(line: &str, start: usize) -> (Labels, &str) {
    let (deck, after_deck) = named(line, DECK).map_or((None, line), |(number, after)| (Some(number), after));
    let rest = without_marker(after_deck);
    let marker = &after_deck[..after_deck.len() - rest.len()];
    let label_end = line.len() - rest.len();
    let label =
        |number, is_firm| Label { number, is_firm, span: start..start + line[..label_end].trim_end().len() };
    // `Deck 2 is the inverse of deck 1` is a sentence.
    let is_sentence = rest == after_deck.trim_start_matches(' ')
        && rest.starts_with(char::is_alphabetic)
        && start_of_suits(rest).is_none();
    let deck = deck.map(|number| label(number, !is_sentence));
    let dots = marker.matches(['•', '●']).count();
    let labels = match (&numbers(marker)[..], named(after_deck, GROUP)) {
        (&[outer, inner], _) => {
            Labels { deck: deck.or(Some(label(outer, false))), group: Some(label(inner, false)) }
        }
        (&[number], word) => Labels { deck, group: Some(label(number, word.is_some())) },
        // A label on a line of its own.
        (_, Some((number, after))) if numbers(after).is_empty() => {
            Labels { deck, group: Some(label(number, true)) }
        }
        _ => Labels { deck, group: (dots > 0).then(|| label(dots, false)) },
    };
    (labels, rest)
}

/// The line without its bullet, number or `Group 1:` label.
fn without_marker(line: &str) -> &str {
    let mut rest = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let word_end = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
    let (word, after) = rest.split_at(word_end);
    let is_labelled = matches!(&*folded(word), "group" | "группа");
    let is_lettered = word.chars().count() == 1 && after.starts_with([')', '.']);
    // Word pastes its hollow bullet as the letter o.
    if is_labelled || is_lettered || word == "o" {
        rest = after.trim_start_matches(|c: char| !c.is_alphanumeric());
    }
    if let Some(start) = start_of_suits(rest) {
        return &rest[start..];
    }
    // A list inside a list is numbered `2.1.`.
    for _ in 0..2 {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_one_digit = rest.len() - after.len() == 1;
        let next = after.trim_start_matches(|c: char| !c.is_alphanumeric());
        let gap = &after[..after.len() - next.len()];
        let is_cell =
            gap.contains(['\t', '|']) || is_labelled || line.contains('.') && rest.len() < line.len() - 1;
        let is_marker = gap.trim_start().starts_with([')', '.', ':', ']'])
            || is_one_digit && is_cell && next.starts_with(|c: char| c.is_ascii_digit());
        if !is_marker {
            break;
        }
        rest = next;
    }
    rest
}
