//! The marks that tie the pieces together: suit symbols, the emblem and the cover pattern.

use std::sync::Arc;

use super::Artwork;
use super::card::heart_dots;
use super::symbols::{centred, rosette, silhouette};
use crate::frame::Frame;
use crate::geometry::outline::circle;
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::kit::{GroupId, Suit};

const SYMBOL: Size = Size::square(Mm(10.0));
const FLOWER_RADIUS: Mm = Mm(20.0);

/// Drawn once, so that each file holds them once.
pub(super) struct Brand {
    suits: [Arc<Frame>; 3],
    flower: Arc<Frame>,
    /// On paper, and on the ground colour.
    emblems: [Arc<Frame>; 2],
}

impl Brand {
    pub(super) fn new(art: &Artwork) -> Self {
        let theme = &art.theme;
        let suit = |suit| {
            centred(silhouette::plain(art.kit.style.suit(suit), theme, Mm(4.85), Mm(0.55)), SYMBOL).shared()
        };
        let flower = rosette::coloured(theme, FLOWER_RADIUS).shared();
        let emblem = |on_ground: bool| {
            let mut frame = Frame::default();
            let disc = !on_ground && !theme.ink_saver;
            if disc {
                frame.fill(circle(Point::ORIGIN, FLOWER_RADIUS * 1.05), theme.ground);
            }
            frame.place(flower.clone(), Point::ORIGIN);
            let color = if theme.ink_saver { theme.ink } else { theme.on_ground };
            frame.fill(heart_dots(GroupId::ALL[2], FLOWER_RADIUS * 0.12), color);
            centred(frame, Size::square(FLOWER_RADIUS * 2.1)).shared()
        };
        Self { suits: Suit::ALL.map(suit), emblems: [false, true].map(emblem), flower }
    }
}

impl Artwork {
    fn brand(&self) -> &Brand {
        self.brand.get_or_init(|| Brand::new(self))
    }

    /// A suit's symbol, 10 mm square. It may shrink to 1.7 mm.
    pub fn suit(&self, suit: Suit) -> Arc<Frame> {
        self.brand().suits[suit as usize].clone()
    }

    /// The flower of the card backs, as a square logo. It has no lines, so any size will do.
    pub fn emblem(&self, on_ground: bool) -> Arc<Frame> {
        self.brand().emblems[usize::from(on_ground)].clone()
    }

    /// The emblem's petals alone, about the origin.
    pub fn flower(&self, radius: Mm) -> Frame {
        let mut frame = Frame::default();
        frame.group(self.brand().flower.clone(), Transform::scale(radius / FLOWER_RADIUS), None);
        frame
    }

    /// `area` in the ground colour, with petals a shade lighter that start `clear` away from `centre`.
    /// When saving ink, it is only the petals, faintly.
    pub fn pattern_around(&self, area: Rect, centre: Point, clear: Mm) -> Frame {
        let theme = &self.theme;
        let mut frame = Frame::new(Size::new(area.right(), area.bottom()));
        let tone = if theme.ink_saver {
            theme.ground.tint(0.05)
        } else {
            theme.ground.mixed(theme.on_ground, 0.065)
        };
        if !theme.ink_saver {
            frame.fill(area.path(), theme.ground);
        }
        let far = |corner: Point| Mm((corner.x - centre.x).0.hypot((corner.y - centre.y).0));
        let reach = area.corners().map(far).into_iter().fold(Mm::ZERO, Mm::max);
        frame.group(
            rosette::ripples(tone, clear.max(reach / 50.0), reach),
            centre.translation(),
            Some(area.path()),
        );
        frame
    }
}
