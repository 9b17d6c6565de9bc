//! Records everything in a folder, so that a test can tell later whether anything has changed.

use std::collections::BTreeMap;
use std::fs;

use super::Sandbox;

/// The contents of each file by its relative path, hidden files included. A folder's path ends in a slash, and a
/// link's contents are its target.
pub struct Snapshot(pub BTreeMap<String, Vec<u8>>);

impl Sandbox {
    pub fn snapshot(&self, folder: &str) -> Snapshot {
        let mut found = BTreeMap::new();
        let mut folders = vec![String::new()];
        while let Some(prefix) = folders.pop() {
            for entry in fs::read_dir(self.path(folder).join(&prefix)).unwrap().map(Result::unwrap) {
                let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
                if let Ok(target) = fs::read_link(entry.path()) {
                    found.insert(name, target.into_os_string().into_encoded_bytes());
                } else if entry.path().is_dir() {
                    folders.push(format!("{name}/"));
                    found.insert(name + "/", Vec::new());
                } else {
                    found.insert(name, fs::read(entry.path()).unwrap());
                }
            }
        }
        Snapshot(found)
    }
}

impl Snapshot {
    pub fn names(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    #[track_caller]
    pub fn assert_same(&self, other: &Self) {
        assert_eq!(self.names(), other.names());
        for (name, bytes) in &self.0 {
            assert!(*bytes == other.0[name], "{name} differs");
        }
    }
}
