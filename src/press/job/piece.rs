//! The pieces of a job, and how the user names them.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::PossibleValue;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Piece {
    /// How to print, cut and assemble this build; for a shop, the job ticket
    Guide,
    /// The fronts and backs
    Cards,
    /// The board
    Field,
    /// The pages to play on with pens, and their slips
    Grids,
    /// The rules
    Booklet,
    /// A box for the cards, built only when named
    Box,
    /// The pen game alone, with its rules, grids and slips; built only when named
    #[value(name = Self::Leaflet.name())]
    Leaflet,
}

impl Piece {
    pub const DEFAULT: [Self; 5] = [Self::Guide, Self::Cards, Self::Field, Self::Grids, Self::Booklet];

    pub fn name(self) -> &'static str {
        ["guide", "cards", "field", "grids", "booklet", "box", "strategy"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PieceName {
    One(Piece),
    /// The default pieces and the box.
    All,
}

impl ValueEnum for PieceName {
    fn value_variants<'a>() -> &'a [Self] {
        static NAMES: LazyLock<Vec<PieceName>> = LazyLock::new(|| {
            Piece::value_variants().iter().copied().map(PieceName::One).chain([PieceName::All]).collect()
        });
        &NAMES
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::One(piece) => piece.to_possible_value(),
            Self::All => Some(PossibleValue::new("all").help("Every default piece, and the box")),
        }
    }
}
