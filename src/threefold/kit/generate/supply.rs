//! The decks to start from: as many different ones, with as many alternating groups, as there can be.

use std::collections::BTreeSet;

use super::pattern::{Column, Pattern};
use crate::threefold::kit::Dice;

/// Up to here every deck is listed. Beyond, more decks alternate than a kit may have.
const MOST_VALUES_LISTED: usize = 9;
const COLUMNS: [Column; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];

/// Every deck that begins with these columns. `room` is what each group still lacks of each suit.
fn complete(columns: &mut Vec<Column>, room: &mut [[usize; 3]; 3], found: &mut Vec<Pattern>) {
    if room[0] == [0; 3] {
        return found.push(Pattern::new(columns));
    }
    // Any other first column would only give the same decks other dots.
    for &[first, second, third] in &COLUMNS[..if columns.is_empty() { 1 } else { 6 }] {
        if room[0][first] > 0 && room[1][second] > 0 && room[2][third] > 0 {
            let mut room = *room;
            room[0][first] -= 1;
            room[1][second] -= 1;
            room[2][third] -= 1;
            columns.push([first, second, third]);
            complete(columns, &mut room, found);
            columns.pop();
        }
    }
}

pub fn every_deck(values: usize) -> Vec<Pattern> {
    let mut found = Vec::new();
    complete(&mut Vec::new(), &mut [[values / 3; 3]; 3], &mut found);
    found
}

/// The suits in turn, as in the manual's first deck.
fn in_turn(values: usize) -> Vec<Column> {
    (0..values).map(|value| COLUMNS[value % 3]).collect()
}

/// A deck near this one, with as many alternating groups, and its own inverse only if this one is.
pub fn varied(deck: Pattern, dice: &mut Dice) -> Option<Pattern> {
    let last = deck.values() - 1;
    let is_own_inverse = deck.is_own_inverse();
    let mut other = deck;
    let mut first = dice.below(last + 1);
    let mut second = dice.below(last + 1);
    // Now and then a whole run of values is turned round, to reach decks that no one swap leads to.
    let swaps = if dice.below(8) == 0 { first.abs_diff(second).div_ceil(2) } else { 1 };
    for _ in 0..swaps {
        other = other.swapped(first, second);
        if is_own_inverse && first + second != last {
            other = other.swapped(last - first, last - second);
        }
        (first, second) = (first.min(second) + 1, first.max(second).saturating_sub(1));
    }
    let is_alike =
        other != deck && other.lapses() == deck.lapses() && other.is_own_inverse() == is_own_inverse;
    is_alike.then_some(other)
}

/// Alternating decks for this many inverse pairs, and one deck that is its own inverse if there is any.
fn enough_decks(pairs: usize, values: usize, dice: &mut Dice) -> Vec<Pattern> {
    let mut deck = Pattern::new(&in_turn(values));
    let mut found = BTreeSet::new();
    while found.len() < pairs {
        for _ in 0..4 * values {
            deck = varied(deck, dice).unwrap_or(deck);
        }
        found.insert(deck.min(deck.inverse()));
    }
    if values.is_multiple_of(2) {
        // One group reads the same both ways, so it cannot alternate. The others mirror each other, and do.
        let half = in_turn(values / 2);
        let mirrored = half.iter().rev().map(|&[first, second, third]| [first, third, second]);
        found.insert(Pattern::new(&Vec::from_iter(half.iter().copied().chain(mirrored))));
    }
    Vec::from_iter(found)
}

/// Decks that make up as many as `decks` together with their inverses, or as near to that as can be.
pub fn first_choice(decks: usize, values: usize, dice: &mut Dice) -> Vec<Pattern> {
    let mut supply = match values {
        ..=MOST_VALUES_LISTED => every_deck(values),
        _ => enough_decks(decks.div_ceil(2), values, dice),
    };
    supply.retain(|deck| *deck <= deck.inverse());
    supply = dice.shuffled(supply);
    supply.sort_by_cached_key(|deck| deck.lapses());
    if decks == 1 {
        return vec![supply[0]];
    }
    let (singles, paired): (Vec<_>, Vec<_>) = supply.into_iter().partition(|deck| deck.is_own_inverse());
    let choices = (0..=singles.len().min(decks)).map(|alone| {
        let paired = &paired[..paired.len().min((decks - alone) / 2)];
        let singles = &singles[..alone];
        let lapses: usize = paired.iter().chain(paired).chain(singles).map(|deck| deck.lapses()).sum();
        ((decks - 2 * paired.len() - alone, lapses), [paired, singles].concat())
    });
    choices.min_by_key(|(shortfall, _)| *shortfall).map(|(_, chosen)| chosen).unwrap_or_default()
}
