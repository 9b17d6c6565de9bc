//! Draws the kit's field, or a part of it, on a diagram's board.

use crate::diagram::{Board, EDGE, Spot};
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{joined, line};
use crate::geometry::{Mm, Point, Rect, Turn};
use crate::threefold::art::Artwork;
use crate::threefold::kit::Cell;

pub fn cell_of(art: &Artwork, spot: Spot) -> Cell {
    art.kit.field.cell(spot.column as usize, spot.row as usize)
}

impl Board {
    pub fn contrast_zone(self, art: &Artwork) -> Option<Rect> {
        self.around(self.area.spots().filter(|spot| cell_of(art, *spot).contrast))
    }

    /// The y of the field's midline, if it crosses this part of the field.
    pub fn midline(self, art: &Artwork) -> Option<Mm> {
        let row = art.kit.field.midline()? as i32;
        let crosses = self.area.first.row < row && row <= self.area.last.row;
        crosses.then(|| self.square(Spot { row, column: 0 }).bottom())
    }

    /// Draws the cells. Those that `is_marked` picks show their suit and value.
    pub fn draw_field(self, art: &Artwork, frame: &mut Frame, is_marked: impl Fn(Spot) -> bool) {
        let theme = &art.theme;
        let rect = self.rect();
        let cell = |spot| cell_of(art, spot);
        let zone = self.contrast_zone(art);
        for (contrast, part) in [(false, Some(rect)), (true, zone)] {
            let Some(part) = part else { continue };
            frame.fill(part.path(), theme.cell(contrast, false));
            let dark = self.area.spots().filter(|spot| cell(*spot).dark && cell(*spot).contrast == contrast);
            frame.fill(joined(dark.map(|spot| self.square(spot).path())), theme.cell(contrast, true));
        }
        for spot in self.area.spots().filter(|spot| is_marked(*spot)) {
            frame.place_within(art.miniatures().cell(cell(spot)), self.square(spot), Turn::None);
        }
        if let Some(zone) = zone {
            if theme.ink_saver {
                // Cards hide most of a faint tone, so a heavy edge shows the zone.
                let width = (self.cell * 0.1).max(EDGE * 2.0).min(Mm(1.1));
                frame.stroke(zone.grown(EDGE - width / 2.0).path(), Stroke::new(theme.ink, width));
            } else {
                frame.stroke(zone.path(), Stroke::new(theme.muted, Mm(0.2)));
            }
        }
        if let Some(y) = self.midline(art) {
            frame.stroke(
                line(Point::new(rect.x, y), Point::new(rect.right(), y)),
                Stroke::new(theme.ink, (self.cell * 0.055).max(Mm(0.4)).min(Mm(0.8))),
            );
        }
        frame.stroke(rect.path(), Stroke::new(theme.ink, EDGE).rounded());
        self.draw_labels(art, frame);
    }
}
