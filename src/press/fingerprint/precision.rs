//! Holds the rules that the PDF exporter and the flattener must share, most of all how numbers are rounded.
//!
//! A fingerprint is taken to the digits that a PDF keeps, or the rounding errors would add up in its sums.

use kurbo::PathEl;

use super::Area;
use crate::frame::{Frame, Group, Item};
use crate::geometry::{Mm, Path, Rect, Transform};

/// Rounds like `f64::round`, which is a slow library call unless the build targets a newer processor.
pub fn whole(number: f64) -> i64 {
    (number + 0.5_f64.next_down().copysign(number)) as i64
}

/// Readers keep whole numbers exactly up to here.
const FURTHEST: f64 = 16_000_000.0;
const THOUSANDTHS: f64 = 1e3;
/// A matrix's factors keep more digits, since an error in one grows with the distance that it multiplies.
const MILLIONTHS: f64 = 1e6;

/// Rounds to whole `parts` of a unit.
fn written_in(parts: f64, number: f64) -> f32 {
    (whole(number * parts) as f64 / parts) as f32
}

/// The number that a reader parses from what [`written_in`] gives.
#[inline]
fn read_in(parts: f64, number: f64) -> f64 {
    match whole(number * parts) {
        count @ -8_000_000..=8_000_000 => count as f64 * parts.recip(),
        _ => read_from_text(parts, number),
    }
}

/// For a number with more digits than an `f32` holds, this makes the written text and parses it.
#[cold]
fn read_from_text(parts: f64, number: f64) -> f64 {
    written_in(parts, number).to_string().parse().unwrap_or(number)
}

/// A coordinate or a length as it is written.
pub fn rounded(number: f64) -> f32 {
    written_in(THOUSANDTHS, number)
}

/// A coordinate or a length as a reader gets it back.
#[inline]
pub fn as_read(number: f64) -> f64 {
    read_in(THOUSANDTHS, number)
}

pub fn matrix(transform: Transform) -> [f32; 6] {
    let [a, b, c, d, x, y] = transform.as_coeffs();
    let factor = |number| written_in(MILLIONTHS, number);
    [factor(a), factor(b), factor(c), factor(d), rounded(x), rounded(y)]
}

pub fn matrix_as_read(transform: Transform) -> Transform {
    let [a, b, c, d, x, y] = transform.as_coeffs();
    let factor = |number| read_in(MILLIONTHS, number);
    Transform::new([factor(a), factor(b), factor(c), factor(d), as_read(x), as_read(y)])
}

/// Converts an opacity to a level from 0 to 255.
pub fn level(opacity: f64) -> u8 {
    (opacity * 255.0).round() as u8
}

/// The box of a form that paints within `bounds`. It clips the form, so it stays clear of antialiased edges.
pub fn form_box(bounds: Rect) -> Area {
    let Area { x0, y0, x1, y1 } = Area::from(bounds.grown(Mm(1.0))).expand();
    let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|edge| edge.clamp(-FURTHEST, FURTHEST));
    Area { x0, y0, x1, y1 }
}

/// Whether a path is more than a horizontal or vertical line, which readers would fill as a hairline.
pub fn has_area(path: &Path) -> bool {
    let spans_area = |Area { x0, y0, x1, y1 }| rounded(x0) != rounded(x1) && rounded(y0) != rounded(y1);
    // For nearly every path two of the first points settle it, which spares measuring the rest.
    if let [PathEl::MoveTo(first), _, third, ..] = path.elements()
        && third.end_point().is_some_and(|third| spans_area(Area::from_points(*first, third)))
    {
        return true;
    }
    spans_area(path.control_box())
}

/// Whether a group is written as a transparency group.
pub fn is_grouped(group: &Group) -> bool {
    group.layer.is_some() && (group.mask().is_some() || !never_overlaps_itself(&group.frame))
}

/// Whether a frame paints no place twice, so that it can be transparent without being a group.
fn never_overlaps_itself(frame: &Frame) -> bool {
    match &frame.items[..] {
        // Each subpath is stroked by itself, so there must be only one, and no fill under it.
        [Item::Shape(shape)] if shape.stroke.is_some() => {
            let within = shape.path.elements().get(1..shape.path.elements().len().saturating_sub(1));
            let starts_subpath = |element: &PathEl| matches!(element, PathEl::MoveTo(_) | PathEl::ClosePath);
            shape.fill.is_none() && !within.unwrap_or_default().iter().any(starts_subpath)
        }
        [Item::Shape(_) | Item::Picture(_)] => true,
        [Item::Gradient(gradient)] => gradient.is_opaque(),
        [Item::Group(group)] => group.layer.is_none() && never_overlaps_itself(&group.frame),
        _ => false,
    }
}

/// A line width as it is written. It is rounded up, or the thinnest line allowed could become a hairline.
pub fn line_width(width: Mm) -> f32 {
    ((width.0 * 1e4 - 1e-6).ceil() / 1e4) as f32
}

/// A glyph's distance from the start of its run, in whole thousandths of an em. `pen` is in thousandths too.
pub fn glyph_origin(pen: f64, offset: f32) -> i64 {
    whole(pen + f64::from(offset) * 1e3)
}
