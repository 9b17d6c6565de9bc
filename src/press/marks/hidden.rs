//! Draws the face that a virtual tabletop shows for a card in another player's hand.

use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Rect, Size, Turn};

/// It has only the emblem, since a real back could tell something of its card.
pub fn hidden_face(design: &Design, card: Size) -> Frame {
    let mut frame = Frame::new(card);
    let emblem = Rect::around(card.rect().centre(), Size::square(card.shorter() * 0.4));
    frame.items = design.pattern_around(card.rect(), emblem.centre(), emblem.width * 0.6).items;
    frame.place_within(design.emblem(true), emblem, Turn::None);
    frame
}
