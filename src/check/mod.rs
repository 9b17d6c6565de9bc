//! Reads written files back. The manifest says what was intended; the verdict comes from the pages.

mod booklet;
mod cards;
mod intent;
mod landmarks;
mod likeness;
mod marks;
mod paper;
mod pdf;
mod pixels;
mod png;
mod redraw;
mod report;
mod tiles;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::marks::Mark;
use self::redraw::Redrawn;
use self::report::Spot;
pub use self::report::{Fault, Report, Rule};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Entry, Manifest};

const LARGEST_FILE: u64 = 1 << 30;

/// What a page was found to hold.
enum Content {
    Marks(Vec<Mark>),
    /// Of a picture: whether each of its items in the manifest is there.
    Recognised(Vec<bool>),
}

/// One file, read by itself.
#[derive(Default)]
struct ReadBack {
    /// `None` if the file could not be read.
    page_count: Option<usize>,
    pages: Vec<Content>,
    faults: Vec<Fault>,
    notes: Vec<String>,
}

impl ReadBack {
    fn failed(fault: Fault) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }
}

struct File<'a> {
    entry: &'a Entry,
    redrawn: &'a Redrawn<'a>,
    read: ReadBack,
}

impl File<'_> {
    fn spot(&self) -> Spot<'_> {
        Spot::file(&self.entry.path)
    }

    fn is_whole(&self) -> bool {
        self.read.page_count == Some(self.entry.pages.len())
    }
}

/// An error means that the manifest cannot be used.
pub fn check(folder: &Path, manifest: &Manifest) -> Result<Report> {
    if manifest.files.is_empty() && manifest.pictures.is_empty() {
        return Err(
            Diagnostic::new("this manifest lists no files").hint("run `trikit build` to write it anew")
        );
    }
    let mut redrawn: Vec<Redrawn<'_>> = Vec::new();
    let mut entries = Vec::new();
    for entry in &manifest.files {
        intent::vet_sizes(entry)?;
        let known = redrawn.iter().position(|redrawn| redrawn.serves(entry));
        if known.is_none() {
            redrawn.push(Redrawn::new(entry)?);
        }
        let index = known.unwrap_or(redrawn.len() - 1);
        intent::vet_cards(entry, &redrawn[index])?;
        entries.push((entry, index));
    }
    let open = |&(entry, index): &(_, usize)| File {
        entry,
        redrawn: &redrawn[index],
        read: read(folder, entry, &redrawn[index]),
    };
    let mut files: Vec<File<'_>> = entries.par_iter().with_max_len(1).map(open).collect();
    files.sort_by_key(|file| set_of(file.entry));

    let reading = files.iter().find(|file| intent::is_reading_booklet(file.entry));
    let pieces = files.par_chunk_by(|a, b| set_of(a.entry) == set_of(b.entry));
    let mut faults: Vec<Fault> = pieces.flat_map_iter(|piece| piece_faults(piece, reading)).collect();
    let mut notes: Vec<String> = files.iter().flat_map(|file| file.read.notes.clone()).collect();

    let unread = files
        .iter()
        .map(|file| file.entry)
        .filter(|entry| format_of(entry).is_none())
        .map(|entry| &entry.path);
    let mut present: BTreeMap<&str, usize> = BTreeMap::new();
    for path in manifest.pictures.iter().map(|picture| &picture.path).chain(unread) {
        match locate(folder, path) {
            Ok(_) => *present.entry(path.split_inclusive('/').next().unwrap_or(path)).or_default() += 1,
            Err(fault) => faults.push(fault),
        }
    }
    notes.extend(present.into_iter().map(|(place, count)| {
        format!(
            "{place} ({count} {}) was tested for presence only",
            if count == 1 { "file" } else { "files" }
        )
    }));
    let page_counts = files.iter().filter_map(|file| file.read.page_count);
    Ok(Report {
        errors: report::condensed(faults),
        notes,
        files: page_counts.clone().count(),
        pages: page_counts.sum(),
    })
}

/// Names the files that belong together. A piece's PDFs and its pictures may be of different builds.
fn set_of(entry: &Entry) -> (&str, bool) {
    (&entry.piece, entry.path.ends_with(".pdf"))
}

enum Format {
    Pdf,
    Png,
}

fn format_of(entry: &Entry) -> Option<Format> {
    match (entry.path.rsplit_once('.')?.1, entry.pages.len()) {
        ("pdf", _) => Some(Format::Pdf),
        ("png", 1) => Some(Format::Png),
        _ => None,
    }
}

/// The ordinary file at `path`, unless a link leads it out of the folder.
fn locate(folder: &Path, path: &str) -> Result<PathBuf, Fault> {
    let missing = |message: &str| Spot::file(path).fault(Rule::FileMissing, message);
    let real = folder.join(path).canonicalize().map_err(|_| missing("the file is missing"))?;
    match real.metadata() {
        _ if !folder.canonicalize().is_ok_and(|folder| real.starts_with(folder)) => {
            Err(missing("it is a link to something outside the folder"))
        }
        Ok(file) if file.is_file() && file.len() == 0 => {
            Err(Spot::file(path).fault(Rule::FileDamaged, "the file is empty"))
        }
        Ok(file) if file.is_file() => Ok(real),
        _ => Err(missing("it is not an ordinary file")),
    }
}

fn read(folder: &Path, entry: &Entry, redrawn: &Redrawn<'_>) -> ReadBack {
    let Some(format) = format_of(entry) else { return ReadBack::default() };
    let bytes = locate(folder, &entry.path).and_then(|path| {
        let unreadable = |error: Diagnostic| Spot::file(&entry.path).fault(Rule::FileDamaged, error.message);
        crate::text::read_bytes(&path, LARGEST_FILE).map_err(unreadable)
    });
    match (bytes, format) {
        (Err(fault), _) => ReadBack::failed(fault),
        (Ok(bytes), Format::Pdf) => pdf::read(entry, bytes),
        (Ok(bytes), Format::Png) => png::read(entry, &bytes, redrawn),
    }
}

fn piece_faults(files: &[File<'_>], reading: Option<&File<'_>>) -> Vec<Fault> {
    let mut faults = cards::faults(files);
    faults.extend(booklet::faults(files, reading));
    for file in files {
        faults.extend(tiles::faults(file).into_iter().chain(landmarks::faults(file)));
        faults.extend(file.read.faults.iter().cloned());
    }
    for file in files {
        let Some(count) = file.read.page_count.filter(|_| !file.is_whole()) else { continue };
        // Every page after a lost or added one is out of step, so only the first is of interest.
        let (meant, is_of_a_page) =
            (file.entry.pages.len(), |fault: &Fault| fault.file == file.entry.path && fault.page.is_some());
        let first = faults.extract_if(.., |fault| is_of_a_page(fault)).filter_map(|fault| fault.page).min();
        let index = first.map_or(usize::MAX, |page| page - 1).min(count.min(meant));
        let what = if count < meant { "is missing" } else { "is one too many" };
        let message = format!("the file has {count} pages instead of {meant}, and this page {what}");
        faults.push(file.spot().page(index).fault(Rule::PageCount, message));
    }
    faults
}
