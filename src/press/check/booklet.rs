//! The booklet: each of its pages must lie in its place, and upright.

use super::expected::Holds;
use super::paper::{self, ReadPlace};
use super::report::{Fault, Location, Rule, scaled, shift_in_words};
use super::search::offset;
use super::{File, binding};
use crate::geometry::Turn;
use crate::press::export::Format;
use crate::press::files::Roster;

pub fn faults(files: &[File<'_>], roster: &Roster, piece: Option<&str>) -> Vec<Fault> {
    let length = roster.booklet.iter().filter(|page| roster.piece_of(**page) == piece).count();
    let mut faults = Vec::new();
    if Format::of(&files[0].record().path) == Some(Format::Png) {
        let message = format!("{} pictures do not hold a booklet of {length} pages", files.len());
        return Vec::from_iter(
            (files.len() != length).then(|| files[0].location().fault(Rule::BookletOrder, message)),
        );
    }
    let pages = paper::pages_holding(files, roster, piece, |holds| matches!(holds, Holds::BookletPage(_)));
    for page in &pages {
        let is_imposed = !page.file.expected.is_reading_booklet;
        faults.extend(
            page.slots.iter().filter_map(|slot| content_fault(page.location(), slot, is_imposed, roster)),
        );
    }
    for file in
        files.iter().filter(|file| file.expected.is_reading_booklet && file.record().pages.len() != length)
    {
        let message = format!("it has {} of the booklet's {length} pages", file.record().pages.len());
        faults.push(file.location().fault(Rule::BookletOrder, message));
    }
    if let Some(file) = files.iter().find(|file| !file.expected.is_reading_booklet) {
        let sides: Vec<_> = pages.into_iter().filter(|page| !page.file.expected.is_reading_booklet).collect();
        faults.extend(binding::faults(file, &sides, length));
    }
    faults
}

fn content_fault(
    location: Location<'_>,
    ReadPlace { place, found }: &ReadPlace,
    is_imposed: bool,
    roster: &Roster,
) -> Option<Fault> {
    let found = (*found)?;
    let label = &roster.faces[&place.face].label;
    if !roster.are_alike(found.face, place.face) {
        let message = format!("{} lies in the place of {label}", roster.faces[&found.face].label);
        return Some(location.fault(Rule::BookletOrder, message));
    }
    let moved = |how: String| {
        location
            .fault(if is_imposed { Rule::BookletOrder } else { Rule::PageMoved }, format!("{label} {how}"))
    };
    scaled(location, found.scale)
        .or_else(|| (found.turn == place.turn.then(Turn::Half)).then(|| moved("is upside down".into())))
        .or_else(|| {
            Some(moved(format!(
                "lies {} from its place",
                shift_in_words(offset(place.bounds, found.bounds))?
            )))
        })
}
