//! Turns a threefold kit into a job for the press: its components, and the set of its cards.

use std::sync::Arc;

use serde_json::json;

use super::art::{Artwork, RulesSheet, Side, in_a_square};
use super::kit::{self, GroupId, Kit, Suit};
use crate::checksum::crc32;
use crate::design::DesignOptions;
use crate::diagnostic::{Diagnostics, Result};
use crate::frame::{Color, Frame};
use crate::geometry::outline::circle;
use crate::geometry::{Mm, Rect, Size, Transform, Turn};
use crate::own_cards::{Edges, Face, cut_out, listed_fonts, misfits};
use crate::press::job::{
    BatchId, Body, Built, Card, CardArt, CardId, CardSize, Cards, Component, Description, FaceId, Holds, Job,
    Samples, Set,
};
use crate::strategy::{GridChoices, Grids, Leaflet};
use crate::text::Wording;
use crate::world::World;

/// `asked_size` is the card size on the command line.
pub fn job(
    world: &dyn World,
    mut kit: Kit,
    words: Wording,
    options: DesignOptions,
    grids: GridChoices,
    asked_size: Option<Size>,
    diagnostics: &Diagnostics,
) -> Result<Job> {
    kit.style.listed_fonts = listed_fonts(world, &kit.style.file)?;
    kit.style.system_fonts = world.system_fonts();
    let mut art = Artwork::new(kit, words, options);
    art.draw_own(world, asked_size, diagnostics)?;
    let art = Arc::new(art);
    let flags =
        json!({ "grid": grids.grid, "per_sheet": grids.per_sheet as usize, "no_slips": grids.no_slips });
    Ok(Job {
        design: art.design.clone(),
        description: Description::of(art.kit.record(art.checksum())),
        options: Description::of(flags),
        has_own_art: art.kit.has_own_art() || art.own.illustrations.names().next().is_some(),
        sources: Vec::new(),
        components: components(&art, grids, diagnostics),
    })
}

fn components(art: &Arc<Artwork>, choices: GridChoices, diagnostics: &Diagnostics) -> Vec<Component> {
    let component = |name, key, body| Component::new(name, art.words.text(key), body);
    // The grids and the booklet are left out if the paper is too small, unless the user has set them up.
    let built = |is_set_up: bool| if is_set_up { Built::ByDefault } else { Built::IfItFits };
    let cards = Cards { sets: vec![set(art).into()], has_backs: true };
    let grids = Arc::new(Grids { design: art.design.clone(), choices });
    let has_own_text = art.kit.style.file.booklet().next().is_some();
    let strategy =
        component("strategy", "grids.title", Body::Pages(Arc::new(Leaflet::new(&art.design, choices))));
    let rules = RulesSheet::new(art.clone(), diagnostics);
    let rules_built = if rules.suits_the_kit() { Built::IfItFits } else { Built::OnlyByName };
    vec![
        component("rules", "common.piece.rules", Body::Pages(Arc::new(rules))).built(rules_built),
        component("cards", "common.piece.cards", Body::Cut(cards)),
        component("field", "common.piece.field", Body::Board(art.clone())),
        component("grids", "common.piece.grids", Body::Pages(grids))
            .built(built(choices != GridChoices::default())),
        component("booklet", "common.piece.booklet", Body::Book(art.clone())).built(built(has_own_text)),
        component("box", "common.piece.box", Body::Box(art.clone(), Holds::Cards)).built(Built::WithAll),
        component("game-box", "box.game.title", Body::Box(art.clone(), Holds::Game)).built(Built::OnlyByName),
        Component { stands_alone: true, built: Built::OnlyByName, ..strategy },
    ]
}

impl Kit {
    /// The place of a card in the order of [`Kit::cards`].
    fn card_id(&self, deck: usize, group: usize, value: usize) -> CardId {
        CardId((deck * self.values().len() + value) * GroupId::ALL.len() + group)
    }

    /// The backs are numbered after all the fronts.
    fn back_id(&self, deck: usize, group: usize) -> FaceId {
        FaceId((self.decks().len() * self.values().len() + deck) * GroupId::ALL.len() + group)
    }
}

impl Artwork {
    /// The number of threefold fronts and backs. The faces of extra cards are numbered after them.
    fn face_count(&self) -> usize {
        self.kit.back_id(self.kit.decks().len(), 0).0
    }

    fn templated_faces(&self) -> impl Iterator<Item = &Face> {
        self.sides().filter_map(|side| self.templated.get(side))
    }

    /// A checksum of the faces from templates and of the extra cards. It is `None` if there are neither.
    fn checksum(&self) -> Option<String> {
        let checksums: Vec<_> = self.templated_faces().map(|face| &face.checksum[..]).collect();
        let is_any = !checksums.is_empty() || self.own.extras.count() > 0;
        is_any.then(|| format!("{:08x}-{}", crc32(checksums), self.own.checksum))
    }

    /// The colour at the edge of each face, which decides whether the cards need a gap or bleed.
    fn edges(&self) -> Edges {
        let mut edges = self.own.extras.edges();
        let built_in_back = self.kit.style.back_art.is_none().then_some(self.theme.back);
        for side in self.sides() {
            let templated = self.templated.get(side).zip(self.templated.size);
            let edge = templated.map(|(face, size)| face.edge(size));
            match side {
                Side::Front(..) => edges.fronts.push(edge.unwrap_or(Some(Color::WHITE))),
                Side::Back(..) => edges.backs.push(edge.unwrap_or(built_in_back)),
            }
        }
        edges
    }
}

/// `2:4R`, also with the suit's Russian letter, and `40R` as the card shows it.
fn card_names(art: &Artwork, kit::Card { deck, value, suit, .. }: kit::Card) -> Vec<String> {
    let mut names = Vec::new();
    for letter in [suit.letter(), ['К', 'Ж', 'З'][suit as usize]] {
        names.push(format!("{deck}:{value}{letter}"));
        if art.kit.uses_zeros() {
            names.push(format!("{value}{}{letter}", "0".repeat(deck.index())));
        }
    }
    names
}

fn set(art: &Arc<Artwork>) -> Set {
    let kit = &art.kit;
    let card = |(index, card @ kit::Card { deck, group, value, suit })| Card {
        label: Side::Front(card, 0).label(),
        names: card_names(art, card),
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
    let cards = kit.cards().enumerate().map(card).chain(extra_cards).collect();
    let face_labels = art.sides().map(Side::label).chain(extras.face_labels.iter().cloned()).collect();
    Set {
        size: art.card_size(),
        needs_gap: edges.need_gap(),
        fronts_bleed: edges.fronts_bleed(),
        ..Set::new(cards, face_labels, art.clone())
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

    fn shortest_side(&self) -> Mm {
        Mm(20.0)
    }

    fn warn_of_size(&self, size: CardSize, diagnostics: &Diagnostics) {
        diagnostics.warn_all(misfits(self.templated_faces(), size.trim));
        diagnostics.warn_all(self.own.extras.misfits(size.trim));
    }

    fn is_misprinted(&self, FaceId(index): FaceId, size: CardSize) -> bool {
        match self.sides().nth(index) {
            Some(side) => self.templated.get(side).is_some_and(|face| face.is_misprinted(size.trim)),
            None => self.own.extras.is_misprinted(FaceId(index - self.face_count()), size.trim),
        }
    }

    fn miniature(&self, FaceId(index): FaceId) -> Arc<Frame> {
        match self.sides().nth(index) {
            Some(Side::Front(card, _)) => self.miniatures().front(card),
            Some(Side::Back(deck, group)) => self.miniatures().back(deck, group),
            None => {
                let extra = self.own.extras.picture(FaceId(index - self.face_count()));
                in_a_square(cut_out(extra, &self.theme)).shared()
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
            ..Samples::default()
        }
    }
}
