//! Measures the room that a shape has for a line of text, as Inkscape does.

use std::ops::Range;

use kurbo::Line;

use crate::geometry::{Mm, Polygon};

/// A line's height is sampled at this many levels.
const LEVELS: usize = 40;
/// A line may lie wherever the shape covers more than nine tenths of its height.
const LEAST_COVERED: usize = LEVELS * 9 / 10 + 1;

/// The top and the bottom of the shape.
pub fn heights(shape: &Polygon) -> Range<Mm> {
    let levels = shape.sides.iter().map(|side| Mm(side.p0.y));
    levels.clone().reduce(Mm::min).unwrap_or_default()..levels.reduce(Mm::max).unwrap_or_default()
}

/// The stretches, from left to right, in which a line at these `heights` may lie.
pub fn stretches(shape: &Polygon, heights: Range<Mm>) -> Vec<Range<Mm>> {
    let (top, bottom) = (heights.start.0, heights.end.0);
    let is_near = |side: &&Line| side.p0.y.max(side.p1.y) >= top && side.p0.y.min(side.p1.y) <= bottom;
    let mut crossings = Vec::new();
    for Line { p0, p1 } in shape.sides.iter().filter(is_near) {
        for level in 0..LEVELS {
            let y = top + (bottom - top) * (level as f64 + 0.5) / LEVELS as f64;
            if (p0.y > y) != (p1.y > y) {
                crossings.push((p0.x + (y - p0.y) / (p1.y - p0.y) * (p1.x - p0.x), level));
            }
        }
    }
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut is_inside = [false; LEVELS];
    let mut start = None;
    let mut found = Vec::new();
    for (x, level) in crossings {
        is_inside[level] ^= true;
        if is_inside.iter().filter(|is_inside| **is_inside).count() >= LEAST_COVERED {
            start.get_or_insert(Mm(x));
        } else {
            found.extend(start.take().map(|start| start..Mm(x)));
        }
    }
    found
}
