//! Formats the values of attributes: numbers, path data and transforms.

use kurbo::PathEl;

use crate::geometry::{Path, Transform};
use crate::press::fingerprint::precision::whole;

/// How many decimals of a millimetre are written.
pub const DECIMALS: u32 = 3;

/// Appends `number` with at most so many decimals.
/// The standard formatter would take most of an export's time.
pub fn push_number(text: &mut String, number: f64, decimals: u32) {
    let scaled = whole(number * f64::from(10_u32.pow(decimals)));
    if scaled < 0 {
        text.push('-');
    }
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(scaled.unsigned_abs());
    let (before_point, after_point) = digits.split_at(digits.len().saturating_sub(decimals as usize));
    *text += if before_point.is_empty() { "0" } else { before_point };
    let trailing_zeros = after_point.bytes().rev().take_while(|digit| *digit == b'0').count();
    if trailing_zeros < after_point.len() {
        text.push('.');
        for _ in after_point.len()..decimals as usize {
            text.push('0');
        }
        *text += &after_point[..after_point.len() - trailing_zeros];
    }
}

pub fn lengths(lengths: &[f64]) -> String {
    numbers(lengths, DECIMALS + 1)
}

pub fn numbers(numbers: &[f64], decimals: u32) -> String {
    let mut text = String::new();
    push_list(&mut text, numbers, decimals);
    text
}

fn push_list(text: &mut String, numbers: &[f64], decimals: u32) {
    for (index, number) in numbers.iter().enumerate() {
        if index > 0 {
            text.push(' ');
        }
        push_number(text, *number, decimals);
    }
}

pub fn path(path: &Path, decimals: u32) -> String {
    let mut text = String::with_capacity(path.elements().len() * 24);
    push_path(&mut text, path, decimals);
    text
}

pub fn push_path(text: &mut String, path: &Path, decimals: u32) {
    for element in path {
        let (command, numbers): (char, &[f64]) = match element {
            PathEl::MoveTo(to) => ('M', &[to.x, to.y]),
            PathEl::LineTo(to) => ('L', &[to.x, to.y]),
            PathEl::QuadTo(control, to) => ('Q', &[control.x, control.y, to.x, to.y]),
            PathEl::CurveTo(first, second, to) => ('C', &[first.x, first.y, second.x, second.y, to.x, to.y]),
            PathEl::ClosePath => ('Z', &[]),
        };
        text.push(command);
        push_list(text, numbers, decimals);
    }
}

pub fn transform(transform: Transform, decimals: u32) -> String {
    let [factors @ .., x, y] = transform.as_coeffs();
    let mut text = String::with_capacity(80);
    if factors == [1.0, 0.0, 0.0, 1.0] {
        text += "translate(";
    } else {
        text += "matrix(";
        push_list(&mut text, &factors, 8);
        text.push(' ');
    }
    push_list(&mut text, &[x, y], decimals);
    text + ")"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_as_short_as_their_precision_allows() {
        let cases =
            [(0.0, "0"), (-0.0004, "0"), (0.05, "0.05"), (-1.2346, "-1.235"), (210.0, "210"), (9.9996, "10")];
        for (number, expected) in cases {
            let mut text = String::new();
            push_number(&mut text, number, 3);
            assert_eq!(text, expected);
        }
    }
}
