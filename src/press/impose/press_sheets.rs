//! Cards and the booklet on a shop's large sheets, for two-sided printing and a guillotine.

use std::sync::Arc;

use super::booklet::{in_piles, nested};
use super::page::{DrawnDeck, PageBuilder};
use super::{Leaf, Page};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Insets, Mm, Rect};
use crate::press::job::{CardFace, CardId, PlacedKind};
use crate::press::marks::PressMarks;
use crate::press::plan::{Flip, PressSheets, Slot, TurnOver};

pub struct Press<'a> {
    pub design: &'a Design,
    pub sheets: &'a PressSheets,
    pub bleed: Mm,
    pub copies: usize,
}

impl Press<'_> {
    fn lying(&self, slot: Slot, side: CardFace) -> Slot {
        if side == CardFace::Front {
            slot
        } else {
            TurnOver::of_sheet(self.sheets.size, Flip::Long).behind(slot)
        }
    }

    /// `put` lays one side of one of the `things` in its slot, as that lies on that side.
    fn leaves<T: Copy>(
        &self,
        marks: PressMarks,
        things: &[T],
        sides: &[CardFace],
        put: impl Fn(&mut PageBuilder, T, Slot, CardFace),
    ) -> Vec<Leaf> {
        let sheets = in_piles(&things.repeat(self.copies), marks.slots);
        let leaf = |(index, laid): (usize, &Vec<(T, Slot)>)| {
            let page = |side: CardFace| {
                let mut page = PageBuilder::new(self.sheets.size);
                for (thing, slot) in laid {
                    put(&mut page, *thing, self.lying(*slot, side), side);
                }
                // The grid is centred, so its marks are the same on both sides.
                marks.draw(&mut page.frame, (index, sheets.len()), side);
                Page { trim: Some(self.sheets.size.rect()), ..page.finish() }
            };
            Leaf { front: page(CardFace::Front), back: sides.get(1).copied().map(page) }
        };
        sheets.iter().enumerate().map(leaf).collect()
    }

    /// `cards` is one set, with every copy of each card.
    pub fn cards(&self, name: &str, deck: DrawnDeck, cards: &[CardId]) -> Vec<Leaf> {
        let marks = PressMarks {
            design: self.design,
            name,
            slots: &self.sheets.cards,
            bleed: self.bleed,
            are_folded: false,
        };
        self.leaves(marks, cards, &deck.sides(CardFace::Front), |page, card, slot, side| {
            page.put(deck.face(card, side), slot, Some(slot.rect.grown(self.bleed)));
        })
    }

    /// Inner leaves creep outwards and lose more to the trim, so their pages move towards the spine.
    pub fn booklet(&self, name: &str, pages: &[Arc<Frame>]) -> Vec<Leaf> {
        let marks = PressMarks {
            design: self.design,
            name,
            slots: &self.sheets.spreads,
            bleed: self.bleed,
            are_folded: true,
        };
        let leaves: Vec<_> = nested(pages.len()).enumerate().collect();
        self.leaves(
            marks,
            &leaves,
            &[CardFace::Front, CardFace::Back],
            |page, (depth, [late, early]), spread, side| {
                let numbers = if side == CardFace::Front { [late, early] } else { [early + 1, late - 1] };
                let creep = PressSheets::LEAF_THICKNESS * depth as f64;
                let bleed = Insets::all(-self.bleed);
                let spines = [
                    (creep, Insets { right: Mm::ZERO, ..bleed }),
                    (-creep, Insets { left: Mm::ZERO, ..bleed }),
                ];
                for ((number, half), (shift, bleed)) in numbers.into_iter().zip(spread.halves()).zip(spines) {
                    let face = &pages[number - 1];
                    let on_sheet = |rect: Rect| rect.transformed(half.placing());
                    let slot = Slot { rect: on_sheet(face.rect().moved(shift, Mm::ZERO)), ..half };
                    page.put(
                        (face.clone(), PlacedKind::Page { number }),
                        slot,
                        Some(on_sheet(face.rect().inset(bleed))),
                    );
                }
            },
        )
    }
}
