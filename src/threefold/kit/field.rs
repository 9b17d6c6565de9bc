//! The field: which cell carries which suit and value.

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
    /// With the values on this axis, turns (of columns, of rows) into (of suits, of values), and back.
    pub fn arrange<T>(self, first: T, second: T) -> (T, T) {
        match self {
            Self::Rows => (first, second),
            Self::Columns => (second, first),
        }
    }
}

/// What a kit file says of its field.
#[derive(Debug, Default)]
pub(super) struct FieldShape {
    pub columns: Option<usize>,
    pub rows: Option<usize>,
    pub values_on: Option<Axis>,
    pub contrast: Option<Range<usize>>,
}

impl FieldShape {
    /// By default the values lie on the rows, each deck adds three suit lines, and the last three are contrast.
    pub fn complete(self, decks: usize, values: usize) -> Result<Field> {
        let values_on = self.values_on.unwrap_or(Axis::Rows);
        let (columns, rows) = values_on.arrange(3 * decks, values);
        let columns = self.columns.unwrap_or(columns);
        let rows = self.rows.unwrap_or(rows);
        let (suit_lines, _) = values_on.arrange(columns, rows);
        let contrast = self.contrast.unwrap_or(suit_lines.saturating_sub(3)..suit_lines);
        let field = Field { columns, rows, values_on, values, contrast };
        field.validate().map(|()| field)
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
    /// How many columns, or rows, a field may have.
    pub(super) const LINES: std::ops::RangeInclusive<usize> = 3..=3 * MAX_DECKS;
    const MAX_CELLS: usize = 3 * MAX_DECKS * MAX_VALUES;

    /// The number of lines that each carry one suit, and of those that each carry one value.
    pub fn suit_and_value_lines(&self) -> (usize, usize) {
        self.values_on.arrange(self.columns, self.rows)
    }

    pub(super) fn validate(&self) -> Result<()> {
        let Self { columns, rows, .. } = *self;
        if !Self::LINES.contains(&columns) || !Self::LINES.contains(&rows) || columns * rows > Self::MAX_CELLS
        {
            let fewest = Self::LINES.start();
            let most = Self::LINES.end();
            let cells = Self::MAX_CELLS;
            return Err(Diagnostic::new(format!("a field of {columns} × {rows} cells is past the limits"))
                .hint(format!(
                    "a field has {fewest} to {most} columns and rows, and at most {cells} cells"
                )));
        }
        let (lines, _) = self.suit_and_value_lines();
        if self.contrast.start > self.contrast.end || self.contrast.end > lines {
            let (name, _) = self.values_on.arrange("columns", "rows");
            return Err(Diagnostic::new(format!(
                "the contrast zone lies outside the field's {lines} {name}"
            ))
            .hint(format!("give its first and last line, as in `contrast = [{}, {lines}]`", lines - 2)));
        }
        Ok(())
    }

    pub fn cell(&self, column: usize, row: usize) -> Cell {
        let (suit_line, value_line) = self.values_on.arrange(column, row);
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
