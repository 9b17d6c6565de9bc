//! Draws the pages of the pen game Strategy: its grids, its purchase slips, its diagrams and its own leaflet.

mod design;
pub mod figures;
mod grids;
mod leaflet;
mod page_parts;
mod pens;
mod rules;
mod ruling;
mod sharing;
mod sketch;
mod slips;

use std::sync::Arc;

pub use self::leaflet::Leaflet;
use self::rules::WINNING_LINE;
pub use self::sharing::PerSheet;
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Size, Units};
use crate::press::job::{Instruction, LoosePage, LoosePages, Sheet};

/// The number of cells along a side of each default grid.
const DEFAULT_GRIDS: [usize; 2] = [15, 20];
/// The smallest printable area that holds a purchase slip, or a grid with its heading and legend.
const SMALLEST_ROOM: Size = Size::mm(90.0, 130.0);
/// The least width that holds the heading of a grid that shares its sheet.
const NARROWEST_SHARE: Mm = Mm(80.0);

/// What the user asks of Strategy's pages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GridChoices {
    /// The number of cells along a side of the one grid that replaces the default pages.
    pub grid: Option<usize>,
    pub per_sheet: PerSheet,
    pub no_slips: bool,
}

impl GridChoices {
    /// The flags that were given.
    pub fn flags(self) -> impl Iterator<Item = &'static str> {
        let flags = [
            (self.grid.is_some(), "--grid"),
            (self.per_sheet != PerSheet::One, "--per-sheet"),
            (self.no_slips, "--no-slips"),
        ];
        flags.into_iter().filter_map(|(is_given, flag)| is_given.then_some(flag))
    }
}

/// The pages to play on: the grids, and then the purchase slips.
pub struct Grids {
    pub design: Arc<Design>,
    pub choices: GridChoices,
}

impl Grids {
    fn bounded(&self, sheet: Sheet) -> grids::Bounded<'_> {
        let per_sheet = self.choices.per_sheet;
        grids::Bounded::new(&self.design, per_sheet.share_of(sheet), per_sheet != PerSheet::One)
    }

    /// The number of cells along a side of each square grid. On a shared sheet, a default grid that would be
    /// too fine is replaced by the coarser one.
    fn grid_sizes(&self, most_cells: usize) -> Vec<usize> {
        let is_shared = self.choices.per_sheet != PerSheet::One;
        let usual =
            DEFAULT_GRIDS.map(|side| if is_shared && side > most_cells { DEFAULT_GRIDS[0] } else { side });
        self.choices.grid.map_or_else(|| usual.to_vec(), |side| vec![side])
    }
}

fn refuse_unless_playable(cells: usize, largest: usize, units: Units) -> Result<()> {
    let grid = format!("a grid of {cells} × {cells}");
    if cells < WINNING_LINE {
        let message = format!("nobody can win on {grid}: it takes {WINNING_LINE} circles in a line");
        return Err(Diagnostic::new(message).hint(format!("use a --grid from {WINNING_LINE} to {largest}")));
    } else if cells <= largest {
        return Ok(());
    }
    let smallest = units.of(grids::SMALLEST_CELL);
    let message = format!("{grid} would have cells under {smallest} on this paper, too small to draw in");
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
            let least = sheet.units.of(SMALLEST_ROOM);
            let room = sheet.units.of(room);
            let message =
                format!("the Strategy pages need {least} inside the margins, and this paper leaves {room}");
            let hint = "use a larger --paper or a smaller --margin, or build the other pieces by name";
            return Err(Diagnostic::new(message).hint(hint));
        }
        if self.choices.per_sheet.share_of(sheet).printable().width < NARROWEST_SHARE {
            let message = format!(
                "{} grids to a side leave too little of this paper for each",
                self.choices.per_sheet as usize
            );
            return Err(Diagnostic::new(message).hint("use a smaller --per-sheet or a larger --paper"));
        }
        let largest = self.bounded(sheet).most_cells();
        for cells in self.grid_sizes(largest) {
            refuse_unless_playable(cells, largest, sheet.units)?;
        }
        Ok(())
    }

    fn draw(&self, sheet: Sheet, copies: usize) -> Result<Vec<LoosePage>> {
        let design = &*self.design;
        let GridChoices { grid, per_sheet, no_slips } = self.choices;
        let bounded = self.bounded(sheet);
        let grids = self.grid_sizes(bounded.most_cells()).into_iter().map(|side| bounded.page(side));
        let borderless = grid.is_none().then(|| grids::borderless(design, per_sheet.share_of(sheet)));
        let mut pages = per_sheet.arrange(design, sheet, &Vec::from_iter(grids.chain(borderless)), copies);
        if !no_slips {
            pages.extend(slips::pages(design, sheet, copies));
        }
        Ok(pages)
    }

    fn instruction(&self) -> Instruction {
        let key = if self.choices.grid.is_some() || self.choices.no_slips {
            "guide.step.one-grid"
        } else {
            "guide.step.grids"
        };
        Instruction {
            picture: sketch::grid_and_slips(&self.design),
            text: self.design.words.text(key).to_owned(),
        }
    }

    fn summary(&self) -> &str {
        "for Strategy"
    }

    fn equipment(&self) -> Vec<String> {
        ["grids.needs.pens", "grids.needs.coin"].map(|key| self.design.words.text(key).to_owned()).into()
    }
}
