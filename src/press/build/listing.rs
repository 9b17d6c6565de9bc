//! What the manifest says of a build's files.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::WrittenFile;
use super::fingerprints::Fingerprints;
use super::products::{Contents, Product};
use crate::piece::{Kind, Piece};
use crate::press::export::Format;
use crate::press::files::{
    CUT_FOLDER, FileRecord, Listing, MadeFor, PageRecord, PageSettings, PictureRecord, Roster, Settings,
    is_for_machine,
};
use crate::press::impose::Page;
use crate::press::job::{Job, PlacedKind};
use crate::press::plan::{Layout, Plan, SetLayout};

pub(super) fn listing(
    job: &Job,
    plan: &Plan,
    products: &[Product],
    written: &[WrittenFile],
    formats: &[Format],
    roster: Roster,
    fingerprints: &Fingerprints,
) -> Listing {
    let card_sizes = plan.sets().map(|set| set.size.trim);
    let made_for = MadeFor::new(&job.description, card_sizes, plan.cells(), plan.sheet.size);
    let has_several_sets = plan.sets().count() > 1;
    let mut files = Vec::new();
    let mut pictures = Vec::new();
    for WrittenFile { path, piece, product, lies_on, .. } in written {
        let path = path.clone();
        match product {
            Some(place) => files.push(FileRecord {
                made_for: has_several_sets.then(|| made_for.clone()),
                ..file_record(job, plan, path, &products[*place], fingerprints)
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
    // Scripts find the pictures of pages first.
    pictures.sort_by_key(|picture| picture.path.split('/').next() == Some(CUT_FOLDER));
    Listing { made_for, files, pictures, roster, outdated: outdated(plan, written, formats) }
}

fn file_record(
    job: &Job,
    plan: &Plan,
    path: String,
    product: &Product,
    fingerprints: &Fingerprints,
) -> FileRecord {
    let (backs, dpi) = match &product.contents {
        Contents::Picture(picture) => (picture.backs.clone(), picture.dpi),
        Contents::Document { backs, .. } => (backs.as_ref().map(|name| format!("{name}.pdf")), plan.dpi),
        _ => (None, plan.dpi),
    };
    let first_set = product.pages().iter().find_map(|page| set_on(plan, page));
    let is_whole = product.piece.kind == Kind::Whole;
    let held = product.sources.iter().filter(|_| is_whole);
    let mut record = FileRecord {
        path,
        piece: product.piece.clone(),
        pieces: held.map(|(layout, _)| layout.piece.name.clone()).collect(),
        crc32: 0,
        roster: None,
        backs,
        pages: Vec::new(),
        settings: Settings::of(job, plan, product.layout(), first_set, product.variant, dpi),
        description: job.description.clone(),
        made_for: None,
    };
    let layouts = product.sources.iter().flat_map(|(layout, pages)| std::iter::repeat_n(layout, *pages));
    for (index, (page, layout)) in product.pages().iter().zip(layouts).enumerate() {
        record.pages.push(PageRecord {
            size: page.frame.size,
            piece: is_whole.then(|| layout.piece.name.clone()),
            items: page.items.clone(),
            fingerprint: fingerprints.of_page(page),
            settings: None,
        });
        let implied = record.settings_of(index);
        record.pages[index].settings =
            Some(page_settings(plan, layout, page, implied)).filter(|own| *own != implied);
    }
    record
}

/// The set whose cards are on a page. No page has two.
fn set_on<'a>(plan: &'a Plan, page: &Page) -> Option<&'a SetLayout> {
    let PlacedKind::Card { id, .. } = page.items.first()?.kind else { return None };
    Some(plan.find_card(id?).0)
}

/// `implied` is what the settings of the file say of this page.
fn page_settings(plan: &Plan, layout: &Layout, page: &Page, implied: PageSettings) -> PageSettings {
    let Some(set) = set_on(plan, page) else {
        // The blank back of a sheet that is printed on one side has nothing to correct.
        let is_blank = page.frame.items.is_empty();
        return if is_blank {
            implied
        } else {
            PageSettings { correction: layout.correction().into(), ..implied }
        };
    };
    PageSettings {
        correction: set.home.as_ref().map_or(implied.correction, |sheets| sheets.correction.into()),
        fold: set.home.as_ref().and_then(|sheets| sheets.fold()),
        one_sided: !set.prints_backs,
    }
}

/// The pieces and formats whose earlier files this build takes the place of.
fn outdated(plan: &Plan, written: &[WrittenFile], formats: &[Format]) -> BTreeSet<(Arc<str>, Format)> {
    let mut pieces: BTreeSet<Piece> = written.iter().map(|file| file.piece.clone()).collect();
    // An earlier whole file or reprint would not match the files now beside it, even if none is written now.
    if plan.reprint.is_none() {
        pieces.extend(plan.is_complete.then(Piece::whole));
        pieces.extend(
            plan.built().filter(|layout| layout.cut().is_some()).map(|layout| layout.piece.reprinted()),
        );
    }
    let mut outdated = BTreeSet::new();
    for piece in pieces {
        outdated.extend(formats.iter().map(|format| (piece.name.clone(), *format)));
    }
    // A vendor's pictures come whatever the formats. So do a machine's, but they outdate no picture of a page.
    for file in written.iter().filter(|file| !is_for_machine(&file.path)) {
        outdated.extend(Format::of(&file.path).map(|format| (file.piece.name.clone(), format)));
    }
    outdated
}
