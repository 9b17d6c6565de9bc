//! A hidden folder where files wait until all are whole, and the moves that put them in place.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::cannot;
use super::temporary::{self, PART, is_staging, uninterrupted};
use crate::diagnostic::Result;
use crate::press::export::Writing;

const MANIFEST: &str = "manifest.part";

pub struct Staging {
    folder: PathBuf,
    count: AtomicUsize,
}

/// A change to one final name.
pub struct Rename {
    /// The staged file to put there; `None` to leave nothing there.
    pub from: Option<PathBuf>,
    pub to: PathBuf,
    /// Where the file that is there now goes, if it is to outlast the build.
    pub keep_as: Option<PathBuf>,
}

impl Staging {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, count: AtomicUsize::new(0) }
    }

    /// Clears away what killed builds left. Returns the manifests of those that had begun to move files.
    pub fn clear_abandoned(directory: &Path) -> Vec<Vec<u8>> {
        let entries = fs::read_dir(directory).into_iter().flatten().flatten();
        let folders = entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
            .map(|entry| entry.path());
        let clear = |folder: PathBuf| {
            let manifest = fs::read(folder.join(MANIFEST));
            temporary::remove(&folder);
            manifest.ok()
        };
        folders.filter(|folder| is_staging(folder)).filter_map(clear).collect()
    }

    /// Returns where the file waits.
    pub fn write_with(&self, writing: Writing<'_>) -> io::Result<PathBuf> {
        let path = self.unused_path();
        uninterrupted(|| writing(&mut fs::File::create(&path)?)).map(|()| path)
    }

    /// Gives new contents to the file that waits to be moved `to` there.
    pub fn rewrite(&self, moves: &[Rename], to: &Path, bytes: &[u8]) -> Result<()> {
        let waiting = moves.iter().filter(|step| step.to == to).find_map(|step| step.from.clone());
        let written = waiting.map(|from| write_at(from, bytes)).transpose();
        written.map(drop).map_err(|error| cannot("write this file", to, &error))
    }

    /// Writes the manifest, and returns the move that puts it in place.
    pub fn manifest(&self, json: &[u8], to: PathBuf, keep_as: Option<PathBuf>) -> Result<Rename> {
        let from = write_at(self.folder.join(MANIFEST), json);
        let from = from.map_err(|error| cannot("write this file", &to, &error))?;
        Ok(Rename { from: Some(from), to, keep_as })
    }

    fn unused_path(&self) -> PathBuf {
        self.folder.join(format!("{}.{PART}", self.count.fetch_add(1, Ordering::Relaxed)))
    }

    /// Makes all the moves, or undoes those it has made.
    pub fn apply(&self, moves: &[Rename]) -> Result<()> {
        uninterrupted(|| self.make_all(moves))
    }

    fn make_all(&self, moves: &[Rename]) -> Result<()> {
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
    fn make(&self, step: &Rename) -> io::Result<Option<PathBuf>> {
        let former = step
            .to
            .symlink_metadata()
            .is_ok()
            .then(|| step.keep_as.clone().unwrap_or_else(|| self.unused_path()));
        if let Some(former) = &former {
            // With a second link to the old file, its name is never vacant for a viewer that has it open.
            // On Windows, that viewer would keep the link from being removed again.
            let is_linked = step.from.is_some()
                && step.keep_as.is_none()
                && !cfg!(windows)
                && fs::hard_link(&step.to, former).is_ok();
            if !is_linked {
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

fn write_at(path: PathBuf, bytes: &[u8]) -> io::Result<PathBuf> {
    uninterrupted(|| fs::write(&path, bytes)).map(|()| path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_fails_undoes_those_before_it() {
        let directory = tempfile::tempdir().unwrap();
        let at = |name: &str| directory.path().join(name);
        for name in ["replaced", "removed", "edited", "last"] {
            fs::write(at(name), name).unwrap();
        }
        let mut folders = temporary::TemporaryFolders::default();
        let staging = Staging::new(folders.create_staging(directory.path()).unwrap());
        let staged = || staging.write_with(&|file| file.write_all(b"new")).ok();
        let moves = [
            Rename { from: None, to: at("removed"), keep_as: None },
            Rename { from: staged(), to: at("replaced"), keep_as: None },
            Rename { from: staged(), to: at("added"), keep_as: None },
            Rename { from: staged(), to: at("edited"), keep_as: Some(at("kept")) },
            Rename { from: Some(at("never written")), to: at("last"), keep_as: None },
        ];
        assert_eq!(staging.apply(&moves).unwrap_err().file, Some(at("last")));
        drop(folders);
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 4);
        for name in ["replaced", "removed", "edited", "last"] {
            assert_eq!(fs::read_to_string(at(name)).unwrap(), name);
        }
    }
}
