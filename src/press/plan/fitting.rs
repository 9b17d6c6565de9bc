//! How much of a printer's correction a sheet has room for.

use super::printer::Correction;
use super::{HomeMethod, Packing};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Rect, Transform};
use crate::press::job::Sheet;

impl Sheet {
    /// The part of the printable area that stays printable under `correction`.
    pub fn room_under(&self, correction: Transform) -> Rect {
        let [a, b, c, d] = self.printable().corners().map(|corner| corner.transformed(correction.inverse()));
        let left = a.x.max(d.x);
        let top = a.y.max(b.y);
        Rect::new(left, top, b.x.min(c.x) - left, c.y.min(d.y) - top)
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

    /// Says on which axes `piece` will print small, if `applied` is less than this.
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

/// The first of these that `attempt` succeeds with: all of `wanted`, no enlarging across, no
/// enlarging down, and no enlarging at all.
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

/// What the card sheets can take of `wanted`. Without a `method`, they have no backs.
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
    if let Some((correction, ())) = with_most_stretch(wanted, holds) {
        return Ok(correction);
    }
    let turned = Correction { back_rotation: wanted.back_rotation, ..Correction::NONE };
    let backs = backs.transformed(turned.back(sheet.size));
    let remedy = "a smaller --margin or smaller cards make room";
    if !printable.contains(backs) {
        let degrees = wanted.back_rotation;
        let message = format!("turning the backs by {degrees}° would push cards off the printable area");
        return Err(Diagnostic::new(message).hint(remedy));
    }
    let [x, y] = wanted.back_offset;
    let limited = |offset: Mm, least: Mm, most: Mm| offset.max(least).min(most);
    let largest_x = limited(x, printable.x - backs.x, printable.right() - backs.right());
    let largest_y = limited(y, printable.y - backs.y, printable.bottom() - backs.bottom());
    let units = sheet.units;
    let largest = sheet.units.typed([largest_x, largest_y], ",");
    let asked = format!("{},{}", units.number(x), units.of(y));
    Err(Diagnostic::new(format!("a back offset of {asked} would push cards off the printable area"))
        .hint(format!("the largest that works is --back-offset {largest}; {remedy}")))
}
