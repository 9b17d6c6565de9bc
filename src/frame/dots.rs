//! Lines of no length, which SVG draws as their two caps.

use std::borrow::Cow;

use kurbo::{Cap, PathEl, Vec2};

use super::Stroke;
use crate::geometry::Path;

/// The least that a file can state.
const STUB: Vec2 = Vec2::new(0.001, 0.0);

impl Stroke {
    /// `path` with a stub for each line of no length, since renderers disagree about those.
    pub fn with_dots(self, path: &Path) -> Cow<'_, Path> {
        let outlines = || path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
        if self.cap == Cap::Butt || outlines().all(|outline| dot(outline).is_none()) {
            return Cow::Borrowed(path);
        }
        let drawn = |outline: &[PathEl]| match dot(outline) {
            Some(at) => vec![PathEl::MoveTo(at), PathEl::LineTo(at + STUB)],
            None => outline.to_vec(),
        };
        Cow::Owned(outlines().flat_map(drawn).collect())
    }
}

fn dot(outline: &[PathEl]) -> Option<kurbo::Point> {
    let [PathEl::MoveTo(at), rest @ ..] = outline else { return None };
    let stays = |element: &PathEl| match *element {
        PathEl::MoveTo(to) | PathEl::LineTo(to) => to == *at,
        PathEl::QuadTo(control, to) => [control, to] == [*at; 2],
        PathEl::CurveTo(first, second, to) => [first, second, to] == [*at; 3],
        PathEl::ClosePath => true,
    };
    (!rest.is_empty() && rest.iter().all(stays)).then_some(*at)
}
