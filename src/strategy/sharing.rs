//! Arranges two or four grids on one side of a sheet, with cut marks between them.

use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Insets, Mm, Rect, Size, Turn};
use crate::press::job::{LoosePage, Placed, Sheet};
use crate::press::marks;
use crate::press::plan::{CutMarks, Slot};

/// The space between a grid and the cut beside it.
const GUTTER: Mm = Mm(3.0);

/// How many grids share one side of a sheet.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PerSheet {
    #[default]
    One = 1,
    Two = 2,
    Four = 4,
}

impl PerSheet {
    /// The places of the grids. Each includes a gutter all round, so the outer ones pass the printable area.
    fn slots(self, sheet: Sheet) -> Vec<Slot> {
        let whole = sheet.printable().grown(GUTTER);
        let columns = self as usize / 2;
        let size = Size::new(whole.width / columns as f64, whole.height / 2.0);
        let slot = |index: usize| {
            let corner = whole
                .top_left()
                .moved(size.width * (index % columns) as f64, size.height * (index / columns) as f64);
            Slot {
                rect: Rect::at(corner, size),
                turn: if self == Self::Two { Turn::Right } else { Turn::None },
            }
        };
        (0..self as usize).map(slot).collect()
    }

    /// The part of `sheet` that each grid is drawn for.
    pub fn share_of(self, sheet: Sheet) -> Sheet {
        let share = |slot: Slot| Sheet {
            size: slot.turn.size(slot.rect.size()),
            margins: Insets::all(GUTTER),
            ..sheet
        };
        if self == Self::One { sheet } else { share(self.slots(sheet)[0]) }
    }

    /// Puts `copies` of the pages of `set` on to sides of sheets. Further pages of the set fill the last
    /// side.
    pub fn arrange(self, design: &Design, sheet: Sheet, set: &[LoosePage], copies: usize) -> Vec<LoosePage> {
        let count = (set.len() * copies).next_multiple_of(self as usize);
        let pages: Vec<LoosePage> = set.iter().cycle().take(count).cloned().collect();
        if self == Self::One {
            return pages;
        }
        let slots = self.slots(sheet);
        let side = |pages: &[LoosePage]| {
            let mut frame = Frame::new(sheet.size);
            let mut items = Vec::new();
            for (page, slot) in pages.iter().zip(&slots) {
                frame.group(page.frame.clone(), slot.placing(), None);
                let placed = |item: &Placed| Placed {
                    bounds: item.bounds.transformed(slot.placing()),
                    rotation: slot.turn,
                    ..item.clone()
                };
                items.extend(page.items.iter().map(placed));
            }
            marks::card_cuts(design, &mut frame, &slots, CutMarks::Dashed, sheet.printable());
            LoosePage { frame: frame.shared(), items }
        };
        // The sides repeat once they have gone through the set.
        let distinct: Vec<LoosePage> = pages.chunks(self as usize).take(set.len()).map(side).collect();
        distinct.iter().cycle().take(count / self as usize).cloned().collect()
    }
}
