//! Holds a component's faces as it drew them, before they were put on any sheet.

use std::sync::Arc;

use crate::frame::Frame;
use crate::press::job::{CardFace, CardId, PlacedKind};
use crate::press::plan::SetLayout;

/// The drawings that `check` knows by their own fingerprints, wherever they lie.
#[derive(Clone)]
pub enum Faces {
    /// The faces of each set, by their ids. A set that is not printed has none.
    Cards(Vec<Vec<Arc<Frame>>>),
    Board {
        whole: Arc<Frame>,
        /// What shows of the board on each tile, in the board's coordinates. A shop's board is one tile.
        tiles: Vec<Arc<Frame>>,
    },
    /// The pages, in reading order.
    Book(Vec<Arc<Frame>>),
    /// The piece draws whole sheets.
    None,
}

impl Faces {
    pub fn sets(&self) -> &[Vec<Arc<Frame>>] {
        if let Self::Cards(sets) = self { sets } else { &[] }
    }

    pub fn board(&self) -> Option<&Arc<Frame>> {
        if let Self::Board { whole, .. } = self { Some(whole) } else { None }
    }

    pub fn frames_mut(&mut self) -> Vec<&mut Arc<Frame>> {
        match self {
            Self::Cards(sets) => sets.iter_mut().flatten().collect(),
            Self::Board { whole, tiles } => tiles.iter_mut().chain([whole]).collect(),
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
}

impl DrawnSet<'_> {
    /// The sides of a card that are printed, beginning with `first` if it is one of them.
    pub fn sides(self, first: CardFace) -> Vec<CardFace> {
        if self.layout.prints_backs { vec![first, first.other()] } else { vec![CardFace::Front] }
    }

    /// One face of a card, and what the manifest calls it.
    pub fn face(self, id: CardId, face: CardFace) -> (Arc<Frame>, PlacedKind) {
        let card = &self.layout.set[id];
        let id = Some(self.layout.card_in_manifest(id));
        let kind = PlacedKind::Card { face, id, description: card.description.clone() };
        (self.faces[card.face(face).0].clone(), kind)
    }
}
