//! Formats the values of attributes: numbers, path data and transforms.

use kurbo::PathEl;

use crate::geometry::{Path, Transform};

/// How many decimals of a millimetre are written.
pub const DECIMALS: u32 = 3;

/// Appends `number` with at most so many decimals.
/// The standard formatter would take most of an export's time.
pub fn push_number(text: &mut String, number: f64, decimals: u32) {
    let scaled = (number * f64::from(10_u32.pow(decimals))).round() as i64;
    let mut rest = scaled.unsigned_abs();
    let mut decimals = decimals as usize;
    while decimals > 0 && rest.is_multiple_of(10) {
        rest /= 10;
        decimals -= 1;
    }
    let mut digits = [b'0'; 20];
    let mut count = 0;
    while rest > 0 {
        digits[count] += (rest % 10) as u8;
        rest /= 10;
        count += 1;
    }
    if scaled < 0 {
        text.push('-');
    }
    for place in (0..count.max(decimals + 1)).rev() {
        if place + 1 == decimals {
            text.push('.');
        }
        text.push(digits[place].into());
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
    for element in path {
        let (command, numbers): (char, &[f64]) = match element {
            PathEl::MoveTo(to) => ('M', &[to.x, to.y]),
            PathEl::LineTo(to) => ('L', &[to.x, to.y]),
            PathEl::QuadTo(control, to) => ('Q', &[control.x, control.y, to.x, to.y]),
            PathEl::CurveTo(first, second, to) => ('C', &[first.x, first.y, second.x, second.y, to.x, to.y]),
            PathEl::ClosePath => ('Z', &[]),
        };
        text.push(command);
        push_list(&mut text, numbers, decimals);
    }
    text
}

pub fn transform(transform: Transform, decimals: u32) -> String {
    let [factors @ .., x, y] = transform.as_coeffs();
    let mut text = String::new();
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

/// Replaces control characters, and others that XML cannot hold, with spaces.
pub fn plain_text(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ")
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
