//! Works out the room that a sheet has left under a printer's correction. A correction moves and enlarges what is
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
}

/// Refuses a correction that would push cards into the margins. Without a `method`, no backs are placed.
pub fn refuse_unless_room(
    correction: Correction,
    packing: &Packing,
    sheet: Sheet,
    method: Option<HomeMethod>,
) -> Result<()> {
    let printable = sheet.printable();
    let fronts = packing.block();
    let backs = method.map_or(fronts, |_| fronts.transformed(packing.turn_over.transform()));
    let is_one_page = matches!(method, None | Some(HomeMethod::Fold));
    let back = if is_one_page { correction.front(sheet.size) } else { correction.back(sheet.size) };
    let placed = [fronts.transformed(correction.front(sheet.size)), backs.transformed(back)];
    if placed.iter().all(|cards| printable.contains(*cards)) {
        return Ok(());
    }
    Err(backs_out_of_bounds(correction, backs, sheet))
}

/// The error for a rotation or an offset that would push `backs` into the margins.
fn backs_out_of_bounds(wanted: Correction, backs: Rect, sheet: Sheet) -> Diagnostic {
    let printable = sheet.printable();
    let turned = Correction { back_offset: [Mm::ZERO; 2], ..wanted };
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
