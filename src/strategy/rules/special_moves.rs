//! The optional special moves, which players buy before a game, and their prices.

use super::Phrases;

/// The points that a player may spend on special moves.
pub const BUDGET: u8 = 10;

#[derive(Debug, Clone, Copy)]
pub enum SpecialMove {
    Shell,
    MegaBomb,
    Smiley,
    Reverse,
    SneakBomb,
    Diversion,
    Akela,
    Sabotage,
    Breakthrough,
    Cancel,
}

impl SpecialMove {
    pub const BASIC: [Self; 5] = [Self::Shell, Self::MegaBomb, Self::Smiley, Self::Reverse, Self::SneakBomb];
    pub const EXTRA: [Self; 5] =
        [Self::Diversion, Self::Akela, Self::Sabotage, Self::Breakthrough, Self::Cancel];

    pub fn price(self) -> u8 {
        match self {
            Self::Reverse | Self::SneakBomb | Self::Akela | Self::Sabotage => 1,
            Self::Smiley | Self::Cancel => 2,
            Self::Shell | Self::Diversion => 3,
            Self::MegaBomb => 5,
            Self::Breakthrough => 6,
        }
    }

    pub fn phrases(self) -> Phrases {
        let (name, effect) = match self {
            Self::Shell => ("grids.special.shell.name", "grids.special.shell.effect"),
            Self::MegaBomb => ("grids.special.mega-bomb.name", "grids.special.mega-bomb.effect"),
            Self::Smiley => ("grids.special.smiley.name", "grids.special.smiley.effect"),
            Self::Reverse => ("grids.special.reverse.name", "grids.special.reverse.effect"),
            Self::SneakBomb => ("grids.special.sneak-bomb.name", "grids.special.sneak-bomb.effect"),
            Self::Diversion => ("grids.special.diversion.name", "grids.special.diversion.effect"),
            Self::Akela => ("grids.special.akela.name", "grids.special.akela.effect"),
            Self::Sabotage => ("grids.special.sabotage.name", "grids.special.sabotage.effect"),
            Self::Breakthrough => ("grids.special.breakthrough.name", "grids.special.breakthrough.effect"),
            Self::Cancel => ("grids.special.cancel.name", "grids.special.cancel.effect"),
        };
        Phrases { name, effect }
    }
}
