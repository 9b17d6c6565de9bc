//! What a source hands to the press: pieces that can draw themselves at the sizes that the plan picks.

mod deck;
pub mod paper;
mod piece;
mod placed;
mod sizes;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::deck::{BatchId, Card, CardArt, CardFace, CardId, Deck, FaceId, Samples};
pub use self::paper::Sheet;
pub use self::piece::{Piece, PieceName};
pub use self::placed::{Placed, PlacedKind};
pub use self::sizes::{CardSize, Cells, FieldShape, FieldSize};
use crate::booklet::Subject;
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Frame;
use crate::geometry::{Rect, Size};

pub struct Job {
    pub design: Arc<Design>,
    /// Pieces belong together if this is the same.
    pub description: Description,
    /// The source's own flags, which the manifest lists among the settings.
    pub options: Description,
    /// What the source found in its input.
    pub warnings: Vec<Diagnostic>,
    /// Whether a user's font or picture is in it, whose flaws are warnings and not trikit's faults.
    pub has_own_art: bool,
    /// What a build of the default pieces may leave out if the paper is too small for it.
    pub dispensable: Vec<Piece>,
    pub deck: Deck,
    pub field: Option<Arc<dyn FieldArt>>,
    pub loose_pages: Option<Arc<dyn LoosePages>>,
    /// The game of the loose pages by itself, with its rules.
    pub leaflet: Option<Arc<dyn LoosePages>>,
    pub booklet: Option<Arc<dyn Subject>>,
    pub box_art: Option<Arc<dyn BoxArt>>,
}

impl Job {
    pub fn has(&self, piece: Piece) -> bool {
        match piece {
            Piece::Guide | Piece::Cards => true,
            Piece::Field => self.field.is_some(),
            Piece::Grids | Piece::Leaflet => self.pages_of(piece).is_some(),
            Piece::Booklet => self.booklet.is_some(),
            Piece::Box => self.box_art.is_some(),
        }
    }

    /// If the piece is used as it leaves the printer.
    pub fn pages_of(&self, piece: Piece) -> Option<&dyn LoosePages> {
        match piece {
            Piece::Grids => self.loose_pages.as_deref(),
            Piece::Leaflet => self.leaflet.as_deref(),
            _ => None,
        }
    }

    /// In the job's language.
    pub fn name_of(&self, piece: Piece) -> &str {
        self.design.words.text(match piece {
            Piece::Guide => "common.piece.guide",
            Piece::Cards => "common.piece.cards",
            Piece::Field => "common.piece.field",
            Piece::Grids => "common.piece.grids",
            Piece::Booklet => "common.piece.booklet",
            Piece::Box => "common.piece.box",
            Piece::Leaflet => "grids.title",
        })
    }
}

/// What a source says of something, in keys of its own. The manifest passes it on unread.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Description(Arc<serde_json::Map<String, serde_json::Value>>);

impl Description {
    pub fn of(record: impl Serialize) -> Self {
        match serde_json::to_value(record) {
            Ok(serde_json::Value::Object(keys)) => Self(keys.into()),
            _ => unreachable!("a description is made from a struct of plain data"),
        }
    }
}

pub trait FieldArt: Send + Sync {
    fn shape(&self) -> FieldShape;

    /// Of `size`, only the bleed concerns a picture.
    fn draw(&self, size: FieldSize) -> Arc<Frame>;

    /// A few plain shapes over `area` that stand for the cells, in a picture too small to show more.
    fn sketch(&self, frame: &mut Frame, area: Rect);
}

/// Pages that are used as they leave the printer.
pub trait LoosePages: Send + Sync {
    /// Refuses paper that they cannot be drawn on.
    fn fit(&self, sheet: Sheet) -> Result<()>;

    /// So many sets, on the fewest sheets. `sheet` is one that they fit.
    fn draw(&self, sheet: Sheet, copies: usize) -> Result<Vec<LoosePage>>;

    /// What the guide says of them.
    fn instruction(&self) -> Instruction;

    /// What else it takes to play on them.
    fn equipment(&self) -> Vec<String>;
}

#[derive(Clone)]
pub struct LoosePage {
    pub frame: Arc<Frame>,
    pub items: Vec<Placed>,
}

/// A step of the guide.
pub struct Instruction {
    /// Drawn about the origin. One that needs more than the usual room has a size.
    pub picture: Frame,
    /// `**Stars**` mark what matters most.
    pub text: String,
}

pub trait BoxArt: Send + Sync {
    /// One face, upright, without its ground colour.
    fn face(&self, role: BoxFace, size: Size) -> Frame;
}

/// What a face becomes in the finished box.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BoxFace {
    Front,
    Back,
    Side,
    Top,
    Bottom,
    /// A wall of the tray, most of which the lid covers.
    Wall,
}
