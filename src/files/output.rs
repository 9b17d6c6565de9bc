//! Changes the output directory all at once, or not at all.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::basis::subject;
use super::lock::{Lock, NewFolders};
use super::manifest::read_bytes;
use super::staging::{Move, Staging};
use super::{Entry, Manifest, Picture, cannot, checksum};
use crate::diagnostic::{Diagnostic, Result};
use crate::export::MAKERS_MARK;

/// One build's hold on a directory. Dropped before [`Output::commit`], it leaves the directory as it was.
pub struct Output {
    directory: PathBuf,
    /// By final path: where the file waits, and its checksum.
    written: Mutex<BTreeMap<String, (PathBuf, u32)>>,
    retired: Mutex<Vec<String>>,
    /// What killed builds were about to list. Some of their files may be in place.
    unfinished: Vec<Manifest>,
    // Dropped in this order, each emptying the directory for the next.
    staging: Staging,
    _lock: Lock,
    new_folders: NewFolders,
}

impl Output {
    /// Makes the directory if there is none, and waits until no other build is using it.
    pub fn open(directory: &Path) -> Result<Self> {
        let directory = if directory == Path::new("") { Path::new(".") } else { directory };
        let mut new_folders = NewFolders::default();
        let lock = Lock::acquire(directory, &mut new_folders)?;
        let unfinished =
            Staging::clear_abandoned(directory).iter().map(|json| Manifest::salvage(json)).collect();
        Ok(Self {
            directory: directory.to_owned(),
            written: Mutex::default(),
            retired: Mutex::default(),
            unfinished,
            staging: Staging::create(directory)?,
            _lock: lock,
            new_folders,
        })
    }

    /// `path` is under the directory, with forward slashes. The file gets that name at the commit.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let staged = self.staging.unused_path();
        fs::write(&staged, bytes).map_err(|error| cannot("write this file", &self.at(path), &error))?;
        let file = (staged, checksum(path, bytes));
        self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned(), file);
        Ok(())
    }

    /// Makes leftovers of a piece's files, although this build writes none in their place.
    pub fn retire(&self, piece: &str) {
        self.retired.lock().unwrap_or_else(PoisonError::into_inner).push(piece.to_owned());
    }

    /// Puts the written files in place and lists them, one entry each. Removes what earlier builds wrote for
    /// the same pieces in these `formats`, which are extensions. Returns warnings.
    pub fn commit(mut self, entries: Vec<Entry>, formats: &[&str]) -> Result<Vec<Diagnostic>> {
        let written = std::mem::take(self.written.get_mut().unwrap_or_else(PoisonError::into_inner));
        let retired = std::mem::take(self.retired.get_mut().unwrap_or_else(PoisonError::into_inner));
        let mut warnings = Vec::new();
        let former = self.former_manifest(&mut warnings)?;

        let pieces = entries.iter().map(|entry| &entry.piece).chain(&retired);
        let mut rebuilt: BTreeSet<_> =
            pieces.flat_map(|piece| formats.iter().map(|format| (&**piece, *format))).collect();
        rebuilt.extend(entries.iter().map(|entry| (&*entry.piece, extension(&entry.path))));
        let known = self.unfinished.iter().chain([&former]).flat_map(Manifest::listed);
        let mut leftovers: BTreeMap<String, bool> = BTreeMap::new();
        for (path, piece, crc32) in known {
            if !written.contains_key(path) && rebuilt.contains(&(piece, extension(path))) {
                *leftovers.entry(path.to_owned()).or_default() |= self.is_ours(path, crc32);
            }
        }
        warnings.extend(self.spared(&leftovers));

        let stays = |path: &str| {
            !written.contains_key(path) && !leftovers.contains_key(path) && self.at(path).exists()
        };
        let mut manifest = listing(entries, |path| written.get(path).map_or(0, |(_, crc32)| *crc32));
        manifest.files.extend(former.files.into_iter().filter(|file| stays(&file.path)));
        manifest.pictures.extend(former.pictures.into_iter().filter(|picture| stays(&picture.path)));
        warnings.extend(manifest.mismatches());

        let removed: Vec<&str> =
            leftovers.iter().filter(|(_, ours)| **ours).map(|(path, _)| &**path).collect();
        let mut moves: Vec<_> = removed.iter().map(|path| Move { from: None, to: self.at(path) }).collect();
        for (path, (staged, _)) in written {
            moves.push(Move { from: Some(staged), to: self.make_way(&path)? });
        }
        // Last, so that it never lists a file that is not there yet.
        let (from, to) = (self.staging.manifest_path(), self.make_way(Manifest::FILE_NAME)?);
        fs::write(&from, manifest.to_json()).map_err(|error| cannot("write this file", &to, &error))?;
        moves.push(Move { from: Some(from), to });
        self.staging.apply(&moves)?;

        for folder in removed.into_iter().flat_map(folders).collect::<BTreeSet<_>>().into_iter().rev() {
            let _ = fs::remove_dir(self.at(folder));
        }
        Ok(warnings)
    }

    fn at(&self, path: &str) -> PathBuf {
        path.split('/').fold(self.directory.clone(), |path, part| path.join(part))
    }

    /// A manifest that cannot be read is no reason to refuse the build that would replace it.
    fn former_manifest(&self, warnings: &mut Vec<Diagnostic>) -> Result<Manifest> {
        let path = self.at(Manifest::FILE_NAME);
        let json = match read_bytes(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Manifest::default()),
            read => read.unwrap_or_default(),
        };
        Manifest::parse(&json).or_else(|fault| {
            if Manifest::is_foreign(&json) {
                let error =
                    Diagnostic::new("this file belongs to another program, and a build would replace it");
                return Err(error.in_file(&path).hint("choose another folder with --out"));
            }
            warnings.push(
                fault
                    .in_file(&path)
                    .hint("it has been written anew; older files that it does not list are left alone"),
            );
            Ok(Manifest::salvage(&json))
        })
    }

    /// Whether this is a file that a build wrote under this name. The manifest alone is no proof, being editable.
    fn is_ours(&self, path: &str, crc32: u32) -> bool {
        let is_link = |path: &str| self.at(path).is_symlink();
        let is_untouched = |bytes: Vec<u8>| {
            checksum(path, &bytes) == crc32 && memchr::memmem::find(&bytes, MAKERS_MARK.as_bytes()).is_some()
        };
        !is_link(path) && !folders(path).any(is_link) && read_bytes(&self.at(path)).is_ok_and(is_untouched)
    }

    fn spared(&self, leftovers: &BTreeMap<String, bool>) -> Option<Diagnostic> {
        let changed = leftovers.iter().filter(|(path, ours)| !**ours && self.at(path).exists());
        let paths: Vec<&str> = changed.map(|(path, _)| &**path).collect();
        (!paths.is_empty()).then(|| {
            Diagnostic::new(format!("{} left over from an earlier build, and changed since", subject(&paths)))
                .hint("trikit removes only files that are as it wrote them; delete what you do not need")
        })
    }

    /// Sees that a file can take this path, and returns it in full.
    fn make_way(&mut self, path: &str) -> Result<PathBuf> {
        let in_the_way = |what: &str, path: &Path| {
            Err(Diagnostic::new(what).in_file(path).hint("move it away, or choose another folder with --out"))
        };
        for folder in folders(path) {
            let folder = self.at(folder);
            match folder.symlink_metadata() {
                Ok(found) if found.is_dir() => {}
                Ok(found) if found.is_symlink() => {
                    return in_the_way(
                        "this is a link, and a build writes only inside its own folder",
                        &folder,
                    );
                }
                Ok(_) => {
                    return in_the_way(
                        "this file is in the place of a folder that the build writes",
                        &folder,
                    );
                }
                Err(_) => self.new_folders.create(&folder)?,
            }
        }
        let path = self.at(path);
        if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            return in_the_way("this folder is in the place of a file that the build writes", &path);
        }
        Ok(path)
    }
}

/// The manifest of one build.
fn listing(entries: Vec<Entry>, crc32_of: impl Fn(&str) -> u32) -> Manifest {
    let mut manifest = Manifest::default();
    manifest.latest = entries.first().map(Entry::basis);
    for entry in entries {
        let crc32 = crc32_of(&entry.path);
        if entry.pages.is_empty() {
            let made_for = entry.basis();
            manifest.pictures.push(Picture { path: entry.path, piece: entry.piece, crc32, made_for });
        } else {
            manifest.files.push(Entry { crc32, ..entry });
        }
    }
    manifest
}

fn extension(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The folders on the way to a file, from the outermost.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}
