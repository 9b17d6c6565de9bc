//! Makes folders that are removed again when a build ends, even if a signal ends it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use super::cannot;
use crate::diagnostic::Result;

pub const STAGING_PREFIX: &str = ".trikit-staging-";
/// The extension of every file in a staging folder, so that nobody takes a half-written one for a PDF.
pub const PART: &str = "part";

/// The temporary folders of every build in this process. Each comes after the folder that it lies in.
static ALL: RwLock<Vec<PathBuf>> = RwLock::new(Vec::new());

/// The folders made for one build. On drop, a staging folder is emptied, and then every empty one is removed.
#[derive(Default)]
pub struct TemporaryFolders(Vec<PathBuf>);

impl TemporaryFolders {
    /// Makes `folder` and those above it, if they are not there.
    pub fn create(&mut self, folder: &Path) -> Result<()> {
        let is_missing = |path: &&Path| *path != Path::new("") && path.symlink_metadata().is_err();
        let mut missing: Vec<PathBuf> =
            folder.ancestors().take_while(is_missing).map(Path::to_owned).collect();
        missing.reverse();
        let mut all = ALL.write().unwrap_or_else(PoisonError::into_inner);
        all.extend_from_slice(&missing);
        self.0.extend(missing);
        fs::create_dir_all(folder).map_err(|error| cannot("make this folder", folder, &error))
    }

    pub fn create_staging(&mut self, directory: &Path) -> Result<PathBuf> {
        let mut all = ALL.write().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(directory);
        let folder = folder.map_err(|error| cannot("write in this folder", directory, &error))?.keep();
        all.push(folder.clone());
        self.0.push(folder.clone());
        Ok(folder)
    }
}

impl Drop for TemporaryFolders {
    fn drop(&mut self) {
        let mut all = ALL.write().unwrap_or_else(PoisonError::into_inner);
        for folder in self.0.iter().rev() {
            remove(folder);
        }
        all.retain(|folder| !self.0.contains(folder));
    }
}

pub fn is_staging(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(STAGING_PREFIX))
}

/// Removes a folder if it is empty, or is a staging folder with nothing but staged files.
pub fn remove(folder: &Path) {
    if is_staging(folder) {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == PART)) {
            let _ = fs::remove_file(path);
        }
    }
    let _ = fs::remove_dir(folder);
}

/// Runs `work`, and makes a signal wait until it is done. Making a temporary folder in it would deadlock.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = ALL.read().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// From now on, SIGINT and SIGTERM remove the temporary folders before they end the process.
pub fn clear_up_on_signals() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            for signal in &mut signals {
                let all = ALL.write().unwrap_or_else(PoisonError::into_inner);
                for folder in all.iter().rev() {
                    remove(folder);
                }
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
}
