//! Claims an output directory for one build at a time, and leaves no trace of having done so.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::cannot;
use crate::diagnostic::{Diagnostic, Result};

/// Folders that were made for files, and go again if they stay empty.
#[derive(Default)]
pub struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub fn create(&mut self, folder: &Path) -> Result<()> {
        let is_missing = |path: &&Path| *path != Path::new("") && path.symlink_metadata().is_err();
        let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
        self.0.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder).map_err(|error| cannot("make this folder", folder, &error))
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in self.0.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// The system lets go of it when the process ends, however that happens.
pub struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    /// Makes the directory, and waits for any other build to finish with it.
    pub fn acquire(directory: &Path, new_folders: &mut NewFolders) -> Result<Self> {
        let path = directory.join(".trikit-lock");
        let mut retries = 3;
        loop {
            new_folders.create(directory)?;
            let is_foreign =
                || path.symlink_metadata().is_ok_and(|found| !found.is_file() || found.len() > 0);
            // Asked twice, since a lock can be spent between finding it and measuring it.
            if is_foreign() && is_foreign() {
                let error = Diagnostic::new("this is in the place of the build's lock file");
                return Err(error.in_file(&path).hint("move it away"));
            }
            let file = match File::options().write(true).create(true).truncate(false).open(&path) {
                // Another build made the directory, failed, and has just taken it away.
                Err(error) if error.kind() == ErrorKind::NotFound && retries > 0 => {
                    retries -= 1;
                    continue;
                }
                opened => opened.map_err(|error| cannot("write in this folder", directory, &error))?,
            };
            // Some network drives have no locks, and a lone build needs none.
            let _ = file.lock();
            if !file.metadata().is_ok_and(|ours| ours.len() > 0) {
                return Ok(Self { file, path });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A build that is waiting on the removed file must start again, and its length tells it so.
        if fs::remove_file(&self.path).is_ok() {
            let _ = self.file.set_len(1);
        }
    }
}
