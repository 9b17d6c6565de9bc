//! Reads a kit's tables and settings from a kit file, a spreadsheet or pasted text.

mod cells;
mod dealing;
mod header;
mod kit_file;
mod labels;
mod notation;
mod pasted;
mod spreadsheet;

use self::header::Header;
pub use self::kit_file::{KEYS, kit_file};
use super::Style;
use super::assets::Assets;
use super::field::FieldSettings;
use super::tables::{Span, WrittenDeck};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source, quoted};
use crate::table;

/// What a file says, before its tables are verified.
#[derive(Debug, Default)]
pub struct Draft {
    pub decks: Vec<WrittenDeck>,
    pub field: FieldSettings,
    pub field_span: Span,
    pub style: Style,
    pub assets: Assets,
}

/// Reads a spreadsheet or pasted text. An error in one line is reported, and the others are still read.
pub fn tables(source: &Source, diagnostics: &Diagnostics) -> Result<Vec<WrittenDeck>> {
    let refuse = |message: &str, hint: &str| Err(Diagnostic::new(message).in_file(&source.path).hint(hint));
    let has_extension =
        |extension| source.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let is_workbook = table::is_workbook(&source.path);
    let is_sheet = is_workbook || has_extension("csv") || has_extension("tsv");
    if !is_sheet && !has_extension("txt") {
        let hint = "name a kit file .toml, a spreadsheet .csv, .xlsx or .ods, and pasted tables .txt";
        return refuse("the name of this file does not say what it holds", hint);
    } else if !is_sheet && source.text.lines().any(|line| line.trim() == "[[decks]]") {
        return refuse("this is a kit file, not pasted tables", "end its name in .toml");
    }

    // A file with a complete header is a spreadsheet whatever its name, since tabbed text is saved as .txt.
    let header = Header::find(&source.text);
    let complete = header.as_ref().filter(|header| header.is_complete());
    if is_sheet || complete.is_some() {
        let separator =
            header.as_ref().map_or_else(|| table::guess_separator(&source.text), |header| header.separator);
        // Only a quote that hides a row is refused, and not a title such as `"Small" set`.
        table::check_quotes(source, 0, separator, |quoted| quoted.contains('\n'))
            .map_err(|error| error.in_file(&source.path))?;
    }
    if let Some(header) = complete {
        return Ok(spreadsheet::read(header, source, diagnostics));
    }
    let lines = pasted::read(source, diagnostics);
    if !lines.is_empty() {
        Ok(dealing::decks(lines, source, diagnostics))
    } else if !is_sheet {
        let hint = "write one group a line, as in `1Y 2R 3G 4Y 5R 6G`; each three make a deck";
        refuse("there are no cards in this file", hint)
    } else if let Some(header) = header {
        Err(source.locate(header.span.clone(), header.problem().expect("it is not whole")))
    } else {
        let hint = "begin with `deck,group,value,suit` for one card a row, or `deck,group,1,2,3` for one group a row";
        let place = if is_workbook { " on the first sheet" } else { "" };
        refuse(&format!("there is no header row{place}"), hint)
    }
}
