//! Applies SVG's clip paths and masks to a frame's items.

use resvg::usvg::{self, ClipPath, MaskType, Node};

use super::painter::{Painter, frame_of, layered};
use super::paths::{clockwise, fill_rule, path, rect, transform};
use crate::diagnostic::Result;
use crate::frame::{Color, FillRule, Group, Item, Layer, Mask, Shape};
use crate::geometry::{Path, Rect, Transform};

pub fn clipped_to_path(items: Vec<Item>, clip: Path, clip_rule: FillRule) -> Vec<Item> {
    if items.is_empty() || clip.is_empty() {
        return Vec::new();
    }
    let group = Group::new(frame_of(items), Transform::IDENTITY);
    vec![Item::Group(Group { clip: Some(clip), clip_rule, ..group })]
}

fn masked_by_items(items: Vec<Item>, mask: Vec<Item>, is_alpha: bool) -> Vec<Item> {
    if mask.is_empty() {
        return Vec::new();
    }
    let mask = Some(Mask { frame: frame_of(mask).shared(), is_alpha });
    layered(items, Layer { mask, ..Layer::of_opacity(1.0) })
}

/// Applies a `<clipPath>`. One that cannot be written as a single path becomes a mask.
pub fn clipped(items: Vec<Item>, clip: &ClipPath, to_frame: Transform) -> Vec<Item> {
    let shapes = white_shapes(clip.root(), to_frame * transform(clip.transform()));
    let items = if let [Item::Shape(only)] = &shapes[..] {
        clipped_to_path(items, only.path.clone(), only.rule)
    } else if let Some(union) = union(&shapes) {
        clipped_to_path(items, union, FillRule::NonZero)
    } else {
        masked_by_items(items, shapes, false)
    };
    match clip.clip_path() {
        Some(further) => clipped(items, further, to_frame),
        None => items,
    }
}

/// Joins shapes into one path. That is not possible if one is itself clipped, or has the even-odd rule.
fn union(shapes: &[Item]) -> Option<Path> {
    let mut union = Path::new();
    for item in shapes {
        let Item::Shape(Shape { path, rule: FillRule::NonZero, .. }) = item else { return None };
        union.extend(clockwise(path, FillRule::NonZero));
    }
    Some(union)
}

/// The shapes of a clip path, filled with white so that they can also serve as a mask.
fn white_shapes(group: &usvg::Group, to_frame: Transform) -> Vec<Item> {
    let mut shapes = Vec::new();
    for node in group.children() {
        match node {
            Node::Path(shape) if shape.is_visible() => {
                let rule = shape.fill().map(|fill| fill_rule(fill.rule())).unwrap_or_default();
                let white = Shape::filled(path(shape.data(), to_frame), Color::WHITE);
                shapes.push(Item::Shape(Shape { rule, ..white }));
            }
            Node::Group(inner) => {
                let to_frame = to_frame * transform(inner.transform());
                let inner_shapes = white_shapes(inner, to_frame);
                shapes.extend(match inner.clip_path() {
                    Some(clip) => clipped(inner_shapes, clip, to_frame),
                    None => inner_shapes,
                });
            }
            // Text in a clip has been replaced by its outlines.
            Node::Path(_) | Node::Image(_) | Node::Text(_) => {}
        }
    }
    shapes
}

impl Painter<'_> {
    /// Applies a `<mask>`.
    pub(super) fn masked(
        &self,
        items: Vec<Item>,
        mask: &usvg::Mask,
        to_frame: Transform,
        window: Rect,
    ) -> Result<Vec<Item>> {
        let region = to_frame * rect(mask.rect().to_rect()).path();
        let drawing = self.children(mask.root(), to_frame, window)?;
        let drawing = clipped_to_path(drawing, region, FillRule::NonZero);
        let items = masked_by_items(items, drawing, mask.kind() == MaskType::Alpha);
        match mask.mask() {
            Some(further) => self.masked(items, further, to_frame, window),
            None => Ok(items),
        }
    }
}
