//! What sets one way of playing a game apart from another: who owns a card, what beats it, where it belongs.

use super::{Game, GameSet};
use crate::diagram::Spot;
use crate::threefold::kit::{Card, Value};

#[derive(Debug, Clone, Copy)]
pub(super) struct Rules {
    pub game: Game,
    pub players: usize,
    /// In beating, as in Raid's solitaire.
    pub zeros_count: bool,
    /// Whether a card's home is an identical contrast cell, or else an identical plain one.
    pub homes_in_zone: bool,
    /// Whether a card that comes home leaves the field.
    pub arrivals_leave: bool,
}

/// The main game, for the fewest players that are not alone.
impl From<Game> for Rules {
    fn from(game: Game) -> Self {
        let players = if game == Game::Escape { 3 } else { 2 };
        Self { game, players, zeros_count: false, homes_in_zone: true, arrivals_leave: false }
    }
}

impl Rules {
    /// The only seat that may move this card. The first has the lower half, the lower decks, one dot or
    /// the red suit.
    pub fn owner(self, set: &GameSet, card: Card, spot: Spot) -> Option<usize> {
        match (self.game, self.players) {
            (Game::Halves, _) => set.half(spot),
            (Game::Homing, 2) => Some(card.deck.index() / set.zone_decks),
            (Game::Homing, _) => Some(card.group.index()),
            (Game::Escape, 3) => Some(card.suit as usize),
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

    /// Whether the other card, on its cell, bars this one's way. In Homecoming only a rival's card does,
    /// and only until it is home: otherwise the first arrivals wall the zone off.
    pub fn blocks(self, set: &GameSet, card: Card, other: Card, spot: Spot) -> bool {
        !matches!(self.game, Game::Homing)
            || (self.owner(set, other, spot) != self.owner(set, card, spot)
                && !self.is_home(set, other, spot))
    }

    pub fn is_home(self, set: &GameSet, card: Card, spot: Spot) -> bool {
        matches!(self.game, Game::Homing)
            && set.cell(spot).contrast == self.homes_in_zone
            && set.is_identical(card, spot)
    }
}

/// The house rule: a lower card of the same suit, and a 1 also beats the top value.
pub(super) fn beats(card: Card, other: Card, top: Value) -> bool {
    card.suit == other.suit && (card.value > other.value || (card.value.number() == 1 && other.value == top))
}

/// The house rule: the same value, or the same suit and one value apart.
pub(super) fn combines(card: Card, other: Card) -> bool {
    let apart = card.value.number().abs_diff(other.value.number());
    apart == 0 || (apart == 1 && card.suit == other.suit)
}
