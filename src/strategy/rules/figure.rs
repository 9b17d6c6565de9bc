//! The three players' pens, the four figures that they draw, and how a move is written.

use std::str::FromStr;

use serde::Deserialize;

use super::Phrases;
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::{Spot, Step};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pen {
    Red,
    Black,
    Blue,
}

impl Pen {
    /// The pens in the order of play.
    pub const ALL: [Self; 3] = [Self::Red, Self::Black, Self::Blue];

    /// The pen's name in `templates/positions/strategy.toml`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Black => "black",
            Self::Blue => "blue",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Circle,
    Square,
    Cross,
    Arrow(Step),
}

impl Shape {
    pub fn phrases(self) -> Phrases {
        let (name, effect) = match self {
            Self::Circle => ("grids.figure.circle.name", "grids.figure.circle.rule"),
            Self::Square => ("grids.figure.square.name", "grids.figure.square.rule"),
            Self::Cross => ("grids.figure.cross.name", "grids.figure.cross.rule"),
            Self::Arrow(_) => ("grids.figure.arrow.name", "grids.figure.arrow.rule"),
        };
        Phrases { name, effect }
    }

    /// The shape's name in `templates/positions/strategy.toml`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Circle => "circle",
            Self::Square => "square",
            Self::Cross => "cross",
            Self::Arrow(_) => "arrow",
        }
    }

    /// The directions of the neighbours that it protects.
    pub fn protects(&self) -> &[Step] {
        match self {
            Self::Arrow(step) => std::slice::from_ref(step),
            _ => self.attacks(),
        }
    }

    /// The directions in which it destroys arrows.
    pub(super) fn attacks(self) -> &'static [Step] {
        match self {
            Self::Square => &Step::SIDES,
            Self::Cross => &Step::CORNERS,
            Self::Circle | Self::Arrow(_) => &[],
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Figure {
    pub pen: Pen,
    pub shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Draw(Shape, Spot),
    Destroy(Spot),
}

impl Move {
    pub fn spot(self) -> Spot {
        let (Self::Draw(_, spot) | Self::Destroy(spot)) = self;
        spot
    }
}

/// Reads `circle C3`, `destroy C3`, or `arrow C3 D4` for an arrow on C3 that points at D4.
impl FromStr for Move {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let played = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["destroy", spot] => Some(Self::Destroy(spot.parse()?)),
            ["arrow", spot, target] => {
                let spot: Spot = spot.parse()?;
                let target: Spot = target.parse()?;
                let step = spot.step_towards(target).filter(|_| spot.distance(target) == 1);
                step.map(|step| Self::Draw(Shape::Arrow(step), spot))
            }
            [name, spot] => {
                let spot = spot.parse()?;
                let shape = [Shape::Circle, Shape::Square, Shape::Cross]
                    .into_iter()
                    .find(|shape| shape.key() == name);
                shape.map(|shape| Self::Draw(shape, spot))
            }
            _ => None,
        };
        played.ok_or_else(|| Diagnostic::new(format!("`{text}` is not a move")))
    }
}
