//! Names the layers and groups of an SVG page, as an editor such as Inkscape lists them.

use crate::design::Design;
use crate::frame::Item;
use crate::press::export::{Layers, NamedFace};
use crate::press::impose::Page;
use crate::press::job::{CardFace, PlacedKind};
use crate::press::plan::{Layout, Plan};

pub fn layers<'a>(design: &'a Design, plan: &Plan, layout: &Layout, page: &'a Page) -> Layers<'a> {
    let words = &design.words;
    // A shop's page without faces is one group with crop marks round it. That group is named like a face.
    let trimmed_group = match page.frame.items.first() {
        Some(Item::Group(group)) if page.trim.is_some() && page.faces.is_empty() => Some(&group.frame),
        _ => None,
    };
    let mut faces = Vec::new();
    for (index, frame) in page.faces.iter().chain(trimmed_group).enumerate() {
        let (id, label) = match page.items.get(index).map(|item| &item.kind) {
            Some(&PlacedKind::Card { face, id: Some(id), .. }) => {
                let (set, card) = plan.find_card(id);
                let name = &set.set[card].label;
                let (side, key) = match face {
                    CardFace::Front => ("front", "screen.front-of"),
                    CardFace::Back => ("back", "screen.back-of"),
                };
                (format!("{side} {name}"), words.fill(key, &[("name", name)]))
            }
            Some(PlacedKind::Page { number }) => {
                (format!("page {number}"), words.fill("screen.page", &[("n", number)]))
            }
            Some(PlacedKind::Tile { .. }) => (layout.piece.name.to_string(), layout.title.clone()),
            _ => ("page".to_owned(), words.text("screen.layer.page").to_owned()),
        };
        faces.push(NamedFace { frame, id, label });
    }
    Layers {
        paper: words.text("screen.layer.paper"),
        artwork: words.text("screen.layer.artwork"),
        marks: words.text("screen.layer.marks"),
        faces,
    }
}
