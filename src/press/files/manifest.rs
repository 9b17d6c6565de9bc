//! Reads and updates `manifest.json`, which lists the files of an output folder and what is on their pages.
//!
//! `check` learns from it what each file should show, and the next build which files it may replace.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{FileRecord, Listing, MadeFor, PictureRecord, Roster, RosterId, made_for};
use crate::diagnostic::{Diagnostic, Result};
use crate::piece::Piece;
use crate::world::{MEGABYTE, read_file};

const FORMAT: u64 = 1;
const MAX_BYTES: u64 = 512 * MEGABYTE;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifest {
    format: u64,
    /// What the latest build was made for.
    #[serde(default)]
    latest: Option<MadeFor>,
    pub files: Vec<FileRecord>,
    #[serde(default)]
    pub pictures: Vec<PictureRecord>,
    /// A roster for each build that has a file here.
    #[serde(default)]
    pub rosters: BTreeMap<RosterId, Roster>,
}

/// What the entries of `files` and of `pictures` have in common.
pub(super) struct ListedFile<'a> {
    pub path: &'a str,
    pub piece: &'a Piece,
    pub crc32: u32,
    pub made_for: MadeFor,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            format: FORMAT,
            latest: None,
            files: Vec::new(),
            pictures: Vec::new(),
            rosters: BTreeMap::new(),
        }
    }
}

impl Manifest {
    pub const FILE_NAME: &str = "manifest.json";

    /// Reads the manifest of `directory`. Refuses one with a path that leads out of the directory.
    pub fn read(directory: &Path) -> Result<Self> {
        let path = directory.join(Self::FILE_NAME);
        let unreadable = |error: Diagnostic| {
            let message = match directory.metadata() {
                Err(_) => "there is no such folder".to_owned(),
                Ok(found) if !found.is_dir() => "this is not a folder".to_owned(),
                Ok(_) if !path.exists() => format!("this folder has no {}", Self::FILE_NAME),
                Ok(_) => format!("cannot read its {}: {}", Self::FILE_NAME, error.message),
            };
            Diagnostic::new(message)
                .in_file(directory)
                .hint("name a folder that `trikit build` has written to")
        };
        Self::parse(&read_file(&path, MAX_BYTES).map_err(unreadable)?).map_err(|error| error.in_file(path))
    }

    /// Reads a manifest that was kept without its folder.
    pub fn read_file(path: &Path) -> Result<Self> {
        Self::parse(&read_file(path, MAX_BYTES)?).map_err(|error| error.in_file(path))
    }

    pub(super) fn parse(json: &[u8]) -> Result<Self> {
        let damaged = |cause: String| {
            Diagnostic::new(format!("this manifest is damaged: {cause}"))
                .hint("run `trikit build` to write it anew")
        };
        let manifest = match serde_json::from_slice::<Self>(without_bom(json)) {
            Ok(manifest) if manifest.format == FORMAT => manifest,
            other => {
                refuse_later_format(json)?;
                return Err(damaged(match other {
                    Ok(_) => "there is no format 0".to_owned(),
                    Err(error) => error.to_string(),
                }));
            }
        };
        if let Some(path) = manifest.listed().map(|file| file.path).find(|path| !stays_inside(path)) {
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
        let rosters: BTreeMap<RosterId, Roster> =
            Deserialize::deserialize(&json["rosters"]).unwrap_or_default();
        let mut files: Vec<FileRecord> = sound(&json["files"]);
        // Without its roster, a file can still be compared with its checksum.
        for file in &mut files {
            file.roster = file.roster.take().filter(|id| rosters.contains_key(id));
        }
        Self { files, pictures: sound(&json["pictures"]), rosters, ..Self::default() }
    }

    /// Whether this is sound JSON of some other program, as a web site's `manifest.json` is.
    fn is_foreign(json: &[u8]) -> bool {
        let keys = serde_json::from_slice::<serde_json::Map<String, Value>>(without_bom(json));
        keys.is_ok_and(|keys| !keys.is_empty() && !keys.contains_key("format") && !keys.contains_key("files"))
    }

    /// Reads the manifest that a build is about to replace. If it is damaged, its sound entries are
    /// returned with a warning, since the build will mend it.
    pub(super) fn before_build(path: &Path) -> Result<(Self, Option<Diagnostic>)> {
        if !path.exists() {
            return Ok((Self::default(), None));
        }
        let json = read_file(path, MAX_BYTES).unwrap_or_default();
        match Self::parse(&json) {
            Ok(manifest) => Ok((manifest, None)),
            Err(_) if Self::is_foreign(&json) => {
                Err(Diagnostic::new("this file belongs to another program, and a build would replace it")
                    .in_file(path)
                    .hint("choose another folder with --out"))
            }
            Err(damage) => {
                refuse_later_format(&json).map_err(|refusal| refusal.in_file(path))?;
                let hint = "the build writes it anew; older files that it does not list are left alone";
                Ok((Self::salvage(&json), Some(damage.in_file(path).hint(hint))))
            }
        }
    }

    /// The manifest after a build: its own files, and those of this one that stay.
    pub(super) fn succeeded_by(
        &self,
        build: Listing,
        crc32: impl Fn(&str) -> u32,
        stays: impl Fn(&str) -> bool,
    ) -> Self {
        let id = build.roster.id();
        let mut files = build.files;
        for file in &mut files {
            file.crc32 = crc32(&file.path);
            file.roster = Some(id.clone());
        }
        files.extend(self.files.iter().filter(|file| stays(&file.path)).cloned());

        let mut pictures = build.pictures;
        for picture in &mut pictures {
            picture.crc32 = crc32(&picture.path);
        }
        for picture in self.pictures.iter().filter(|picture| stays(&picture.path)) {
            let lies_on = picture.lies_on.clone().filter(|page| stays(&page.file));
            pictures.push(PictureRecord { lies_on, ..picture.clone() });
        }

        let is_used = |id: &RosterId| files.iter().any(|file| file.roster.as_ref() == Some(id));
        let former = self.rosters.iter().filter(|(other, _)| **other != id && is_used(other));
        let mut rosters: BTreeMap<_, _> = former.map(|(id, roster)| (id.clone(), roster.clone())).collect();
        if is_used(&id) {
            rosters.insert(id, build.roster);
        }
        let latest = if build.is_reprint { self.latest.clone() } else { Some(build.made_for) };
        Self { format: FORMAT, latest, files, pictures, rosters }
    }

    /// Gives the picture at `path` a new checksum. Returns whether it is listed.
    pub(super) fn set_checksum(&mut self, path: &str, crc32: u32) -> bool {
        let Some(picture) = self.pictures.iter_mut().find(|it| it.path == path) else { return false };
        picture.crc32 = crc32;
        true
    }

    /// Every file, and then every picture.
    pub(super) fn listed(&self) -> impl Iterator<Item = ListedFile<'_>> {
        let files = self.files.iter().map(|file| ListedFile {
            path: &file.path,
            piece: &file.piece,
            crc32: file.crc32,
            made_for: file.made_for(),
        });
        let pictures = self.pictures.iter().map(|picture| ListedFile {
            path: &picture.path,
            piece: &picture.piece,
            crc32: picture.crc32,
            made_for: picture.made_for.clone(),
        });
        files.chain(pictures)
    }

    /// Warnings about files that were made for another job, size or method than those of the latest build.
    pub fn mismatches(&self) -> Vec<Diagnostic> {
        let Some(latest) = &self.latest else { return Vec::new() };
        made_for::mismatches(latest, self.listed())
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        let mut json = serde_json::to_vec(self).expect("a manifest is plain data");
        json.push(b'\n');
        json
    }
}

/// A later trikit's manifest is not damaged, and its folder holds files that this one cannot judge.
fn refuse_later_format(json: &[u8]) -> Result<()> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    match serde_json::from_slice(without_bom(json)) {
        Ok(Versioned { format }) if format > FORMAT => {
            Err(Diagnostic::new(format!("this manifest has format {format}, which needs a newer trikit"))
                .hint("update trikit, or build into another folder with --out"))
        }
        _ => Ok(()),
    }
}

fn without_bom(json: &[u8]) -> &[u8] {
    json.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(json)
}

/// Whether `path` stays inside its folder on every system. On Windows, a backslash or a colon may lead out.
fn stays_inside(path: &str) -> bool {
    let is_odd = |c: char| c.is_control() || matches!(c, '\\' | ':');
    path.split('/').all(|part| !matches!(part, "" | "." | "..") && !part.contains(is_odd))
}
