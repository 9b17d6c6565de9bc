//! Sorts pasted groups into decks: by their labels, or else three at a time.

use std::collections::BTreeMap;

use super::labels::Label;
use super::pasted::PastedGroup;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::threefold::kit::MAX_DECKS;
use crate::threefold::kit::tables::{WrittenDeck, WrittenGroup};

/// The groups that make one deck, in the order of the file.
type Pile<'a> = Vec<&'a PastedGroup>;

pub fn decks(groups: Vec<PastedGroup>, source: &Source, diagnostics: &Diagnostics) -> Vec<WrittenDeck> {
    let piles = match numbered_throughout(&groups) {
        Some(piles) => piles,
        None if groups.iter().any(|group| certain_deck(group).is_some()) => {
            by_labels(&groups, source, diagnostics)
        }
        None => in_threes(&groups),
    };
    let deck = |pile: &Pile| WrittenDeck {
        span: pile[0].group.span.clone(),
        groups: in_order(pile, source, diagnostics),
    };
    // One deck past the limit is enough for the kit to be refused.
    piles.iter().take(MAX_DECKS + 1).map(deck).collect()
}

fn certain_deck(group: &PastedGroup) -> Option<&Label> {
    group.deck.as_ref().filter(|label| label.is_certain)
}

/// Sorts the groups by their labels, certain or not, if that gives three groups to each deck from 1 up.
fn numbered_throughout(groups: &[PastedGroup]) -> Option<Vec<Pile<'_>>> {
    let mut piles = BTreeMap::<usize, Pile>::new();
    for group in groups {
        piles.entry(group.deck.as_ref()?.number).or_default().push(group);
    }
    let is_regular = (1..).zip(&piles).all(|(place, (number, pile))| place == *number && pile.len() == 3);
    is_regular.then(|| piles.into_values().collect())
}

/// Splits a block into threes. A block of four stays whole, since it more likely has a doubled line.
fn threes(block: &[PastedGroup]) -> impl Iterator<Item = Pile<'_>> {
    block.chunks(if block.len() == 4 { 4 } else { 3 }).map(|pile| pile.iter().collect())
}

/// Takes the groups three at a time. If a line is lost or doubled, that would spoil every later deck, so then
/// the count starts again at each heading or empty line.
fn in_threes(groups: &[PastedGroup]) -> Vec<Pile<'_>> {
    let blocks: Vec<_> = groups.chunk_by(|_, next| !next.starts_block).collect();
    if groups.len().is_multiple_of(3) || blocks.iter().filter(|block| block.len() == 1).count() > 1 {
        return threes(groups).collect();
    }
    blocks.into_iter().flat_map(threes).collect()
}

/// Sorts the groups by the certain labels of their decks. A deck without a label follows the one above it.
fn by_labels<'a>(groups: &'a [PastedGroup], source: &Source, diagnostics: &Diagnostics) -> Vec<Pile<'a>> {
    // A key is the number of a label, and then 0 for the deck that has the label, or the place in the file
    // for a deck that follows that one.
    let mut piles = BTreeMap::<(Option<usize>, usize), Pile>::new();
    for section in groups.chunk_by(|one, next| certain_deck(one) == certain_deck(next)) {
        let label = certain_deck(&section[0]);
        for (place, pile) in threes(section).enumerate() {
            let key =
                (label.map(|label| label.number), if place == 0 { 0 } else { pile[0].group.span.start });
            let known = piles.entry(key).or_default();
            if let Some(label) = label.filter(|_| !known.is_empty() && known.len() + pile.len() > 3) {
                let message =
                    format!("deck {} is labelled twice, with more than three groups in all", label.number);
                diagnostics.error_at(
                    source,
                    label.span.clone(),
                    Diagnostic::new(message).hint("give each deck a number of its own"),
                );
                break;
            }
            known.extend(pile);
        }
    }
    for (place, ((_, follows_at), pile)) in (1..).zip(&piles) {
        if *follows_at == 0
            && let Some(label) = certain_deck(pile[0])
            && label.number != place
        {
            let message = format!("deck {} is printed as deck {place}", label.number);
            let hint = "a kit's decks are numbered from 1, with no gaps";
            diagnostics.warn(source.error(label.span.clone(), message).hint(hint));
            break;
        }
    }
    piles.into_values().collect()
}

/// The groups of one deck, each in the place that its label gives it.
fn in_order(pile: &Pile, source: &Source, diagnostics: &Diagnostics) -> Vec<WrittenGroup> {
    let mut sorted: Vec<_> =
        pile.iter().filter_map(|pasted| Some((pasted.label.as_ref()?, &pasted.group))).collect();
    sorted.sort_by_key(|(label, _)| label.number);
    // The numbers may run on through the decks, so that the second deck has groups 4, 5 and 6.
    let are_consecutive = sorted.windows(2).all(|two| two[1].0.number - two[0].0.number == 1);
    if pile.len() == 3
        && sorted.len() == 3
        && are_consecutive
        && (sorted[0].0.is_certain || sorted[0].0.number == 1)
    {
        return sorted.into_iter().map(|(_, group)| group.clone()).collect();
    }
    let mut places: Vec<Option<&WrittenGroup>> = vec![None; pile.len().max(3)];
    for (Label { number, span, .. }, group) in sorted.into_iter().filter(|(label, _)| label.is_certain) {
        let message = match places[..3].get_mut(number.wrapping_sub(1)) {
            Some(place @ None) => {
                *place = Some(group);
                continue;
            }
            Some(_) => format!("two groups of this deck are labelled {number}"),
            None => format!("a deck has no group {number}"),
        };
        let hint = "label a deck's groups 1, 2 and 3, under a heading such as `Deck 1`";
        diagnostics.error_at(source, span.clone(), Diagnostic::new(message).hint(hint));
    }
    // The groups without a certain label fill the places that are left.
    let uncertain = pile.iter().filter(|pasted| !pasted.label.as_ref().is_some_and(|label| label.is_certain));
    for (place, pasted) in places.iter_mut().filter(|place| place.is_none()).zip(uncertain) {
        *place = Some(&pasted.group);
    }
    places.into_iter().map(|group| group.cloned().unwrap_or_default()).collect()
}
