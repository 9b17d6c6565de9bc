//! Makes bleed for art that has none, by mirroring what lies at its edges.

use std::sync::Arc;

use crate::frame::{Color, Frame, Group, Item, Shape};
use crate::geometry::{Mm, Rect, Transform};
use crate::hash::{Cache, Digest};

/// Art that ends this near the edge of its page was meant to reach it.
const NEAR: Mm = Mm(0.3);
/// The axis of a mirror lies this far inside the edge, or a light seam would show there.
const OVERLAP: Mm = Mm(0.08);

/// The items of a frame that touch one edge of the page.
#[derive(Clone)]
struct Touching {
    frame: Arc<Frame>,
    /// The least distance by which any of them runs past the edge.
    overrun: Mm,
}

/// One edge of a page, as seen from a frame on that page.
#[derive(Clone, Copy)]
struct Edge {
    /// Maps the frame to coordinates in which the edge is the y axis, and the page lies to its left.
    to_edge: Transform,
    /// The area that the enclosing clips leave, in those coordinates.
    window: Rect,
}

impl Edge {
    /// Its numbers in a form that can be hashed.
    fn bits(self) -> [u64; 10] {
        let [a, b, c, d, e, f] = self.to_edge.as_coeffs();
        let [x, y, width, height] = self.window.into();
        [a, b, c, d, e, f, x, y, width, height].map(f64::to_bits)
    }
}

/// The mirror image of what touches one edge.
struct Mirror {
    item: Item,
    /// It goes over art that has no bleed, and under art that has a bleed of its own that is too narrow.
    is_on_top: bool,
}

#[derive(Default)]
pub struct Mirrors {
    /// What touches an edge, by the frame and the edge. Cards share most of their frames.
    known: Cache<(Digest, [u64; 10]), Option<Touching>>,
}

impl Mirrors {
    /// Adds mirror images to `card`, so that its art reaches from the edges of `page` out to those of
    /// `wanted`.
    pub fn extend(&self, card: &mut Frame, page: Rect, wanted: Rect) {
        let left = Transform::new([-1.0, 0.0, 0.0, 1.0, page.x.0, 0.0]);
        let right = Transform::new([1.0, 0.0, 0.0, 1.0, -page.right().0, 0.0]);
        let top = Transform::new([0.0, 1.0, -1.0, 0.0, page.y.0, 0.0]);
        let bottom = Transform::new([0.0, 1.0, 1.0, 0.0, -page.bottom().0, 0.0]);
        // The top and bottom come second, so that they mirror the sides' mirror images into the corners.
        for opposite_edges in [[left, right], [top, bottom]] {
            let mirrors = opposite_edges.map(|to_edge| self.mirror(card, to_edge, wanted));
            for Mirror { item, is_on_top } in mirrors.into_iter().flatten() {
                if is_on_top {
                    card.items.push(item);
                } else {
                    card.items.insert(0, item);
                }
            }
        }
    }

    /// Returns `None` if nothing touches the edge, or if the art reaches far enough past it already.
    fn mirror(&self, card: &Frame, to_edge: Transform, wanted: Rect) -> Option<Mirror> {
        let wanted = wanted.transformed(to_edge);
        let bleed = wanted.right();
        if bleed <= Mm(0.01) {
            return None;
        }
        let Touching { frame, overrun } =
            self.touching(card, Edge { to_edge, window: wanted.grown(NEAR) })?;
        if bleed.fits(overrun) {
            return None;
        }
        let strip = Rect { x: -OVERLAP, width: bleed + OVERLAP, ..wanted }.transformed(to_edge.inverse());
        let mut mirror = Frame::default();
        let is_on_top = overrun < NEAR;
        // Transparent art would look darker where its mirror image lies on it, so white goes between them.
        if is_on_top && has_transparency(&frame) {
            mirror.fill(strip.path(), Color::WHITE);
        }
        let flip = Transform::new([-1.0, 0.0, 0.0, 1.0, -2.0 * OVERLAP.0, 0.0]);
        mirror.group(frame, to_edge.inverse() * flip * to_edge, Some(strip.path()));
        Some(Mirror { item: Item::Group(Group::new(mirror, Transform::IDENTITY)), is_on_top })
    }

    fn touching(&self, frame: &Frame, edge: Edge) -> Option<Touching> {
        let mut items = Vec::new();
        let mut overrun = Mm(f64::MAX);
        for item in &frame.items {
            match item {
                // Mirrored text would be plain to see after a stray cut.
                Item::Text(_) => {}
                Item::Group(group) => {
                    if let Some(inner) = self.touching_in_group(group, edge) {
                        overrun = overrun.min(inner.overrun);
                        items.push(Item::Group(Group { frame: inner.frame, ..group.clone() }));
                    }
                }
                _ => {
                    if let Some(bounds) = reach(item)
                        && let Some(shown) = bounds.transformed(edge.to_edge).overlap(edge.window)
                        && shown.right() > -NEAR
                        && shown.x < Mm::ZERO
                    {
                        overrun = overrun.min(shown.right());
                        items.push(item.clone());
                    }
                }
            }
        }
        if items.is_empty() {
            return None;
        }
        Some(Touching { frame: Frame { size: frame.size, items: items.into() }.shared(), overrun })
    }

    fn touching_in_group(&self, group: &Group, edge: Edge) -> Option<Touching> {
        let window = match &group.clip {
            Some(clip) => Rect::from(clip.control_box()).transformed(edge.to_edge).overlap(edge.window)?,
            None => edge.window,
        };
        let edge = Edge { to_edge: edge.to_edge * group.transform, window };
        if group.frame.bounds()?.transformed(edge.to_edge).right() <= -NEAR {
            return None;
        }
        self.known.get((group.frame.digest(), edge.bits()), || self.touching(&group.frame, edge))
    }
}

/// The box round an item, without the room for mitres, which would bring a frame to the edge that it keeps from.
fn reach(item: &Item) -> Option<Rect> {
    match item {
        Item::Shape(Shape { path, stroke: Some(stroke), .. }) => {
            Some(Rect::from(path.control_box()).grown(stroke.width / 2.0))
        }
        _ => item.bounds(),
    }
}

fn has_transparency(frame: &Frame) -> bool {
    frame.items.iter().any(|item| match item {
        Item::Group(group) => group.layer.is_some() || has_transparency(&group.frame),
        Item::Gradient(gradient) => !gradient.is_opaque(),
        Item::Picture(picture) => picture.image.has_transparency(),
        Item::Shape(_) | Item::Text(_) => false,
    })
}
