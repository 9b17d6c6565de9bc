//! The cards.

mod back;
mod front;
mod layout;

use std::collections::HashMap;
use std::sync::Arc;

pub(super) use back::heart_dots;
pub use layout::CardLayout;

use super::symbols::contour;
use super::symbols::numeral::Numeral;
use super::{Artwork, Side};
use crate::frame::{Color, Frame};
use crate::geometry::Mm;
use crate::geometry::outline::circle;
use crate::own_cards::Fitter;
use crate::press::job::CardSize;
use crate::threefold::kit::{Card, DeckId, GroupId, Suit, Value};

/// Both faces of every card of a kit, arrows up.
pub struct Cards {
    fronts: HashMap<(DeckId, Value, Suit), Arc<Frame>>,
    backs: Vec<[Arc<Frame>; 3]>,
}

impl Cards {
    pub(super) fn draw(art: &Artwork, mut draw: impl FnMut(Side) -> Frame) -> Self {
        let front = |card: Card| {
            ((card.deck, card.value, card.suit), draw(Side::Front(card, art.zeros(card.deck))).shared())
        };
        let fronts = art.kit.cards().map(front).collect();
        let backs = |deck| GroupId::ALL.map(|group| draw(Side::Back(deck, group)).shared());
        Self { fronts, backs: art.kit.decks().map(backs).collect() }
    }

    pub fn front(&self, card: Card) -> Arc<Frame> {
        self.fronts[&(card.deck, card.value, card.suit)].clone()
    }

    pub fn back(&self, deck: DeckId, group: GroupId) -> Arc<Frame> {
        self.backs[deck.index()][group.index()].clone()
    }
}

impl Artwork {
    pub fn cards(&self, size: CardSize) -> Cards {
        let layout = CardLayout::new(size);
        let rings: Vec<_> = self.kit.decks().map(|deck| self.ring(&layout, deck).shared()).collect();
        let mut fronts = front::Fronts::new(self, layout);
        let backs = back::Backs::new(self, layout);
        let mut fitter = Fitter::new(size);
        Cards::draw(self, |side| match (self.templated.get(side), side) {
            (Some(face), _) => fitter.fit(face),
            (_, Side::Front(card, _)) => fronts.draw(card, &rings[card.deck.index()]),
            (_, Side::Back(deck, group)) => backs.draw(group, &rings[deck.index()]),
        })
    }

    /// How many zeros follow the values of `deck`.
    pub(super) fn zeros(&self, deck: DeckId) -> usize {
        if self.kit.uses_zeros() { deck.index() } else { 0 }
    }

    /// What both faces of a deck's cards share: the contour, the arrow, and perhaps a numeral.
    fn ring(&self, layout: &CardLayout, deck: DeckId) -> Frame {
        let style = &self.kit.style;
        let ink = self.theme.ink;
        let shares_contour =
            self.kit.decks().take(deck.index()).any(|earlier| style.contour(earlier) == style.contour(deck));
        let badge = shares_contour || !self.kit.uses_zeros();
        let weight = layout.unit * if self.theme.ink_saver { 0.7 } else { 1.0 };
        let ring = contour::Ring { radius: layout.ring, weight, thinnest: Mm(0.1), color: ink };
        let mut frame = ring.draw(style.contour(deck), &layout.stretches(badge));
        frame.fill(layout.arrow(), ink);
        if badge {
            frame.fill(circle(layout.badge_centre(), layout.badge()), ink);
            let numeral = Numeral::plain(deck.number(), layout.badge() * 0.95, Color::WHITE);
            frame.place(numeral.draw_outlined(&self.fonts, layout.badge() * 1.5), layout.badge_centre());
        }
        frame
    }
}
