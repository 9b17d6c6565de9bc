//! Describes a calibrated printer, and the correction that makes up for its drift and its scale.

mod chart;
mod drift;
mod file;
mod readings;
mod saving;

use serde::{Deserialize, Serialize};

pub use self::chart::{Chart, Edge, vernier};
pub use self::drift::Drift;
pub use self::readings::{Facing, Reading, Readings};
use super::{BackOrder, Flip, Method};
use crate::geometry::{Insets, Mm, Size, Transform, Units};

/// A saved calibration. Whatever it leaves out comes from the flags or their defaults.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Printer {
    /// The paper that the printer was calibrated with, in portrait.
    pub paper: Option<Size>,
    pub method: Option<Method>,
    pub flip: Option<Flip>,
    pub order: Option<BackOrder>,
    pub margins: Option<Insets>,
    pub correction: Correction,
}

impl Default for Printer {
    fn default() -> Self {
        Self {
            paper: None,
            method: None,
            flip: None,
            order: None,
            margins: None,
            correction: Correction::NONE,
        }
    }
}

/// What is done to a page's content to cancel out the printer's drift and scale.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    /// Moves the backs: right and down, as seen on the back page.
    pub back_offset: [Mm; 2],
    /// Turns the backs about the centre of the page: degrees clockwise, as seen on the back page.
    pub back_rotation: f64,
    /// Stretches both sides about the centre of the page: across and down the portrait sheet.
    pub stretch: [f64; 2],
}

impl Correction {
    pub const NONE: Self = Self { back_offset: [Mm::ZERO; 2], back_rotation: 0.0, stretch: [1.0; 2] };

    /// What the correction does, for the terminal. The list is empty if it does nothing.
    pub fn in_words(&self, units: Units) -> Vec<String> {
        let mut phrases = Vec::new();
        if *self != self.scale_only() {
            let [x, y] = self.back_offset;
            let across = format!("{} {}", units.of(x.abs()), if x >= Mm::ZERO { "right" } else { "left" });
            let down = format!("{} {}", units.of(y.abs()), if y >= Mm::ZERO { "down" } else { "up" });
            let turn = self.back_rotation.abs();
            phrases.push(format!("backs move {across} and {down} and turn {turn:.2}°"));
        }
        if self.stretch != Self::NONE.stretch {
            let [wide, tall] = self.stretch.map(|stretch| 100.0 / stretch);
            phrases.push(format!("the printer prints {wide:.1}% wide and {tall:.1}% tall"));
        }
        phrases
    }

    /// Maps where things belong on the paper to where they are drawn on a portrait front page.
    pub fn front(&self, paper: Size) -> Transform {
        let centre = paper.rect().centre().translation();
        centre * Transform::scale_non_uniform(self.stretch[0], self.stretch[1]) * centre.inverse()
    }

    /// Maps where things belong on the paper to where they are drawn on a portrait back page.
    pub fn back(&self, paper: Size) -> Transform {
        let turn = Transform::rotate_about(self.back_rotation.to_radians(), paper.rect().centre());
        Transform::translate((self.back_offset[0].0, self.back_offset[1].0)) * self.front(paper) * turn
    }
}
