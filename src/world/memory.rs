//! Gives a test its input files from memory, so that it need not touch the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{SystemFonts, World, no_such_file, too_large};
use crate::diagnostic::Result;

#[derive(Default, Clone)]
pub struct Memory {
    files: BTreeMap<PathBuf, Arc<Vec<u8>>>,
}

impl Memory {
    pub fn with(mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.into(), Arc::new(contents.into()));
        self
    }
}

impl World for Memory {
    fn exists(&self, path: &Path) -> bool {
        self.files.keys().any(|file| file.starts_with(path))
    }

    fn list(&self, folder: &Path) -> Option<BTreeSet<PathBuf>> {
        let names = self.files.keys().filter_map(|file| file.strip_prefix(folder).ok()?.iter().next());
        let entries: BTreeSet<PathBuf> = names.map(|name| folder.join(name)).collect();
        (!entries.is_empty()).then_some(entries)
    }

    fn head(&self, path: &Path, length: u64) -> Result<Vec<u8>> {
        Ok(self.bytes(path, u64::MAX)?.iter().copied().take(length as usize).collect())
    }

    fn bytes(&self, path: &Path, limit: u64) -> Result<Arc<Vec<u8>>> {
        let bytes = self.files.get(path).ok_or_else(|| no_such_file(path))?;
        if bytes.len() as u64 > limit {
            return Err(too_large(path, limit));
        }
        Ok(bytes.clone())
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        Path::new("/").join(path)
    }

    fn system_fonts(&self) -> Arc<SystemFonts> {
        Arc::default()
    }

    fn date(&self) -> Result<i64> {
        Ok(0)
    }
}
