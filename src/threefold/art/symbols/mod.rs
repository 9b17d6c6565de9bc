//! The shapes that the cards, the field and the box are all made of. Each is drawn around the origin.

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

/// A group's dots. `at` places each one, given its signed distance from the middle of the row, in dots.
pub fn dots(group: GroupId, radius: Mm, at: impl Fn(f64) -> Point) -> Path {
    let middle = group.index() as f64 / 2.0;
    joined((0..group.number()).map(|dot| circle(at(f64::from(dot) - middle), radius)))
}

/// A group's dots in a cluster, as on a die.
pub fn clustered_dots(group: GroupId, radius: Mm) -> Path {
    let (spread, step_degrees) = match group.number() {
        1 => (0.0, 0.0),
        2 => (1.3, 180.0),
        _ => (1.5, 120.0),
    };
    dots(group, radius, |step| Point::ORIGIN.towards(step * step_degrees, radius * spread))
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

/// Adds a second copy of `marks`, turned round for the player opposite. The copy is not shared, since a
/// shared drawing takes more room in a file than a few marks written twice.
pub fn both_ways(mut marks: Frame) -> Frame {
    marks.group(marks.clone(), Turn::Half.transform(), None);
    marks
}

/// Puts `drawing`, which lies around the origin, at the centre of a frame of `size`.
pub fn centred(drawing: impl Into<Arc<Frame>>, size: Size) -> Frame {
    let mut frame = Frame::new(size);
    frame.place(drawing, size.rect().centre());
    frame
}
