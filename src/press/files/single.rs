//! Writes the single files that the user names, such as a printer file or a new kit file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::cannot;
use super::temporary::{TemporaryFolders, uninterrupted};
use crate::diagnostic::{Diagnostic, Result};

/// No system follows this many links in a row.
const MOST_LINKS: usize = 64;

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Where the links at `path` end, whether or not a file is there yet.
fn real_path(path: &Path) -> PathBuf {
    let targets = std::iter::successors(Some(path.to_owned()), |link| {
        Some(folder_of(link).join(link.read_link().ok()?))
    });
    targets.take(MOST_LINKS).last().unwrap_or_default()
}

/// Writes a file whole or not at all. A link stays, and the file that it leads to keeps its permissions.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let real = real_path(path);
    let mut folders = TemporaryFolders::default();
    folders.create(folder_of(&real))?;
    let write = || -> io::Result<()> {
        // `make_in` gives the file the usual permissions. An ordinary temporary file is private to its owner.
        let mut file = tempfile::Builder::new()
            .prefix(".trikit-")
            .make_in(folder_of(&real), |path| File::create_new(path))?;
        file.as_file_mut().write_all(bytes)?;
        if let Ok(former) = real.metadata() {
            file.as_file().set_permissions(former.permissions())?;
        }
        file.as_file().sync_data()?;
        file.persist(&real)?;
        Ok(())
    };
    uninterrupted(write).map_err(|error| cannot("write this file", path, &error))
}

/// Writes a file that must not exist yet. A half-written file is removed, since it would block the next try.
pub fn create_file(path: &Path, bytes: &[u8], hint_if_taken: &str) -> Result<()> {
    let mut folders = TemporaryFolders::default();
    folders.create(folder_of(path))?;
    let write = || File::create_new(path)?.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path)));
    uninterrupted(write).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Diagnostic::new("this file exists already, and is left as it is")
            .in_file(path)
            .hint(hint_if_taken),
        _ => cannot("write this file", path, &error),
    })
}
