//! Draws the field: its chequered ground, the marks in its cells, its dividing lines and its border.
//!
//! A large field is printed as tiles, whose seams fall on the edges or middle lines of cells. So no numeral
//! lies there.

mod border;
mod cell;

use std::collections::HashMap;
use std::sync::Arc;

use super::Artwork;
use super::symbols::cover;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{joined, line};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::press::job::{BoardArt, BoardShape, BoardSize, Cells};
use crate::threefold::kit::{Field, Look};

/// The cells of a field, at their size.
struct Board<'a> {
    field: &'a Field,
    size: BoardSize,
    /// All the cells, without the border.
    area: Rect,
}

/// The column and row of every cell, from the bottom left.
fn places(field: &Field) -> impl Iterator<Item = (usize, usize)> {
    (0..field.rows).flat_map(|row| (0..field.columns).map(move |column| (column, row)))
}

impl Board<'_> {
    fn cell(&self, (column, row): (usize, usize)) -> Rect {
        let side = self.size.cell;
        Rect::new(
            self.area.x + side * column as f64,
            self.area.bottom() - side * (row + 1) as f64,
            side,
            side,
        )
    }

    fn contrast_zone(&self) -> Option<Rect> {
        let in_zone = |(column, row): &(usize, usize)| self.field.cell(*column, *row).contrast;
        places(self.field).filter(in_zone).map(|place| self.cell(place)).reduce(Rect::union)
    }

    fn midline(&self) -> Option<Mm> {
        self.field.midline().map(|rows| self.area.bottom() - self.size.cell * rows as f64)
    }

    /// The unit of line weights. It grows with the cells, and is 1 mm at their usual size.
    fn unit(&self) -> Mm {
        self.size.cell / 60.0
    }
}

impl BoardArt for Artwork {
    fn shape(&self) -> BoardShape {
        BoardShape::Cells(self.cells())
    }

    fn draw(&self, size: BoardSize) -> Arc<Frame> {
        let field = &self.kit.field;
        let mut frame = Frame::new(size.whole(self.cells()));
        let board = Board { field, size, area: frame.rect().grown(-size.border) };
        let whole = frame.rect().grown(size.bleed);
        // The ground is a frame of its own, so that all tiles can share it.
        let mut ground = Frame::default();
        match &self.kit.style.field_art {
            Some(image) => {
                cover(&mut ground, image, whole, whole.path(), self.theme.sand);
                rule_cells(&mut ground, &board, Stroke::new(Color::WHITE, (board.unit() * 0.7).max(Mm(0.2))));
            }
            None => self.chequer(&mut ground, &board, whole),
        }
        frame.place(ground, Point::ORIGIN);
        let mut painter = cell::CellPainter::new(self, size);
        let mut drawn = HashMap::new();
        for (column, row) in places(board.field) {
            let cell = field.cell(column, row);
            let marks = drawn.entry(cell).or_insert_with(|| painter.draw(cell).shared());
            frame.place(marks.clone(), board.cell((column, row)).centre());
        }
        self.dividers(&mut frame, &board);
        border::draw(&mut frame, self, &board);
        frame.shared()
    }

    fn sketch(&self, frame: &mut Frame, area: Rect) {
        let theme = &self.theme;
        let field = &self.kit.field;
        frame.fill(area.path(), theme.cell(false, false));
        let side = Size::new(area.width / field.columns as f64, area.height / field.rows as f64);
        // Cells this fine would only blur, and would be repeated for each tile in the guide. Only the
        // contrast zone is shown then.
        if side.shorter() < Mm(0.5) {
            let zone = (0..field.columns).filter(|column| field.cell(*column, 0).contrast);
            let strips =
                zone.map(|column| Rect { x: area.x + side.width * column as f64, width: side.width, ..area });
            if let Some(zone) = strips.reduce(Rect::union) {
                frame.fill(zone.path(), theme.cell(true, false));
            }
            return;
        }
        let corner = |(column, row)| {
            area.point_at(0.0, 1.0).moved(side.width * column as f64, -side.height * (row + 1) as f64)
        };
        for (contrast, dark) in [(false, true), (true, false), (true, true)] {
            let cells = places(field).filter(|(column, row)| {
                let cell = field.cell(*column, *row);
                cell.contrast == contrast && cell.dark == dark
            });
            let squares = cells.map(|place| Rect::at(corner(place), side).path());
            frame.fill(joined(squares), theme.cell(contrast, dark));
        }
    }
}

impl Artwork {
    fn cells(&self) -> Cells {
        Cells { columns: self.kit.field.columns, rows: self.kit.field.rows }
    }

    fn chequer(&self, frame: &mut Frame, board: &Board, whole: Rect) {
        let theme = &self.theme;
        if !theme.ink_saver {
            frame.fill(whole.path(), theme.ground);
        }
        // Dark cells go on top of light ones, so that no renderer shows a crack between them.
        for (contrast, zone) in [(false, Some(board.area)), (true, board.contrast_zone())] {
            let Some(zone) = zone else { continue };
            frame.fill(zone.path(), theme.cell(contrast, false));
            let dark = places(board.field).filter(|(column, row)| {
                let cell = board.field.cell(*column, *row);
                cell.dark && cell.contrast == contrast
            });
            frame.fill(joined(dark.map(|place| board.cell(place).path())), theme.cell(contrast, true));
        }
        if theme.ink_saver {
            rule_cells(frame, board, Stroke::new(theme.rule, Mm(0.2)));
        }
    }

    /// Draws the edge of the contrast zone, and the midline.
    fn dividers(&self, frame: &mut Frame, board: &Board) {
        let theme = &self.theme;
        let color = if theme.ink_saver { theme.ink } else { theme.ground };
        let stroke = |units: f64| Stroke::new(color, (board.unit() * units).max(Mm(0.2)));
        let has_picture = self.kit.style.field_art.is_some();
        if let Some(zone) = board.contrast_zone() {
            // Where the zone's tone is faint or hidden, its edge has to show it.
            let units = if has_picture || self.kit.style.look == Look::Plain {
                2.0
            } else if theme.ink_saver {
                1.6
            } else {
                0.7
            };
            frame.stroke(zone.path(), stroke(units));
        }
        if let Some(y) = board.midline() {
            let across = Rect { y, ..board.area };
            let midline = line(across.point_at(0.0, 0.0), across.point_at(1.0, 0.0));
            frame.stroke(midline.clone(), stroke(if theme.ink_saver { 0.9 } else { 2.1 }));
            // The ground colour alone is lost in the contrast zone.
            if !theme.ink_saver {
                frame.stroke(midline, Stroke { color: theme.brass, ..stroke(0.8) });
            }
        }
    }
}

fn rule_cells(frame: &mut Frame, board: &Board, stroke: Stroke) {
    let area = board.area;
    let field = board.field;
    let shares = |count: usize| (0..=count).map(move |index| index as f64 / count as f64);
    let upright = shares(field.columns).map(|x| line(area.point_at(x, 0.0), area.point_at(x, 1.0)));
    let level = shares(field.rows).map(|y| line(area.point_at(0.0, y), area.point_at(1.0, y)));
    frame.stroke(joined(upright.chain(level)), stroke);
}
