//! Draws the marks round a tile, which say which tile it is, which way is up, and what to do with each edge.
//! No mark lies on the tile's finished part, or so near that a stray cut would leave it there.

mod labels;

use self::labels::Labels;
use super::rulers::{SLIM, slim_ruler};
use super::{BAND, GLUE, LINE, hatch, ruler};
use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{joined, line};
use crate::geometry::{Insets, Mm, Point, Rect, Size, Turn};
use crate::piece::SheetName;
use crate::press::plan::printer::Edge;
use crate::press::plan::{Join, Tile, Tiling};
use crate::text::Key;

/// This much of a glue strip is left unhatched, so that a seam that gapes shows only artwork.
const UNHATCHED: Mm = Mm(1.0);
/// The space between a cut and its label.
const STAND_OFF: Mm = Mm(0.3);
/// A label keeps this far from each end of its edge, and from the next label.
const GAP: Mm = Mm(4.0);
/// The least depth at which words are legible.
const SMALLEST_WORDS: Mm = Mm(1.9);
const LARGEST_WORDS: Mm = Mm(3.6);
const LARGEST_TITLE: Mm = Mm(9.0);
const SHORTEST_RULER: Mm = Mm(35.0);

/// The marks of one tile. Positions are on the page as it is read, with the board upright.
pub struct TileMarks<'a> {
    pub design: &'a Design,
    /// The board's title, if the game has several boards.
    pub board: Option<&'a str>,
    pub name: &'a SheetName,
    /// The words for where the outer edge is cut.
    pub outer_cut: Key,
    pub tiling: &'a Tiling,
    pub tile: &'a Tile,
    /// Where ink may lie.
    pub room: Rect,
}

/// The paper along one edge, and what is written there.
struct Band {
    edge: Edge,
    area: Rect,
    is_strip: bool,
    labels: Vec<Frame>,
}

impl TileMarks<'_> {
    /// Where the tile lies, without its glue strips.
    pub fn finished(&self) -> Rect {
        Rect::at(self.room.top_left().moved(self.tile.corner.x, self.tile.corner.y), self.tile.source.size())
    }

    /// Where the tile lies, with its glue strips.
    pub fn printed(&self) -> Rect {
        Rect::at(self.finished().top_left(), self.tiling.printed(self.tile).size())
    }

    pub fn draw(&self, frame: &mut Frame) {
        let mut bands = Edge::ALL.map(|edge| self.band(edge));
        for band in bands.iter().filter(|band| band.is_strip) {
            let strip = along(self.printed(), band.edge, band.area);
            hatch(frame, strip.path(), [GLUE, self.design.theme.muted]);
        }
        self.draw_cut_lines(frame);
        self.draw_corner_marks(frame);
        let [top, right, bottom, left] = &mut bands;
        self.add_ruler(top, bottom);
        self.add_ruler(left, right);
        for band in bands {
            band.draw(frame);
        }
    }

    /// Adds a ruler to the better of two opposite bands, if it has room for one.
    fn add_ruler(&self, first: &mut Band, second: &mut Band) {
        // In order of importance: depth for a full ruler, depth for a slim one, length, and no glue.
        let merit = |band: &Band| {
            (BAND.fits(band.depth()), SLIM.fits(band.depth()), band.free().min(Mm(115.0)), !band.is_strip)
        };
        let band = if merit(first) >= merit(second) { first } else { second };
        if SLIM.fits(band.depth()) && SHORTEST_RULER.fits(band.free()) {
            band.labels.push(if BAND.fits(band.depth()) {
                ruler(self.design, band.free())
            } else {
                slim_ruler(self.design, band.free(), SLIM)
            });
        }
    }

    fn has_strip(&self, edge: Edge) -> bool {
        matches!(self.tiling.join(self.tile, edge), Join::Under(_))
    }

    /// The band along one edge, with as many of its labels as fit.
    fn band(&self, edge: Edge) -> Band {
        let is_strip = self.has_strip(edge);
        let (inner, outer) = if is_strip {
            (self.finished().grown(UNHATCHED), self.printed().grown(LINE).intersection(self.room))
        } else {
            (self.finished().grown(STAND_OFF), self.room)
        };
        let beyond = match edge {
            Edge::Top => Rect { y: outer.y, height: inner.y - outer.y, ..self.finished() },
            Edge::Right => Rect { x: inner.right(), width: outer.right() - inner.right(), ..self.finished() },
            Edge::Bottom => {
                Rect { y: inner.bottom(), height: outer.bottom() - inner.bottom(), ..self.finished() }
            }
            Edge::Left => Rect { x: outer.x, width: inner.x - outer.x, ..self.finished() },
        };
        let mut band = Band { edge, area: beyond, is_strip, labels: Vec::new() };
        if !SMALLEST_WORDS.fits(band.depth()) {
            return band;
        }
        let labels = Labels { marks: self, length: band.free() };
        let words = band.depth().min(LARGEST_WORDS);
        let title = band.depth().min(LARGEST_TITLE);
        let is_title = edge == self.tile.title;
        // The most important labels come first, since a short edge has no room for the last.
        let wanted = [
            is_title.then(|| labels.title(title)),
            Some(labels.action(edge, words)),
            self.tiling.is_hinge(self.tile, edge).then(|| labels.hinge(band.is_strip, words)),
            is_title.then(|| labels.place(words)),
        ];
        for label in wanted.into_iter().flatten() {
            if label.size.width.fits(band.free()) {
                band.labels.push(label);
            }
        }
        band
    }

    /// The nearest point to `at` that a line can be drawn through.
    fn clamped(&self, at: Point) -> Point {
        let room = self.room.grown(-LINE);
        Point::new(at.x.max(room.x).min(room.right()), at.y.max(room.y).min(room.bottom()))
    }

    /// Draws a fine line just outside each edge that is cut.
    fn draw_cut_lines(&self, frame: &mut Frame) {
        let corners = self.printed().grown(LINE).corners();
        let mut lines = Vec::new();
        for edge in Edge::ALL.into_iter().filter(|edge| !self.has_strip(*edge)) {
            let from = corners[edge as usize];
            let to = corners[(edge as usize + 1) % 4];
            // A line that the margin would push onto the picture is left out.
            let middle = Rect::at(from, Size::default()).union(Rect::at(to, Size::default())).centre();
            if self.clamped(middle) == middle {
                lines.push(line(self.clamped(from), self.clamped(to)));
            }
        }
        frame.stroke(joined(lines), Stroke::new(self.design.theme.rule, LINE));
    }

    /// Draws a mark in line with every edge, at both of its ends.
    fn draw_corner_marks(&self, frame: &mut Frame) {
        let mut marks = Vec::new();
        for (index, corner) in self.finished().corners().into_iter().enumerate() {
            // At the top left the marks point left and up. Each corner after it is a quarter turn further.
            for turn in [270.0, 0.0] {
                let degrees = turn + 90.0 * index as f64;
                let near = corner.towards(degrees, UNHATCHED);
                if self.clamped(near) == near {
                    marks.push(line(near, self.clamped(corner.towards(degrees, Mm(7.0)))));
                }
            }
        }
        frame.stroke(joined(marks), Stroke::new(self.design.theme.ink, LINE * 1.6));
    }
}

/// Lengthens `band` along its edge, to cover that whole side of `area`.
fn along(area: Rect, edge: Edge, band: Rect) -> Rect {
    match edge {
        Edge::Top | Edge::Bottom => Rect { x: area.x, width: area.width, ..band },
        Edge::Left | Edge::Right => Rect { y: area.y, height: area.height, ..band },
    }
}

impl Band {
    fn turn(&self) -> Turn {
        if self.edge.is_horizontal() { Turn::None } else { Turn::Left }
    }

    fn depth(&self) -> Mm {
        self.turn().size(self.area.size()).height
    }

    /// The length of the longest label that could still be added.
    fn free(&self) -> Mm {
        let taken: Mm = self.labels.iter().map(|label| label.size.width + GAP).sum();
        self.turn().size(self.area.size()).width - GAP * 2.0 - taken
    }

    /// Spreads the labels along the edge: close to a cut, and in the middle of a strip.
    fn draw(self, frame: &mut Frame) {
        let turn = self.turn();
        let gaps = self.labels.len().saturating_sub(1).max(1);
        let gap = GAP + (self.free() + GAP) / gaps as f64;
        let mut row = Frame::new(turn.size(self.area.size()));
        let deepest = self.labels.iter().map(|label| label.size.height).fold(Mm::ZERO, Mm::max);
        let spare = row.size.height - deepest;
        let from_tile = deepest / 2.0 + if self.is_strip { spare / 2.0 } else { spare.min(Mm(0.8)) };
        let level =
            if matches!(self.edge, Edge::Top | Edge::Left) { row.size.height - from_tile } else { from_tile };
        let mut left = GAP;
        for label in self.labels {
            let place = Rect::at(Point::new(left, level - label.size.height / 2.0), label.size);
            if self.is_strip {
                let plate = place.inset(Insets { left: Mm(-1.2), right: Mm(-1.2), ..Insets::default() });
                row.fill(plate.path(), GLUE);
            }
            row.place(label, place.top_left());
            left += place.width + gap;
        }
        let place = turn.placing(row.size, self.area.centre());
        frame.group(row, place, None);
    }
}
