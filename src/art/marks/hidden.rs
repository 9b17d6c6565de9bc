//! What a virtual table shows of a card in another player's hand.

use crate::art::Artwork;
use crate::frame::Frame;
use crate::geometry::{Rect, Size, Turn};

/// The kit's emblem, which tells nothing of any card.
pub fn hidden_face(art: &Artwork, card: Size) -> Frame {
    let mut frame = Frame::new(card);
    let emblem = Rect::around(card.rect().centre(), Size::square(card.shorter() * 0.4));
    frame.items = art.pattern_around(card.rect(), emblem.centre(), emblem.width * 0.6).items;
    frame.place_within(art.emblem(true), emblem, Turn::None);
    frame
}
