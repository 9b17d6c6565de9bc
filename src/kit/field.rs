//! The field: which cell carries which suit and value.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Suit, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    Rows,
    Columns,
}

/// Columns count from 0 at the left, rows from 0 at the bottom.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Field {
    pub columns: usize,
    pub rows: usize,
    /// With `Rows`, each row has one value and each column one suit.
    pub values_on: Axis,
    /// How many values there are before they repeat.
    pub values: usize,
    /// The suit lines (columns, if the values lie on rows) that form the contrast zone.
    pub contrast: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub suit: Suit,
    pub value: Value,
    pub contrast: bool,
    /// The dark squares of the chequering; the bottom left one is dark, as in chess.
    pub dark: bool,
}

impl Field {
    /// Values on the rows, three suit columns for each deck, and the last three in contrast.
    pub fn standard(decks: usize, values: usize) -> Self {
        let columns = 3 * decks;
        Self { columns, rows: values, values_on: Axis::Rows, values, contrast: columns - 3..columns }
    }

    pub fn cell(&self, column: usize, row: usize) -> Cell {
        let (suit_line, value_line) = match self.values_on {
            Axis::Rows => (column, row),
            Axis::Columns => (row, column),
        };
        Cell {
            suit: Suit::ALL[suit_line % 3],
            value: Value::from_index(value_line % self.values),
            contrast: self.contrast.contains(&suit_line),
            dark: (column + row).is_multiple_of(2),
        }
    }

    /// The number of rows below the midline, if there is one.
    pub fn midline(&self) -> Option<usize> {
        self.rows.is_multiple_of(2).then_some(self.rows / 2)
    }
}
