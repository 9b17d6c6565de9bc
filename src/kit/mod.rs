//! The kit: cards, groups and the field, read from a file and verified.

mod card;
mod field;
pub mod games;
mod style;

pub use card::{Card, DeckId, GroupId, Suit, Value};
pub use field::{Axis, Cell, Field};
pub use style::{Contour, Silhouette, Style, SuitStyle};

/// For each group, the suit of each value.
type Deck = [Vec<Suit>; 3];

/// A kit whose tables have been verified.
#[derive(Debug, Clone)]
pub struct Kit {
    decks: Vec<Deck>,
    pub field: Field,
    pub style: Style,
}

impl Kit {
    /// The small set, which the six games are written for.
    pub fn small(style: Style) -> Self {
        let suit = |letter| Suit::ALL.into_iter().find(|suit| suit.letter() == letter);
        let deck = |groups: [&str; 3]| groups.map(|group| group.chars().filter_map(suit).collect());
        let second = ["YGRYGR", "GRYGRY", "RYGRYG"];
        let decks = [["YRGYRG", "GYRGYR", "RGYRGY"], second, second].map(deck).to_vec();
        Self { decks, field: Field::standard(3, 6), style }
    }

    pub fn decks(&self) -> impl ExactSizeIterator<Item = DeckId> + use<> {
        (0..self.decks.len()).map(DeckId::from_index)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = Value> + use<> {
        (0..self.decks[0][0].len()).map(Value::from_index)
    }

    pub fn card(&self, deck: DeckId, group: GroupId, value: Value) -> Card {
        Card { deck, group, value, suit: self.decks[deck.index()][group.index()][value.index()] }
    }

    /// A deck's cards by value, and within a value by group.
    pub fn cards_of(&self, deck: DeckId) -> impl Iterator<Item = Card> {
        self.values().flat_map(move |value| GroupId::ALL.map(|group| self.card(deck, group, value)))
    }

    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.decks().flat_map(|deck| self.cards_of(deck))
    }

    /// Whether decks are told apart by zeros after the value, or else by a deck numeral.
    pub fn uses_zeros(&self) -> bool {
        self.decks().len() <= 6 && self.values().len() <= 9
    }
}
