//! Checks what a home printer needs of a PDF: the right print settings, and no ink in the margins.

use super::OpenPage;
use super::objects::Objects;
use crate::geometry::{Mm, Rect};
use crate::press::check::FileReading;
use crate::press::check::report::{Fault, Location, Rule};
use crate::press::files::FileRecord;
use crate::press::fingerprint::{Area, MarkKind, overlap};

/// How far rounding may push ink into a margin.
const SLACK: Mm = Mm(0.03);

/// Checks the print settings that the file asks a viewer for.
pub fn preferences(record: &FileRecord, objects: &Objects, reading: &mut FileReading) {
    if objects.duplex_hint().is_some_and(|flip| flip != record.settings.flip) {
        let message = "it asks the printer to flip on another edge than its backs are laid out for";
        reading.faults.push(Location::file(&record.path).fault(Rule::DuplexHint, message));
    }
    if !objects.asks_for_actual_size() {
        let note = format!("{} does not ask to be printed at actual size: choose that yourself", record.path);
        reading.notes.push(note);
    }
}

impl OpenPage<'_, '_> {
    /// The bounds of marks tell where ink may lie in a margin, and that part is rendered to see if it does.
    pub fn margin_fault(&self, printable: Rect, is_own_art: bool) -> Option<Fault> {
        let page = Area::from(self.size.rect());
        let inner = Area::from(printable.grown(SLACK));
        let margins = [
            ("top", Area { y1: inner.y0, ..page }),
            ("right", Area { x0: inner.x1, ..page }),
            ("bottom", Area { y0: inner.y1, ..page }),
            ("left", Area { x1: inner.x0, ..page }),
        ];
        let from_paper = self.to_paper.inverse();
        // Letters in the user's own art may lie in a margin, since the build has warned of them.
        let mut excused = Vec::new();
        let mut suspects = Vec::new();
        for (mark, shown) in self.drawn.drawing.shown() {
            let bounds = from_paper.transform_rect_bbox(shown);
            if inner.contains_rect(bounds) {
                continue;
            }
            if is_own_art && mark.kind == MarkKind::Glyph {
                excused.push(bounds);
            } else {
                suspects.push(bounds);
            }
        }
        for (side, margin) in margins {
            let parts = suspects.iter().filter_map(|suspect| overlap(*suspect, margin));
            let Some(area) = parts.filter(|part| part.area() > 0.0).reduce(|a, b| a.union(b)) else {
                continue;
            };
            // Pixels cannot tell an excused letter from other ink.
            let has_excused = excused.iter().any(|letter| overlap(*letter, area).is_some());
            if !has_excused && self.render(area.into(), Mm(0.15)).has_ink() {
                return Some(self.location.fault(Rule::Margin, format!("there is ink in the {side} margin")));
            }
        }
        None
    }
}
