//! Writes out a workbook's sheet as text, for a caller that finds the header itself and points at lines.

use std::path::Path;

use super::grid::{FilledCells, MOST_COLUMNS, Rows, too_wide};
use super::read_workbook;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::world::{MEGABYTE, World};

#[derive(Default)]
struct Transcript {
    text: String,
    lines: usize,
}

/// Returns the first visible sheet, with tabs between its cells. Row 7 of the sheet is line 7 of the text.
pub fn transcript(world: &dyn World, path: &Path) -> Result<Source> {
    let mut sheet = Transcript::default();
    read_workbook(world, path, None, &mut sheet).map_err(|error| error.in_file(path))?;
    Ok(Source { path: path.to_owned(), text: sheet.text })
}

impl Rows for Transcript {
    fn add(&mut self, number: usize, _: Option<usize>, filled: &FilledCells) -> Result<()> {
        let Some(last) = filled.iter().map(|(column, _)| *column).max() else { return Ok(()) };
        if last >= MOST_COLUMNS {
            return Err(too_wide());
        }
        let mut cells = vec![String::new(); last + 1];
        for (column, cell) in filled {
            // A tab, a line feed or a straight quote would upset the parsing of the text.
            cells[*column] = cell.text.replace(char::is_control, " ").replace('"', "”");
        }
        let empty_lines = number.saturating_sub(self.lines + 1);
        let line = cells.join("\t");
        if (self.text.len() + empty_lines + line.len()) as u64 > MEGABYTE {
            return Err(Diagnostic::new("this sheet is larger than the limit of 1 MB of text")
                .hint("copy the tables to a sheet of their own, and put it first"));
        }
        self.text += &format!("{}{line}\n", "\n".repeat(empty_lines));
        self.lines += empty_lines + 1;
        Ok(())
    }

    /// Drops the warning. Each one is about how a cell would print, and a transcript is never printed.
    fn warn(&mut self, _: &str, _: impl FnOnce() -> Diagnostic) {}
}
