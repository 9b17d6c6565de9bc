//! Changes the output directory all at once, or not at all.

mod obstacles;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::lock::lock;
use super::ownership::Ownership;
use super::staging::{Rename, Staging};
use super::temporary::TemporaryFolders;
use super::{
    FileRecord, MadeFor, Manifest, Part, PictureRecord, Roster, cannot, checksum, folders, is_for_machine,
    under, write_summed,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::press::export::{Format, Writing};
use crate::world::Disk;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Write,
    /// Everything but the writing.
    DryRun,
}

/// One build's hold on a directory. Dropped before it is committed, it leaves the directory as it was.
pub struct Output<'a> {
    world: &'a Disk,
    directory: &'a Path,
    /// By final path.
    written: Mutex<BTreeMap<String, StagedFile>>,
    /// What killed builds were about to list. Some of their files may be in place.
    unfinished: Vec<Manifest>,
    /// `None` in a dry run.
    hold: Option<Hold>,
}

struct Hold {
    staging: Staging,
    // Dropped in this order, so that the next build finds nothing of this one's.
    folders: TemporaryFolders,
    _lock: File,
}

struct StagedFile {
    /// Where it waits.
    staged: Option<PathBuf>,
    crc32: u32,
}

/// What a build adds to the manifest.
pub struct Listing {
    pub made_for: MadeFor,
    pub files: Vec<FileRecord>,
    pub pictures: Vec<PictureRecord>,
    pub roster: Roster,
    /// Earlier files of these parts in these formats are leftovers, unless they are written again.
    pub outdated: BTreeSet<(Part, Format)>,
}

/// The manifest that a build finds.
pub struct Former {
    manifest: Manifest,
    damage: Option<Diagnostic>,
}

#[derive(Default)]
pub struct Committed {
    /// Under the directory.
    pub kept: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Output<'a> {
    /// Makes the directory if there is none, and waits until no other build is using it.
    /// Refuses to go on if one of the `paths` to be written is an input.
    pub fn open(world: &'a Disk, directory: &'a Path, paths: &[&str], mode: Mode) -> Result<Self> {
        let directory = if directory == Path::new("") { Path::new(".") } else { directory };
        if let Some(input) = paths.iter().map(|path| under(directory, path)).find(|path| world.has_read(path))
        {
            return Err(Diagnostic::new("this file is an input of the build, which would write over it")
                .in_file(input)
                .hint("choose another folder with --out, or give the file another name"));
        }
        let mut output =
            Self { world, directory, written: Mutex::default(), unfinished: Vec::new(), hold: None };
        if mode == Mode::Write {
            let mut folders = TemporaryFolders::default();
            folders.create(directory)?;
            let _lock = lock(directory).map_err(|error| cannot("write in this folder", directory, &error))?;
            // The build that this one waited for may have failed, and taken the directory away again.
            folders.create(directory)?;
            output.unfinished =
                Staging::clear_abandoned(directory).iter().map(|json| Manifest::salvage(json)).collect();
            output.hold =
                Some(Hold { staging: Staging::new(folders.create_staging(directory)?), folders, _lock });
        } else if directory.ancestors().any(Path::is_file) {
            return Err(cannot("make this folder", directory, &io::Error::from(ErrorKind::AlreadyExists)));
        }
        Ok(output)
    }

    /// `path` is under the directory, with forward slashes. The file gets that name at the commit.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        self.write_with(path, &|target| target.write_all(bytes))
    }

    pub fn write_with(&self, path: &str, writing: Writing<'_>) -> Result<()> {
        let crc32 = Cell::new(0);
        let summed =
            |target: &mut dyn io::Write| write_summed(path, writing, target).map(|sum| crc32.set(sum));
        let staged = match &self.hold {
            Some(hold) => hold.staging.write_with(&summed).map(Some),
            None => summed(&mut io::sink()).map(|()| None),
        };
        let staged = staged.map_err(|error| cannot("write this file", &self.at(path), &error))?;
        let file = StagedFile { staged, crc32: crc32.get() };
        self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned(), file);
        Ok(())
    }

    /// Puts the written files in place, and leaves the manifest alone.
    pub fn commit_unlisted(mut self) -> Result<Committed> {
        let written = self.take_written();
        let mut committed = Committed::default();
        let ownership = Ownership::new(self.directory, std::iter::empty());
        let moves = self.moves(written, &ownership, &mut committed)?;
        self.hold.iter().try_for_each(|hold| hold.staging.apply(&moves))?;
        Ok(committed)
    }

    /// Puts new versions of pictures in place. Of the manifest, only their checksums change.
    pub fn commit_revised(mut self) -> Result<Committed> {
        let Former { mut manifest, damage } = self.former()?;
        let written = self.take_written();
        let mut committed = Committed::default();
        let listed = written.iter().filter(|(path, file)| manifest.revise(path, file.crc32)).count();
        let ownership = Ownership::new(self.directory, std::iter::empty());
        let mut moves = self.moves(written, &ownership, &mut committed)?;
        let (Some(Hold { staging, .. }), to) = (&self.hold, self.at(Manifest::FILE_NAME)) else {
            return Ok(committed);
        };
        if listed > 0 && damage.is_none() && !to.is_symlink() {
            moves.push(staging.manifest(&manifest.to_json(), to, None)?);
        }
        staging.apply(&moves).map(|()| committed)
    }

    /// Reads what earlier builds have listed, which can go on while the files are written.
    pub fn former(&self) -> Result<Former> {
        let (manifest, damage) = Manifest::before_build(&self.at(Manifest::FILE_NAME))?;
        Ok(Former { manifest, damage })
    }

    /// Puts the written files in place and lists them, and removes the leftovers of earlier builds.
    /// `last` is told the warnings of doing so, and may give the final contents of a written picture.
    pub fn commit(
        mut self,
        Former { manifest: former, damage }: Former,
        listing: Listing,
        last: impl FnOnce(&[Diagnostic]) -> Option<(&'static str, Vec<u8>)>,
    ) -> Result<Committed> {
        let written = self.take_written();
        let mut committed = Committed::default();
        let unfinished = std::mem::take(&mut self.unfinished);
        let manifests = || unfinished.iter().chain([&former]);
        let ownership = Ownership::new(self.directory, manifests());

        let is_leftover = |(path, part, _): &(&str, Part, u32)| {
            let is_built_as = |format| listing.outdated.contains(&(*part, format));
            // No --format asks for a machine's own files, which any new build of their piece outdates.
            let is_outdated =
                match Format::of(path).filter(|format| *format != Format::Png || !is_for_machine(path)) {
                    Some(format) => is_built_as(format),
                    None => [Format::Pdf, Format::Svg, Format::Png].into_iter().any(is_built_as),
                };
            is_outdated && !written.contains_key(*path) && !self.world.has_read(&self.at(path))
        };
        let leftovers: BTreeSet<&str> =
            manifests().flat_map(Manifest::listed).filter(is_leftover).map(|it| it.0).collect();
        let (removed, spared): (Vec<&str>, Vec<&str>) =
            leftovers.iter().partition(|path| ownership.may_remove(path));
        committed.warnings.extend(self.spared(spared));

        let stays =
            |path: &str| !written.contains_key(path) && !leftovers.contains(path) && self.at(path).exists();
        let mut manifest =
            former.succeeded_by(listing, |path| written.get(path).map_or(0, |file| file.crc32), stays);
        committed.warnings.extend(manifest.mismatches());

        let mut moves: Vec<_> =
            removed.iter().map(|path| Rename { from: None, to: self.at(path), keep_as: None }).collect();
        moves.extend(self.moves(written, &ownership, &mut committed)?);
        // Last, so that it never lists a file that is not there yet.
        let to = self.make_way(Manifest::FILE_NAME)?;
        let is_kept = damage.is_some() || to.is_symlink();
        committed.warnings.extend(damage);
        let keep_as = is_kept.then(|| self.keep(Manifest::FILE_NAME, &mut committed)).transpose()?;
        let Some(Hold { staging, .. }) = &self.hold else { return Ok(committed) };
        if let Some((path, bytes)) = last(&committed.warnings) {
            staging.rewrite(&moves, &self.at(path), &bytes)?;
            manifest.revise(path, checksum(path, &bytes));
        }
        moves.push(staging.manifest(&manifest.to_json(), to, keep_as)?);
        staging.apply(&moves)?;

        for folder in removed.into_iter().flat_map(folders).collect::<BTreeSet<_>>().into_iter().rev() {
            let _ = fs::remove_dir(self.at(folder));
        }
        Ok(committed)
    }

    fn at(&self, path: &str) -> PathBuf {
        under(self.directory, path)
    }

    fn take_written(&mut self) -> BTreeMap<String, StagedFile> {
        std::mem::take(self.written.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}
