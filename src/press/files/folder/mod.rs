//! Writes a build into the output folder, all at once or not at all.
//!
//! Files wait in a staging folder until the build is complete, and are then moved into place. A file that is
//! in the way is replaced only if trikit wrote it. Any other is kept under another name.

mod leftovers;
mod obstacles;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use self::leftovers::Leftover;
use super::lock::lock;
use super::ownership::Ownership;
use super::staging::{Move, Staging};
use super::temporary::TemporaryFolders;
use super::{LastFile, Listing, Manifest, Sink, cannot, checksum, under, write_summed};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::press::export::Writing;
use crate::world::{Disk, World, address_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Write,
    /// Does everything but change the disk.
    DryRun,
}

/// One build's use of a directory. If it is dropped before it finishes, the directory stays as it was.
pub struct Folder<'a> {
    disk: &'a Disk,
    directory: &'a Path,
    mode: Mode,
    diagnostics: &'a Diagnostics,
    /// The files that wait to be put in place, by their final paths.
    written: Mutex<BTreeMap<String, StagedFile>>,
    /// The manifest that earlier builds left.
    former: Manifest,
    /// What is wrong with the former manifest. If this is set, `former` has only its sound entries.
    damage: Option<Diagnostic>,
    /// The manifests that killed builds were about to put in place. Some of their files may be there already.
    unfinished: Vec<Manifest>,
    /// Set from the beginning of a build to its end, unless it is a dry run.
    claim: Option<Claim>,
    /// The new paths of the files that were moved out of the way.
    pub kept: Vec<String>,
}

/// A build's sole use of the directory. The lock is dropped last, so that the next build finds none of this
/// build's temporary folders.
struct Claim {
    staging: Staging,
    folders: TemporaryFolders,
    _lock: File,
}

struct StagedFile {
    /// Its path in the staging folder. `None` in a dry run.
    staged: Option<PathBuf>,
    crc32: u32,
}

impl Sink for Folder<'_> {
    /// The address is not escaped, since Tabletop Simulator does not escape those of local files either.
    fn url(&self) -> String {
        address_of(&self.disk.absolute(self.directory)) + "/"
    }

    fn begin(&mut self, paths: &[&str]) -> Result<()> {
        self.open(paths)?;
        (self.former, self.damage) = Manifest::before_build(&self.at(Manifest::FILE_NAME))?;
        Ok(())
    }

    fn write(&self, path: &str, contents: Writing<'_>) -> Result<()> {
        let crc32 = Cell::new(0);
        let summed = |target: &mut dyn io::Write| {
            crc32.set(write_summed(path, contents, target)?);
            Ok(())
        };
        let staged = match &self.claim {
            Some(claim) => claim.staging.write_with(&summed).map(Some),
            None => summed(&mut io::sink()).map(|()| None),
        };
        let staged = staged.map_err(|error| cannot("write this file", &self.at(path), &error))?;
        let file = StagedFile { staged, crc32: crc32.get() };
        self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned(), file);
        Ok(())
    }

    /// Puts the written files in place and lists them, and removes the leftovers of earlier builds.
    fn finish(&mut self, listing: Listing, last: Option<LastFile<'_>>) -> Result<()> {
        // An empty file holds the place of the last one, so that whatever is in its way is dealt with too.
        if let Some(last) = &last {
            self.write(last.path, &|_| Ok(()))?;
        }
        let written = self.take_written();
        let former = std::mem::take(&mut self.former);
        let unfinished = std::mem::take(&mut self.unfinished);
        let manifests = || unfinished.iter().chain([&former]);
        let ownership = Ownership::new(self.directory, manifests());

        let leftovers = self.leftovers(manifests(), &listing, &written);
        let (removed, edited): (Vec<&str>, Vec<&str>) =
            leftovers.keys().partition(|path| ownership.may_remove(path));
        self.warn_of_edited_leftovers(edited);
        let stale = removed.iter().copied().filter(|path| leftovers[path] == Leftover::Stale);
        self.note_stale_files(&mut Vec::from_iter(stale));

        let stays = |path: &str| {
            !written.contains_key(path) && !leftovers.contains_key(path) && self.at(path).exists()
        };
        let crc32 = |path: &str| written.get(path).map_or(0, |file| file.crc32);
        let mut manifest = former.succeeded_by(listing, crc32, stays);
        self.diagnostics.warn_all(manifest.mismatches());

        let removal = |path: &&str| Move { from: None, to: self.at(path), keep_as: None };
        let mut moves: Vec<Move> = removed.iter().map(removal).collect();
        moves.extend(self.plan_moves(written, &ownership)?);
        let (manifest_path, keep_manifest_as) = self.make_way_for_manifest()?;
        let Some(Claim { staging, .. }) = &mut self.claim else { return Ok(()) };
        if let Some(LastFile { path, contents }) = last {
            let bytes = contents();
            staging.rewrite(&moves, &under(self.directory, path), &bytes)?;
            manifest.set_checksum(path, checksum(path, &bytes));
        }
        // The manifest moves last, so that it never lists a file that is not there yet.
        moves.push(staging.write_manifest(&manifest.to_json(), manifest_path, keep_manifest_as)?);
        staging.apply(&moves)?;
        self.remove_emptied_folders(&removed);
        self.claim = None;
        Ok(())
    }
}

impl<'a> Folder<'a> {
    pub fn new(disk: &'a Disk, directory: &'a Path, mode: Mode, diagnostics: &'a Diagnostics) -> Self {
        Self {
            disk,
            directory: if directory == Path::new("") { Path::new(".") } else { directory },
            mode,
            diagnostics,
            written: Mutex::default(),
            former: Manifest::default(),
            damage: None,
            unfinished: Vec::new(),
            claim: None,
            kept: Vec::new(),
        }
    }

    /// Writes one file that belongs to no build, and leaves the manifest alone.
    pub fn put_unlisted(mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.open(&[path])?;
        let moves = self.stage_alone(path, bytes)?;
        self.claim.as_mut().map_or(Ok(()), |claim| claim.staging.apply(&moves))
    }

    /// Replaces one file by what `revise` makes of it. Of the manifest, only that file's checksum changes.
    pub fn revise(mut self, path: &str, revise: impl FnOnce(&[u8]) -> Vec<u8>) -> Result<()> {
        self.begin(&[path])?;
        let bytes = revise(&super::read_listed(self.directory, path).unwrap_or_default());
        let mut moves = self.stage_alone(path, &bytes)?;
        let is_listed = self.former.set_checksum(path, checksum(path, &bytes));
        let manifest_path = self.at(Manifest::FILE_NAME);
        let Some(Claim { staging, .. }) = &mut self.claim else { return Ok(()) };
        if is_listed && self.damage.is_none() && !manifest_path.is_symlink() {
            moves.push(staging.write_manifest(&self.former.to_json(), manifest_path, None)?);
        }
        staging.apply(&moves)
    }

    /// Stages one file, and returns the moves that put it in place. No manifest is consulted, so a file in
    /// its way is kept unless its own contents show that trikit wrote it.
    fn stage_alone(&mut self, path: &str, bytes: &[u8]) -> Result<Vec<Move>> {
        self.write(path, &|target| target.write_all(bytes))?;
        let written = self.take_written();
        self.plan_moves(written, &Ownership::new(self.directory, std::iter::empty()))
    }

    /// Makes the directory if there is none, and waits until no other build is using it.
    /// Refuses to go on if one of the `paths` to be written is an input.
    fn open(&mut self, paths: &[&str]) -> Result<()> {
        let directory = self.directory;
        if let Some(input) = paths.iter().map(|path| self.at(path)).find(|path| self.disk.has_read(path)) {
            return Err(Diagnostic::new("this file is an input of the build, which would write over it")
                .in_file(input)
                .hint("choose another folder with --out, or give the file another name"));
        }
        if self.mode == Mode::DryRun {
            if directory.ancestors().any(Path::is_file) {
                let error = io::Error::from(ErrorKind::AlreadyExists);
                return Err(cannot("make this folder", directory, &error));
            }
            return Ok(());
        }
        let mut folders = TemporaryFolders::default();
        folders.create(directory)?;
        let lock = lock(directory).map_err(|error| cannot("write in this folder", directory, &error))?;
        // The build that this one waited for may have failed, and taken the directory away again.
        folders.create(directory)?;
        self.unfinished =
            Staging::clear_abandoned(directory).iter().map(|json| Manifest::salvage(json)).collect();
        let staging = Staging::new(folders.create_staging(directory)?);
        self.claim = Some(Claim { staging, folders, _lock: lock });
        Ok(())
    }

    fn at(&self, path: &str) -> PathBuf {
        under(self.directory, path)
    }

    fn take_written(&mut self) -> BTreeMap<String, StagedFile> {
        std::mem::take(self.written.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}
