//! The length type, and lengths as people type them.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Result};

const MM_PER_INCH: f64 = 25.4;
const MM_PER_POINT: f64 = MM_PER_INCH / 72.0;

/// A length in millimetres.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Mm(pub f64);

impl Mm {
    pub const ZERO: Self = Self(0.0);
    /// Thinner lines vanish on home printers.
    pub const HAIRLINE: Self = Self::pt(0.25);
    /// What rounding may add or take: lengths this close are equal.
    pub const EPSILON: Self = Self(1e-6);

    pub const fn pt(points: f64) -> Self {
        Self(points * MM_PER_POINT)
    }

    pub const fn inches(inches: f64) -> Self {
        Self(inches * MM_PER_INCH)
    }

    pub fn to_pt(self) -> f64 {
        self.0 / MM_PER_POINT
    }

    pub fn to_inches(self) -> f64 {
        self.0 / MM_PER_INCH
    }

    /// Keeps floating-point dust out of written files.
    pub fn rounded_to_microns(self) -> Self {
        Self((self.0 * 1e3).round() / 1e3 + 0.0)
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// Whether this length goes into `room`, forgiving rounding.
    pub fn fits(self, room: Self) -> bool {
        self <= room + Self::EPSILON
    }
}

/// The bare number, to two decimals at most: `45`, `215.9`.
impl fmt::Display for Mm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.abs() >= 1e9 {
            return write!(f, "{:e}", self.0);
        }
        // Adding zero turns -0 into 0.
        write!(f, "{}", (self.0 * 100.0).round() / 100.0 + 0.0)
    }
}

impl FromStr for Mm {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        Ok(parse_lengths(text, &[])?[0])
    }
}

/// Reads one or more lengths parted by any of `separators`. A unit on the last covers those
/// without one, and a bare number is millimetres. Lengths are finite, and may be negative.
pub fn parse_lengths(text: &str, separators: &[char]) -> Result<Vec<Mm>> {
    let lower = text.to_lowercase().replace('−', "-");
    let parts: Vec<_> = lower.split(separators).map(split_unit).collect();
    let shared_unit = parts.last().and_then(|(_, unit)| *unit).unwrap_or(1.0);
    let length = |(number, unit): &(&str, Option<f64>)| {
        let number: f64 = number.replace(',', ".").parse().ok()?;
        Some(Mm(number * unit.unwrap_or(shared_unit))).filter(|length| length.0.is_finite())
    };
    parts.iter().map(length).collect::<Option<_>>().ok_or_else(|| {
        Diagnostic::new(format!("`{text}` is not a finite length"))
            .hint("write a length as 45, 45mm, 4.5cm, 1.75in or 12pt")
    })
}

fn split_unit(text: &str) -> (&str, Option<f64>) {
    const UNITS: [(&str, f64); 7] = [
        ("mm", 1.0),
        ("мм", 1.0),
        ("cm", 10.0),
        ("см", 10.0),
        ("in", MM_PER_INCH),
        ("\"", MM_PER_INCH),
        ("pt", MM_PER_POINT),
    ];
    let text = text.trim();
    UNITS
        .iter()
        .find_map(|(name, unit)| Some((text.strip_suffix(name)?.trim_end(), Some(*unit))))
        .unwrap_or((text, None))
}

impl Add for Mm {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Mm {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Mm {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Mm {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Neg for Mm {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<f64> for Mm {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<f64> for Mm {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self(self.0 / divisor)
    }
}

impl Div for Mm {
    type Output = f64;
    fn div(self, other: Self) -> f64 {
        self.0 / other.0
    }
}

impl Sum for Mm {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_read_in_every_unit() {
        for (text, mm) in [("45", 45.0), ("45MM", 45.0), ("4,5 cm", 45.0), ("1.75in", 44.45), ("72pt", 25.4)]
        {
            assert!((text.parse::<Mm>().unwrap().0 - mm).abs() < 1e-9, "{text}");
        }
    }

    #[test]
    fn a_last_unit_covers_the_list() {
        assert_eq!(parse_lengths("1x2in", &['x']).unwrap(), [Mm(25.4), Mm(50.8)]);
        assert_eq!(parse_lengths("1cm,2", &[',']).unwrap(), [Mm(10.0), Mm(2.0)]);
    }

    #[test]
    fn what_is_no_finite_length_is_refused() {
        for text in ["", "mm", "nan", "inf", "1e999", "1e308in", "4 5", "3ft"] {
            assert!(text.parse::<Mm>().is_err(), "{text}");
        }
    }
}
