//! Turns options into decisions: every size, the packing, the tiling and the sheet counts.

mod arrangement;
pub mod carton;
mod contents;
mod decide;
mod fitting;
mod home;
mod method;
mod options;
mod packing;
pub mod paper;
pub mod printer;
mod printout;
mod settings;
mod shop;
mod sizes;
mod tiling;
mod turn_over;
mod vendor;

pub use contents::{CardFace, Content, Placed};
pub use fitting::{uncorrected_scale, with_most_stretch};
pub use home::Home;
pub use method::{BackOrder, CutMarks, Flip, Method, choice_name};
pub use options::{Options, Piece};
pub use packing::Packing;
pub use paper::Sheet;
pub use printout::{PageCounts, Printout, Stock};
pub use settings::Settings;
pub use shop::sheet_grid;
pub use sizes::{BookletSize, CardSize, FieldSize};
pub use tiling::{Tile, Tiling};
pub use turn_over::{Slot, TurnOver};
pub use vendor::{Delivery, Press, Vendor};

use crate::diagnostic::Diagnostic;
use crate::geometry::Mm;

/// The shortest and longest that a card's side may be.
const CARD_SIDES: [Mm; 2] = [Mm(20.0), Mm(500.0)];

#[derive(Debug, Clone)]
pub struct Plan {
    pub settings: Settings,
    /// In order, each once.
    pub pieces: Vec<Piece>,
    /// `None` for a shop.
    pub home: Option<Home>,
    pub warnings: Vec<Diagnostic>,
    /// Ways to save sheets.
    pub hints: Vec<String>,
}

impl Plan {
    pub fn builds(&self, piece: Piece) -> bool {
        self.pieces.contains(&piece)
    }

    pub fn builds_whole_kit(&self) -> bool {
        Piece::DEFAULT.into_iter().all(|piece| self.builds(piece))
    }
}
