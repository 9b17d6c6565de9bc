//! What a home printer needs of a file.

use kurbo::Rect as Area;

use super::OpenPage;
use super::objects::Objects;
use crate::check::marks::{Mark, overlap};
use crate::check::report::{Fault, Rule, Spot};
use crate::check::{ReadBack, intent};
use crate::files::Entry;
use crate::geometry::{Insets, Mm, Rect};

/// What rounding may put into a margin.
const SLACK: Mm = Mm(0.03);

/// The part of a page that may have ink.
pub fn printable(entry: &Entry, index: usize) -> Rect {
    if !intent::is_reading_booklet(entry) {
        return entry.settings.sheet().printable();
    }
    let booklet = entry.settings.booklet;
    let outer = Insets::all(booklet.unprintable);
    let margins = if index.is_multiple_of(2) {
        Insets { left: Mm::ZERO, ..outer }
    } else {
        Insets { right: Mm::ZERO, ..outer }
    };
    booklet.page.rect().inset(margins)
}

pub fn preferences(entry: &Entry, objects: &Objects, read: &mut ReadBack) {
    if objects.duplex_hint().is_some_and(|flip| flip != entry.settings.flip) {
        let message = "it asks the printer to flip on another edge than its backs are laid out for";
        read.faults.push(Spot::file(&entry.path).fault(Rule::DuplexHint, message));
    }
    if !objects.asks_for_actual_size() {
        read.notes
            .push(format!("{} does not ask to be printed at actual size: choose that yourself", entry.path));
    }
}

impl OpenPage<'_> {
    /// Bounds say where ink may lie in a margin; pixels say whether it does.
    pub fn margin_fault(&self, printable: Rect) -> Option<Fault> {
        let (page, inner) = (Area::from(self.size.rect()), Area::from(printable.grown(SLACK)));
        let margins = [
            ("top", Area { y1: inner.y0, ..page }),
            ("right", Area { x0: inner.x1, ..page }),
            ("bottom", Area { y0: inner.y1, ..page }),
            ("left", Area { x1: inner.x0, ..page }),
        ];
        let reaches = self
            .drawn
            .marks
            .iter()
            .filter_map(Mark::shown)
            .map(|shown| self.correction.transform_rect_bbox(shown));
        let suspects: Vec<Area> = reaches.filter(|reach| !inner.contains_rect(*reach)).collect();
        let (side, _) = margins.into_iter().find(|(_, margin)| {
            let parts = suspects.iter().filter_map(|suspect| overlap(*suspect, *margin));
            let area = parts.filter(|part| part.area() > 0.0).reduce(|a, b| a.union(b));
            area.is_some_and(|area| self.render(area.into(), Mm(0.15)).has_ink())
        })?;
        Some(self.spot.fault(Rule::Margin, format!("there is ink in the {side} margin")))
    }
}
