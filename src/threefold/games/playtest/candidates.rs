//! Lists, once for many games, the cells that a card might go to, so that players need not try every cell.

use std::sync::Arc;

use crate::diagram::Spot;
use crate::threefold::games::{Game, GameSet};
use crate::threefold::kit::{Card, Suit, Value};

pub struct Candidates {
    set: Arc<GameSet>,
    /// For each cell, the cells that a card on it might move to.
    targets: Box<[Vec<Spot>]>,
    /// For each value and suit, the cells that show them.
    identical: Box<[[Vec<Spot>; 3]]>,
}

impl Candidates {
    pub fn new(set: &Arc<GameSet>, game: Game) -> Self {
        let is_target = |from: Spot, to: Spot| match game {
            Game::Avalanche => from.distance(to) == 1,
            Game::Raid => set.cell(to).contrast && from.step_towards(to).is_some(),
            _ => from.step_towards(to).is_some(),
        };
        let spots: Vec<Spot> = set.board.spots().collect();
        let spots_where =
            |wanted: &dyn Fn(Spot) -> bool| spots.iter().copied().filter(|to| wanted(*to)).collect();
        let showing =
            |value, suit| spots_where(&|spot| set.cell(spot).value == value && set.cell(spot).suit == suit);
        let values = (0..set.field.values).map(Value::from_index);
        Self {
            set: set.clone(),
            targets: spots.iter().map(|from| spots_where(&|to| is_target(*from, to))).collect(),
            identical: values.map(|value| Suit::ALL.map(|suit| showing(value, suit))).collect(),
        }
    }

    /// Every cell that a card on this one might be allowed to move to.
    pub fn targets(&self, from: Spot) -> &[Spot] {
        &self.targets[self.set.index_of(from).expect("cards lie on the field")]
    }

    /// The cells that have this card's suit and value.
    pub fn identical(&self, card: Card) -> &[Spot] {
        &self.identical[card.value.index()][card.suit as usize]
    }
}
