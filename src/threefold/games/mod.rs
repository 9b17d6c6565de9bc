//! The rules of the six card games. The booklet's diagrams are checked against them, and the playtest plays
//! by them.

mod moves;
#[cfg(test)]
mod playtest;
mod positions;
mod rules;
mod set;
mod setup;
mod small_set_area;
mod tableau;
#[cfg(test)]
mod tests;

pub use moves::{IllegalMove, Move, Outcome};
pub use positions::{Example, Pair, Positions, Sample, ShownMove};
pub use set::{GameSet, SetName};
pub use small_set_area::SmallSetArea;
pub use tableau::Tableau;

/// The six games, in the booklet's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Game {
    /// Beat neighbours, to clear your half.
    Avalanche,
    /// Beat the cards of the contrast zone from afar.
    Raid,
    /// Bring your cards to their identical contrast cells.
    Homecoming,
    /// Leave the contrast zone by way of combinations.
    Neighbours,
    /// Lay cards side by side, to complete lines.
    Mosaic,
    /// Lay every card on one wandering pile.
    Caravan,
}

impl Game {
    pub const ALL: [Self; 6] =
        [Self::Avalanche, Self::Raid, Self::Homecoming, Self::Neighbours, Self::Mosaic, Self::Caravan];

    /// Whether cards are drawn from a face-down stock, rather than all dealt onto the field.
    pub fn has_stock(self) -> bool {
        matches!(self, Self::Mosaic | Self::Caravan)
    }
}
