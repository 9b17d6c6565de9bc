//! Checks that a booklet has all its pages, and that each lies upright in its place.

use super::expected::Holds;
use super::paper::{self, PrintedPage, Slot};
use super::report::{Fault, Rule, scaled, shift_in_words};
use super::search::offset;
use super::{File, binding};
use crate::geometry::Turn;
use crate::piece::Kind;
use crate::press::export::Format;
use crate::press::files::Roster;

pub fn faults(files: &[File<'_>], roster: &Roster, piece: Option<&str>) -> Vec<Fault> {
    let length = roster.booklet.iter().filter(|page| roster.piece_of(**page) == piece).count();
    let mut faults = Vec::new();
    if Format::of(&files[0].record().path) == Some(Format::Png) {
        if files.len() != length {
            let message = format!("{} pictures do not hold a booklet of {length} pages", files.len());
            faults.push(files[0].location().fault(Rule::BookletOrder, message));
        }
        return faults;
    }
    let pages = paper::pages_holding(files, roster, piece, |holds| matches!(holds, Holds::BookletPage(_)));
    for page in &pages {
        faults.extend(page.slots.iter().filter_map(|slot| content_fault(page, slot, roster)));
    }
    for file in files {
        let count = file.record().pages.len();
        if file.expected.is_in_reading_order && count != length {
            let message = format!("it has {count} of the booklet's {length} pages");
            faults.push(file.location().fault(Rule::BookletOrder, message));
        }
    }
    // The sheets of a reprint make no booklet by themselves.
    let is_bound =
        |file: &&File| !file.expected.is_in_reading_order && file.record().piece.kind != Kind::Reprint;
    if let Some(file) = files.iter().find(is_bound) {
        let sides: Vec<_> =
            pages.into_iter().filter(|page| !page.file.expected.is_in_reading_order).collect();
        faults.extend(binding::faults(file, &sides, length));
    }
    faults
}

fn content_fault(page: &PrintedPage<'_>, slot: &Slot, roster: &Roster) -> Option<Fault> {
    let location = page.location();
    let place = slot.place;
    let found = slot.found?;
    let label = &roster.faces[&place.face].label;
    if !roster.are_alike(found.face, place.face) {
        let message = format!("{} lies in the place of {label}", roster.faces[&found.face].label);
        return Some(location.fault(Rule::BookletOrder, message));
    }
    if let Some(fault) = scaled(location, found.scale) {
        return Some(fault);
    }
    let message = if found.turn == place.turn.then(Turn::Half) {
        format!("{label} is upside down")
    } else {
        format!("{label} lies {} from its place", shift_in_words(offset(place.bounds, found.bounds))?)
    };
    let rule = if page.file.expected.is_in_reading_order { Rule::PageMoved } else { Rule::BookletOrder };
    Some(location.fault(rule, message))
}
