//! Reading an ordinary file, within a limit.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::time::SystemTime;

use crate::diagnostic::{Diagnostic, Result};

pub const MEGABYTE: u64 = 1 << 20;

/// When a file was last changed, and its length. `None` if it is not there.
pub type Stamp = Option<(Option<SystemTime>, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|file| (file.modified().ok(), file.len()))
}

/// For files that are no input of a build, and so need not be remembered: those in an output folder.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || {
        Diagnostic::new(format!("this file is larger than the limit of {} MB", limit / MEGABYTE))
            .in_file(path)
    };
    if length(path)? > limit {
        return Err(too_large());
    }
    Some(read_head(path, limit + 1)?).filter(|bytes| bytes.len() as u64 <= limit).ok_or_else(too_large)
}

pub fn read_head(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length(path)?.min(most) as usize);
    let read = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| unreadable(path, &error))
}

/// A device or a pipe might never end, so it is refused unopened.
fn length(path: &Path) -> Result<u64> {
    let (message, hint) = match path.metadata().map_err(|error| unreadable(path, &error))? {
        found if found.is_file() => return Ok(found.len()),
        found if found.is_dir() => ("this is a folder, not a file", "name a file inside it"),
        _ => ("this is a device or a pipe, not a file", "save the data to a file first"),
    };
    Err(Diagnostic::new(message).in_file(path).hint(hint))
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    match error.kind() {
        ErrorKind::NotFound => Diagnostic::new("there is no such file").hint("check its name and folder"),
        _ => Diagnostic::new(format!("cannot read this file: {error}")),
    }
    .in_file(path)
}
