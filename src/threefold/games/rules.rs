//! The rules that differ between a game's variants: who owns a card, what it beats, and where its home is.

use super::{Game, GameSet};
use crate::diagram::Spot;
use crate::threefold::kit::{Card, Value};

#[derive(Debug, Clone, Copy)]
pub(super) struct Rules {
    pub game: Game,
    pub players: usize,
    /// Whether zeros count when one card beats another, as in Raid's solitaire.
    pub zeros_count: bool,
    /// Whether a card's home is an identical contrast cell, or else an identical plain one.
    pub homes_in_zone: bool,
    /// Whether a card that comes home leaves the field.
    pub arrivals_leave: bool,
}

/// Gives the rules of the game itself, for the fewest players other than one.
impl From<Game> for Rules {
    fn from(game: Game) -> Self {
        let players = if game == Game::Neighbours { 3 } else { 2 };
        Self { game, players, zeros_count: false, homes_in_zone: true, arrivals_leave: false }
    }
}

impl Rules {
    /// The seat that alone may move this card, or `None` if anyone may. Seats count from 0, and the first has
    /// the lower half, the lower decks, one dot or the red suit.
    pub fn owner(self, set: &GameSet, card: Card, spot: Spot) -> Option<usize> {
        match (self.game, self.players) {
            (Game::Avalanche, _) => set.half(spot),
            (Game::Homecoming, 2) => Some(card.deck.index() / set.zone_decks),
            (Game::Homecoming, _) => Some(card.group.index()),
            (Game::Neighbours, 3) => Some(card.suit as usize),
            _ => None,
        }
    }

    pub fn beats(self, set: &GameSet, card: Card, other: Card) -> bool {
        if self.zeros_count {
            card.suit == other.suit && (card.deck, card.value) > (other.deck, other.value)
        } else {
            beats(card, other, set.top_value())
        }
    }

    /// Whether `other`, which lies on `spot`, is in the way of `card`. In Homecoming only a rival's card is,
    /// and only until it is home, or else the first arrivals would wall the zone off.
    pub fn blocks(self, set: &GameSet, card: Card, other: Card, spot: Spot) -> bool {
        if self.game != Game::Homecoming {
            return true;
        }
        self.owner(set, other, spot) != self.owner(set, card, spot) && !self.is_home(set, other, spot)
    }

    pub fn is_home(self, set: &GameSet, card: Card, spot: Spot) -> bool {
        self.game == Game::Homecoming
            && set.cell(spot).contrast == self.homes_in_zone
            && set.is_identical(card, spot)
    }
}

/// By the house rule, a card beats a lower one of its suit, and a 1 also beats the top value.
pub(super) fn beats(card: Card, other: Card, top: Value) -> bool {
    card.suit == other.suit && (card.value > other.value || (card.value.number() == 1 && other.value == top))
}

/// By the house rule, two cards combine if they have the same value, or the same suit and values one apart.
pub(super) fn combines(card: Card, other: Card) -> bool {
    let apart = card.value.number().abs_diff(other.value.number());
    apart == 0 || (apart == 1 && card.suit == other.suit)
}
