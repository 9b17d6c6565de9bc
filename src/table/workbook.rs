//! Holds what the readers of both kinds of workbook share: opening the archive, and their errors.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::grid::cell_name;
use crate::diagnostic::{Diagnostic, Result, nearest, quoted};
use crate::world::MEGABYTE;

const LARGEST_UNPACKED: u64 = 100 * MEGABYTE;

/// Opens a workbook's archive, and refuses one that unpacks to too much. Every part is unpacked once to
/// measure it, because the sizes that an archive states may be false.
pub fn open(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut bytes_left = LARGEST_UNPACKED;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(bytes_left + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        if size > bytes_left {
            let message = format!("this workbook unpacks to more than {} MB", LARGEST_UNPACKED / MEGABYTE);
            let hint = "copy the cards' rows to a new workbook, or save their sheet as CSV";
            return Err(Diagnostic::new(message).hint(hint));
        }
        bytes_left -= size;
    }
    Ok(archive)
}

pub fn damaged(cause: impl Display) -> Diagnostic {
    Diagnostic::new(format!("cannot read this workbook: {cause}"))
        .hint("open it in a spreadsheet and save it again, without a password, as .xlsx, .ods or CSV")
}

/// Compares the names of sheets. Case does not count, as it does not in a spreadsheet.
pub fn is_named(name: &str, wanted: &str) -> bool {
    name.to_lowercase() == wanted.to_lowercase()
}

pub fn no_such_sheet(wanted: Option<&str>, names: &[String]) -> Diagnostic {
    let Some(wanted) = wanted else { return damaged("it shows no sheet") };
    let lowered: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
    let guess = nearest(wanted, lowered.iter().map(String::as_str))
        .and_then(|guess| names.iter().find(|name| is_named(name, guess)));
    let list = names.join(", ");
    Diagnostic::new(format!("unknown sheet {}", quoted(wanted))).hint(match guess {
        Some(guess) => format!("did you mean `{guess}`? The sheets are {list}"),
        None => format!("the sheets are {list}"),
    })
}

pub fn error_cell(row: usize, column: usize, shown: &str) -> Diagnostic {
    Diagnostic::new(format!("cell {} shows the error {}", cell_name(row, column), quoted(shown)))
        .hint("mend its formula, or empty the cell")
}

/// Drops the time from an ISO 8601 date if it is midnight, which means that no time was typed.
pub fn without_midnight(written: &str) -> &str {
    written.strip_suffix("T00:00:00").unwrap_or(written)
}
