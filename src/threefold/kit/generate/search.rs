//! Evens out the overlaps by small changes, none of which repeats a deck or loses an alternating group.

use super::pattern::Pattern;
use super::supply::varied;
use crate::threefold::kit::Dice;

/// At first a change may make things at least this much worse, so that the search can leave a dead end.
const LEAST_TOLERANCE: usize = 400;

/// A deck and its inverse, which change together. They may be one deck.
#[derive(Clone, Copy)]
struct Couple {
    deck: Pattern,
    inverse: Pattern,
    is_single: bool,
}

impl Couple {
    fn new(deck: Pattern) -> Self {
        Self { deck, inverse: deck.inverse(), is_single: deck.is_own_inverse() }
    }

    /// What it would add to the unevenness of the kit in this place.
    fn cost(&self, couples: &[Self], place: usize) -> usize {
        let mut against_others = 0;
        for other in couples[..place].iter().chain(&couples[place + 1..]) {
            against_others += self.deck.unevenness(&other.deck);
            if !other.is_single {
                against_others += self.deck.unevenness(&other.inverse);
            }
        }
        // The other decks are the same when reversed, so the inverse fares as the deck does.
        if self.is_single { against_others } else { 2 * against_others + self.deck.unevenness(&self.inverse) }
    }
}

/// Each deck, followed by its inverse if that is another.
pub fn with_inverses(decks: &[Pattern]) -> Vec<Pattern> {
    let both = |deck: &Pattern| [*deck].into_iter().chain((!deck.is_own_inverse()).then(|| deck.inverse()));
    decks.iter().flat_map(both).collect()
}

pub fn unevenness(decks: &[Pattern]) -> usize {
    let with_earlier = |(place, deck): (usize, &Pattern)| {
        decks[..place].iter().map(|other| deck.unevenness(other)).sum::<usize>()
    };
    decks.iter().enumerate().map(with_earlier).sum()
}

/// The most even decks met in this many tries. It counts in whole numbers and never looks at the clock,
/// so every machine finds the same.
pub fn evened(start: Vec<Pattern>, tries: usize, dice: &mut Dice) -> Vec<Pattern> {
    let mut couples: Vec<Couple> = start.iter().copied().map(Couple::new).collect();
    let mut now = unevenness(&with_inverses(&start));
    let mut least = now;
    let mut best = start;
    // It grows with the unevenness of a typical pair of decks, and dwindles to nothing by the last try.
    let tolerance = (LEAST_TOLERANCE + now / (2 * couples.len().pow(2))) as u64;
    for left in (0..tries).rev() {
        if least == 0 {
            break;
        }
        let place = dice.below(couples.len());
        let Some(changed) = varied(couples[place].deck, dice).map(Couple::new) else { continue };
        let after = now + changed.cost(&couples, place) - couples[place].cost(&couples, place);
        let is_tolerated = after <= now + dice.below(1 + (tolerance * left as u64 / tries as u64) as usize);
        if is_tolerated
            && couples.iter().all(|other| changed.deck != other.deck && changed.deck != other.inverse)
        {
            couples[place] = changed;
            now = after;
            if now < least {
                least = now;
                best = couples.iter().map(|couple| couple.deck).collect();
            }
        }
    }
    best
}
