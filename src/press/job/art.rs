//! Defines the traits through which the press has boards, loose pages and boxes draw themselves.

use std::sync::Arc;

use super::{BoardShape, BoardSize, Placed, Sheet};
use crate::design::Design;
use crate::diagnostic::{Diagnostics, Result};
use crate::frame::Frame;
use crate::geometry::{Insets, Rect, Size};

pub trait BoardArt: Send + Sync {
    fn shape(&self) -> BoardShape;

    /// Draws the whole board. A board that is a picture uses only the bleed of `size`.
    fn draw(&self, size: BoardSize) -> Arc<Frame>;

    /// What is on the board's other side. It has the same shape.
    fn back(&self) -> Option<&dyn BoardArt> {
        None
    }

    /// Draws a few plain shapes over `area` that stand for the board, in a picture too small to show more.
    fn sketch(&self, frame: &mut Frame, area: Rect);
}

/// Pages that are used as they leave the printer.
pub trait LoosePages: Send + Sync {
    /// Refuses paper that the pages cannot be drawn on.
    fn fit(&self, sheet: Sheet) -> Result<()>;

    /// Draws the pages for `copies` copies of the game. `sheet` has passed [`Self::fit`].
    fn draw(&self, sheet: Sheet, copies: usize) -> Result<Vec<LoosePage>>;

    /// The step of the guide that says how to use the pages.
    fn instruction(&self) -> Instruction;

    /// Whether the pages have all the rules that a first game needs.
    fn start_a_game(&self) -> bool {
        false
    }

    /// What players need besides the pages, such as pens.
    fn equipment(&self) -> Vec<String>;

    /// What the pages are, in a few English words for the terminal.
    fn summary(&self) -> &str;
}

#[derive(Clone)]
pub struct LoosePage {
    pub frame: Arc<Frame>,
    pub items: Vec<Placed>,
}

impl LoosePage {
    /// All of `frames` in order, once for each copy of the game.
    pub fn copies_of(frames: Vec<Frame>, copies: usize) -> Vec<Self> {
        let page = |frame: Frame| Self { frame: frame.shared(), items: Vec::new() };
        vec![Vec::from_iter(frames.into_iter().map(page)); copies].concat()
    }
}

/// A step of the guide.
pub struct Instruction {
    /// A drawing centred on the origin. Its size is zero unless it needs more than the usual room.
    pub picture: Frame,
    /// Words between `**stars**` are set in bold.
    pub text: String,
}

pub trait BoxArt: Send + Sync {
    /// The job's design, with the ground colour of the box.
    fn design(&self) -> &Design;

    /// Draws one face upright, to lie on the ground colour. Art that hides that colour must fill `bleed` too.
    fn face(&self, role: BoxFace, size: Size, bleed: Insets) -> Frame;

    /// The shape that the front is designed in, if it has one.
    fn front_shape(&self) -> Option<Size> {
        None
    }

    /// Warns of what is wrong with a face at this size. `piece` is the name of the box.
    fn warn_of_size(&self, _: BoxFace, _: Size, _piece: &str, _: &Diagnostics) {}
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

/// The pages of a file that cards were taken from. The proof shows them.
pub trait SourcePages: Send + Sync {
    /// Draws each page with its cuts, and gives it a caption.
    fn draw(&self, design: &Design) -> Vec<(String, Arc<Frame>)>;
}
