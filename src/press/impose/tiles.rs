//! Puts a board's tiles on a home printer's sheets, one to a sheet.

use std::sync::Arc;

use super::Page;
use super::page::PageBuilder;
use crate::design::Design;
use crate::frame::{Frame, Item};
use crate::geometry::Rect;
use crate::press::job::{PlacedKind, Sheet};
use crate::press::marks::TileMarks;
use crate::press::plan::{Slot, Tile, Tiling};

/// For each tile, the items of the board that show on it.
pub fn tile_faces(board: &Frame, tiling: &Tiling) -> Vec<Arc<Frame>> {
    let bounded: Vec<(&Item, Rect)> =
        board.items.iter().filter_map(|item| Some((item, item.bounds()?))).collect();
    // A clip alone would have a viewer or printer draw the whole board for every tile.
    let part = |window: Rect| {
        let showing = bounded.iter().filter(|(_, bounds)| bounds.overlap(window).is_some());
        Frame { size: board.size, items: showing.map(|(item, _)| Item::clone(item)).collect() }
    };
    tiling.tiles.iter().map(|tile| part(tiling.printed(tile)).shared()).collect()
}

/// Draws the page for one tile. `title` is given if the sheet must say which board it belongs to.
pub fn tile_page(
    design: &Design,
    sheet: Sheet,
    title: Option<&str>,
    tiling: &Tiling,
    tile: &Tile,
    part: &Arc<Frame>,
) -> Page {
    // The tile is laid out as it is read, with the board upright, and then turned onto the page.
    let onto_page = Slot { rect: sheet.size.rect(), turn: tiling.turn }.placing();
    let room = sheet.narrowed_for(&tiling.correction).printable().transformed(onto_page.inverse());
    let marks = TileMarks { design, board: title, tiling, tile, room };
    let finished = marks.finished();

    let mut view = Frame::new(tiling.turn.size(sheet.size));
    let origin = finished.top_left().moved(-tile.source.x, -tile.source.y);
    view.group(part.clone(), origin.translation(), Some(marks.printed().path()));
    marks.draw(&mut view);

    let mut side = PageBuilder::new(sheet.size);
    side.frame.group(view, onto_page, None);
    let slot = Slot { rect: finished.transformed(onto_page), turn: tiling.turn };
    side.note((part.clone(), PlacedKind::Tile { source: tile.source }), slot);
    side.finish().corrected(tiling.correction.front(sheet.size))
}
