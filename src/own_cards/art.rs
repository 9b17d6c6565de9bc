//! The cards of a user's own game for the press, and the marks that tie its other pieces together.

use std::sync::Arc;

use super::{Illustrations, OwnCards, cut_out};
use crate::design::{Design, Theme};
use crate::diagnostic::{Diagnostic, Source};
use crate::frame::{Color, Frame};
use crate::geometry::outline::{circle, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform, Turn};
use crate::hash::Cache;
use crate::press::job::{CardArt, CardId, CardSize, FaceId, Samples};

pub struct Artwork {
    pub design: Arc<Design>,
    pub cards: OwnCards,
    pub texts: Vec<Source>,
    pub illustrations: Illustrations,
    pub pictures: Cache<usize, Arc<Frame>>,
}

/// Three blank cards in a fan.
pub fn emblem(theme: &Theme, on_ground: bool) -> Frame {
    let mut frame = Frame::new(Size::square(Mm(40.0)));
    let is_light = on_ground && !theme.ink_saver && theme.on_ground == Color::WHITE;
    let (top, behind) = if is_light { (Color::WHITE, theme.ground) } else { (theme.ink, Color::WHITE) };
    for (degrees, color) in [(-19.0_f64, theme.brass), (0.0, theme.brass.tint(0.55)), (19.0, top)] {
        let card = Rect::mm(-9.0, -34.0, 18.0, 26.0);
        let placing = Point::mm(20.0, 40.5).translation() * Transform::rotate(degrees.to_radians());
        frame.fill(placing * rounded(card.grown(Mm(0.9)), Mm(3.1)), behind);
        frame.fill(placing * rounded(card, Mm(2.2)), color);
    }
    frame
}

pub fn rings(color: Color, from: Mm, to: Mm) -> Frame {
    let mut frame = Frame::default();
    for radius in
        std::iter::successors(Some(from), |radius| Some(*radius * 1.36)).take_while(|radius| *radius < to)
    {
        let hole = circle(Point::ORIGIN, radius).reverse_subpaths();
        frame.fill(circle(Point::ORIGIN, radius * 1.166).into_iter().chain(hole).collect(), color);
    }
    frame
}

impl Artwork {
    /// Up to three cards from all over the deck.
    pub fn hand(&self) -> Vec<CardId> {
        let count = self.cards.cards.len();
        let mut hand: Vec<CardId> = [0, count / 2, count - 1].map(CardId).into();
        hand.dedup();
        hand
    }

    /// A fan of the hand, as large as fits `room`.
    pub fn fan(&self, frame: &mut Frame, room: Rect) {
        let hand = self.hand();
        let size = self.cards.size;
        let mut fan = Frame::default();
        let mut leaning: Vec<_> = hand
            .iter()
            .zip(0..)
            .map(|(card, place)| (card, f64::from(place) - (hand.len() - 1) as f64 / 2.0))
            .collect();
        leaning.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        for (card, lean) in leaning {
            let lift = Point::new(-size.width / 2.0, -size.width * 2.3 - size.height / 2.0).translation();
            fan.group(
                self.miniature(FaceId(self.cards.cards[card.0].sides[0])),
                Transform::rotate(lean * 0.27) * lift,
                None,
            );
        }
        let bounds = fan.bounds().unwrap_or(size.rect());
        let scale = Transform::scale(bounds.size().scale_to_fit(room.size()).min(1.0));
        frame.group(fan, room.centre().translation() * scale * bounds.centre().translation().inverse(), None);
    }

    fn picture(&self, FaceId(face): FaceId) -> Arc<Frame> {
        self.pictures.get(face, || self.cards.picture(face).shared())
    }
}

impl CardArt for Artwork {
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>> {
        self.cards.fitted(size)
    }

    fn warnings(&self, size: CardSize) -> Vec<Diagnostic> {
        Vec::from_iter(self.cards.misfits(size.trim))
    }

    fn miniature(&self, face: FaceId) -> Arc<Frame> {
        let mut held = Frame::new(self.cards.size);
        held.place(self.picture(face), Point::ORIGIN);
        cut_out(held, &self.design.theme).shared()
    }

    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect) {
        let mut card = Frame::new(self.cards.size);
        card.group(self.picture(face), Transform::IDENTITY, Some(card.rect().path()));
        frame.place_within(card, place, Turn::None);
    }

    fn samples(&self) -> Samples {
        let mut pairs: Vec<CardId> = Vec::new();
        let back = |card: &CardId| self.cards.cards[card.0].sides[1];
        for card in (0..self.cards.cards.len()).map(CardId) {
            pairs.extend(
                (pairs.len() < 3 && pairs.iter().all(|other| back(other) != back(&card))).then_some(card),
            );
        }
        let pile = |card: &CardId| FaceId(self.cards.cards[card.0].sides[usize::from(self.cards.has_backs)]);
        let colors = vec![self.design.theme.brass];
        let piles = pairs.iter().map(pile).collect();
        Samples { colors, hand: self.hand(), piles, pairs, how_to_sort: None, about_backs: None }
    }
}
