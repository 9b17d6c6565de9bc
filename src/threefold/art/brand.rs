//! Draws the suit symbols and the emblem, which the booklet, the field and the box share.

use std::sync::Arc;

use super::Artwork;
use super::symbols::{centred, clustered_dots, rosette, silhouette};
use crate::design::Theme;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::circle;
use crate::geometry::{Mm, Point, Size, Transform};
use crate::threefold::kit::{GroupId, Style, Suit};

const SYMBOL: Size = Size::square(Mm(10.0));
const FLOWER_RADIUS: Mm = Mm(20.0);

/// The shared drawings. They are made once, so that each output file holds them once.
pub(super) struct Brand {
    suits: [Arc<Frame>; 3],
    flower: Arc<Frame>,
}

impl Brand {
    pub(super) fn new(style: &Style, theme: &Theme) -> Self {
        let edge = Stroke::new(theme.ink, Mm(0.55));
        let suit = |suit| centred(silhouette::plain(style.suit(suit), Mm(4.85), edge), SYMBOL).shared();
        Self {
            suits: Suit::ALL.map(suit),
            flower: rosette::coloured(style.suit_colors(), FLOWER_RADIUS).shared(),
        }
    }

    /// The flower of the card backs as a logo: first for use on paper, and then on the ground colour. It has
    /// no lines, so it can shrink to any size.
    pub(super) fn emblems(&self, theme: &Theme) -> [Arc<Frame>; 2] {
        let emblem = |on_ground: bool| {
            let mut frame = Frame::default();
            if !on_ground && !theme.ink_saver {
                frame.fill(circle(Point::ORIGIN, FLOWER_RADIUS * 1.05), theme.ground);
            }
            frame.place(self.flower.clone(), Point::ORIGIN);
            let color = if theme.ink_saver { theme.ink } else { theme.on_ground };
            frame.fill(clustered_dots(GroupId::ALL[2], FLOWER_RADIUS * 0.12), color);
            centred(frame, Size::square(FLOWER_RADIUS * 2.1)).shared()
        };
        [false, true].map(emblem)
    }
}

impl Artwork {
    /// A suit's symbol, 10 mm square. Its outline still prints when it is shrunk to 1.7 mm.
    pub fn suit(&self, suit: Suit) -> Arc<Frame> {
        self.brand.suits[suit as usize].clone()
    }

    /// The emblem's petals alone, around the origin.
    pub fn flower(&self, radius: Mm) -> Frame {
        let mut frame = Frame::default();
        frame.group(self.brand.flower.clone(), Transform::scale(radius / FLOWER_RADIUS), None);
        frame
    }
}
