//! A block of cells with their letters and numbers.

use super::{Area, Spot};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size};
use crate::text::{Align, Face, TextStyle};

/// What the row numbers take at the left, and the column letters at the bottom.
pub const NOTATION: Mm = Mm(3.4);
/// Keeps the outer half of a board's edge inside the figure.
pub const EDGE: Mm = Mm(0.3);
/// Below this, the lines of a cell's marks would be too thin to print.
pub const SMALLEST_CELL: Mm = Mm(7.0);

/// The letters of a column, counted from 0: a … z, aa, ab, …
pub fn column_name(column: usize) -> String {
    let letter = char::from(b'a' + (column % 26) as u8);
    match column / 26 {
        0 => letter.into(),
        rounds => format!("{}{letter}", column_name(rounds - 1)),
    }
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
        let right = spot.column - self.area.first.column;
        let down = self.area.last.row - spot.row;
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
    pub fn notation(self, design: &Design, frame: &mut Frame) {
        let style = TextStyle::new(Face::Sans, Mm::pt(7.0), design.theme.muted);
        let Area { first, last } = self.area;
        let rect = self.rect();
        let every = (Mm(4.5) / self.cell).ceil() as usize;
        for column in (first.column..=last.column).step_by(every) {
            let at = Point::new(self.centre(Spot { column, ..first }).x, rect.bottom() + NOTATION - Mm(0.7));
            design.fonts.line(&column_name(column as usize), style).draw(frame, at, Align::Centre);
        }
        for row in (first.row..=last.row).step_by(every) {
            let at = Point::new(rect.x - NOTATION * 0.55, self.centre(Spot { row, ..first }).y);
            design.fonts.line(&(row + 1).to_string(), style).draw_level(frame, at, Align::Centre);
        }
    }
}
