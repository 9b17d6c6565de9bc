//! Tells whether two faces show the same, although their file has rounded their places otherwise.

use kurbo::{PathEl, Point};

use crate::frame::{Frame, Group, Item};
use crate::geometry::{Path, Transform};

/// Points this many millimetres apart are at one place. Browsers move each by up to a pixel.
const NEAR: f64 = 0.4;

fn points(path: &Path) -> impl Iterator<Item = Point> {
    path.iter().filter_map(|element: PathEl| element.end_point())
}

fn same_paths(first: &Path, second: &Path) -> bool {
    first.elements().len() == second.elements().len()
        && points(first).zip(points(second)).all(|(a, b)| a.distance(b) < NEAR)
}

fn same_transforms(first: Transform, second: Transform) -> bool {
    [(0.0, 0.0), (50.0, 0.0), (0.0, 50.0)]
        .map(Point::from)
        .iter()
        .all(|at| (first * *at).distance(second * *at) < NEAR)
}

fn same_groups(first: &Group, second: &Group) -> bool {
    let layer = |group: &Group| group.layer.as_ref().map(|layer| (layer.opacity, layer.blend));
    same_transforms(first.transform, second.transform)
        && layer(first) == layer(second)
        && first.mask().zip(second.mask()).is_none_or(|(a, b)| same_frames(&a.frame, &b.frame))
        && same_frames(&first.frame, &second.frame)
}

fn same_items(first: &Item, second: &Item) -> bool {
    match (first, second) {
        (Item::Shape(a), Item::Shape(b)) => {
            (a.fill, a.stroke) == (b.fill, b.stroke) && same_paths(&a.path, &b.path)
        }
        (Item::Text(a), Item::Text(b)) => {
            (a.color, a.size) == (b.color, b.size)
                && a.glyphs.iter().map(|glyph| glyph.id).eq(b.glyphs.iter().map(|glyph| glyph.id))
                && same_transforms(a.origin.translation(), b.origin.translation())
        }
        (Item::Picture(a), Item::Picture(b)) => {
            a.image.checksum() == b.image.checksum() && a.rect.size().distance(b.rect.size()).0 < NEAR
        }
        (Item::Gradient(a), Item::Gradient(b)) => {
            same_transforms(a.transform, b.transform)
                && a.stops.iter().map(|it| it.color).eq(b.stops.iter().map(|it| it.color))
        }
        (Item::Group(a), Item::Group(b)) => {
            let same_clips = a.clip.as_ref().zip(b.clip.as_ref()).is_none_or(|(a, b)| same_paths(a, b));
            same_clips && same_groups(a, b)
        }
        _ => false,
    }
}

fn same_frames(first: &Frame, second: &Frame) -> bool {
    first.items.len() == second.items.len()
        && first.items.iter().zip(&second.items).all(|(a, b)| same_items(a, b))
}

/// Compares two faces that were cut out of pages. How much bleed each has does not count.
pub fn are_alike(first: &Frame, second: &Frame) -> bool {
    match (&first.items[..], &second.items[..]) {
        ([Item::Group(a)], [Item::Group(b)]) => first.size == second.size && same_groups(a, b),
        _ => false,
    }
}
