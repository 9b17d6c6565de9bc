//! Unfolds standees into strips that are printed on one side: a foot, the back upside down, the front, and a
//! second foot.

use std::collections::HashMap;
use std::sync::Arc;

use super::derived::{Derived, DerivedArt};
use super::{Card, CardArt, CardSize, FaceId, Set};
use crate::frame::{Color, Frame};
use crate::geometry::{Mm, Point, Rect, Size, Turn};

/// Each foot is a quarter of a face high. The two overlap to make the base of a tent.
const CREASES: [f64; 3] = [0.1, 0.5, 0.9];
/// The share of a strip's height that one face takes.
const FACE: f64 = CREASES[1] - CREASES[0];

struct StripArt {
    standing: Arc<Set>,
    foot: Color,
    /// The front and the back on each strip. The strips come after the set's own faces, and then a blank.
    strips: Vec<[FaceId; 2]>,
}

impl Set {
    pub fn unfolded(self: &Arc<Self>, foot: Color) -> Self {
        let mut face_labels = self.face_labels.clone();
        let mut strips = Vec::new();
        let mut known = HashMap::new();
        let mut strip_of = |card: &Card| {
            *known.entry([card.front, card.back]).or_insert_with(|| {
                strips.push([card.front, card.back]);
                face_labels.push(self.face_labels[card.front.0].clone());
                FaceId(face_labels.len() - 1)
            })
        };
        let fronts: Vec<FaceId> = self.cards.iter().map(&mut strip_of).collect();
        let back = FaceId(face_labels.len());
        face_labels.push("the inside of a standee".to_owned());
        Self {
            cards: self
                .cards
                .iter()
                .zip(fronts)
                .map(|(card, front)| Card { front, back, ..card.clone() })
                .collect(),
            face_labels,
            size: self.size.map(|size| Size { height: size.height / FACE, ..size }),
            creases: &CREASES,
            needs_gap: true,
            fronts_bleed: true,
            art: Arc::new(DerivedArt(StripArt { standing: self.clone(), foot, strips })),
            ..Self::clone(self)
        }
    }

    /// The size of a finished card that is cut out at `trim`.
    pub fn finished_size(&self, trim: Size) -> Size {
        if self.creases.is_empty() { trim } else { folded(trim) }
    }
}

fn folded(strip: Size) -> Size {
    Size { height: strip.height * FACE, ..strip }
}

impl Derived for StripArt {
    fn original(&self) -> &dyn CardArt {
        &*self.standing.art
    }

    fn sources(&self, face: FaceId) -> Vec<FaceId> {
        match face.0.checked_sub(self.standing.face_labels.len()) {
            Some(index) => self.strips[index.min(self.strips.len() - 1)].into(),
            None => vec![face],
        }
    }

    fn original_size(&self, size: CardSize) -> CardSize {
        CardSize { trim: folded(size.trim), ..size }
    }

    fn add_faces(&self, faces: &mut Vec<Arc<Frame>>, size: CardSize) {
        let bled = size.trim.rect().grown(size.bleed);
        let face = folded(size.trim);
        let [top, middle, bottom] = CREASES.map(|share| size.trim.height * share);
        // Each band runs a little under the next, or a light seam would show between them.
        let band = |from: Mm, to: Mm| Rect { y: from, height: to - from + Mm(0.05), ..bled }.path();
        for [front, back] in &self.strips {
            let mut strip = Frame::new(size.trim);
            strip.fill(band(bled.y, top), self.foot);
            for (id, from, turn) in [(back, top, Turn::Half), (front, middle, Turn::None)] {
                let place = Rect::at(Point::new(Mm::ZERO, from), face);
                strip.group(
                    faces[id.0].clone(),
                    turn.placing(face, place.centre()),
                    Some(band(from, place.bottom())),
                );
            }
            strip.fill(band(bottom, bled.bottom()), self.foot);
            faces.push(strip.shared());
        }
        faces.push(Frame::new(size.trim).shared());
    }
}
