//! The three built-in sets of cards and their fields, in the form that the games use.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::{Area, Spot};
use crate::threefold::kit::{Card, Cell, DeckId, Field, GroupId, Kit, Style, Value};

/// The built-in sets, which are the only ones that the games have rules and diagrams for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SetName {
    Small,
    Large,
    Nine,
}

impl SetName {
    pub const ALL: [Self; 3] = [Self::Small, Self::Large, Self::Nine];

    /// The set that has this kit's cards and field, however the kit looks.
    pub fn of(kit: &Kit) -> Option<Self> {
        let is_alike = |set: &GameSet| set.field == kit.field && kit.cards().eq(set.cards.iter().copied());
        Self::ALL.into_iter().find(|name| is_alike(name.set()))
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Large => "large",
            Self::Nine => "nine",
        }
    }

    pub fn set(self) -> &'static Arc<GameSet> {
        static SETS: [OnceLock<Arc<GameSet>>; 3] = [const { OnceLock::new() }; 3];
        SETS[self as usize]
            .get_or_init(|| Arc::new(GameSet::new(&Kit::built_in(self.key(), Style::default()))))
    }

    /// How long each game takes with two players, or three for Neighbours, as `docs/playtest.md` estimates.
    pub fn minutes(self) -> [u8; 6] {
        match self {
            Self::Small => [10, 10, 15, 15, 20, 25],
            Self::Large => [20, 20, 20, 30, 35, 45],
            Self::Nine => [20, 15, 20, 25, 40, 45],
        }
    }
}

/// A set's cards and field. The rules speak of suit lines and value lines rather than of columns and rows, so
/// that they hold on a turned field too.
#[derive(Debug)]
pub struct GameSet {
    pub field: Field,
    /// All the cells of the field.
    pub board: Area,
    pub(super) cards: Vec<Card>,
    /// How many decks fill the contrast zone.
    pub(super) zone_decks: usize,
    /// The cells in the order of [`Area::spots`].
    cells: Box<[Cell]>,
}

impl GameSet {
    pub(super) fn new(kit: &Kit) -> Self {
        let field = kit.field.clone();
        let board = Area::of(kit.field.columns, kit.field.rows);
        let cells: Box<[Cell]> =
            board.spots().map(|spot| field.cell(spot.column as usize, spot.row as usize)).collect();
        let zone_decks = cells.iter().filter(|cell| cell.contrast).count() / (3 * field.values);
        Self { field, board, cards: kit.cards().collect(), zone_decks, cells }
    }

    /// A cell's index in [`Area::spots`], if it is on the field.
    pub(super) fn index_of(&self, Spot { column, row }: Spot) -> Option<usize> {
        let last = self.board.last;
        let is_on_field = 0 <= column && column <= last.column && 0 <= row && row <= last.row;
        if is_on_field { Some((row * (last.column + 1) + column) as usize) } else { None }
    }

    /// What is printed on a cell of the field.
    pub(super) fn cell(&self, spot: Spot) -> Cell {
        self.cells[spot.row as usize * self.field.columns + spot.column as usize]
    }

    /// Whether the cell has the card's suit and value.
    pub(super) fn is_identical(&self, card: Card, spot: Spot) -> bool {
        let cell = self.cell(spot);
        card.suit == cell.suit && card.value == cell.value
    }

    pub fn zone_cells(&self) -> usize {
        self.zone_decks * 3 * self.field.values
    }

    pub(super) fn top_value(&self) -> Value {
        Value::new(self.field.values as u8)
    }

    /// The suit line that a cell is in, counted from 0.
    pub(super) fn suit_line(&self, spot: Spot) -> i32 {
        self.field.values_on.swap_if_turned(spot.column, spot.row).0
    }

    fn value_line(&self, spot: Spot) -> i32 {
        self.field.values_on.swap_if_turned(spot.column, spot.row).1
    }

    /// The seat whose half of the field a cell is in. The halves share out the value lines, so each has as
    /// much of the contrast zone. If their number is odd, the middle line is in neither.
    pub fn half(&self, spot: Spot) -> Option<usize> {
        match (2 * self.value_line(spot)).cmp(&self.value_line(self.board.last)) {
            Ordering::Less => Some(0),
            Ordering::Equal => None,
            Ordering::Greater => Some(1),
        }
    }

    /// Whether a cell is in the six plain lines next to the zone, where two players start Homecoming.
    pub(super) fn is_near_zone(&self, spot: Spot) -> bool {
        (1..=6).contains(&(self.field.contrast.start as i32 - self.suit_line(spot)))
    }

    /// The dots that figure 3 gives a contrast cell: the group of its identical card in deck 2.
    pub fn group_of_cell(&self, spot: Spot) -> Option<GroupId> {
        let is_its_card = |card: &&Card| card.deck == DeckId::new(2) && self.is_identical(**card, spot);
        let card = self.cards.iter().find(is_its_card)?;
        self.cell(spot).contrast.then_some(card.group)
    }

    /// Reads a card with the zeros of its deck: `50R` is the red 5 of deck 2.
    pub(super) fn parse_card(&self, text: &str) -> Result<Card> {
        let is_named = |card: &&Card| match text.as_bytes() {
            [digit, zeros @ .., suit] => {
                *digit == b'0' + card.value.number()
                    && char::from(*suit) == card.suit.letter()
                    && zeros.len() == card.deck.index()
                    && zeros.iter().all(|zero| *zero == b'0')
            }
            _ => false,
        };
        let found = self.cards.iter().find(is_named).copied();
        found.ok_or_else(|| Diagnostic::new(format!("`{text}` is not a card of the set")))
    }
}
