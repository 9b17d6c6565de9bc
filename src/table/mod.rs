//! Reads a table of rows under a header, from a text file such as CSV or from a workbook.

mod delimited;
mod grid;
mod number_format;
mod ods;
#[cfg(test)]
mod tests;
mod transcript;
mod workbook;
mod xlsx;

use std::path::{Path, PathBuf};

pub use self::delimited::{Record, check_quotes, guess_separator, records};
use self::grid::{Grid, Rows};
pub use self::transcript::transcript;
use crate::diagnostic::{Diagnostic, Result};
use crate::world::{Decoding, Encoding, MEGABYTE, World};

const LARGEST_FILE: u64 = 20 * MEGABYTE;

pub struct Table {
    pub path: PathBuf,
    /// The headings as names for templates: in lower case, with `_` for a space. No two are the same.
    pub columns: Vec<String>,
    /// The rows that are not blank.
    pub rows: Vec<Row>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Row {
    /// The number that a spreadsheet shows beside the row.
    pub number: usize,
    /// The line on which the row starts, in a text file.
    pub line: Option<usize>,
    /// One for each column.
    pub cells: Vec<Cell>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cell {
    /// The text that the cell shows, without spaces at its ends. Its lines end in `\n`.
    pub text: String,
    /// The cell's value, if it is a plain number and not `007`, `50%` or a date.
    pub number: Option<f64>,
}

impl Table {
    /// Reads the table at `path`, and refuses one of more than `most_rows` rows. `sheet` picks a sheet of a
    /// workbook, and `encoding` is that of a text file.
    pub fn read(
        world: &dyn World,
        path: &Path,
        sheet: Option<&str>,
        encoding: Option<Encoding>,
        most_rows: usize,
    ) -> Result<Self> {
        let mut grid = Grid::new(most_rows);
        let read = match sheet {
            _ if is_workbook(path) => read_workbook(world, path, sheet, &mut grid),
            Some(_) => Err(Diagnostic::new("a text file has no sheets to pick from")
                .hint("leave out `sheet`, or name an .xlsx or .ods workbook")),
            None => delimited::read(
                &world.decoded(path, LARGEST_FILE, Decoding::by_key(encoding))?,
                extension(path) == "tsv",
                &mut grid,
            ),
        };
        read.and_then(|()| grid.into_table(path)).map_err(|error| error.in_file(path))
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether the file's name is a workbook's, of a kind that can be read or not.
pub fn is_workbook(path: &Path) -> bool {
    ["xlsx", "xlsm", "ods", "xls", "xlsb", "numbers", "fods"].contains(&extension(path).as_str())
}

fn read_workbook(world: &dyn World, path: &Path, sheet: Option<&str>, rows: &mut impl Rows) -> Result<()> {
    match extension(path).as_str() {
        "xlsx" | "xlsm" => xlsx::read(&world.bytes(path, LARGEST_FILE)?, sheet, rows),
        "ods" => ods::read(&world.bytes(path, LARGEST_FILE)?, sheet, rows),
        other => Err(Diagnostic::new(format!("trikit cannot read a .{other} workbook"))
            .hint("save it as .xlsx, .ods or CSV")),
    }
}

impl Cell {
    /// A cell that shows `text`. The text alone decides whether it is a number, in every kind of file.
    fn showing(text: &str) -> Self {
        let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
        Self { number: plain_number(&text), text }
    }
}

fn plain_number(text: &str) -> Option<f64> {
    /// A longer run of digits, such as a serial number, would lose its last digits.
    const MOST_DIGITS: usize = 15;
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let are_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    let is_plain = are_digits(whole) && are_digits(fraction) && !is_padded && whole.len() <= MOST_DIGITS;
    text.parse().ok().filter(|_| is_plain)
}
