//! Tells the files that trikit may replace or remove from those that are somebody's work.

use std::collections::HashMap;
use std::path::Path;

use super::listed::LARGEST_FILE;
use super::{Manifest, checksum, folders, under};
use crate::press::export::{MAKERS_MARK, is_unedited_html, is_unedited_pdf};
use crate::world::read_file;

pub struct Ownership<'a> {
    directory: &'a Path,
    /// What builds have written under each path.
    checksums: HashMap<&'a str, Vec<u32>>,
}

impl<'a> Ownership<'a> {
    pub fn new(directory: &'a Path, manifests: impl Iterator<Item = &'a Manifest>) -> Self {
        let mut checksums: HashMap<_, Vec<_>> = HashMap::new();
        manifests
            .flat_map(Manifest::listed)
            .for_each(|(path, _, crc32)| checksums.entry(path).or_default().push(crc32));
        Self { directory, checksums }
    }

    /// `None` for a link, which no build makes.
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let is_linked = folders(path).chain([path]).any(|path| under(self.directory, path).is_symlink());
        read_file(&under(self.directory, path), LARGEST_FILE).ok().filter(|_| !is_linked)
    }

    /// The manifest alone is no proof, being editable.
    fn is_listed(&self, path: &str, bytes: &[u8], crc32: u32) -> bool {
        self.checksums.get(path).is_some_and(|listed| listed.contains(&crc32))
            && memchr::memmem::find(bytes, MAKERS_MARK.as_bytes()).is_some()
    }

    /// Whether this is as a build that the manifest lists wrote it.
    pub fn may_remove(&self, path: &str) -> bool {
        self.read(path).is_some_and(|bytes| self.is_listed(path, &bytes, checksum(path, &bytes)))
    }

    /// Whether nothing is lost when a file with the checksum `new` takes this path.
    pub fn may_replace(&self, path: &str, new: u32) -> bool {
        let is_ours = |bytes: Vec<u8>| {
            let crc32 = checksum(path, &bytes);
            // A PDF can prove itself, as the one in a fresh clone must.
            let proves_itself = |name| is_unedited_pdf(name, &bytes);
            crc32 == new
                || self.is_listed(path, &bytes, crc32)
                || path.strip_suffix(".pdf").is_some_and(proves_itself)
                // So can the proof of a first build that failed, which no manifest lists.
                || path.ends_with(".html") && is_unedited_html(&bytes)
        };
        under(self.directory, path).symlink_metadata().is_err() || self.read(path).is_some_and(is_ours)
    }
}
