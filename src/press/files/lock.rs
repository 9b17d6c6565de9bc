//! Claims an output directory for one build at a time.

use std::fs::File;
use std::io;
use std::path::Path;

/// Waits until no other build has the lock. It is released when the file is closed, however the process ends.
#[cfg(not(windows))]
pub fn lock(directory: &Path) -> io::Result<File> {
    let file = File::open(directory)?;
    file.lock()?;
    Ok(file)
}

/// Windows cannot lock a folder. So this opens a file in it that nobody else may open, and that goes when it is closed.
#[cfg(windows)]
pub fn lock(directory: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    loop {
        match options.open(directory.join(".trikit-lock")) {
            Err(error) if super::is_open_elsewhere(&error) => {
                std::thread::sleep(std::time::Duration::from_millis(50))
            }
            opened => return opened,
        }
    }
}
