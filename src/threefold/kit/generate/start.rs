//! Chooses the decks that the search starts from: as many different ones as there can be, with as many
//! alternating groups.

use std::collections::BTreeSet;

use super::bit_deck::{BitDeck, Column};
use super::search::with_inverses;
use crate::threefold::kit::Rng;

/// Up to this many values, every possible deck is listed. With more, there are enough alternating decks for
/// any kit, and they are found at random.
const MOST_VALUES_LISTED: usize = 9;
/// The six ways to share the three cards of one value among the groups.
const COLUMNS: [Column; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];

/// Adds to `found` every deck that begins with `columns`. `lacking` counts, for each group and suit, the
/// cards that are still to be placed.
fn complete(columns: &mut Vec<Column>, lacking: [[usize; 3]; 3], found: &mut Vec<BitDeck>) {
    if lacking[0] == [0; 3] {
        found.push(BitDeck::new(columns));
        return;
    }
    // Any other first column would give the same decks again, with their groups in another order.
    let choices = if columns.is_empty() { &COLUMNS[..1] } else { &COLUMNS[..] };
    for &[first, second, third] in choices {
        if lacking[0][first] > 0 && lacking[1][second] > 0 && lacking[2][third] > 0 {
            let mut lacking = lacking;
            lacking[0][first] -= 1;
            lacking[1][second] -= 1;
            lacking[2][third] -= 1;
            columns.push([first, second, third]);
            complete(columns, lacking, found);
            columns.pop();
        }
    }
}

pub fn every_deck(values: usize) -> Vec<BitDeck> {
    let mut found = Vec::new();
    complete(&mut Vec::new(), [[values / 3; 3]; 3], &mut found);
    found
}

/// The columns of a deck whose groups go through the suits in turn, as in the manual's first deck.
fn in_turn(values: usize) -> Vec<Column> {
    (0..values).map(|value| COLUMNS[value % 3]).collect()
}

/// Finds an alternating deck for each of this many inverse pairs. If a deck of this many values can be its
/// own inverse, it adds one that is.
fn random_decks(pairs: usize, values: usize, rng: &mut Rng) -> Vec<BitDeck> {
    let mut deck = BitDeck::new(&in_turn(values));
    let mut found = BTreeSet::new();
    while found.len() < pairs {
        for _ in 0..4 * values {
            deck = deck.random_neighbour(rng).unwrap_or(deck);
        }
        found.insert(deck.min(deck.inverse()));
    }
    if values.is_multiple_of(2) {
        // One group reads the same both ways, so it cannot alternate. The others mirror each other, and do.
        let half = in_turn(values / 2);
        let mirrored = half.iter().rev().map(|&[first, second, third]| [first, third, second]);
        found.insert(BitDeck::new(&Vec::from_iter(half.iter().copied().chain(mirrored))));
    }
    Vec::from_iter(found)
}

/// Chooses decks that, together with their inverses, come as near to `decks` as they can. Of each inverse
/// pair it returns one deck.
pub fn starting_decks(decks: usize, values: usize, rng: &mut Rng) -> Vec<BitDeck> {
    let mut candidates = match values {
        ..=MOST_VALUES_LISTED => every_deck(values),
        _ => random_decks(decks.div_ceil(2), values, rng),
    };
    candidates.retain(|deck| *deck <= deck.inverse());
    candidates = rng.shuffled(candidates);
    candidates.sort_by_cached_key(|deck| deck.non_alternating());
    if decks == 1 {
        return vec![candidates[0]];
    }
    // A deck that is its own inverse fills one place in the kit, and any other fills two. Each mix is tried.
    let (singles, paired): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|deck| deck.is_own_inverse());
    let mixes = (0..=singles.len().min(decks)).map(|single_count| {
        let pair_count = paired.len().min((decks - single_count) / 2);
        [&paired[..pair_count], &singles[..single_count]].concat()
    });
    let best = mixes.min_by_key(|mix| {
        let kit = with_inverses(mix);
        let non_alternating: usize = kit.iter().map(|deck| deck.non_alternating()).sum();
        (decks - kit.len(), non_alternating)
    });
    best.unwrap_or_default()
}
