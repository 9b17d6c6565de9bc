//! A job's cards.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CardSize, Description};
use crate::diagnostic::Diagnostic;
use crate::frame::{Color, Frame};
use crate::geometry::{Rect, Size};

/// A place in [`Deck::cards`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CardId(pub usize);

/// A place in [`CardArt::faces`]. Cards may share a face.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FaceId(pub usize);

/// Cards that are kept on one sheet where that is free. Its number is the one that `--decks` takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BatchId(pub u8);

impl fmt::Display for BatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub struct Deck {
    /// At least one, in the order of printing, with those of a batch together.
    pub cards: Vec<Card>,
    /// What messages call each face.
    pub face_labels: Vec<String>,
    /// What it is designed for, if it cares.
    pub size: Option<Size>,
    /// Whether a face would show it if its neighbour's edge strayed onto it.
    pub needs_gap: bool,
    /// Whether any front has artwork at its edge.
    pub fronts_bleed: bool,
    /// If not, every card's back is one blank face.
    pub has_backs: bool,
    pub art: Arc<dyn CardArt>,
}

pub struct Card {
    /// What messages call it.
    pub label: String,
    /// Its part in the names of its pictures.
    pub file_name: String,
    pub description: Description,
    pub batch: BatchId,
    pub copies: usize,
    pub front: FaceId,
    pub back: FaceId,
    /// The dot that stands for it in the guide's pictures of a sheet: one of [`Samples::colors`].
    pub color: Color,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CardFace {
    Front,
    Back,
}

pub trait CardArt: Send + Sync {
    /// Every face, upright, with its bleed.
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>>;

    /// What the user should know about the faces at this size.
    fn warnings(&self, _: CardSize) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// A cut-out face, bold enough to shrink to a centimetre.
    fn miniature(&self, face: FaceId) -> Arc<Frame>;

    /// Draws a miniature at `place` without its edge, which a card on a sheet does not have yet.
    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect);

    fn samples(&self) -> Samples;
}

/// What the guide and the job ticket show and say of a deck. Each list has three at most.
pub struct Samples {
    pub colors: Vec<Color>,
    /// To fan out beside the title.
    pub hand: Vec<CardId>,
    /// The backs of the piles that the cards are sorted into.
    pub piles: Vec<FaceId>,
    /// Cards whose backs differ.
    pub pairs: Vec<CardId>,
    /// `None` for the words that fit any deck, as the next.
    pub how_to_sort: Option<String>,
    /// What a shop must know of the backs.
    pub about_backs: Option<String>,
}

impl Deck {
    /// With every copy.
    pub fn count(&self) -> usize {
        self.cards.iter().map(|card| card.copies).sum()
    }
}

impl Index<CardId> for Deck {
    type Output = Card;

    fn index(&self, CardId(index): CardId) -> &Card {
        &self.cards[index]
    }
}

impl Card {
    pub fn face(&self, face: CardFace) -> FaceId {
        if face == CardFace::Front { self.front } else { self.back }
    }
}

impl CardFace {
    pub fn other(self) -> Self {
        if self == Self::Front { Self::Back } else { Self::Front }
    }
}
