//! Places the cells of a board in a diagram, and labels its columns and rows.

use super::{Area, Spot};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size};
use crate::text::{Align, Face, TextStyle};

/// The room for the row numbers at the left, and for the column letters at the bottom.
pub const NOTATION: Mm = Mm(3.4);
/// The room at the top and the right for the outer half of the board's border line.
pub const EDGE: Mm = Mm(0.3);
/// In a cell smaller than this, the lines of its marks would be too thin to print.
pub const SMALLEST_CELL: Mm = Mm(7.0);

/// Returns the letters of a column, which counts from 0: A to Z, then AA, AB and so on.
pub fn column_name(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => letter.into(),
        rounds => format!("{}{letter}", column_name(rounds - 1)),
    }
}

#[derive(Clone, Copy)]
pub struct Board {
    pub area: Area,
    /// The side of a cell.
    pub cell: Mm,
    pub top_left: Point,
}

impl Board {
    /// The room that a board takes besides its cells.
    pub const FIXED: Size = Size::square(Mm(NOTATION.0 + EDGE.0));

    /// Places a board so that the top left of its figure, labels included, is at `corner`.
    pub fn new(area: Area, cell: Mm, corner: Point) -> Self {
        Self { area, cell, top_left: corner.moved(NOTATION, EDGE) }
    }

    /// Returns the numbers of columns and rows, as [`Diagram::units`](super::Diagram::units) takes them.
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
        let top_left = self.top_left.moved(self.cell * right.into(), self.cell * down.into());
        Rect::at(top_left, Size::square(self.cell))
    }

    pub fn centre(self, spot: Spot) -> Point {
        self.square(spot).centre()
    }

    /// Returns the smallest rectangle that holds these cells.
    pub fn around(self, spots: impl IntoIterator<Item = Spot>) -> Option<Rect> {
        spots.into_iter().map(|spot| self.square(spot)).reduce(Rect::union)
    }

    /// Draws the column letters and row numbers. If the cells are small, it skips some at even intervals.
    pub fn draw_labels(self, design: &Design, frame: &mut Frame) {
        let style = TextStyle::new(Face::Sans, Mm::pt(7.0), design.theme.muted);
        let Area { first, last } = self.area;
        let rect = self.rect();
        let interval = (Mm(4.5) / self.cell).ceil() as usize;
        for column in (first.column..=last.column).step_by(interval) {
            let at = Point::new(self.centre(Spot { column, ..first }).x, rect.bottom() + NOTATION - Mm(0.7));
            design.fonts.line(&column_name(column as usize), style).draw(frame, at, Align::Centre);
        }
        for row in (first.row..=last.row).step_by(interval) {
            let at = Point::new(rect.x - NOTATION * 0.55, self.centre(Spot { row, ..first }).y);
            design.fonts.line(&(row + 1).to_string(), style).draw_centred_on(frame, at, Align::Centre);
        }
    }
}
