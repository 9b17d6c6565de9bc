//! Puts a board's tiles on a home printer's sheets, one to a sheet.

use std::sync::Arc;

use super::Leaf;
use super::page::PageBuilder;
use crate::design::Design;
use crate::frame::{Frame, Item};
use crate::geometry::Rect;
use crate::piece::SheetName;
use crate::press::job::{PlacedKind, Sheet};
use crate::press::marks::TileMarks;
use crate::press::plan::{Slot, Tile, Tiling};
use crate::text::Key;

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

/// Puts the tiles of one picture on sheets.
pub struct TileSheets<'a> {
    pub design: &'a Design,
    pub sheet: Sheet,
    /// Given if a sheet must say which picture it belongs to.
    pub title: Option<&'a str>,
    /// The words for where the outer edge is cut.
    pub outer_cut: Key,
    pub tiling: &'a Tiling,
    /// Whether the picture is the back of a board.
    pub is_back: bool,
}

impl TileSheets<'_> {
    /// Draws the sheet for one tile, which shows `part`.
    pub fn leaf(&self, tile: &Tile, part: &Arc<Frame>, name: SheetName) -> Leaf {
        let Self { design, sheet, title, outer_cut, tiling, is_back } = *self;
        // The tile is laid out as it is read, with the board upright, and then turned onto the page.
        let onto_page = Slot { rect: sheet.size.rect(), turn: tiling.turn }.placing();
        let room = sheet.narrowed_for(&tiling.correction).printable().transformed(onto_page.inverse());
        let marks = TileMarks { design, board: title, name: &name, outer_cut, tiling, tile, room };
        let finished = marks.finished();

        let mut view = Frame::new(tiling.turn.size(sheet.size));
        let origin = finished.top_left().moved(-tile.source.x, -tile.source.y);
        view.group(part.clone(), origin.translation(), Some(marks.printed().path()));
        marks.draw(&mut view);

        let mut side = PageBuilder::new(sheet.size);
        side.frame.group(view, onto_page, None);
        let slot = Slot { rect: finished.transformed(onto_page), turn: tiling.turn };
        side.note((part.clone(), PlacedKind::Tile { source: tile.source, is_back }), slot);
        Leaf::one_sided(side.finish().corrected(tiling.correction.front(sheet.size))).named(Some(name))
    }
}
