//! Reads the files of a build back, and reports the faults that would spoil a print.
//!
//! The manifest says what was meant, and the pages themselves say what is there. No code for placing or
//! drawing is shared with the build, so that a mistake of the build is not repeated here.

mod binding;
mod booklet;
mod cards;
mod cuts;
mod expected;
mod groups;
mod paper;
mod pdf;
mod pixels;
mod png;
mod products;
mod report;
mod search;
mod tiles;
mod vet;

use std::collections::BTreeSet;

use rayon::prelude::*;

use self::expected::Expected;
use self::report::Location;
pub use self::report::{Fault, Report, Rule};
use self::search::PageReading;
use super::export::Format;
use super::files::{FileRecord, Manifest, PictureRecord, RosterId, Unreadable, Variant, checksum};
use super::progress::Progress;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::piece::{Kind, Piece};

/// Gives the contents of a file that the manifest lists, by its path.
pub type Files<'a> = &'a (dyn Fn(&str) -> Result<Vec<u8>, Unreadable> + Sync);

/// What reading one file has found, before it is compared with any other.
#[derive(Default)]
struct FileReading {
    /// `None` if the file could not be read.
    page_count: Option<usize>,
    /// The pages that could be judged. Any other page is taken to be as it was meant.
    pages: Vec<PageReading>,
    faults: Vec<Fault>,
    notes: Vec<String>,
    warnings: Vec<Diagnostic>,
}

impl FileReading {
    fn failed(fault: Fault) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }

    /// Adds the reading of the file's next pages.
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

/// A file of the manifest, with what was meant and what was found.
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

    /// Files have the same group if one build made them for one piece, as with separate fronts and backs.
    fn group(&self) -> (&Piece, Option<Variant>, Option<Format>, Option<&RosterId>) {
        let FileRecord { piece, settings, path, roster, .. } = self.record();
        (piece, settings.variant, Format::of(path), roster.as_ref())
    }
}

/// Fails only if the manifest cannot be used. `progress` counts pages.
pub fn check(
    folder: Files,
    manifest: &Manifest,
    progress: &dyn Progress,
    diagnostics: &Diagnostics,
) -> Result<Report> {
    vet::manifest(manifest)?;
    let files = read_all(folder, manifest, progress);
    let mut faults: Vec<Fault> =
        files.par_chunk_by(|a, b| a.group() == b.group()).flat_map_iter(groups::faults).collect();
    faults.par_extend(
        manifest.pictures.par_iter().flat_map_iter(|picture| picture_faults(folder, picture, &files)),
    );
    faults.extend(draft_faults(manifest));

    let mut notes: Vec<String> = files.iter().flat_map(|file| file.reading.notes.clone()).collect();
    notes.extend(note_on_old_files(&files));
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

/// Reads every file, and sorts them by their groups.
fn read_all<'a>(folder: Files, manifest: &'a Manifest, progress: &dyn Progress) -> Vec<File<'a>> {
    progress.start(manifest.files.iter().map(|file| file.pages.len()).sum());
    let shared = Shared { progress, sound_pages: Default::default() };
    let open = |record| {
        let expected = Expected::of(record, manifest);
        File { reading: read(folder, &expected, &shared), expected }
    };
    let (whole, pieces): (Vec<_>, Vec<_>) =
        manifest.files.iter().partition(|file| file.piece.kind == Kind::Whole);
    let mut files: Vec<File<'_>> = pieces.into_par_iter().with_max_len(1).map(open).collect();
    // The files that hold every piece are read last, when most of their pages are known from the others.
    files.extend(whole.into_iter().map(open));
    files.sort_by(|a, b| a.group().cmp(&b.group()));
    files
}

/// A fault for each build that was a draft with misprints, at the first file that is left of it.
fn draft_faults(manifest: &Manifest) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (id, roster) in &manifest.rosters {
        let Some(file) = manifest.files.iter().find(|file| file.roster.as_ref() == Some(id)) else {
            continue;
        };
        for misprint in &roster.misprints {
            let misprint = Diagnostic { hint: None, ..misprint.into() };
            faults.push(
                Location::file(&file.path).fault(Rule::Draft, format!("its build is a draft: {misprint}")),
            );
        }
    }
    faults
}

fn note_on_old_files(files: &[File<'_>]) -> Option<String> {
    let mut old = files.iter().filter(|file| file.expected.roster.is_none()).map(|file| &file.record().path);
    let first = old.next()?;
    let more = old.count();
    let others = if more > 0 { format!(" and {more} more") } else { String::new() };
    Some(format!(
        "an earlier trikit built {first}{others}, and took no fingerprints. Checksums show whether they have changed. \
         Their artwork, backs and order were not judged. For that, build them again"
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
    let bytes = match bytes_of(folder, &picture.path) {
        Ok(bytes) => bytes,
        Err(fault) => return vec![fault],
    };
    let location = Location::file(&picture.path).page(0);
    let mut faults = Vec::new();
    if checksum(&picture.path, &bytes) != picture.crc32 {
        faults.push(location.fault(Rule::FileChanged, CHANGED));
    }
    if let Some(page) = &picture.lies_on {
        faults.extend(cuts::fault(location, &bytes, page, files));
    }
    faults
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
