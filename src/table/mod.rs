//! Finds a table of cards in a text file such as CSV, or in a workbook.
//!
//! A reader for each kind of file makes a [`Sheet`] of everything that the file holds. Then `header` finds the
//! columns that the templates need, `body` tells the cards from totals and notes, and `count` finds the column
//! that repeats them.

mod body;
mod cell;
mod choices;
mod count;
mod delimited;
mod header;
mod number_format;
mod ods;
mod sheet;
mod spelling;
#[cfg(test)]
mod tests;
mod transcript;
mod verdict;
mod workbook;
mod xlsx;
mod xml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::cell::{Cell, Run, Value};
pub use self::choices::{Choices, CountColumn, HiddenRows, RowRanges};
pub use self::delimited::{Record, check_quotes, guess_separator, records};
use self::header::Header;
pub use self::header::{Column, Names, is_name, name_by_heading, name_of};
use self::sheet::Sheet;
pub use self::spelling::{NotANumber, is_numeric, number_in};
pub use self::transcript::transcript;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::world::{Decoding, Encoding, MEGABYTE, World};

const LARGEST_FILE: u64 = 20 * MEGABYTE;

/// Says which table of a file is wanted.
#[derive(Default)]
pub struct Request<'a> {
    /// The sheet of a workbook.
    pub sheet: Option<&'a str>,
    /// The encoding of a text file.
    pub encoding: Option<Encoding>,
    pub choices: Choices,
    /// The names that the templates use.
    pub names: Names,
}

pub struct Table {
    pub path: PathBuf,
    pub columns: Vec<Column>,
    /// The index of the column that says how often each row is printed.
    pub count_column: Option<usize>,
    /// The rows that are cards.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// The number that a spreadsheet shows beside the row.
    pub number: usize,
    /// The line on which the row starts, in a text file.
    pub line: Option<usize>,
    /// One for each column.
    pub cells: Vec<Arc<Cell>>,
}

impl Table {
    /// Reads the table at `path`. The rows that it leaves out, and the errors that it can go on after, are
    /// told to `diagnostics`.
    pub fn read(
        world: &dyn World,
        path: &Path,
        request: &Request,
        diagnostics: &Diagnostics,
    ) -> Result<Self> {
        let sheets = match request.sheet {
            _ if is_workbook(path) => read_workbook(world, path, request.sheet),
            Some(_) => Err(Diagnostic::new("a text file has no sheets to pick from")
                .hint("leave out `sheet`, or name an .xlsx or .ods workbook")),
            None => {
                let source = world.decoded(path, LARGEST_FILE, Decoding::by_key(request.encoding))?;
                delimited::read(&source, extension(path) == "tsv", &request.names).map(|sheet| vec![sheet])
            }
        };
        let table = sheets.and_then(|sheets| Self::find(path, &sheets, request, diagnostics));
        table.map_err(|error| error.in_file(path))
    }

    fn find(path: &Path, sheets: &[Sheet], request: &Request, diagnostics: &Diagnostics) -> Result<Self> {
        let (sheet, header) = Header::find(sheets, request)?;
        let report = Report { path, sheet, diagnostics };
        let mut rows = body::cards(&header, &request.choices, report);
        spelling::settle_columns(&mut rows, header.columns.len(), sheet.decimal_mark);
        let count_column = count::column(&header, &rows, request).unwrap_or_else(|error| {
            report.error(header.row, error);
            None
        });
        let table = Self { path: path.to_owned(), columns: header.columns, count_column, rows };
        table.note_dates(&request.names, report);
        Ok(table)
    }

    /// The index of the column that a template means by `name`.
    pub fn position(&self, name: &str) -> Option<usize> {
        header::position(&self.columns, name)
    }

    fn note_dates(&self, names: &Names, report: Report) {
        for column in names.all().filter_map(|name| self.position(name)) {
            if let Some(row) = self.rows.iter().find(|row| row.cells[column].has_system_date) {
                report.note(format!(
                    "the dates in column {} look different on each computer, so they print as {}",
                    sheet::column_letters(self.columns[column].place),
                    row.cells[column].text,
                ));
            }
        }
    }
}

/// Tells the user about a sheet.
#[derive(Clone, Copy)]
struct Report<'a> {
    path: &'a Path,
    sheet: &'a Sheet,
    diagnostics: &'a Diagnostics,
}

impl Report<'_> {
    fn error(self, row: &sheet::Row, error: Diagnostic) {
        self.diagnostics.error(row.locate(error).in_file(self.path));
    }

    fn note(self, words: String) {
        let file = self.path.file_name().unwrap_or_default().to_string_lossy();
        self.diagnostics.note(match self.sheet.name.as_str() {
            "" => format!("In {file}, {words}."),
            sheet => format!("In {file}, on the sheet {sheet}, {words}."),
        });
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether the file's name is a workbook's, of a kind that can be read or not.
pub fn is_workbook(path: &Path) -> bool {
    ["xlsx", "xlsm", "ods", "xls", "xlsb", "numbers", "fods"].contains(&extension(path).as_str())
}

/// Reads the `wanted` sheet, or else all that show. There is at least one.
fn read_workbook(world: &dyn World, path: &Path, wanted: Option<&str>) -> Result<Vec<Sheet>> {
    let mut sheets = workbook::Sheets::new(wanted);
    match extension(path).as_str() {
        "xlsx" | "xlsm" => xlsx::read(&world.bytes(path, LARGEST_FILE)?, &mut sheets)?,
        "ods" => ods::read(&world.bytes(path, LARGEST_FILE)?, &mut sheets)?,
        other => {
            return Err(Diagnostic::new(format!("trikit cannot read a .{other} workbook"))
                .hint("save it as .xlsx, .ods or CSV"));
        }
    }
    sheets.finish()
}
