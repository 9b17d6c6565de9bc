//! Holds the drawn cards of one size, with each distinct face stored once, and lists them for the press.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::json;

use super::{ArtFit, Edges, Face, Fitter, Outliner, Purpose, Role, misfits};
use crate::checksum::Md5;
use crate::diagnostic::Diagnostic;
use crate::frame::{Color, Frame};
use crate::geometry::Size;
use crate::press::job::{BatchId, Card, CardSize, Description, FaceId};

const LONGEST_FILE_NAME: usize = 40;

#[derive(Default)]
pub struct OwnSet {
    pub(super) cards: Vec<OwnCard>,
    pub(super) faces: Vec<Face>,
    /// What a message calls each of `faces`.
    pub face_labels: Vec<String>,
    /// The size that the cards are designed for.
    pub size: Size,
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
    pub(super) fn new(size: Size) -> Self {
        Self { size, ..Self::default() }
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
        let Purpose { role, keys, .. } = face.purpose;
        let bleed = keys.bleed.map(|bleed| bleed.0.to_bits());
        let key =
            FaceKey { checksum: face.checksum, file: face.file.to_path_buf(), role, bleed, fit: keys.fit };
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
        let edges: Vec<_> = self.faces.par_iter().map(|face| face.edge(self.size)).collect();
        Edges {
            fronts: self.cards.iter().map(|card| edges[card.front.0]).collect(),
            backs: self.cards.iter().map(|card| edges[card.back.0]).collect(),
        }
    }

    /// Every face at this size, with its bleed.
    pub fn fitted(&self, size: CardSize) -> Vec<Arc<Frame>> {
        let mut fitter = Fitter::new(size);
        self.faces.iter().map(|face| fitter.fit(face).shared()).collect()
    }

    pub fn misfits(&self, trim: Size) -> Vec<Diagnostic> {
        misfits(self.faces.iter(), trim)
    }

    pub fn is_misprinted(&self, FaceId(face): FaceId, trim: Size) -> bool {
        self.faces[face].is_misprinted(trim)
    }

    /// A face without its bleed, to be shown small.
    pub fn picture(&self, FaceId(face): FaceId) -> Frame {
        self.outliner.outlined(&Fitter::new(CardSize::bare(self.size)).fit(&self.faces[face]))
    }
}
