//! Holds what a page draws, in a form from which any part can be cut out.

use std::sync::Arc;

use kurbo::Shape as _;

use super::lettering::Letters;
use crate::frame::{Blend, FillRule, Frame, Item, Shape};
use crate::geometry::{Path, Rect, Transform};

#[derive(Clone)]
pub struct Mark {
    /// The box round it, whatever the clips round it may hide.
    pub bounds: Rect,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    /// It has a fill or a stroke, and never both.
    Shape(Shape),
    Letters(Letters),
    /// A picture, a gradient, or some tiles of a pattern.
    Placed(Arc<Frame>, Transform),
    Nest(Box<Nest>),
}

/// Marks within a clip or a layer.
#[derive(Clone)]
pub struct Nest {
    pub marks: Vec<Mark>,
    pub clip: Option<(Path, FillRule)>,
    pub opacity: f64,
    pub blend: Blend,
    /// Its marks, and whether it masks by opacity alone.
    pub mask: Option<(Vec<Mark>, bool)>,
}

impl Mark {
    pub fn shape(shape: Shape) -> Self {
        let reach = shape.stroke.map(|stroke| stroke.width / 2.0).unwrap_or_default();
        Self { bounds: Rect::from(shape.path.bounding_box()).grown(reach), content: Content::Shape(shape) }
    }

    /// `item` lies in `area`, which `transform` maps onto the page.
    pub fn placed(item: Item, area: Rect, transform: Transform) -> Self {
        let frame = Frame { size: area.size(), items: vec![item].into() };
        Self { bounds: area.transformed(transform), content: Content::Placed(frame.shared(), transform) }
    }

    pub fn is_picture(&self) -> bool {
        matches!(&self.content, Content::Placed(frame, _) if matches!(frame.items[..], [Item::Picture(_)]))
    }
}

impl Nest {
    pub fn new(marks: Vec<Mark>) -> Self {
        Self { marks, clip: None, opacity: 1.0, blend: Blend::Normal, mask: None }
    }

    pub fn clipped(marks: Vec<Mark>, path: Path, rule: FillRule) -> Self {
        Self { clip: Some((path, rule)), ..Self::new(marks) }
    }

    pub fn is_layer(&self) -> bool {
        self.opacity < 1.0 || self.blend != Blend::Normal || self.mask.is_some()
    }

    /// The nest as marks: none if nothing of it shows, and its own if it does nothing to them.
    pub fn into_marks(self) -> Vec<Mark> {
        if self.clip.is_none() && !self.is_layer() {
            return self.marks;
        }
        let all =
            self.marks.iter().map(|mark| mark.bounds).reduce(Rect::union).filter(|_| self.opacity > 0.0);
        let bounds = all.and_then(|all| {
            self.clip.as_ref().map_or(Some(all), |(clip, _)| all.overlap(clip.bounding_box().into()))
        });
        Vec::from_iter(bounds.map(|bounds| Mark { bounds, content: Content::Nest(self.into()) }))
    }
}

/// Visits each mark that shows within `window`, with the part of the window that the clips round it leave.
pub fn walk<'a>(marks: &'a [Mark], window: Rect, visit: &mut impl FnMut(&'a Mark, Rect)) {
    for mark in marks {
        let Some(shown) = mark.bounds.overlap(window) else { continue };
        visit(mark, window);
        if let Content::Nest(nest) = &mark.content {
            walk(&nest.marks, shown, visit);
        }
    }
}
