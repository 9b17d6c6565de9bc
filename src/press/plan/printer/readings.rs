//! Turns what a user reads off the calibration sheet into a printer's settings and correction.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::drift::Drift;
use super::file::{OFFSETS, ROTATIONS, SCALES};
use super::{Chart, Correction, Printer, vernier};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Point, Transform};
use crate::press::plan::{BackOrder, Flip};

/// What one scale shows. It is typed as a letter and a number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reading {
    letter: char,
    number: u8,
    /// How far the back lies to the right or down, seen from the front.
    pub(super) shift: Mm,
}

impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.letter, self.number)
    }
}

impl FromStr for Reading {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let upper = text.to_uppercase();
        let characters = upper.chars().filter(|character| !character.is_whitespace()).map(latin_twin);
        let (number, letters): (String, String) = characters.partition(char::is_ascii_digit);
        let letter = vernier::LETTERS.iter().position(|known| letters == known.to_string());
        let number = number.parse().ok().filter(|number| (1..=vernier::LINES).contains(number));
        let (Some(letter), Some(number)) = (letter, number) else {
            return Err(Diagnostic::new(format!("`{}` is not a reading of a scale", text.trim()))
                .hint("write its letter, A to G, and its number, 1 to 17, such as D9"));
        };
        // The number gives the shift exactly, but repeats every period. The letter says which period.
        let rough = vernier::BOX * (letter as f64 - (vernier::LETTERS.len() / 2) as f64);
        let fine = vernier::STEP * (f64::from(vernier::MIDDLE_LINE) - f64::from(number));
        let shift = fine + vernier::PERIOD * ((rough - fine) / vernier::PERIOD).round();
        // A pointer on the line between two boxes may be given to either.
        if !(shift - rough).abs().fits(vernier::BOX / 2.0 + vernier::STEP * 2.0) {
            return Err(Diagnostic::new(format!("the letter and the number of `{}` disagree", text.trim()))
                .hint("hold the sheet to the light with its front towards you, and read this scale again"));
        }
        Ok(Self { letter: vernier::LETTERS[letter], number, shift })
    }
}

/// Replaces a Cyrillic letter, as a Russian keyboard types it, with the Latin one that looks the same.
fn latin_twin(letter: char) -> char {
    match letter {
        'А' => 'A',
        'В' => 'B',
        'С' => 'C',
        'Е' => 'E',
        _ => letter,
    }
}

/// Which way the printed side of a sheet lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    Up,
    Down,
}

/// What a user has read off the sheet. A setting that has no reading stays as it was.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Readings {
    pub flip: Option<Flip>,
    /// How the front lay when the sheet came out, and when it went in again.
    pub reload: Option<[Facing; 2]>,
    /// The four scales, in the order of [`Edge::ALL`](super::Edge::ALL).
    pub scales: Option<[Reading; 4]>,
    /// The measured lengths of the rulers across and down.
    pub rulers: Option<[Mm; 2]>,
    pub margins: Option<Insets>,
}

impl Chart {
    /// The scale that the printer prints at, from a ruler's measured length. `axis` is 0 across or 1 down.
    pub fn scale(&self, axis: usize, measured: Mm) -> Result<f64> {
        let length = self.rulers()[axis];
        let scale = measured / length;
        if SCALES.contains(&scale) {
            return Ok(scale);
        }
        let name = ["across", "down"][axis];
        let length = self.sheet.units.of(length);
        let measured = self.sheet.units.of(measured);
        let message = format!("the ruler {name} should be near {length} long, not {measured}");
        let hint = "print at actual size, measure in the ruler's own units, and use the command printed on the sheet";
        Err(Diagnostic::new(message).hint(hint))
    }
}

impl Readings {
    /// Takes what these readings measured from `refined`, and everything else from `former`.
    pub fn applied_to(&self, former: Printer, refined: Printer) -> Printer {
        let drift = if self.scales.is_some() { refined } else { former }.correction;
        let scale = if self.rulers.is_some() { refined } else { former }.correction;
        Printer {
            paper: refined.paper.or(former.paper),
            method: refined.method.or(former.method),
            flip: refined.flip.or(former.flip),
            order: refined.order.or(former.order),
            margins: refined.margins.or(former.margins),
            correction: Correction { stretch: scale.stretch, ..drift },
        }
    }

    /// Refines `printer`, whose correction the sheet was printed with.
    pub fn refine(&self, chart: &Chart, mut printer: Printer) -> Result<Printer> {
        printer.flip = self.flip.or(printer.flip);
        printer.margins = self.margins.or(printer.margins);
        // Printers add and take sheets at the top of a pile, so turning the pile over restores its order.
        let order =
            |[out, back]: [Facing; 2]| if out == back { BackOrder::Reversed } else { BackOrder::Same };
        printer.order = self.reload.map(order).or(printer.order);

        let correction = &mut printer.correction;
        if let Some(readings) = self.scales {
            let drift = Drift::fit(chart, readings)?;
            let flip = printer.flip.ok_or_else(|| {
                Diagnostic::new("the scales cannot be understood without the flip edge")
                    .hint("add --flip long or --flip short, as the ring with the dot says")
            })?;
            correction.cancel(&drift, flip);
        }
        for (axis, measured) in self.rulers.into_iter().flatten().enumerate() {
            correction.stretch[axis] /= chart.scale(axis, measured)?;
        }
        if !correction.is_plausible() {
            return Err(Diagnostic::new("these readings add up to more than a printer can be out")
                .hint("print a new sheet without --printer, and start again from that"));
        }
        Ok(printer)
    }
}

impl Correction {
    /// Adds what it takes to cancel a drift that remained with this correction applied.
    fn cancel(&mut self, &Drift { shift, turn }: &Drift, flip: Flip) {
        // Seen from its own side the back is mirrored, which reverses the turn and one axis.
        let undo = match flip {
            Flip::Long => Point::new(shift.x, -shift.y),
            Flip::Short => Point::new(-shift.x, shift.y),
        };
        self.back_rotation += turn.to_degrees();
        let [across, down] = self.stretch;
        let undo = undo.transformed(
            Transform::scale_non_uniform(across, down) * Transform::rotate(self.back_rotation.to_radians()),
        );
        self.back_offset[0] += undo.x;
        self.back_offset[1] += undo.y;
    }

    /// Whether every part is within the limits of a printer file.
    fn is_plausible(&self) -> bool {
        self.back_offset.iter().all(|offset| OFFSETS.contains(&offset.0))
            && ROTATIONS.contains(&self.back_rotation)
            && self.stretch.iter().all(|stretch| SCALES.contains(&stretch.recip()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shift(text: &str) -> f64 {
        text.parse::<Reading>().unwrap().shift.0
    }

    #[test]
    fn a_reading_is_taken_as_people_type_it() {
        for text in ["C16", "c16", " c 16 ", "16C", "с16"] {
            assert_eq!(shift(text), -1.75, "{text}");
        }
        assert_eq!(shift("D9"), 0.0);
        assert_eq!(shift("E1"), shift("E17"));
    }

    #[test]
    fn a_pointer_between_two_boxes_may_be_given_to_either() {
        assert_eq!([shift("D4"), shift("E4")], [1.25; 2]);
    }

    #[test]
    fn what_no_scale_can_show_is_refused() {
        for text in ["", "D", "9", "H9", "D0", "D18", "DD9", "D-9", "D9.5", "D999", "D1"] {
            assert!(text.parse::<Reading>().is_err(), "{text}");
        }
    }
}
