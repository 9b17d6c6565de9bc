//! Reads `templates/positions/strategy.toml`, and holds it to the rules.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Grid, Move, Pen, Prohibition};
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::{Area, Spot, hold_claim, parse_positions};

pub(super) const BUILT_IN: &str = include_str!("../../../templates/positions/strategy.toml");

pub struct Positions {
    pub protection: Vec<Grid>,
    pub attack: (Grid, Vec<Attack>),
    pub base: Grid,
    pub game: Vec<Panel>,
}

/// An attempt of the figure on one cell to destroy the arrow on another.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub from: Spot,
    pub at: Spot,
    pub fault: Option<Prohibition>,
}

/// A stretch of the example game.
pub struct Panel {
    /// Each with its number in the game.
    pub moves: Vec<(usize, Move)>,
    /// After the last of them.
    pub grid: Grid,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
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
        let written: Written = parse_positions(text)?;
        Ok(Self {
            protection: written.protection.iter().map(WrittenGrid::checked).collect::<Result<_>>()?,
            attack: (written.attack.checked()?, written.attack.attacks),
            base: written.base.checked()?,
            game: written.game.checked()?,
        })
    }
}

impl Grid {
    /// Plays a move written after its pen: `red circle c3`.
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
        // It must be this figure's line that is shown, not another's of the same player.
        let aims = |step| self.figures.get(&from).filter(|figure| figure.shape.attacks().contains(&step));
        let is_shown = fault.is_some() || self.attacked_from(from).contains(&at);
        match from.step_towards(at).and_then(aims) {
            Some(figure) if is_shown => hold_claim(&what, fault, self.fault(figure.pen, Move::Destroy(at))),
            _ => hold_claim(&what, None, Some(Prohibition::NoLine)),
        }
    }
}

impl WrittenGrid {
    fn checked(&self) -> Result<Grid> {
        let mut grid = Grid::new(Area::of(self.size[0], self.size[1]));
        for text in &self.figures {
            hold_claim(text, None, grid.play_written(text)?)?;
        }
        self.attacks.iter().try_for_each(|attack| grid.check_attack(*attack))?;
        if grid.bases() != self.bases {
            return Err(Diagnostic::new("the bases are not those that are listed"));
        }
        Ok(grid)
    }
}

impl WrittenGame {
    fn checked(&self) -> Result<Vec<Panel>> {
        let mut grid = Grid::new(Area::of(self.size[0], self.size[1]));
        let mut turns = (1..).zip(Pen::ALL.into_iter().cycle());
        let mut panels = Vec::new();
        for written in &self.panels {
            let mut moves = Vec::new();
            for (text, (number, pen)) in written.iter().zip(&mut turns) {
                let played = text.parse()?;
                hold_claim(&format!("{number}. {text}"), None, grid.play(pen, played).err())?;
                moves.push((number, played));
            }
            panels.push(Panel { moves, grid: grid.clone() });
        }
        match grid.win() {
            Some((pen, _)) if pen == self.winner => Ok(panels),
            _ => Err(Diagnostic::new(format!("the game does not end in a win for {}", self.winner.key()))),
        }
    }
}
