//! The tableau: the cards that lie on the field at one moment of a game.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::GameSet;
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::Spot;
use crate::threefold::kit::Card;

#[derive(Debug, Clone)]
pub struct Tableau {
    pub set: Arc<GameSet>,
    /// The cards on each cell, from the bottom one up.
    piles: Box<[Vec<Card>]>,
    /// The cells that hold cards, in the order in which they were filled.
    pub(super) filled: Vec<Spot>,
    /// Every card that has been on the field, whether or not it still is.
    pub(super) dealt: BTreeSet<Card>,
    /// How many turns have been taken.
    pub(super) turn: usize,
}

impl Tableau {
    pub(super) fn empty(set: &Arc<GameSet>) -> Self {
        let piles = vec![Vec::new(); set.board.columns() * set.board.rows()].into();
        Self { set: set.clone(), piles, filled: Vec::new(), dealt: BTreeSet::new(), turn: 0 }
    }

    /// Reads a deal. It lists the rows from the top, with a card or a dot for each cell.
    pub(super) fn parse(set: &Arc<GameSet>, text: &str) -> Result<Self> {
        let height = set.board.rows();
        let width = set.board.columns();
        let rows: Vec<Vec<&str>> =
            text.trim().lines().rev().map(|row| row.split_whitespace().collect()).collect();
        if rows.len() != height || rows.iter().any(|row| row.len() != width) {
            return Err(Diagnostic::new(format!("a deal has {height} rows of {width} cells")));
        }
        let mut tableau = Self::empty(set);
        for (spot, name) in set.board.spots().zip(rows.concat()).filter(|(_, name)| *name != ".") {
            let card = set.parse_card(name)?;
            if tableau.dealt.contains(&card) {
                return Err(Diagnostic::new(format!("{name} is dealt twice")));
            }
            tableau.deal(card, spot);
        }
        Ok(tableau)
    }

    /// The cards on a cell, from the bottom one up. A cell off the field has none.
    pub(super) fn pile(&self, spot: Spot) -> &[Card] {
        match self.set.index_of(spot) {
            Some(index) => &self.piles[index],
            None => &[],
        }
    }

    pub fn top(&self, spot: Spot) -> Option<Card> {
        self.pile(spot).last().copied()
    }

    /// Every cell that holds cards, with those cards, column by column.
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

    /// Puts cards on top of whatever lies on a cell.
    pub(super) fn put(&mut self, cards: &[Card], spot: Spot) {
        let Some(index) = self.set.index_of(spot) else { return };
        if self.piles[index].is_empty() && !cards.is_empty() {
            self.filled.push(spot);
        }
        self.piles[index].extend_from_slice(cards);
    }

    /// Takes all the cards off a cell.
    pub(super) fn lift(&mut self, spot: Spot) -> Vec<Card> {
        self.filled.retain(|filled| *filled != spot);
        self.set.index_of(spot).map(|index| std::mem::take(&mut self.piles[index])).unwrap_or_default()
    }
}
