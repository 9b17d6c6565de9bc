//! Describes a job's cards, in sets that each have one size.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CardSize, Description};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::frame::{Color, Frame};
use crate::geometry::{Mm, Rect, Shape, Size};
use crate::text::Key;

/// The shortest and the longest that a card's side may be.
pub const CARD_SIDES: [Mm; 2] = [Mm(8.0), Mm(500.0)];

/// An index into [`Set::cards`]. In a manifest, the numbers run on from each set to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CardId(pub usize);

/// An index into [`CardArt::faces`]. In a manifest, the numbers run on through all sets, tiles and pages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FaceId(pub usize);

/// The number of a batch, as `--decks` takes it. A batch is kept on one sheet where that costs no paper.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BatchId(pub u8);

impl fmt::Display for BatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The cards that go into one file.
pub struct Cards {
    /// At least one set.
    pub sets: Vec<Arc<Set>>,
    /// Whether the backs have artwork. If not, every card's back is a blank face.
    pub has_backs: bool,
}

/// Cards of one size, shape and stock. To the press, a coin or a standee is a card too.
#[derive(Clone)]
pub struct Set {
    /// At least one card, in the order of printing. The cards of a batch are next to each other.
    pub cards: Vec<Card>,
    /// What messages call each face.
    pub face_labels: Vec<String>,
    /// The size that the cards are designed for, or `None` if they can be drawn at any.
    pub size: Option<Size>,
    /// Whether `size` holds whatever `--card-size` says.
    pub keeps_size: bool,
    pub shape: Shape,
    /// The radius of a rectangle's corners, if the set has one of its own.
    pub corner: Option<Mm>,
    /// What the cards are to be made of, in the designer's words.
    pub stock: Option<String>,
    pub kind: SetKind,
    /// Where a card is creased from side to side, as shares of its height.
    pub creases: &'static [f64],
    /// Whether the fronts are read with a long side on top, even if they are turned to fit `size`.
    pub is_landscape: bool,
    /// Whether the cards need a gap between them, because a stray cut would show a neighbour's artwork.
    pub needs_gap: bool,
    /// Whether any front has artwork at its edge.
    pub fronts_bleed: bool,
    pub art: Arc<dyn CardArt>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum SetKind {
    /// Rectangles that are held in the hand, and kept in a box of their own.
    #[default]
    Deck,
    /// Pieces of any shape that lie on the table.
    Tokens,
    Standees,
}

#[derive(Clone)]
pub struct Card {
    /// What messages call the card.
    pub label: String,
    /// What `--cards` takes for it. Hints give the first name.
    pub names: Vec<String>,
    /// What the card is called in the file names of its pictures.
    pub file_name: String,
    pub description: Description,
    pub batch: BatchId,
    pub copies: usize,
    /// Cards may share a face.
    pub front: FaceId,
    pub back: FaceId,
    /// The colour of the dot that stands for the card in the guide: one of [`Samples::colors`].
    pub color: Color,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CardFace {
    Front,
    Back,
}

pub trait CardArt: Send + Sync {
    /// Draws every face upright, with its bleed.
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>>;

    /// The shortest side that the faces can be drawn with.
    fn shortest_side(&self) -> Mm {
        CARD_SIDES[0]
    }

    /// Adds to an error the place in the kit that describes these cards, if there is one.
    fn locate(&self, error: Diagnostic) -> Diagnostic {
        error
    }

    /// Warns of what goes wrong with the faces at this size.
    fn warn_of_size(&self, _: CardSize, _: &Diagnostics) {}

    /// Whether a face will not print as it was designed. The proof of a draft marks its card.
    fn is_misprinted(&self, _: FaceId, _: CardSize) -> bool {
        false
    }

    /// Draws a cut-out face that is bold enough to shrink to a centimetre.
    fn miniature(&self, face: FaceId) -> Arc<Frame>;

    /// Draws a miniature at `place` without its edge, which a card on a sheet does not have yet.
    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect);

    fn samples(&self) -> Samples;
}

/// What the guide, the job ticket and a virtual table show and say of a set. Each `Vec` has three entries at most.
#[derive(Default)]
pub struct Samples {
    pub colors: Vec<Color>,
    /// The cards to fan out beside the title.
    pub hand: Vec<CardId>,
    /// The backs of the piles that the cards are sorted into.
    pub piles: Vec<FaceId>,
    /// Cards whose backs differ.
    pub pairs: Vec<CardId>,
    /// What the designer calls each batch.
    pub batch_names: BTreeMap<BatchId, String>,
    /// The guide's last step for these cards. Without one, the guide says to count them.
    pub how_to_sort: Option<String>,
    /// What a shop must know of the backs. Without it, the ticket says whether they differ.
    pub about_backs: Option<String>,
}

impl Set {
    /// Plain cards that can be drawn at any size, and have nothing at their edges.
    pub fn new(cards: Vec<Card>, face_labels: Vec<String>, art: Arc<dyn CardArt>) -> Self {
        Self {
            cards,
            face_labels,
            size: None,
            keeps_size: false,
            shape: Shape::Rectangle,
            corner: None,
            stock: None,
            kind: SetKind::Deck,
            creases: &[],
            is_landscape: false,
            needs_gap: false,
            fronts_bleed: false,
            art,
        }
    }

    pub fn is_deck(&self) -> bool {
        self.kind == SetKind::Deck
    }

    /// Whether straight cuts alone make its cards.
    pub fn is_cut_straight(&self) -> bool {
        self.shape == Shape::Rectangle && self.corner.is_none_or(|corner| corner == Mm::ZERO)
    }

    /// The phrase that counts its cards, and their English name for the terminal.
    pub fn noun(&self) -> (Key, &'static str) {
        match self.kind {
            SetKind::Deck => ("common.cards", "card"),
            SetKind::Tokens if self.shape == Shape::Hexagon => ("common.hexagons", "hexagon"),
            SetKind::Tokens => ("common.tokens", "token"),
            SetKind::Standees => ("common.standees", "standee"),
        }
    }

    /// How many cards the set has, counting every copy.
    pub fn count(&self) -> usize {
        self.cards.iter().map(|card| card.copies).sum()
    }
}

impl Index<CardId> for Set {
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
