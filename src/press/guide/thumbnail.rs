//! A real page, small.

use std::collections::HashMap;
use std::sync::Arc;

use super::lines::THINNEST;
use crate::frame::{Frame, Group, Item, Shape};
use crate::geometry::{Mm, magnification};
use crate::hash::Digest;

/// Anything smaller would only blur the picture.
const SMALLEST_MARK: Mm = Mm(0.5);

/// Leaves out what would be too fine to print, and keeps frames shared that were.
#[derive(Default)]
pub struct Thumbnails(HashMap<(Digest, u64), Arc<Frame>>);

impl Thumbnails {
    /// For showing at `scale`.
    pub fn of(&mut self, frame: &Arc<Frame>, scale: f64) -> Arc<Frame> {
        let key = (frame.digest(), scale.to_bits());
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        let items = frame.items.iter().filter_map(|item| self.coarse(item, scale)).collect();
        let coarse = Frame { size: frame.size, items }.shared();
        self.0.insert(key, coarse.clone());
        coarse
    }

    fn coarse(&mut self, item: &Item, scale: f64) -> Option<Item> {
        let shows = |length: Mm| SMALLEST_MARK.fits(length * scale);
        match item {
            Item::Group(group) => {
                let frame = self.of(&group.frame, scale * magnification(group.transform));
                (!frame.items.is_empty()).then(|| Item::Group(Group { frame, ..group.clone() }))
            }
            Item::Shape(shape) => {
                let stroke = shape.stroke.filter(|stroke| THINNEST.fits(stroke.width * scale));
                let fill = shape.fill.filter(|_| item.bounds().is_some_and(|it| shows(it.size().shorter())));
                (fill.is_some() || stroke.is_some())
                    .then(|| Item::Shape(Shape { fill, stroke, ..shape.clone() }))
            }
            // As outlines, so that they stay out of the guide's own text.
            Item::Text(run) => {
                shows(run.size * 0.7).then(|| Item::Shape(Shape::filled(run.outlines(), run.color)))
            }
            Item::Picture(_) | Item::Gradient(_) => Some(item.clone()),
        }
    }
}
