//! Defines [`Mm`], the type of every length, and its arithmetic.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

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
    /// Lengths that differ by no more than this count as equal, since rounding errors can be this large.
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

    /// Rounds away floating-point noise, so that it does not reach a written file.
    pub fn rounded_to_microns(self) -> Self {
        // Adding zero turns -0 into 0.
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

    /// Whether this length is at most `room`, allowing for rounding errors.
    pub fn fits(self, room: Self) -> bool {
        self <= room + Self::EPSILON
    }
}

pub(super) fn rounded_for_json<const N: usize>(lengths: [Mm; N]) -> [f64; N] {
    lengths.map(|length| length.rounded_to_microns().0)
}

/// Writes the number without a unit, to two decimals at most: `45` or `215.9`.
impl fmt::Display for Mm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.abs() >= 1e9 {
            return write!(f, "{:e}", self.0);
        }
        // Adding zero turns -0 into 0.
        write!(f, "{}", (self.0 * 100.0).round() / 100.0 + 0.0)
    }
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
