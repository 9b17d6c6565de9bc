//! Repeats a set for several copies of a game, with each copy's number on its backs.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Card, CardArt, CardSize, FaceId, Samples, Set};
use crate::design::Design;
use crate::diagnostic::Diagnostics;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, line};
use crate::geometry::{Mm, Point, Rect, Turn};
use crate::text::{Align, Face, TextStyle};

const BADGE_RADIUS: Mm = Mm(2.9);

struct NumberedArt {
    design: Arc<Design>,
    plain: Arc<Set>,
    /// The plain back and the copy's number, for each face that comes after the plain set's own.
    backs: Vec<(FaceId, usize)>,
}

impl Set {
    pub fn numbered(self: &Arc<Self>, design: &Arc<Design>, copies: usize) -> Self {
        let plain_backs = Vec::from_iter(BTreeSet::from_iter(self.cards.iter().map(|card| card.back)));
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
                back: FaceId(first_back + plain_backs.partition_point(|back| *back < card.back)),
                ..card.clone()
            }));
        }
        let art = Arc::new(NumberedArt { design: design.clone(), plain: self.clone(), backs });
        Self { cards, face_labels, art, ..Self::clone(self) }
    }
}

impl NumberedArt {
    fn plain_face(&self, face: FaceId) -> FaceId {
        face.0.checked_sub(self.plain.face_labels.len()).map_or(face, |index| self.backs[index].0)
    }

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

impl CardArt for NumberedArt {
    fn faces(&self, size: CardSize) -> Vec<Arc<Frame>> {
        let mut faces = self.plain.art.faces(size);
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
        faces
    }

    fn warn_of_size(&self, size: CardSize, diagnostics: &Diagnostics) {
        self.plain.art.warn_of_size(size, diagnostics);
    }

    fn is_misprinted(&self, face: FaceId, size: CardSize) -> bool {
        self.plain.art.is_misprinted(self.plain_face(face), size)
    }

    fn miniature(&self, face: FaceId) -> Arc<Frame> {
        self.plain.art.miniature(self.plain_face(face))
    }

    fn draw_uncut(&self, frame: &mut Frame, face: FaceId, place: Rect) {
        self.plain.art.draw_uncut(frame, self.plain_face(face), place);
    }

    fn samples(&self) -> Samples {
        self.plain.art.samples()
    }
}
