//! What a home printer needs of a file.

use super::OpenPage;
use super::objects::Objects;
use crate::geometry::{Mm, Rect};
use crate::press::check::FileReading;
use crate::press::check::report::{Fault, Location, Rule};
use crate::press::files::FileRecord;
use crate::press::fingerprint::{Area, MarkKind, overlap};

/// What rounding may put into a margin.
const SLACK: Mm = Mm(0.03);

pub fn preferences(record: &FileRecord, objects: &Objects, reading: &mut FileReading) {
    if objects.duplex_hint().is_some_and(|flip| flip != record.settings.flip) {
        let message = "it asks the printer to flip on another edge than its backs are laid out for";
        reading.faults.push(Location::file(&record.path).fault(Rule::DuplexHint, message));
    }
    if !objects.asks_for_actual_size() {
        reading
            .notes
            .push(format!("{} does not ask to be printed at actual size: choose that yourself", record.path));
    }
}

impl OpenPage<'_, '_> {
    /// Bounds say where ink may lie in a margin; pixels say whether it does.
    pub fn margin_fault(&self, printable: Rect, has_users_font: bool) -> Option<Fault> {
        let page = Area::from(self.size.rect());
        let inner = Area::from(printable.grown(SLACK));
        let margins = [
            ("top", Area { y1: inner.y0, ..page }),
            ("right", Area { x0: inner.x1, ..page }),
            ("bottom", Area { y0: inner.y1, ..page }),
            ("left", Area { x1: inner.x0, ..page }),
        ];
        let from_paper = self.to_paper.inverse();
        let reaches = self
            .drawn
            .drawing
            .shown()
            .map(|(mark, shown)| (mark.kind, from_paper.transform_rect_bbox(shown)));
        let (excused, suspects): (Vec<_>, Vec<_>) = reaches
            .filter(|(_, reach)| !inner.contains_rect(*reach))
            .partition(|(kind, _)| has_users_font && *kind == MarkKind::Glyph);
        let (side, _) = margins.into_iter().find(|(_, margin)| {
            let parts = suspects.iter().filter_map(|(_, suspect)| overlap(*suspect, *margin));
            let area = parts.filter(|part| part.area() > 0.0).reduce(|a, b| a.union(b));
            // Pixels cannot tell a user's letters, which are only warned of, from other ink.
            let area =
                area.filter(|area| excused.iter().all(|(_, letter)| overlap(*letter, *area).is_none()));
            area.is_some_and(|area| self.render(area.into(), Mm(0.15)).has_ink())
        })?;
        Some(self.location.fault(Rule::Margin, format!("there is ink in the {side} margin")))
    }
}
