//! Adds up the results of many games, and judges whether they are fair enough.

use std::fmt;

use super::simulation::{Ending, Finish};

pub struct Tally {
    wins: Vec<usize>,
    stalls: usize,
    turns: Vec<usize>,
}

impl Tally {
    pub fn new(players: usize) -> Self {
        Self { wins: vec![0; players], stalls: 0, turns: Vec::new() }
    }

    pub fn add(&mut self, endings: impl Iterator<Item = Ending>) {
        for Ending { winner, turns, finish } in endings {
            if let Some(seat) = winner {
                self.wins[seat] += 1;
            }
            if finish == Finish::Stalled {
                self.stalls += 1;
            }
            self.turns.push(turns);
        }
    }

    pub fn games(&self) -> usize {
        self.turns.len()
    }

    fn percent(&self, count: usize) -> f64 {
        100.0 * count as f64 / self.games() as f64
    }

    /// Each seat's wins, in percent.
    pub fn shares(&self) -> Vec<f64> {
        self.wins.iter().map(|wins| self.percent(*wins)).collect()
    }

    pub fn drawn(&self) -> f64 {
        self.percent(self.games() - self.wins.iter().sum::<usize>())
    }

    pub fn stalled(&self) -> f64 {
        self.percent(self.stalls)
    }

    pub fn median_turns(&self) -> usize {
        let mut turns = self.turns.clone();
        turns.sort_unstable();
        turns[turns.len() / 2]
    }

    /// Whether no seat wins too often and few games are drawn, or a solitaire is neither too hard nor too
    /// easy.
    pub fn keeps_bounds(&self) -> bool {
        self.keeps_bounds_by(0.0)
    }

    /// Whether the bounds are kept with this many standard errors to spare.
    pub fn keeps_bounds_by(&self, errors: f64) -> bool {
        let spare = |bound: f64| errors * (bound * (100.0 - bound) / self.games() as f64).sqrt();
        let most = match self.shares()[..] {
            [won] => return (20.0 + spare(20.0)..=90.0 - spare(90.0)).contains(&won),
            [_, _] => 60.0,
            [_, _, _] => 45.0,
            _ => 35.0,
        };
        self.shares().iter().all(|share| *share <= most - spare(most)) && self.drawn() < 15.0 - spare(15.0)
    }
}

/// Shows each seat's share of the wins: `52 / 48`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shares: Vec<_> = self.shares().iter().map(|share| format!("{share:.0}")).collect();
        f.write_str(&shares.join(" / "))
    }
}
