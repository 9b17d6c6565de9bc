//! The small set's field with cards on it.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;
use std::sync::LazyLock;

use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::{Area, Spot};
use crate::threefold::kit::{Card, Cell, DeckId, GroupId, Kit, Style};

static SMALL_SET: LazyLock<Kit> = LazyLock::new(|| Kit::small(Style::default()));

pub const BOARD: Area = Area::of(9, 6);

/// What is printed on a cell of the board.
pub fn cell(spot: Spot) -> Cell {
    SMALL_SET.field.cell(spot.column as usize, spot.row as usize)
}

/// The dots that figure 3 gives a contrast cell: the group of its identical card in deck 2.
pub fn group_of_cell(spot: Spot) -> Option<GroupId> {
    let card = SMALL_SET.cards_of(DeckId::new(2)).find(|card| is_identical(*card, spot))?;
    cell(spot).contrast.then_some(card.group)
}

pub(super) fn is_identical(card: Card, spot: Spot) -> bool {
    let cell = cell(spot);
    (card.suit, card.value) == (cell.suit, cell.value)
}

/// 0 below the midline, 1 above it.
pub(super) fn half(spot: Spot) -> usize {
    spot.row as usize * 2 / BOARD.rows()
}

/// `50R` is the red 5 of deck 2.
pub(super) fn parse_card(text: &str) -> Result<Card> {
    let names = |card: &Card| match text.as_bytes() {
        [digit, zeros @ .., suit] => {
            *digit == b'0' + card.value.number()
                && zeros == &b"00"[..card.deck.index()]
                && char::from(*suit) == card.suit.letter()
        }
        _ => false,
    };
    SMALL_SET
        .cards()
        .find(names)
        .ok_or_else(|| Diagnostic::new(format!("`{text}` is not a card of the small set")))
}

#[derive(Debug, Clone, Default)]
pub struct Table {
    /// From the bottom card up; never empty.
    pub(super) piles: BTreeMap<Spot, Vec<Card>>,
    /// Every card that has been on the field, whether or not it still is.
    pub(super) dealt: BTreeSet<Card>,
    /// How many moves have been made.
    pub(super) turn: usize,
}

impl Table {
    pub fn top(&self, spot: Spot) -> Option<Card> {
        self.piles.get(&spot)?.last().copied()
    }

    pub fn piles(&self) -> impl Iterator<Item = (Spot, &[Card])> {
        self.piles.iter().map(|(spot, pile)| (*spot, pile.as_slice()))
    }

    /// The cards that have not yet been on the field.
    pub fn stock(&self) -> impl Iterator<Item = Card> {
        SMALL_SET.cards().filter(|card| !self.dealt.contains(card))
    }
}

/// Rows from the top, each a card or a dot for every column.
impl FromStr for Table {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let rows: Vec<Vec<&str>> =
            text.trim().lines().rev().map(|row| row.split_whitespace().collect()).collect();
        if rows.len() != BOARD.rows() || rows.iter().any(|row| row.len() != BOARD.columns()) {
            return Err(Diagnostic::new("a deal has 6 rows of 9 cells"));
        }
        let mut table = Self::default();
        for (spot, name) in BOARD.spots().zip(rows.concat()).filter(|(_, name)| *name != ".") {
            let card = parse_card(name)?;
            if !table.dealt.insert(card) {
                return Err(Diagnostic::new(format!("{name} is dealt twice")));
            }
            table.piles.insert(spot, vec![card]);
        }
        Ok(table)
    }
}
