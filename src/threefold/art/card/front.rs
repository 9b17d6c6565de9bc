//! The front: the value on its suit's shape, inside the deck's contour.

use std::collections::HashMap;
use std::sync::Arc;

use super::CardLayout;
use crate::frame::{Color, Frame};
use crate::geometry::outline::circle;
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::threefold::art::Artwork;
use crate::threefold::art::symbols::numeral::Numeral;
use crate::threefold::art::symbols::{cover, silhouette};
use crate::threefold::kit::{Card, GroupId, Suit, Value};

pub struct Fronts<'a> {
    art: &'a Artwork,
    layout: CardLayout,
    medallions: [Arc<Frame>; 3],
    pips: [Arc<Frame>; 3],
    dots: [Arc<Frame>; 3],
    indices: HashMap<(Value, Suit), Arc<Frame>>,
}

impl CardLayout {
    /// The square that a user's picture of a suit covers.
    pub fn suit_art(&self) -> Rect {
        Rect::around(Point::ORIGIN, Size::square(self.disc() * 2.0))
    }

    /// The size of the corner marks, which grow into the room that an oblong card has.
    fn index_unit(&self) -> Mm {
        let spare = (self.reach.longer() - self.reach.shorter()) / self.unit;
        self.unit * (1.0 + spare / 16.0).min(1.55)
    }
}

impl<'a> Fronts<'a> {
    pub fn new(art: &'a Artwork, layout: CardLayout) -> Self {
        let index = layout.index_unit();
        let pip = |suit| {
            silhouette::plain(art.kit.style.suit(suit), &art.theme, index * 1.95, (index * 0.2).max(Mm(0.1)))
        };
        let dots = |group| {
            let mut frame = Frame::default();
            frame.fill(layout.dots(group), art.theme.ink);
            frame.shared()
        };
        Self {
            art,
            layout,
            medallions: Suit::ALL.map(|suit| medallion(art, &layout, suit).shared()),
            pips: Suit::ALL.map(|suit| pip(suit).shared()),
            dots: GroupId::ALL.map(dots),
            indices: HashMap::new(),
        }
    }

    pub fn draw(&mut self, card: Card, ring: &Arc<Frame>) -> Frame {
        let mut frame = Frame::new(self.layout.size.trim);
        let centre = frame.rect().centre();
        frame.place(self.medallions[card.suit as usize].clone(), centre);
        frame.place(ring.clone(), centre);
        frame.place(self.dots[card.group.index()].clone(), centre);

        let suit = self.art.kit.style.suit(card.suit);
        let (at, radius) = value_seat(&self.layout, suit.art.is_some());
        // The coloured rim of an ink saver takes some of the room.
        let radius = radius * if self.art.theme.ink_saver { 0.88 } else { 1.0 };
        let color = silhouette::value_color(suit, &self.art.theme);
        let value = Numeral {
            zeros: self.art.zeros(card.deck),
            ..Numeral::plain(card.value.number(), radius * 0.8, color)
        };
        let width = radius * 2.0 * silhouette::value_reach(suit.silhouette);
        frame.place(value.draw(&self.art.fonts, width), centre.moved(at.x, at.y));

        if !self.indices.contains_key(&(card.value, card.suit)) {
            self.indices.insert((card.value, card.suit), self.corner_marks(card).shared());
        }
        frame.place(self.indices[&(card.value, card.suit)].clone(), centre);
        frame
    }

    /// The value and suit in two corners: one for the owner, one for the player opposite.
    fn corner_marks(&self, card: Card) -> Frame {
        let (layout, unit) = (&self.layout, self.layout.index_unit());
        // A rounded corner takes a little of the safe area with it.
        let inset = (layout.size.corner - layout.size.safe).max(Mm::ZERO) * 0.3;
        let top = Point::new(inset + unit * 2.1 - layout.reach.width, inset - layout.reach.height);
        let numeral = Numeral::plain(card.value.number(), unit * 3.5, self.art.theme.ink);
        let mut mark = Frame::default();
        mark.place(numeral.draw_outlined(&self.art.fonts, unit * 4.2), top.moved(Mm::ZERO, unit * 1.85));
        mark.place(self.pips[card.suit as usize].clone(), top.moved(Mm::ZERO, unit * 6.85));
        let (mark, mut frame) = (mark.shared(), Frame::default());
        for turn in [Turn::None, Turn::Half] {
            frame.group(mark.clone(), turn.transform(), None);
        }
        frame
    }
}

/// The centre and radius of the shape that the value stands on. It makes way for a picture.
fn value_seat(layout: &CardLayout, has_picture: bool) -> (Point, Mm) {
    let disc = layout.disc();
    match has_picture {
        true => (Point::new(Mm::ZERO, disc * 0.47), disc * 0.52),
        false => (Point::ORIGIN, disc * 0.95),
    }
}

fn medallion(art: &Artwork, layout: &CardLayout, suit: Suit) -> Frame {
    let (suit, mut frame) = (art.kit.style.suit(suit), Frame::default());
    let disc = circle(Point::ORIGIN, layout.disc());
    let strength = 0.1 + 0.24 * suit.color.rgb.luminance();
    let wash = if art.theme.ink_saver { Color::WHITE } else { suit.color.tint(strength) };
    frame.fill(disc.clone(), wash);
    let (at, radius) = value_seat(layout, suit.art.is_some());
    if let Some(image) = &suit.art {
        cover(&mut frame, image, layout.suit_art(), disc, wash);
        frame.place(silhouette::halo(suit.silhouette, radius, layout.unit * 0.6), at);
    }
    frame.place(silhouette::faceted(suit, &art.theme, radius, (layout.unit * 0.34).max(Mm(0.1))), at);
    frame
}
