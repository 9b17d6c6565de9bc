//! Builds a table from the rows that a reader finds. It names the columns, and enforces the limits.

use std::path::Path;

use super::{Cell, LARGEST_FILE, Row, Table};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::world::MEGABYTE;

pub const MOST_COLUMNS: usize = 256;
/// A last row that has one of these words in a cell is probably a sum, and not a card.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "итого", "всего"];

/// The cells of a row that are not empty, each with its column, counted from 0.
pub type FilledCells = Vec<(usize, Cell)>;

/// Receives the rows and the warnings of a reader.
pub trait Rows {
    /// Takes a row. `number` is what a spreadsheet calls it, and `line` is where it starts in a text file.
    fn add(&mut self, number: usize, line: Option<usize>, filled: &FilledCells) -> Result<()>;

    /// Takes a warning, unless one with the same `cause` has come before.
    fn warn(&mut self, cause: &str, warning: impl FnOnce() -> Diagnostic);
}

/// A table that is still being read.
pub struct Grid {
    most_rows: usize,
    columns: Vec<String>,
    /// The index in `columns` of each column of the sheet, or `None` if it has no header.
    column_indices: Vec<Option<usize>>,
    rows: Vec<Row>,
    /// The bytes in all cells so far. A small workbook can repeat one long text in every cell.
    text_length: usize,
    /// Each warning, after its cause.
    warnings: Vec<(String, Diagnostic)>,
}

impl Rows for Grid {
    /// The first row that is not blank is the header.
    fn add(&mut self, number: usize, line: Option<usize>, filled: &FilledCells) -> Result<()> {
        if filled.is_empty() {
            return Ok(());
        }
        if self.columns.is_empty() {
            return self.name_columns(filled);
        }
        if self.rows.len() == self.most_rows {
            return Err(Diagnostic::new(format!("this table has more than {} rows", self.most_rows))
                .hint("split it, and print each part as a kit of its own"));
        }
        let mut cells = vec![Cell::default(); self.columns.len()];
        for (column, cell) in filled {
            self.text_length += cell.text.len();
            match self.column_indices.get(*column) {
                Some(Some(index)) => cells[*index] = cell.clone(),
                Some(None) => self.warn_of_missing_header(*column),
                None => return Err(beyond_header(number, *column, cell, line.is_some())),
            }
        }
        self.rows.push(Row { number, line, cells });
        check_text_length(self.text_length)
    }

    fn warn(&mut self, cause: &str, warning: impl FnOnce() -> Diagnostic) {
        const MOST: usize = 10;
        if self.warnings.len() < MOST && self.warnings.iter().all(|(known, _)| known != cause) {
            self.warnings.push((cause.to_owned(), warning()));
        }
    }
}

impl Grid {
    pub fn new(most_rows: usize) -> Self {
        Self {
            most_rows,
            columns: Vec::new(),
            column_indices: Vec::new(),
            rows: Vec::new(),
            text_length: 0,
            warnings: Vec::new(),
        }
    }

    fn name_columns(&mut self, header: &FilledCells) -> Result<()> {
        for (column, cell) in header {
            if *column >= MOST_COLUMNS {
                return Err(too_wide());
            }
            let name = cell.text.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_");
            let has_name = |index: &Option<usize>| index.is_some_and(|index| self.columns[index] == name);
            if let Some(first) = self.column_indices.iter().position(has_name) {
                let first = column_letters(first);
                let second = column_letters(*column);
                let message = format!("columns {first} and {second} are both named {}", quoted(&name));
                let hint = "rename one of them; headers ignore case, and a space reads as `_`";
                return Err(Diagnostic::new(message).hint(hint));
            }
            self.column_indices.resize(self.column_indices.len().max(column + 1), None);
            self.column_indices[*column] = Some(self.columns.len());
            self.columns.push(name);
        }
        Ok(())
    }

    fn warn_of_missing_header(&mut self, column: usize) {
        let message = format!("column {} has no header, so it is passed over", column_letters(column));
        self.warn(&message, || Diagnostic::new(&message).hint("name it in the first row to use it"));
    }

    pub fn into_table(mut self, path: &Path) -> Result<Table> {
        if self.columns.is_empty() {
            return Err(Diagnostic::new("this table is empty")
                .hint("name the columns in its first row, and give each card a row below"));
        }
        let is_total = |cell: &Cell| TOTALS.contains(&cell.text.to_lowercase().trim_end_matches(':'));
        if let Some(last) = self.rows.last()
            && last.cells.iter().any(is_total)
        {
            let message = format!("row {} looks like a total, but prints as a card", last.number);
            self.warn("total", || Diagnostic::new(message).hint("move the total to another sheet"));
        }
        let warnings = self.warnings.into_iter().map(|(_, warning)| warning.in_file(path)).collect();
        Ok(Table { path: path.to_owned(), columns: self.columns, rows: self.rows, warnings })
    }
}

fn beyond_header(row: usize, column: usize, cell: &Cell, is_text_file: bool) -> Diagnostic {
    let name = cell_name(row, column);
    let text = quoted(&cell.text);
    let cure = if is_text_file {
        "put double quotes round a cell that holds the separator, or name the column in the header"
    } else {
        "name the column in the first row, or empty the cell"
    };
    Diagnostic::new(format!("cell {name} holds {text}, beyond the last column of the header"))
        .hint(format!("the first row is the header, so delete any title above it; {cure}"))
}

pub fn too_wide() -> Diagnostic {
    Diagnostic::new(format!("this table has more than {MOST_COLUMNS} columns"))
        .hint("delete those that the cards do not use")
}

pub fn check_text_length(length: usize) -> Result<()> {
    if length as u64 <= LARGEST_FILE {
        return Ok(());
    }
    Err(Diagnostic::new(format!("this table holds more than {} MB of text", LARGEST_FILE / MEGABYTE))
        .hint("delete what the cards do not use"))
}

/// Returns what a spreadsheet calls a cell, such as `C7`. The row counts from 1, and the column from 0.
pub fn cell_name(row: usize, column: usize) -> String {
    format!("{}{row}", column_letters(column))
}

fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}
