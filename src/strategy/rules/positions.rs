//! Reads the positions that Strategy's diagrams show from `templates/positions/strategy.toml`, and checks
//! them against the rules.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Figure, Grid, Move, Pen, Prohibition};
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::{Area, Spot, check_claim, parse_positions};

pub(super) const BUILT_IN: &str = include_str!("../../../templates/positions/strategy.toml");

pub struct Positions {
    pub protection: Vec<Grid>,
    pub attack: Attacks,
    pub base: Grid,
    pub game: Vec<Panel>,
}

/// A grid, and the attacks that are shown on it.
pub struct Attacks {
    pub grid: Grid,
    pub attacks: Vec<Attack>,
}

/// An attempt of the figure on one cell to destroy the arrow on another.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub from: Spot,
    pub at: Spot,
    /// The rule that forbids the attack, if one does.
    pub fault: Option<Prohibition>,
}

/// A stretch of the example game.
pub struct Panel {
    /// The number in the game of the first of `moves`, counted from 1.
    pub first_number: usize,
    pub moves: Vec<Move>,
    /// The position after the last of the moves.
    pub grid: Grid,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPositions {
    protection: Vec<WrittenGrid>,
    attack: WrittenGrid,
    base: WrittenGrid,
    game: WrittenGame,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenGrid {
    size: [usize; 2],
    figures: Vec<String>,
    #[serde(default)]
    attacks: Vec<Attack>,
    #[serde(default)]
    bases: BTreeSet<BTreeSet<Spot>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenGame {
    size: [usize; 2],
    winner: Pen,
    panels: Vec<Vec<String>>,
}

impl Positions {
    pub fn built_in() -> &'static Self {
        static CHECKED: LazyLock<Positions> =
            LazyLock::new(|| Positions::read(BUILT_IN).expect("the built-in Strategy positions are legal"));
        &CHECKED
    }

    pub(super) fn read(text: &str) -> Result<Self> {
        let written: WrittenPositions = parse_positions(text)?;
        Ok(Self {
            protection: written.protection.iter().map(WrittenGrid::checked).collect::<Result<_>>()?,
            attack: Attacks { grid: written.attack.checked()?, attacks: written.attack.attacks },
            base: written.base.checked()?,
            game: written.game.checked()?,
        })
    }
}

impl Grid {
    /// Plays a move that is written after its pen, as in `red circle C3`. Returns the rule that forbids it,
    /// if one does.
    pub(super) fn play_written(&mut self, text: &str) -> Result<Option<Prohibition>> {
        let by = |pen: Pen| Some((pen, text.strip_prefix(pen.key())?));
        let (pen, played) = Pen::ALL
            .into_iter()
            .find_map(by)
            .ok_or_else(|| Diagnostic::new(format!("`{text}` names no pen")))?;
        Ok(self.play(pen, played.parse()?).err())
    }

    fn check_attack(&self, Attack { from, at, fault }: Attack) -> Result<()> {
        let what = format!("{from} attacks {at}");
        // The line must be this figure's own, and not that of another figure of the same player.
        let aims_at_target = |figure: &&Figure| {
            from.step_towards(at).is_some_and(|step| figure.shape.attacks().contains(&step))
        };
        match self.figures.get(&from).filter(aims_at_target) {
            Some(figure) if fault.is_some() || self.attacked_from(from).contains(&at) => {
                check_claim(&what, fault, self.prohibition(figure.pen, Move::Destroy(at)))
            }
            _ => check_claim(&what, None, Some(Prohibition::NoLine)),
        }
    }
}

impl WrittenGrid {
    fn checked(&self) -> Result<Grid> {
        let mut grid = Grid::new(Area::of(self.size[0], self.size[1]));
        for text in &self.figures {
            check_claim(text, None, grid.play_written(text)?)?;
        }
        for attack in &self.attacks {
            grid.check_attack(*attack)?;
        }
        if grid.bases() != self.bases {
            return Err(Diagnostic::new("the bases are not those that are listed"));
        }
        Ok(grid)
    }
}

impl WrittenGame {
    fn checked(&self) -> Result<Vec<Panel>> {
        let mut grid = Grid::new(Area::of(self.size[0], self.size[1]));
        let mut moves_played = 0;
        let mut panels = Vec::new();
        for written in &self.panels {
            let first_number = moves_played + 1;
            let mut moves = Vec::new();
            for text in written {
                let pen = Pen::ALL[moves_played % Pen::ALL.len()];
                moves_played += 1;
                let played = text.parse()?;
                check_claim(&format!("{moves_played}. {text}"), None, grid.play(pen, played).err())?;
                moves.push(played);
            }
            panels.push(Panel { first_number, moves, grid: grid.clone() });
        }
        match grid.win() {
            Some((pen, _)) if pen == self.winner => Ok(panels),
            _ => Err(Diagnostic::new(format!("the game does not end in a win for {}", self.winner.key()))),
        }
    }
}
