//! Evens out the overlaps between decks by small random changes, in the manner of simulated annealing. No
//! change repeats a deck or loses an alternating group.

use super::bit_deck::BitDeck;
use crate::threefold::kit::Rng;

/// How much unevenness a change may add at the start, at the least. Accepting some changes for the worse lets
/// the search leave a dead end.
const LEAST_TOLERANCE: usize = 400;

/// A deck and its inverse, which always change together.
#[derive(Clone, Copy)]
struct InversePair {
    deck: BitDeck,
    inverse: BitDeck,
    is_own_inverse: bool,
}

impl InversePair {
    fn new(deck: BitDeck) -> Self {
        Self { deck, inverse: deck.inverse(), is_own_inverse: deck.is_own_inverse() }
    }

    /// The unevenness that this pair would add to the kit if it took the place of `pairs[index]`.
    fn cost(&self, pairs: &[Self], index: usize) -> usize {
        let mut against_others = 0;
        for other in pairs[..index].iter().chain(&pairs[index + 1..]) {
            against_others += self.deck.unevenness(&other.deck);
            if !other.is_own_inverse {
                against_others += self.deck.unevenness(&other.inverse);
            }
        }
        // The other decks include their own inverses, so this inverse costs as much against them as the deck.
        if self.is_own_inverse {
            against_others
        } else {
            2 * against_others + self.deck.unevenness(&self.inverse)
        }
    }
}

/// Lists each deck, followed by its inverse if that is a different deck.
pub fn with_inverses(decks: &[BitDeck]) -> Vec<BitDeck> {
    let mut all = Vec::new();
    for &deck in decks {
        all.push(deck);
        if !deck.is_own_inverse() {
            all.push(deck.inverse());
        }
    }
    all
}

/// The sum of the unevenness of every two decks.
fn unevenness(decks: &[BitDeck]) -> usize {
    let mut sum = 0;
    for (index, deck) in decks.iter().enumerate() {
        sum += decks[..index].iter().map(|earlier| deck.unevenness(earlier)).sum::<usize>();
    }
    sum
}

/// Returns the most even decks that it meets in this many tries. `start` has one deck of each inverse pair.
/// The search counts in whole numbers and never looks at the clock, so every machine finds the same decks.
pub fn even_out(start: Vec<BitDeck>, tries: usize, rng: &mut Rng) -> Vec<BitDeck> {
    let mut pairs: Vec<InversePair> = start.iter().copied().map(InversePair::new).collect();
    let mut current = unevenness(&with_inverses(&start));
    let mut least = current;
    let mut best = start;
    // The tolerance starts higher in a more uneven kit, and falls to nothing by the last try.
    let tolerance = (LEAST_TOLERANCE + current / (2 * pairs.len().pow(2))) as u64;
    for tries_left in (0..tries).rev() {
        if least == 0 {
            break;
        }
        let index = rng.below(pairs.len());
        let Some(changed) = pairs[index].deck.random_neighbour(rng).map(InversePair::new) else { continue };
        let after = current + changed.cost(&pairs, index) - pairs[index].cost(&pairs, index);
        let tolerance_left = (tolerance * tries_left as u64 / tries as u64) as usize;
        let is_tolerated = after <= current + rng.below(1 + tolerance_left);
        let is_new = |pair: &InversePair| changed.deck != pair.deck && changed.deck != pair.inverse;
        if is_tolerated && pairs.iter().all(is_new) {
            pairs[index] = changed;
            current = after;
            if current < least {
                least = current;
                best = pairs.iter().map(|pair| pair.deck).collect();
            }
        }
    }
    best
}
