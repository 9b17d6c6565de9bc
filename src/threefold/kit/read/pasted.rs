//! Tables pasted from a document: one group a line, among headings.

use super::labels::{self, Label, numbers};
use super::notation::read_line;
use crate::diagnostic::{Diagnostics, Source};
use crate::threefold::kit::tables::{Span, WrittenCard, WrittenGroup};

pub struct PastedGroup {
    pub group: WrittenGroup,
    /// Its own, or else the last above it.
    pub deck: Option<Label>,
    pub label: Option<Label>,
    /// Whether a heading or an empty line comes before it.
    pub starts_block: bool,
}

pub fn read(source: &Source, diagnostics: &Diagnostics) -> Vec<PastedGroup> {
    let mut groups = Vec::new();
    let mut start = 0;
    let mut starts_block = true;
    let mut deck = None::<Label>;
    let mut heading = None;
    let mut values = Vec::new();
    for whole in source.text.split('\n') {
        let (labels, text) = labels::split(whole, start);
        let offset = start + whole.len() - text.len();
        start += whole.len() + 1;
        let mut line = read_line(text);
        let is_labelled = labels.group.as_ref().is_some_and(|label| label.is_certain || line.is_suits_apart);
        let is_group =
            line.is_meant_as_cards || is_labelled && line.cards.len() == 3 && line.problems.is_empty();
        // The number of a section such as `1.2.` labels nothing, and nothing unsure replaces what is firm.
        let has_firm = deck.as_ref().is_some_and(|label| label.is_certain);
        let is_likely = is_group || labels.group.is_none();
        deck = labels.deck.filter(|label| label.is_certain || is_likely && !has_firm).or(deck);
        if !is_group {
            if text.contains(char::is_alphanumeric) || labels.group.is_some() {
                heading = labels.group.filter(|label| label.is_certain && numbers(text).len() <= 1);
            }
            values = Some(numbers(whole)).filter(|found| found.len() >= 3).unwrap_or(values);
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

/// Suits take the values that head their columns, if the heading ends in all of them.
fn number_by(cards: &mut [WrittenCard], heading: &[usize]) {
    let values = &heading[heading.len().saturating_sub(cards.len())..];
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    let one = sorted.first().copied().unwrap_or(0);
    if one > 0 && sorted.into_iter().eq((1..=cards.len()).map(|value| value.saturating_mul(one))) {
        cards.iter_mut().zip(values).for_each(|(card, value)| card.pip.number = *value);
    }
}
