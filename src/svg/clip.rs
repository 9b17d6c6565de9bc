//! Clips and masks.

use resvg::usvg::{self, ClipPath, MaskType, Node};

use super::painter::{Painter, frame_of, layered};
use super::paths::{clockwise, path, rect, rule, transform};
use crate::diagnostic::Result;
use crate::frame::{Color, FillRule, Group, Item, Layer, Mask, Shape};
use crate::geometry::{Path, Rect, Transform};

pub fn within(items: Vec<Item>, clip: Path, clip_rule: FillRule) -> Vec<Item> {
    if items.is_empty() || clip.is_empty() {
        return Vec::new();
    }
    vec![Item::Group(Group {
        clip: Some(clip),
        clip_rule,
        ..Group::new(frame_of(items), Transform::IDENTITY)
    })]
}

fn through(items: Vec<Item>, mask: Vec<Item>, is_alpha: bool) -> Vec<Item> {
    if mask.is_empty() {
        return Vec::new();
    }
    let mask = Some(Mask { frame: frame_of(mask).shared(), is_alpha });
    layered(items, Layer { mask, ..Layer::of_opacity(1.0) })
}

pub fn clipped(items: Vec<Item>, clip: &ClipPath, outer: Transform) -> Vec<Item> {
    let shapes = white_shapes(clip.root(), outer * transform(clip.transform()));
    // Outlines add up to one clip unless one is itself clipped, or may cross itself by the even-odd rule.
    let addend = |item: &Item| match item {
        Item::Shape(shape) if shape.rule == FillRule::NonZero => Some(clockwise(&shape.path, shape.rule)),
        _ => None,
    };
    let items = match &shapes[..] {
        [Item::Shape(only)] => within(items, only.path.clone(), only.rule),
        all => match all.iter().map(addend).collect::<Option<Vec<Path>>>() {
            Some(outlines) => within(items, outlines.into_iter().flatten().collect(), FillRule::NonZero),
            None => through(items, shapes, false),
        },
    };
    match clip.clip_path() {
        Some(further) => clipped(items, further, outer),
        None => items,
    }
}

fn white_shapes(group: &usvg::Group, outer: Transform) -> Vec<Item> {
    let shapes = |node: &Node| match node {
        Node::Path(shape) if shape.is_visible() => {
            let rule = shape.fill().map(|fill| rule(fill.rule())).unwrap_or_default();
            vec![Item::Shape(Shape { rule, ..Shape::filled(path(shape.data(), outer), Color::WHITE) })]
        }
        Node::Text(text) => white_shapes(text.flattened(), outer),
        Node::Group(inner) => {
            let placing = outer * transform(inner.transform());
            inner
                .clip_path()
                .into_iter()
                .fold(white_shapes(inner, placing), |all, clip| clipped(all, clip, placing))
        }
        Node::Path(_) | Node::Image(_) => Vec::new(),
    };
    group.children().iter().flat_map(shapes).collect()
}

impl Painter<'_> {
    pub(super) fn masked(
        &self,
        items: Vec<Item>,
        mask: &usvg::Mask,
        outer: Transform,
        window: Rect,
    ) -> Result<Vec<Item>> {
        let region = outer * rect(mask.rect().to_rect()).path();
        let drawing = within(self.children(mask.root(), outer, window)?, region, FillRule::NonZero);
        let items = through(items, drawing, mask.kind() == MaskType::Alpha);
        match mask.mask() {
            Some(further) => self.masked(items, further, outer, window),
            None => Ok(items),
        }
    }
}
