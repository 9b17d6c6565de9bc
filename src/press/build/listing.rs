//! Describes the files of a build for the manifest.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::WrittenFile;
use super::deliverables::{Contents, Deliverable};
use super::fingerprints::Fingerprints;
use crate::checksum::crc32;
use crate::piece::{Kind, Piece, SheetName};
use crate::press::export::Format;
use crate::press::files::{
    CUT_FOLDER, FileRecord, Listing, MadeFor, PageRecord, PageSettings, PictureRecord, Roster, Settings,
    is_for_machine,
};
use crate::press::impose::Page;
use crate::press::job::{Body, Job, PlacedKind};
use crate::press::plan::{Layout, Plan, Reprint, SetLayout};

pub(super) fn listing(
    job: &Job,
    plan: &Plan,
    deliverables: &[Deliverable],
    written: &[WrittenFile],
    formats: &[Format],
    roster: Roster,
    fingerprints: &Fingerprints,
) -> Listing {
    let card_sizes = plan.sets().map(|set| set.size.trim);
    let made_for = MadeFor::new(&job.description, card_sizes, plan.cells(), plan.sheet.size)
        .printed_with(&Settings::of(job, plan, None, None, None, 0), texts_checksum(job));
    let mut files = Vec::new();
    let mut pictures = Vec::new();
    for WrittenFile { path, piece, deliverable, lies_on, .. } in written {
        let path = path.clone();
        match deliverable {
            Some(index) => files.push(FileRecord {
                made_for: Some(made_for.clone()),
                ..file_record(job, plan, path, &deliverables[*index], fingerprints)
            }),
            None => pictures.push(PictureRecord {
                path,
                piece: piece.clone(),
                crc32: 0,
                made_for: made_for.clone(),
                lies_on: lies_on.clone(),
            }),
        }
    }
    // Cut paths go last, so that a script that reads the manifest finds the pictures of pages first.
    pictures.sort_by_key(|picture| picture.path.split('/').next() == Some(CUT_FOLDER));
    let rebuilt = rebuilt(plan, written);
    let defaults = plan.built().filter(|layout| layout.is_default && rebuilt.contains(&layout.piece.name));
    let rebuilt_defaults = defaults.map(|layout| layout.piece.kind).collect();
    let replaced = replaced(plan, written, &rebuilt, formats);
    Listing {
        made_for,
        files,
        pictures,
        roster,
        replaced,
        rebuilt,
        rebuilt_defaults,
        is_complete: plan.is_complete,
        is_reprint: matches!(plan.reprint, Some(Reprint::Picks)),
    }
}

fn texts_checksum(job: &Job) -> u32 {
    let mut texts = Vec::new();
    for component in &job.components {
        if let Body::Book(subject) = &component.body {
            texts.extend(subject.sources());
        }
    }
    crc32(texts.iter().flat_map(|source| source.text.lines()).map(str::as_bytes))
}

fn file_record(
    job: &Job,
    plan: &Plan,
    path: String,
    deliverable: &Deliverable,
    fingerprints: &Fingerprints,
) -> FileRecord {
    let (backs, dpi) = match &deliverable.contents {
        Contents::Picture(picture) => (picture.backs.clone(), picture.dpi),
        Contents::Document { backs, .. } => (backs.as_ref().map(|name| format!("{name}.pdf")), plan.dpi),
        _ => (None, plan.dpi),
    };
    let layouts =
        deliverable.parts.iter().flat_map(|part| std::iter::repeat_n(&part.layout, part.page_count));
    let pages = deliverable.pages().iter().zip(layouts);
    let first_set = pages.clone().find_map(|(page, layout)| set_on(layout, page));
    let is_mixed = deliverable.piece.kind.is_mixed();
    let piece_names = deliverable.parts.iter().map(|part| part.layout.piece.name.clone());
    let mut record = FileRecord {
        path,
        piece: deliverable.piece.clone(),
        pieces: if is_mixed { piece_names.collect() } else { Vec::new() },
        crc32: 0,
        roster: None,
        backs,
        pages: Vec::new(),
        settings: Settings::of(job, plan, deliverable.layout(), first_set, deliverable.variant, dpi),
        description: job.description.clone(),
        made_for: None,
    };
    for (index, (page, layout)) in pages.enumerate() {
        record.pages.push(PageRecord {
            size: page.frame.size,
            piece: is_mixed.then(|| layout.piece.name.clone()),
            sheet: page.sheet.as_ref().map(SheetName::to_string),
            artwork: page.sheet.as_ref().map(|_| fingerprints.artwork.of([&page.frame])),
            run: page.run,
            items: page.items.clone(),
            fingerprint: fingerprints.of_page(page),
            settings: None,
        });
        let implied = record.settings_of(index);
        let own = page_settings(layout, page, implied);
        if own != implied {
            record.pages[index].settings = Some(own);
        }
    }
    record
}

/// The set of the first card on a page. Sets that share a page have the same settings.
fn set_on<'a>(layout: &'a Layout, page: &Page) -> Option<&'a SetLayout> {
    let PlacedKind::Card { id: Some(id), .. } = page.items.first()?.kind else { return None };
    layout.sets().iter().find(|set| set.holds(id))
}

/// `implied` is what the settings of the file say of this page.
fn page_settings(layout: &Layout, page: &Page, implied: PageSettings) -> PageSettings {
    let Some(set) = set_on(layout, page) else {
        // The blank back of a sheet that is printed on one side has nothing to correct.
        if page.frame.items.is_empty() {
            return implied;
        }
        return PageSettings { correction: layout.correction().into(), ..implied };
    };
    PageSettings {
        correction: set.home.as_ref().map_or(implied.correction, |sheets| sheets.correction.into()),
        fold: set.home.as_ref().and_then(|sheets| sheets.fold()),
        one_sided: !set.prints_backs,
    }
}

/// The pieces that get new files. New cards also take the place of an earlier reprint of some of them.
fn rebuilt(plan: &Plan, written: &[WrittenFile]) -> BTreeSet<Arc<str>> {
    let pieces: BTreeSet<&Piece> = written.iter().map(|file| &file.piece).collect();
    let mut names = BTreeSet::new();
    for piece in pieces.into_iter().filter(|piece| piece.kind != Kind::Proof) {
        names.insert(piece.name.clone());
        if piece.kind == Kind::Cut && !piece.is_reprint() {
            names.extend([piece.reprinted().name, Piece::reprint().name]);
        }
    }
    // With nothing to print, an earlier reprint must still go, or it would pass for this one.
    if matches!(plan.reprint, Some(Reprint::Picks)) {
        names.insert(Piece::reprint().name);
    }
    names
}

/// The pieces and formats whose earlier files this build replaces.
fn replaced(
    plan: &Plan,
    written: &[WrittenFile],
    rebuilt: &BTreeSet<Arc<str>>,
    formats: &[Format],
) -> BTreeSet<(Arc<str>, Format)> {
    // An earlier whole file would not match the new files, so it goes even if none is written now.
    let whole = (plan.is_complete && plan.reprint.is_none()).then(|| Piece::whole().name);
    let mut pairs = BTreeSet::new();
    for name in rebuilt.iter().chain(&whole) {
        pairs.extend(formats.iter().map(|format| (name.clone(), *format)));
    }
    // A vendor's pictures are written whatever the formats, and replace earlier ones. A cutting machine's
    // files are left out here, since they must not replace the SVG or PNG files of pages.
    for file in written.iter().filter(|file| !is_for_machine(&file.path)) {
        pairs.extend(Format::of(&file.path).map(|format| (file.piece.name.clone(), format)));
    }
    pairs
}
