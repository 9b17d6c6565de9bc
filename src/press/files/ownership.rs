//! Tells the files that trikit may replace or remove from those that are somebody's work.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::listed::LARGEST_FILE;
use super::{Manifest, folders, under};
use crate::checksum::Crc32;
use crate::press::export::{MAKERS_MARK, is_unedited_html, is_unedited_pdf};
use crate::world::read_file;

const PIECE: usize = 1 << 16;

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

    /// The checksum of a file, and whether it has the maker's mark. `None` for a link, which no build makes.
    /// It is read bit by bit, since files of hundreds of pictures are looked at side by side.
    fn scan(&self, path: &str) -> Option<(u32, bool)> {
        let is_linked = folders(path).chain([path]).any(|path| under(self.directory, path).is_symlink());
        let at = under(self.directory, path);
        at.metadata().ok().filter(|file| !is_linked && file.is_file() && file.len() <= LARGEST_FILE)?;
        let file = File::open(at).ok()?;
        let mut crc = Crc32::new();
        let mut is_marked = false;
        crc.update(path.as_bytes());
        let mut window = Vec::with_capacity(PIECE + MAKERS_MARK.len());
        loop {
            // The mark may lie across two pieces.
            window.drain(..window.len().saturating_sub(MAKERS_MARK.len()));
            let kept = window.len();
            if (&file).take(PIECE as u64).read_to_end(&mut window).ok()? == 0 {
                return Some((crc.sum(), is_marked));
            }
            crc.update(&window[kept..]);
            is_marked = is_marked || memchr::memmem::find(&window, MAKERS_MARK.as_bytes()).is_some();
        }
    }

    /// The manifest alone is no proof, being editable.
    fn is_listed(&self, path: &str, (crc32, is_marked): (u32, bool)) -> bool {
        is_marked && self.checksums.get(path).is_some_and(|listed| listed.contains(&crc32))
    }

    /// Whether this is as a build that the manifest lists wrote it.
    pub fn may_remove(&self, path: &str) -> bool {
        self.scan(path).is_some_and(|found| self.is_listed(path, found))
    }

    /// Whether nothing is lost when a file with the checksum `new` takes this path.
    pub fn may_replace(&self, path: &str, new: u32) -> bool {
        let at = under(self.directory, path);
        // A PDF can prove itself, as the one in a fresh clone must.
        let proves_itself =
            |name| read_file(&at, LARGEST_FILE).is_ok_and(|bytes| is_unedited_pdf(name, &bytes));
        let is_ours = |found: (u32, bool)| {
            found.0 == new
                || self.is_listed(path, found)
                || path.strip_suffix(".pdf").is_some_and(proves_itself)
                // So can the proof of a first build that failed, which no manifest lists.
                || path.ends_with(".html") && read_file(&at, LARGEST_FILE).is_ok_and(|bytes| is_unedited_html(&bytes))
        };
        at.symlink_metadata().is_err() || self.scan(path).is_some_and(is_ours)
    }
}
