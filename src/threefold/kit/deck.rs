//! A deck whose groups keep the rules, and the ways to compare two decks.

use super::Suit;

/// A deck's three groups, each as the suits of its values from 1 up.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Deck([Vec<Suit>; 3]);

/// Writes a group as one letter for each value: `YRGYRG`.
pub(super) fn letters(group: &[Suit]) -> String {
    group.iter().map(|suit| suit.letter()).collect()
}

impl Deck {
    /// Returns `None` unless each group has equally many cards of each suit, and the three together hold each
    /// card once.
    pub(super) fn new(groups: [Vec<Suit>; 3]) -> Option<Self> {
        let values = groups[0].len();
        let is_balanced = |group: &Vec<Suit>| {
            Suit::ALL.iter().all(|suit| 3 * group.iter().filter(|own| *own == suit).count() == values)
        };
        let has_every_suit =
            |value: usize| Suit::ALL.iter().all(|suit| groups.iter().any(|group| group[value] == *suit));
        let keeps_rules = values > 0 && groups.iter().all(is_balanced) && (0..values).all(has_every_suit);
        keeps_rules.then_some(Self(groups))
    }

    pub fn groups(&self) -> &[Vec<Suit>; 3] {
        &self.0
    }

    /// The number of values, which is also the number of cards in a group.
    pub fn values(&self) -> usize {
        self.0[0].len()
    }

    /// The deck whose groups have the same suits in reverse order.
    pub(super) fn inverse(&self) -> Self {
        Self(self.0.each_ref().map(|group| group.iter().rev().copied().collect()))
    }

    /// Whether the two decks have the same groups, in any order.
    pub(super) fn matches(&self, other: &Self) -> bool {
        self.0.iter().all(|group| other.0.contains(group))
    }

    /// How many cards each group of this deck (rows) shares with each group of the other (columns).
    pub fn overlap(&self, other: &Self) -> [[usize; 3]; 3] {
        let shared = |ours: &[Suit], theirs: &[Suit]| ours.iter().zip(theirs).filter(|(a, b)| a == b).count();
        self.0.each_ref().map(|ours| other.0.each_ref().map(|theirs| shared(ours, theirs)))
    }
}

impl std::fmt::Display for Deck {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.each_ref().map(|group| letters(group)).join(" / "))
    }
}
