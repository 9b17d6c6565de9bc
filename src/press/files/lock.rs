//! Claims an output directory for one build at a time.

use std::fs::File;
use std::io;
use std::path::Path;

/// Waits until no other build has the lock. It is released when the file is closed, however the process ends.
pub fn lock(directory: &Path) -> io::Result<File> {
    // Windows cannot lock a folder, so a file in the folder is locked instead.
    let file = if cfg!(unix) { File::open(directory) } else { File::create(directory.join(".trikit-lock")) }?;
    file.lock()?;
    Ok(file)
}
