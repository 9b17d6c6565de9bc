//! A hidden folder where files wait until all are whole, and the moves that put them in place.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::cannot;
use crate::diagnostic::Result;

const FOLDER_PREFIX: &str = ".trikit-staging-";
/// Of every file in the folder, so that nobody takes a half-written one for a PDF.
const EXTENSION: &str = "part";
const MANIFEST: &str = "manifest.part";

pub struct Staging {
    folder: PathBuf,
    count: AtomicUsize,
}

/// A change to one final name.
pub struct Move {
    /// The staged file to put there; `None` to leave nothing there.
    pub from: Option<PathBuf>,
    pub to: PathBuf,
}

impl Staging {
    pub fn create(directory: &Path) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir_in(directory);
        let folder = folder.map_err(|error| cannot("write in this folder", directory, &error))?.keep();
        Ok(Self { folder, count: AtomicUsize::new(0) })
    }

    /// Clears away what killed builds left. Returns the manifests of those that had begun to move files.
    pub fn clear_abandoned(directory: &Path) -> Vec<Vec<u8>> {
        let is_abandoned = |entry: &fs::DirEntry| {
            entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX)
                && entry.file_type().is_ok_and(|kind| kind.is_dir())
        };
        let folders = fs::read_dir(directory).into_iter().flatten().flatten().filter(is_abandoned);
        let abandoned = folders.map(|entry| Self { folder: entry.path(), count: AtomicUsize::new(0) });
        abandoned.filter_map(|staging| fs::read(staging.manifest_path()).ok()).collect()
    }

    pub fn manifest_path(&self) -> PathBuf {
        self.folder.join(MANIFEST)
    }

    pub fn unused_path(&self) -> PathBuf {
        self.folder.join(format!("{}.{EXTENSION}", self.count.fetch_add(1, Ordering::Relaxed)))
    }

    /// Makes all the moves, or undoes those it has made.
    pub fn apply(&self, moves: &[Move]) -> Result<()> {
        let mut done = Vec::new();
        for step in moves {
            match self.make(step) {
                Ok(former) => done.push((former, &step.to)),
                Err(error) => {
                    for (former, path) in done.into_iter().rev() {
                        let _ =
                            former.map_or_else(|| fs::remove_file(path), |former| fs::rename(former, path));
                    }
                    return Err(cannot("replace this file", &step.to, &error));
                }
            }
        }
        Ok(())
    }

    /// Returns where the former file is kept, if there was one.
    fn make(&self, step: &Move) -> io::Result<Option<PathBuf>> {
        let former = step.to.symlink_metadata().is_ok().then(|| self.unused_path());
        if let Some(former) = &former {
            // With a second link to the old file, its name is never vacant for a viewer that has it open.
            if step.from.is_none() || fs::hard_link(&step.to, former).is_err() {
                fs::rename(&step.to, former)?;
            }
        }
        if let Some(from) = &step.from {
            fs::rename(from, &step.to).inspect_err(|_| {
                let _ = former.as_ref().map(|former| fs::rename(former, &step.to));
            })?;
        }
        Ok(former)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION)) {
            let _ = fs::remove_file(path);
        }
        let _ = fs::remove_dir(&self.folder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_fails_undoes_those_before_it() {
        let directory = tempfile::tempdir().unwrap();
        let at = |name: &str| directory.path().join(name);
        for name in ["replaced", "removed", "last"] {
            fs::write(at(name), name).unwrap();
        }
        let staging = Staging::create(directory.path()).unwrap();
        let staged = || Some(staging.unused_path()).inspect(|path| fs::write(path, "new").unwrap());
        let moves = [
            Move { from: None, to: at("removed") },
            Move { from: staged(), to: at("replaced") },
            Move { from: staged(), to: at("added") },
            Move { from: Some(at("never written")), to: at("last") },
        ];
        assert_eq!(staging.apply(&moves).unwrap_err().file, Some(at("last")));
        drop(staging);
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 3);
        for name in ["replaced", "removed", "last"] {
            assert_eq!(fs::read_to_string(at(name)).unwrap(), name);
        }
    }
}
