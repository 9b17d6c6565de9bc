//! A block of cells with their letters and numbers, and the card field drawn on one.

use crate::art::{Artwork, column_name};
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{joined, line};
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::kit::Cell;
use crate::kit::games::{Area, Spot};
use crate::text::{Align, Face, TextStyle};

/// What the row numbers take at the left, and the column letters at the bottom.
pub const NOTATION: Mm = Mm(3.4);
/// Keeps the outer half of a board's edge inside the figure.
pub const EDGE: Mm = Mm(0.3);
/// Below this, the lines of a cell's marks would be too thin to print.
pub const SMALLEST_CELL: Mm = Mm(7.0);

pub fn cell_of(art: &Artwork, spot: Spot) -> Cell {
    art.kit.field.cell(spot.column as usize, spot.row as usize)
}

#[derive(Clone, Copy)]
pub struct Board {
    pub area: Area,
    pub cell: Mm,
    pub top_left: Point,
}

impl Board {
    /// What a board takes besides its cells.
    pub const FIXED: Size = Size::square(Mm(NOTATION.0 + EDGE.0));

    /// A board whose edge and notation start at `corner`.
    pub fn new(area: Area, cell: Mm, corner: Point) -> Self {
        Self { area, cell, top_left: corner.moved(NOTATION, EDGE) }
    }

    pub fn units(area: Area) -> (f64, f64) {
        (area.columns() as f64, area.rows() as f64)
    }

    pub fn rect(self) -> Rect {
        let (columns, rows) = Self::units(self.area);
        Rect::at(self.top_left, Size::new(self.cell * columns, self.cell * rows))
    }

    pub fn square(self, spot: Spot) -> Rect {
        let (right, down) = (spot.column - self.area.first.column, self.area.last.row - spot.row);
        Rect::at(
            self.top_left.moved(self.cell * right.into(), self.cell * down.into()),
            Size::square(self.cell),
        )
    }

    pub fn centre(self, spot: Spot) -> Point {
        self.square(spot).centre()
    }

    /// The box round these cells.
    pub fn around(self, spots: impl IntoIterator<Item = Spot>) -> Option<Rect> {
        spots.into_iter().map(|spot| self.square(spot)).reduce(Rect::union)
    }

    /// Names every column and row, or as many as there is room for.
    pub fn notation(self, art: &Artwork, frame: &mut Frame) {
        let style = TextStyle::new(Face::Sans, Mm::pt(7.0), art.theme.muted);
        let (Area { first, last }, rect) = (self.area, self.rect());
        let every = (Mm(4.5) / self.cell).ceil() as usize;
        for column in (first.column..=last.column).step_by(every) {
            let at = Point::new(self.centre(Spot { column, ..first }).x, rect.bottom() + NOTATION - Mm(0.7));
            art.fonts.line(&column_name(column as usize), style).draw(frame, at, Align::Centre);
        }
        for row in (first.row..=last.row).step_by(every) {
            let at = Point::new(rect.x - NOTATION * 0.55, self.centre(Spot { row, ..first }).y);
            art.fonts.line(&(row + 1).to_string(), style).draw_level(frame, at, Align::Centre);
        }
    }

    pub fn contrast_zone(self, art: &Artwork) -> Option<Rect> {
        self.around(self.area.spots().filter(|spot| cell_of(art, *spot).contrast))
    }

    /// The height of the field's midline, if it crosses this part of the field.
    pub fn midline(self, art: &Artwork) -> Option<Mm> {
        let row = art.kit.field.midline()? as i32;
        let crosses = self.area.first.row < row && row <= self.area.last.row;
        crosses.then(|| self.square(Spot { row, column: 0 }).bottom())
    }

    /// The kit's field, with the suit and value of each cell that `is_marked`.
    pub fn field(self, art: &Artwork, frame: &mut Frame, is_marked: impl Fn(Spot) -> bool) {
        let (theme, rect) = (&art.theme, self.rect());
        let (cell, zone) = (|spot| cell_of(art, spot), self.contrast_zone(art));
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
            frame.stroke(zone.path(), Stroke::new(theme.muted, Mm(0.2)));
        }
        if let Some(y) = self.midline(art) {
            frame.stroke(
                line(Point::new(rect.x, y), Point::new(rect.right(), y)),
                Stroke::new(theme.ink, (self.cell * 0.055).max(Mm(0.4)).min(Mm(0.8))),
            );
        }
        frame.stroke(rect.path(), Stroke::new(theme.ink, EDGE).rounded());
        self.notation(art, frame);
    }
}
