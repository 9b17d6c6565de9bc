//! What a virtual table shows of a card in another player's hand.

use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Rect, Size, Turn};

/// The emblem, which tells nothing of any card.
pub fn hidden_face(design: &Design, card: Size) -> Frame {
    let mut frame = Frame::new(card);
    let emblem = Rect::around(card.rect().centre(), Size::square(card.shorter() * 0.4));
    frame.items = design.pattern_around(card.rect(), emblem.centre(), emblem.width * 0.6).items;
    frame.place_within(design.emblem(true), emblem, Turn::None);
    frame
}
