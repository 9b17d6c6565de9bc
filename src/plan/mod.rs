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

use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::Mm;

/// The shortest and longest that a card's side may be.
const CARD_SIDES: [Mm; 2] = [Mm(20.0), Mm(500.0)];

#[derive(Debug, Clone)]
pub struct Plan {
    pub settings: Settings,
    /// In order, each once.
    pub pieces: Vec<Piece>,
    /// Those of `pieces` that nobody asked for, and that the game can be played without.
    dispensable: Vec<Piece>,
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

    /// Turns the refusal to draw `piece` on this paper into a warning, if the build can do without it.
    pub fn leave_out(&self, piece: Piece, refusal: Diagnostic) -> Result<Diagnostic> {
        if !self.dispensable.contains(&piece) || refusal.file.is_some() {
            return Err(refusal);
        }
        let name = piece.name();
        Ok(Diagnostic::new(format!("this build leaves out the {name}: {}", refusal.message))
            .hint(format!("run `trikit build {name}` with a larger --paper or a smaller --margin")))
    }

    pub fn builds_whole_kit(&self) -> bool {
        Piece::DEFAULT.into_iter().all(|piece| self.builds(piece))
    }
}
