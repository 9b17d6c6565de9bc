//! Turns options into decisions: every size, the packing, the tiling and the box.

mod arrangement;
mod backs;
mod board;
mod booklet;
pub mod carton;
mod copies;
mod cutter;
mod decide;
mod field;
mod fitting;
mod gap;
mod home;
mod method;
mod options;
mod order;
mod packing;
mod press_sheets;
pub mod printer;
mod shop;
mod tiling;
mod turn_over;
mod vendor;

pub use backs::Backs;
pub use board::folds;
pub use booklet::spreads;
pub use cutter::{Cutter, Machine, Registration};
pub use home::{Home, Sides};
pub use method::{BackOrder, CutMarks, Flip, HomeMethod, Method, choice_name};
pub use options::Options;
pub use packing::Packing;
pub use press_sheets::PressSheets;
pub use shop::{Shop, Unmade, sheet_grid};
pub use tiling::{Join, Tile, Tiling};
pub use turn_over::{Slot, TurnOver};
pub use vendor::{Delivery, PressCondition, Vendor, typed_card};

use self::carton::Carton;
use super::job::{BatchId, CardId, CardSize, FieldShape, FieldSize, Piece, Sheet};
use crate::booklet::BookletSize;
use crate::diagnostic::Diagnostic;
use crate::geometry::Mm;

/// The shortest and longest that a card's side may be.
const CARD_SIDES: [Mm; 2] = [Mm(20.0), Mm(500.0)];

pub struct Plan {
    pub pieces: Pieces,
    /// The batches of a reprint; `None` for all.
    pub reprint: Option<Vec<BatchId>>,
    /// The cards to print, each once however many copies it has.
    pub cards: Vec<CardId>,
    /// How many sets are wanted.
    pub copies: usize,
    pub sheet: Sheet,
    pub card: CardSize,
    pub backs: Backs,
    /// If the job has a field.
    pub field: Option<(FieldShape, FieldSize)>,
    pub booklet: BookletSize,
    /// If the box is built.
    pub carton: Option<Carton>,
    /// Of one card.
    pub stock_thickness: Mm,
    /// Of PNG files.
    pub dpi: u32,
    /// Whether all is printed in black ink.
    pub is_mono: bool,
    pub target: Target,
    pub advice: Advice,
}

/// Who prints the job.
pub enum Target {
    Home(Box<Home>),
    Shop(Box<Shop>),
}

pub struct Pieces {
    /// Those that get files, in order.
    built: Vec<Piece>,
    /// Those and the rest that the guide tells of, which it takes real sheets to count.
    imposed: Vec<Piece>,
    /// Whether every default piece of the job was asked for.
    pub are_all: bool,
}

#[derive(Default)]
pub struct Advice {
    pub warnings: Vec<Diagnostic>,
    /// Ways to save sheets.
    pub hints: Vec<String>,
}

impl Pieces {
    pub fn builds(&self, piece: Piece) -> bool {
        self.built.contains(&piece)
    }

    pub fn imposes(&self, piece: Piece) -> bool {
        self.imposed.contains(&piece)
    }
}

impl Target {
    pub fn home(&self) -> Option<&Home> {
        if let Self::Home(home) = self { Some(home) } else { None }
    }

    pub fn shop(&self) -> Option<&Shop> {
        if let Self::Shop(shop) = self { Some(shop) } else { None }
    }
}

impl Plan {
    /// Whether the default pieces can go into one file that is printed in one job.
    pub fn allows_one_file(&self) -> bool {
        let needs_reloading = |home: &Home| home.is_two_sided && home.method == HomeMethod::ManualDuplex;
        self.reprint.is_none() && self.target.home().is_some_and(|home| !needs_reloading(home))
    }

    /// Those of the printer that the files are meant for.
    pub fn sides(&self) -> Sides {
        self.target.home().map_or(Sides::Two, Home::sides)
    }

    /// How many sets the pieces' own files hold. A shop prints its pages as often as the ticket says.
    pub fn copies_in_files(&self) -> usize {
        self.target.home().map_or(1, |_| self.copies)
    }

    /// The field's sizes, unless it is only a picture.
    pub fn field_of_cells(&self) -> Option<FieldSize> {
        self.field.filter(|(shape, _)| shape.has_cells()).map(|(_, size)| size)
    }
}
