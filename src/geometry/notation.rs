//! Reads lengths and sizes as people type them, such as `4,5 cm`, `5⅞in` or `63x88`.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::{Mm, Size};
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

/// Reads one length for a square, two as `WxH`, or the name of a card's size. Both sides must be positive.
impl FromStr for Size {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase().replace([' ', '_'], "-");
        if let Some((_, size)) = Self::CARDS.iter().find(|(known, _)| *known == name) {
            return Ok(*size);
        }
        let letters = name.chars().filter(|sign| sign.is_alphabetic()).count();
        let looks_like_a_name = letters > 3 && !name.contains(char::is_numeric);
        if looks_like_a_name {
            let names = Self::CARDS.into_iter().map(|(name, _)| name);
            return Err(Diagnostic::unknown("size", text, names.chain(["LEN", "WxH"])));
        }
        // The third separator is the Cyrillic letter that looks like an x.
        match parse_lengths(text, &['x', '×', 'х', '*']).as_deref() {
            Ok(&[side]) if side > Mm::ZERO => Ok(Self::square(side)),
            Ok(&[width, height]) if width.min(height) > Mm::ZERO => Ok(Self::new(width, height)),
            _ => Err(Diagnostic::new(format!("`{text}` is not a size above zero"))
                .hint("write one length or two, such as 45mm, 63x88, 2.5x3.5in or 2½x3½in")),
        }
    }
}

/// Reads one or more lengths with any of `separators` between them. A length without a unit takes that of the
/// last, or else millimetres. Lengths must be finite, and may be negative.
pub fn parse_lengths(text: &str, separators: &[char]) -> Result<Vec<Mm>> {
    let plain = in_plain_signs(text);
    let parts: Vec<_> = plain.split(separators).map(split_unit).collect();
    let last_unit = parts.last().and_then(|(_, unit)| *unit);
    let mut lengths = Vec::new();
    for (digits, unit) in parts {
        let unit = unit.or(last_unit);
        let length = parse_number(digits).map(|number| unit.unwrap_or(Mm(1.0)) * number);
        let Some(length) = length.filter(|length| length.0.is_finite()) else {
            let error = Diagnostic::new(format!("`{text}` is not a finite length"));
            return Err(error.hint("write a length as 45, 45mm, 4.5cm, 1.75in, 1/8in or 12pt"));
        };
        // Whoever writes `1/8` is unlikely to mean millimetres.
        if unit.is_none() && digits.contains('/') {
            let error = Diagnostic::new(format!("the fraction in `{text}` needs a unit"));
            return Err(error.hint("write it as 1/8in or 1/2mm"));
        }
        lengths.push(length);
    }
    Ok(lengths)
}

/// Refuses lengths without a unit if one is under `least`, since nobody means those as millimetres.
pub fn refuse_likely_inches(text: &str, separators: &[char], least: Mm) -> Result<()> {
    let text = text.trim();
    let has_unit = split_unit(&in_plain_signs(text)).1.is_some();
    let is_tiny = |length: &Mm| Mm::ZERO < *length && *length < least;
    if has_unit || !parse_lengths(text, separators).is_ok_and(|lengths| lengths.iter().any(is_tiny)) {
        return Ok(());
    }
    Err(Diagnostic::new(format!("`{text}` has no unit, and is too small to be millimetres"))
        .hint(format!("write {text}in for inches, or {text}mm if you mean that")))
}

/// Reads a length of a few millimetres, such as a bleed or a gap.
pub fn parse_small_length(text: &str) -> Result<Mm> {
    refuse_likely_inches(text, &[], Mm(0.4))?;
    text.parse()
}

/// Returns the text in lower case and with ASCII fractions, so that `5⅞` and `5⁷⁄₈` both become `5 7/8`.
fn in_plain_signs(text: &str) -> String {
    let is_raised = |sign: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(sign);
    let mut plain = String::new();
    let mut previous = ' ';
    for sign in text.to_lowercase().chars() {
        let is_fraction = matches!(sign, '¼'..='¾' | '⅐'..='⅞');
        let starts_numerator = is_raised(sign) && !is_raised(previous);
        if is_fraction || starts_numerator {
            plain.push(' ');
        }
        if is_fraction || is_raised(sign) || matches!(sign, '₀'..='₉') {
            plain.extend(sign.nfkc());
        } else {
            plain.push(sign);
        }
        previous = sign;
    }
    plain.replace(['⁄', '∕'], "/").replace(['−', '–'], "-")
}

/// Splits `4.5 cm` into `4.5` and the length of a centimetre.
fn split_unit(text: &str) -> (&str, Option<Mm>) {
    let text = text.trim();
    for (name, unit) in UNITS {
        if let Some(digits) = text.strip_suffix(name) {
            return (digits.trim_end(), Some(unit));
        }
    }
    (text, None)
}

/// Reads `4.5`, `4,5`, `1/8`, `5 7/8` or `5-7/8`.
fn parse_number(text: &str) -> Option<f64> {
    let Some((left, denominator)) = text.split_once('/') else {
        return text.replace(',', ".").parse().ok();
    };
    let sign = if left.starts_with('-') { -1.0 } else { 1.0 };
    let left = left.strip_prefix(['-', '+']).unwrap_or(left).trim();
    let (whole, numerator) = left.split_once(|c: char| c.is_whitespace() || c == '-').unwrap_or(("0", left));
    Some(sign * (parse_digits(whole)? + parse_digits(numerator)? / parse_digits(denominator)?))
}

/// Reads a whole number that has no sign.
fn parse_digits(text: &str) -> Option<f64> {
    let text = text.trim();
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse::<u32>().ok().map(f64::from)
}

#[cfg(test)]
mod tests {
    use super::*;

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
