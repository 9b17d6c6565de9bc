//! The rules of Strategy: what a figure protects and attacks, which moves are legal, and who wins.

mod figure;
mod positions;
mod special_moves;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

pub use figure::{Figure, Move, Pen, Shape};
pub use positions::{Attack, Attacks, Panel, Positions};
use serde::Deserialize;
pub use special_moves::{BUDGET, SpecialMove};

use crate::diagram::{Area, Spot, Step};
use crate::text::Key;

/// How many circles in a line win.
pub const WINNING_LINE: usize = 4;

/// The wording keys that describe a figure or a special move to the players.
pub struct Phrases {
    pub name: Key,
    pub effect: Key,
}

/// The rule that forbids a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prohibition {
    GameOver,
    OffTheGrid,
    Occupied,
    /// A figure has been destroyed on the cell.
    Dead,
    Protected,
    NothingToDestroy,
    OwnFigure,
    /// An arrow falls only to a clear line from a square or a cross.
    NoLine,
}

/// A game at one moment.
#[derive(Debug, Clone)]
pub struct Grid {
    pub area: Area,
    pub figures: BTreeMap<Spot, Figure>,
    /// The dead cells, each with the figure that stood there.
    pub destroyed: BTreeMap<Spot, Figure>,
}

impl Grid {
    fn new(area: Area) -> Self {
        Self { area, figures: BTreeMap::new(), destroyed: BTreeMap::new() }
    }

    fn is_empty(&self, spot: Spot) -> bool {
        !self.figures.contains_key(&spot) && !self.destroyed.contains_key(&spot)
    }

    /// The cells that the figure on `spot` protects.
    fn protected_from(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let steps = self.figures.get(&spot).into_iter().flat_map(|figure| figure.shape.protects());
        steps.map(move |step| spot.stepped(*step))
    }

    /// The players who protect a cell.
    pub fn protectors(&self, spot: Spot) -> BTreeSet<Pen> {
        let beside = self.figures.iter().filter(|(at, _)| self.protected_from(**at).any(|cell| cell == spot));
        beside.map(|(_, figure)| figure.pen).collect()
    }

    /// The cells along which the figure on `spot` destroys arrows. Each line ends on what blocks it.
    pub fn attacked_from(&self, spot: Spot) -> Vec<Spot> {
        let mut cells = Vec::new();
        for step in self.figures.get(&spot).into_iter().flat_map(|figure| figure.shape.attacks()) {
            for cell in spot.ray(*step).take_while(|cell| self.area.contains(*cell)) {
                cells.push(cell);
                if !self.is_empty(cell) {
                    break;
                }
            }
        }
        cells
    }

    /// Finds the bases. A base is a set of one player's figures in which each protects every other, directly
    /// or along a chain.
    pub fn bases(&self) -> BTreeSet<BTreeSet<Spot>> {
        let chains: BTreeMap<_, _> =
            self.figures.keys().map(|spot| (*spot, self.protected_by_chain(*spot))).collect();
        let mut bases = BTreeSet::new();
        for (spot, protected) in &chains {
            let base: BTreeSet<Spot> =
                protected.iter().copied().filter(|other| chains[other].contains(spot)).collect();
            if !base.is_empty() {
                bases.insert(base);
            }
        }
        bases
    }

    /// The player's own figures that the figure on `start` protects, directly or along a chain.
    fn protected_by_chain(&self, start: Spot) -> BTreeSet<Spot> {
        let pen = |spot| self.figures.get(&spot).map(|figure| figure.pen);
        let mut reached = BTreeSet::new();
        let mut to_visit = vec![start];
        while let Some(spot) = to_visit.pop() {
            for next in self.protected_from(spot) {
                if pen(next) == pen(start) && reached.insert(next) {
                    to_visit.push(next);
                }
            }
        }
        reached
    }

    /// The winner and the longest line of winning circles, if the game is over.
    pub fn win(&self) -> Option<(Pen, Vec<Spot>)> {
        let mut wins = Vec::new();
        for (start, circle) in self.figures.iter().filter(|(_, figure)| figure.shape == Shape::Circle) {
            for step in Step::all() {
                let mut line = vec![*start];
                line.extend(start.ray(step).take_while(|spot| self.figures.get(spot) == Some(circle)));
                if line.len() >= WINNING_LINE {
                    wins.push((circle.pen, line));
                }
            }
        }
        wins.into_iter().max_by_key(|(_, line)| line.len())
    }

    /// The rule that forbids the move, if any does.
    fn prohibition(&self, pen: Pen, played: Move) -> Option<Prohibition> {
        let spot = played.spot();
        let has_line = || {
            self.figures
                .iter()
                .any(|(from, figure)| figure.pen == pen && self.attacked_from(*from).contains(&spot))
        };
        match (played, self.figures.get(&spot)) {
            _ if self.win().is_some() => Some(Prohibition::GameOver),
            _ if !self.area.contains(spot) => Some(Prohibition::OffTheGrid),
            _ if self.destroyed.contains_key(&spot) => Some(Prohibition::Dead),
            (Move::Draw(..), Some(_)) => Some(Prohibition::Occupied),
            (Move::Destroy(_), None) => Some(Prohibition::NothingToDestroy),
            (_, Some(figure)) if figure.pen == pen => Some(Prohibition::OwnFigure),
            _ if self.protectors(spot).iter().any(|protector| *protector != pen) => {
                Some(Prohibition::Protected)
            }
            (_, Some(Figure { shape: Shape::Arrow(_), .. })) if !has_line() => Some(Prohibition::NoLine),
            _ => None,
        }
    }

    fn play(&mut self, pen: Pen, played: Move) -> Result<(), Prohibition> {
        if let Some(prohibition) = self.prohibition(pen, played) {
            return Err(prohibition);
        }
        match played {
            Move::Draw(shape, spot) => {
                self.figures.insert(spot, Figure { pen, shape });
            }
            Move::Destroy(spot) => {
                let figure = self.figures.remove(&spot).expect("the move is legal");
                self.destroyed.insert(spot, figure);
            }
        }
        Ok(())
    }
}
