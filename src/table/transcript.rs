//! A workbook's sheet as text, for a reader that finds its own header and points at lines.

use std::path::Path;

use super::grid::{Filled, MOST_COLUMNS, Rows, too_wide};
use super::read_workbook;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::world::{MEGABYTE, World};

#[derive(Default)]
struct Transcript {
    text: String,
    rows: usize,
}

/// The first sheet that shows, with tabs between its cells and each row on the line of its number.
pub fn transcript(world: &dyn World, path: &Path) -> Result<Source> {
    let mut sheet = Transcript::default();
    read_workbook(world, path, None, &mut sheet).map_err(|error| error.in_file(path))?;
    Ok(Source { path: path.to_owned(), text: sheet.text })
}

impl Rows for Transcript {
    fn add(&mut self, number: usize, _: Option<usize>, filled: &Filled) -> Result<()> {
        let Some(last) = filled.iter().map(|(column, _)| *column).max() else { return Ok(()) };
        if last >= MOST_COLUMNS {
            return Err(too_wide());
        }
        let mut cells = vec![String::new(); last + 1];
        for (column, cell) in filled {
            cells[*column] = cell.text.replace(char::is_control, " ").replace('"', "”");
        }
        let empty_rows = number.saturating_sub(self.rows + 1);
        let line = cells.join("\t");
        if (self.text.len() + empty_rows + line.len()) as u64 > MEGABYTE {
            return Err(Diagnostic::new("this sheet is larger than the limit of 1 MB of text")
                .hint("copy the tables to a sheet of their own, and put it first"));
        }
        self.text += &format!("{}{line}\n", "\n".repeat(empty_rows));
        self.rows += empty_rows + 1;
        Ok(())
    }

    /// All warnings are of how a cell would print, and none of these is printed.
    fn warn(&mut self, _: &str, _: impl FnOnce() -> Diagnostic) {}
}
