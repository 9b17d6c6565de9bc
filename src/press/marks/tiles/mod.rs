//! What a tile says of itself: which it is, which way is up, and what to do with each edge.
//! Nothing lies on its finished part, or so near that a stray cut would leave it there.

mod labels;

use self::labels::Labels;
use super::rulers::{SLIM, slim_ruler};
use super::{BAND, GLUE, LINE, hatch, ruler};
use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{joined, line};
use crate::geometry::{Insets, Mm, Point, Rect, Size, Turn};
use crate::press::plan::printer::Edge;
use crate::press::plan::{Join, Tile, Tiling};

/// So much of a glue strip is bare artwork, so that a seam that gapes shows no hatching.
const BARE: Mm = Mm(1.0);
/// Between a cut and its label.
const STAND_OFF: Mm = Mm(0.3);
/// A label keeps this far from each end of its edge, and from the next label.
const GAP: Mm = Mm(4.0);
/// The depths of a line of words: the least that is legible, and the most; and the most of a title.
const WORDS: [Mm; 2] = [Mm(1.9), Mm(3.6)];
const TITLE: Mm = Mm(9.0);
const SHORTEST_RULER: Mm = Mm(35.0);

/// All places are on the page as it is read, with the field upright.
pub struct TileMarks<'a> {
    pub design: &'a Design,
    /// The board's title, if the game has several boards.
    pub board: Option<&'a str>,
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
    pub fn finished(&self) -> Rect {
        Rect::at(self.room.top_left().moved(self.tile.corner.x, self.tile.corner.y), self.tile.source.size())
    }

    /// With the glue strips.
    pub fn printed(&self) -> Rect {
        Rect::at(self.finished().top_left(), self.tiling.printed(self.tile).size())
    }

    pub fn draw(&self, frame: &mut Frame) {
        let mut bands = Edge::ALL.map(|edge| self.band(edge));
        for band in bands.iter().filter(|band| band.is_strip) {
            let strip = along(self.printed(), band.edge, band.area);
            hatch(frame, strip.path(), [GLUE, self.design.theme.muted]);
        }
        self.cut_lines(frame);
        for axis in [[Edge::Top, Edge::Bottom], [Edge::Left, Edge::Right]] {
            let [first, second] = bands.get_disjoint_mut(axis.map(|edge| edge as usize)).expect("two edges");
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
        for band in bands.into_iter() {
            band.draw(frame);
        }
    }

    fn band(&self, edge: Edge) -> Band {
        let is_strip = matches!(self.tiling.join(self.tile, edge), Join::Under(_));
        let (inner, outer) = if is_strip {
            (self.finished().grown(BARE), self.printed().grown(LINE).intersection(self.room))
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
        if !WORDS[0].fits(band.depth()) {
            return band;
        }
        let labels = Labels {
            design: self.design,
            board: self.board,
            tiling: self.tiling,
            tile: self.tile,
            length: band.free(),
        };
        let words = band.depth().min(WORDS[1]);
        let title = band.depth().min(TITLE);
        // In the order of their need, so that a short edge goes without the last.
        let is_title = edge == self.tile.title;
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

    /// A fine line just outside each edge that is cut, and a mark in line with every edge at both its ends.
    fn cut_lines(&self, frame: &mut Frame) {
        let finished = self.finished();
        let theme = &self.design.theme;
        let room = self.room.grown(-LINE);
        let within =
            |at: Point| Point::new(at.x.max(room.x).min(room.right()), at.y.max(room.y).min(room.bottom()));
        let corners = self.printed().grown(LINE).corners();
        let is_cut = |edge: &Edge| !matches!(self.tiling.join(self.tile, *edge), Join::Under(_));
        let sides = Edge::ALL
            .into_iter()
            .filter(is_cut)
            .map(|edge| [0, 1].map(|end| corners[(edge as usize + end) % 4]));
        // A line that the margin would push onto the picture is left out.
        let has_room = |[from, to]: &[Point; 2]| {
            let middle = Rect::at(*from, Size::default()).union(Rect::at(*to, Size::default())).centre();
            within(middle) == middle
        };
        let sides = sides.filter(has_room).map(|[from, to]| line(within(from), within(to)));
        frame.stroke(joined(sides), Stroke::new(theme.rule, LINE));

        let marks = finished.corners().into_iter().zip(0..).flat_map(|(corner, index)| {
            [270.0, 0.0]
                .map(|turn| [BARE, Mm(7.0)].map(|out| corner.towards(turn + 90.0 * f64::from(index), out)))
        });
        let marks =
            marks.filter(|[near, _]| within(*near) == *near).map(|[near, far]| line(near, within(far)));
        frame.stroke(joined(marks), Stroke::new(theme.ink, LINE * 1.6));
    }
}

/// `band`, drawn out along its edge to the whole side of `area`.
fn along(area: Rect, edge: Edge, band: Rect) -> Rect {
    match edge {
        Edge::Top | Edge::Bottom => Rect { x: area.x, width: area.width, ..band },
        Edge::Left | Edge::Right => Rect { y: area.y, height: area.height, ..band },
    }
}

impl Band {
    fn turn(&self) -> Turn {
        if matches!(self.edge, Edge::Top | Edge::Bottom) { Turn::None } else { Turn::Left }
    }

    fn depth(&self) -> Mm {
        self.turn().size(self.area.size()).height
    }

    /// The longest label that could be added.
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
