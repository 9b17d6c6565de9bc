//! The pen game Strategy: its rules, its diagrams, its grids and purchase slips, and its own leaflet.

pub mod figures;
mod furniture;
mod grids;
mod leaflet;
mod look;
mod pens;
mod rules;
mod ruling;
mod sketch;
mod slips;

use std::sync::Arc;

pub use self::leaflet::Leaflet;
use self::rules::WINNING_LINE;
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Size};
use crate::press::job::{Instruction, LoosePage, LoosePages, Sheet};

const DEFAULT_GRIDS: [usize; 2] = [15, 20];
/// The least that holds a purchase slip, or a grid with its heading and legend.
const SMALLEST_ROOM: Size = Size::mm(90.0, 130.0);

/// The grids, and then the purchase slips.
pub struct Grids {
    pub design: Arc<Design>,
    /// Of one grid, to take the place of the default ones.
    pub side: Option<usize>,
}

impl Grids {
    fn sides(&self) -> Vec<usize> {
        self.side.map_or_else(|| DEFAULT_GRIDS.to_vec(), |side| vec![side])
    }
}

fn refuse_unless_playable(cells: usize, largest: usize) -> Result<()> {
    let grid = format!("a grid of {cells} × {cells}");
    if cells < WINNING_LINE {
        let message = format!("nobody can win on {grid}: it takes {WINNING_LINE} circles in a line");
        return Err(Diagnostic::new(message).hint(format!("use a --grid from {WINNING_LINE} to {largest}")));
    } else if cells <= largest {
        return Ok(());
    }
    let smallest = grids::SMALLEST_CELL;
    let message = format!("{grid} would have cells under {smallest} mm on this paper, too small to draw in");
    Err(Diagnostic::new(message).hint(match largest {
        ..WINNING_LINE => "use a larger --paper".to_owned(),
        _ => format!("the largest that works is --grid {largest}; a larger --paper takes more"),
    }))
}

impl LoosePages for Grids {
    fn fit(&self, sheet: Sheet) -> Result<()> {
        let room = sheet.printable().size();
        if !room.rect().contains(SMALLEST_ROOM.rect()) {
            let room = Size::new(room.width.max(Mm::ZERO), room.height.max(Mm::ZERO));
            let message = format!(
                "the Strategy pages need {SMALLEST_ROOM} mm inside the margins, and this paper leaves {room} mm"
            );
            let hint = "use a larger --paper or a smaller --margin, or build the other pieces by name";
            return Err(Diagnostic::new(message).hint(hint));
        }
        let largest = grids::Bounded::new(&self.design, sheet).most_cells();
        self.sides().into_iter().try_for_each(|cells| refuse_unless_playable(cells, largest))
    }

    fn draw(&self, sheet: Sheet) -> Result<Vec<LoosePage>> {
        let bounded = grids::Bounded::new(&self.design, sheet);
        let grids = self.sides().into_iter().map(|side| bounded.page(side));
        let borderless = self.side.is_none().then(|| grids::borderless(&self.design, sheet));
        Ok(grids.chain(borderless).chain(slips::pages(&self.design, sheet)).collect())
    }

    fn instruction(&self) -> Instruction {
        let key = if self.side.is_some() { "guide.step.one-grid" } else { "guide.step.grids" };
        Instruction {
            picture: sketch::grid_and_slips(&self.design),
            text: self.design.words.text(key).to_owned(),
        }
    }

    fn equipment(&self) -> Vec<String> {
        ["grids.needs.pens", "grids.needs.coin"].map(|key| self.design.words.text(key).to_owned()).into()
    }
}
