//! The grids and purchase slips of Strategy.

mod furniture;
mod grids;
pub(super) mod pens;
pub(super) mod ruling;
mod slips;

pub(super) use furniture::sand_panel;

use super::{Artwork, Page};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Size};
use crate::kit::games::strategy::WINNING_LINE;
use crate::plan::Sheet;

const DEFAULT_GRIDS: [usize; 2] = [15, 20];
/// The least that holds a purchase slip, or a grid with its heading and legend.
const SMALLEST_ROOM: Size = Size::mm(90.0, 130.0);

/// The grids, or one of `grid` × `grid` cells, and then the purchase slips.
pub fn pages(art: &Artwork, sheet: Sheet, grid: Option<usize>) -> Result<Vec<Page>> {
    let room = sheet.printable().size();
    if !room.rect().contains(SMALLEST_ROOM.rect()) {
        let room = Size::new(room.width.max(Mm::ZERO), room.height.max(Mm::ZERO));
        return Err(Diagnostic::new(format!(
            "the Strategy pages need {SMALLEST_ROOM} mm inside the margins, and this paper leaves {room} mm"
        ))
        .hint("use a larger --paper or a smaller --margin, or build the other pieces by name"));
    }
    let bounded = grids::Bounded::new(art, sheet);
    let largest = bounded.most_cells();
    let page = |cells: usize| match cells {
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
        _ => Ok(bounded.page(cells)),
    };
    let mut pages = match grid {
        Some(cells) => vec![page(cells)?],
        None => vec![page(DEFAULT_GRIDS[0])?, page(DEFAULT_GRIDS[1])?, grids::borderless(art, sheet)],
    };
    pages.extend(slips::pages(art, sheet));
    Ok(pages)
}
