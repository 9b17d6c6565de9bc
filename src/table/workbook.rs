//! Holds what the readers of both kinds of workbook share: the archive, the choice of sheets, and errors.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::sheet::Sheet;
use crate::diagnostic::{Diagnostic, Result, nearest, quoted};
use crate::world::MEGABYTE;

const LARGEST_UNPACKED: u64 = 100 * MEGABYTE;
/// The most cells on all the sheets that are searched for the table.
const MOST_CELLS: usize = 3_000_000;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// A part counts each time that it is read, since many sheets can name the same one.
    bytes_left: u64,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        Ok(Self { zip: ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, bytes_left: LARGEST_UNPACKED })
    }

    /// The text of a part, or `None` if there is none of that name.
    pub fn optional_text(&mut self, name: &str) -> Result<Option<String>> {
        let Some(index) = self.zip.index_for_name(name) else { return Ok(None) };
        // The size that an archive states may be false.
        let mut part = self.zip.by_index(index).map_err(damaged)?.take(self.bytes_left + 1);
        let mut bytes = Vec::new();
        let size = io::copy(&mut part, &mut bytes).map_err(damaged)?;
        self.bytes_left = self.bytes_left.checked_sub(size).ok_or_else(|| {
            too_large(format!("this workbook unpacks to more than {} MB", LARGEST_UNPACKED / MEGABYTE))
        })?;
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(Some(text.into_owned())),
            _ => Err(damaged(format!("its part {} is not text", quoted(name)))),
        }
    }

    pub fn text(&mut self, name: &str) -> Result<String> {
        self.optional_text(name)?.ok_or_else(|| damaged(format!("its part {} is missing", quoted(name))))
    }
}

/// Collects the sheets on which the table may be.
pub struct Sheets<'a> {
    wanted: Option<&'a str>,
    /// The names of all sheets so far, read or not.
    names: Vec<String>,
    read: Vec<Sheet>,
    cell_count: usize,
}

impl<'a> Sheets<'a> {
    pub fn new(wanted: Option<&'a str>) -> Self {
        Self { wanted, names: Vec::new(), read: Vec::new(), cell_count: 0 }
    }

    /// Takes note of a sheet, and says whether to read it.
    pub fn wants(&mut self, name: &str, is_shown: bool) -> bool {
        self.names.push(name.to_owned());
        self.wanted.map_or(is_shown, |wanted| is_named(name, wanted))
    }

    pub fn add(&mut self, sheet: Sheet) -> Result<()> {
        self.cell_count += sheet.cell_count;
        self.read.push(sheet);
        if self.cell_count > MOST_CELLS {
            return Err(too_large(format!("this workbook has more than {MOST_CELLS} cells")));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<Sheet>> {
        if !self.read.is_empty() {
            return Ok(self.read);
        }
        let Some(wanted) = self.wanted else { return Err(damaged("it shows no sheet")) };
        let lowered: Vec<String> = self.names.iter().map(|name| name.to_lowercase()).collect();
        let guess = nearest(wanted, lowered.iter().map(String::as_str))
            .and_then(|guess| self.names.iter().find(|name| is_named(name, guess)));
        let list = self.names.join(", ");
        Err(Diagnostic::new(format!("unknown sheet {}", quoted(wanted))).hint(match guess {
            Some(guess) => format!("did you mean `{guess}`? The sheets are {list}"),
            None => format!("the sheets are {list}"),
        }))
    }
}

/// Compares the names of sheets. Case does not count, as it does not in a spreadsheet.
fn is_named(name: &str, wanted: &str) -> bool {
    name.trim().to_lowercase() == wanted.trim().to_lowercase()
}

fn too_large(message: String) -> Diagnostic {
    Diagnostic::new(message).hint("name the cards' `sheet`, copy it to a new workbook, or save it as CSV")
}

pub fn damaged(cause: impl Display) -> Diagnostic {
    Diagnostic::new(format!("cannot read this workbook: {cause}"))
        .hint("open it in a spreadsheet and save it again, without a password, as .xlsx, .ods or CSV")
}

pub fn uncalculated(cell: &str) -> Diagnostic {
    Diagnostic::new(format!("cell {cell} has a formula that was never calculated")).hint(format!(
        "open the workbook in a spreadsheet and save it, so that {cell} has a value; \
         in LibreOffice, first recalculate with Ctrl+Shift+F9"
    ))
}

/// Drops the time from an ISO 8601 date if it is midnight, which means that no time was typed.
pub fn without_midnight(written: &str) -> &str {
    written.strip_suffix("T00:00:00").unwrap_or(written)
}
