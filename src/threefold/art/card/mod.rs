//! Draws both faces of every threefold card, in trikit's own design or from the kit's templates.

mod back;
mod front;
mod layout;

use std::collections::HashMap;
use std::sync::Arc;

pub use layout::CardLayout;

use super::symbols::contour;
use super::symbols::numeral::Numeral;
use super::{Artwork, Side};
use crate::frame::{Color, Frame};
use crate::geometry::outline::circle;
use crate::geometry::{Mm, Rect, Size};
use crate::own_cards::{Face, Fitter, Outliner};
use crate::press::job::CardSize;
use crate::threefold::kit::{Card, DeckId, GroupId, Look, Suit, Value};

/// Both faces of every card of a kit, with their arrows pointing up.
pub struct Cards {
    fronts: HashMap<(DeckId, Value, Suit), Arc<Frame>>,
    /// The backs of each deck, by group.
    backs: Vec<[Arc<Frame>; 3]>,
}

impl Cards {
    pub(super) fn draw(art: &Artwork, mut draw: impl FnMut(Side) -> Frame) -> Self {
        let mut fronts = HashMap::new();
        for card in art.kit.cards() {
            let front = draw(Side::Front(card, art.zeros(card.deck)));
            fronts.insert((card.deck, card.value, card.suit), front.shared());
        }
        let mut backs = Vec::new();
        for deck in art.kit.decks() {
            backs.push(GroupId::ALL.map(|group| draw(Side::Back(deck, group)).shared()));
        }
        Self { fronts, backs }
    }

    pub fn front(&self, card: Card) -> Arc<Frame> {
        self.fronts[&(card.deck, card.value, card.suit)].clone()
    }

    pub fn back(&self, deck: DeckId, group: GroupId) -> Arc<Frame> {
        self.backs[deck.index()][group.index()].clone()
    }
}

/// Fits the plain look to a card on which its margins and its finest line would shrink too far.
struct SmallPlain {
    trim: Size,
    /// The side at which the templates are printed.
    side: Mm,
    outliner: Outliner,
}

impl SmallPlain {
    /// The share of a template's side that lies within its margins.
    const INKED: f64 = 37.0 / 45.0;
    /// At a smaller side, the line that thickens the contour is a hairline.
    const LEAST_WITH_LINES: Mm = Mm(33.5);

    fn of(CardSize { trim, safe, .. }: CardSize) -> Option<Self> {
        let side = (trim.shorter() - safe * 2.0) / Self::INKED;
        let is_small = !trim.shorter().fits(side) || trim.shorter() < Self::LEAST_WITH_LINES;
        is_small.then(|| Self { trim, side: side.min(trim.shorter()), outliner: Outliner::default() })
    }

    fn fit(&self, face: &Face) -> Frame {
        let mut drawn = Fitter::new(CardSize::bare(Size::square(self.side))).fit(face);
        if self.side < Self::LEAST_WITH_LINES {
            drawn = self.outliner.outlined(&drawn);
        }
        let mut card = Frame::new(self.trim);
        let place = Rect::around(card.rect().centre(), drawn.size);
        card.place(drawn, place.top_left());
        card
    }
}

impl Artwork {
    pub fn cards(&self, size: CardSize) -> Cards {
        let layout = CardLayout::new(size);
        let rings: Vec<_> = self.kit.decks().map(|deck| self.ring(&layout, deck).shared()).collect();
        let mut fronts = front::Fronts::new(self, layout);
        let backs = back::Backs::new(self, layout);
        let fitter = Fitter::new(size);
        let small_plain = SmallPlain::of(size).filter(|_| self.kit.style.look == Look::Plain);
        Cards::draw(self, |side| match (self.templated.get(side), side) {
            (Some(face), _) => small_plain.as_ref().map_or_else(|| fitter.fit(face), |small| small.fit(face)),
            (_, Side::Front(card, _)) => fronts.draw(card, &rings[card.deck.index()]),
            (_, Side::Back(deck, group)) => backs.draw(group, &rings[deck.index()]),
        })
    }

    /// How many zeros follow the values of `deck`.
    pub(super) fn zeros(&self, deck: DeckId) -> usize {
        if self.kit.uses_zeros() { deck.index() } else { 0 }
    }

    /// Draws what both faces of a deck's cards share: the contour and the arrow. It adds a badge with the
    /// deck's number if the contour or the zeros would not tell the deck.
    fn ring(&self, layout: &CardLayout, deck: DeckId) -> Frame {
        let style = &self.kit.style;
        let ink = self.theme.ink;
        let shares_contour =
            self.kit.decks().take(deck.index()).any(|earlier| style.contour(earlier) == style.contour(deck));
        let has_badge = shares_contour || !self.kit.uses_zeros();
        let weight = layout.unit * if self.theme.ink_saver { 0.7 } else { 1.0 };
        let ring = contour::Ring { radius: layout.ring_radius, weight, thinnest: Mm(0.1), color: ink };
        let mut frame = ring.draw(style.contour(deck), &layout.stretches(has_badge));
        frame.fill(layout.arrow(), ink);
        if has_badge {
            frame.fill(circle(layout.badge_centre(), layout.badge_radius()), ink);
            let numeral = Numeral::plain(deck.number(), layout.badge_radius() * 0.95, Color::WHITE);
            frame.place(
                numeral.draw_outlined(&self.fonts, layout.badge_radius() * 1.5),
                layout.badge_centre(),
            );
        }
        frame
    }
}
