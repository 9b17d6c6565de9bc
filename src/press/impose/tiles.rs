//! The field on sheets for a home printer.

use std::sync::Arc;

use super::Page;
use super::page::PageBuilder;
use crate::design::Design;
use crate::frame::{Frame, Item};
use crate::geometry::{Mm, Point, Rect};
use crate::press::job::{PlacedKind, Sheet};
use crate::press::marks::{self, BAND, Caption, Furniture, LINE};
use crate::press::plan::{Slot, Tile, Tiling};

/// For each tile, the items of the field that show on it, and its finished part.
pub fn tile_faces(field: &Frame, tiling: &Tiling) -> Vec<(Arc<Frame>, Rect)> {
    let bounded: Vec<(&Item, Rect)> =
        field.items.iter().filter_map(|item| Some((item, item.bounds()?))).collect();
    // A clip alone would have a viewer or printer draw the whole field for every tile.
    let part = |window: Rect| {
        let showing = bounded.iter().filter(|(_, bounds)| bounds.overlap(window).is_some());
        Frame { size: field.size, items: showing.map(|(item, _)| Item::clone(item)).collect() }
    };
    tiling.tiles.iter().map(|tile| (part(tiling.printed(tile)).shared(), tile.source)).collect()
}

/// How much of `spare` lies before a tile: half, unless only the whole of it can hold a ruler.
fn lead(spare: Mm) -> Mm {
    let band = BAND + LINE;
    if (band + LINE).fits(spare) && spare < band * 2.0 { spare - LINE } else { spare / 2.0 }
}

pub fn tile_page(design: &Design, sheet: Sheet, tiling: &Tiling, tile: &Tile, part: Arc<Frame>) -> Page {
    // The tile is laid out as it is read, with the field upright, and then turned onto the page.
    let onto_page = Slot { rect: sheet.size.rect(), turn: tiling.turn }.placing();
    let room = sheet.narrowed_for(&tiling.correction).printable().transformed(onto_page.inverse());
    let source = tiling.printed(tile);
    let corner = room.top_left().moved(lead(room.width - source.width), lead(room.height - source.height));
    let (printed, finished) = (Rect::at(corner, source.size()), Rect::at(corner, tile.source.size()));

    let mut view = Frame::new(tiling.turn.size(sheet.size));
    let origin: Point = corner.moved(-source.x, -source.y);
    view.group(part.clone(), origin.translation(), Some(printed.path()));
    let furniture = Furniture { corners: Mm(1.0), ..Furniture::new(room, printed) };
    marks::trim_lines(design, &mut view, finished, furniture.clearing());
    furniture.draw(design, &mut view, &Caption::of_tile(design, tiling, tile));

    let mut side = PageBuilder::new(sheet.size);
    side.frame.group(view, onto_page, None);
    let slot = Slot { rect: finished.transformed(onto_page), turn: tiling.turn };
    side.note((part, PlacedKind::Tile { source: tile.source }), slot);
    side.finish().corrected(tiling.correction.front(sheet.size))
}
