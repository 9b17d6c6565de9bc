//! Formats the values of attributes: numbers, path data and transforms.

use kurbo::{PathEl, Point};

use crate::geometry::{Path, Transform};
use crate::press::fingerprint::precision::whole;

/// How many decimals of a millimetre are written.
pub const DECIMALS: u32 = 3;

/// Appends `number` with at most so many decimals.
pub fn push_number(text: &mut String, number: f64, decimals: u32) {
    push_scaled(text, scaled(number, decimals), decimals);
}

/// `number` in units of its last decimal.
fn scaled(number: f64, decimals: u32) -> i64 {
    whole(number * f64::from(10_u32.pow(decimals)))
}

/// Appends a number that is [`scaled`]. The standard formatter would take most of an export's time.
fn push_scaled(text: &mut String, scaled: i64, decimals: u32) {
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

/// Each point is written as a step from the pen, which is shorter. The steps are taken between rounded points,
/// so that no error adds up.
pub fn push_path(text: &mut String, path: &Path, decimals: u32) {
    let on_grid = |at: Point| Point::new(scaled(at.x, decimals) as f64, scaled(at.y, decimals) as f64);
    let mut push = |command: char, from: Point, points: &[Point]| {
        text.push(command);
        for (index, step) in points.iter().flat_map(|to| [to.x - from.x, to.y - from.y]).enumerate() {
            // A minus sign parts two numbers by itself.
            if index > 0 && step >= 0.0 {
                text.push(' ');
            }
            push_scaled(text, step as i64, decimals);
        }
        points.last().copied()
    };
    let mut start = Point::ZERO;
    let mut pen = start;
    // The handle with which a curve would go on smoothly from the last. Most curves of letters do.
    let mut smooth_handle = None;
    for element in path {
        let implied_handle = smooth_handle.take();
        let end = match element {
            PathEl::MoveTo(to) => {
                start = on_grid(to);
                push('M', Point::ZERO, &[start])
            }
            PathEl::LineTo(to) => push('l', pen, &[on_grid(to)]),
            PathEl::QuadTo(handle, to) => {
                let [handle, to] = [handle, to].map(on_grid);
                smooth_handle = Some(to + (to - handle));
                if implied_handle == Some(handle) {
                    push('t', pen, &[to])
                } else {
                    push('q', pen, &[handle, to])
                }
            }
            PathEl::CurveTo(first, second, to) => push('c', pen, &[first, second, to].map(on_grid)),
            PathEl::ClosePath => push('z', pen, &[]),
        };
        pen = end.unwrap_or(start);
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
    use kurbo::ParamCurve;

    use super::*;

    #[test]
    fn no_error_adds_up_along_a_path() {
        let mut drawn = Path::new();
        for count in 0..300 {
            let at = |turn: f64| Point::ZERO + kurbo::Vec2::from_angle(f64::from(count) + turn) * 7.0004;
            match count % 100 {
                0 => drawn.move_to(at(0.0)),
                90..=98 => {
                    // A wave, with a corner now and then.
                    let across = f64::from(count);
                    let height = if count % 3 == 0 { 2.0004 } else { f64::from(count % 2 * 2 - 1) };
                    drawn.quad_to((across - 0.5, height), (across, 0.0));
                }
                99 => drawn.close_path(),
                odd if odd % 2 == 1 => drawn.curve_to(at(1.0), at(2.0), at(3.0)),
                _ => drawn.line_to(at(0.0)),
            }
        }
        let written = path(&drawn, 3);
        assert!(written.contains('t'));
        let read = Path::from_svg(&written).unwrap();
        assert_eq!(read.segments().count(), drawn.segments().count());
        for (read, drawn) in read.segments().zip(drawn.segments()) {
            assert!([0.3, 1.0].iter().all(|at| read.eval(*at).distance(drawn.eval(*at)) < 0.00071));
        }
    }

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
