//! Writes lengths for the user to read or to type, in millimetres or in inches.

use serde::{Deserialize, Serialize};

use super::{Mm, Size};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Units {
    #[default]
    Mm,
    In,
}

/// One length, or several that make a size.
pub trait Measure {
    fn sides(self) -> Vec<Mm>;
}

impl Measure for Mm {
    fn sides(self) -> Vec<Mm> {
        vec![self]
    }
}

impl Measure for Size {
    fn sides(self) -> Vec<Mm> {
        vec![self.width, self.height]
    }
}

impl<const N: usize> Measure for [Mm; N] {
    fn sides(self) -> Vec<Mm> {
        self.into()
    }
}

impl Units {
    /// One millimetre, or one inch.
    pub fn one(self) -> Mm {
        self.pick(Mm(1.0), Mm::inches(1.0))
    }

    pub fn symbol(self) -> &'static str {
        self.pick("mm", "in")
    }

    /// Returns `metric` or `inches`, whichever these units are.
    pub fn pick<T>(self, metric: T, inches: T) -> T {
        if self == Self::Mm { metric } else { inches }
    }

    /// Writes a measure without its unit, as in `45` or `8.5 × 11`.
    pub fn number(self, measure: impl Measure) -> String {
        measure.sides().into_iter().map(|length| self.digits(length)).collect::<Vec<_>>().join(" × ")
    }

    /// Whole eighths of an inch, and lengths under half an inch, keep three decimals.
    fn digits(self, length: Mm) -> String {
        let inches = length.to_inches();
        let eighths = inches * 8.0;
        if self == Self::In && (inches.abs() < 0.5 || (eighths - eighths.round()).abs() < 1e-3) {
            // Adding zero turns -0 into 0.
            ((inches * 1e3).round() / 1e3 + 0.0).to_string()
        } else {
            Mm(length / self.one()).to_string()
        }
    }

    /// Writes a measure with its unit, as in `45 mm` or `8.5 × 11 in`.
    pub fn of(self, measure: impl Measure) -> String {
        format!("{} {}", self.number(measure), self.symbol())
    }

    /// Writes a measure as a flag takes it, as in `7,13` or `0.276,0.511in`. Lengths are rounded towards
    /// zero, so that a hint which names the largest length that works does not overshoot it.
    pub fn typed(self, measure: impl Measure, separator: &str) -> String {
        let steps_per_unit = self.pick(1e2, 1e3);
        let number = |length: Mm| {
            ((length / self.one() * steps_per_unit * (1.0 + 1e-9)).trunc() / steps_per_unit + 0.0).to_string()
        };
        measure.sides().into_iter().map(number).collect::<Vec<_>>().join(separator) + self.pick("", "in")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inches_keep_the_digits_that_a_ruler_shows() {
        assert_eq!(Units::In.of(Size::mm(215.9, 279.4)), "8.5 × 11 in");
        assert_eq!(Units::In.of([Mm(45.0), Mm(0.32), Mm::inches(5.875)]), "1.77 × 0.013 × 5.875 in");
        assert_eq!(Units::Mm.of(Mm(63.5)), "63.5 mm");
    }

    #[test]
    fn a_typed_length_reads_back_no_longer_and_hardly_shorter() {
        for (units, microns) in [Units::Mm, Units::In].into_iter().cycle().zip((1..300_000).step_by(997)) {
            let length = Mm(f64::from(microns) / 1e3);
            let read: Mm = units.typed(length, "").parse().unwrap();
            assert!(read.fits(length) && length - read < Mm(0.03), "{length} as {read}");
        }
    }
}
