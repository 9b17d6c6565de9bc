//! Which card goes where, on the fewest sheets.

use super::arrangement::Room;
use super::{Flip, HomeMethod, Machine, Slot, TurnOver};
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::press::job::{CardFace, CardId, Sheet};

/// From the fold line to the cards: the least, and what is taken where there is room.
const GUTTER: [Mm; 2] = [Mm(2.0), Mm(4.0)];
/// What the needle targets and key tab of [`HomeMethod::Glue`] need on two opposite sides.
const TARGET_ROOM: Mm = Mm(2.5);

#[derive(Debug, Clone)]
pub struct Packing {
    pub sheets: Vec<Vec<CardId>>,
    /// Of what is cut out of a full sheet. Any other fills as many of the first as it has cards.
    slots: Vec<Slot>,
    pub turn_over: TurnOver,
    pub gap: Mm,
    /// Whether each card is cut out with its back at its right edge, to be folded by itself.
    pub is_hinged: bool,
    /// Whether the cards of a part-filled sheet move to its middle too.
    is_centred: bool,
}

/// All that a packing depends on.
#[derive(Debug, Clone, Copy)]
pub struct Packer<'a> {
    /// With every copy of each card.
    pub batches: &'a [Vec<CardId>],
    pub card: Size,
    pub gap: Mm,
    pub sheet: Sheet,
    /// `None` for cards without backs.
    pub method: Option<HomeMethod>,
    pub flip: Flip,
    /// Where backs may lie before the printer's correction moves them, if not all over the printable area.
    pub back_room: Option<Rect>,
    pub machine: Option<Machine>,
}

impl Packing {
    /// What is cut out of the sheet at `index`: its fronts, with their backs if those are hinged to them.
    pub fn pieces_of(&self, index: usize) -> Vec<Slot> {
        let filled = &self.slots[..self.sheets[index].len()];
        if self.is_centred { Slot::centred(filled, self.block().centre()) } else { filled.to_vec() }
    }

    /// Where one face of each card of that sheet lies.
    pub fn slots_of(&self, index: usize, face: CardFace) -> Vec<Slot> {
        let slot = |piece: Slot| match face {
            _ if self.is_hinged => piece.halves()[usize::from(face == CardFace::Back)],
            CardFace::Front => piece,
            CardFace::Back => self.turn_over.behind(piece),
        };
        self.pieces_of(index).into_iter().map(slot).collect()
    }

    /// The bounds of what is cut out of a full sheet.
    pub fn block(&self) -> Rect {
        Slot::bounds(&self.slots)
    }
}

impl Packer<'_> {
    /// Each part of the page that fronts could take, with the way to their backs.
    fn areas(&self) -> Vec<(Rect, TurnOver)> {
        let Some(machine) = self.machine else { return self.areas_within(self.sheet.printable()) };
        let half_turn = Transform::rotate_about(std::f64::consts::PI, self.sheet.size.rect().centre());
        let centred =
            |(area, turn_over): (Rect, _)| (area.intersection(area.transformed(half_turn)), turn_over);
        machine.areas().into_iter().flat_map(|area| self.areas_within(area)).map(centred).collect()
    }

    /// A machine cannot find its marks on a folded sheet.
    fn is_hinged(&self) -> bool {
        self.machine.is_some() && self.method == Some(HomeMethod::Fold)
    }

    fn areas_within(&self, printable: Rect) -> Vec<(Rect, TurnOver)> {
        let Rect { width, height, .. } = printable;
        let turn_over = TurnOver::of_sheet(self.sheet.size, self.flip);
        // With unequal margins, the place behind a printable one may not be printable.
        let both =
            printable.intersection(self.back_room.unwrap_or(printable).transformed(turn_over.transform()));
        let narrowed = |across: Mm, down: Mm| {
            Rect::around(both.centre(), Size::new(both.width - across * 2.0, both.height - down * 2.0))
        };
        match self.method {
            None => vec![(printable, turn_over)],
            Some(_) if self.is_hinged() => vec![(printable, turn_over)],
            Some(HomeMethod::Fold) => vec![
                (
                    Rect { width: width / 2.0 - GUTTER[0], ..printable },
                    TurnOver::Vertical(printable.centre().x),
                ),
                (
                    Rect { height: height / 2.0 - GUTTER[0], ..printable },
                    TurnOver::Horizontal(printable.centre().y),
                ),
            ],
            Some(HomeMethod::Glue) => {
                vec![
                    (narrowed(Mm::ZERO, TARGET_ROOM), turn_over),
                    (narrowed(TARGET_ROOM, Mm::ZERO), turn_over),
                ]
            }
            _ => vec![(both, turn_over)],
        }
    }

    fn room(&self, area: Rect) -> Room {
        let width = self.card.width * if self.is_hinged() { 2.0 } else { 1.0 };
        Room { size: area.size(), card: Size { width, ..self.card }, gap: self.gap }
    }

    /// `None` if not even one card fits.
    pub fn fewest_sheets(&self) -> Option<usize> {
        let most = self.areas().into_iter().map(|(area, _)| self.room(area).fullest().capacity()).max()?;
        (most > 0).then(|| self.batches.iter().map(Vec::len).sum::<usize>().div_ceil(most))
    }

    /// How many sheets go through the printer. Glued backs have sheets of their own.
    pub fn printed_sheets(&self) -> Option<usize> {
        let sheets = self.fewest_sheets()?;
        Some(if self.method == Some(HomeMethod::Glue) { sheets * 2 } else { sheets })
    }

    pub fn pack(&self) -> Option<Packing> {
        let areas = self.areas();
        let grids = areas.iter().map(|area| (area, self.room(area.0).grid_capacity()));
        let mixed = areas.iter().map(|area| (area, self.room(area.0).fullest().capacity()));
        // Of equals the first wins, so cards face two ways only where that gains something.
        let (&(area, turn_over), Deal { sheets, .. }) = grids
            .chain(mixed)
            .filter(|(_, capacity)| *capacity > 0)
            .map(|(area, capacity)| (area, deal(self.batches, capacity)))
            .min_by_key(|(_, deal)| (deal.sheets.len(), deal.parts))?;

        let most = sheets.iter().map(Vec::len).max()?;
        let mut slots = self.room(area).holding(most).slots();
        slots.truncate(most);
        let mut block = Rect::around(area.centre(), Slot::bounds(&slots).size());
        if self.method == Some(HomeMethod::Fold) && !self.is_hinged() {
            let widest = GUTTER[1] - GUTTER[0];
            match turn_over {
                TurnOver::Vertical(_) => block.x = block.x.max(area.right() - widest - block.width),
                TurnOver::Horizontal(_) => block.y = block.y.max(area.bottom() - widest - block.height),
            }
        }
        for slot in &mut slots {
            slot.rect = slot.rect.moved(block.x, block.y);
        }
        Some(Packing {
            sheets,
            slots,
            turn_over,
            gap: self.gap,
            is_hinged: self.is_hinged(),
            is_centred: self.machine.is_some(),
        })
    }
}

struct Deal {
    sheets: Vec<Vec<CardId>>,
    /// How many pieces the batches are in.
    parts: usize,
}

/// The sheets that it takes if a batch starts a fresh one unless it fits whole on the last.
fn sheets_if_unbroken(batches: &[Vec<CardId>], capacity: usize) -> usize {
    let mut sheets = 0;
    let mut free = 0;
    for size in batches.iter().map(Vec::len) {
        if size > free {
            free = size.next_multiple_of(capacity);
            sheets += free / capacity;
        }
        free -= size;
    }
    sheets
}

/// Deals cards onto the fewest sheets, starting a batch on a fresh one whenever that costs none.
fn deal(batches: &[Vec<CardId>], capacity: usize) -> Deal {
    let mut undealt: usize = batches.iter().map(Vec::len).sum();
    let total = undealt.div_ceil(capacity);
    let can_stay_whole = sheets_if_unbroken(batches, capacity) == total;

    let mut sheets: Vec<Vec<CardId>> = Vec::new();
    let mut parts: usize = 0;
    for (dealt, batch) in batches.iter().enumerate() {
        let needed = if can_stay_whole {
            sheets_if_unbroken(&batches[dealt..], capacity)
        } else {
            undealt.div_ceil(capacity)
        };
        let fresh = sheets.len() + needed <= total;
        for (index, card) in batch.iter().enumerate() {
            let open = sheets.last_mut().filter(|sheet| sheet.len() < capacity && !(fresh && index == 0));
            parts += usize::from(index == 0 || open.is_none());
            match open {
                Some(sheet) => sheet.push(*card),
                None => sheets.push(vec![*card]),
            }
        }
        undealt -= batch.len();
    }
    Deal { sheets, parts }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Each card's id is the number of its batch.
    fn batches(sizes: &[usize]) -> Vec<Vec<CardId>> {
        sizes.iter().enumerate().map(|(batch, size)| vec![CardId(batch); *size]).collect()
    }

    #[test]
    fn equal_batches_take_the_fewest_sheets_and_stay_whole_where_that_is_free() {
        for count in 1..=12 {
            let batches = batches(&vec![18; count]);
            for capacity in 1..=120 {
                let sheets = deal(&batches, capacity).sheets;
                assert_eq!(sheets.concat(), batches.concat());
                assert_eq!(
                    sheets.len(),
                    (count * 18).div_ceil(capacity),
                    "{count} batches, {capacity} a sheet"
                );
                assert!(sheets.iter().all(|sheet| sheet.len() <= capacity));
                if capacity / 18 * sheets.len() >= count {
                    assert!(sheets.iter().all(|sheet| sheet.len() % 18 == 0), "{count} batches, {capacity}");
                }
                if count * 18_usize.div_ceil(capacity) == sheets.len() {
                    assert!(sheets.iter().all(|sheet| sheet[0] == sheet[sheet.len() - 1]));
                }
            }
        }
    }

    #[test]
    fn small_batches_share_a_sheet_so_that_a_large_one_stays_whole() {
        let lengths = |sizes: &[usize]| Vec::from_iter(deal(&batches(sizes), 9).sheets.iter().map(Vec::len));
        assert_eq!(lengths(&[2, 3, 8, 7]), [5, 8, 7]);
        assert_eq!(lengths(&[5, 5, 5]), [9, 6]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn unequal_batches_take_the_fewest_sheets(sizes in prop::collection::vec(1..40_usize, 1..9), capacity in 1..30_usize) {
            let batches = batches(&sizes);
            let Deal { sheets, parts } = deal(&batches, capacity);
            prop_assert_eq!(sheets.concat(), batches.concat());
            prop_assert_eq!(sheets.len(), sizes.iter().sum::<usize>().div_ceil(capacity));
            prop_assert!(sheets.iter().all(|sheet| sheet.len() <= capacity));
            prop_assert_eq!(parts, sheets.iter().map(|sheet| sheet.chunk_by(PartialEq::eq).count()).sum::<usize>());
            if sheets_if_unbroken(&batches, capacity) == sheets.len() {
                prop_assert_eq!(parts, sizes.iter().map(|size| size.div_ceil(capacity)).sum::<usize>());
            }
        }
    }
}
