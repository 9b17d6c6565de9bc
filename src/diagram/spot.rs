//! Names the cells of a board, blocks of cells, and the directions between them.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use super::column_name;
use crate::diagnostic::{Diagnostic, Result};

/// A cell, counted from 0 at the bottom left. It is written as in chess: `A1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Spot {
    pub column: i32,
    pub row: i32,
}

/// A move to one of the eight neighbouring cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub right: i32,
    pub up: i32,
}

impl Step {
    pub const SIDES: [Self; 4] = [Self::new(0, 1), Self::new(1, 0), Self::new(0, -1), Self::new(-1, 0)];
    pub const CORNERS: [Self; 4] = [Self::new(1, 1), Self::new(1, -1), Self::new(-1, -1), Self::new(-1, 1)];

    pub const fn new(right: i32, up: i32) -> Self {
        Self { right, up }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::SIDES.into_iter().chain(Self::CORNERS)
    }
}

impl Spot {
    pub fn stepped(self, step: Step) -> Self {
        Self { column: self.column + step.right, row: self.row + step.up }
    }

    /// Returns the cells beyond this one in a direction. The iterator never ends.
    pub fn ray(self, step: Step) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.stepped(step)), move |spot| Some(spot.stepped(step)))
    }

    /// Returns the number of moves that a chess king would need.
    pub fn distance(self, other: Self) -> i32 {
        (other.column - self.column).abs().max((other.row - self.row).abs())
    }

    /// Returns the direction of another cell, if it is on the same row, column or diagonal.
    pub fn step_towards(self, other: Self) -> Option<Step> {
        let right = other.column - self.column;
        let up = other.row - self.row;
        let in_line = right == 0 || up == 0 || right.abs() == up.abs();
        (in_line && self != other).then(|| Step::new(right.signum(), up.signum()))
    }

    /// Returns the cells between this one and `other`. There are none unless the two are in line.
    pub fn between(self, other: Self) -> impl Iterator<Item = Self> {
        let ray = self.step_towards(other).into_iter().flat_map(move |step| self.ray(step));
        ray.take_while(move |spot| *spot != other)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_name(self.column as usize), self.row + 1)
    }
}

impl FromStr for Spot {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        match *text.as_bytes() {
            [column @ b'A'..=b'Z', row @ b'1'..=b'9'] => {
                Ok(Self { column: (column - b'A').into(), row: (row - b'1').into() })
            }
            _ => Err(Diagnostic::new(format!("`{text}` is not a cell"))),
        }
    }
}

impl TryFrom<String> for Spot {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

/// A block of cells. It is written as its bottom left and top right cells: `C2:E4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Area {
    pub first: Spot,
    pub last: Spot,
}

impl Area {
    /// Returns the area of a whole board.
    pub const fn of(columns: usize, rows: usize) -> Self {
        Self {
            first: Spot { column: 0, row: 0 },
            last: Spot { column: columns as i32 - 1, row: rows as i32 - 1 },
        }
    }

    pub fn columns(self) -> usize {
        (self.last.column - self.first.column + 1) as usize
    }

    pub fn rows(self) -> usize {
        (self.last.row - self.first.row + 1) as usize
    }

    pub fn contains(self, spot: Spot) -> bool {
        (self.first.column..=self.last.column).contains(&spot.column)
            && (self.first.row..=self.last.row).contains(&spot.row)
    }

    /// Returns the row and the column that a cell is in.
    pub fn lines_through(self, spot: Spot) -> [Self; 2] {
        let Self { first, last } = self;
        let Spot { column, row } = spot;
        let whole_row = Self { first: Spot { row, ..first }, last: Spot { row, ..last } };
        let whole_column = Self { first: Spot { column, ..first }, last: Spot { column, ..last } };
        [whole_row, whole_column]
    }

    /// Returns the cells row by row, from the bottom.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        let columns = self.first.column..=self.last.column;
        (self.first.row..=self.last.row)
            .flat_map(move |row| columns.clone().map(move |column| Spot { column, row }))
    }
}

impl TryFrom<String> for Area {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self> {
        let (first, last) = text.split_once(':').unwrap_or((&text, &text));
        let area = Self { first: first.parse()?, last: last.parse()? };
        if area.contains(area.first) {
            Ok(area)
        } else {
            Err(Diagnostic::new(format!("`{text}` holds no cell")))
        }
    }
}
