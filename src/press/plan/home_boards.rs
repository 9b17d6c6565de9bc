//! Tiles a board for a home printer, at the cell size that takes the fewest sheets.

use super::boards::LEAST_CELL_ROOM;
use super::home::margin_hint;
use super::planner::Planner;
use super::{Tiling, Wanted};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::Mm;
use crate::press::job::{BoardShape, BoardSize, Sheet};

/// Cells shrink by these steps.
const CELL_STEP: Mm = Mm(0.5);
pub(super) const MOST_TILES: usize = 1000;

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
        let fewest_sheets =
            |sheet| sizes.iter().map(|size| count_tiles(shape, *size, sheet)).min().unwrap_or(usize::MAX);
        let correction = self.printer.correction.scale_only();
        let narrowed = sheet.narrowed_for(&correction);
        let tiles = fewest_sheets(narrowed);
        if wanted >= Wanted::Sheets {
            refuse_too_many(piece, shape, tiles)?;
            self.refuse_more_than(piece, MOST_TILES / tiles)?;
        }
        self.warn_of_cost(wanted, piece, [fewest_sheets(sheet), tiles]);
        let size = best_size(shape, &sizes, narrowed, tiles).unwrap_or(largest);
        let tiling = Tiling::new(shape, size, narrowed.printable().size(), correction);
        let corrected_sheets = |sheet: Sheet| fewest_sheets(sheet.narrowed_for(&correction));
        Ok((tiling, margin_hint(piece, sheet, corrected_sheets)))
    }

    /// The sizes to try, largest first. Cells may shrink unless the user has set their size.
    fn sizes_down_from(&self, shape: BoardShape, largest: BoardSize) -> Vec<BoardSize> {
        let may_shrink = shape.has_cells() && self.options.cell_size.is_none();
        let smallest = if may_shrink { largest.card + LEAST_CELL_ROOM } else { largest.cell };
        (0..)
            .map(|step| BoardSize { cell: largest.cell - CELL_STEP * f64::from(step), ..largest })
            .take_while(|size| smallest.fits(size.cell))
            .collect()
    }
}

fn count_tiles(shape: BoardShape, size: BoardSize, sheet: Sheet) -> usize {
    Tiling::fewest_sheets(shape, size, sheet.printable().size())
}

/// The first of `sizes` that takes at most `most_tiles`. One that leaves room for every label is preferred.
fn best_size(shape: BoardShape, sizes: &[BoardSize], sheet: Sheet, most_tiles: usize) -> Option<BoardSize> {
    let mut fitting = sizes.iter().copied().filter(|size| count_tiles(shape, *size, sheet) <= most_tiles);
    let roomy = fitting.clone().find(|size| Tiling::is_roomy(shape, *size, sheet.printable().size()));
    roomy.or(fitting.next())
}

fn refuse_too_many(piece: &str, shape: BoardShape, tiles: usize) -> Result<()> {
    if tiles <= MOST_TILES {
        return Ok(());
    }
    let smaller = if shape.has_cells() { "--cell-size" } else { "`size` for the board" };
    Err(Diagnostic::new(format!("the {piece} would take {tiles} sheets; the limit is {MOST_TILES}"))
        .hint(format!("use a larger --paper or a smaller {smaller}")))
}
