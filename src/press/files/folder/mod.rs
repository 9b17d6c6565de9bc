//! The output folder, which a build changes all at once or not at all.

mod obstacles;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::lock::lock;
use super::ownership::Ownership;
use super::staging::{Rename, Staging};
use super::temporary::TemporaryFolders;
use super::{
    LastFile, Listing, Manifest, Sink, cannot, checksum, folders, is_for_machine, under, write_summed,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::piece::Piece;
use crate::press::export::{Format, Writing};
use crate::world::{Disk, World};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Write,
    /// Everything but the writing.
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
    /// What earlier builds have listed.
    former: Manifest,
    /// What is wrong with the former manifest, of which only the sound entries were read.
    damage: Option<Diagnostic>,
    /// What killed builds were about to list. Some of their files may be in place.
    unfinished: Vec<Manifest>,
    /// Set from the beginning of a build to its end, unless it is a dry run.
    hold: Option<Hold>,
    /// Where the files went that stood in the way.
    pub kept: Vec<String>,
}

/// The fields are dropped in this order, so that the next build finds nothing of this one's.
struct Hold {
    staging: Staging,
    folders: TemporaryFolders,
    _lock: File,
}

struct StagedFile {
    /// Where it waits. `None` in a dry run.
    staged: Option<PathBuf>,
    crc32: u32,
}

impl Sink for Folder<'_> {
    /// It is not escaped, since that is how Tabletop Simulator itself writes the address of a local file.
    fn url(&self) -> String {
        let path = self.disk.absolute(self.directory).to_string_lossy().replace(MAIN_SEPARATOR, "/");
        format!("file:///{}/", path.trim_matches('/'))
    }

    fn begin(&mut self, paths: &[&str]) -> Result<()> {
        self.open(paths)?;
        (self.former, self.damage) = Manifest::before_build(&self.at(Manifest::FILE_NAME))?;
        Ok(())
    }

    fn write(&self, path: &str, contents: Writing<'_>) -> Result<()> {
        let crc32 = Cell::new(0);
        let summed =
            |target: &mut dyn io::Write| write_summed(path, contents, target).map(|sum| crc32.set(sum));
        let staged = match &self.hold {
            Some(hold) => hold.staging.write_with(&summed).map(Some),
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

        let mut leftovers = BTreeSet::new();
        for (path, piece, _) in manifests().flat_map(Manifest::listed) {
            let is_input = || self.disk.has_read(&self.at(path));
            if is_outdated(path, piece, &listing) && !written.contains_key(path) && !is_input() {
                leftovers.insert(path);
            }
        }
        let (removed, edited): (Vec<&str>, Vec<&str>) =
            leftovers.iter().partition(|path| ownership.may_remove(path));
        self.warn_of_edited_leftovers(edited);

        let stays =
            |path: &str| !written.contains_key(path) && !leftovers.contains(path) && self.at(path).exists();
        let crc32 = |path: &str| written.get(path).map_or(0, |file| file.crc32);
        let mut manifest = former.succeeded_by(listing, crc32, stays);
        self.diagnostics.warn_all(manifest.mismatches());

        let removal = |path: &&str| Rename { from: None, to: self.at(path), keep_as: None };
        let mut moves: Vec<Rename> = removed.iter().map(removal).collect();
        moves.extend(self.moves(written, &ownership)?);
        let (manifest_path, keep_manifest_as) = self.make_way_for_manifest()?;
        let Some(Hold { staging, .. }) = &self.hold else { return Ok(()) };
        if let Some(LastFile { path, contents }) = last {
            let bytes = contents();
            staging.rewrite(&moves, &self.at(path), &bytes)?;
            manifest.revise(path, checksum(path, &bytes));
        }
        // The manifest moves last, so that it never lists a file that is not there yet.
        moves.push(staging.manifest(&manifest.to_json(), manifest_path, keep_manifest_as)?);
        staging.apply(&moves)?;

        let emptied: BTreeSet<&str> = removed.into_iter().flat_map(folders).collect();
        for folder in emptied.into_iter().rev() {
            // This fails, as it should, if anything is left in the folder.
            let _ = fs::remove_dir(self.at(folder));
        }
        self.hold = None;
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
            hold: None,
            kept: Vec::new(),
        }
    }

    /// Writes one file that belongs to no build, and leaves the manifest alone.
    pub fn put_unlisted(mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.open(&[path])?;
        let moves = self.stage_alone(path, bytes)?;
        self.hold.as_ref().map_or(Ok(()), |hold| hold.staging.apply(&moves))
    }

    /// Replaces one file by what `revise` makes of it. Of the manifest, only that file's checksum changes.
    pub fn revise(mut self, path: &str, revise: impl FnOnce(&[u8]) -> Vec<u8>) -> Result<()> {
        self.begin(&[path])?;
        let bytes = revise(&super::read_listed(self.directory, path).unwrap_or_default());
        let mut moves = self.stage_alone(path, &bytes)?;
        let is_listed = self.former.revise(path, checksum(path, &bytes));
        let manifest_path = self.at(Manifest::FILE_NAME);
        let Some(Hold { staging, .. }) = &self.hold else { return Ok(()) };
        if is_listed && self.damage.is_none() && !manifest_path.is_symlink() {
            moves.push(staging.manifest(&self.former.to_json(), manifest_path, None)?);
        }
        staging.apply(&moves)
    }

    /// Returns the moves that put the file in place. What lies there must prove by itself that it is ours.
    fn stage_alone(&mut self, path: &str, bytes: &[u8]) -> Result<Vec<Rename>> {
        self.write(path, &|target| target.write_all(bytes))?;
        let written = self.take_written();
        self.moves(written, &Ownership::new(self.directory, std::iter::empty()))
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
                return Err(cannot(
                    "make this folder",
                    directory,
                    &io::Error::from(ErrorKind::AlreadyExists),
                ));
            }
            return Ok(());
        }
        let mut folders = TemporaryFolders::default();
        folders.create(directory)?;
        let _lock = lock(directory).map_err(|error| cannot("write in this folder", directory, &error))?;
        // The build that this one waited for may have failed, and taken the directory away again.
        folders.create(directory)?;
        self.unfinished =
            Staging::clear_abandoned(directory).iter().map(|json| Manifest::salvage(json)).collect();
        self.hold = Some(Hold { staging: Staging::new(folders.create_staging(directory)?), folders, _lock });
        Ok(())
    }

    fn at(&self, path: &str) -> PathBuf {
        under(self.directory, path)
    }

    fn take_written(&mut self) -> BTreeMap<String, StagedFile> {
        std::mem::take(self.written.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Whether the new build takes the place of an earlier file of `piece`.
fn is_outdated(path: &str, piece: &Piece, listing: &Listing) -> bool {
    let is_built_as = |format| listing.outdated.contains(&(piece.name.clone(), format));
    match Format::of(path) {
        Some(format) if format != Format::Png || !is_for_machine(path) => is_built_as(format),
        // No --format asks for a machine's own files, so any new build of their piece outdates them.
        _ => [Format::Pdf, Format::Svg, Format::Png].into_iter().any(is_built_as),
    }
}
