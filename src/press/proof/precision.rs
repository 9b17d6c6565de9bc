//! The digits that a PDF keeps. A fingerprint is taken to the same ones, or rounding would add up in its sums.

use crate::geometry::{Mm, Transform};

/// As `f64::round`, which is a slow call on processors of the oldest kind that Rust builds for.
fn whole(number: f64) -> i64 {
    (number + 0.5_f64.copysign(number)) as i64
}

const THOUSANDTHS: f64 = 1e3;
/// For a matrix's factors, since an error in one grows with the distance that it multiplies.
const MILLIONTHS: f64 = 1e6;
const MATRIX: [f64; 6] = [MILLIONTHS, MILLIONTHS, MILLIONTHS, MILLIONTHS, THOUSANDTHS, THOUSANDTHS];

fn written_in(parts: f64, number: f64) -> f32 {
    (whole(number * parts) as f64 / parts) as f32
}

/// What a reader makes of the written digits.
#[inline]
fn read_in(parts: f64, number: f64) -> f64 {
    match whole(number * parts) {
        count @ -8_000_000..=8_000_000 => count as f64 * parts.recip(),
        // An `f32` cannot hold them all.
        _ => written_in(parts, number).to_string().parse().unwrap_or(number),
    }
}

pub fn rounded(number: f64) -> f32 {
    written_in(THOUSANDTHS, number)
}

pub fn as_read(number: f64) -> f64 {
    read_in(THOUSANDTHS, number)
}

pub fn matrix(transform: Transform) -> [f32; 6] {
    std::array::from_fn(|index| written_in(MATRIX[index], transform.as_coeffs()[index]))
}

pub fn matrix_as_read(transform: Transform) -> Transform {
    Transform::new(std::array::from_fn(|index| read_in(MATRIX[index], transform.as_coeffs()[index])))
}

/// Rounding down could make a hairline of the thinnest line allowed.
pub fn line_width(width: Mm) -> f32 {
    ((width.0 * 1e4 - 1e-6).ceil() / 1e4) as f32
}

/// A glyph's distance from the start of its run, in whole thousandths of an em. `pen` is in thousandths too.
pub fn glyph_origin(pen: f64, offset: f32) -> i64 {
    whole(pen + f64::from(offset) * 1e3)
}
