//! Which card goes where, on the fewest sheets.

use super::arrangement::Room;
use super::{Flip, Method, Sheet, Slot, TurnOver};
use crate::geometry::{Mm, Rect, Size};
use crate::kit::Card;

/// From the fold line to the cards: the least, and what is taken where there is room.
const GUTTER: [Mm; 2] = [Mm(2.0), Mm(4.0)];
/// What the needle targets and key tab of [`Method::Glue`] need on two opposite sides.
const TARGET_ROOM: Mm = Mm(2.5);

#[derive(Debug, Clone)]
pub struct Packing {
    pub sheets: Vec<Vec<Card>>,
    /// Of the fronts, the same on every sheet. A sheet fills as many of the first as it has cards.
    pub slots: Vec<Slot>,
    pub turn_over: TurnOver,
    pub gap: Mm,
}

/// All that a packing depends on.
#[derive(Debug, Clone, Copy)]
pub struct Packer<'a> {
    /// Whole decks, one after another.
    pub cards: &'a [Card],
    pub card: Size,
    pub gap: Mm,
    pub sheet: Sheet,
    pub method: Method,
    pub flip: Flip,
    /// Where backs may lie before the printer's correction moves them, if not all over the printable area.
    pub back_room: Option<Rect>,
}

impl Packing {
    /// The bounds of the fronts on a full sheet.
    pub fn block(&self) -> Rect {
        Slot::bounds(&self.slots)
    }
}

impl Packer<'_> {
    /// Each part of the page that fronts could take, with the way to their backs.
    fn areas(&self) -> Vec<(Rect, TurnOver)> {
        let printable = self.sheet.printable();
        let Rect { width, height, .. } = printable;
        let turn_over = TurnOver::of_sheet(self.sheet.size, self.flip);
        // With unequal margins, the place behind a printable one may not be printable.
        let both =
            printable.intersection(self.back_room.unwrap_or(printable).transformed(turn_over.transform()));
        let narrowed = |across: Mm, down: Mm| {
            Rect::around(both.centre(), Size::new(both.width - across * 2.0, both.height - down * 2.0))
        };
        match self.method {
            Method::Fold => vec![
                (
                    Rect { width: width / 2.0 - GUTTER[0], ..printable },
                    TurnOver::Vertical(printable.centre().x),
                ),
                (
                    Rect { height: height / 2.0 - GUTTER[0], ..printable },
                    TurnOver::Horizontal(printable.centre().y),
                ),
            ],
            Method::Glue => {
                vec![
                    (narrowed(Mm::ZERO, TARGET_ROOM), turn_over),
                    (narrowed(TARGET_ROOM, Mm::ZERO), turn_over),
                ]
            }
            _ => vec![(both, turn_over)],
        }
    }

    fn room(&self, area: Rect) -> Room {
        Room { size: area.size(), card: self.card, gap: self.gap }
    }

    /// `None` if not even one card fits.
    pub fn fewest_sheets(&self) -> Option<usize> {
        let most = self.areas().into_iter().map(|(area, _)| self.room(area).fullest().capacity()).max()?;
        (most > 0).then(|| self.cards.len().div_ceil(most))
    }

    pub fn pack(&self) -> Option<Packing> {
        let areas = self.areas();
        let grids = areas.iter().map(|area| (area, self.room(area.0).grid_capacity()));
        let mixed = areas.iter().map(|area| (area, self.room(area.0).fullest().capacity()));
        let deck_parts = |sheets: &[Vec<Card>]| -> usize {
            sheets.iter().map(|cards| cards.chunk_by(|a, b| a.deck == b.deck).count()).sum()
        };
        // Of equals the first wins, so cards face two ways only where that gains something.
        let (&(area, turn_over), sheets) = grids
            .chain(mixed)
            .filter(|(_, capacity)| *capacity > 0)
            .map(|(area, capacity)| (area, deal(self.cards, capacity)))
            .min_by_key(|(_, sheets)| (sheets.len(), deck_parts(sheets)))?;

        let most = sheets.iter().map(Vec::len).max()?;
        let mut slots = self.room(area).holding(most).slots();
        slots.truncate(most);
        let mut block = Rect::around(area.centre(), Slot::bounds(&slots).size());
        if self.method == Method::Fold {
            let widest = GUTTER[1] - GUTTER[0];
            match turn_over {
                TurnOver::Vertical(_) => block.x = block.x.max(area.right() - widest - block.width),
                TurnOver::Horizontal(_) => block.y = block.y.max(area.bottom() - widest - block.height),
            }
        }
        slots.iter_mut().for_each(|slot| slot.rect = slot.rect.moved(block.x, block.y));
        Some(Packing { sheets, slots, turn_over, gap: self.gap })
    }
}

/// Deals cards onto the fewest sheets, starting a deck on a fresh one whenever that costs none.
fn deal(cards: &[Card], capacity: usize) -> Vec<Vec<Card>> {
    let decks: Vec<&[Card]> = cards.chunk_by(|a, b| a.deck == b.deck).collect();
    let deck_size = decks[0].len();
    let packed = |decks: usize| (decks * deck_size).div_ceil(capacity);
    let unmixed = |decks: usize| match capacity / deck_size {
        0 => decks * deck_size.div_ceil(capacity),
        decks_a_sheet => decks.div_ceil(decks_a_sheet),
    };
    let total = packed(decks.len());
    let needed = |count| if unmixed(decks.len()) == total { unmixed(count) } else { packed(count) };

    let mut sheets: Vec<Vec<Card>> = Vec::new();
    for (dealt, deck) in decks.iter().enumerate() {
        let fresh = sheets.len() + needed(decks.len() - dealt) <= total;
        for (index, card) in deck.iter().enumerate() {
            match sheets.last_mut() {
                Some(sheet) if sheet.len() < capacity && !(fresh && index == 0) => sheet.push(*card),
                _ => sheets.push(vec![*card]),
            }
        }
    }
    sheets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::{DeckId, GroupId, Suit, Value};

    #[test]
    fn decks_take_the_fewest_sheets_and_stay_whole_where_that_is_free() {
        for decks in 1..=12 {
            let card = |index| Card {
                deck: DeckId::from_index(index / 18),
                group: GroupId::new(1),
                value: Value::from_index(index % 18),
                suit: Suit::Red,
            };
            let cards: Vec<Card> = (0..decks * 18).map(card).collect();
            for capacity in 1..=120 {
                let sheets = deal(&cards, capacity);
                assert_eq!(sheets.concat(), cards);
                assert_eq!(sheets.len(), cards.len().div_ceil(capacity), "{decks} decks, {capacity} a sheet");
                assert!(sheets.iter().all(|sheet| sheet.len() <= capacity));
                if capacity / 18 * sheets.len() >= decks {
                    assert!(sheets.iter().all(|sheet| sheet.len() % 18 == 0), "{decks} decks, {capacity}");
                }
                if decks * 18_usize.div_ceil(capacity) == sheets.len() {
                    assert!(sheets.iter().all(|sheet| sheet[0].deck == sheet[sheet.len() - 1].deck));
                }
            }
        }
    }
}
