//! Gives a command the real files, clock and environment.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{SystemFonts, World, no_such_file, too_large};
use crate::diagnostic::{Diagnostic, Result};

/// Reads each file once. It remembers what it was asked, so that `--watch` knows which files to watch,
/// and so that no build writes over one of its own inputs.
#[derive(Default)]
pub struct Disk(Mutex<Asked>);

#[derive(Default)]
struct Asked {
    stamps: Stamps,
    contents: BTreeMap<PathBuf, Arc<Vec<u8>>>,
    /// The paths of the files that were read, with every link followed.
    real_paths: BTreeSet<PathBuf>,
    fonts: Option<Arc<SystemFonts>>,
}

/// When a file was last changed, and its length. `None` if it is not there.
type Stamp = Option<(Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|file| (file.modified().ok(), file.len()))
}

/// The state of some files at one time, to tell whether any has changed since.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stamps(BTreeMap<PathBuf, Stamp>);

impl Stamps {
    /// Whether there is nothing to watch. A missing `optional` file does not count.
    pub fn is_empty_but_for(&self, optional: &Path) -> bool {
        self.0.iter().all(|(path, stamp)| path == optional && stamp.is_none())
    }

    /// The same files as they are now.
    pub fn renewed(&self) -> Self {
        Self(self.0.keys().map(|path| (path.clone(), stamp(path))).collect())
    }
}

impl Disk {
    fn asked(&self) -> MutexGuard<'_, Asked> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stamps a file the first time it is asked about. Call it before reading, so that no change is missed.
    fn watch(&self, path: &Path) -> Stamp {
        *self.asked().stamps.0.entry(path.to_owned()).or_insert_with(|| stamp(path))
    }

    /// Whether `path` leads to a file that has been read, by whatever name.
    pub fn has_read(&self, path: &Path) -> bool {
        let real_paths = &self.asked().real_paths;
        !real_paths.is_empty() && path.canonicalize().is_ok_and(|real| real_paths.contains(&real))
    }

    /// The stamps of every file that was asked about, whether or not it was there.
    pub fn stamps(&self) -> Stamps {
        self.asked().stamps.clone()
    }
}

impl World for Disk {
    fn exists(&self, path: &Path) -> bool {
        self.watch(path).is_some()
    }

    fn list(&self, folder: &Path) -> Option<BTreeSet<PathBuf>> {
        let entries = folder.read_dir().ok()?;
        self.watch(folder);
        Some(entries.flatten().map(|entry| entry.path()).collect())
    }

    fn head(&self, path: &Path, length: u64) -> Result<Vec<u8>> {
        self.watch(path);
        read_head(path, length)
    }

    fn bytes(&self, path: &Path, limit: u64) -> Result<Arc<Vec<u8>>> {
        if let Some(known) = self.asked().contents.get(path).filter(|known| known.len() as u64 <= limit) {
            return Ok(known.clone());
        }
        let bytes = self.large_bytes(path, limit)?;
        self.asked().contents.insert(path.to_owned(), bytes.clone());
        Ok(bytes)
    }

    fn large_bytes(&self, path: &Path, limit: u64) -> Result<Arc<Vec<u8>>> {
        self.watch(path);
        let bytes = read_file(path, limit)?;
        self.asked().real_paths.extend(path.canonicalize());
        Ok(Arc::new(bytes))
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned())
    }

    fn real(&self, path: &Path) -> PathBuf {
        let path = self.absolute(path);
        let resolved = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
        path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
    }

    fn system_fonts(&self) -> Arc<SystemFonts> {
        self.asked().fonts.get_or_insert_with(|| SystemFonts::installed().into()).clone()
    }

    /// `SOURCE_DATE_EPOCH` if that is set, or else now.
    fn date(&self) -> Result<i64> {
        let epoch = std::env::var_os("SOURCE_DATE_EPOCH").unwrap_or_default();
        match epoch.to_string_lossy().trim() {
            "" => Ok(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |age| age.as_secs() as i64)),
            text => parse_epoch(text),
        }
    }
}

/// Reads a file without remembering it. This is for the files of an output folder, which are not inputs.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    if length(path)? > limit {
        return Err(too_large(path, limit));
    }
    // The file may have grown since it was measured.
    let bytes = read_head(path, limit + 1)?;
    if bytes.len() as u64 > limit {
        return Err(too_large(path, limit));
    }
    Ok(bytes)
}

fn read_head(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length(path)?.min(most) as usize);
    let read = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| unreadable(path, &error))
}

/// The length of an ordinary file. A device or a pipe might never end, so it is refused unopened.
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
        ErrorKind::NotFound => no_such_file(path),
        _ => Diagnostic::new(format!("cannot read this file: {error}")).in_file(path),
    }
}

/// Whether these are the arguments that the process was started with.
pub fn is_own_command_line(args: &[OsString]) -> bool {
    std::env::args_os().eq(args.iter().cloned())
}

fn parse_epoch(text: &str) -> Result<i64> {
    const END_OF_9999: i64 = 253_402_300_799;
    text.parse().ok().filter(|seconds| (0..=END_OF_9999).contains(seconds)).ok_or_else(|| {
        Diagnostic::new(format!("SOURCE_DATE_EPOCH is `{text}`, which is not a date"))
            .hint("set it to a whole number of seconds since 1970, or unset it")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_source_date_is_seconds_since_1970() {
        assert_eq!(parse_epoch("1709210096"), Ok(1_709_210_096));
        for text in ["yesterday", "-1", "1.5", "999999999999999"] {
            assert!(parse_epoch(text).unwrap_err().message.contains(text));
        }
    }

    #[test]
    fn a_file_is_read_once_and_known_by_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let disk = Disk::default();
        let path = folder.path().join("a.txt");
        let other = folder.path().join("b.txt");
        std::fs::write(&path, "first").unwrap();
        std::fs::write(&other, "first").unwrap();
        assert_eq!(disk.text(&path).unwrap().text, "first");
        assert_eq!(disk.stamps().renewed(), disk.stamps());

        std::fs::write(&path, "changed").unwrap();
        assert_eq!(disk.text(&path).unwrap().text, "first");
        assert_ne!(disk.stamps().renewed(), disk.stamps());
        assert!(disk.has_read(&folder.path().join("./a.txt")) && !disk.has_read(&other));
    }
}
