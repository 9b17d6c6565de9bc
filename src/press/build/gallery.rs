//! What `proof.html` shows of a build.

use super::Drawn;
use super::products::Product;
use crate::design::Design;
use crate::piece::Kind;
use crate::press::export::{Gallery, Section, ShownCard, ShownSet};
use crate::press::impose::Faces;
use crate::press::job::CardId;
use crate::press::plan::Plan;

pub(super) fn gallery<'a>(
    design: &'a Design,
    plan: &Plan,
    drawn: &'a [Drawn],
    products: &'a [Product],
) -> Gallery<'a> {
    // What a designer has drawn comes before the instructions.
    const ORDER: [Kind; 5] = [Kind::Board, Kind::Book, Kind::Pages, Kind::Box, Kind::Guide];
    let in_order =
        ORDER.into_iter().flat_map(|kind| drawn.iter().filter(move |piece| piece.layout.piece.kind == kind));
    let sections = in_order.map(|piece| section(design, plan, piece, products));
    Gallery {
        title: &design.title,
        words: &design.words,
        sets: drawn.iter().flat_map(sets).collect(),
        sections: sections.filter(|section| !section.pages.is_empty()).collect(),
    }
}

fn sets(piece: &Drawn) -> Vec<ShownSet<'_>> {
    let has_backs = piece.layout.cut().is_some_and(|cut| cut.backs.are_drawn());
    let mut shown = Vec::new();
    for (layout, faces) in piece.layout.sets().iter().zip(piece.faces.sets()) {
        let card = |id: &CardId| {
            let card = &layout.set[*id];
            let sides = [card.front].into_iter().chain(has_backs.then_some(card.back));
            ShownCard {
                name: &card.label,
                copies: card.copies,
                faces: sides.map(|face| &faces[face.0]).collect(),
            }
        };
        if !layout.cards.is_empty() {
            let cards = layout.cards.iter().map(card).collect();
            shown.push(ShownSet { title: &piece.layout.title, size: layout.size, cards });
        }
    }
    shown
}

fn section<'a>(design: &Design, plan: &Plan, piece: &'a Drawn, products: &'a [Product]) -> Section<'a> {
    let words = &design.words;
    let own = products.iter().filter(|product| product.piece == piece.layout.piece);
    let printed = own.filter_map(Product::document).flat_map(|document| &document.pages);
    let numbered: Vec<_> = match &piece.faces {
        // A book is shown in reading order, not as it lies on the sheets.
        Faces::Book(pages) => pages.iter().collect(),
        Faces::Board { .. } if plan.target.shop().is_some() => Vec::new(),
        _ => printed.map(|page| &page.uncorrected).collect(),
    };
    let whole = piece.faces.board().map(|board| (words.text("screen.whole").to_owned(), board));
    let numbered =
        numbered.into_iter().zip(1..).map(|(page, n)| (words.fill("screen.page", &[("n", &n)]), page));
    Section {
        title: &piece.layout.title,
        starts_whole: whole.is_some(),
        pages: whole.into_iter().chain(numbered).collect(),
    }
}
