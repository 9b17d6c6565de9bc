//! A sound deck, and how two decks relate.

use super::Suit;

/// For each group, the suit of each value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Deck([Vec<Suit>; 3]);

/// A group as one letter for each value: `YRGYRG`.
pub(super) fn letters(group: &[Suit]) -> String {
    group.iter().map(|suit| suit.letter()).collect()
}

impl Deck {
    /// `None` unless the groups keep the rules that concern one deck.
    pub(super) fn new(groups: [Vec<Suit>; 3]) -> Option<Self> {
        let values = groups[0].len();
        let is_balanced = |group: &Vec<Suit>| {
            Suit::ALL.iter().all(|suit| 3 * group.iter().filter(|own| *own == suit).count() == values)
        };
        let is_shared_out =
            |value: usize| Suit::ALL.iter().all(|suit| groups.iter().any(|own| own[value] == *suit));
        (values > 0 && groups.iter().all(is_balanced) && (0..values).all(is_shared_out))
            .then_some(Self(groups))
    }

    pub fn groups(&self) -> &[Vec<Suit>; 3] {
        &self.0
    }

    pub fn values(&self) -> usize {
        self.0[0].len()
    }

    /// Each group's suits in reverse value order.
    pub(super) fn inverse(&self) -> Self {
        Self(self.0.each_ref().map(|group| group.iter().rev().copied().collect()))
    }

    /// Whether the two have the same groups, whatever their dots.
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
