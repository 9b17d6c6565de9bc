//! What the manifest says was intended.

use std::ops::RangeInclusive;

use super::redraw::{Redrawn, Side};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Entry, PageEntry};
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::plan::{Content, Settings};

fn impossible(entry: &Entry, what: &str) -> Diagnostic {
    Diagnostic::new(format!("the entry of {:?} has impossible {what}", entry.path))
        .hint("build the kit again")
}

/// An edited manifest must not make anything be drawn at an absurd size.
pub fn vet_sizes(entry: &Entry) -> Result<()> {
    const SIDES: RangeInclusive<f64> = 1.0..=30_000.0;
    let all_in =
        |range: RangeInclusive<f64>, lengths: &[Mm]| lengths.iter().all(|length| range.contains(&length.0));
    let Settings { card, field, paper, booklet, correction, vendor, .. } = &entry.settings;
    let items = || entry.pages.iter().flat_map(|page| &page.items);
    let sources = items()
        .filter_map(|item| if let Content::Tile { source } = item.content { Some(source) } else { None });
    let mut rects =
        items().map(|item| item.bounds).chain(sources).chain(entry.pages.iter().map(|page| page.size.rect()));
    let is_sound = |rect: Rect| {
        all_in(0.1..=30_000.0, &[rect.width, rect.height]) && all_in(-1e5..=1e5, &[rect.x, rect.y])
    };

    let is_possible = all_in(SIDES, &[paper.width, paper.height, booklet.page.width, booklet.page.height])
        && all_in(5.0..=2500.0, &[card.trim.width, card.trim.height, field.cell, field.card])
        && all_in(0.0..=500.0, &[card.bleed, card.safe, card.corner, field.border, field.bleed])
        && vendor.as_ref().is_none_or(|vendor| all_in(0.0..=500.0, &[vendor.bleed, vendor.safe]))
        && card.safe * 2.0 < card.trim.shorter()
        && all_in(-1000.0..=1000.0, &correction.back_offset)
        && correction.back_rotation.abs() <= 45.0
        && correction.stretch.iter().all(|stretch| (0.5..=2.0).contains(stretch))
        && rects.all(is_sound);
    is_possible.then_some(()).ok_or_else(|| impossible(entry, "sizes"))
}

pub fn vet_cards(entry: &Entry, redrawn: &Redrawn<'_>) -> Result<()> {
    let mut sides =
        entry.pages.iter().flat_map(|page| &page.items).filter_map(|item| Side::of(&item.content));
    sides.all(|side| redrawn.has(side)).then_some(()).ok_or_else(|| impossible(entry, "cards for its kit"))
}

/// Whether this is recognised by drawing it again.
pub fn is_redrawn(content: &Content) -> bool {
    matches!(content, Content::Card { .. } | Content::Tile { .. })
}

pub fn is_reading_booklet(entry: &Entry) -> bool {
    entry.path == "booklet.pdf"
}

pub fn is_job_ticket(entry: &Entry) -> bool {
    entry.piece == "guide"
}

/// At home the settings decide, whatever the page's own entry says.
pub fn page_size(entry: &Entry, index: usize) -> Size {
    match entry.settings.vendor {
        Some(_) => entry.pages[index].size,
        None if is_reading_booklet(entry) => entry.settings.booklet.page,
        None => entry.settings.paper,
    }
}

/// What was done to a sheet of cards for the printer's sake. Other pages are taken as they lie.
pub fn correction(settings: &Settings, page: &PageEntry) -> Transform {
    let mut sides = page.items.iter().filter_map(|item| Side::of(&item.content)).peekable();
    if sides.peek().is_none() || settings.vendor.is_some() {
        Transform::IDENTITY
    } else if sides.any(Side::is_front) {
        settings.correction.front(settings.paper)
    } else {
        settings.correction.back(settings.paper)
    }
}
