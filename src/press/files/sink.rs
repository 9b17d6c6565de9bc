//! A sink takes the files of a build, so that the build need not know where they go.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{FileRecord, MadeFor, PictureRecord, Roster};
use crate::diagnostic::Result;
use crate::piece::Kind;
use crate::press::export::{Format, Writing};

/// Takes the files of one build. Paths are relative, with forward slashes.
///
/// A command uses a [`super::Folder`], and a test may keep the files in memory.
pub trait Sink: Sync {
    /// The address at which another program will find the files, with a closing slash.
    fn url(&self) -> String;

    /// Called once, before the first write, with the path of every file to come.
    fn begin(&mut self, paths: &[&str]) -> Result<()>;

    /// May be called from several threads at once.
    fn write(&self, path: &str, contents: Writing<'_>) -> Result<()>;

    /// Called once all files are written. If it is never called, the build has failed and no file may remain.
    fn finish(&mut self, listing: Listing, last: Option<LastFile<'_>>) -> Result<()>;
}

/// What a build adds to the manifest. The sink fills in the checksums.
pub struct Listing {
    pub made_for: MadeFor,
    pub files: Vec<FileRecord>,
    pub pictures: Vec<PictureRecord>,
    pub roster: Roster,
    /// Pairs of a piece's name and a format. Earlier files that match one are leftovers, unless rewritten.
    pub replaced: BTreeSet<(Arc<str>, Format)>,
    /// The names of the pieces that have new files in any format.
    pub rebuilt: BTreeSet<Arc<str>>,
    /// The kinds of the default pieces among them. Those are what the guide and the whole file show.
    pub rebuilt_defaults: BTreeSet<Kind>,
    /// Whether the guide and every default piece are built.
    pub is_complete: bool,
    /// Whether it only prints again what the latest build made, which so stays the latest.
    pub is_reprint: bool,
}

/// A file that lists the build's warnings, and so can be made only when the sink has given its own.
pub struct LastFile<'a> {
    pub path: &'a str,
    pub contents: &'a dyn Fn() -> Vec<u8>,
}
