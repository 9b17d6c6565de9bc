//! Lengths, boxes and outlines. The unit is the millimetre, and y grows downwards.

mod boxes;
mod length;
mod notation;
pub mod outline;
mod units;

pub use boxes::{Insets, Point, Rect, Size, Turn};
/// Maps millimetres to millimetres.
pub use kurbo::Affine as Transform;
/// An outline whose coordinates are millimetres.
pub use kurbo::BezPath as Path;
pub use length::Mm;
pub use notation::parse_lengths;
pub use units::{Measure, Units};

/// The least that `transform` multiplies any length by.
pub fn magnification(transform: Transform) -> f64 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    ((a + d).hypot(b - c) - (a - d).hypot(b + c)).abs() / 2.0
}
