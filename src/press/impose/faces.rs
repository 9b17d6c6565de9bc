//! Holds a component's faces as it drew them, before they were put on any sheet.

use std::sync::Arc;

use crate::frame::Frame;
use crate::geometry::Shape;
use crate::press::job::{CardFace, CardId, PlacedKind};
use crate::press::plan::{SetLayout, Slot};

/// The drawings that `check` knows by their own fingerprints, wherever they lie.
#[derive(Clone)]
pub enum Faces {
    /// The faces of each set, by their ids. A set that is not printed has none.
    Cards(Vec<Vec<Arc<Frame>>>),
    /// The front of a board, and its back if it has one.
    Board(Vec<BoardSide>),
    /// The pages, in reading order.
    Book(Vec<Arc<Frame>>),
    /// The piece draws whole sheets.
    None,
}

#[derive(Clone)]
pub struct BoardSide {
    pub whole: Arc<Frame>,
    /// What shows of it on each tile, in the board's coordinates. A shop's board is one tile.
    pub tiles: Vec<Arc<Frame>>,
}

impl Faces {
    pub fn sets(&self) -> &[Vec<Arc<Frame>>] {
        if let Self::Cards(sets) = self { sets } else { &[] }
    }

    pub fn board_sides(&self) -> &[BoardSide] {
        if let Self::Board(sides) = self { sides } else { &[] }
    }

    /// The front of a board.
    pub fn board(&self) -> Option<&Arc<Frame>> {
        self.board_sides().first().map(|side| &side.whole)
    }

    pub fn frames_mut(&mut self) -> Vec<&mut Arc<Frame>> {
        match self {
            Self::Cards(sets) => sets.iter_mut().flatten().collect(),
            Self::Board(sides) => {
                sides.iter_mut().flat_map(|side| side.tiles.iter_mut().chain([&mut side.whole])).collect()
            }
            Self::Book(pages) => pages.iter_mut().collect(),
            Self::None => Vec::new(),
        }
    }
}

/// A set with its faces drawn.
#[derive(Clone, Copy)]
pub(super) struct DrawnSet<'a> {
    pub layout: &'a SetLayout,
    pub faces: &'a [Arc<Frame>],
    /// What is drawn over each front: lines for scissors or for a die.
    pub lines: Option<&'a Arc<Frame>>,
}

impl DrawnSet<'_> {
    /// The sides of a card that are printed, beginning with `first` if it is one of them.
    pub fn sides(self, first: CardFace) -> Vec<CardFace> {
        if self.layout.prints_backs { vec![first, first.other()] } else { vec![CardFace::Front] }
    }

    /// Draws the set's lines over the front that lies in `slot`.
    pub fn draw_lines(self, frame: &mut Frame, slot: Slot) {
        if let Some(lines) = self.lines {
            frame.group(lines.clone(), slot.placing(), None);
        }
    }

    /// One face of a card, and what the manifest calls it.
    pub fn face(self, id: CardId, face: CardFace) -> (Arc<Frame>, PlacedKind) {
        let card = &self.layout.set[id];
        let id = Some(self.layout.card_in_manifest(id));
        let shape = Some(&self.layout.set.shape).filter(|shape| **shape != Shape::Rectangle);
        let shape = shape.map(|shape| shape.name().to_owned());
        let kind = PlacedKind::Card { face, id, shape, description: card.description.clone() };
        (self.faces[card.face(face).0].clone(), kind)
    }
}
