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

/// How many bytes of a file are read at a time.
const CHUNK: usize = 1 << 16;

pub struct Ownership<'a> {
    directory: &'a Path,
    /// The checksums that the manifests list for each path.
    checksums: HashMap<&'a str, Vec<u32>>,
}

/// What reading a file tells of its origin.
#[derive(Clone, Copy)]
struct Scan {
    crc32: u32,
    has_makers_mark: bool,
}

impl<'a> Ownership<'a> {
    pub fn new(directory: &'a Path, manifests: impl Iterator<Item = &'a Manifest>) -> Self {
        let mut checksums: HashMap<_, Vec<_>> = HashMap::new();
        for file in manifests.flat_map(Manifest::listed) {
            checksums.entry(file.path).or_default().push(file.crc32);
        }
        Self { directory, checksums }
    }

    /// Returns `None` for what no build makes, such as a link, and for a file that cannot be read.
    /// The file is read in chunks, since many large files may be scanned at once.
    fn scan(&self, path: &str) -> Option<Scan> {
        let is_linked = folders(path).chain([path]).any(|path| under(self.directory, path).is_symlink());
        let full_path = under(self.directory, path);
        let metadata = full_path.metadata().ok()?;
        if is_linked || !metadata.is_file() || metadata.len() > LARGEST_FILE {
            return None;
        }
        let file = File::open(full_path).ok()?;
        let mut crc = Crc32::new();
        let mut has_makers_mark = false;
        crc.update(path.as_bytes());
        let mut window = Vec::with_capacity(CHUNK + MAKERS_MARK.len());
        loop {
            // The end of the last chunk is kept, since the mark may lie across two chunks.
            window.drain(..window.len().saturating_sub(MAKERS_MARK.len()));
            let kept = window.len();
            if (&file).take(CHUNK as u64).read_to_end(&mut window).ok()? == 0 {
                return Some(Scan { crc32: crc.sum(), has_makers_mark });
            }
            crc.update(&window[kept..]);
            has_makers_mark =
                has_makers_mark || memchr::memmem::find(&window, MAKERS_MARK.as_bytes()).is_some();
        }
    }

    /// A listed checksum is not enough without the maker's mark, since anyone can edit a manifest.
    fn is_listed(&self, path: &str, scan: Scan) -> bool {
        scan.has_makers_mark && self.checksums.get(path).is_some_and(|listed| listed.contains(&scan.crc32))
    }

    /// Whether the file's own contents show that it is unedited. This is needed where no manifest lists it:
    /// for the PDF in a fresh clone, and for the proof of a first build that failed.
    fn is_sealed(&self, path: &str) -> bool {
        let read = || read_file(&under(self.directory, path), LARGEST_FILE);
        match path.strip_suffix(".pdf") {
            Some(name) => read().is_ok_and(|bytes| is_unedited_pdf(name, &bytes)),
            None => path.ends_with(".html") && read().is_ok_and(|bytes| is_unedited_html(&bytes)),
        }
    }

    /// Whether a manifest lists this file, and it is unchanged since.
    pub fn may_remove(&self, path: &str) -> bool {
        self.scan(path).is_some_and(|scan| self.is_listed(path, scan))
    }

    /// Whether nothing is lost when a file with the checksum `new` takes this path.
    pub fn may_replace(&self, path: &str, new: u32) -> bool {
        if under(self.directory, path).symlink_metadata().is_err() {
            return true;
        }
        self.scan(path)
            .is_some_and(|scan| scan.crc32 == new || self.is_listed(path, scan) || self.is_sealed(path))
    }
}
