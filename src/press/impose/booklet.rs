//! Puts a booklet's pages on a home printer's sheets, so that they are in order once the sheets are bound.

use std::sync::Arc;

use super::Leaf;
use super::page::{PageBuilder, numbers_of_distinct};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Turn};
use crate::piece::SheetName;
use crate::press::job::{PlacedKind, Sheet};
use crate::press::marks;
use crate::press::plan::{CutMarks, Flip, Sides, Slot, TurnOver, spreads};

/// A sheet's name starts this far above the margin, clear of the tick at the foot of the spine.
const ABOVE_FOOT: Mm = Mm(6.0);

pub struct BookletSheets<'a> {
    pub design: &'a Design,
    pub sheet: Sheet,
    pub flip: Flip,
    /// The pages, in reading order.
    pub pages: &'a [Arc<Frame>],
    pub copies: usize,
    /// What comes before the number in each sheet's name.
    pub name: Arc<str>,
}

/// The numbers of the left and right pages on the outside of each folded leaf, from the cover inwards.
pub(super) fn nested(length: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..length / 4).map(move |leaf| [length - 2 * leaf, 2 * leaf + 1])
}

/// Deals `items` to the `places` of as many sheets as it takes. Once the stack is cut, each pile goes on
/// where the one before it ends. Printers call this cut and stack.
pub(super) fn in_piles<T: Copy>(items: &[T], places: &[Slot]) -> Vec<Vec<(T, Slot)>> {
    let sheets = items.len().div_ceil(places.len());
    (0..sheets)
        .map(|sheet| items[sheet..].iter().step_by(sheets).copied().zip(places.iter().copied()).collect())
        .collect()
}

impl BookletSheets<'_> {
    fn put(&self, side: &mut PageBuilder, number: usize, slot: Slot) {
        side.put((self.pages[number - 1].clone(), PlacedKind::Page { number }), slot, None);
    }

    /// Sheets with one page a side, to be stapled along the left edge. The number of pages must be even.
    pub fn unfolded(&self, sides: Sides) -> Vec<Leaf> {
        let upright = Slot { rect: self.sheet.size.rect(), turn: Turn::None };
        let side = |number: usize, slot| {
            let mut side = PageBuilder::new(self.sheet.size);
            self.put(&mut side, number, slot);
            side
        };
        let overleaf = TurnOver::of_sheet(self.sheet.size, self.flip).behind(upright);
        let leaf = |(page, number)| {
            let name = SheetName { piece: self.name.clone(), number };
            let mut front = side(page, upright);
            let start = self
                .sheet
                .printable()
                .point_at(0.0, 1.0)
                .moved(self.design.room_for_sheet_name(), -ABOVE_FOOT);
            front.frame.place(marks::name_on_spine(self.design, &name, start, page == 1), Point::ORIGIN);
            let back = (sides == Sides::Two).then(|| side(page + 1, overleaf).finish());
            Leaf { front: front.finish(), back }.named(Some(name))
        };
        let pages_to_a_leaf = if sides == Sides::Two { 2 } else { 1 };
        let one_copy: Vec<Leaf> =
            (1..=self.pages.len()).step_by(pages_to_a_leaf).zip(1..).map(leaf).collect();
        Leaf::repeated(&one_copy, self.copies)
    }

    /// Sheets of spreads to be folded. Two-sided ones are nested and stapled. One-sided ones are glued back
    /// to back inside the cover. The number of pages must be a multiple of four.
    pub fn folded(&self, sides: Sides) -> Vec<Leaf> {
        let length = self.pages.len();
        let one_copy: Vec<[usize; 2]> = match sides {
            Sides::Two => nested(length).collect(),
            Sides::One => {
                let cover = [length, 1];
                let inside = (2..length).step_by(2).map(|left| [left, left + 1]);
                [cover].into_iter().chain(inside).collect()
            }
        };
        let places = spreads(self.sheet.size.rect(), self.pages[0].size, Mm::ZERO);
        let sheets = in_piles(&one_copy.repeat(self.copies), &places);
        let sheet = |(leaves, number): (&Vec<_>, usize)| {
            self.sheet_of(leaves, &places, sides, SheetName { piece: self.name.clone(), number })
        };
        sheets.iter().zip(numbers_of_distinct(&sheets)).map(sheet).collect()
    }

    fn sheet_of(
        &self,
        leaves: &[([usize; 2], Slot)],
        places: &[Slot],
        sides: Sides,
        name: SheetName,
    ) -> Leaf {
        let design = self.design;
        let paper = self.sheet.size;
        let printable = self.sheet.printable();
        let turn_over = TurnOver::of_sheet(paper, self.flip);
        let is_nested = sides == Sides::Two;
        let mut front = PageBuilder::new(paper);
        let mut back = PageBuilder::new(paper);
        for &([left_page, right_page], spread) in leaves {
            let [left, right] = spread.halves();
            self.put(&mut front, left_page, left);
            self.put(&mut front, right_page, right);
            if is_nested {
                self.put(&mut back, right_page + 1, turn_over.behind(right));
                self.put(&mut back, left_page - 1, turn_over.behind(left));
            }
        }
        for &([left_page, right_page], spread) in leaves {
            // Between spreads that touch, a tick has no paper to run on into.
            let room = if places.len() > 1 { printable.intersection(spread.rect) } else { printable };
            marks::spine_ticks(design, &mut front.frame, spread, room);
            // Staples are marked on the outside of the cover, and on the inside of the innermost leaf.
            if is_nested && right_page == 1 {
                marks::staples(design, &mut front.frame, spread);
            }
            if is_nested && left_page == right_page + 3 {
                marks::staples(design, &mut back.frame, turn_over.behind(spread));
            }
        }
        match places {
            [only] => marks::trim_lines(design, &mut front.frame, only.rect, printable),
            _ => marks::card_cuts(design, &mut front.frame, places, CutMarks::Dashed, printable),
        }
        // The outside of the cover stays in sight, so its name goes inside if that is printed.
        let ([_, right_page], spread) = leaves[0];
        let (side, spread) = match right_page {
            1 if is_nested => (&mut back, turn_over.behind(spread)),
            _ => (&mut front, spread),
        };
        let upright = spread.turn.size(spread.rect.size()).rect();
        let widest_margin = <[f64; 4]>::from(self.sheet.margins).map(Mm).into_iter().fold(Mm::ZERO, Mm::max);
        let start = upright.point_at(0.5, 1.0).moved(Mm::ZERO, -widest_margin - ABOVE_FOOT);
        let mark = marks::name_on_spine(design, &name, start, right_page == 1 && !is_nested);
        side.frame.group(mark, spread.placing(), None);
        Leaf { front: front.finish(), back: is_nested.then(|| back.finish()) }.named(Some(name))
    }
}
