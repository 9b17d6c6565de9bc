//! The pen game Strategy: its rules, its diagrams, and its grids and purchase slips.

pub mod figures;
mod furniture;
mod grids;
mod pens;
mod rules;
mod ruling;
mod sketch;
mod slips;

use std::sync::Arc;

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

impl LoosePages for Grids {
    fn fit(&self, sheet: Sheet) -> Result<()> {
        let room = sheet.printable().size();
        if !room.rect().contains(SMALLEST_ROOM.rect()) {
            let room = Size::new(room.width.max(Mm::ZERO), room.height.max(Mm::ZERO));
            return Err(Diagnostic::new(format!(
            "the Strategy pages need {SMALLEST_ROOM} mm inside the margins, and this paper leaves {room} mm"
        ))
        .hint("use a larger --paper or a smaller --margin, or build the other pieces by name"));
        }
        let largest = grids::Bounded::new(&self.design, sheet).most_cells();
        self.sides().into_iter().try_for_each(|cells| {
            match cells {
        ..WINNING_LINE => Err(Diagnostic::new(format!(
            "nobody can win on a grid of {cells} × {cells}: it takes {WINNING_LINE} circles in a line"
        ))
        .hint(format!("use a --grid from {WINNING_LINE} to {largest}"))),
        _ if cells > largest => Err(Diagnostic::new(format!(
            "a grid of {cells} × {cells} would have cells under {} mm on this paper, too small to draw in",
            grids::SMALLEST_CELL
        ))
        .hint(match largest {
            ..WINNING_LINE => "use a larger --paper".to_owned(),
            _ => format!("the largest that works is --grid {largest}; a larger --paper takes more"),
        })),
        _ => Ok(()),
    }
        })
    }

    fn draw(&self, sheet: Sheet) -> Vec<LoosePage> {
        let bounded = grids::Bounded::new(&self.design, sheet);
        let grids = self.sides().into_iter().map(|side| bounded.page(side));
        let borderless = self.side.is_none().then(|| grids::borderless(&self.design, sheet));
        grids.chain(borderless).chain(slips::pages(&self.design, sheet)).collect()
    }

    fn instruction(&self) -> Instruction {
        let key = if self.side.is_some() { "guide.step.one-grid" } else { "guide.step.grids" };
        Instruction {
            picture: sketch::grid_and_slips(&self.design),
            text: self.design.words.text(key).to_owned(),
        }
    }
}
