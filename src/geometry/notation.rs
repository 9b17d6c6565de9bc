//! Lengths as people type them.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::Mm;
use crate::diagnostic::{Diagnostic, Result};

const INCH: Mm = Mm::inches(1.0);
const UNITS: [(&str, Mm); 13] = [
    ("mm", Mm(1.0)),
    ("мм", Mm(1.0)),
    ("cm", Mm(10.0)),
    ("см", Mm(10.0)),
    ("in", INCH),
    ("in.", INCH),
    ("inch", INCH),
    ("inches", INCH),
    ("\"", INCH),
    ("''", INCH),
    ("″", INCH),
    ("”", INCH),
    ("pt", Mm::pt(1.0)),
];

impl FromStr for Mm {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        Ok(parse_lengths(text, &[])?[0])
    }
}

/// Reads one or more lengths parted by any of `separators`. A unit on the last covers those
/// without one, and a bare number is millimetres. Lengths are finite, and may be negative.
pub fn parse_lengths(text: &str, separators: &[char]) -> Result<Vec<Mm>> {
    let plain = in_plain_signs(text);
    let parts: Vec<_> = plain.split(separators).map(split_unit).collect();
    let shared_unit = parts.last().and_then(|(_, unit)| *unit);
    let length = |&(written, unit): &(&str, Option<Mm>)| {
        let unit = unit.or(shared_unit);
        let length = number(written).map(|number| unit.unwrap_or(Mm(1.0)) * number);
        match length.filter(|length| length.0.is_finite()) {
            // Whoever writes `1/8` is unlikely to mean millimetres.
            Some(_) if unit.is_none() && written.contains('/') => {
                Err(Diagnostic::new(format!("the fraction in `{text}` needs a unit"))
                    .hint("write it as 1/8in or 1/2mm"))
            }
            Some(length) => Ok(length),
            None => Err(Diagnostic::new(format!("`{text}` is not a finite length"))
                .hint("write a length as 45, 45mm, 4.5cm, 1.75in, 1/8in or 12pt")),
        }
    };
    parts.iter().map(length).collect()
}

/// In lower case, with `5⅞` and `5⁷⁄₈` as `5 7/8`.
fn in_plain_signs(text: &str) -> String {
    let is_raised = |sign: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(sign);
    let mut plain = String::new();
    let mut previous = ' ';
    for sign in text.to_lowercase().chars() {
        let is_fraction = matches!(sign, '¼'..='¾' | '⅐'..='⅞');
        if is_fraction || is_raised(sign) && !is_raised(previous) {
            plain.push(' ');
        }
        match sign {
            '₀'..='₉' => plain.extend(sign.nfkc()),
            _ if is_fraction || is_raised(sign) => plain.extend(sign.nfkc()),
            _ => plain.push(sign),
        }
        previous = sign;
    }
    plain.replace(['⁄', '∕'], "/").replace(['−', '–'], "-")
}

fn split_unit(text: &str) -> (&str, Option<Mm>) {
    let text = text.trim();
    UNITS
        .iter()
        .find_map(|(name, unit)| Some((text.strip_suffix(name)?.trim_end(), Some(*unit))))
        .unwrap_or((text, None))
}

/// `4.5`, `4,5`, `1/8`, `5 7/8` or `5-7/8`.
fn number(text: &str) -> Option<f64> {
    let Some((left, denominator)) = text.split_once('/') else {
        return text.replace(',', ".").parse().ok();
    };
    let digits = |text: &str| {
        let text = Some(text.trim()).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()))?;
        text.parse::<u32>().ok().map(f64::from)
    };
    let sign = if left.starts_with('-') { -1.0 } else { 1.0 };
    let left = left.strip_prefix(['-', '+']).unwrap_or(left).trim();
    let (whole, numerator) = left.split_once(|c: char| c.is_whitespace() || c == '-').unwrap_or(("0", left));
    Some(sign * (digits(whole)? + digits(numerator)? / digits(denominator)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Size;

    #[track_caller]
    fn assert_reads(texts: &[&str], length: Mm) {
        for text in texts {
            assert!((text.parse::<Mm>().unwrap() - length).abs() < Mm(1e-9), "{text}");
        }
    }

    #[test]
    fn lengths_read_in_every_unit() {
        assert_reads(&["45", "45MM", "4,5 cm", "4.5 см"], Mm(45.0));
        assert_reads(&["1.75in", "1.75\"", "1.75″", "1.75 inches", "126pt"], Mm(44.45));
    }

    #[test]
    fn fractions_read_however_they_are_typed() {
        assert_reads(&["1/8in", "⅛in", "1⁄8 in", "+1/8\"", "1 / 8 in", "0 1/8in"], Mm(3.175));
        assert_reads(&["5 7/8 in", "5-7/8in", "5⅞in", "5 ⅞ in", "5\u{A0}7/8in", "5⁷⁄₈in"], Mm(149.225));
        assert_reads(&["-1 1/2mm", "−1½ mm", "-3/2mm"], Mm(-1.5));
        assert_reads(&["-⅛in"], Mm(-3.175));
        for text in ["2 1/2 x 3 1/2 in", "2½×3½″"] {
            assert_eq!(text.parse(), Ok(Size::POKER));
        }
    }

    #[test]
    fn a_fraction_needs_a_unit() {
        for text in ["1/8", "⅛", "2 1/2"] {
            assert!(text.parse::<Mm>().unwrap_err().message.contains("needs a unit"), "{text}");
        }
    }

    #[test]
    fn a_last_unit_covers_the_list() {
        assert_eq!(parse_lengths("1x2in", &['x']).unwrap(), [Mm(25.4), Mm(50.8)]);
        assert_eq!(parse_lengths("1cm,2", &[',']).unwrap(), [Mm(10.0), Mm(2.0)]);
        assert_eq!(parse_lengths("1/2,-1/4in", &[',']).unwrap(), [Mm(12.7), Mm(-6.35)]);
    }

    #[test]
    fn what_is_no_finite_length_is_refused() {
        let fractions = ["1/0in", "0/0in", "1/in", "/8in", "1/2/3in", "1.5/2in", "1 2 3/4in", "1/-2in", "2²"];
        for text in ["", "mm", "nan", "inf", "1e999", "1e308in", "4 5", "3ft"].iter().chain(&fractions) {
            assert!(text.parse::<Mm>().is_err(), "{text}");
        }
    }
}
