//! Writes out a workbook's sheet as text, for a caller that finds the header itself and points at lines.

use std::path::Path;

use super::read_workbook;
use super::sheet::{MOST_COLUMNS, Origin, Sheet, cell_name, too_much};
use super::{Value, workbook};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::world::{MEGABYTE, World};

/// Returns the first visible sheet, with tabs between its cells. Row 7 of the sheet is line 7 of the text.
pub fn transcript(world: &dyn World, path: &Path) -> Result<Source> {
    let text = read_workbook(world, path, None).and_then(|sheets| written_out(&sheets[0]));
    Ok(Source { path: path.to_owned(), text: text.map_err(|error| error.in_file(path))? })
}

fn written_out(sheet: &Sheet) -> Result<String> {
    if let Some(error) = &sheet.overflow {
        return Err(error.clone());
    }
    let mut text = String::new();
    let mut lines = 0;
    for row in &sheet.rows {
        let mut cells = Vec::new();
        // A merged cell stands in its first row only, as it does in a CSV file.
        for entry in row.entries.iter().filter(|entry| entry.origin != Origin::Above) {
            if entry.column >= MOST_COLUMNS {
                return Err(too_much(&format!("{MOST_COLUMNS} columns")));
            }
            if entry.cell.value == Value::Uncalculated {
                return Err(workbook::uncalculated(&cell_name(row.number, entry.column)));
            }
            cells.resize(entry.column, String::new());
            // A tab, a line feed or a straight quote would upset the parsing of the text.
            cells.push(entry.cell.text.replace(char::is_control, " ").replace('"', "”"));
        }
        let empty_lines = row.number.saturating_sub(lines + 1);
        let line = cells.join("\t");
        if (text.len() + empty_lines + line.len()) as u64 > MEGABYTE {
            return Err(Diagnostic::new("this sheet is larger than the limit of 1 MB of text")
                .hint("copy the tables to a sheet of their own, and put it first"));
        }
        text += &format!("{}{line}\n", "\n".repeat(empty_lines));
        lines += empty_lines + 1;
    }
    Ok(text)
}
