//! Keeps the files of a build in memory, so that a test need not touch the disk.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::{LastFile, Listing, Manifest, Sink, Unreadable, checksum};
use crate::diagnostic::Result;
use crate::press::export::Writing;

#[derive(Default)]
pub struct MemorySink(Mutex<BTreeMap<String, Vec<u8>>>);

impl MemorySink {
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Unreadable> {
        self.0.lock().unwrap().get(path).cloned().ok_or(Unreadable::Missing("the file is missing"))
    }

    pub fn put(&self, path: &str, bytes: Vec<u8>) {
        self.0.lock().unwrap().insert(path.to_owned(), bytes);
    }

    pub fn manifest(&self) -> Manifest {
        Manifest::parse(&self.read(Manifest::FILE_NAME).unwrap()).unwrap()
    }
}

impl Sink for MemorySink {
    fn url(&self) -> String {
        "memory:///".into()
    }

    fn begin(&mut self, _: &[&str]) -> Result<()> {
        Ok(())
    }

    fn write(&self, path: &str, contents: Writing<'_>) -> Result<()> {
        let mut bytes = Vec::new();
        contents(&mut bytes).unwrap();
        self.put(path, bytes);
        Ok(())
    }

    fn finish(&mut self, listing: Listing, last: Option<LastFile<'_>>) -> Result<()> {
        if let Some(LastFile { path, contents }) = last {
            self.put(path, contents());
        }
        let crc32 = |path: &str| checksum(path, &self.read(path).unwrap());
        self.put(Manifest::FILE_NAME, Manifest::default().succeeded_by(listing, crc32, |_| false).to_json());
        Ok(())
    }
}
