//! Defines lengths, rectangles and outlines. The unit is the millimetre, and y grows downwards.

mod length;
mod notation;
pub mod outline;
mod point;
mod polygon;
mod rect;
mod shape;
mod size;
mod turn;
mod units;

/// An affine transform, whose translation is in millimetres.
pub use kurbo::Affine as Transform;
/// An outline whose coordinates are millimetres.
pub use kurbo::BezPath as Path;
pub use length::Mm;
pub use notation::{parse_lengths, parse_small_length, refuse_likely_inches};
pub use point::Point;
pub use polygon::{Polygon, straightened};
pub use rect::{Insets, Rect};
pub use shape::Shape;
pub use size::Size;
pub use turn::Turn;
pub use units::{Measure, Units};

/// Returns the factor by which `transform` would scale a length if it scaled evenly, and areas as it does.
pub fn mean_scale(transform: Transform) -> f64 {
    transform.determinant().abs().sqrt()
}

/// Returns the least factor by which `transform` scales a length, in any direction.
pub fn least_scale(transform: Transform) -> f64 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    // This is the smaller singular value of the matrix.
    ((a + d).hypot(b - c) - (a - d).hypot(b + c)).abs() / 2.0
}

/// Whether a path is one rectangle that lies square to the axes.
pub fn is_rectangle(path: &Path) -> bool {
    use kurbo::Shape as _;
    path.elements().len() <= 6 && path.area().abs() > path.control_box().area() * 0.9999
}
