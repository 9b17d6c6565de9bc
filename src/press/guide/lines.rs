//! Keeps lines printable when the page is scaled to small paper.

use std::sync::Arc;

use crate::frame::{Frame, Item, Shape};
use crate::geometry::{Mm, least_scale};

/// Half a point. On a press, a thinner line prints cleanly only in plain black.
pub const THINNEST: Mm = Mm(0.18);

/// Widens the lines that would come out thinner than [`THINNEST`] at `scale`.
pub fn keep_printable(frame: &mut Frame, scale: f64) {
    for item in frame.items.iter_mut().filter(|item| is_too_thin(item, scale)) {
        match item {
            Item::Shape(Shape { stroke: Some(stroke), .. }) => stroke.width = THINNEST / scale,
            Item::Group(group) => {
                keep_printable(Arc::make_mut(&mut group.frame), scale * least_scale(group.transform));
            }
            _ => {}
        }
    }
}

fn is_too_thin(item: &Item, scale: f64) -> bool {
    match item {
        Item::Shape(shape) => shape.stroke.is_some_and(|stroke| stroke.width * scale < THINNEST),
        Item::Group(group) => {
            group.frame.items.iter().any(|item| is_too_thin(item, scale * least_scale(group.transform)))
        }
        Item::Text(_) | Item::Picture(_) | Item::Gradient(_) => false,
    }
}
