//! Strategy: protection, attack lines, bases and wins.

mod figure;
mod positions;
mod special_moves;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

pub use figure::{Figure, Move, Pen, Shape};
pub use positions::{Attack, Panel, Positions};
use serde::Deserialize;
pub use special_moves::{BUDGET, SpecialMove};

use crate::diagram::{Area, Spot, Step};

/// How many circles in a line win.
pub const WINNING_LINE: usize = 4;

/// The rule that forbids a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prohibition {
    GameOver,
    OffTheGrid,
    Occupied,
    Dead,
    Protected,
    NothingToDestroy,
    OwnFigure,
    /// An arrow falls only to a clear line from a square or a cross.
    NoLine,
}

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

    /// Who protects a cell.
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

    /// Sets of one player's figures in which each protects every other, directly or along a chain.
    pub fn bases(&self) -> BTreeSet<BTreeSet<Spot>> {
        let shelters: BTreeMap<_, _> =
            self.figures.keys().map(|spot| (*spot, self.sheltered_by(*spot))).collect();
        let base_of = |(spot, sheltered): (&Spot, &BTreeSet<Spot>)| -> BTreeSet<Spot> {
            sheltered.iter().copied().filter(|other| shelters[other].contains(spot)).collect()
        };
        shelters.iter().map(base_of).filter(|base| !base.is_empty()).collect()
    }

    /// The player's own figures that a chain of protection leads to from `start`.
    fn sheltered_by(&self, start: Spot) -> BTreeSet<Spot> {
        let pen = |spot| self.figures.get(&spot).map(|figure| figure.pen);
        let mut reached = BTreeSet::new();
        let mut open = vec![start];
        while let Some(spot) = open.pop() {
            open.extend(
                self.protected_from(spot).filter(|next| pen(*next) == pen(start) && reached.insert(*next)),
            );
        }
        reached
    }

    /// The winner, and the circles that win.
    pub fn win(&self) -> Option<(Pen, Vec<Spot>)> {
        let circles = self.figures.iter().filter(|(_, figure)| figure.shape == Shape::Circle);
        let lines = circles.flat_map(|(start, circle)| {
            Step::all().map(move |step| {
                let beyond = start.ray(step).take_while(|spot| self.figures.get(spot) == Some(circle));
                (circle.pen, std::iter::once(*start).chain(beyond).collect::<Vec<_>>())
            })
        });
        lines.filter(|(_, line)| line.len() >= WINNING_LINE).max_by_key(|(_, line)| line.len())
    }

    /// The rule that forbids the move, if any does.
    fn fault(&self, pen: Pen, played: Move) -> Option<Prohibition> {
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
        match (self.fault(pen, played), played) {
            (Some(fault), _) => return Err(fault),
            (None, Move::Draw(shape, spot)) => self.figures.extend([(spot, Figure { pen, shape })]),
            (None, Move::Destroy(spot)) => self.destroyed.extend(self.figures.remove_entry(&spot)),
        }
        Ok(())
    }
}
