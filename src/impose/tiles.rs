//! The field on sheets for a home printer.

use super::corrected;
use super::sheet::Side;
use crate::art::marks::{self, BAND, Caption, Furniture, LINE};
use crate::art::{Artwork, Page};
use crate::frame::{Frame, Item};
use crate::geometry::{Mm, Point, Rect};
use crate::plan::{Content, Settings, Slot, Tile, Tiling};

pub fn tile_pages(art: &Artwork, settings: &Settings, tiling: &Tiling) -> Vec<Page> {
    let field = art.field(settings.field);
    let bounded: Vec<(&Item, Rect)> =
        field.items.iter().filter_map(|item| Some((item, item.bounds()?))).collect();
    // A clip alone would have a viewer or printer draw the whole field for every tile.
    let part = |window: Rect| {
        let showing = bounded.iter().filter(|(_, bounds)| bounds.overlap(window).is_some());
        Frame { size: field.size, items: showing.map(|(item, _)| Item::clone(item)).collect() }
    };
    tiling
        .tiles
        .iter()
        .map(|tile| tile_page(art, settings, tiling, tile, part(tiling.printed(tile))))
        .collect()
}

/// How much of `spare` lies before a tile: half, unless only the whole of it can hold a ruler.
fn lead(spare: Mm) -> Mm {
    let band = BAND + LINE;
    if (band + LINE).fits(spare) && spare < band * 2.0 { spare - LINE } else { spare / 2.0 }
}

fn tile_page(art: &Artwork, settings: &Settings, tiling: &Tiling, tile: &Tile, part: Frame) -> Page {
    // The tile is laid out as it is read, with the field upright, and then turned onto the page.
    let onto_page = Slot { rect: settings.paper.rect(), turn: tiling.turn }.placing();
    let room = settings
        .sheet()
        .narrowed_for(&settings.field_correction)
        .printable()
        .transformed(onto_page.inverse());
    let source = tiling.printed(tile);
    let corner = room.top_left().moved(lead(room.width - source.width), lead(room.height - source.height));
    let (printed, finished) = (Rect::at(corner, source.size()), Rect::at(corner, tile.source.size()));

    let mut view = Frame::new(tiling.turn.size(settings.paper));
    let origin: Point = corner.moved(-source.x, -source.y);
    view.group(part, origin.translation(), Some(printed.path()));
    let furniture = Furniture { corners: Mm(1.0), ..Furniture::new(room, printed) };
    marks::trim_lines(art, &mut view, finished, furniture.clearing());
    furniture.draw(art, &mut view, &Caption::of_tile(art, tiling, tile));

    let mut side = Side::new(settings.paper);
    side.frame.group(view, onto_page, None);
    let slot = Slot { rect: finished.transformed(onto_page), turn: tiling.turn };
    side.note(slot, Content::Tile { source: tile.source });
    corrected(side.finish(), settings.field_correction.front(settings.paper))
}
