//! Makes lines of no length show as dots, as they do in SVG, which draws just their caps.

use std::borrow::Cow;

use kurbo::{Cap, PathEl, Vec2};

use super::{Stroke, subpaths};
use crate::geometry::Path;

/// The shortest line that survives rounding when a file is written.
const STUB: Vec2 = Vec2::new(0.001, 0.0);

impl Stroke {
    /// Replaces each subpath of no length with a very short line, since renderers disagree about the former.
    pub fn with_dots(self, path: &Path) -> Cow<'_, Path> {
        if self.cap == Cap::Butt || subpaths(path.elements()).all(|subpath| dot(subpath).is_none()) {
            return Cow::Borrowed(path);
        }
        let drawn = |subpath: &[PathEl]| match dot(subpath) {
            Some(at) => vec![PathEl::MoveTo(at), PathEl::LineTo(at + STUB)],
            None => subpath.to_vec(),
        };
        Cow::Owned(subpaths(path.elements()).flat_map(drawn).collect())
    }
}

/// The place of the subpath, if it is drawn but never leaves its starting point.
fn dot(subpath: &[PathEl]) -> Option<kurbo::Point> {
    let [PathEl::MoveTo(at), rest @ ..] = subpath else { return None };
    let stays = |element: &PathEl| match *element {
        PathEl::MoveTo(to) | PathEl::LineTo(to) => to == *at,
        PathEl::QuadTo(control, to) => [control, to] == [*at; 2],
        PathEl::CurveTo(first, second, to) => [first, second, to] == [*at; 3],
        PathEl::ClosePath => true,
    };
    (!rest.is_empty() && rest.iter().all(stays)).then_some(*at)
}
