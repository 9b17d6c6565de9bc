//! `manifest.json`: what lies where.

use std::io::{self, ErrorKind};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::basis::{self, Basis};
use super::{Entry, Picture};
use crate::diagnostic::{Diagnostic, Result};

const FORMAT: u64 = 1;
const MAX_BYTES: u64 = 512 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifest {
    format: u64,
    #[serde(default)]
    pub(super) latest: Option<Basis>,
    pub files: Vec<Entry>,
    #[serde(default)]
    pub pictures: Vec<Picture>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self { format: FORMAT, latest: None, files: Vec::new(), pictures: Vec::new() }
    }
}

impl Manifest {
    pub const FILE_NAME: &str = "manifest.json";

    /// Every path in it lies under `directory`.
    pub fn read(directory: &Path) -> Result<Self> {
        let path = directory.join(Self::FILE_NAME);
        let unreadable = |error: io::Error| {
            let message = match error.kind() {
                ErrorKind::NotFound if !directory.exists() => "there is no such folder".to_owned(),
                ErrorKind::NotFound => format!("this folder has no {}", Self::FILE_NAME),
                ErrorKind::NotADirectory => "this is not a folder".to_owned(),
                _ => format!("cannot read its {}: {error}", Self::FILE_NAME),
            };
            Diagnostic::new(message)
                .in_file(directory)
                .hint("name a folder that `trikit build` has written to")
        };
        Self::parse(&read_bytes(&path).map_err(unreadable)?).map_err(|error| error.in_file(path))
    }

    pub(super) fn parse(json: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let damaged = |cause: String| {
            Diagnostic::new(format!("this manifest is damaged: {cause}"))
                .hint("run `trikit build` to write it anew")
        };
        let json = without_bom(json);
        let parsed = serde_json::from_slice::<Self>(json);
        let format = match &parsed {
            Ok(manifest) => Some(manifest.format),
            Err(_) => serde_json::from_slice(json).ok().map(|Versioned { format }| format),
        };
        match format {
            Some(0) => return Err(damaged("there is no format 0".to_owned())),
            Some(newer) if newer > FORMAT => {
                let message = format!("this manifest has format {newer}, which needs a newer trikit");
                return Err(
                    Diagnostic::new(message).hint("update trikit, or build the kit again with this one")
                );
            }
            _ => {}
        }
        let manifest = parsed.map_err(|error| damaged(error.to_string()))?;
        if let Some((path, ..)) = manifest.listed().find(|(path, ..)| !stays_inside(path)) {
            return Err(damaged(format!("{path:?} is not a path within its folder")));
        }
        Ok(manifest)
    }

    /// The entries of a damaged manifest that are still sound.
    pub(super) fn salvage(json: &[u8]) -> Self {
        fn sound<T: DeserializeOwned>(list: &Value) -> Vec<T> {
            let is_inside = |entry: &&Value| entry["path"].as_str().is_some_and(stays_inside);
            let entries = list.as_array().into_iter().flatten().filter(is_inside);
            entries.filter_map(|entry| T::deserialize(entry).ok()).collect()
        }
        let json: Value = serde_json::from_slice(without_bom(json)).unwrap_or_default();
        Self { files: sound(&json["files"]), pictures: sound(&json["pictures"]), ..Self::default() }
    }

    /// Whether this is sound JSON of some other program, as a web site's `manifest.json` is.
    pub(super) fn is_foreign(json: &[u8]) -> bool {
        let keys = serde_json::from_slice::<serde_json::Map<String, Value>>(without_bom(json));
        keys.is_ok_and(|keys| !keys.is_empty() && !keys.contains_key("format") && !keys.contains_key("files"))
    }

    /// The path, piece and checksum of every file and picture.
    pub(super) fn listed(&self) -> impl Iterator<Item = (&str, &str, u32)> {
        let files = self.files.iter().map(|file| (&*file.path, &*file.piece, file.crc32));
        files.chain(self.pictures.iter().map(|picture| (&*picture.path, &*picture.piece, picture.crc32)))
    }

    /// Warnings about files that were made for another kit or size than those of the latest build.
    pub fn mismatches(&self) -> Vec<Diagnostic> {
        let Some(latest) = &self.latest else { return Vec::new() };
        let files = self.files.iter().map(|file| (&*file.path, &*file.piece, file.basis()));
        let pictures =
            self.pictures.iter().map(|picture| (&*picture.path, &*picture.piece, picture.made_for));
        basis::mismatches(latest, files.chain(pictures))
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        let mut json = Vec::new();
        let mut serializer = serde_json::Serializer::with_formatter(&mut json, LinePerEntry::default());
        self.serialize(&mut serializer).expect("a manifest is plain data");
        json.push(b'\n');
        json
    }
}

/// Refuses devices and pipes, which would never end.
pub(super) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    match std::fs::metadata(path)? {
        found if !found.is_file() => Err(io::Error::other("it is not a file")),
        found if found.len() > MAX_BYTES => Err(ErrorKind::FileTooLarge.into()),
        _ => std::fs::read(path),
    }
}

fn without_bom(json: &[u8]) -> &[u8] {
    json.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(json)
}

/// On every system: backslashes and drive letters lead out of a folder on some.
fn stays_inside(path: &str) -> bool {
    let is_odd = |c: char| c.is_control() || matches!(c, '\\' | ':');
    path.split('/').all(|part| !matches!(part, "" | "." | "..") && !part.contains(is_odd))
}

/// Starts a line for each object in a list: each file, page and item.
#[derive(Default)]
struct LinePerEntry {
    /// For each open value, whether it is a list.
    open: Vec<bool>,
}

impl serde_json::ser::Formatter for LinePerEntry {
    fn begin_array<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open.push(true);
        writer.write_all(b"[")
    }

    fn end_array<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open.pop();
        writer.write_all(b"]")
    }

    fn begin_object<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        if self.open.last() == Some(&true) {
            write!(writer, "\n{:1$}", "", self.open.len())?;
        }
        self.open.push(false);
        writer.write_all(b"{")
    }

    fn end_object<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open.pop();
        writer.write_all(b"}")
    }
}
