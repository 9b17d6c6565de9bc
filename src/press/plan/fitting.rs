//! Works out how much of a printer's correction a sheet has room for. A correction moves and enlarges what is
//! on the page, and so could push it into the margins.

use super::printer::Correction;
use super::{HomeMethod, Packing};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Rect, Transform};
use crate::press::job::Sheet;

impl Sheet {
    /// The part of the printable area that stays printable under `correction`.
    pub fn room_under(&self, correction: Transform) -> Rect {
        let [top_left, top_right, bottom_right, bottom_left] =
            self.printable().corners().map(|corner| corner.transformed(correction.inverse()));
        let left = top_left.x.max(bottom_left.x);
        let top = top_left.y.max(top_right.y);
        let right = top_right.x.min(bottom_right.x);
        let bottom = bottom_right.y.min(bottom_left.y);
        Rect::new(left, top, right - left, bottom - top)
    }

    /// This sheet with margins wide enough for the fronts' part of `correction`.
    pub fn narrowed_for(&self, correction: &Correction) -> Self {
        let room = self.room_under(correction.front(self.size)).intersection(self.printable());
        let right = self.size.width - room.right();
        let bottom = self.size.height - room.bottom();
        Self { margins: Insets { top: room.y, right, bottom, left: room.x }, ..*self }
    }
}

impl Correction {
    /// The part that matters on a sheet printed on one side.
    pub fn scale_only(self) -> Self {
        Self { stretch: self.stretch, ..Self::NONE }
    }

    /// A warning that `piece` will print too small, if `applied` lacks some of this correction's stretch.
    pub(super) fn shortfall(&self, applied: &Self, piece: &str) -> Option<Diagnostic> {
        let mut axes = Vec::new();
        for (axis, name) in ["across", "down"].into_iter().enumerate() {
            if self.stretch[axis] != applied.stretch[axis] {
                axes.push(format!("{:.1}% short {name} the page", 100.0 - 100.0 / self.stretch[axis]));
            }
        }
        if axes.is_empty() {
            return None;
        }
        let outcome = format!("the {piece} will come out {}", axes.join(" and "));
        let message = format!("the sheets have no room to correct the printer's scale: {outcome}");
        Some(Diagnostic::new(message).hint("a smaller --margin makes room"))
    }
}

/// Returns the first correction that `attempt` succeeds with, and its result. It tries all of `wanted`, then
/// no enlarging across, then no enlarging down, and then no enlarging at all.
pub fn with_most_stretch<T>(
    wanted: Correction,
    attempt: impl Fn(&Correction) -> Option<T>,
) -> Option<(Correction, T)> {
    let [x, y] = wanted.stretch;
    [[x, y], [x.min(1.0), y], [x, y.min(1.0)], [x.min(1.0), y.min(1.0)]].into_iter().find_map(|stretch| {
        let correction = Correction { stretch, ..wanted };
        Some((correction, attempt(&correction)?))
    })
}

/// As much of `wanted` as the sheets of cards have room for. Without a `method`, no backs are placed.
pub fn correct_cards(
    wanted: Correction,
    packing: &Packing,
    sheet: Sheet,
    method: Option<HomeMethod>,
) -> Result<Correction> {
    let printable = sheet.printable();
    let fronts = packing.block();
    let backs = method.map_or(fronts, |_| fronts.transformed(packing.turn_over.transform()));
    let is_one_page = matches!(method, None | Some(HomeMethod::Fold));
    let holds = |correction: &Correction| {
        let back = if is_one_page { correction.front(sheet.size) } else { correction.back(sheet.size) };
        let placed = [fronts.transformed(correction.front(sheet.size)), backs.transformed(back)];
        placed.iter().all(|cards| printable.contains(*cards)).then_some(())
    };
    match with_most_stretch(wanted, holds) {
        Some((correction, ())) => Ok(correction),
        None => Err(backs_out_of_bounds(wanted, backs, sheet)),
    }
}

/// The error for a rotation or an offset that would push `backs` into the margins.
fn backs_out_of_bounds(wanted: Correction, backs: Rect, sheet: Sheet) -> Diagnostic {
    let printable = sheet.printable();
    let turned = Correction { back_rotation: wanted.back_rotation, ..Correction::NONE };
    let backs = backs.transformed(turned.back(sheet.size));
    let remedy = "a smaller --margin or smaller cards make room";
    if !printable.contains(backs) {
        let degrees = wanted.back_rotation;
        let message = format!("turning the backs by {degrees}° would push cards off the printable area");
        return Diagnostic::new(message).hint(remedy);
    }
    let [x, y] = wanted.back_offset;
    let limited = |offset: Mm, least: Mm, most: Mm| offset.max(least).min(most);
    let largest_x = limited(x, printable.x - backs.x, printable.right() - backs.right());
    let largest_y = limited(y, printable.y - backs.y, printable.bottom() - backs.bottom());
    let units = sheet.units;
    let largest = units.typed([largest_x, largest_y], ",");
    let asked = format!("{},{}", units.number(x), units.of(y));
    Diagnostic::new(format!("a back offset of {asked} would push cards off the printable area"))
        .hint(format!("the largest that works is --back-offset {largest}; {remedy}"))
}
