//! The output directory and its manifest.

mod basis;
mod entry;
mod lock;
mod manifest;
mod output;
mod staging;

use std::io::{self, ErrorKind, Write};
use std::path::Path;

pub use self::entry::{Entry, PageEntry, Picture};
use self::lock::NewFolders;
pub use self::manifest::Manifest;
pub use self::output::Output;
use crate::diagnostic::{Diagnostic, Result};

/// Writes one file whole or not at all, and makes its folder if there is none.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let mut new_folders = NewFolders::default();
    new_folders.create(folder)?;
    let write = || -> io::Result<()> {
        // Opened like any other file, since a temporary one would be private to its owner.
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut file = tempfile::Builder::new().prefix(".trikit-").make_in(folder, create)?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| cannot("write this file", path, &error))
}

/// The path is part of it, so that a user's copy under another name does not pass for ours.
fn checksum(path: &str, contents: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(path.as_bytes());
    crc.update(contents);
    crc.sum()
}

/// A failed file operation, with what usually helps.
fn cannot(action: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let hint = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space, or choose a folder on another disk"
        }
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory | ErrorKind::IsADirectory => {
            "something else has that name: move it away, or choose another folder"
        }
        _ => "choose a folder that you may write to, and close any program that has its files open",
    };
    Diagnostic::new(format!("cannot {action}: {error}")).in_file(path).hint(hint)
}
