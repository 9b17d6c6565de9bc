//! Makes bleed for art that has none, by mirroring what lies at its edges.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::frame::{Color, Frame, Group, Item};
use crate::geometry::{Mm, Rect, Transform};
use crate::hash::{Digest, DigestBuilder};

/// Art that ends this near the edge of its page was meant to reach it.
const NEAR: Mm = Mm(0.3);
/// A mirror stands this far inside the edge, or a light seam would show there.
const HAIR: Mm = Mm(0.08);

/// What touches one edge of a frame.
#[derive(Clone)]
struct Touching {
    frame: Arc<Frame>,
    /// The least that any of it runs past the edge.
    overrun: Mm,
}

/// One edge of a page.
#[derive(Clone, Copy)]
struct Edge {
    /// Into coordinates in which the edge is the y axis, and the page lies to its left.
    outwards: Transform,
    /// What clips leave, in those coordinates.
    window: Rect,
}

#[derive(Default)]
pub struct Mirrors {
    /// By the digest of a frame and an edge.
    known: FxHashMap<Digest, Option<Touching>>,
}

impl Mirrors {
    /// Fills `wanted` beyond `page`. The top and bottom come last, and so mirror the sides into the corners.
    pub fn extend(&mut self, card: &mut Frame, page: Rect, wanted: Rect) {
        let left = page.x.0;
        let top = page.y.0;
        let right = page.right().0;
        let bottom = page.bottom().0;
        let edges = [
            [-1.0, 0.0, 0.0, 1.0, left, 0.0],
            [1.0, 0.0, 0.0, 1.0, -right, 0.0],
            [0.0, 1.0, -1.0, 0.0, top, 0.0],
            [0.0, 1.0, 1.0, 0.0, -bottom, 0.0],
        ];
        for pair in edges.map(Transform::new).chunks(2) {
            let mirrors: Vec<_> =
                pair.iter().filter_map(|outwards| self.mirror(card, *outwards, wanted)).collect();
            for (mirror, is_on_top) in mirrors {
                if is_on_top {
                    card.items.push(mirror);
                } else {
                    card.items.insert(0, mirror);
                }
            }
        }
    }

    /// It lies under art that has a bleed of its own, but too narrow a one, and over art that has none.
    fn mirror(&mut self, card: &Frame, outwards: Transform, wanted: Rect) -> Option<(Item, bool)> {
        let room = wanted.transformed(outwards);
        let width = Some(room.right()).filter(|width| *width > Mm(0.01))?;
        let Touching { frame, overrun } = self.touching(card, Edge { outwards, window: room.grown(NEAR) })?;
        if width.fits(overrun) {
            return None;
        }
        let strip = Rect { x: -HAIR, width: width + HAIR, ..room }.transformed(outwards.inverse());
        let mut mirror = Frame::default();
        let is_on_top = overrun < NEAR;
        // Whatever is see-through must not lie on itself.
        if is_on_top && is_see_through(&frame) {
            mirror.fill(strip.path(), Color::WHITE);
        }
        let flip = Transform::new([-1.0, 0.0, 0.0, 1.0, -2.0 * HAIR.0, 0.0]);
        mirror.group(frame, outwards.inverse() * flip * outwards, Some(strip.path()));
        Some((Item::Group(Group::new(mirror, Transform::IDENTITY)), is_on_top))
    }

    fn touching(&mut self, frame: &Frame, edge: Edge) -> Option<Touching> {
        let mut items = Vec::new();
        let mut overrun = Mm(f64::MAX);
        for item in &frame.items {
            let Item::Group(group) = item else {
                let bounds = if matches!(item, Item::Text(_)) { None } else { item.bounds() };
                let bounds = bounds.and_then(|it| it.transformed(edge.outwards).overlap(edge.window));
                if let Some(bounds) = bounds.filter(|it| it.right() > -NEAR && it.x < Mm::ZERO) {
                    overrun = overrun.min(bounds.right());
                    items.push(item.clone());
                }
                continue;
            };
            let clip =
                group.clip.as_ref().map(|clip| Rect::from(clip.control_box()).transformed(edge.outwards));
            let Some(window) = clip.map_or(Some(edge.window), |clip| clip.overlap(edge.window)) else {
                continue;
            };
            if let Some(inner) =
                self.within(&group.frame, Edge { outwards: edge.outwards * group.transform, window })
            {
                overrun = overrun.min(inner.overrun);
                items.push(Item::Group(Group { frame: inner.frame, ..group.clone() }));
            }
        }
        (!items.is_empty())
            .then(|| Touching { frame: Frame { size: frame.size, items: items.into() }.shared(), overrun })
    }

    fn within(&mut self, frame: &Frame, edge: Edge) -> Option<Touching> {
        let mut key = DigestBuilder::with_capacity(96);
        key.add(frame.digest());
        key.add_floats(edge.outwards.as_coeffs());
        key.add_floats(edge.window.into());
        let key = key.finish();
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let found = self.touching(frame, edge);
        self.known.insert(key, found.clone());
        found
    }
}

fn is_see_through(frame: &Frame) -> bool {
    frame.items.iter().any(|item| match item {
        Item::Group(group) => group.layer.is_some() || is_see_through(&group.frame),
        Item::Gradient(gradient) => gradient.stops.iter().any(|stop| stop.opacity < 1.0),
        Item::Picture(picture) => picture.image.has_transparency(),
        Item::Shape(_) | Item::Text(_) => false,
    })
}
