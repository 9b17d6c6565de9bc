//! Reads back a file that a manifest lists.

use std::path::Path;

use super::under;
use crate::world::{MEGABYTE, read_file};

/// No file that a build writes is this large.
pub(super) const LARGEST_FILE: u64 = 8 * 1024 * MEGABYTE;

#[derive(Debug)]
pub enum Unreadable {
    Missing(&'static str),
    Damaged(String),
}

/// Reads the file at `path` in `folder`. It must be an ordinary file, and no link may lead out of the folder.
pub fn read_listed(folder: &Path, path: &str) -> Result<Vec<u8>, Unreadable> {
    let real = under(folder, path).canonicalize().map_err(|_| Unreadable::Missing("the file is missing"))?;
    if !folder.canonicalize().is_ok_and(|folder| real.starts_with(folder)) {
        return Err(Unreadable::Missing("it is a link to something outside the folder"));
    } else if !real.is_file() {
        return Err(Unreadable::Missing("it is not an ordinary file"));
    }
    let bytes = read_file(&real, LARGEST_FILE).map_err(|error| Unreadable::Damaged(error.message))?;
    if bytes.is_empty() { Err(Unreadable::Damaged("the file is empty".into())) } else { Ok(bytes) }
}
