//! A deck as bits, so that many thousands can be compared in a moment.

use crate::threefold::kit::census::SUIT_ORDER;
use crate::threefold::kit::{Deck, Suit};

/// Each suit has this many bits of a group, one for each value.
const LANE: usize = 32;
/// The first value, in every suit.
const FIRST: u128 = 1 | 1 << LANE | 1 << (2 * LANE);

/// For each group, the suit of one value, as its place in `Suit::ALL`.
pub type Column = [usize; 3];

/// The groups are sorted, so decks that differ only in their dots are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    groups: [u128; 3],
    values: usize,
}

fn fourth(excess: i32) -> usize {
    (excess * excess * excess * excess) as usize
}

impl Pattern {
    pub fn new(columns: &[Column]) -> Self {
        let mut groups = [0; 3];
        for (value, column) in columns.iter().enumerate() {
            for group in 0..3 {
                groups[group] |= 1 << (column[group] * LANE + value);
            }
        }
        Self { groups, values: columns.len() }.mapped(|group| group)
    }

    fn mapped(self, change: impl Fn(u128) -> u128) -> Self {
        let [a, b, c] = [change(self.groups[0]), change(self.groups[1]), change(self.groups[2])];
        let low = a.min(b).min(c);
        let high = a.max(b).max(c);
        Self { groups: [low, a ^ b ^ c ^ low ^ high, high], ..self }
    }

    pub fn values(self) -> usize {
        self.values
    }

    pub fn inverse(self) -> Self {
        let reversed = |group: u128, suit: usize| {
            let lane = (group >> (suit * LANE)) as u32;
            u128::from(lane.reverse_bits() >> (LANE - self.values)) << (suit * LANE)
        };
        self.mapped(|group| reversed(group, 0) | reversed(group, 1) | reversed(group, 2))
    }

    pub fn is_own_inverse(self) -> bool {
        self == self.inverse()
    }

    /// With the cards of two values exchanged, which keeps a deck sound.
    pub fn swapped(self, first: usize, second: usize) -> Self {
        self.mapped(|group| {
            let differing = (group >> first ^ group >> second) & FIRST;
            group ^ differing << first ^ differing << second
        })
    }

    /// How many of its groups do not alternate.
    pub fn lapses(self) -> usize {
        let lapses = |group: u128| group & group >> 1 != 0 || group & group >> (self.values - 1) & FIRST != 0;
        lapses(self.groups[0]) as usize + lapses(self.groups[1]) as usize + lapses(self.groups[2]) as usize
    }

    /// How far the nine overlaps of two decks are from a third of the values, as a sum of fourth powers.
    /// Squares would not do: in a large kit they add up to much the same, however bad the worst overlap.
    pub fn unevenness(&self, other: &Self) -> usize {
        let third = self.values as i32 / 3;
        let excess = |ours: usize, theirs: usize| {
            (self.groups[ours] & other.groups[theirs]).count_ones() as i32 - third
        };
        let a = excess(0, 0);
        let b = excess(0, 1);
        let c = excess(1, 0);
        let d = excess(1, 1);
        // The excesses of each row and each column add up to nothing, which gives the other five.
        let rest = fourth(a + b) + fourth(c + d) + fourth(a + c) + fourth(b + d) + fourth(a + b + c + d);
        fourth(a) + fourth(b) + fourth(c) + fourth(d) + rest
    }

    /// With its dots given out as in the manual.
    pub fn deck(self) -> Deck {
        let suit =
            |group: u128, value: usize| Suit::ALL[(group >> value & FIRST).trailing_zeros() as usize / LANE];
        let mut groups =
            self.groups.map(|group| Vec::from_iter((0..self.values).map(|value| suit(group, value))));
        groups.sort_by_key(|group| SUIT_ORDER.iter().position(|first| *first == group[0]));
        Deck::new(groups).expect("patterns are made of balanced groups")
    }
}
