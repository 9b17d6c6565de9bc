//! Makes a table of the rows that any reader finds: the header, its rules and the limits.

use std::path::Path;

use super::{Cell, LARGEST_FILE, Row, Table};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::world::MEGABYTE;

pub const MOST_COLUMNS: usize = 256;
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "итого", "всего"];

/// The filled cells of a row, each with its column, counted from 0.
pub type Filled = Vec<(usize, Cell)>;

/// Takes what a reader finds.
pub trait Rows {
    /// `number` is the row's in a spreadsheet, and `line` is where it starts in a text file.
    fn add(&mut self, number: usize, line: Option<usize>, filled: &Filled) -> Result<()>;

    /// Only the first warning of each cause is told.
    fn warn(&mut self, cause: &str, warning: impl FnOnce() -> Diagnostic);
}

pub struct Grid {
    most_rows: usize,
    columns: Vec<String>,
    /// For each column of the sheet up to the last named one, its place in `columns`.
    places: Vec<Option<usize>>,
    rows: Vec<Row>,
    /// A workbook can repeat one long text in every cell.
    text_length: usize,
    /// One for each cause, which is the key.
    warnings: Vec<(String, Diagnostic)>,
}

impl Rows for Grid {
    /// The first row that is not blank is the header.
    fn add(&mut self, number: usize, line: Option<usize>, filled: &Filled) -> Result<()> {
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
            match self.places.get(*column) {
                Some(Some(place)) => cells[*place] = cell.clone(),
                Some(None) => self.pass_over(*column),
                None => return Err(beyond_header(number, *column, cell, line.is_some())),
            }
        }
        self.rows.push(Row { number, line, cells });
        refuse_much_text(self.text_length)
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
        let (columns, places, rows, warnings) = Default::default();
        Self { most_rows, columns, places, rows, text_length: 0, warnings }
    }

    fn name_columns(&mut self, header: &Filled) -> Result<()> {
        for (column, cell) in header {
            if *column >= MOST_COLUMNS {
                return Err(too_wide());
            }
            let name = cell.text.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_");
            let is_the_same = |place: &Option<usize>| place.is_some_and(|place| self.columns[place] == name);
            if let Some(first) = self.places.iter().position(is_the_same) {
                let first = letters(first);
                let second = letters(*column);
                return Err(Diagnostic::new(format!(
                    "columns {first} and {second} are both named {}",
                    quoted(&name)
                ))
                .hint("rename one of them; headers ignore case, and a space reads as `_`"));
            }
            self.places.resize(self.places.len().max(column + 1), None);
            self.places[*column] = Some(self.columns.len());
            self.columns.push(name);
        }
        Ok(())
    }

    fn pass_over(&mut self, column: usize) {
        let message = format!("column {} has no header, so it is passed over", letters(column));
        self.warn(&message, || Diagnostic::new(&message).hint("name it in the first row to use it"));
    }

    pub fn into_table(mut self, path: &Path) -> Result<Table> {
        if self.columns.is_empty() {
            return Err(Diagnostic::new("this table is empty")
                .hint("name the columns in its first row, and give each card a row below"));
        }
        let is_total = |cell: &Cell| TOTALS.contains(&cell.text.to_lowercase().trim_end_matches(':'));
        if let Some(number) =
            self.rows.last().filter(|row| row.cells.iter().any(is_total)).map(|row| row.number)
        {
            let message = format!("row {number} looks like a total, but prints as a card");
            self.warn("total", || Diagnostic::new(message).hint("move the total to another sheet"));
        }
        let warnings = self.warnings.into_iter().map(|(_, warning)| warning.in_file(path)).collect();
        Ok(Table { path: path.to_owned(), columns: self.columns, rows: self.rows, warnings })
    }
}

fn beyond_header(row: usize, column: usize, cell: &Cell, is_text: bool) -> Diagnostic {
    let name = cell_name(row, column);
    let text = quoted(&cell.text);
    Diagnostic::new(format!("cell {name} holds {text}, beyond the last column of the header")).hint(
        if is_text {
            "the first row is the header, so delete any title above it; put double quotes round a cell that holds the separator, or name the column in the header"
        } else {
            "the first row is the header, so delete any title above it; name the column in the first row, or empty the cell"
        },
    )
}

pub fn too_wide() -> Diagnostic {
    Diagnostic::new(format!("this table has more than {MOST_COLUMNS} columns"))
        .hint("delete those that the cards do not use")
}

pub fn refuse_much_text(length: usize) -> Result<()> {
    if length as u64 <= LARGEST_FILE {
        return Ok(());
    }
    Err(Diagnostic::new(format!("this table holds more than {} MB of text", LARGEST_FILE / MEGABYTE))
        .hint("delete what the cards do not use"))
}

/// `C7`, as a spreadsheet calls it.
pub fn cell_name(row: usize, column: usize) -> String {
    format!("{}{row}", letters(column))
}

fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", letters(column / 26 - 1)) }
}
