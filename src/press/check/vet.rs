//! Refuses a manifest with impossible values, before any file is read.
//!
//! An edited manifest must lead to a message, and never to a panic or to work without end.

use std::ops::RangeInclusive;

use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Rect};
use crate::press::export::Format;
use crate::press::files::{CorrectionRecord, CutRecord, FileRecord, Manifest, Roster, Settings};
use crate::press::job::{Placed, PlacedKind};

pub fn manifest(manifest: &Manifest) -> Result<()> {
    let refusal = |message: String| Err(Diagnostic::new(message).hint("run `trikit build` to write it anew"));
    if manifest.files.is_empty() && manifest.pictures.is_empty() {
        return refusal("this manifest lists no files".into());
    } else if !manifest.rosters.values().all(is_possible_roster) {
        return refusal("a roster has impossible cards or faces".into());
    }
    for file in &manifest.files {
        if let Some(what) = impossible_part(file, manifest) {
            return refusal(format!("the entry of {:?} has impossible {what}", file.path));
        }
    }
    Ok(())
}

/// Names the first part of a file's entry that no build could have written.
fn impossible_part(file: &FileRecord, manifest: &Manifest) -> Option<&'static str> {
    if !has_possible_sizes(file) {
        return Some("sizes");
    }
    if let Some(id) = &file.roster {
        let Some(roster) = manifest.rosters.get(id) else { return Some("a roster") };
        if !has_cards_of(file, roster) {
            return Some("cards for its roster");
        }
    }
    match Format::of(&file.path) {
        Some(Format::Pdf) => None,
        Some(Format::Png) if file.pages.len() == 1 => None,
        _ => Some("pages for its format"),
    }
}

fn all_in(range: RangeInclusive<f64>, lengths: &[Mm]) -> bool {
    lengths.iter().all(|length| range.contains(&length.0))
}

fn is_possible_rect(rect: Rect) -> bool {
    all_in(0.1..=30_000.0, &[rect.width, rect.height]) && all_in(-1e5..=1e5, &[rect.x, rect.y])
}

fn is_possible_roster(roster: &Roster) -> bool {
    let of_cards = roster.cards.iter().flat_map(|card| [&card.front, &card.back]);
    of_cards.chain(&roster.tiles).chain(&roster.booklet).all(|id| roster.faces.contains_key(id))
        && roster.cards.is_sorted_by(|a, b| a.id < b.id)
        && roster.cards.iter().all(|card| card.copies <= 1_000_000)
        && roster.cuts.iter().all(is_possible_cut)
        && roster.faces.values().all(|face| is_possible_rect(face.bounds))
}

fn is_possible_cut(cut: &CutRecord) -> bool {
    (3..=10_000).contains(&cut.outline.len())
        && cut.creases.len() <= 10
        && all_in(-1.0..=2500.0, cut.outline.as_flattened())
        && all_in(0.0..=2500.0, &cut.creases)
}

fn has_possible_sizes(file: &FileRecord) -> bool {
    let Settings { card, cells, paper, press_sheet, booklet, correction, board_correction, vendor, .. } =
        &file.settings;
    let of_pages = file.pages.iter().filter_map(|page| Some(page.settings?.correction));
    let runs = file.pages.iter().filter_map(|page| page.run);
    let mut counts = file.settings.copies_of.values().copied().chain([file.settings.copies]).chain(runs);
    all_in(1.0..=30_000.0, &[paper.width, paper.height, booklet.page.width, booklet.page.height])
        && card.is_none_or(|card| all_in(5.0..=2500.0, &[card.trim.width, card.trim.height]))
        && card.is_none_or(|card| all_in(0.0..=500.0, &[card.bleed, card.safe, card.corner]))
        && cells.is_none_or(|cells| all_in(5.0..=2500.0, &[cells.cell, cells.card]))
        && vendor.as_ref().is_none_or(|vendor| all_in(0.0..=500.0, &[vendor.bleed, vendor.safe]))
        && [*correction, *board_correction].into_iter().chain(of_pages).all(is_possible_correction)
        && counts.all(|count| (1..=1_000_000_000).contains(&count))
        && press_sheet.is_none_or(|sheet| is_possible_rect(sheet.rect()))
        && file.pages.iter().all(|page| is_possible_rect(page.size.rect()))
        && file.pages.iter().flat_map(|page| &page.items).all(is_possible_item)
}

fn is_possible_correction(correction: CorrectionRecord) -> bool {
    all_in(-1000.0..=1000.0, &correction.back_offset)
        && correction.back_rotation.abs() <= 45.0
        && correction.stretch.iter().all(|stretch| (0.5..=2.0).contains(stretch))
}

fn is_possible_item(item: &Placed) -> bool {
    match item.kind {
        PlacedKind::Tile { source, .. } => is_possible_rect(item.bounds) && is_possible_rect(source),
        _ => is_possible_rect(item.bounds),
    }
}

/// Whether every card on the file's pages is in the roster, with the same description.
fn has_cards_of(file: &FileRecord, roster: &Roster) -> bool {
    file.pages.iter().flat_map(|page| &page.items).all(|item| match &item.kind {
        PlacedKind::Card { id, description, .. } => {
            id.and_then(|id| roster.card(id)).is_some_and(|card| card.description == *description)
        }
        _ => true,
    })
}
