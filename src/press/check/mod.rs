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
use std::path::Path;

use rayon::prelude::*;

use self::expected::Expected;
use self::report::Location;
pub use self::report::{Fault, Report, Rule};
use self::search::PageReading;
use super::export::Format;
use super::files::{
    FileRecord, Layout, Manifest, Part, PictureRecord, RosterId, Unreadable, checksum, read_listed,
};
use super::progress::Progress;
use crate::diagnostic::{Diagnostic, Result};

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

    /// Files that were built together, and together hold their pieces.
    fn set(&self) -> (Part, Option<Layout>, Option<Format>, Option<&RosterId>) {
        let FileRecord { part, settings, path, roster, .. } = self.record();
        (*part, settings.layout, Format::of(path), roster.as_ref())
    }
}

/// An error means that the manifest cannot be used. A step of `progress` is a page.
pub fn check(folder: &Path, manifest: &Manifest, progress: &dyn Progress) -> Result<Report> {
    vet::manifest(manifest)?;
    progress.start(manifest.files.iter().map(|file| file.pages.len()).sum());
    let shared = Shared { progress, sound_pages: Default::default() };
    let open = |record| {
        let expected = Expected::of(record, manifest);
        File { reading: read(folder, &expected, &shared), expected }
    };
    let (whole, pieces): (Vec<_>, Vec<_>) = manifest.files.iter().partition(|file| file.part == Part::Whole);
    let mut files: Vec<File<'_>> = pieces.into_par_iter().with_max_len(1).map(open).collect();
    // Last, when most of their pages are known.
    files.extend(whole.into_iter().map(open));
    files.sort_by(|a, b| a.set().cmp(&b.set()));
    let mut faults: Vec<Fault> =
        files.par_chunk_by(|a, b| a.set() == b.set()).flat_map_iter(set_faults).collect();
    faults.par_extend(
        manifest.pictures.par_iter().flat_map_iter(|picture| picture_faults(folder, picture, &files)),
    );

    let mut notes: Vec<String> = files.iter().flat_map(|file| file.reading.notes.clone()).collect();
    notes.extend(unjudged(&files));
    let rosters: BTreeSet<&RosterId> =
        manifest.files.iter().filter_map(|file| file.roster.as_ref()).collect();
    let recorded = rosters.into_iter().flat_map(|id| &manifest.rosters[id].warnings).map(Diagnostic::from);
    let mut warnings = manifest.mismatches();
    for warning in recorded.chain(files.iter().flat_map(|file| file.reading.warnings.clone())) {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    let page_counts = files.iter().filter_map(|file| file.reading.page_count);
    Ok(Report {
        errors: report::condensed(faults),
        notes,
        warnings,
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

fn bytes_of(folder: &Path, path: &str) -> Result<Vec<u8>, Fault> {
    read_listed(folder, path).map_err(|unreadable| match unreadable {
        Unreadable::Missing(message) => Location::file(path).fault(Rule::FileMissing, message),
        Unreadable::Damaged(message) => Location::file(path).fault(Rule::FileDamaged, message),
    })
}

const CHANGED: &str = "it has been changed since it was built";

fn picture_faults(folder: &Path, picture: &PictureRecord, files: &[File<'_>]) -> Vec<Fault> {
    let location = Location::file(&picture.path).page(0);
    let faults = |bytes: Vec<u8>| {
        let changed = (checksum(&picture.path, &bytes) != picture.crc32)
            .then(|| location.fault(Rule::FileChanged, CHANGED));
        let astray = picture.lies_on.as_ref().and_then(|page| cuts::fault(location, &bytes, page, files));
        changed.into_iter().chain(astray).collect()
    };
    bytes_of(folder, &picture.path).map_or_else(|fault| vec![fault], faults)
}

fn read(folder: &Path, expected: &Expected, shared: &Shared) -> FileReading {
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

fn set_faults(files: &[File<'_>]) -> Vec<Fault> {
    let mut faults = match files[0].expected.roster {
        Some(roster) => {
            [cards::faults(files, roster), tiles::faults(files, roster), booklet::faults(files, roster)]
                .concat()
        }
        None => Vec::new(),
    };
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
