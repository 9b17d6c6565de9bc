//! Picks the cells at which a board takes the fewest sheets of a home printer.

use super::boards::TIGHTEST_CELL;
use super::fitting::with_most_stretch;
use super::home::margin_hint;
use super::planner::Planner;
use super::printer::Correction;
use super::{Tiling, Wanted, copies};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::Mm;
use crate::press::job::{BoardShape, BoardSize, Sheet};

/// Cells shrink by these steps.
const CELL_STEP: Mm = Mm(0.5);
const MOST_TILES: usize = 1000;

impl Planner<'_> {
    /// Returns the tiles, and a way to save sheets if there is one.
    pub fn tile(
        &self,
        piece: &str,
        shape: BoardShape,
        largest: BoardSize,
        wanted: Wanted,
    ) -> Result<(Tiling, Option<String>)> {
        let sheet = self.sheet;
        let sizes = self.sizes_down_from(shape, largest);
        let count = |size, sheet: Sheet| Tiling::fewest_sheets(shape, size, sheet.printable().size());
        let fewest_sheets = |sheet| sizes.iter().map(|size| count(*size, sheet)).min().unwrap_or(usize::MAX);
        let tiles = fewest_sheets(sheet);
        if wanted >= Wanted::Sheets {
            refuse_too_many(piece, shape, tiles)?;
            copies::refuse_more_than(self.copies, MOST_TILES / tiles)?;
        }
        // Of the cells that take the fewest sheets, take the largest that leave room for the printer's scale,
        // and then for a label on every edge.
        let scale = self.printer.correction.scale_only();
        let thrifty = |sheet: Sheet| sizes.iter().copied().filter(move |size| count(*size, sheet) <= tiles);
        let narrowed = sheet.narrowed_for(&scale);
        let within = if thrifty(narrowed).next().is_some() { narrowed } else { sheet };
        let roomy = thrifty(within).find(|size| Tiling::is_roomy(shape, *size, within.printable().size()));
        let size = roomy.or(thrifty(within).next()).unwrap_or(largest);
        let corrected = with_most_stretch(scale, |correction| {
            let room = sheet.narrowed_for(correction).printable().size();
            (Tiling::fewest_sheets(shape, size, room) <= tiles).then_some(room)
        });
        let (correction, room) = corrected.unwrap_or((Correction::NONE, sheet.printable().size()));
        self.warn(wanted, scale.shortfall(&correction, piece));
        Ok((Tiling::new(shape, size, room, correction), margin_hint(piece, sheet, fewest_sheets)))
    }

    /// Cells may shrink unless the user has set their size.
    fn sizes_down_from(&self, shape: BoardShape, largest: BoardSize) -> Vec<BoardSize> {
        let may_shrink = shape.has_cells() && self.options.cell_size.is_none();
        let smallest = if may_shrink { largest.card + TIGHTEST_CELL } else { largest.cell };
        (0..)
            .map(|step| BoardSize { cell: largest.cell - CELL_STEP * f64::from(step), ..largest })
            .take_while(|size| smallest.fits(size.cell))
            .collect()
    }
}

fn refuse_too_many(piece: &str, shape: BoardShape, tiles: usize) -> Result<()> {
    if tiles <= MOST_TILES {
        return Ok(());
    }
    let smaller = if shape.has_cells() { "--cell-size" } else { "`size` for the board" };
    Err(Diagnostic::new(format!("the {piece} would take {tiles} sheets; the limit is {MOST_TILES}"))
        .hint(format!("use a larger --paper or a smaller {smaller}")))
}
