//! Defines rotation by quarter turns.

use serde::{Deserialize, Serialize};

use super::{Point, Size, Transform};

/// A clockwise rotation by whole quarters. In JSON it is a number of degrees.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub enum Turn {
    #[default]
    None,
    Right,
    Half,
    Left,
}

impl Turn {
    pub const ALL: [Self; 4] = [Self::None, Self::Right, Self::Half, Self::Left];

    pub fn then(self, other: Self) -> Self {
        Self::ALL[(self as usize + other as usize) % 4]
    }

    /// The turn that takes this one back.
    pub fn undone(self) -> Self {
        Self::ALL[(4 - self as usize) % 4]
    }

    /// Returns the room that something of this `size` takes once it is turned.
    pub fn size(self, size: Size) -> Size {
        if matches!(self, Self::Right | Self::Left) { size.swapped() } else { size }
    }

    /// Returns the rotation about the origin. Its coefficients are exact, as those of `sin` and `cos` would
    /// not be.
    pub fn transform(self) -> Transform {
        let (cos, sin) = match self {
            Self::None => (1.0, 0.0),
            Self::Right => (0.0, 1.0),
            Self::Half => (-1.0, 0.0),
            Self::Left => (0.0, -1.0),
        };
        Transform::new([cos, sin, -sin, cos, 0.0, 0.0])
    }

    /// Returns the transform that turns a frame of this `size` and puts its centre at `centre`.
    pub fn placing(self, size: Size, centre: Point) -> Transform {
        centre.translation() * self.transform() * size.rect().centre().translation().inverse()
    }
}

impl From<Turn> for u16 {
    fn from(turn: Turn) -> Self {
        turn as u16 * 90
    }
}

impl TryFrom<u16> for Turn {
    type Error = String;

    fn try_from(degrees: u16) -> Result<Self, String> {
        let turn = Self::ALL.into_iter().find(|turn| u16::from(*turn) == degrees);
        turn.ok_or_else(|| format!("a rotation is 0, 90, 180 or 270, not {degrees}"))
    }
}
