//! A kit in the press's terms.

use std::sync::Arc;

use serde_json::json;

use super::art::Artwork;
use super::kit::{self, DeckId, GroupId, Kit, Suit};
use crate::design::Manner;
use crate::frame::Frame;
use crate::geometry::outline::circle;
use crate::geometry::{Rect, Transform, Turn};
use crate::press::job::{
    BatchId, Card, CardArt, CardId, CardSize, Deck, Description, FaceId, Job, Piece, Samples,
};
use crate::strategy::{Grids, Leaflet};
use crate::text::Wording;

/// `grid` is the side of one Strategy grid, to take the place of the default pages.
pub fn job(kit: Kit, words: Wording, manner: Manner, grid: Option<usize>) -> Job {
    let art = Arc::new(Artwork::new(kit, words, manner));
    let (kit, style) = (&art.kit, &art.kit.style);
    let has_own_text = style.booklet.is_some() || !style.chapters.is_empty();
    let is_set_up = [(Piece::Grids, grid.is_some()), (Piece::Booklet, has_own_text)];
    Job {
        design: art.design.clone(),
        description: Description::of(kit.record()),
        options: Description::of(json!({ "grid": grid })),
        warnings: Vec::new(),
        has_own_art: kit.has_own_art(),
        dispensable: is_set_up
            .into_iter()
            .filter(|(_, is_set_up)| !is_set_up)
            .map(|(piece, _)| piece)
            .collect(),
        deck: deck(&art),
        field: Some(art.clone()),
        loose_pages: Some(Arc::new(Grids { design: art.design.clone(), side: grid })),
        leaflet: Some(Arc::new(Leaflet::new(&art.design, grid))),
        booklet: Some(art.clone()),
        box_art: Some(art.clone()),
    }
}

/// What a [`FaceId`] stands for. The fronts come first, in the kit's order, and then the backs.
enum Face {
    Front(kit::Card),
    Back(DeckId, GroupId),
}

impl Kit {
    fn faces(&self) -> impl Iterator<Item = Face> {
        let backs = self.decks().flat_map(|deck| GroupId::ALL.map(|group| Face::Back(deck, group)));
        self.cards().map(Face::Front).chain(backs)
    }

    fn card_id(&self, deck: usize, group: usize, value: usize) -> CardId {
        CardId((deck * self.values().len() + value) * GroupId::ALL.len() + group)
    }

    fn back_id(&self, deck: usize, group: usize) -> FaceId {
        FaceId((self.decks().len() * self.values().len() + deck) * GroupId::ALL.len() + group)
    }
}

fn label(kit::Card { deck, value, suit, .. }: kit::Card) -> String {
    format!("{value}{} of deck {deck}", suit.letter())
}

fn deck(art: &Arc<Artwork>) -> Deck {
    let kit = &art.kit;
    let card = |(index, card @ kit::Card { deck, group, value, suit })| Card {
        label: label(card),
        file_name: format!("deck{deck}-{value}{}", suit.letter()),
        description: Description::of(json!({ "deck": deck, "value": value, "suit": suit, "group": group })),
        batch: BatchId(deck.number()),
        copies: 1,
        front: FaceId(index),
        back: kit.back_id(deck.index(), group.index()),
        color: kit.style.suit(suit).color,
    };
    let face_label = |face| match face {
        Face::Front(card) => label(card),
        Face::Back(deck, group) => format!("the back of deck {deck}, group {group}"),
    };
    Deck {
        cards: kit.cards().enumerate().map(card).collect(),
        face_labels: kit.faces().map(face_label).collect(),
        size: kit.style.card_size,
        needs_gap: kit.style.back_art.is_some(),
        fronts_bleed: false,
        has_backs: true,
        art: art.clone(),
    }
}

impl CardArt for Artwork {
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>> {
        let cards = self.cards(size);
        let draw = |face| match face {
            Face::Front(card) => cards.front(card),
            Face::Back(deck, group) => cards.back(deck, group),
        };
        self.kit.faces().map(draw).collect()
    }

    fn miniature(&self, FaceId(index): FaceId) -> Arc<Frame> {
        match self.kit.faces().nth(index).expect("the deck names only its own faces") {
            Face::Front(card) => self.miniatures().front(card),
            Face::Back(deck, group) => self.miniatures().back(deck, group),
        }
    }

    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect) {
        let mut card = Frame::default();
        card.place_within(self.miniature(face), place, Turn::None);
        frame.group(card, Transform::IDENTITY, Some(circle(place.centre(), place.width * 0.484)));
    }

    fn samples(&self) -> Samples {
        let (kit, decks) = (&self.kit, self.kit.decks().len());
        let deck_size = self.words.count("common.cards", kit.values().len() * Suit::ALL.len());
        Samples {
            colors: self.kit.style.suit_colors().to_vec(),
            hand: (0..3).map(|index| kit.card_id(index % decks, 0, index)).collect(),
            piles: (0..decks.min(3)).map(|index| kit.back_id(index, index)).collect(),
            pairs: (0..3).map(|index| kit.card_id(index % decks, index, 0)).collect(),
            how_to_sort: Some(self.words.fill("guide.step.sort", &[("cards", &deck_size)])),
            about_backs: Some(self.words.text("ticket.warning").to_owned()),
        }
    }
}
