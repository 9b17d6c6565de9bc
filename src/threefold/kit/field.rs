//! The field that the cards are played on: its size, and the suit and value of each cell.
//!
//! A *suit line* is a column or row whose cells have one suit, and a *value line* one whose cells have one
//! value. On most fields the suit lines are the columns. On a turned field they are the rows.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{MAX_DECKS, MAX_VALUES, Suit, Value};
use crate::diagnostic::{Diagnostic, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    Rows,
    Columns,
}

impl Axis {
    /// Turns a pair for (columns, rows) into one for (suit lines, value lines), or the other way round.
    /// `self` is the axis that carries the values.
    pub fn swap_if_turned<T>(self, first: T, second: T) -> (T, T) {
        match self {
            Self::Rows => (first, second),
            Self::Columns => (second, first),
        }
    }
}

/// The `[field]` settings of a kit file, each of which may be left out.
#[derive(Debug, Default)]
pub(super) struct FieldSettings {
    pub columns: Option<usize>,
    pub rows: Option<usize>,
    pub values_on: Option<Axis>,
    pub contrast: Option<Range<usize>>,
}

impl FieldSettings {
    /// Fills in what was left out. By default the values lie on the rows, each deck adds three suit lines,
    /// and the last three of those are the contrast zone.
    pub fn complete(self, decks: usize, values: usize) -> Result<Field> {
        let values_on = self.values_on.unwrap_or(Axis::Rows);
        let (columns, rows) = values_on.swap_if_turned(3 * decks, values);
        let columns = self.columns.unwrap_or(columns);
        let rows = self.rows.unwrap_or(rows);
        let (suit_lines, _) = values_on.swap_if_turned(columns, rows);
        let contrast = self.contrast.unwrap_or(suit_lines.saturating_sub(3)..suit_lines);
        let field = Field { columns, rows, values_on, values, contrast };
        field.validate()?;
        Ok(field)
    }
}

/// Columns count from 0 at the left, rows from 0 at the bottom.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub columns: usize,
    pub rows: usize,
    /// With `Rows`, each row has one value and each column one suit.
    pub values_on: Axis,
    /// How many values there are before they repeat.
    pub values: usize,
    /// The suit lines that form the contrast zone, which is the part printed in a darker tone.
    pub contrast: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub suit: Suit,
    pub value: Value,
    /// Whether the cell is in the contrast zone.
    pub contrast: bool,
    /// Whether the cell is a dark square of the chequering. The bottom left one is, as in chess.
    pub dark: bool,
}

impl Field {
    /// How many columns, or rows, a field may have.
    pub(super) const LINES: std::ops::RangeInclusive<usize> = 3..=3 * MAX_DECKS;
    const MAX_CELLS: usize = 3 * MAX_DECKS * MAX_VALUES;

    /// The number of suit lines, and the number of value lines.
    pub fn suit_and_value_lines(&self) -> (usize, usize) {
        self.values_on.swap_if_turned(self.columns, self.rows)
    }

    pub(super) fn validate(&self) -> Result<()> {
        let Self { columns, rows, .. } = *self;
        if !Self::LINES.contains(&columns) || !Self::LINES.contains(&rows) || columns * rows > Self::MAX_CELLS
        {
            let fewest = Self::LINES.start();
            let most = Self::LINES.end();
            let cells = Self::MAX_CELLS;
            let message = format!("a field of {columns} × {rows} cells is past the limits");
            let hint = format!("a field has {fewest} to {most} columns and rows, and at most {cells} cells");
            return Err(Diagnostic::new(message).hint(hint));
        }
        let (lines, _) = self.suit_and_value_lines();
        if self.contrast.start > self.contrast.end || self.contrast.end > lines {
            let (name, _) = self.values_on.swap_if_turned("columns", "rows");
            let message = format!("the contrast zone lies outside the field's {lines} {name}");
            let hint = format!("give its first and last line, as in `contrast = [{}, {lines}]`", lines - 2);
            return Err(Diagnostic::new(message).hint(hint));
        }
        Ok(())
    }

    pub fn cell(&self, column: usize, row: usize) -> Cell {
        let (suit_line, value_line) = self.values_on.swap_if_turned(column, row);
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
