//! Pictures of joining and mounting the field.

use super::sketch::{Sketch, boxed};
use crate::frame::{Color, Frame};
use crate::geometry::outline::{line, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::press::job::FieldArt;
use crate::press::plan::Tiling;
use crate::text::Align;

impl Sketch<'_> {
    /// The field as large as fits `room`, about the origin: only its border and a sketch of its cells.
    fn small_field(&self, art: &dyn FieldArt, tiling: &Tiling, room: Size) -> (Frame, Rect) {
        let theme = &self.design.theme;
        let whole = Rect::around(Point::ORIGIN, tiling.whole.scaled(tiling.whole.scale_to_fit(room)));
        let area = whole.grown(whole.size().shorter() * -0.035);
        let mut frame = Frame::default();
        frame.fill(whole.path(), if theme.ink_saver { theme.rule } else { theme.ground });
        art.sketch(&mut frame, area);
        (frame, whole)
    }

    /// The tiles a little apart, each with its name if there is room for it.
    pub(super) fn tile_map(mut self, art: &dyn FieldArt, tiling: &Tiling) -> Frame {
        let (field, whole) = self.small_field(art, tiling, Size::mm(34.0, 18.5));
        let (field, scale) = (field.shared(), whole.width / tiling.whole.width);
        let gap = Mm(2.4) / tiling.columns.max(tiling.rows) as f64;
        let offset = |index: usize, count: usize| gap * (index as f64 - (count - 1) as f64 / 2.0);
        for tile in &tiling.tiles {
            let shift =
                Point::new(offset(tile.column, tiling.columns), offset(tile.row, tiling.rows)).translation();
            let place =
                tile.source.transformed(shift * whole.top_left().translation() * Transform::scale(scale));
            self.frame.group(field.clone(), shift, Some(place.path()));
            if place.size().shorter() > Mm(4.2) {
                self.frame
                    .fill(rounded(Rect::around(place.centre(), Size::mm(4.8, 3.2)), Mm(1.0)), Color::WHITE);
                self.label(&tile.name(), place.centre(), Align::Centre, Mm(4.0));
            }
        }
        self.frame
    }

    /// A trimmed tile going onto its neighbour's glue strip.
    pub(super) fn overlapping(mut self) -> Frame {
        let theme = &self.design.theme;
        self.paper(boxed(-10.0, 0.0, 19.0, 18.0));
        self.paper(boxed(12.0, 0.0, 15.0, 18.0));
        for (x, first) in [(-15.0, 0), (-8.0, 1), (8.0, 0), (15.0, 1)] {
            for (row, y) in [-3.5, 3.5].into_iter().enumerate() {
                self.frame.fill(boxed(x, y, 7.0, 7.0).path(), theme.cell(true, (row + first) % 2 == 0));
            }
        }
        let strip = boxed(-3.1, 0.0, 2.8, 14.0);
        self.frame.fill(strip.path(), theme.brass);
        self.dashed(line(strip.point_at(0.0, -0.14), strip.point_at(0.0, 1.14)));
        self.dashed(line(Point::mm(4.5, -11.0), Point::mm(4.5, 11.0)));
        self.motion((9.0, 0.6), (4.0, -3.6), (-1.6, -0.4));
        self.frame
    }

    pub(super) fn mounted(mut self, art: &dyn FieldArt, tiling: &Tiling) -> Frame {
        let (field, whole) = self.small_field(art, tiling, Size::mm(34.0, 17.5));
        self.solid(whole.grown(Mm(1.1)).path(), self.design.theme.brass);
        self.frame.place(field, Point::ORIGIN);
        self.frame
    }

    /// The board in two halves, standing half open on its tape.
    pub(super) fn hinged(mut self, art: &dyn FieldArt, tiling: &Tiling) -> Frame {
        let (field, whole) = self.small_field(art, tiling, Size::mm(34.0, 15.0));
        let (field, board) = (field.shared(), whole.grown(Mm(0.9)));
        for side in [-1.0, 1.0] {
            let lean = Point::mm(0.0, 1.6).translation() * Transform::skew(0.0, -0.26 * side);
            let half = lean * Rect { x: Mm::ZERO, width: board.width / 2.0 * side, ..board }.path();
            self.solid(half.clone(), self.design.theme.brass);
            self.frame.group(field.clone(), lean, Some(half));
        }
        let tape =
            line(Point::new(Mm::ZERO, board.y + Mm(1.2)), Point::new(Mm::ZERO, board.bottom() + Mm(2.0)));
        self.frame.stroke(tape, self.pen(self.design.theme.ink, 0.6));
        self.frame
    }
}
