//! A command takes all its input from a [`World`]: files, fonts, the clock and the environment.

mod addresses;
mod confined;
mod disk;
mod fonts;
#[cfg(test)]
mod memory;
mod names;
mod text;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::addresses::{address_of, path_in_address};
pub use self::confined::Confined;
pub use self::disk::{Disk, is_own_command_line, read_file};
pub use self::fonts::SystemFonts;
#[cfg(test)]
pub use self::memory::Memory;
pub use self::names::comparable;
pub use self::text::{Decoding, Encoding};
use crate::diagnostic::{Diagnostic, Result, Source};

pub const MEGABYTE: u64 = 1 << 20;

/// The source of every input. A command uses the [`Disk`], and a test may use files that it keeps in memory.
pub trait World: Sync {
    fn exists(&self, path: &Path) -> bool;

    /// The paths of what lies in a folder, or `None` if it is no folder.
    fn list(&self, folder: &Path) -> Option<BTreeSet<PathBuf>>;

    /// The first bytes of a file, by which a huge one can be refused without reading it.
    fn head(&self, path: &Path, length: u64) -> Result<Vec<u8>>;

    /// Refuses a file of more than `limit` bytes. Asking again gives the same bytes.
    fn bytes(&self, path: &Path, limit: u64) -> Result<Arc<Vec<u8>>>;

    /// Like [`Self::bytes`], for a file that is asked for only once, so that the world need not keep a copy.
    fn large_bytes(&self, path: &Path, limit: u64) -> Result<Arc<Vec<u8>>> {
        self.bytes(path, limit)
    }

    /// The path from the root, with no link followed.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// The path from the root, with every link followed, as far as it exists.
    fn real(&self, path: &Path) -> PathBuf {
        self.absolute(path)
    }

    /// Refuses a path that may not be read.
    fn permit(&self, _: &Path) -> Result<()> {
        Ok(())
    }

    /// The date of the build, in seconds since 1970.
    fn date(&self) -> Result<i64>;

    /// The fonts that are installed. A kit may use them wherever they lie.
    fn system_fonts(&self) -> Arc<SystemFonts>;

    /// Resolves a path that is written in `file`. Unless a file has exactly that name, `\` separates folders,
    /// and names match in any case and any Unicode normal form.
    fn beside(&self, file: &Path, name: &str) -> PathBuf {
        let folder = file.parent().unwrap_or(file);
        let path = folder.join(name);
        if self.exists(&path) {
            return path;
        }
        names::find(self, folder, name).unwrap_or_else(|| folder.join(name.replace('\\', "/")))
    }

    /// Up to 1 MB of text in UTF-8.
    fn text(&self, path: &Path) -> Result<Source> {
        self.decoded(path, MEGABYTE, Decoding::UTF_8)
    }

    /// Up to `limit` bytes of text.
    fn decoded(&self, path: &Path, limit: u64, decoding: Decoding) -> Result<Source> {
        let text = decoding.decode(&self.bytes(path, limit)?).map_err(|error| error.in_file(path))?;
        Ok(Source { path: path.to_owned(), text })
    }
}

fn no_such_file(path: &Path) -> Diagnostic {
    Diagnostic::new("there is no such file").in_file(path).hint("check its name and folder")
}

fn too_large(path: &Path, limit: u64) -> Diagnostic {
    Diagnostic::new(format!("this file is larger than the limit of {} MB", limit / MEGABYTE)).in_file(path)
}
