//! Reads tables that were pasted from a document, where each group is a line among headings and other text.

use super::labels::{self, Label, numbers};
use super::notation::read_line;
use crate::diagnostic::{Diagnostics, Source};
use crate::threefold::kit::tables::{Span, WrittenCard, WrittenGroup};

pub struct PastedGroup {
    pub group: WrittenGroup,
    /// The deck's label on the group's own line, or else the last one above it.
    pub deck: Option<Label>,
    /// The group's own label, on its line or in a heading above it.
    pub label: Option<Label>,
    /// Whether a heading or an empty line comes before the group.
    pub starts_block: bool,
}

pub fn read(source: &Source, diagnostics: &Diagnostics) -> Vec<PastedGroup> {
    let mut groups = Vec::new();
    let mut start = 0;
    let mut starts_block = true;
    let mut deck = None::<Label>;
    // A group's label that stood on a line of its own, and waits for its cards.
    let mut heading = None;
    // The last row of numbers, which may head columns of suits.
    let mut values = Vec::new();
    for whole in source.text.split('\n') {
        let (labels, text) = labels::split(whole, start);
        let offset = start + whole.len() - text.len();
        start += whole.len() + 1;
        let mut line = read_line(text);
        let is_labelled = labels.group.as_ref().is_some_and(|label| label.is_certain || line.is_suits_apart);
        let is_group =
            line.is_meant_as_cards || is_labelled && line.cards.len() == 3 && line.problems.is_empty();
        if let Some(label) = labels.deck {
            // An uncertain label never replaces a certain one. Nor does it count if it is the number of a
            // section, such as `1.2.` on a line without cards.
            let has_certain = deck.as_ref().is_some_and(|label| label.is_certain);
            let is_section_number = !is_group && labels.group.is_some();
            if label.is_certain || (!has_certain && !is_section_number) {
                deck = Some(label);
            }
        }
        if !is_group {
            if text.contains(char::is_alphanumeric) || labels.group.is_some() {
                heading = labels.group.filter(|label| label.is_certain && numbers(text).len() <= 1);
            }
            let found = numbers(whole);
            if found.len() >= 3 {
                values = found;
            }
            starts_block = true;
            continue;
        }
        if line.is_suits_apart {
            number_by(&mut line.cards, &values);
        }
        let in_file = |span: Span| offset + span.start..offset + span.end;
        for (span, problem) in line.problems {
            diagnostics.error_at(source, in_file(span), problem);
        }
        let cards = line.cards.into_iter().map(|card| WrittenCard { span: in_file(card.span), ..card });
        let group = WrittenGroup { cards: cards.collect(), span: in_file(0..text.trim_end().len()) };
        let label = [heading.take(), labels.group].into_iter().flatten().max_by_key(|label| label.is_certain);
        groups.push(PastedGroup { group, deck: deck.clone(), label, starts_block });
        starts_block = false;
    }
    groups
}

/// Gives bare suits the values that head their columns. The heading must end in each value once, in any order
/// and with any zeros.
fn number_by(cards: &mut [WrittenCard], heading: &[usize]) {
    let values = &heading[heading.len().saturating_sub(cards.len())..];
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    let one = sorted.first().copied().unwrap_or(0);
    if one > 0 && sorted.into_iter().eq((1..=cards.len()).map(|value| value.saturating_mul(one))) {
        for (card, value) in cards.iter_mut().zip(values) {
            card.pip.number = *value;
        }
    }
}
