//! Holds the drawn cards of one size and shape, with each distinct face stored once, and lists them for the press.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::json;

use super::cutting::Cutting;
use super::miniature::cut_out_along;
use super::rim::Rim;
use super::{ArtFit, Edges, Face, Fitter, Outliner, Purpose, Role, cut_out, misfits};
use crate::checksum::Md5;
use crate::design::Theme;
use crate::diagnostic::Diagnostic;
use crate::frame::{Color, Frame};
use crate::geometry::{Mm, Shape, Size};
use crate::press::job::{BatchId, Card, CardSize, Description, FaceId};

const LONGEST_FILE_NAME: usize = 40;

#[derive(Default)]
pub struct OwnSet {
    pub(super) cards: Vec<OwnCard>,
    pub(super) faces: Vec<Face>,
    /// What a message calls each of `faces`.
    pub face_labels: Vec<String>,
    pub(super) cutting: Cutting,
    /// An empty error at the place in the kit file that describes the first card.
    pub(super) place: Option<Diagnostic>,
    /// The place of each face in `faces`, by all that tells faces apart.
    places: HashMap<FaceKey, FaceId>,
    outliner: Outliner,
}

#[derive(PartialEq, Eq, Hash)]
struct FaceKey {
    checksum: Md5,
    file: PathBuf,
    /// A front and a back from one file differ if they are turned.
    role: Role,
    /// The bits of `art-bleed`.
    bleed: Option<u64>,
    fit: Option<ArtFit>,
    window: Option<[u64; 4]>,
}

pub(super) struct OwnCard {
    pub name: String,
    /// The place of its `[[cards]]` in the kit file.
    section: usize,
    copies: usize,
    pub front: FaceId,
    pub back: FaceId,
}

/// The letters and digits of a name in lower case, with hyphens between the words, as in `old-ferry`.
pub(super) fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

impl OwnSet {
    pub(super) fn new(cutting: Cutting, place: Option<Diagnostic>) -> Self {
        Self { cutting, place, ..Self::default() }
    }

    /// Adds a card. If it is just like the last one, it counts as another copy of that one.
    pub(super) fn add(&mut self, name: &str, section: usize, front: Face, back: Face) {
        let front = self.add_face(front, name.to_owned());
        let back = self.add_face(back, format!("the back of {name}"));
        match self.cards.last_mut() {
            Some(last)
                if (&*last.name, last.section, last.front, last.back) == (name, section, front, back) =>
            {
                last.copies += 1;
            }
            _ => self.cards.push(OwnCard { name: name.to_owned(), section, copies: 1, front, back }),
        }
    }

    fn add_face(&mut self, face: Face, label: String) -> FaceId {
        let Purpose { role, keys, window, .. } = face.purpose;
        let window =
            window.map(|window| [window.x, window.y, window.width, window.height].map(|it| it.0.to_bits()));
        let bleed = keys.bleed.map(|bleed| bleed.0.to_bits());
        let key = FaceKey {
            checksum: face.checksum,
            file: face.file.to_path_buf(),
            role,
            bleed,
            fit: keys.fit,
            window,
        };
        *self.places.entry(key).or_insert_with(|| {
            self.face_labels.push(label);
            self.faces.push(face);
            FaceId(self.faces.len() - 1)
        })
    }

    pub fn count(&self) -> usize {
        self.cards.iter().map(|card| card.copies).sum()
    }

    /// Lists the cards for the press. When they are another game's extras, their faces and batches are
    /// numbered after that game's own.
    pub fn listed(
        &self,
        faces_before: usize,
        batches_before: usize,
        color: Color,
    ) -> impl Iterator<Item = Card> {
        self.cards.iter().map(move |card| {
            let file_name: String = slug(&card.name).chars().take(LONGEST_FILE_NAME).collect();
            Card {
                label: card.name.clone(),
                names: vec![card.name.clone()],
                file_name: if file_name.is_empty() { "card".into() } else { file_name },
                description: Description::of(json!({ "name": card.name })),
                batch: BatchId((batches_before + card.section + 1) as u8),
                copies: card.copies,
                front: FaceId(faces_before + card.front.0),
                back: FaceId(faces_before + card.back.0),
                color,
            }
        })
    }

    pub fn edges(&self) -> Edges {
        let edges: Vec<_> = self.faces.par_iter().map(|face| face.edge(self.cutting.size)).collect();
        Edges {
            fronts: self.cards.iter().map(|card| edges[card.front.0]).collect(),
            backs: self.cards.iter().map(|card| edges[card.back.0]).collect(),
        }
    }

    /// Every face at this size, with its bleed.
    pub fn fitted(&self, size: CardSize) -> Vec<Arc<Frame>> {
        let is_rectangle = self.cutting.shape == Shape::Rectangle;
        let fitter = Fitter::new(if is_rectangle { size } else { CardSize { bleed: Mm::ZERO, ..size } });
        if self.is_cut_straight() {
            return self.faces.par_iter().map(|face| fitter.fit(face).shared()).collect();
        }
        let [front, back] = [Role::Front, Role::Back].map(|role| {
            let shape = self.shape_of(role);
            Rim::new(|margin| shape.path(size.trim, size.corner, margin), size.trim.rect(), size.bleed)
        });
        let with_rim = |face: &Face| {
            let rim = if face.purpose.role == Role::Front { &front } else { &back };
            rim.around(fitter.fit(face)).shared()
        };
        self.faces.par_iter().map(with_rim).collect()
    }

    fn is_cut_straight(&self) -> bool {
        self.cutting.shape == Shape::Rectangle && self.cutting.corner.is_none_or(|corner| corner == Mm::ZERO)
    }

    fn shape_of(&self, role: Role) -> Shape {
        if role == Role::Back { self.cutting.shape.mirrored() } else { self.cutting.shape.clone() }
    }

    /// Shows the `picture` of a face as it is once it has been cut out.
    pub fn cut_out(&self, FaceId(face): FaceId, picture: Frame, theme: &Theme) -> Frame {
        if self.is_cut_straight() {
            return cut_out(picture, theme);
        }
        let shape = self.shape_of(self.faces[face].purpose.role);
        let corner = self.cutting.corner.unwrap_or_default();
        cut_out_along(picture, |margin| shape.path(self.cutting.size, corner, margin), theme)
    }

    pub fn misfits(&self, trim: Size) -> Vec<Diagnostic> {
        misfits(self.faces.iter(), trim)
    }

    pub fn is_misprinted(&self, FaceId(face): FaceId, trim: Size) -> bool {
        self.faces[face].is_misprinted(trim)
    }

    /// A face without its bleed, to be shown small.
    pub fn picture(&self, FaceId(face): FaceId) -> Frame {
        self.outliner.outlined(&Fitter::new(CardSize::bare(self.cutting.size)).fit(&self.faces[face]))
    }
}
