//! Repeats a set for several copies of a game, with each copy's number on its backs.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::derived::{Derived, DerivedArt};
use super::{Card, CardArt, CardSize, FaceId, Set};
use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, line};
use crate::geometry::{Mm, Point, Turn};
use crate::text::{Align, Face, TextStyle};

const BADGE_RADIUS: Mm = Mm(2.9);

struct NumberedArt {
    design: Arc<Design>,
    plain: Arc<Set>,
    /// The plain back and the copy's number, for each face that comes after the plain set's own.
    backs: Vec<(FaceId, usize)>,
}

impl Set {
    /// Without `has_badges`, the copies are listed one by one but look alike.
    pub fn numbered(self: &Arc<Self>, design: &Arc<Design>, copies: usize, has_badges: bool) -> Self {
        let badged = self.cards.iter().filter(|_| has_badges);
        let plain_backs = Vec::from_iter(BTreeSet::from_iter(badged.map(|card| card.back)));
        let mut face_labels = self.face_labels.clone();
        let mut backs = Vec::new();
        let mut cards = Vec::new();
        for copy in 1..=copies {
            let first_back = face_labels.len();
            for back in &plain_backs {
                backs.push((*back, copy));
                face_labels.push(format!("{}, copy {copy}", self.face_labels[back.0]));
            }
            cards.extend(self.cards.iter().map(|card| Card {
                label: format!("{}, copy {copy}", card.label),
                names: card.names.iter().map(|name| format!("{name}#{copy}")).collect(),
                description: card.description.with("copy", copy),
                back: plain_backs.binary_search(&card.back).map_or(card.back, |at| FaceId(first_back + at)),
                ..card.clone()
            }));
        }
        let art = Arc::new(DerivedArt(NumberedArt { design: design.clone(), plain: self.clone(), backs }));
        Self { cards, face_labels, art, ..Self::clone(self) }
    }
}

impl NumberedArt {
    /// The number on a disc round the origin. The line under it tells 6 from 9.
    fn badge(&self, copy: usize) -> Arc<Frame> {
        let ink = self.design.theme.ink;
        let pen = Stroke::new(ink, Mm(0.2));
        let mut badge = Frame::default();
        badge.shape(circle(Point::ORIGIN, BADGE_RADIUS - pen.width), Some(Color::WHITE), Some(pen));
        let style = TextStyle::new(Face::SansBold, Mm::pt(9.0), ink);
        let number = self.design.fonts.line_within(&copy.to_string(), style, BADGE_RADIUS * 1.45);
        number.draw_centred_on(&mut badge, Point::mm(0.0, -0.25), Align::Centre);
        badge.stroke(line(Point::mm(-1.0, 1.5), Point::mm(1.0, 1.5)), pen);
        badge.shared()
    }
}

impl Derived for NumberedArt {
    fn original(&self) -> &dyn CardArt {
        &*self.plain.art
    }

    fn sources(&self, face: FaceId) -> Vec<FaceId> {
        vec![face.0.checked_sub(self.plain.face_labels.len()).map_or(face, |index| self.backs[index].0)]
    }

    fn add_faces(&self, faces: &mut Vec<Arc<Frame>>, size: CardSize) {
        // A round corner takes a little of the safe area with it.
        let inset = size.safe + (size.corner - size.safe).max(Mm::ZERO) * 0.3 + BADGE_RADIUS;
        let [top_left, _, bottom_right, _] = size.trim.rect().grown(-inset).corners();
        for &(back, copy) in &self.backs {
            let mut frame = Frame::new(size.trim);
            frame.place(faces[back.0].clone(), Point::ORIGIN);
            // With a badge in two corners, a back that looks the same either way up still does.
            let badge = self.badge(copy);
            frame.place(badge.clone(), top_left);
            frame.group(badge, bottom_right.translation() * Turn::Half.transform(), None);
            faces.push(frame.shared());
        }
    }
}
