//! The six games: their setups and moves, on each built-in set's own field.

mod moves;
#[cfg(test)]
mod playtest;
mod positions;
mod rules;
mod set;
mod setup;
mod stand_in;
mod table;
#[cfg(test)]
mod tests;

pub use moves::{IllegalMove, Move, Outcome};
pub use positions::{Example, Pair, Positions, Trial};
pub use set::{GameSet, SetName};
pub use stand_in::StandIn;
pub use table::Table;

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
