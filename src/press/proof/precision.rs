//! The digits that a PDF keeps. A fingerprint is taken to the same ones, or rounding would add up in its sums.

use crate::geometry::{Mm, Transform};

/// As `f64::round`, which is a slow call on processors of the oldest kind that Rust builds for.
fn whole(number: f64) -> i64 {
    (number + 0.5_f64.copysign(number)) as i64
}

/// As [`rounded`], and as a reader takes it.
pub fn as_read(number: f64) -> f64 {
    whole(number * 1e3) as f64 * 1e-3
}

/// To a thousandth.
pub fn rounded(number: f64) -> f32 {
    (whole(number * 1e3) as f64 / 1e3) as f32
}

pub fn matrix(transform: Transform) -> [f32; 6] {
    let [a, b, c, d, x, y] = transform.as_coeffs();
    // An error in a factor grows with the distance that it multiplies.
    let [a, b, c, d] = [a, b, c, d].map(|factor| (whole(factor * 1e6) as f64 / 1e6) as f32);
    [a, b, c, d, rounded(x), rounded(y)]
}

/// Rounding down could make a hairline of the thinnest line allowed.
pub fn line_width(width: Mm) -> f32 {
    ((width.0 * 1e4 - 1e-6).ceil() / 1e4) as f32
}

/// A glyph's distance from the start of its run, in whole thousandths of an em. `pen` is in thousandths too.
pub fn glyph_origin(pen: f64, offset: f32) -> i64 {
    whole(pen + f64::from(offset) * 1e3)
}
