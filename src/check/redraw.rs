//! The cards and the field of a recorded kit, drawn again so that they can be recognised.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::likeness::Likeness;
use super::marks::flatten;
use crate::art::{Artwork, Cards};
use crate::diagnostic::Result;
use crate::files::Entry;
use crate::frame::{Color, Frame, Image, Rgb};
use crate::geometry::{Mm, Rect};
use crate::kit::{Card, DeckId, GroupId, Kit};
use crate::plan::{CardFace, Content, Settings};
use crate::text::{Face, TextStyle, Wording};

/// The colour of the stand-ins for a user's pictures.
pub const STAND_IN: Rgb = Rgb([255, 0, 255]);

/// What one side of a card shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Front(Card),
    Back(DeckId, GroupId),
}

impl Side {
    pub fn of(content: &Content) -> Option<Self> {
        let &Content::Card { face, deck, value, suit, group } = content else { return None };
        let front = Self::Front(Card { deck, group, value, suit });
        Some(if face == CardFace::Front { front } else { front.back() })
    }

    pub fn back(self) -> Self {
        match self {
            Self::Front(card) => Self::Back(card.deck, card.group),
            back => back,
        }
    }

    pub fn is_front(self) -> bool {
        matches!(self, Self::Front(_))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Front(card) => write!(f, "{}{} of deck {}", card.value, card.suit.letter(), card.deck),
            Self::Back(deck, group) => write!(f, "the back of deck {deck}, group {group}"),
        }
    }
}

struct Drawing {
    cards: Cards,
    field: Arc<Frame>,
}

impl Drawing {
    fn card(&self, side: Side) -> Arc<Frame> {
        match side {
            Side::Front(card) => self.cards.front(card),
            Side::Back(deck, group) => self.cards.back(deck, group),
        }
    }
}

pub struct Redrawn<'a> {
    entry: &'a Entry,
    drawing: Drawing,
    /// If the kit has a font of its own: what differs between the two drawings depends on it.
    in_another_font: Option<Drawing>,
    /// The fronts, then the backs.
    pub sides: Vec<Side>,
    likenesses: HashMap<Side, OnceLock<Likeness>>,
    field: OnceLock<Likeness>,
}

impl<'a> Redrawn<'a> {
    pub fn new(entry: &'a Entry) -> Result<Self> {
        let (mut kit, assets) = (entry.kit.to_kit()?, &entry.kit.assets);
        let stand_in = Arc::new(Image::plain(STAND_IN));
        kit.style.back_art = assets.back.as_ref().map(|_| stand_in.clone());
        kit.style.field_art = assets.field.as_ref().map(|_| stand_in.clone());
        for (suit, asset) in kit.style.suits.iter_mut().zip(&assets.suits) {
            suit.art = asset.as_ref().map(|_| stand_in.clone());
        }
        let backs = kit.decks().flat_map(|deck| GroupId::ALL.map(|group| Side::Back(deck, group)));
        let sides: Vec<Side> = kit.cards().map(Side::Front).chain(backs).collect();

        // Neither cards nor field carry words.
        let words = Arc::new(Wording::load(Path::new("en"))?);
        let settings = &entry.settings;
        let artwork = |kit: Kit| Artwork::new(Arc::new(kit), words.clone(), settings.ink_saver);
        let draw =
            |art: &Artwork| Drawing { cards: art.cards(settings.card), field: art.field(settings.field) };
        let art = artwork(kit.clone());
        let drawing = draw(&art);
        let in_another_font = assets.font.as_ref().map(|_| {
            let sample = art.fonts.line("0", TextStyle::new(Face::SerifItalic, Mm(1.0), Color::WHITE));
            kit.style.font = sample.runs.first().map(|run| run.font.clone());
            draw(&artwork(kit))
        });
        let likenesses = sides.iter().map(|side| (*side, OnceLock::new())).collect();
        Ok(Self { entry, drawing, in_another_font, sides, likenesses, field: OnceLock::new() })
    }

    /// Whether `entry` has the same cards and field.
    pub fn serves(&self, entry: &Entry) -> bool {
        let look =
            |settings: &Settings| (settings.card, settings.field, settings.ink_saver, is_cmyk(settings));
        look(&self.entry.settings) == look(&entry.settings) && self.entry.kit == entry.kit
    }

    pub fn has(&self, side: Side) -> bool {
        self.likenesses.contains_key(&side)
    }

    /// `side` must be one that the kit has.
    pub fn card(&self, side: Side) -> &Likeness {
        self.likenesses[&side].get_or_init(|| self.likeness(|drawing| drawing.card(side)))
    }

    pub fn field(&self) -> &Likeness {
        self.field.get_or_init(|| self.likeness(|drawing| drawing.field.clone()))
    }

    pub fn whole_field(&self) -> Rect {
        self.drawing.field.rect()
    }

    /// A card, or else the field, with the stand-in colour wherever its true look is unknown.
    pub fn picture(&self, side: Option<Side>) -> Frame {
        let (drawn, likeness) = match side {
            Some(side) => (self.drawing.card(side), self.card(side)),
            None => (self.drawing.field.clone(), self.field()),
        };
        let mut frame = Frame::clone(&drawn);
        for unknown in likeness.unknown_areas() {
            frame.fill(unknown.path(), Color { rgb: STAND_IN, ..Color::WHITE });
        }
        frame
    }

    fn likeness(&self, frame: impl Fn(&Drawing) -> Arc<Frame>) -> Likeness {
        let marks = |drawing| flatten(&frame(drawing), is_cmyk(&self.entry.settings));
        Likeness::new(marks(&self.drawing), self.in_another_font.as_ref().map(marks))
    }
}

fn is_cmyk(settings: &Settings) -> bool {
    settings.vendor.as_ref().is_some_and(|vendor| vendor.press.is_some())
}
