//! Describes what players pick up: decks of cards, and bags of tokens or standees.

use serde_json::{Map, Value, json};

use super::objects::{Position, Table, TileShape, object};
use crate::geometry::{Shape, Size};
use crate::press::impose::Picture;
use crate::press::job::{Card, SetKind};
use crate::press::plan::{Layout, SetLayout};

/// The height of a card at scale 1, in table units, as players have measured it.
pub const CARD_HEIGHT: f64 = 3.1;
/// About the side of a square token at scale 1. A token of another shape has the same area.
const TOKEN_SIDE: f64 = 3.6;
/// About the height of a figurine at scale 1.
const FIGURINE_HEIGHT: f64 = 2.0;

/// A card, and where its pictures are.
#[derive(Clone, Copy)]
pub struct TableCard<'a> {
    pub card: &'a Card,
    pub set: &'a SetLayout,
    pub layout: &'a Layout,
    /// The number of its picture, counted from 1.
    pub sheet: usize,
    /// Its place in that picture, counted from 0.
    pub slot: usize,
    pub fronts: &'a Picture,
}

impl TableCard<'_> {
    /// The number by which Tabletop Simulator finds the card's pictures.
    fn id(&self) -> usize {
        self.sheet * 100 + self.slot
    }

    pub fn shares_pile_with(&self, other: &Self) -> bool {
        let is_alike = !self.set.set.is_deck() && !other.set.set.is_deck()
            || self.set.first_card() == other.set.first_card();
        self.card.batch == other.card.batch && self.layout.piece == other.layout.piece && is_alike
    }
}

impl Table<'_> {
    /// A deck, or a bag of tokens. A pile of one is just that card or token.
    pub fn pile(&self, cards: &[TableCard], is_whole_piece: bool, position: Position) -> Value {
        let TableCard { card, set, layout, .. } = cards[0];
        let is_deck = set.set.is_deck();
        let one = |card| if is_deck { self.card(card, position) } else { self.token(card, position) };
        if let [only] = cards {
            return one(only);
        }
        let name = match set.set.art.samples().batch_names.remove(&card.batch) {
            _ if is_whole_piece => layout.title.clone(),
            Some(name) => name,
            None => self.design.words.fill("common.deck", &[("n", &card.batch)]),
        };
        let mut pile = object("Bag", &name, position, 1.0);
        if is_deck {
            pile = self.face_down("DeckCustom", &name, cards, position);
            pile["DeckIDs"] = cards.iter().map(TableCard::id).collect();
        }
        pile["ContainedObjects"] = cards.iter().map(one).collect();
        pile
    }

    /// Describes the sheets that have the pictures of these cards, by their numbers.
    fn sheets_of(&self, cards: &[TableCard]) -> Value {
        let sheet = |TableCard { sheet, fronts, set, .. }: &TableCard| {
            let Size { width, height } = fronts.page.frame.size;
            let card = set.size.trim;
            let pictures = json!({
                "FaceURL": self.url(&fronts.path),
                "BackURL": fronts.backs.as_deref().map(|backs| self.url(backs)),
                "NumWidth": (width / card.width).round() as usize,
                "NumHeight": (height / card.height).round() as usize,
                // Other players see the back of a card in a hand, since a back may tell them something.
                "BackIsHidden": true,
                "UniqueBack": true,
                "Type": 0,
            });
            (sheet.to_string(), pictures)
        };
        cards.iter().map(sheet).collect::<Map<_, _>>().into()
    }

    fn card(&self, card: &TableCard, position: Position) -> Value {
        let mut value = self.face_down("Card", &card.card.label, std::slice::from_ref(card), position);
        value["CardID"] = card.id().into();
        value
    }

    /// What a card and a deck have in common.
    fn face_down(&self, kind: &str, name: &str, cards: &[TableCard], position: Position) -> Value {
        let scale = cards[0].set.size.trim.height.0 * self.units_per_mm / CARD_HEIGHT;
        let mut value = object(kind, name, position, scale);
        value["Transform"]["rotZ"] = 180.0.into();
        value["HideWhenFaceDown"] = true.into();
        value["Hands"] = (cards.len() == 1).into();
        value["SidewaysCard"] = cards[0].set.set.is_landscape.into();
        value["CustomDeck"] = self.sheets_of(cards);
        value
    }

    fn token(&self, &TableCard { card, set, layout, fronts, .. }: &TableCard, position: Position) -> Value {
        let size = set.size.trim;
        let has_back =
            set.set.kind == SetKind::Standees || layout.cut().is_some_and(|cut| cut.backs.are_drawn());
        let back = fronts.backs.as_deref().filter(|_| has_back);
        let images = self.images(&fronts.path, back);
        // The game cuts a token round its picture, and shows that picture on both its sides.
        let cut_round = |picture: &str| {
            let scale = size.area().sqrt() * self.units_per_mm / TOKEN_SIDE;
            let mut token = object("Custom_Token", &card.label, position, scale);
            token["CustomImage"] = self.images(picture, None);
            token["CustomImage"]["CustomToken"] =
                json!({"Thickness": 0.1, "MergeDistancePixels": 5.0, "Stackable": false});
            token
        };
        match set.set.shape {
            _ if set.set.kind == SetKind::Standees => {
                let scale = size.height.0 * self.units_per_mm / FIGURINE_HEIGHT;
                let mut figurine = object("Figurine_Custom", &card.label, position, scale);
                figurine["Transform"]["scaleY"] = figurine["Transform"]["scaleX"].clone();
                figurine["CustomImage"] = images;
                figurine
            }
            Shape::Rectangle => self.tile(&card.label, images, size, TileShape::Rectangle, position),
            Shape::Circle => self.tile(&card.label, images, size, TileShape::Circle, position),
            Shape::Hexagon | Shape::Outline(_) => {
                let mut token = cut_round(&fronts.path);
                if let Some(back) = back {
                    token["States"] = json!({"2": cut_round(back)});
                }
                token
            }
        }
    }
}
