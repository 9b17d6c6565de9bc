//! Reads written files back. The manifest says what was meant; the verdict comes from the pages.

mod binding;
mod booklet;
mod cards;
mod cuts;
mod expected;
mod paper;
mod pdf;
mod pixels;
mod png;
mod products;
mod report;
mod search;
mod tiles;
mod vet;

use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;

use self::expected::Expected;
use self::report::Location;
pub use self::report::{Fault, Report, Rule};
use self::search::PageReading;
use super::export::Format;
use super::files::{FileRecord, Manifest, PictureRecord, Roster, RosterId, Unreadable, Variant, checksum};
use super::job::FaceId;
use super::progress::Progress;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::piece::{Kind, Piece};

/// Gives the contents of a file that the manifest lists, by its path.
pub type Files<'a> = &'a (dyn Fn(&str) -> Result<Vec<u8>, Unreadable> + Sync);

/// One file, read by itself.
#[derive(Default)]
struct FileReading {
    /// `None` if the file could not be read.
    page_count: Option<usize>,
    /// Those that could be judged. Any other is taken to be as it was meant.
    pages: Vec<PageReading>,
    faults: Vec<Fault>,
    notes: Vec<String>,
    warnings: Vec<Diagnostic>,
}

impl FileReading {
    fn failed(fault: Fault) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }

    /// Takes in the reading of its next pages.
    fn append(&mut self, pages: Self) {
        self.pages.extend(pages.pages);
        self.faults.extend(pages.faults);
        self.notes.extend(pages.notes);
        self.warnings.extend(pages.warnings);
    }
}

/// What the readers of all files have in common.
struct Shared<'a> {
    progress: &'a dyn Progress,
    sound_pages: pdf::SoundPages,
}

struct File<'a> {
    expected: Expected<'a>,
    reading: FileReading,
}

impl File<'_> {
    fn record(&self) -> &FileRecord {
        self.expected.record
    }

    fn location(&self) -> Location<'_> {
        Location::file(&self.record().path)
    }

    /// Files have the same group if they were built together, and together hold their pieces.
    fn group(&self) -> (&Piece, Option<Variant>, Option<Format>, Option<&RosterId>) {
        let FileRecord { piece, settings, path, roster, .. } = self.record();
        (piece, settings.variant, Format::of(path), roster.as_ref())
    }
}

/// An error means that the manifest cannot be used. A step of `progress` is a page.
pub fn check(
    folder: Files,
    manifest: &Manifest,
    progress: &dyn Progress,
    diagnostics: &Diagnostics,
) -> Result<Report> {
    vet::manifest(manifest)?;
    progress.start(manifest.files.iter().map(|file| file.pages.len()).sum());
    let shared = Shared { progress, sound_pages: Default::default() };
    let open = |record| {
        let expected = Expected::of(record, manifest);
        File { reading: read(folder, &expected, &shared), expected }
    };
    let (whole, pieces): (Vec<_>, Vec<_>) =
        manifest.files.iter().partition(|file| file.piece.kind == Kind::Whole);
    let mut files: Vec<File<'_>> = pieces.into_par_iter().with_max_len(1).map(open).collect();
    // The whole files are read last, when most of their pages are known from the others.
    files.extend(whole.into_iter().map(open));
    files.sort_by(|a, b| a.group().cmp(&b.group()));
    let mut faults: Vec<Fault> =
        files.par_chunk_by(|a, b| a.group() == b.group()).flat_map_iter(group_faults).collect();
    faults.par_extend(
        manifest.pictures.par_iter().flat_map_iter(|picture| picture_faults(folder, picture, &files)),
    );

    let mut notes: Vec<String> = files.iter().flat_map(|file| file.reading.notes.clone()).collect();
    notes.extend(unjudged(&files));
    let rosters: BTreeSet<&RosterId> =
        manifest.files.iter().filter_map(|file| file.roster.as_ref()).collect();
    let recorded = rosters.into_iter().flat_map(|id| &manifest.rosters[id].warnings).map(Diagnostic::from);
    diagnostics.warn_all(manifest.mismatches().into_iter().chain(recorded));
    diagnostics.warn_all(files.iter().flat_map(|file| file.reading.warnings.clone()));
    let page_counts = files.iter().filter_map(|file| file.reading.page_count);
    Ok(Report {
        errors: report::condensed(faults),
        notes,
        files: page_counts.clone().count(),
        pages: page_counts.sum(),
        pictures: manifest.pictures.len(),
    })
}

fn unjudged(files: &[File<'_>]) -> Option<String> {
    let mut old = files.iter().filter(|file| file.expected.roster.is_none()).map(|file| &file.record().path);
    let first = old.next()?;
    let more = old.count();
    let others = if more > 0 { format!(" and {more} more") } else { String::new() };
    Some(format!(
        "an earlier trikit built {first}{others}, and took no fingerprints. Checksums show whether they have changed \
         since, but their artwork, their backs, and the order of their tiles and pages were not judged: build again for that"
    ))
}

fn bytes_of(folder: Files, path: &str) -> Result<Vec<u8>, Fault> {
    folder(path).map_err(|unreadable| match unreadable {
        Unreadable::Missing(message) => Location::file(path).fault(Rule::FileMissing, message),
        Unreadable::Damaged(message) => Location::file(path).fault(Rule::FileDamaged, message),
    })
}

const CHANGED: &str = "it has been changed since it was built";

fn picture_faults(folder: Files, picture: &PictureRecord, files: &[File<'_>]) -> Vec<Fault> {
    let location = Location::file(&picture.path).page(0);
    let faults = |bytes: Vec<u8>| {
        let changed = (checksum(&picture.path, &bytes) != picture.crc32)
            .then(|| location.fault(Rule::FileChanged, CHANGED));
        let astray = picture.lies_on.as_ref().and_then(|page| cuts::fault(location, &bytes, page, files));
        changed.into_iter().chain(astray).collect()
    };
    bytes_of(folder, &picture.path).map_or_else(|fault| vec![fault], faults)
}

fn read(folder: Files, expected: &Expected, shared: &Shared) -> FileReading {
    let FileRecord { path, crc32, .. } = expected.record;
    let bytes = match bytes_of(folder, path) {
        Ok(bytes) => bytes,
        Err(fault) => return FileReading::failed(fault),
    };
    let is_unchanged = checksum(path, &bytes) == *crc32;
    let mut reading = match Format::of(path) {
        Some(Format::Pdf) => pdf::read(expected, bytes, is_unchanged, shared),
        _ => {
            shared.progress.advance();
            png::read(expected, &bytes, is_unchanged)
        }
    };
    if expected.roster.is_none() && !is_unchanged && reading.page_count.is_some() {
        let message = format!("{CHANGED}, and without fingerprints there is no telling how");
        reading.faults.push(Location::file(path).fault(Rule::FileChanged, message));
    }
    reading
}

/// Holds a group of files to each piece of the roster that it is meant to have.
fn piece_faults(files: &[File<'_>], roster: &Roster) -> Vec<Fault> {
    let held = |kind, faces: &[FaceId]| {
        let pieces = roster.pieces(faces.iter().copied()).into_iter();
        pieces.filter(move |piece| files[0].record().holds(kind, *piece))
    };
    let fronts: Vec<FaceId> = roster.cards.iter().map(|card| card.front).collect();
    let mut faults = Vec::new();
    faults.extend(held(Kind::Cut, &fronts).flat_map(|piece| cards::faults(files, roster, piece)));
    faults.extend(held(Kind::Board, &roster.tiles).flat_map(|piece| tiles::faults(files, roster, piece)));
    faults.extend(held(Kind::Book, &roster.booklet).flat_map(|piece| booklet::faults(files, roster, piece)));
    faults
}

fn group_faults(files: &[File<'_>]) -> Vec<Fault> {
    let mut faults = files[0].expected.roster.map(|roster| piece_faults(files, roster)).unwrap_or_default();
    // A page that differs needs no general fault if a rule has said how.
    let explained: HashSet<_> = faults.iter().map(|fault| (fault.file.clone(), fault.page)).collect();
    for file in files {
        let differences = file.reading.pages.iter().filter_map(|page| page.difference.as_ref());
        faults.extend(
            differences.filter(|fault| !explained.contains(&(fault.file.clone(), fault.page))).cloned(),
        );
        faults.extend(file.reading.faults.iter().cloned());
    }
    for file in files {
        let path = &file.record().path;
        let meant = file.record().pages.len();
        let Some(count) = file.reading.page_count.filter(|count| *count != meant) else { continue };
        // Every page after a lost or added one is out of step, so only the first is of interest.
        faults.retain(|fault| fault.file != *path || fault.page.is_none());
        let first = file.reading.pages.iter().position(|page| page.difference.is_some());
        let what = if count < meant { "is missing" } else { "is one too many" };
        let message = format!("the file has {count} pages instead of {meant}, and this page {what}");
        faults.push(file.location().page(first.unwrap_or(count.min(meant))).fault(Rule::PageCount, message));
    }
    faults
}
