//! Draws the labels along a tile's edges. Each is a frame whose height is the `depth` that it is given.

use super::TileMarks;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{arrow, joined, line, polyline};
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::press::marks::captions::{ACTUAL_SIZE, BETWEEN};
use crate::press::marks::{LINE, scissors};
use crate::press::plan::printer::Edge;
use crate::press::plan::{Join, Tiling};
use crate::text::{Align, Face, TextLine, TextStyle};

/// The least depth at which the lines of a sign still print.
const SMALLEST_SIGN: Mm = Mm(1.5);

pub struct Labels<'a> {
    pub marks: &'a TileMarks<'a>,
    /// The length of the edge, which the title and the action must share.
    pub length: Mm,
}

/// A label that grows from left to right, as signs and words are added.
struct Row {
    frame: Frame,
}

impl Row {
    fn new(depth: Mm) -> Self {
        Self { frame: Frame::new(Size::new(Mm::ZERO, depth)) }
    }

    /// Adds room of this `width` at the end, and returns it. The `space` before it is measured in depths.
    fn next(&mut self, space: f64, width: Mm) -> Rect {
        let Size { width: taken, height } = self.frame.size;
        let left = if taken > Mm::ZERO { taken + height * space } else { taken };
        self.frame.size.width = left + width;
        Rect::new(left, Mm::ZERO, width, height)
    }

    fn write(&mut self, space: f64, line: TextLine) {
        // The text is centred a little above the middle, to leave room for descenders.
        const LEVEL: f64 = 0.44;
        let line =
            line.shrunk_to_reach(self.frame.size.height * LEVEL, self.frame.size.height * (1.0 - LEVEL));
        let place = self.next(space, line.width);
        line.draw_centred_on(&mut self.frame, place.point_at(0.0, LEVEL), Align::Left);
    }
}

impl Labels<'_> {
    fn line(&self, text: &str, face: Face, depth: Mm) -> TextLine {
        self.marks
            .design
            .fonts
            .line(text, TextStyle::new(face, depth * 0.92, self.marks.design.theme.ink).tracked(0.03))
    }

    /// The tile's name, its place in a map of all tiles, and an arrow that points up the board.
    pub fn title(&self, depth: Mm) -> Frame {
        let depth = depth.min(self.length * 0.05);
        // Along a side, labels are turned to the left, so the map and the arrow turn back.
        let upright = if self.marks.tile.title.is_horizontal() { Turn::None } else { Turn::Right };
        let mut row = Row::new(depth);
        row.write(0.0, self.line(&self.heading().to_uppercase(), Face::SansBold, depth));
        row.write(0.4, self.line(&self.marks.name.to_string(), Face::Sans, depth.min(Mm(3.0))));
        self.add_map(&mut row, upright, depth);
        self.add_arrow(&mut row, upright, depth);
        row.frame
    }

    fn heading(&self) -> String {
        let words = &self.marks.design.words;
        match (self.marks.board, self.marks.tiling.tiles.len()) {
            (Some(board), 1) => board.to_owned(),
            (Some(board), total) => format!("{board}: {} / {total}", self.marks.tile.name()),
            (None, 1) => words.text("common.piece.field").to_owned(),
            (None, total) => {
                words.fill("sheets.tile.heading", &[("name", &self.marks.tile.name()), ("total", &total)])
            }
        }
    }

    fn add_map(&self, row: &mut Row, upright: Turn, depth: Mm) {
        let tiling = self.marks.tiling;
        let ink = self.marks.design.theme.ink;
        let board = upright.size(tiling.whole);
        let width = board.width * (depth * 0.9 / board.height);
        let map = row.next(0.5, width.min(depth * 4.0));
        let scale = board.scale_to_fit(map.grown(-LINE).size());
        let onto_map =
            upright.placing(tiling.whole.scaled(scale), map.centre()) * kurbo::Affine::scale(scale);
        let outlines = joined(tiling.tiles.iter().map(|tile| onto_map * tile.source.path()));
        row.frame.stroke(outlines, Stroke::new(ink, LINE));
        row.frame.fill(onto_map * self.marks.tile.source.path(), ink);
    }

    fn add_arrow(&self, row: &mut Row, upright: Turn, depth: Mm) {
        let ink = self.marks.design.theme.ink;
        let pointer = row.next(0.8, depth * 0.9).centre().translation() * upright.transform();
        let shaft = line(Point::new(Mm::ZERO, depth * -0.1), Point::new(Mm::ZERO, depth * 0.45));
        row.frame.stroke(pointer * shaft, Stroke::new(ink, depth * 0.18));
        row.frame.fill(pointer * arrow(Point::new(Mm::ZERO, depth * -0.45), depth * 0.55), ink);
        let up = self.marks.design.words.text("sheets.tile.up").to_uppercase();
        let size = (depth * 0.62).max(depth.min(Mm(3.0)));
        row.write(0.15, self.line(&up, Face::SansBold, size));
    }

    /// The tile's row and column, and a reminder to print at actual size.
    pub fn place(&self, depth: Mm) -> Frame {
        let words = &self.marks.design.words;
        let Tiling { rows, columns, .. } = self.marks.tiling;
        let row = self.marks.tile.row + 1;
        let column = self.marks.tile.column + 1;
        let place = words.fill(
            "sheets.tile.place",
            &[("row", &row), ("rows", rows), ("column", &column), ("columns", columns)],
        );
        let details = (rows * columns > 1).then_some(&*place).into_iter().chain([words.text(ACTUAL_SIZE)]);
        let mut row = Row::new(depth);
        row.write(0.0, self.line(&details.collect::<Vec<_>>().join(BETWEEN), Face::Sans, depth));
        row.frame
    }

    /// Whether an edge is cut or glued, and, if there is room, what it meets.
    pub fn action(&self, edge: Edge, depth: Mm) -> Frame {
        let words = &self.marks.design.words;
        let own = self.marks.tile.name();
        let mut row = Row::new(depth);
        let join = self.marks.tiling.join(self.marks.tile, edge);
        let (action, details) = match join {
            Join::Under(other) => (
                "sheets.tile.glue",
                words.fill("sheets.tile.under", &[("other", &other.name()), ("name", &own)]),
            ),
            Join::Over(other) => {
                ("sheets.tile.cut", words.fill("sheets.tile.over", &[("other", &other.name())]))
            }
            Join::Outer => ("sheets.tile.cut-last", words.text(self.marks.outer_cut).to_owned()),
        };
        if !matches!(join, Join::Under(_)) && SMALLEST_SIGN.fits(depth) {
            let place = row.next(0.0, depth * 1.5);
            row.frame.place_within(scissors(self.marks.design.theme.ink), place, Turn::None);
        }
        row.write(0.3, self.line(&words.text(action).to_uppercase(), Face::SansBold, depth));
        let details = self.line(&details, Face::Sans, depth);
        let share = if edge == self.marks.tile.title { 0.4 } else { 1.0 };
        if (row.frame.size.width + depth + details.width).fits(self.length * share) {
            row.write(0.5, details);
        }
        row.frame
    }

    /// Says that a folding board folds along this edge.
    pub fn hinge(&self, is_strip: bool, depth: Mm) -> Frame {
        let words = &self.marks.design.words;
        let mut row = Row::new(depth);
        // The sign is a half-open board, seen from its end.
        let sign = row.next(0.0, depth * 1.4).grown(depth * -0.15);
        let halves = polyline([sign.point_at(0.0, 0.0), sign.point_at(0.5, 1.0), sign.point_at(1.0, 0.0)]);
        row.frame.stroke(halves, Stroke::new(self.marks.design.theme.ink, depth * 0.16).rounded());
        row.write(0.3, self.line(&words.text("sheets.tile.hinge").to_uppercase(), Face::SansBold, depth));
        let details = if is_strip { "sheets.tile.hinge-strip" } else { "sheets.tile.hinge-edge" };
        row.write(0.5, self.line(words.text(details), Face::Sans, depth));
        row.frame
    }
}
