//! Holds how a kit is drawn, which is all that a kit file can set besides its tables and its field.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{DeckId, Suit};
use crate::design::Theme;
use crate::frame::{Color, Font, Frame, Image};
use crate::geometry::Path;
use crate::own_cards::{ArtKeys, KitFile, Located};
use crate::world::SystemFonts;

/// The shape that stands for a suit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Silhouette {
    Diamond,
    Sun,
    Clover,
    Star,
    Heart,
    Drop,
    Leaf,
    Shield,
    Circle,
    Square,
    Triangle,
    Hexagon,
    None,
    /// The user's own outline, which is in [`SuitStyle::drawn`].
    #[serde(skip_deserializing)]
    Drawn,
}

/// The built-in design that `--look` chooses.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// Gems and rosettes, or the kit's own templates.
    #[default]
    Classic,
    /// The largest numerals and the highest contrast, for weak eyes and cheap printers.
    Plain,
}

/// A user's picture or drawing, to cover a part of a piece.
#[derive(Debug, Clone)]
pub enum Decor {
    Picture(Arc<Image>),
    Drawing(Arc<Frame>),
}

/// The `[templates]` of a kit file: the SVG files that replace the built-in fronts and backs.
#[derive(Debug, Clone, Default)]
pub struct Templates {
    pub front: Option<Located>,
    pub back: Option<Located>,
    pub art: ArtKeys,
}

impl Templates {
    pub fn is_empty(&self) -> bool {
        self.front.is_none() && self.back.is_none()
    }
}

/// The pattern of the ring that tells one deck's cards from another's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Contour {
    Single,
    Double,
    Beaded,
    Dashed,
    Wavy,
    Rayed,
    Toothed,
    Chain,
    Triple,
    Studded,
    Braided,
    Quartered,
}

impl Contour {
    pub const ALL: [Self; 12] = [
        Self::Single,
        Self::Double,
        Self::Beaded,
        Self::Dashed,
        Self::Wavy,
        Self::Rayed,
        Self::Toothed,
        Self::Chain,
        Self::Triple,
        Self::Studded,
        Self::Braided,
        Self::Quartered,
    ];
}

#[derive(Debug, Clone)]
pub struct SuitStyle {
    /// The name that the kit file gives the suit. Without one, the language's is used.
    pub name: Option<String>,
    pub color: Color,
    pub silhouette: Silhouette,
    /// A user's outline, which lies within 1 of the origin.
    pub drawn: Option<Arc<Path>>,
    /// A picture that fills the disc of a card's front, behind a smaller silhouette.
    pub art: Option<Decor>,
}

#[derive(Debug, Clone)]
pub struct Style {
    pub suits: [SuitStyle; 3],
    /// The colour of the backs' medallion, the field's border and contrast zone, the cover and the box.
    pub ground: Color,
    /// The contour of each deck. If there are more decks, the list repeats.
    pub contours: Vec<Contour>,
    /// The fonts that the kit file lists, once a job has opened them.
    pub listed_fonts: Vec<Font>,
    pub system_fonts: Arc<SystemFonts>,
    pub back_art: Option<Decor>,
    pub field_art: Option<Decor>,
    pub look: Look,
    pub templates: Templates,
    /// What the kit file says that any game can use, such as its title, booklet, fonts and extra cards.
    pub file: KitFile,
}

impl Style {
    pub fn suit(&self, suit: Suit) -> &SuitStyle {
        &self.suits[suit as usize]
    }

    pub fn suit_colors(&self) -> [Color; 3] {
        self.suits.each_ref().map(|suit| suit.color)
    }

    pub fn contour(&self, deck: DeckId) -> Contour {
        self.contours[deck.index() % self.contours.len()]
    }
}

impl Default for Style {
    fn default() -> Self {
        let suit = |color, silhouette| SuitStyle { name: None, color, silhouette, drawn: None, art: None };
        Self {
            suits: [
                suit(Color::new(0xA82800, [10, 92, 100, 22]), Silhouette::Diamond),
                suit(Color::new(0xF0E442, [6, 2, 85, 0]), Silhouette::Sun),
                suit(Color::new(0x00A88A, [82, 0, 56, 0]), Silhouette::Clover),
            ],
            ground: Theme::GROUND,
            contours: Contour::ALL.to_vec(),
            listed_fonts: Vec::new(),
            system_fonts: Arc::default(),
            back_art: None,
            field_art: None,
            look: Look::Classic,
            templates: Templates::default(),
            file: KitFile::default(),
        }
    }
}
