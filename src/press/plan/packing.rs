//! Decides where cards lie on a home printer's sheets, so that they take the fewest.

use super::arrangement::Room;
use super::dealing::{Deal, deal};
use super::{Flip, HomeMethod, Machine, Slot, TurnOver};
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::press::job::{CardFace, CardId, Sheet};

/// The least distance from a fold line to the cards.
const LEAST_GUTTER: Mm = Mm(2.0);
/// The distance from a fold line to the cards, where there is room for it.
const WIDEST_GUTTER: Mm = Mm(4.0);
/// What the needle targets and key tab of [`HomeMethod::Glue`] need on two opposite sides.
const TARGET_ROOM: Mm = Mm(2.5);

/// A card on a sheet.
#[derive(Debug, Clone, Copy)]
pub struct Packed {
    /// The index of its set among those of the piece.
    pub set: usize,
    pub card: CardId,
    pub size: Size,
}

#[derive(Debug, Clone)]
pub struct Packing {
    /// The cards on each sheet.
    pub sheets: Vec<Vec<Packed>>,
    /// The cells of the fullest sheet. A sheet with fewer cards uses the first of them.
    slots: Vec<Slot>,
    pub turn_over: TurnOver,
    pub gap: Mm,
    /// Whether each card is cut out with its back at its right edge, to be folded by itself.
    pub is_hinged: bool,
    /// Whether the cards of a part-filled sheet are centred on it, as a cutting machine needs.
    is_centred: bool,
}

/// All that a packing depends on.
#[derive(Debug, Clone, Copy)]
pub struct Packer<'a> {
    /// The cards of each batch, with every copy listed.
    pub batches: &'a [Vec<Packed>],
    /// The size of a cell, which holds any of the cards.
    pub card: Size,
    pub gap: Mm,
    /// The room that is kept for bleed and labels: at each side of the cards, and above and below them.
    pub surround: Size,
    pub sheet: Sheet,
    /// How the backs get behind the fronts, or `None` if the cards have no backs.
    pub method: Option<HomeMethod>,
    pub flip: Flip,
    /// Where backs may lie before the printer's correction moves them. `None` is the whole printable area.
    pub back_room: Option<Rect>,
    pub machine: Option<Machine>,
}

/// A part of the page that fronts could take.
#[derive(Clone, Copy)]
struct Area {
    rect: Rect,
    /// How the sheet turns over or folds, to bring the backs behind these fronts.
    turn_over: TurnOver,
}

impl Packing {
    /// The places of what is cut out of the sheet at `index`. A hinged card's slot holds both its faces.
    pub fn cut_slots(&self, index: usize) -> Vec<Slot> {
        let filled = &self.slots[..self.sheets[index].len()];
        let cards = filled.iter().zip(&self.sheets[index]);
        let slots: Vec<Slot> =
            cards.map(|(cell, card)| if self.is_hinged { *cell } else { cell.holding(card.size) }).collect();
        if self.is_centred { Slot::centred(&slots, self.block().centre()) } else { slots }
    }

    /// Where one face of each card lies on the sheet at `index`.
    pub fn slots_of(&self, index: usize, face: CardFace) -> Vec<Slot> {
        let slot = |cut: Slot| match face {
            CardFace::Front if self.is_hinged => cut.halves()[0],
            CardFace::Back if self.is_hinged => cut.halves()[1],
            CardFace::Front => cut,
            CardFace::Back => self.turn_over.behind(cut),
        };
        self.cut_slots(index).into_iter().map(slot).collect()
    }

    /// The bounds of what is cut out of a full sheet.
    pub fn block(&self) -> Rect {
        Slot::bounds(&self.slots)
    }
}

impl Packer<'_> {
    fn areas(&self) -> Vec<Area> {
        let Some(machine) = self.machine else { return self.areas_within(self.sheet.printable()) };
        // The user centres a machine's cuts on the page, so each area shrinks until it is centred too.
        let half_turn = Transform::rotate_about(std::f64::consts::PI, self.sheet.size.rect().centre());
        let centred =
            |area: Area| Area { rect: area.rect.intersection(area.rect.transformed(half_turn)), ..area };
        machine.areas().into_iter().flat_map(|area| self.areas_within(area)).map(centred).collect()
    }

    /// Whether each card is folded by itself, since a machine cannot find its marks on a folded sheet.
    pub fn is_hinged(&self) -> bool {
        self.machine.is_some() && self.method == Some(HomeMethod::Fold)
    }

    fn areas_within(&self, printable: Rect) -> Vec<Area> {
        let turn_over = TurnOver::of_sheet(self.sheet.size, self.flip);
        let area = |rect| Area { rect, turn_over };
        // With unequal margins, the place behind a printable one may not be printable.
        let behind = self.back_room.unwrap_or(printable).transformed(turn_over.transform());
        let on_both_sides = printable.intersection(behind);
        match self.method {
            None => vec![area(printable)],
            Some(HomeMethod::Fold) if self.is_hinged() => vec![area(printable)],
            Some(HomeMethod::Fold) => {
                let left_half = Rect { width: printable.width / 2.0 - LEAST_GUTTER, ..printable };
                let top_half = Rect { height: printable.height / 2.0 - LEAST_GUTTER, ..printable };
                vec![
                    Area { rect: left_half, turn_over: TurnOver::Vertical(printable.centre().x) },
                    Area { rect: top_half, turn_over: TurnOver::Horizontal(printable.centre().y) },
                ]
            }
            Some(HomeMethod::Glue) => {
                let Rect { width, height, .. } = on_both_sides;
                let shorter = Size::new(width, height - TARGET_ROOM * 2.0);
                let narrower = Size::new(width - TARGET_ROOM * 2.0, height);
                [shorter, narrower].map(|size| area(Rect::around(on_both_sides.centre(), size))).into()
            }
            Some(HomeMethod::Duplex | HomeMethod::ManualDuplex) => vec![area(on_both_sides)],
        }
    }

    fn room(&self, area: Rect) -> Room {
        let width = self.card.width * if self.is_hinged() { 2.0 } else { 1.0 };
        let size =
            Size::new(area.width - self.surround.width * 2.0, area.height - self.surround.height * 2.0);
        Room { size, card: Size { width, ..self.card }, gap: self.gap }
    }

    /// The most cards that a sheet holds, or `None` if not even one fits.
    pub fn capacity(&self) -> Option<usize> {
        let most = self.areas().into_iter().map(|area| self.room(area.rect).fullest().capacity()).max();
        most.filter(|most| *most > 0)
    }

    pub fn fewest_sheets(&self) -> Option<usize> {
        Some(self.batches.iter().map(Vec::len).sum::<usize>().div_ceil(self.capacity()?))
    }

    /// How many sheets go through the printer. Glued backs have sheets of their own.
    pub fn printed_sheets(&self) -> Option<usize> {
        let sheets = self.fewest_sheets()?;
        Some(if self.method == Some(HomeMethod::Glue) { sheets * 2 } else { sheets })
    }

    /// Returns `None` if not even one card fits.
    pub fn pack(&self) -> Option<Packing> {
        let (area, Deal { sheets, .. }) = self.best_deal()?;
        let most_cards = sheets.iter().map(Vec::len).max()?;
        Some(Packing {
            sheets,
            slots: self.place(most_cards, area),
            turn_over: area.turn_over,
            gap: self.gap,
            is_hinged: self.is_hinged(),
            is_centred: self.machine.is_some(),
        })
    }

    /// The area and the deal that take the fewest sheets, and then split the batches least.
    fn best_deal(&self) -> Option<(Area, Deal<Packed>)> {
        let areas = self.areas();
        let grids = areas.iter().map(|area| (*area, self.room(area.rect).grid_capacity()));
        let mixed = areas.iter().map(|area| (*area, self.room(area.rect).fullest().capacity()));
        // In a tie the first wins, so cards face two ways only where that gains something.
        grids
            .chain(mixed)
            .filter(|(_, capacity)| *capacity > 0)
            .map(|(area, capacity)| (area, deal(self.batches, capacity)))
            .min_by_key(|(_, deal)| (deal.sheets.len(), deal.parts))
    }

    /// Slots for `count` cards in the middle of the area, or close to the fold if the sheet has one.
    fn place(&self, count: usize, Area { rect, turn_over }: Area) -> Vec<Slot> {
        let mut slots = self.room(rect).holding(count).slots();
        slots.truncate(count);
        let mut block = Rect::around(rect.centre(), Slot::bounds(&slots).size());
        if self.method == Some(HomeMethod::Fold) && !self.is_hinged() {
            let slack = WIDEST_GUTTER - LEAST_GUTTER;
            match turn_over {
                TurnOver::Vertical(_) => block.x = block.x.max(rect.right() - slack - block.width),
                TurnOver::Horizontal(_) => block.y = block.y.max(rect.bottom() - slack - block.height),
            }
        }
        for slot in &mut slots {
            slot.rect = slot.rect.moved(block.x, block.y);
        }
        slots
    }
}
