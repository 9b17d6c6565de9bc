//! The booklet: its pages, or its sheets when folded and nested, must read in order and upright.

use super::File;
use super::expected::{Holds, Place};
use super::paper::{self, PrintedPage, ReadPlace};
use super::report::{Fault, Location, Rule, scaled, shift_in_words};
use super::search::offset;
use crate::geometry::{Point, Turn};
use crate::press::files::Roster;
use crate::press::job::Piece;
use crate::press::proof::TOLERANCE;

pub fn faults(files: &[File<'_>], roster: &Roster) -> Vec<Fault> {
    let (length, mut faults) = (roster.booklet.len(), Vec::new());
    if !files[0].record().part.holds(Piece::Booklet) {
        return faults;
    }
    let pages = paper::pages_holding(files, roster, |holds| matches!(holds, Holds::BookletPage(_)));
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
        faults.extend(folding_faults(file, &sides, length));
    }
    faults
}

fn content_fault(
    location: Location<'_>,
    ReadPlace { place, found }: &ReadPlace,
    is_imposed: bool,
    roster: &Roster,
) -> Option<Fault> {
    let (found, label) = ((*found)?, &roster.faces[&place.face].label);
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

fn numbered<'a>(side: &'a PrintedPage<'_>, number: usize) -> Option<&'a Place<'a>> {
    side.slots
        .iter()
        .map(|slot| slot.place)
        .find(|place| matches!(place.holds, Holds::BookletPage(own) if own == number))
}

fn folding_faults(file: &File<'_>, sides: &[PrintedPage<'_>], length: usize) -> Vec<Fault> {
    let (settings, mut faults) = (&file.record().settings, Vec::new());
    let mut fault =
        |location: Location<'_>, message: String| faults.push(location.fault(Rule::BookletOrder, message));
    let sheets = paper::sheets(sides, settings);
    let to_a_side = if settings.booklet.large_print { 1 } else { 2 };
    if 2 * to_a_side * sheets.len() != length || to_a_side * sides.len() != length {
        fault(
            file.location(),
            format!("{} printed sides do not hold a booklet of {length} pages", sides.len()),
        );
    }
    for (sheet, (front, back)) in sheets.into_iter().enumerate() {
        let (early, late) = (2 * sheet + 1, length.saturating_sub(2 * sheet));
        let leaves = match (numbered(front, early), numbered(front, late)) {
            (Some(page), _) if to_a_side == 1 => vec![(page, early, early + 1)],
            (Some(right), Some(left)) if lies_right_of(right, left) => {
                vec![(right, early, early + 1), (left, late, late - 1)]
            }
            _ if to_a_side == 1 => {
                fault(front.location(), format!("it should have page {early}"));
                continue;
            }
            _ => {
                fault(
                    front.location(),
                    format!("it should have page {late} on the left and page {early} on the right"),
                );
                continue;
            }
        };
        for (leaf, number, overleaf) in leaves {
            let (bounds, turn) = paper::behind(Some(paper::flip_line(settings)), leaf.bounds, leaf.turn);
            let is_right =
                |other: &Place| other.turn == turn && offset(bounds, other.bounds).hypot() <= TOLERANCE;
            if !back.and_then(|back| numbered(back, overleaf)).is_some_and(is_right) {
                fault(
                    back.unwrap_or(front).location(),
                    format!("page {overleaf} does not lie upright behind page {number}"),
                );
            }
        }
    }
    faults
}

fn lies_right_of(right: &Place, left: &Place) -> bool {
    let step = offset(left.bounds, right.bounds);
    let reading_direction = kurbo::Point::from(Point::mm(1.0, 0.0).transformed(right.turn.transform()));
    right.turn == left.turn && step.dot(reading_direction.to_vec2()) > 0.9 * step.hypot()
}
