//! Moves set text into a frame without wrapping it in a group.

use std::sync::Arc;

use crate::frame::{Frame, Item};
use crate::geometry::Point;

/// Moves the items of `part` into `frame`, at `top_left`. Unlike a group, this adds nothing to a written
/// file.
pub fn append(frame: &mut Frame, mut part: Frame, top_left: Point) {
    let shift = top_left.translation();
    for item in &mut part.items {
        match item {
            Item::Shape(shape) => shape.path.apply_affine(shift),
            Item::Text(run) => run.origin = run.origin.moved(top_left.x, top_left.y),
            Item::Picture(picture) => picture.rect = picture.rect.moved(top_left.x, top_left.y),
            Item::Gradient(gradient) => {
                let gradient = Arc::make_mut(gradient);
                gradient.area = gradient.area.moved(top_left.x, top_left.y);
                gradient.transform = shift * gradient.transform;
            }
            Item::Group(group) => {
                group.transform = shift * group.transform;
                if let Some(clip) = &mut group.clip {
                    clip.apply_affine(shift);
                }
            }
        }
    }
    frame.items.append(&mut part.items);
}
