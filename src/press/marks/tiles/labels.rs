//! The words along a tile's edges. Each label is a frame as deep as it is asked to be.

use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{arrow, joined, line, polyline};
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::press::marks::captions::{ACTUAL_SIZE, BETWEEN};
use crate::press::marks::{LINE, scissors};
use crate::press::plan::printer::Edge;
use crate::press::plan::{Join, Tile, Tiling};
use crate::text::{Align, Face, TextLine, TextStyle};

/// Any shallower, and the lines of a sign would not print.
const SMALLEST_SIGN: Mm = Mm(1.5);

pub struct Labels<'a> {
    pub design: &'a Design,
    /// The board's title, if the game has several boards.
    pub board: Option<&'a str>,
    pub tiling: &'a Tiling,
    pub tile: &'a Tile,
    /// Of the edge, which its title and its action must share.
    pub length: Mm,
}

/// Signs and words from left to right.
struct Row(Frame);

impl Row {
    fn new(depth: Mm) -> Self {
        Self(Frame::new(Size::new(Mm::ZERO, depth)))
    }

    /// Makes room for something so wide, after a space of so many depths.
    fn next(&mut self, space: f64, width: Mm) -> Rect {
        let Size { width: taken, height } = self.0.size;
        let left = if taken > Mm::ZERO { taken + height * space } else { taken };
        self.0.size.width = left + width;
        Rect::new(left, Mm::ZERO, width, height)
    }

    fn write(&mut self, space: f64, line: TextLine) {
        // Above the middle, to leave room for descenders.
        const LEVEL: f64 = 0.44;
        let line = line.shrunk_to_reach(self.0.size.height * LEVEL, self.0.size.height * (1.0 - LEVEL));
        let place = self.next(space, line.width);
        line.draw_centred_on(&mut self.0, place.point_at(0.0, LEVEL), Align::Left);
    }
}

impl Labels<'_> {
    fn line(&self, text: &str, face: Face, depth: Mm) -> TextLine {
        self.design.fonts.line(text, TextStyle::new(face, depth * 0.92, self.design.theme.ink).tracked(0.03))
    }

    /// The tile's name, its place in a map of them all, and an arrow that points up the field.
    pub fn title(&self, depth: Mm) -> Frame {
        let words = &self.design.words;
        let tiling = self.tiling;
        let ink = self.design.theme.ink;
        let name = match (self.board, tiling.tiles.len()) {
            (Some(board), 1) => board.to_owned(),
            (Some(board), total) => format!("{board}: {} / {total}", self.tile.name()),
            (None, 1) => words.text("common.piece.field").to_owned(),
            (None, total) => {
                words.fill("sheets.tile.heading", &[("name", &self.tile.name()), ("total", &total)])
            }
        };
        let depth = depth.min(self.length * 0.05);
        // Along a side, labels are turned to the left; the map and the arrow turn back.
        let upright =
            if matches!(self.tile.title, Edge::Top | Edge::Bottom) { Turn::None } else { Turn::Right };
        let mut row = Row::new(depth);
        row.write(0.0, self.line(&name.to_uppercase(), Face::SansBold, depth));

        let scale = depth * 0.9 / upright.size(tiling.whole).height;
        let map = row.next(0.5, (upright.size(tiling.whole).width * scale).min(depth * 4.0));
        let scale = upright.size(tiling.whole).scale_to_fit(map.grown(-LINE).size());
        let onto_map =
            upright.placing(tiling.whole.scaled(scale), map.centre()) * kurbo::Affine::scale(scale);
        let outlines = joined(tiling.tiles.iter().map(|tile| onto_map * tile.source.path()));
        row.0.stroke(outlines, Stroke::new(ink, LINE));
        row.0.fill(onto_map * self.tile.source.path(), ink);

        let pointer = row.next(0.8, depth * 0.9).centre().translation() * upright.transform();
        let shaft = line(Point::new(Mm::ZERO, depth * -0.1), Point::new(Mm::ZERO, depth * 0.45));
        row.0.stroke(pointer * shaft, Stroke::new(ink, depth * 0.18));
        row.0.fill(pointer * arrow(Point::new(Mm::ZERO, depth * -0.45), depth * 0.55), ink);
        let size = (depth * 0.62).max(depth.min(Mm(3.0)));
        row.write(0.15, self.line(&words.text("sheets.tile.up").to_uppercase(), Face::SansBold, size));
        row.0
    }

    pub fn place(&self, depth: Mm) -> Frame {
        let words = &self.design.words;
        let Tiling { rows, columns, .. } = self.tiling;
        let row = self.tile.row + 1;
        let column = self.tile.column + 1;
        let place = words.fill(
            "sheets.tile.place",
            &[("row", &row), ("rows", rows), ("column", &column), ("columns", columns)],
        );
        let details = (rows * columns > 1).then_some(&*place).into_iter().chain([words.text(ACTUAL_SIZE)]);
        let mut row = Row::new(depth);
        row.write(0.0, self.line(&details.collect::<Vec<_>>().join(BETWEEN), Face::Sans, depth));
        row.0
    }

    /// Whether an edge is cut or glued, and, if there is room, what it meets.
    pub fn action(&self, edge: Edge, depth: Mm) -> Frame {
        let words = &self.design.words;
        let own = self.tile.name();
        let mut row = Row::new(depth);
        let join = self.tiling.join(self.tile, edge);
        let (action, details) = match join {
            Join::Under(other) => (
                "sheets.tile.glue",
                words.fill("sheets.tile.under", &[("other", &other.name()), ("name", &own)]),
            ),
            Join::Over(other) => {
                ("sheets.tile.cut", words.fill("sheets.tile.over", &[("other", &other.name())]))
            }
            Join::Outer => ("sheets.tile.cut-last", words.text("sheets.tile.outer").to_owned()),
        };
        if !matches!(join, Join::Under(_)) && SMALLEST_SIGN.fits(depth) {
            let place = row.next(0.0, depth * 1.5);
            row.0.place_within(scissors(self.design.theme.ink), place, Turn::None);
        }
        row.write(0.3, self.line(&words.text(action).to_uppercase(), Face::SansBold, depth));
        let details = self.line(&details, Face::Sans, depth);
        let share = if edge == self.tile.title { 0.4 } else { 1.0 };
        if (row.0.size.width + depth + details.width).fits(self.length * share) {
            row.write(0.5, details);
        }
        row.0
    }

    pub fn hinge(&self, is_strip: bool, depth: Mm) -> Frame {
        let words = &self.design.words;
        let mut row = Row::new(depth);
        // A board half open, seen from its end.
        let sign = row.next(0.0, depth * 1.4).grown(depth * -0.15);
        let leaves = polyline([sign.point_at(0.0, 0.0), sign.point_at(0.5, 1.0), sign.point_at(1.0, 0.0)]);
        row.0.stroke(leaves, Stroke::new(self.design.theme.ink, depth * 0.16).rounded());
        row.write(0.3, self.line(&words.text("sheets.tile.hinge").to_uppercase(), Face::SansBold, depth));
        let details = if is_strip { "sheets.tile.hinge-strip" } else { "sheets.tile.hinge-edge" };
        row.write(0.5, self.line(words.text(details), Face::Sans, depth));
        row.0
    }
}
