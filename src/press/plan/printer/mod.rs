//! What a printer does wrong, and how pages make up for it.

mod chart;
mod file;
mod readings;
mod saving;

pub use self::chart::{Chart, Edge, vernier};
pub use self::readings::{Facing, Reading, Readings};
use super::{BackOrder, Flip};
use crate::geometry::{Insets, Mm, Size, Transform};

/// A saved calibration. What it leaves out is for the flags and their defaults to say.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Printer {
    pub flip: Option<Flip>,
    pub order: Option<BackOrder>,
    pub margins: Option<Insets>,
    pub correction: Correction,
}

impl Default for Printer {
    fn default() -> Self {
        Self { flip: None, order: None, margins: None, correction: Correction::NONE }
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
