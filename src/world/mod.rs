//! The one door to files, the clock and the environment.

mod file;
mod old_encodings;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use self::file::Stamp;
pub use self::file::{MEGABYTE, read_file};
use crate::diagnostic::{Diagnostic, Result, Source};

/// What one command has asked of the outside. It reads each file once, and remembers having done so.
#[derive(Default)]
pub struct World(Mutex<Memory>);

#[derive(Default)]
struct Memory {
    /// Each file that was asked about, as it was then.
    stamps: Stamps,
    contents: BTreeMap<PathBuf, Arc<Vec<u8>>>,
    /// Of the files that were read, with every link followed.
    real_paths: BTreeSet<PathBuf>,
    warnings: Vec<Diagnostic>,
}

/// The state of some files at one time, to tell whether any has changed since.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stamps(BTreeMap<PathBuf, Stamp>);

impl Stamps {
    /// Whether no file was asked about, unless it is `optional` and not there.
    pub fn is_empty_but_for(&self, optional: &Path) -> bool {
        self.0.iter().all(|(path, stamp)| path == optional && stamp.is_none())
    }

    /// The same files as they are now.
    pub fn renewed(&self) -> Self {
        Self(self.0.keys().map(|path| (path.clone(), file::stamp(path))).collect())
    }
}

impl World {
    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stamps a file before it is read, so that a change during the reading counts as one.
    pub fn exists(&self, path: &Path) -> bool {
        self.memory().stamps.0.entry(path.to_owned()).or_insert_with(|| file::stamp(path)).is_some()
    }

    /// The file that `file` names. One that was written on Windows may part its folders with `\`.
    pub fn beside(&self, file: &Path, name: &str) -> PathBuf {
        let folder = file.parent().unwrap_or(file);
        let path = folder.join(name);
        if name.contains('\\') && !self.exists(&path) { folder.join(name.replace('\\', "/")) } else { path }
    }

    /// What lies in a folder; `None` if it is no folder.
    pub fn list(&self, folder: &Path) -> Option<BTreeSet<PathBuf>> {
        let entries = folder.read_dir().ok()?;
        self.exists(folder);
        Some(entries.flatten().map(|entry| entry.path()).collect())
    }

    /// The first bytes of a file, by which a huge one can be refused unread.
    pub fn head(&self, path: &Path, length: u64) -> Result<Vec<u8>> {
        self.exists(path);
        file::read_head(path, length)
    }

    pub fn bytes(&self, path: &Path, limit: u64) -> Result<Arc<Vec<u8>>> {
        self.exists(path);
        if let Some(known) = self.memory().contents.get(path).filter(|known| known.len() as u64 <= limit) {
            return Ok(known.clone());
        }
        let bytes = Arc::new(read_file(path, limit)?);
        let mut memory = self.memory();
        memory.contents.insert(path.to_owned(), bytes.clone());
        memory.real_paths.extend(path.canonicalize());
        Ok(bytes)
    }

    /// As [`World::bytes`], for a file that its reader keeps in a form of its own, and so asks for once.
    pub fn large_bytes(&self, path: &Path, limit: u64) -> Result<Arc<Vec<u8>>> {
        let bytes = self.bytes(path, limit)?;
        self.memory().contents.remove(path);
        Ok(bytes)
    }

    /// Up to 1 MB of text, from a kind of file that may be in one of the [`old_encodings`].
    pub fn text(&self, path: &Path) -> Result<Source> {
        let bytes = self.bytes(path, MEGABYTE)?;
        let guess = old_encodings::guess(&bytes);
        let text = text::decode(&bytes, guess).map_err(|error| error.in_file(path))?;
        let warnings = &mut self.memory().warnings;
        let warning = guess.map(|encoding| old_encodings::warning(encoding).in_file(path));
        warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
        Ok(Source { path: path.to_owned(), text })
    }

    /// UTF-8, or UTF-16 with its mark.
    pub fn unicode_text(&self, path: &Path, limit: u64) -> Result<Source> {
        let text = text::decode(&self.bytes(path, limit)?, None).map_err(|error| error.in_file(path))?;
        Ok(Source { path: path.to_owned(), text })
    }

    /// Seconds since 1970: `SOURCE_DATE_EPOCH` if that is set, or else now.
    pub fn date(&self) -> Result<i64> {
        let epoch = std::env::var_os("SOURCE_DATE_EPOCH").unwrap_or_default();
        match epoch.to_string_lossy().trim() {
            "" => Ok(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |age| age.as_secs() as i64)),
            text => parse_epoch(text),
        }
    }

    /// Unescaped, as Tabletop Simulator writes the address of a local file itself.
    pub fn file_url(&self, path: &Path) -> String {
        let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
        format!(
            "file:///{}",
            path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").trim_matches('/')
        )
    }

    /// Whether `path` leads to a file that has been read, by whatever name.
    pub fn has_read(&self, path: &Path) -> bool {
        let memory = self.memory();
        !memory.real_paths.is_empty()
            && path.canonicalize().is_ok_and(|real| memory.real_paths.contains(&real))
    }

    /// Of every file that was asked about, whether or not it was there.
    pub fn stamps(&self) -> Stamps {
        self.memory().stamps.clone()
    }

    /// What [`Self::take_warnings`] would return.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.memory().warnings.clone()
    }

    /// What the user should know about the files read since this was last asked.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.memory().warnings)
    }
}

/// Whether these are the arguments that the process was started with.
pub fn is_own_command_line(args: &[std::ffi::OsString]) -> bool {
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
        let (folder, world) = (tempfile::tempdir().unwrap(), World::default());
        let (path, other) = (folder.path().join("a.txt"), folder.path().join("b.txt"));
        [&path, &other].iter().for_each(|path| std::fs::write(path, "first").unwrap());
        assert_eq!(world.text(&path).unwrap().text, "first");
        assert_eq!(world.stamps().renewed(), world.stamps());

        std::fs::write(&path, "changed").unwrap();
        assert_eq!(world.text(&path).unwrap().text, "first");
        assert_ne!(world.stamps().renewed(), world.stamps());
        assert!(world.has_read(&folder.path().join("./a.txt")) && !world.has_read(&other));
    }
}
