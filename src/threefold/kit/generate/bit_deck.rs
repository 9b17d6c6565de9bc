//! A deck packed into bits, so that the search can compare millions of them.

use crate::threefold::kit::census::SUIT_ORDER;
use crate::threefold::kit::{Deck, Rng, Suit};

/// A group has one lane of this many bits for each suit. A value's bit is set in the lane of its suit.
const LANE: usize = 32;
/// The bit of the first value, in all three lanes.
const FIRST_VALUE: u128 = 1 | (1 << LANE) | (1 << (2 * LANE));

/// The suit of one value in each of the three groups, as an index into `Suit::ALL`.
pub type Column = [usize; 3];

/// The groups are kept sorted, so that two decks are equal if they differ only in the order of their groups.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BitDeck {
    groups: [u128; 3],
    values: usize,
}

fn fourth_power(excess: i32) -> usize {
    (excess * excess * excess * excess) as usize
}

impl BitDeck {
    pub fn new(columns: &[Column]) -> Self {
        let mut groups = [0; 3];
        for (value, column) in columns.iter().enumerate() {
            for group in 0..3 {
                groups[group] |= 1 << (column[group] * LANE + value);
            }
        }
        Self::sorted(groups, columns.len())
    }

    fn sorted([a, b, c]: [u128; 3], values: usize) -> Self {
        let low = a.min(b).min(c);
        let high = a.max(b).max(c);
        // The lowest and the highest cancel out, which leaves the one between them.
        let middle = a ^ b ^ c ^ low ^ high;
        Self { groups: [low, middle, high], values }
    }

    fn map_groups(self, change: impl Fn(u128) -> u128) -> Self {
        let [a, b, c] = self.groups;
        Self::sorted([change(a), change(b), change(c)], self.values)
    }

    pub fn inverse(self) -> Self {
        let reversed = |group: u128, suit: usize| {
            let lane = (group >> (suit * LANE)) as u32;
            u128::from(lane.reverse_bits() >> (LANE - self.values)) << (suit * LANE)
        };
        self.map_groups(|group| reversed(group, 0) | reversed(group, 1) | reversed(group, 2))
    }

    pub fn is_own_inverse(self) -> bool {
        self == self.inverse()
    }

    /// Exchanges the suits of two values in every group. The deck still keeps the rules.
    pub fn swapped(self, first: usize, second: usize) -> Self {
        self.map_groups(|group| {
            let differing = ((group >> first) ^ (group >> second)) & FIRST_VALUE;
            group ^ (differing << first) ^ (differing << second)
        })
    }

    /// Makes a small random change. Returns `None` unless that gives another deck of the same kind: one with
    /// as many alternating groups, which is its own inverse only if this one is.
    pub fn random_neighbour(self, rng: &mut Rng) -> Option<Self> {
        let last = self.values - 1;
        let is_own_inverse = self.is_own_inverse();
        let mut other = self;
        let mut first = rng.below(self.values);
        let mut second = rng.below(self.values);
        // Now and then a whole run of values is reversed, to reach decks that no single swap leads to.
        let swaps = if rng.below(8) == 0 { first.abs_diff(second).div_ceil(2) } else { 1 };
        for _ in 0..swaps {
            other = other.swapped(first, second);
            if is_own_inverse && first + second != last {
                other = other.swapped(last - first, last - second);
            }
            let lower = first.min(second);
            let higher = first.max(second);
            first = lower + 1;
            second = higher.saturating_sub(1);
        }
        let is_same_kind =
            other.non_alternating() == self.non_alternating() && other.is_own_inverse() == is_own_inverse;
        (other != self && is_same_kind).then_some(other)
    }

    /// Counts the groups that do not alternate.
    pub fn non_alternating(self) -> usize {
        let repeats_a_suit = |group: u128| {
            let same_as_next = group & (group >> 1);
            let same_as_last = group & (group >> (self.values - 1)) & FIRST_VALUE;
            same_as_next != 0 || same_as_last != 0
        };
        self.groups.into_iter().filter(|group| repeats_a_suit(*group)).count()
    }

    /// How far the nine overlaps between the groups of two decks are from a third of the values, as a sum of
    /// fourth powers. Squares would not do: in a large kit they add up to much the same, however bad the
    /// worst overlap is.
    pub fn unevenness(&self, other: &Self) -> usize {
        let third = self.values as i32 / 3;
        let excess = |ours: usize, theirs: usize| {
            (self.groups[ours] & other.groups[theirs]).count_ones() as i32 - third
        };
        let a = excess(0, 0);
        let b = excess(0, 1);
        let c = excess(1, 0);
        let d = excess(1, 1);
        // In the 3 × 3 table of excesses every row and column adds up to 0, which gives the other five.
        let rest = fourth_power(a + b)
            + fourth_power(c + d)
            + fourth_power(a + c)
            + fourth_power(b + d)
            + fourth_power(a + b + c + d);
        fourth_power(a) + fourth_power(b) + fourth_power(c) + fourth_power(d) + rest
    }

    /// Unpacks the deck, with its groups in the order of the manual's tables.
    pub fn deck(self) -> Deck {
        let suit = |group: u128, value: usize| {
            Suit::ALL[((group >> value) & FIRST_VALUE).trailing_zeros() as usize / LANE]
        };
        let mut groups =
            self.groups.map(|group| Vec::from_iter((0..self.values).map(|value| suit(group, value))));
        groups.sort_by_key(|group| SUIT_ORDER.iter().position(|first| *first == group[0]));
        Deck::new(groups).expect("every change keeps the groups balanced")
    }
}
