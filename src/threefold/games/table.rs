//! A set's field with cards on it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::GameSet;
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::Spot;
use crate::threefold::kit::Card;

#[derive(Debug, Clone)]
pub struct Table {
    pub set: Arc<GameSet>,
    /// For each cell, its cards from the bottom one up.
    piles: Box<[Vec<Card>]>,
    /// The cells that hold cards, in the order in which they were filled.
    pub(super) filled: Vec<Spot>,
    /// Every card that has been on the field, whether or not it still is.
    pub(super) dealt: BTreeSet<Card>,
    /// How many turns have been taken.
    pub(super) turn: usize,
}

impl Table {
    pub(super) fn empty(set: &Arc<GameSet>) -> Self {
        let piles = vec![Vec::new(); set.board.columns() * set.board.rows()].into();
        Self { set: set.clone(), piles, filled: Vec::new(), dealt: BTreeSet::new(), turn: 0 }
    }

    /// Rows from the top, each a card or a dot for every column.
    pub(super) fn parse(set: &Arc<GameSet>, text: &str) -> Result<Self> {
        let height = set.board.rows();
        let width = set.board.columns();
        let rows: Vec<Vec<&str>> =
            text.trim().lines().rev().map(|row| row.split_whitespace().collect()).collect();
        if rows.len() != height || rows.iter().any(|row| row.len() != width) {
            return Err(Diagnostic::new(format!("a deal has {height} rows of {width} cells")));
        }
        let mut table = Self::empty(set);
        for (spot, name) in set.board.spots().zip(rows.concat()).filter(|(_, name)| *name != ".") {
            let card = set.parse_card(name)?;
            if table.dealt.contains(&card) {
                return Err(Diagnostic::new(format!("{name} is dealt twice")));
            }
            table.deal(card, spot);
        }
        Ok(table)
    }

    /// From the bottom card up. Off the field there are none.
    pub(super) fn pile(&self, spot: Spot) -> &[Card] {
        match self.set.place(spot) {
            Some(place) => &self.piles[place],
            None => &[],
        }
    }

    pub fn top(&self, spot: Spot) -> Option<Card> {
        if let [.., top] = self.pile(spot) { Some(*top) } else { None }
    }

    pub fn piles(&self) -> impl Iterator<Item = (Spot, &[Card])> {
        let mut spots = self.filled.clone();
        spots.sort();
        spots.into_iter().map(|spot| (spot, self.pile(spot)))
    }

    /// The cards that have not yet been on the field.
    pub fn stock(&self) -> impl Iterator<Item = Card> {
        self.set.cards.iter().copied().filter(|card| !self.dealt.contains(card))
    }

    /// Brings a new card onto the field.
    pub(super) fn deal(&mut self, card: Card, spot: Spot) {
        self.dealt.insert(card);
        self.put(&[card], spot);
    }

    pub(super) fn put(&mut self, cards: &[Card], spot: Spot) {
        let Some(place) = self.set.place(spot).filter(|_| !cards.is_empty()) else { return };
        if self.piles[place].is_empty() {
            self.filled.push(spot);
        }
        self.piles[place].extend_from_slice(cards);
    }

    pub(super) fn lift(&mut self, spot: Spot) -> Vec<Card> {
        self.filled.retain(|filled| *filled != spot);
        self.set.place(spot).map(|place| std::mem::take(&mut self.piles[place])).unwrap_or_default()
    }
}
