//! What the layers and groups of an SVG page are called.

use crate::frame::Item;
use crate::press::export::{Layers, NamedFace};
use crate::press::impose::Page;
use crate::press::job::{CardFace, Job, Piece, PlacedKind};

pub fn layers<'a>(job: &'a Job, page: &'a Page) -> Layers<'a> {
    let words = &job.design.words;
    let name = |kind: Option<&PlacedKind>| match kind {
        Some(&PlacedKind::Card { face, id: Some(id), .. }) => {
            let name = &job.deck[id].label;
            let (side, key) = match face {
                CardFace::Front => ("front", "screen.front-of"),
                CardFace::Back => ("back", "screen.back-of"),
            };
            (format!("{side} {name}"), words.fill(key, &[("name", name)]))
        }
        Some(PlacedKind::Page { number }) => {
            (format!("page {number}"), words.fill("screen.page", &[("n", number)]))
        }
        Some(PlacedKind::Tile { .. }) => ("field".to_owned(), job.name_of(Piece::Field).to_owned()),
        _ => ("page".to_owned(), words.text("screen.layer.page").to_owned()),
    };
    // A shop's page is a finished one with crop marks round it, whether or not that is a face.
    let finished = match page.frame.items.first() {
        Some(Item::Group(group)) if page.trim.is_some() && page.faces.is_empty() => Some(&group.frame),
        _ => None,
    };
    let faces = page.faces.iter().chain(finished).enumerate().map(|(index, frame)| {
        let (id, label) = name(page.items.get(index).map(|item| &item.kind));
        NamedFace { frame, id, label }
    });
    Layers {
        paper: words.text("screen.layer.paper"),
        artwork: words.text("screen.layer.artwork"),
        marks: words.text("screen.layer.marks"),
        faces: faces.collect(),
    }
}
