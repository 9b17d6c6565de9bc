//! Puts cards and books on a shop's large sheets, for two-sided printing and a guillotine.

use std::sync::Arc;

use super::booklet::{in_piles, nested};
use super::faces::DrawnSet;
use super::page::PageBuilder;
use super::{Leaf, Page};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Insets, Mm, Size};
use crate::press::job::{CardFace, CardId, PlacedKind};
use crate::press::marks::PressMarks;
use crate::press::plan::{Flip, LEAF_THICKNESS, PressCards, Slot, TurnOver, forms};

/// Imposes one piece on press sheets.
pub(super) struct Press<'a> {
    pub design: &'a Design,
    pub title: &'a str,
    pub sheet: Size,
    pub bleed: Mm,
    pub copies: usize,
    pub has_forms: bool,
}

/// What lies where on a sheet, and its run if it is a form.
type Filled<T> = (Vec<(T, Slot)>, Option<usize>);

impl Press<'_> {
    fn marks<'a>(&'a self, slots: &'a [Slot], are_folded: bool) -> PressMarks<'a> {
        PressMarks { design: self.design, name: self.title, slots, bleed: self.bleed, are_folded }
    }

    /// Where a `slot` of the sheet's front lies on `side`.
    fn on_side(&self, slot: Slot, side: CardFace) -> Slot {
        match side {
            CardFace::Front => slot,
            CardFace::Back => TurnOver::of_sheet(self.sheet, Flip::Long).behind(slot),
        }
    }

    fn finish(&self, page: PageBuilder, run: Option<usize>) -> Page {
        Page { trim: Some(self.sheet.rect()), run, ..page.finish() }
    }

    /// The sheets that give every copy of `items`.
    fn fill<T: Copy + Ord>(&self, items: &[T], places: &[Slot]) -> Vec<Filled<T>> {
        if !self.has_forms {
            return in_piles(&items.repeat(self.copies), places)
                .into_iter()
                .map(|sheet| (sheet, None))
                .collect();
        }
        let placed =
            |(items, run): (Vec<T>, usize)| (items.into_iter().zip(places.to_vec()).collect(), Some(run));
        forms(items, self.copies, places.len()).into_iter().map(placed).collect()
    }

    pub fn cards(&self, sets: &[DrawnSet], runs: &[PressCards]) -> Vec<Leaf> {
        let mut sheets = Vec::new();
        for cards in runs {
            let copies =
                |set: &usize| Vec::from_iter(sets[*set].layout.copies().into_iter().map(|card| (*set, card)));
            let all: Vec<(usize, CardId)> = cards.sets.iter().flat_map(copies).collect();
            sheets.extend(self.fill(&all, &cards.slots).into_iter().map(|sheet| (cards, sheet)));
        }
        let mut leaves = Vec::new();
        for (index, (cards, (placed, run))) in sheets.iter().enumerate() {
            let page = |side: CardFace| {
                let mut page = PageBuilder::new(self.sheet);
                let slots = || {
                    placed.iter().map(|&((set, card), cell)| {
                        (sets[set], card, cell.holding(sets[set].layout.size.trim))
                    })
                };
                for (set, card, slot) in slots() {
                    let slot = self.on_side(slot, side);
                    page.put(set.face(card, side), slot, Some(slot.rect.grown(self.bleed)));
                }
                for (set, _, slot) in slots().filter(|_| side == CardFace::Front) {
                    set.draw_lines(&mut page.frame, slot);
                }
                // The grid is centred, so its marks are the same on both sides.
                self.marks(&cards.slots, false).draw(&mut page.frame, (index, sheets.len()), *run, side);
                self.finish(page, *run)
            };
            let front = page(CardFace::Front);
            let prints_backs = sets[cards.sets[0]].layout.prints_backs;
            leaves.push(Leaf { front, back: prints_backs.then(|| page(CardFace::Back)) });
        }
        leaves
    }

    pub fn booklet(&self, pages: &[Arc<Frame>], spreads: &[Slot]) -> Vec<Leaf> {
        let folded_leaves: Vec<_> = nested(pages.len()).enumerate().collect();
        let sheets = self.fill(&folded_leaves, spreads);
        let mut leaves = Vec::new();
        for (index, (sheet, run)) in sheets.iter().enumerate() {
            let page = |side: CardFace| {
                let mut page = PageBuilder::new(self.sheet);
                for &((depth, [left, right]), spread) in sheet {
                    let numbers = if side == CardFace::Front { [left, right] } else { [right + 1, left - 1] };
                    self.put_spread(&mut page, pages, numbers, self.on_side(spread, side), depth);
                }
                self.marks(spreads, true).draw(&mut page.frame, (index, sheets.len()), *run, side);
                self.finish(page, *run)
            };
            leaves.push(Leaf { front: page(CardFace::Front), back: Some(page(CardFace::Back)) });
        }
        leaves
    }

    /// A leaf that lies within `depth` others creeps outwards and loses more to the trim, so its two pages
    /// move towards the spine.
    fn put_spread(
        &self,
        sheet: &mut PageBuilder,
        pages: &[Arc<Frame>],
        numbers: [usize; 2],
        spread: Slot,
        depth: usize,
    ) {
        let creep = LEAF_THICKNESS * depth as f64;
        let all_round = Insets::all(-self.bleed);
        let mut put_page = |number: usize, half: Slot, shift: Mm, bleed: Insets| {
            let page = &pages[number - 1];
            let rect = page.rect().moved(shift, Mm::ZERO).transformed(half.placing());
            let clip = page.rect().inset(bleed).transformed(half.placing());
            sheet.put((page.clone(), PlacedKind::Page { number }), Slot { rect, ..half }, Some(clip));
        };
        // Neither page bleeds across the spine.
        let [left, right] = spread.halves();
        put_page(numbers[0], left, creep, Insets { right: Mm::ZERO, ..all_round });
        put_page(numbers[1], right, -creep, Insets { left: Mm::ZERO, ..all_round });
    }
}
