//! The output folder and its manifest. All that trikit writes goes through here.

mod folder;
mod listed;
mod lock;
mod made_for;
mod manifest;
#[cfg(test)]
mod memory;
mod originals;
mod ownership;
mod record;
mod roster;
mod settings;
mod single;
mod sink;
mod staging;
mod syncing;
mod temporary;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use flate2::CrcWriter;

pub use self::folder::{Folder, Mode};
pub use self::listed::{Unreadable, read_listed};
pub use self::made_for::MadeFor;
pub use self::manifest::Manifest;
#[cfg(test)]
pub use self::memory::MemorySink;
pub use self::originals::Recipe;
pub use self::record::{
    CUT_FOLDER, CutPage, FileRecord, PageRecord, PageSettings, PictureRecord, is_for_machine,
};
pub use self::roster::{CutRecord, FaceRecord, Roster, RosterCard, RosterId};
pub use self::settings::{CorrectionRecord, Settings, Variant};
pub use self::single::{create_file, replace_file};
pub use self::sink::{LastFile, Listing, Sink};
pub use self::temporary::clear_up_on_signals;
use crate::checksum::{Crc32, crc32};
use crate::diagnostic::Diagnostic;
use crate::press::export::Writing;

/// The path is part of it, so that a user's copy under another name does not pass for ours.
pub fn checksum(path: &str, contents: &[u8]) -> u32 {
    crc32([path.as_bytes(), contents])
}

/// Writes a file's contents to `target`, and gives their [`checksum`].
fn write_summed(path: &str, writing: Writing<'_>, target: &mut dyn Write) -> io::Result<u32> {
    let mut buffered = BufWriter::with_capacity(1 << 16, CrcWriter::new(target));
    writing(&mut buffered)?;
    let summed = buffered.into_inner()?;
    let mut crc = Crc32::new();
    crc.update(path.as_bytes());
    crc.combine(summed.crc());
    Ok(crc.sum())
}

/// `path` has forward slashes.
fn under(directory: &Path, path: &str) -> PathBuf {
    path.split('/').fold(directory.to_owned(), |path, part| path.join(part))
}

/// The folders on the way to a file, from the outermost.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

/// "a.pdf was", or "a.pdf, b.pdf and 12 more were".
fn subject(paths: &[&str]) -> String {
    const NAMED: usize = 6;
    match paths {
        [only] => format!("{only} was"),
        [all @ .., last] if all.len() <= NAMED => format!("{} and {last} were", all.join(", ")),
        _ => format!("{} and {} more were", paths[..NAMED].join(", "), paths.len() - NAMED),
    }
}

/// A failed file operation, with what usually helps.
fn cannot(action: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let hint = match error.kind() {
        _ if is_open_elsewhere(error) => "close it in your viewer, and build again",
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

/// Whether Windows has refused a file because another program has it open.
fn is_open_elsewhere(error: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}
