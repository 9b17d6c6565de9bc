//! Chooses the cards and pages of a build that `proof.html` shows.

use std::sync::Arc;

use super::DrawnPiece;
use super::deliverables::Deliverable;
use crate::design::Design;
use crate::frame::Frame;
use crate::piece::Kind;
use crate::press::export::{Gallery, Section, ShownCard, ShownPiece, ShownSet};
use crate::press::guide::size_in_words;
use crate::press::impose::Faces;
use crate::press::job::{CardId, SetKind};
use crate::press::plan::Plan;
use crate::text::Wording;

pub(super) fn gallery<'a>(
    design: &'a Design,
    plan: &Plan,
    drawn: &'a [DrawnPiece],
    deliverables: &'a [Deliverable],
    sources: &'a [(String, Arc<Frame>)],
) -> Gallery<'a> {
    // What a designer has drawn comes before the instructions.
    const ORDER: [Kind; 5] = [Kind::Board, Kind::Book, Kind::Pages, Kind::Box, Kind::Guide];
    let pages = sources.iter().map(|(caption, page)| (caption.clone(), page)).collect();
    let mut sections = vec![Section { title: design.words.text("screen.sources"), wholes: 0, pages }];
    for kind in ORDER {
        for piece in drawn.iter().filter(|piece| piece.layout.piece.kind == kind) {
            sections.push(section(design, plan, piece, deliverables));
        }
    }
    sections.retain(|section| !section.pages.is_empty());
    Gallery {
        title: &design.title,
        words: &design.words,
        pieces: drawn.iter().filter_map(|piece| cut_piece(&design.words, piece)).collect(),
        sections,
    }
}

fn cut_piece<'a>(words: &Wording, piece: &'a DrawnPiece) -> Option<ShownPiece<'a>> {
    let has_backs = piece.layout.cut()?.backs.are_drawn();
    let mut sets = Vec::new();
    for (layout, faces) in piece.layout.sets().iter().zip(piece.faces.sets()) {
        let has_backs = has_backs && layout.set.kind != SetKind::Standees;
        let card = |id: &CardId| {
            let card = &layout.set[*id];
            let sides = [card.front].into_iter().chain(has_backs.then_some(card.back));
            ShownCard {
                name: &card.label,
                copies: card.copies,
                is_misprinted: sides.clone().any(|face| layout.set.art.is_misprinted(face, layout.size)),
                faces: sides.map(|face| &faces[face.0]).collect(),
            }
        };
        if !layout.cards.is_empty() {
            let cards = layout.cards.keys().map(card).collect();
            let size_in_words = size_in_words(words, layout);
            sets.push(ShownSet { set: &layout.set, size: layout.size, size_in_words, cards });
        }
    }
    (!sets.is_empty()).then(|| ShownPiece { title: &piece.layout.title, sets })
}

fn section<'a>(
    design: &Design,
    plan: &Plan,
    piece: &'a DrawnPiece,
    deliverables: &'a [Deliverable],
) -> Section<'a> {
    let words = &design.words;
    let own = deliverables.iter().filter(|deliverable| deliverable.piece == piece.layout.piece);
    let printed = own.filter_map(Deliverable::document).flat_map(|document| &document.pages);
    let frames: Vec<_> = match &piece.faces {
        // A book is shown in reading order, not as it lies on the sheets.
        Faces::Book(pages) => pages.iter().collect(),
        Faces::Board(_) if plan.target.shop().is_some() => Vec::new(),
        _ => printed.map(|page| &page.uncorrected).collect(),
    };
    let sides = piece.faces.board_sides();
    let mut pages = Vec::new();
    for (side, key) in sides.iter().zip(["screen.whole", "screen.whole-back"]) {
        pages.push((words.text(key).to_owned(), &side.whole));
    }
    for (frame, number) in frames.into_iter().zip(1..) {
        pages.push((words.fill("screen.page", &[("n", &number)]), frame));
    }
    Section { title: &piece.layout.title, wholes: sides.len(), pages }
}
