//! The booklet's sheets, once cut apart, folded and bound, must read in order.

use super::File;
use super::expected::{Holds, Place};
use super::paper::{self, PrintedPage, Sides};
use super::report::{Fault, Rule};
use super::search::offset;
use crate::geometry::Point;
use crate::press::files::Variant;
use crate::press::fingerprint::TOLERANCE;

/// The pages on the upper side of each leaf of one booklet, from the left.
fn leaves(length: usize, is_folded: bool, is_one_sided: bool) -> Vec<Vec<usize>> {
    match (is_folded, is_one_sided) {
        (true, false) => (1..length / 2).step_by(2).map(|right| vec![length + 1 - right, right]).collect(),
        (true, true) => (1..length)
            .step_by(2)
            .map(|right| vec![if right == 1 { length } else { right - 1 }, right])
            .collect(),
        (false, _) => (1..=length).step_by(if is_one_sided { 1 } else { 2 }).map(|page| vec![page]).collect(),
    }
}

fn number(place: &Place) -> usize {
    if let Holds::BookletPage(number) = place.holds { number } else { 0 }
}

pub fn faults(file: &File<'_>, sides: &[PrintedPage<'_>], length: usize) -> Vec<Fault> {
    let settings = &file.record().settings;
    let mut faults = Vec::new();
    let is_folded = settings.booklet.is_folded();
    let is_one_sided = settings.variant == Some(Variant::OneSided);
    let sheets: Vec<Sides> = if is_one_sided {
        sides.iter().map(|side| (side, None)).collect()
    } else {
        paper::sheets(sides, settings)
    };
    if sides.iter().map(|side| side.slots.len()).sum::<usize>() != length * settings.copies {
        let message = format!("{} printed sides do not hold a booklet of {length} pages", sides.len());
        faults.push(file.location().fault(Rule::BookletOrder, message));
    }
    // The stack is cut, and the leaves in one place of every sheet make a pile, which lies on the next.
    let mut cut: Vec<_> = sheets
        .iter()
        .flat_map(|sheet| sheet.0.slots.chunks(if is_folded { 2 } else { 1 }).map(move |leaf| (sheet, leaf)))
        .collect();
    let place = |leaf: &[paper::ReadPlace]| {
        let centre =
            leaf.iter().map(|page| page.place.bounds).reduce(|a, b| a.union(b)).unwrap_or_default().centre();
        [centre.y, centre.x].map(|length| (length.0 + 0.013).round() as i64)
    };
    cut.sort_by_key(|(_, leaf)| place(leaf));
    for (((front, back), leaf), wanted) in
        cut.into_iter().zip(leaves(length, is_folded, is_one_sided).iter().cycle())
    {
        let is_spread = leaf.windows(2).all(|pair| lies_right_of(pair[1].place, pair[0].place));
        if !is_spread || !leaf.iter().map(|page| number(page.place)).eq(wanted.iter().copied()) {
            faults.push(front.location().fault(
                Rule::BookletOrder,
                match wanted[..] {
                    [left, right] => {
                        format!("it should have page {left} on the left and page {right} on the right")
                    }
                    _ => format!("it should have page {}", wanted[0]),
                },
            ));
            continue;
        }
        for page in leaf.iter().map(|page| page.place).filter(|_| !is_one_sided) {
            let own = number(page);
            let (bounds, turn) = paper::behind(Some(paper::flip_line(settings)), page.bounds, page.turn);
            let overleaf = if own % 2 == 1 { own + 1 } else { own - 1 };
            let is_right = |other: &Place| {
                number(other) == overleaf
                    && other.turn == turn
                    && offset(bounds, other.bounds).hypot() <= TOLERANCE
            };
            if !back.is_some_and(|back| back.slots.iter().any(|slot| is_right(slot.place))) {
                let message = format!("page {overleaf} does not lie upright behind page {own}");
                faults.push(back.unwrap_or(front).location().fault(Rule::BookletOrder, message));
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
