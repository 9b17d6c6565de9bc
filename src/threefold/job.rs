//! A kit in the press's terms.

use std::sync::Arc;

use serde_json::json;

use super::art::{Artwork, Side, in_a_square};
use super::kit::{self, GroupId, Kit, Look, Suit};
use crate::design::Manner;
use crate::diagnostic::Diagnostic;
use crate::frame::{Color, Frame};
use crate::geometry::outline::circle;
use crate::geometry::{Mm, Rect, Size, Transform, Turn};
use crate::own_cards::listed_fonts;
use crate::own_cards::{Edges, Face, cut_out};
use crate::press::files::checksum;
use crate::press::job::{
    BatchId, Card, CardArt, CardId, CardSize, Deck, Description, FaceId, Job, Piece, Samples,
};
use crate::strategy::{GridChoices, Grids, Leaflet};
use crate::text::Wording;
use crate::world::World;

/// What the command line asks of the threefold kit.
#[derive(Clone, Copy)]
pub struct Choices {
    pub grids: GridChoices,
    pub look: Look,
    pub card_size: Option<Size>,
    pub art_bleed: Option<Mm>,
}

pub fn job(
    world: &dyn World,
    mut kit: Kit,
    words: Wording,
    manner: Manner,
    choices: Choices,
) -> Result<Job, Vec<Diagnostic>> {
    let Choices { grids, look, card_size, art_bleed } = choices;
    kit.style.look = look;
    kit.style.declared.override_art_bleed(art_bleed);
    kit.style.templates.art_bleed = art_bleed.unwrap_or(kit.style.templates.art_bleed);
    if let Some(file) = &kit.style.kit_file {
        kit.style.listed_fonts =
            listed_fonts(world, file, &kit.style.declared.fonts).map_err(|fault| vec![fault])?;
    }
    let mut art = Artwork::new(kit, words, manner);
    let warnings = art.draw_own(world, card_size)?;
    let art = Arc::new(art);
    let kit = &art.kit;
    let style = &art.kit.style;
    let has_own_text = style.booklet.is_some() || !style.chapters.is_empty();
    let is_set_up = [(Piece::Grids, grids != GridChoices::default()), (Piece::Booklet, has_own_text)];
    Ok(Job {
        design: art.design.clone(),
        description: Description::of(kit.record(art.checksum())),
        options: Description::of(
            json!({ "grid": grids.grid, "per_sheet": grids.per_sheet as usize, "no_slips": grids.no_slips }),
        ),
        warnings,
        has_own_art: kit.has_own_art() || art.own.illustrations.names().next().is_some(),
        dispensable: is_set_up
            .into_iter()
            .filter(|(_, is_set_up)| !is_set_up)
            .map(|(piece, _)| piece)
            .collect(),
        deck: deck(&art),
        field: Some(art.clone()),
        loose_pages: Some(Arc::new(Grids { design: art.design.clone(), choices: grids })),
        leaflet: Some(Arc::new(Leaflet::new(&art.design, grids))),
        booklet: Some(art.clone()),
        box_art: Some(art.clone()),
    })
}

impl Kit {
    fn card_id(&self, deck: usize, group: usize, value: usize) -> CardId {
        CardId((deck * self.values().len() + value) * GroupId::ALL.len() + group)
    }

    fn back_id(&self, deck: usize, group: usize) -> FaceId {
        FaceId((self.decks().len() * self.values().len() + deck) * GroupId::ALL.len() + group)
    }
}

impl Artwork {
    /// The faces of extra cards are numbered on from these.
    fn face_count(&self) -> usize {
        self.kit.back_id(self.kit.decks().len(), 0).0
    }

    fn templated_faces(&self) -> impl Iterator<Item = &Face> {
        self.sides().filter_map(|side| self.templated.get(side))
    }

    /// Changes with the faces that are not trikit's own drawing, if there are any.
    fn checksum(&self) -> Option<String> {
        let digests: Vec<u8> = self.templated_faces().flat_map(|face| face.digest).collect();
        let is_any = !digests.is_empty() || self.own.extras.count() > 0;
        is_any.then(|| format!("{:08x}-{}", checksum("", &digests), self.own.extras.checksum()))
    }

    fn edges(&self) -> Edges {
        let mut edges = self.own.extras.edges();
        let back = self.kit.style.back_art.is_none().then_some(self.theme.back);
        for side in self.sides() {
            let (edges, usual) = if let Side::Front(..) = side {
                (&mut edges.fronts, Some(Color::WHITE))
            } else {
                (&mut edges.backs, back)
            };
            edges.push(
                self.templated
                    .get(side)
                    .zip(self.templated.size)
                    .map_or(usual, |(face, size)| face.edge(size)),
            );
        }
        edges
    }
}

fn deck(art: &Arc<Artwork>) -> Deck {
    let kit = &art.kit;
    let card = |(index, card @ kit::Card { deck, group, value, suit })| Card {
        label: Side::Front(card, 0).label(),
        file_name: format!("deck{deck}-{value}{}", suit.letter()),
        description: Description::of(json!({ "deck": deck, "value": value, "suit": suit, "group": group })),
        batch: BatchId(deck.number()),
        copies: 1,
        front: FaceId(index),
        back: kit.back_id(deck.index(), group.index()),
        color: kit.style.suit(suit).color,
    };
    let extras = &art.own.extras;
    let edges = art.edges();
    let extra_cards = extras.listed(art.face_count(), kit.decks().len(), kit.style.suit(Suit::Red).color);
    Deck {
        cards: kit.cards().enumerate().map(card).chain(extra_cards).collect(),
        face_labels: art.sides().map(Side::label).chain(extras.face_labels.iter().cloned()).collect(),
        size: art.card_size(),
        needs_gap: edges.need_gap(),
        fronts_bleed: edges.fronts_bleed(),
        has_backs: true,
        art: art.clone(),
    }
}

impl CardArt for Artwork {
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>> {
        let cards = self.cards(size);
        let draw = |face| match face {
            Side::Front(card, _) => cards.front(card),
            Side::Back(deck, group) => cards.back(deck, group),
        };
        self.sides().map(draw).chain(self.own.extras.fitted(size)).collect()
    }

    fn warnings(&self, size: CardSize) -> Vec<Diagnostic> {
        let own = self.templated_faces().filter(|_| self.kit.style.look != Look::Plain);
        Face::misfits(own, size.trim, "card").into_iter().chain(self.own.extras.misfits(size.trim)).collect()
    }

    fn miniature(&self, FaceId(index): FaceId) -> Arc<Frame> {
        match self.sides().nth(index) {
            Some(Side::Front(card, _)) => self.miniatures().front(card),
            Some(Side::Back(deck, group)) => self.miniatures().back(deck, group),
            None => {
                in_a_square(cut_out(self.own.extras.picture(index - self.face_count()), &self.theme)).shared()
            }
        }
    }

    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect) {
        let mut card = Frame::default();
        card.place_within(self.miniature(face), place, Turn::None);
        let inside_edge = if self.templated.has_fronts() {
            place.grown(place.width * -0.035).path()
        } else {
            circle(place.centre(), place.width * 0.484)
        };
        frame.group(card, Transform::IDENTITY, Some(inside_edge));
    }

    fn samples(&self) -> Samples {
        let kit = &self.kit;
        let decks = self.kit.decks().len();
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
