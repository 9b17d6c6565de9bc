//! Defines a threefold kit: its decks of cards, its field and its style.
//!
//! A deck has each value in each of three suits, and is split into three *groups* that each hold every value
//! once. The *tables* say which card is in which group. `read` reads them from a file, and `report` verifies
//! them.

mod assets;
mod card;
mod census;
mod deck;
mod field;
mod generate;
mod load;
mod read;
mod record;
mod repair;
mod report;
mod rng;
mod rules;
mod style;
mod tables;
#[cfg(test)]
mod tests;
mod vision;

pub use card::{Card, DeckId, GroupId, Suit, Value};
pub use deck::Deck;
pub use field::{Axis, Cell, Field};
pub use generate::generate;
pub use load::{Examined, built_in, built_in_names, from_kit_file, from_tables, starter};
pub use read::KEYS;
pub use report::{Report, Violation};
pub use rng::Rng;
pub use style::{Contour, Decor, Look, Silhouette, Style, SuitStyle};

const MAX_DECKS: usize = 60;
const MAX_VALUES: usize = 30;

/// A kit whose tables have been verified.
#[derive(Debug, Clone)]
pub struct Kit {
    decks: Vec<Deck>,
    pub field: Field,
    pub style: Style,
    assets: assets::Assets,
}

/// Whether a kit of this size tells its decks apart by zeros after the value.
fn uses_zeros(decks: usize, values: usize) -> bool {
    decks <= 6 && values <= 9
}

impl Kit {
    pub fn has_own_art(&self) -> bool {
        let Style { templates, file, .. } = &self.style;
        self.assets != assets::Assets::default()
            || !file.cards.is_empty()
            || !file.fonts.is_empty()
            || !templates.is_empty()
    }

    pub fn decks(&self) -> impl ExactSizeIterator<Item = DeckId> + use<> {
        (0..self.decks.len()).map(DeckId::from_index)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = Value> + use<> {
        (0..self.decks[0].values()).map(Value::from_index)
    }

    pub fn card(&self, deck: DeckId, group: GroupId, value: Value) -> Card {
        Card { deck, group, value, suit: self.decks[deck.index()].groups()[group.index()][value.index()] }
    }

    /// A deck's cards by value, and within a value by group.
    pub fn cards_of(&self, deck: DeckId) -> impl Iterator<Item = Card> {
        self.values().flat_map(move |value| GroupId::ALL.map(|group| self.card(deck, group, value)))
    }

    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.decks().flat_map(|deck| self.cards_of(deck))
    }

    /// The first deck that is this one's inverse. It may be the deck itself.
    pub fn inverse_of(&self, deck: DeckId) -> Option<DeckId> {
        let inverse = self.decks[deck.index()].inverse();
        self.decks.iter().position(|other| other.matches(&inverse)).map(DeckId::from_index)
    }

    /// Whether decks are told apart by zeros after the value, or else by a deck numeral.
    pub fn uses_zeros(&self) -> bool {
        uses_zeros(self.decks().len(), self.values().len())
    }
}
