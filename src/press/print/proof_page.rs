//! What `proof.html` shows of a build, and of one that failed.

use std::path::Path;

use super::products::Product;
use crate::diagnostic::{Diagnostic, Result};
use crate::press::export::{Gallery, ProofPage, Section, ShownCard};
use crate::press::files::{Mode, Output, Part, read_listed};
use crate::press::impose::{Faces, Page};
use crate::press::job::{CardId, Job, Piece};
use crate::press::plan::Plan;
use crate::text::Wording;
use crate::world::Disk;

/// The pieces that follow the cards. A designer's own come before the instructions.
const PIECES: [Piece; 6] =
    [Piece::Field, Piece::Booklet, Piece::Grids, Piece::Leaflet, Piece::Box, Piece::Guide];

pub fn gallery<'a>(job: &'a Job, plan: &Plan, faces: &'a Faces, products: &'a [Product]) -> Gallery<'a> {
    let words = &job.design.words;
    let card = |id: &CardId| {
        let card = &job.deck[*id];
        let sides = [card.front].into_iter().chain(job.deck.has_backs.then_some(card.back));
        let faces = sides.map(|face| &faces.cards[face.0]).collect();
        ShownCard { name: &card.label, copies: card.copies, faces }
    };
    let section = |piece: Piece| {
        let documents = products.iter().filter(|it| it.part == Part::of(piece, false));
        let printed = documents.filter_map(Product::document).flat_map(|document| &document.pages);
        let frames: Vec<_> = match piece {
            // In reading order, not as they lie on the sheets.
            Piece::Booklet => faces.booklet.iter().collect(),
            Piece::Field if plan.target.shop().is_some() => Vec::new(),
            _ => printed.map(|page: &Page| &page.uncorrected).collect(),
        };
        let whole = faces.field.iter().filter(|_| piece == Piece::Field);
        let whole = whole.map(|field| (words.text("screen.whole").to_owned(), field));
        let numbered =
            frames.into_iter().zip(1..).map(|(it, n)| (words.fill("screen.page", &[("n", &n)]), it));
        Section {
            title: job.name_of(piece),
            starts_whole: piece == Piece::Field,
            pages: whole.chain(numbered).collect(),
        }
    };
    let sections = PIECES.into_iter().filter(|piece| plan.pieces.builds(*piece)).map(section);
    Gallery {
        title: &job.design.title,
        words,
        card: plan.card,
        cards: plan.cards.iter().filter(|_| plan.pieces.builds(Piece::Cards)).map(card).collect(),
        sections: sections.filter(|section| !section.pages.is_empty()).collect(),
    }
}

/// Puts the errors of a watched build on the proof, and changes no other file. Returns warnings.
pub fn show_errors(
    world: &Disk,
    words: &Wording,
    directory: &Path,
    errors: &[Diagnostic],
) -> Result<Vec<Diagnostic>> {
    let path = ProofPage::FILE_NAME;
    let output = Output::open(world, directory, &[path], Mode::Write)?;
    let former = read_listed(directory, path).unwrap_or_default();
    output.write(path, &ProofPage::failure(words, errors, &former))?;
    Ok(output.commit_revised()?.warnings)
}
