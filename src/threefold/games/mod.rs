//! The six games for the small set: their setups and moves.

mod moves;
mod positions;
mod setup;
mod table;
#[cfg(test)]
mod tests;

pub use moves::{IllegalMove, Move, Outcome};
pub use positions::{Example, Pair, Positions, Trial};
pub use table::{BOARD, Table, cell, group_of_cell};

use crate::threefold::kit::Card;

/// In the booklet's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Game {
    /// Beat neighbours, to clear your half.
    Halves,
    /// Beat the cards of the contrast zone from afar.
    Raid,
    /// Bring your cards to their identical contrast cells.
    Homing,
    /// Leave the contrast zone by way of combinations.
    Escape,
    /// Lay cards side by side, to complete lines.
    Lines,
    /// Lay every card on one wandering pile.
    Pile,
}

impl Game {
    pub const ALL: [Self; 6] =
        [Self::Halves, Self::Raid, Self::Homing, Self::Escape, Self::Lines, Self::Pile];

    pub fn has_stock(self) -> bool {
        matches!(self, Self::Lines | Self::Pile)
    }
}

/// The house rule: a lower card of the same suit, and a 1 also beats the 6.
fn beats(card: Card, other: Card) -> bool {
    let values = (card.value.number(), other.value.number());
    card.suit == other.suit && (values.0 > values.1 || values == (1, 6))
}

/// The house rule: the same value, or the same suit and one value apart.
fn combines(card: Card, other: Card) -> bool {
    let apart = card.value.number().abs_diff(other.value.number());
    apart == 0 || (apart == 1 && card.suit == other.suit)
}
