//! What a printer does wrong, and how pages make up for it.

mod chart;
mod file;
mod readings;
mod saving;

pub use self::chart::{Chart, Edge, vernier};
pub use self::readings::{Facing, Reading, Readings};
use super::{BackOrder, Flip, Method};
use crate::geometry::{Insets, Mm, Size, Transform, Units};

/// A saved calibration. What it leaves out is for the flags and their defaults to say.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Printer {
    /// Portrait.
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

/// What is done to a page's content so that the printer's faults cancel out.
#[derive(Debug, Clone, Copy, PartialEq)]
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

    /// What it does, for the terminal. Empty if it does nothing.
    pub fn in_words(&self, units: Units) -> Vec<String> {
        let moved =
            |by: Mm, ways: [&str; 2]| format!("{} {}", units.of(by.abs()), ways[usize::from(by >= Mm::ZERO)]);
        let [across, down] = self.back_offset;
        let turn = self.back_rotation.abs();
        let across = moved(across, ["left", "right"]);
        let down = moved(down, ["up", "down"]);
        let [wide, tall] = self.stretch.map(|stretch| 100.0 / stretch);
        let backs = (*self != self.scale_only())
            .then(|| format!("backs move {across} and {down} and turn {turn:.2}°"));
        let scale = (self.stretch != Self::NONE.stretch)
            .then(|| format!("the printer prints {wide:.1}% wide and {tall:.1}% tall"));
        backs.into_iter().chain(scale).collect()
    }

    /// From where things belong on the paper to where they go on a portrait front page.
    pub fn front(&self, paper: Size) -> Transform {
        let centre = paper.rect().centre().translation();
        centre * Transform::scale_non_uniform(self.stretch[0], self.stretch[1]) * centre.inverse()
    }

    /// The same for a back page.
    pub fn back(&self, paper: Size) -> Transform {
        let turn = Transform::rotate_about(self.back_rotation.to_radians(), paper.rect().centre());
        Transform::translate((self.back_offset[0].0, self.back_offset[1].0)) * self.front(paper) * turn
    }
}
