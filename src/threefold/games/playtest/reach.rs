//! The cells that are worth asking the rules about, worked out once.

use std::sync::Arc;

use crate::diagram::Spot;
use crate::threefold::games::{Game, GameSet};
use crate::threefold::kit::{Card, Suit, Value};

pub struct Reach {
    set: Arc<GameSet>,
    /// For each cell.
    targets: Box<[Vec<Spot>]>,
    /// For each value and suit.
    identical: Box<[[Vec<Spot>; 3]]>,
}

impl Reach {
    pub fn new(set: &Arc<GameSet>, game: Game) -> Self {
        let is_target = |from: Spot, to: Spot| match game {
            Game::Halves => from.distance(to) == 1,
            Game::Raid => set.cell(to).contrast && from.step_towards(to).is_some(),
            _ => from.step_towards(to).is_some(),
        };
        let spots: Vec<Spot> = set.board.spots().collect();
        let those = |wanted: &dyn Fn(Spot) -> bool| spots.iter().copied().filter(|to| wanted(*to)).collect();
        let showing =
            |value, suit| those(&|spot| (set.cell(spot).value, set.cell(spot).suit) == (value, suit));
        let values = (0..set.field.values).map(Value::from_index);
        Self {
            set: set.clone(),
            targets: spots.iter().map(|from| those(&|to| is_target(*from, to))).collect(),
            identical: values.map(|value| Suit::ALL.map(|suit| showing(value, suit))).collect(),
        }
    }

    /// Every cell that a card on this one might be allowed to move to.
    pub fn targets(&self, from: Spot) -> &[Spot] {
        &self.targets[self.set.place(from).expect("cards lie on the field")]
    }

    pub fn identical(&self, card: Card) -> &[Spot] {
        &self.identical[card.value.index()][card.suit as usize]
    }
}
