//! Makes the roster of a build: the cards, tiles and pages that `check` must find.
//!
//! It is taken from the job and not from the sheets, so that it cannot share a mistake with them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::fingerprints::Fingerprints;
use super::{DrawnPiece, warnings};
use crate::diagnostic::Diagnostic;
use crate::frame::Frame;
use crate::geometry::{Mm, Polygon, Rect, Size};
use crate::piece::{Kind, Piece};
use crate::press::files::{CutRecord, FaceRecord, Roster, RosterCard};
use crate::press::fingerprint::ArtworkSums;
use crate::press::impose::{BoardSide, Faces};
use crate::press::job::{CardFace, CardId, FaceId, Job};
use crate::press::plan::{Plan, SetLayout};

/// A side of a card, a tile's part of a board, or a page of a book.
pub(super) struct Face<'a> {
    pub id: FaceId,
    pub piece: &'a Piece,
    pub label: String,
    pub frame: &'a Frame,
    /// The part that is left after trimming.
    pub bounds: Rect,
    /// For a tile, the size of the whole board.
    board: Option<Size>,
    /// For a card, its set.
    pub set: Option<&'a SetLayout>,
    pub side: CardFace,
}

/// The faces of these pieces. Tiles and pages are numbered on from the faces of the job's cards.
pub(super) fn faces<'a>(plan: &Plan, pieces: &'a [DrawnPiece]) -> Vec<Face<'a>> {
    let mut next_id = plan.sets().map(|layout| layout.set.face_labels.len()).sum();
    let mut faces = Vec::new();
    for DrawnPiece { layout, faces: drawn } in pieces {
        let piece = &layout.piece;
        let mut add = |label, frame: &'a Arc<Frame>, bounds, board, side| {
            faces.push(Face { id: FaceId(next_id), piece, label, frame, bounds, board, set: None, side });
            next_id += 1;
        };
        match drawn {
            Faces::Cards(sets) => {
                for (set, frames) in layout.sets().iter().zip(sets) {
                    faces.extend(faces_of_set(piece, set, frames));
                }
            }
            Faces::Board(sides) => {
                let tiling = layout.board().and_then(|board| board.tiling.as_ref());
                for (BoardSide { whole, tiles }, side) in sides.iter().zip([CardFace::Front, CardFace::Back])
                {
                    let of_side = if side == CardFace::Back { " of the back" } else { "" };
                    for (index, tile) in tiles.iter().enumerate() {
                        let bounds = tiling.map_or(whole.rect(), |tiling| tiling.tiles[index].source);
                        let label = format!("tile {}{of_side} of the {}", index + 1, piece.name);
                        add(label, tile, bounds, Some(whole.size), side);
                    }
                }
            }
            Faces::Book(pages) => {
                for (page, number) in pages.iter().zip(1..) {
                    add(
                        format!("page {number} of the {}", piece.name),
                        page,
                        page.rect(),
                        None,
                        CardFace::Front,
                    );
                }
            }
            Faces::None => {}
        }
    }
    faces
}

fn faces_of_set<'a>(piece: &'a Piece, layout: &'a SetLayout, frames: &'a [Arc<Frame>]) -> Vec<Face<'a>> {
    let set = &layout.set;
    let sides_of = |id: &CardId| [CardFace::Back, CardFace::Front].map(|side| (set[*id].face(side), side));
    let used: BTreeMap<FaceId, CardFace> = layout.cards.keys().flat_map(sides_of).collect();
    let face = |(id, side): (FaceId, CardFace)| Face {
        id: layout.face_in_manifest(id),
        piece,
        label: set.face_labels[id.0].clone(),
        frame: &frames[id.0],
        bounds: layout.size.trim.rect(),
        board: None,
        set: Some(layout),
        side,
    };
    used.into_iter().map(face).collect()
}

pub(super) fn roster(job: &Job, plan: &Plan, pieces: &[DrawnPiece], fingerprints: &Fingerprints) -> Roster {
    let faces = faces(plan, pieces);
    let ids_of = |kind| faces.iter().filter(|face| face.piece.kind == kind).map(|face| face.id).collect();
    let mut cards = Vec::new();
    for (set, frames) in pieces.iter().flat_map(|piece| piece.layout.sets().iter().zip(piece.faces.sets())) {
        cards.extend(listed_cards(set, frames, fingerprints.artwork));
    }
    // A reprint may have a card both by itself and on its sheet.
    cards.sort_by_key(|card| card.id);
    cards.dedup_by_key(|card| card.id);
    let mut roster = Roster {
        cards,
        board: faces.iter().find_map(|face| face.board),
        tiles: ids_of(Kind::Board),
        booklet: ids_of(Kind::Book),
        cuts: cuts(pieces),
        fonts: fingerprints.fonts.clone(),
        has_own_art: job.has_own_art,
        ..Roster::default()
    };
    for face in &faces {
        let is_only_one =
            pieces.iter().filter(|other| other.layout.piece.kind == face.piece.kind).count() == 1;
        let is_default = pieces.iter().any(|own| own.layout.piece == *face.piece && own.layout.is_default);
        let taken = fingerprints.of_face(face.id);
        let record = FaceRecord {
            label: face.label.clone(),
            piece: (!is_only_one || !is_default).then(|| face.piece.name.clone()),
            bounds: face.bounds,
            board: face.board.filter(|size| Some(*size) != roster.board),
            is_back: face.board.is_some() && face.side == CardFace::Back,
            shown: taken.and_then(|taken| taken.shown).map(Rect::from),
            fingerprint: taken.map(|taken| taken.fingerprint.clone()),
        };
        roster.faces.insert(face.id, record);
    }
    roster
}

/// How each set is cut. The settings of a file say that already if all its sets are plain decks.
fn cuts(pieces: &[DrawnPiece]) -> Vec<CutRecord> {
    let sets = || pieces.iter().flat_map(|piece| piece.layout.sets());
    let record = |layout: &SetLayout| {
        let outline = Polygon::of(&layout.outline(CardFace::Front, Mm::ZERO));
        let rounded = |at: kurbo::Point| [at.x, at.y].map(|length| Mm(length).rounded_to_microns());
        CutRecord {
            cards: [0, layout.set.cards.len() - 1].map(|index| layout.card_in_manifest(CardId(index))),
            outline: outline.sides.iter().map(|side| rounded(side.p0)).collect(),
            creases: layout
                .set
                .creases
                .iter()
                .map(|share| (layout.size.trim.height * *share).rounded_to_microns())
                .collect(),
            is_die_cut: layout.is_die_cut,
        }
    };
    let is_plain = |layout: &SetLayout| layout.set.is_deck() && layout.set.corner.is_none();
    if sets().all(is_plain) { Vec::new() } else { sets().map(record).collect() }
}

/// The warnings about the user's own art, at the size that it is printed.
pub(super) fn art_warnings(
    plan: &Plan,
    pieces: &[DrawnPiece],
    fingerprints: &Fingerprints,
) -> Vec<Diagnostic> {
    let faces = faces(plan, pieces);
    // A board is judged whole, since a tile shows only a part of its picture.
    let boards = pieces.iter().flat_map(|piece| piece.faces.board_sides()).map(|side| &*side.whole);
    let others = faces.iter().filter(|face| face.board.is_none()).map(|face| face.frame);
    let soft = warnings::soft_pictures(others.chain(boards), plan.sheet.units);
    soft.into_iter().chain(warnings::flaws(&fingerprints.flaws)).collect()
}

/// The cards that are printed of a set, whose faces are `frames`.
pub(super) fn listed_cards(layout: &SetLayout, frames: &[Arc<Frame>], sums: &ArtworkSums) -> Vec<RosterCard> {
    let listed = |(id, copies): (&CardId, &usize)| {
        let card = &layout.set[*id];
        RosterCard {
            id: layout.card_in_manifest(*id),
            label: card.label.clone(),
            copies: *copies,
            front: layout.face_in_manifest(card.front),
            back: layout.face_in_manifest(card.back),
            description: card.description.clone(),
            artwork: Some(sums.of([&frames[card.front.0], &frames[card.back.0]])),
        }
    };
    layout.cards.par_iter().map(listed).collect()
}
