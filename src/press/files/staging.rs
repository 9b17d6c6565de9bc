//! Keeps a build's files in a hidden folder until all are complete, and then moves them into place.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::cannot;
use super::syncing::{Failure, Syncer};
use super::temporary::{self, PART, is_staging, uninterrupted};
use crate::diagnostic::Result;
use crate::press::export::Writing;

const MANIFEST: &str = "manifest.part";

pub struct Staging {
    folder: PathBuf,
    /// The number that names the next file.
    next_number: AtomicUsize,
    syncer: Syncer,
}

/// Adds, replaces or removes one file of the output folder.
pub struct Move {
    /// The staged file to put at `to`, or `None` to leave nothing there.
    pub from: Option<PathBuf>,
    pub to: PathBuf,
    /// The new path of the file that is at `to` now, if that file is to be kept.
    pub keep_as: Option<PathBuf>,
}

impl Staging {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, next_number: AtomicUsize::new(0), syncer: Syncer::start() }
    }

    /// Clears away what killed builds left. Returns the manifests of those that had begun to move files.
    pub fn clear_abandoned(directory: &Path) -> Vec<Vec<u8>> {
        let mut manifests = Vec::new();
        for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
            let folder = entry.path();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) && is_staging(&folder) {
                manifests.extend(fs::read(folder.join(MANIFEST)).ok());
                temporary::remove(&folder);
            }
        }
        manifests
    }

    /// Writes a new file into the staging folder, and returns its path there.
    pub fn write_with(&self, writing: Writing<'_>) -> io::Result<PathBuf> {
        let path = self.unused_path();
        self.write_at(&path, writing)?;
        Ok(path)
    }

    fn write_at(&self, path: &Path, writing: Writing<'_>) -> io::Result<()> {
        uninterrupted(|| writing(&mut File::create(path)?))?;
        self.syncer.add(path.to_owned());
        Ok(())
    }

    /// An error names the file by `final_path`, since the user knows nothing of the staging folder.
    fn write_bytes(&self, staged: &Path, final_path: &Path, bytes: &[u8]) -> Result<()> {
        self.write_at(staged, &|file| file.write_all(bytes))
            .map_err(|error| cannot("write this file", final_path, &error))
    }

    /// Gives new contents to the staged file that one of `moves` will put at `to`.
    pub fn rewrite(&self, moves: &[Move], to: &Path, bytes: &[u8]) -> Result<()> {
        match moves.iter().filter(|step| step.to == to).find_map(|step| step.from.as_ref()) {
            Some(staged) => self.write_bytes(staged, to, bytes),
            None => Ok(()),
        }
    }

    /// Writes the manifest, and returns the move that puts it in place.
    pub fn write_manifest(&self, json: &[u8], to: PathBuf, keep_as: Option<PathBuf>) -> Result<Move> {
        let from = self.folder.join(MANIFEST);
        self.write_bytes(&from, &to, json)?;
        Ok(Move { from: Some(from), to, keep_as })
    }

    fn unused_path(&self) -> PathBuf {
        self.folder.join(format!("{}.{PART}", self.next_number.fetch_add(1, Ordering::Relaxed)))
    }

    /// Makes all the moves. If one fails, those before it are undone.
    ///
    /// The last move is made only once all else is on the disk, so that not even a power cut can leave a
    /// manifest that names a missing or empty file.
    pub fn apply(&mut self, moves: &[Move]) -> Result<()> {
        self.syncer.finish().map_err(|Failure { path, cause }| {
            let step = moves.iter().find(|step| step.from.as_ref() == Some(&path));
            cannot("write this file", step.map_or(&path, |step| &step.to), &cause)
        })?;
        uninterrupted(|| self.make_all(moves))
    }

    fn make_all(&self, moves: &[Move]) -> Result<()> {
        let mut done = Vec::new();
        for (index, step) in moves.iter().enumerate() {
            if index + 1 == moves.len() {
                sync_folders(&moves[..index]);
            }
            match self.make(step) {
                Ok(former) => done.push((former, &step.to)),
                Err(error) => {
                    for (former, path) in done.into_iter().rev() {
                        let _ = match former {
                            Some(former) => fs::rename(former, path),
                            None => fs::remove_file(path),
                        };
                    }
                    return Err(cannot("replace this file", &step.to, &error));
                }
            }
        }
        Ok(())
    }

    /// Makes one move. Returns where the file that was at `to` is now, if there was one.
    fn make(&self, step: &Move) -> io::Result<Option<PathBuf>> {
        let former = self.set_aside(step)?;
        if let Some(from) = &step.from
            && let Err(error) = fs::rename(from, &step.to)
        {
            if let Some(former) = former {
                let _ = fs::rename(former, &step.to);
            }
            return Err(error);
        }
        Ok(former)
    }

    /// Gives the file at `to`, if there is one, another path from which it can be restored.
    fn set_aside(&self, step: &Move) -> io::Result<Option<PathBuf>> {
        if step.to.symlink_metadata().is_err() {
            return Ok(None);
        }
        let former = step.keep_as.clone().unwrap_or_else(|| self.unused_path());
        // A hard link leaves the old file in place until the new one replaces it, so a viewer never finds
        // it missing. On Windows, a viewer that has it open would keep the link from being removed again.
        let may_link = step.from.is_some() && step.keep_as.is_none() && !cfg!(windows);
        if !may_link || fs::hard_link(&step.to, &former).is_err() {
            fs::rename(&step.to, &former)?;
        }
        Ok(Some(former))
    }
}

/// Waits until the new names of the moved files are on the disk. Not every system can do that for a folder.
fn sync_folders(moves: &[Move]) {
    let folders: BTreeSet<&Path> = moves.iter().filter_map(|step| step.to.parent()).collect();
    for folder in folders {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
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
        let mut staging = Staging::new(folders.create_staging(directory.path()).unwrap());
        let staged = || staging.write_with(&|file| file.write_all(b"new")).ok();
        let moves = [
            Move { from: None, to: at("removed"), keep_as: None },
            Move { from: staged(), to: at("replaced"), keep_as: None },
            Move { from: staged(), to: at("added"), keep_as: None },
            Move { from: staged(), to: at("edited"), keep_as: Some(at("kept")) },
            Move { from: Some(at("never written")), to: at("last"), keep_as: None },
        ];
        assert_eq!(staging.apply(&moves).unwrap_err().file, Some(at("last")));
        drop(folders);
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 4);
        for name in ["replaced", "removed", "edited", "last"] {
            assert_eq!(fs::read_to_string(at(name)).unwrap(), name);
        }
    }
}
