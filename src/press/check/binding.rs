//! Checks that the sheets of a booklet read in order once they are cut apart, folded and bound.

use super::File;
use super::expected::{Holds, Place};
use super::paper::{self, PrintedPage, PrintedSheet, Slot};
use super::report::{Fault, Rule};
use super::search::offset;
use crate::geometry::Point;
use crate::press::files::{Settings, Variant};
use crate::press::fingerprint::TOLERANCE;

/// A piece of paper that is cut from a sheet. A side of it has two pages if it is folded, and otherwise one.
struct Leaf<'a> {
    sheet: PrintedSheet<'a>,
    /// The pages on its upper side.
    slots: &'a [Slot<'a>],
}

/// `sides` are the printed pages of `file`, and `length` is the number of pages in the booklet.
pub fn faults(file: &File<'_>, sides: &[PrintedPage<'_>], length: usize) -> Vec<Fault> {
    let settings = &file.record().settings;
    let mut faults = Vec::new();
    let is_folded = settings.booklet.is_folded();
    let is_one_sided = settings.variant == Some(Variant::OneSided);
    let sheets = if is_one_sided {
        sides.iter().map(|front| PrintedSheet { front, back: None }).collect()
    } else {
        paper::sheets(sides, settings)
    };
    let copies = sides.first().map_or(1, PrintedPage::copies);
    let leaves = cut_apart(&sheets, if is_folded { 2 } else { 1 });
    let wanted = wanted_pages(length, is_folded, is_one_sided);
    let has_forms = sides.iter().any(|side| side.run().is_some());
    let is_complete = if has_forms {
        let printed = |pages: &Vec<usize>| -> usize {
            leaves
                .iter()
                .filter(|leaf| leaf.begins_like(pages))
                .filter_map(|leaf| leaf.sheet.front.run())
                .sum()
        };
        wanted.iter().all(|pages| printed(pages) >= copies)
    } else {
        sides.iter().map(|side| side.slots.len()).sum::<usize>() == length * copies
    };
    if !is_complete {
        let message = format!("{} printed sides do not hold a booklet of {length} pages", sides.len());
        faults.push(file.location().fault(Rule::BookletOrder, message));
    }
    for (leaf, in_turn) in leaves.iter().zip(wanted.iter().cycle()) {
        // The leaves of forms are gathered from their piles, so they may lie in any order.
        let wanted = wanted.iter().find(|pages| has_forms && leaf.begins_like(pages)).unwrap_or(in_turn);
        if let Some(fault) = leaf.order_fault(wanted) {
            faults.push(fault);
        } else if !is_one_sided {
            faults.extend(leaf.slots.iter().filter_map(|slot| leaf.overleaf_fault(slot.place, settings)));
        }
    }
    faults
}

/// The page numbers that belong on the upper side of each leaf of one booklet, from the left.
fn wanted_pages(length: usize, is_folded: bool, is_one_sided: bool) -> Vec<Vec<usize>> {
    if !is_folded {
        (1..=length).step_by(if is_one_sided { 1 } else { 2 }).map(|page| vec![page]).collect()
    } else if is_one_sided {
        let left_of = |right| if right == 1 { length } else { right - 1 };
        (1..length).step_by(2).map(|right| vec![left_of(right), right]).collect()
    } else {
        (1..length / 2).step_by(2).map(|right| vec![length + 1 - right, right]).collect()
    }
}

/// Cuts the stack of sheets. The leaves from one position of every sheet make a pile, which goes on the next.
fn cut_apart<'a>(sheets: &[PrintedSheet<'a>], pages_per_leaf: usize) -> Vec<Leaf<'a>> {
    let mut leaves = Vec::new();
    for &sheet in sheets {
        leaves.extend(sheet.front.slots.chunks(pages_per_leaf).map(|slots| Leaf { sheet, slots }));
    }
    leaves.sort_by_key(Leaf::position);
    leaves
}

impl Leaf<'_> {
    /// The y and x of its centre on the sheet, in whole millimetres.
    fn position(&self) -> [i64; 2] {
        // Without this, centres on a half millimetre could round either way, and split a pile.
        const NUDGE: f64 = 0.013;
        let bounds = self.slots.iter().map(|slot| slot.place.bounds).reduce(|a, b| a.union(b));
        let centre = bounds.unwrap_or_default().centre();
        [centre.y, centre.x].map(|length| (length.0 + NUDGE).round() as i64)
    }

    fn begins_like(&self, pages: &[usize]) -> bool {
        page_number(self.slots[0].place) == pages[0]
    }

    fn order_fault(&self, wanted: &[usize]) -> Option<Fault> {
        let is_spread = self.slots.windows(2).all(|pair| lies_right_of(pair[1].place, pair[0].place));
        if is_spread && self.slots.iter().map(|slot| page_number(slot.place)).eq(wanted.iter().copied()) {
            return None;
        }
        let message = match wanted {
            [left, right] => format!("it should have page {left} on the left and page {right} on the right"),
            _ => format!("it should have page {}", wanted[0]),
        };
        Some(self.sheet.front.location().fault(Rule::BookletOrder, message))
    }

    /// Checks the page that lies behind `page`.
    fn overleaf_fault(&self, page: &Place, settings: &Settings) -> Option<Fault> {
        let PrintedSheet { front, back } = self.sheet;
        let own = page_number(page);
        let overleaf = if own % 2 == 1 { own + 1 } else { own - 1 };
        let (bounds, turn) = paper::behind(Some(paper::flip_line(settings)), page.bounds, page.turn);
        let is_overleaf = |other: &Place| {
            page_number(other) == overleaf
                && other.turn == turn
                && offset(bounds, other.bounds).hypot() <= TOLERANCE
        };
        if back.is_some_and(|back| back.slots.iter().any(|slot| is_overleaf(slot.place))) {
            return None;
        }
        let message = format!("page {overleaf} does not lie upright behind page {own}");
        Some(back.unwrap_or(front).location().fault(Rule::BookletOrder, message))
    }
}

fn page_number(place: &Place) -> usize {
    if let Holds::BookletPage(number) = place.holds { number } else { 0 }
}

fn lies_right_of(right: &Place, left: &Place) -> bool {
    let step = offset(left.bounds, right.bounds);
    let reading_direction = kurbo::Point::from(Point::mm(1.0, 0.0).transformed(right.turn.transform()));
    right.turn == left.turn && step.dot(reading_direction.to_vec2()) > 0.9 * step.hypot()
}
