//! Booklet pages on a home printer's sheets, in the order that binding puts right.

use std::sync::Arc;

use super::Leaf;
use super::page::PageBuilder;
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Turn};
use crate::press::job::{PlacedKind, Sheet};
use crate::press::marks;
use crate::press::plan::{CutMarks, Flip, Sides, Slot, TurnOver, spreads};

pub struct BookletSheets<'a> {
    pub design: &'a Design,
    pub sheet: Sheet,
    pub flip: Flip,
    /// In reading order.
    pub pages: &'a [Arc<Frame>],
    pub copies: usize,
}

/// The pages on the outside of each folded leaf, left and right, from the cover inwards.
pub(super) fn nested(length: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..length / 4).map(move |leaf| [length - 2 * leaf, 2 * leaf + 1])
}

/// Deals `leaves` so that, once the stack is cut, each pile goes on where the one before it ends.
pub(super) fn in_piles<T: Copy>(leaves: &[T], places: &[Slot]) -> Vec<Vec<(T, Slot)>> {
    let sheets = leaves.len().div_ceil(places.len());
    (0..sheets)
        .map(|sheet| leaves[sheet..].iter().step_by(sheets).copied().zip(places.iter().copied()).collect())
        .collect()
}

impl BookletSheets<'_> {
    fn put(&self, side: &mut PageBuilder, number: usize, slot: Slot) {
        side.put((self.pages[number - 1].clone(), PlacedKind::Page { number }), slot, None);
    }

    /// A page to a side, for stapling along the left edge. The number of pages is even.
    pub fn unfolded(&self, sides: Sides) -> Vec<Leaf> {
        let upright = Slot { rect: self.sheet.size.rect(), turn: Turn::None };
        let side = |number: usize, slot| {
            let mut side = PageBuilder::new(self.sheet.size);
            self.put(&mut side, number, slot);
            side.finish()
        };
        let overleaf = TurnOver::of_sheet(self.sheet.size, self.flip).behind(upright);
        let leaf = |number| Leaf {
            front: side(number, upright),
            back: (sides == Sides::Two).then(|| side(number + 1, overleaf)),
        };
        let set: Vec<Leaf> =
            (1..=self.pages.len()).step_by(if sides == Sides::Two { 2 } else { 1 }).map(leaf).collect();
        Leaf::repeated(&set, self.copies)
    }

    /// Two-sided leaves nest and are stapled. One-sided ones are each a spread, glued back to back
    /// within the cover. The number of pages is a multiple of four.
    pub fn folded(&self, sides: Sides) -> Vec<Leaf> {
        let length = self.pages.len();
        let set: Vec<[usize; 2]> = match sides {
            Sides::Two => nested(length).collect(),
            Sides::One => {
                [[length, 1]].into_iter().chain((2..length).step_by(2).map(|left| [left, left + 1])).collect()
            }
        };
        let places = spreads(self.sheet.size.rect(), self.pages[0].size, Mm::ZERO);
        in_piles(&set.repeat(self.copies), &places)
            .iter()
            .map(|leaves| self.sheet_of(leaves, &places, sides))
            .collect()
    }

    fn sheet_of(&self, leaves: &[([usize; 2], Slot)], places: &[Slot], sides: Sides) -> Leaf {
        let design = self.design;
        let paper = self.sheet.size;
        let printable = self.sheet.printable();
        let turn_over = TurnOver::of_sheet(paper, self.flip);
        let is_nested = sides == Sides::Two;
        let [mut front, mut back] = [(); 2].map(|()| PageBuilder::new(paper));
        for &([late, early], spread) in leaves {
            let [left, right] = spread.halves();
            self.put(&mut front, late, left);
            self.put(&mut front, early, right);
            if is_nested {
                self.put(&mut back, early + 1, turn_over.behind(right));
                self.put(&mut back, late - 1, turn_over.behind(left));
            }
        }
        for &([late, early], spread) in leaves {
            // Between spreads that touch, a tick has no paper to run on into.
            marks::spine_ticks(
                design,
                &mut front.frame,
                spread,
                if places.len() > 1 { printable.intersection(spread.rect) } else { printable },
            );
            if is_nested && early == 1 {
                marks::staples(design, &mut front.frame, spread);
            }
            if is_nested && late == early + 3 {
                marks::staples(design, &mut back.frame, turn_over.behind(spread));
            }
        }
        match places {
            [only] => marks::trim_lines(design, &mut front.frame, only.rect, printable),
            _ => marks::card_cuts(design, &mut front.frame, places, CutMarks::Dashed, printable),
        }
        Leaf { front: front.finish(), back: is_nested.then(|| back.finish()) }
    }
}
