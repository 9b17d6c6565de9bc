//! The cards of a user's own game for the press, and the marks that tie its other pieces together.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::outer_face::OuterFace;
use super::{Illustrations, OwnSet};
use crate::design::{Design, Theme};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::frame::{Color, Frame};
use crate::geometry::outline::{circle, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform, Turn};
use crate::hash::Cache;
use crate::press::job::{BatchId, CardArt, CardId, CardSize, FaceId, Samples};

/// Draws the booklet's cover and figures, and the box.
pub struct GameArt {
    pub design: Arc<Design>,
    /// The set whose cards are on the cover and the box, unless the game has only boards.
    pub shown: Option<Arc<SetArt>>,
    /// How many cards all the decks have.
    pub count: usize,
    pub texts: Vec<Source>,
    pub edition: super::Edition,
    pub illustrations: Illustrations,
    pub cover: Option<OuterFace>,
}

pub struct SetArt {
    pub design: Arc<Design>,
    pub set: OwnSet,
    pub has_backs: bool,
    pub batch_names: BTreeMap<BatchId, String>,
    pub pictures: Cache<FaceId, Arc<Frame>>,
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

impl SetArt {
    /// Up to three cards from all over the deck.
    pub fn hand(&self) -> Vec<CardId> {
        let count = self.set.cards.len();
        let mut hand: Vec<CardId> = [0, count / 2, count - 1].map(CardId).into();
        hand.dedup();
        hand
    }

    /// A fan of the hand, as large as fits `room`.
    pub fn fan(&self, frame: &mut Frame, room: Rect) {
        let hand = self.hand();
        let size = self.set.cutting.size;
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
                self.miniature(self.set.cards[card.0].front),
                Transform::rotate(lean * 0.27) * lift,
                None,
            );
        }
        let bounds = fan.bounds().unwrap_or(size.rect());
        let scale = Transform::scale(bounds.size().scale_to_fit(room.size()).min(1.0));
        frame.group(fan, room.centre().translation() * scale * bounds.centre().translation().inverse(), None);
    }

    fn picture(&self, face: FaceId) -> Arc<Frame> {
        self.pictures.get(face, || self.set.picture(face).shared())
    }
}

impl CardArt for SetArt {
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>> {
        self.set.fitted(size)
    }

    fn locate(&self, error: Diagnostic) -> Diagnostic {
        let Some(Diagnostic { file, place, .. }) = self.set.place.clone() else { return error };
        Diagnostic { file, place, ..error }
    }

    fn warn_of_size(&self, size: CardSize, diagnostics: &Diagnostics) {
        diagnostics.warn_all(self.set.misfits(size.trim));
    }

    fn is_misprinted(&self, face: FaceId, size: CardSize) -> bool {
        self.set.is_misprinted(face, size.trim)
    }

    fn miniature(&self, face: FaceId) -> Arc<Frame> {
        let mut held = Frame::new(self.set.cutting.size);
        held.place(self.picture(face), Point::ORIGIN);
        self.set.cut_out(face, held, &self.design.theme).shared()
    }

    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect) {
        let mut card = Frame::new(self.set.cutting.size);
        card.group(self.picture(face), Transform::IDENTITY, Some(card.rect().path()));
        frame.place_within(card, place, Turn::None);
    }

    fn samples(&self) -> Samples {
        let cards = &self.set.cards;
        let mut pairs: Vec<CardId> = Vec::new();
        for (index, card) in cards.iter().enumerate() {
            if pairs.len() < 3 && pairs.iter().all(|other| cards[other.0].back != card.back) {
                pairs.push(CardId(index));
            }
        }
        let top_of_pile = |id: &CardId| if self.has_backs { cards[id.0].back } else { cards[id.0].front };
        let piles = pairs.iter().map(top_of_pile).collect();
        Samples {
            colors: vec![self.design.theme.brass],
            hand: self.hand(),
            piles,
            pairs,
            batch_names: self.batch_names.clone(),
            ..Samples::default()
        }
    }
}
