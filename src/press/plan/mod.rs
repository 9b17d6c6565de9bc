//! Turns a job and options into decisions: who prints it, and a layout for each component.

mod arrangement;
mod boards;
mod booklet;
mod boxes;
mod cards;
pub mod carton;
mod copies;
mod cutter;
mod dealing;
mod fitting;
mod forms;
mod gap;
mod home;
mod home_boards;
mod home_cards;
mod idle_flags;
mod layout;
mod method;
mod options;
mod packing;
mod planner;
mod press_sheets;
pub mod printer;
mod selection;
mod sharing;
mod shop;
mod tiling;
mod turn_over;
mod vendor;

use std::sync::Arc;

pub use boards::{BoardLayout, Folds};
pub use booklet::spreads;
pub use cards::{Backs, CutLayout, SetLayout};
pub use copies::{Copies, MOST_CARDS};
pub use cutter::{Cutter, Machine, Registration};
pub use forms::forms;
pub use home::{Home, Sides};
pub use home_cards::HomeCards;
pub use layout::{Layout, LayoutBody, Unmade, Wanted};
pub use method::{BackOrder, CutMarks, Flip, HomeMethod, Method, choice_name};
pub use options::{DeckList, Options, Picks, PieceName};
pub use packing::{Packed, Packing};
pub use press_sheets::{LEAF_THICKNESS, PressCards};
pub use shop::Shop;
pub use tiling::{Join, Tile, Tiling};
pub use turn_over::{Slot, TurnOver};
pub use vendor::{Delivery, PressCondition, Vendor, typed_card};

use self::printer::Printer;
use super::job::{BoardSize, CardId, Sheet};
use crate::booklet::BookletSize;
use crate::geometry::Mm;
use crate::piece::{Kind, Piece};

pub struct Plan {
    pub target: Target,
    /// The guide's layout, if it is built, and then those of the job's components, in their order.
    pub layouts: Vec<Arc<Layout>>,
    /// Whether every default piece was asked for.
    pub is_complete: bool,
    /// Set if only some cards are printed.
    pub reprint: Option<Reprint>,
    /// How many copies of the game are wanted. A piece may have a count of its own.
    pub copies: usize,
    /// What the printer file holds, if there is one.
    pub printer: Option<Printer>,
    pub sheet: Sheet,
    /// The sheet that loose pages are drawn for. At home, it leaves room for the sheet's name at its foot.
    pub loose_sheet: Sheet,
    /// The page size that every book has.
    pub booklet: BookletSize,
    /// The thickness of one finished card.
    pub stock_thickness: Mm,
    /// The resolution of PNG files.
    pub dpi: u32,
    /// Whether everything is printed in black ink.
    pub is_mono: bool,
}

/// Who asks for some of the cards.
pub enum Reprint {
    /// `--decks`, with its numbers.
    Decks(Vec<u8>),
    /// `trikit reprint`.
    Picks,
}

/// Who prints the job.
pub enum Target {
    Home(Home),
    Shop(Box<Shop>),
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
    /// The layouts that get files.
    pub fn built(&self) -> impl Iterator<Item = &Arc<Layout>> {
        self.layouts.iter().filter(|layout| layout.is_built())
    }

    pub fn builds(&self, kind: Kind) -> bool {
        self.built().any(|layout| layout.piece.kind == kind)
    }

    /// Every set of the job, whether or not it is built.
    pub fn sets(&self) -> impl Iterator<Item = &SetLayout> {
        self.layouts.iter().flat_map(|layout| layout.sets())
    }

    /// The set that holds a card, and the card's index in it, given its number in the manifest.
    pub fn find_card(&self, id: CardId) -> (&SetLayout, CardId) {
        let set = self.sets().find(|set| set.holds(id)).expect("every card is of a set");
        (set, CardId(id.0 - set.cards_before))
    }

    /// The sizes of the first board that has cells.
    pub fn cells(&self) -> Option<BoardSize> {
        self.layouts.iter().find_map(|layout| layout.board()?.cells())
    }

    /// The piece that a layout's files are named after and listed under. Reprinted cards have their own.
    pub fn piece_of(&self, layout: &Layout) -> Piece {
        match self.reprint {
            Some(Reprint::Decks(_)) if layout.piece.kind == Kind::Cut => layout.piece.reprinted(),
            Some(Reprint::Picks) => Piece::reprint(),
            _ => layout.piece.clone(),
        }
    }

    /// The stem of a layout's files for a cutting machine. A reprint's further pieces need names of their own.
    pub fn machine_name_of(&self, layout: &Layout) -> String {
        let name = self.piece_of(layout).name;
        let first = self.layouts.iter().find(|other| other.cut().is_some());
        let is_further =
            matches!(self.reprint, Some(Reprint::Picks)) && first.is_some_and(|it| it.piece != layout.piece);
        if is_further { layout.piece.reprinted().name.to_string() } else { name.to_string() }
    }

    /// Whether the default pieces can go into one file that is printed in one job.
    pub fn allows_one_file(&self) -> bool {
        let needs_reloading = |home: &Home| home.is_two_sided && home.method == HomeMethod::ManualDuplex;
        self.reprint.is_none() && self.target.home().is_some_and(|home| !needs_reloading(home))
    }

    /// Whether the files are meant for a one-sided printer or a two-sided one.
    pub fn sides(&self) -> Sides {
        self.target.home().map_or(Sides::Two, Home::sides)
    }

    /// How often a piece is in its usual file. A shop gets it once, and prints as many as the ticket says.
    pub fn repeats_in_file(&self, layout: &Layout) -> usize {
        self.target.home().map_or(1, |_| layout.repeats)
    }
}
