//! The roster lists the cards, tiles and pages that a build was to print, with their fingerprints.
//!
//! It is stored in the manifest, and `check` compares the files with it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{Recipe, checksum};
use crate::diagnostic::Diagnostic;
use crate::geometry::{Mm, Rect, Size};
use crate::press::fingerprint::{ArtworkSum, Fingerprint};
use crate::press::job::{CardFace, CardId, Description, FaceId};

/// The checksum of a roster's contents, so that equal builds have equal ids.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RosterId(String);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Roster {
    /// The cards, sorted by their ids.
    pub cards: Vec<RosterCard>,
    /// The size of the first board.
    #[serde(rename = "field_mm")]
    pub board: Option<Size>,
    /// The tiles of each board in turn.
    pub tiles: Vec<FaceId>,
    /// The pages of each book in turn, in reading order.
    pub booklet: Vec<FaceId>,
    pub faces: BTreeMap<FaceId, FaceRecord>,
    /// How each set is cut out. There are none if every card is a rectangle with the corner of its file's settings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cuts: Vec<CutRecord>,
    /// The checksums of the embedded fonts.
    pub fonts: Vec<u32>,
    /// Whether the job has art of the user's own. Flaws in such art are warnings, and not faults.
    pub has_own_art: bool,
    /// The build's warnings about the user's art, which `check` repeats.
    pub warnings: Vec<ArtWarning>,
    /// What a draft printed otherwise than it was designed. `check` fails on any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misprints: Vec<ArtWarning>,
    /// `None` in the first manifests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recipe: Option<Recipe>,
    /// The cached result of [`Self::index_of_cards`].
    #[serde(skip)]
    pub card_index: OnceLock<FaceIndex>,
}

/// Faces by the number of their marks, and then by their facts.
pub type FaceIndex = BTreeMap<usize, HashMap<u64, Vec<FaceId>>>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RosterCard {
    pub id: CardId,
    pub label: String,
    pub copies: usize,
    pub front: FaceId,
    pub back: FaceId,
    pub description: Description,
    /// The checksum of both its faces. `None` in the first manifests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub artwork: Option<ArtworkSum>,
}

/// The lines along which the cards of one set are cut and creased, on an upright front.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CutRecord {
    /// The set's first card and its last.
    pub cards: [CardId; 2],
    /// The corners of a polygon, measured from the top left of the card's box.
    #[serde(rename = "outline_mm")]
    pub outline: Vec<[Mm; 2]>,
    /// How far down each crease lies.
    #[serde(rename = "creases_mm")]
    pub creases: Vec<Mm>,
    /// Whether a shop's files have those lines in spot colours.
    #[serde(rename = "die_lines")]
    pub is_die_cut: bool,
}

/// One side of a card, one tile's part of a board, or one page of a book, in its own coordinates.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FaceRecord {
    pub label: String,
    /// The name of its piece. `None` if that is a default piece, and the only one of its kind in the roster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Arc<str>>,
    /// For a tile, the size of its board, if that is not the size of the first.
    #[serde(rename = "board_mm", skip_serializing_if = "Option::is_none")]
    pub board: Option<Size>,
    /// The part that is left after trimming.
    #[serde(rename = "box_mm")]
    pub bounds: Rect,
    /// Whether it is a tile of a board's back.
    #[serde(rename = "back", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_back: bool,
    /// The area in which the face shows anything.
    #[serde(rename = "shown_mm")]
    pub shown: Option<Rect>,
    /// `None` if the face is in no PDF.
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ArtWarning {
    message: String,
    hint: Option<String>,
    file: Option<String>,
}

impl Roster {
    pub fn id(&self) -> RosterId {
        let json = serde_json::to_vec(self).expect("a roster is plain data");
        RosterId(format!("{:08x}", checksum("", &json)))
    }

    pub fn card(&self, id: CardId) -> Option<&RosterCard> {
        self.cards.get(self.cards.binary_search_by_key(&id, |card| card.id).ok()?)
    }

    pub fn cut_of(&self, id: CardId) -> Option<&CutRecord> {
        self.cuts.iter().find(|CutRecord { cards: [first, last], .. }| (*first..=*last).contains(&id))
    }

    pub fn piece_of(&self, face: FaceId) -> Option<&str> {
        self.faces[&face].piece.as_deref()
    }

    /// The pieces that these faces belong to, each once.
    pub fn pieces(&self, faces: impl IntoIterator<Item = FaceId>) -> BTreeSet<Option<&str>> {
        faces.into_iter().map(|face| self.piece_of(face)).collect()
    }

    /// Those of `faces` that belong to the piece with this name.
    pub fn of_piece<'a>(&'a self, faces: &'a [FaceId], name: &'a str) -> impl Iterator<Item = FaceId> {
        faces.iter().copied().filter(move |face| self.piece_of(*face).is_none_or(|own| own == name))
    }

    /// An index of these faces, without the blank ones.
    pub fn index_of(&self, faces: impl IntoIterator<Item = FaceId>) -> FaceIndex {
        let mut index = FaceIndex::new();
        for face in BTreeSet::from_iter(faces) {
            if let Some(Fingerprint { marks: marks @ 1.., facts, .. }) = self.faces[&face].fingerprint {
                index.entry(marks).or_default().entry(facts).or_default().push(face);
            }
        }
        index
    }

    /// An index of the faces of all cards. It is made only once, since thousands of pages may ask for it.
    pub fn index_of_cards(&self) -> &FaceIndex {
        let faces = || self.cards.iter().flat_map(|card| [card.front, card.back]);
        self.card_index.get_or_init(|| self.index_of(faces()))
    }

    /// Whether two faces cannot be told apart.
    pub fn are_alike(&self, first: FaceId, second: FaceId) -> bool {
        let [ours, theirs] = [first, second].map(|id| &self.faces[&id]);
        first == second
            || ours.fingerprint.is_some()
                && (&ours.fingerprint, ours.bounds) == (&theirs.fingerprint, theirs.bounds)
    }
}

impl RosterCard {
    pub fn face(&self, face: CardFace) -> FaceId {
        if face == CardFace::Front { self.front } else { self.back }
    }
}

impl From<&Diagnostic> for ArtWarning {
    fn from(warning: &Diagnostic) -> Self {
        let Diagnostic { message, hint, file, .. } = warning.shareable();
        Self { message, hint, file: file.map(|file| file.display().to_string()) }
    }
}

impl From<&ArtWarning> for Diagnostic {
    fn from(ArtWarning { message, hint, file }: &ArtWarning) -> Self {
        Self { hint: hint.clone(), file: file.as_ref().map(PathBuf::from), ..Self::new(message) }
    }
}
