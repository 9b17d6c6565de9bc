//! The shapes that every piece is made of. Each is drawn about the origin.

pub mod contour;
pub mod numeral;
pub mod rosette;
pub mod silhouette;

use std::sync::Arc;

use crate::frame::{Color, Frame, Item, Picture};
pub use crate::geometry::outline::arrow;
use crate::geometry::outline::{circle, joined};
use crate::geometry::{Mm, Path, Point, Rect, Size, Transform, Turn};
use crate::threefold::kit::{Decor, GroupId};

/// A group's dots, each where `at` puts it, given its distance in steps from the middle.
pub fn dots(group: GroupId, radius: Mm, at: impl Fn(f64) -> Point) -> Path {
    let middle = group.index() as f64 / 2.0;
    joined((0..group.number()).map(|dot| circle(at(f64::from(dot) - middle), radius)))
}

/// Covers `room` with `decor`, which is not stretched, and shows what lies inside `window`.
/// A picture's clear pixels show `backdrop`.
pub fn cover(frame: &mut Frame, decor: &Decor, room: Rect, window: Path, backdrop: Color) {
    let covering =
        |shape: Size| Rect::around(room.centre(), shape.scaled(1.0 / room.size().scale_to_fit(shape)));
    let mut covered = Frame::default();
    match decor {
        Decor::Picture(image) => {
            let (width, height) = image.dimensions();
            let rect = covering(Size::mm(width.into(), height.into()));
            if image.has_transparency() {
                covered.fill(room.path(), backdrop);
            }
            covered.items.push(Item::Picture(Picture {
                image: image.clone(),
                rect,
                backdrop: Some(backdrop),
            }));
        }
        Decor::Drawing(drawing) => covered.place_within(drawing.clone(), covering(drawing.size), Turn::None),
    }
    frame.group(covered, Transform::IDENTITY, Some(window));
}

/// `marks` as they are, and again turned round for the player opposite. They are copied, since a file
/// spends more on one shared drawing than on placing a few marks twice.
pub fn both_ways(mut marks: Frame) -> Frame {
    marks.group(marks.clone(), Turn::Half.transform(), None);
    marks
}

/// A frame of `size` with `drawing`, which lies about the origin, at its centre.
pub fn centred(drawing: impl Into<Arc<Frame>>, size: Size) -> Frame {
    let mut frame = Frame::new(size);
    frame.place(drawing, size.rect().centre());
    frame
}
