//! Simplifies a page for showing as a thumbnail, by leaving out what would be too fine to print.

use std::sync::Arc;

use super::lines::THINNEST;
use crate::frame::{Frame, Group, Item, Shape};
use crate::geometry::{Mm, least_scale};
use crate::hash::{Cache, Digest};

/// Anything that would be printed smaller than this would only blur the thumbnail.
const SMALLEST_MARK: Mm = Mm(0.5);

/// Remembers each simplified frame, by the digest of the original and the bits of the scale.
#[derive(Default)]
pub struct Thumbnails(Cache<(Digest, u64), Arc<Frame>>);

impl Thumbnails {
    /// `frame` at its own size, but with only what is worth printing at `scale`.
    pub fn of(&self, frame: &Frame, scale: f64) -> Arc<Frame> {
        self.0.get((frame.digest(), scale.to_bits()), || {
            let items = frame.items.iter().filter_map(|item| self.simplified(item, scale)).collect();
            Frame { size: frame.size, items }.shared()
        })
    }

    fn simplified(&self, item: &Item, scale: f64) -> Option<Item> {
        let shows = |length: Mm| SMALLEST_MARK.fits(length * scale);
        match item {
            Item::Group(group) => {
                let frame = self.of(&group.frame, scale * least_scale(group.transform));
                (!frame.items.is_empty()).then(|| Item::Group(Group { frame, ..group.clone() }))
            }
            Item::Shape(shape) => {
                let stroke = shape.stroke.filter(|stroke| THINNEST.fits(stroke.width * scale));
                let fill =
                    shape.fill.filter(|_| item.bounds().is_some_and(|bounds| shows(bounds.size().shorter())));
                (fill.is_some() || stroke.is_some())
                    .then(|| Item::Shape(Shape { fill, stroke, ..shape.clone() }))
            }
            // Text becomes outlines, so that it is not copied or searched with the guide's own.
            Item::Text(run) => {
                shows(run.size * 0.7).then(|| Item::Shape(Shape::filled(run.outlines(), run.color)))
            }
            Item::Picture(_) | Item::Gradient(_) => Some(item.clone()),
        }
    }
}
