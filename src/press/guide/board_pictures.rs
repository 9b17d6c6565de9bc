//! Draws the guide's pictures of joining and mounting a board.

use super::sketch::Sketch;
use super::thumbnail::Thumbnails;
use crate::frame::{Color, Frame};
use crate::geometry::outline::{arrow, line, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::press::impose::Page;
use crate::press::job::BoardArt;
use crate::press::plan::printer::Edge;
use crate::press::plan::{Join, Slot, Tile, Tiling};
use crate::text::Align;

/// The most sheets that are pictured. If there are more, the first ones and the very last are shown.
const MOST_SHEETS: usize = 8;
const SHEETS_ROOM: Size = Size::mm(122.0, 32.0);
const CUT_COLOR: Color = Color::new(0xD3281E, [5, 92, 95, 0]);
const STRIP_COLOR: Color = Color::new(0xF7A440, [0, 42, 82, 0]);

/// A simplified board, centred on the origin.
struct SmallBoard {
    frame: Frame,
    bounds: Rect,
}

impl Sketch<'_> {
    /// The board as large as fits `room`, with only its border and a sketch of its cells.
    fn small_board(&self, art: &dyn BoardArt, tiling: &Tiling, room: Size) -> SmallBoard {
        let theme = &self.design.theme;
        let whole = Rect::around(Point::ORIGIN, tiling.whole.scaled(tiling.whole.scale_to_fit(room)));
        let border = if tiling.shape.has_cells() { whole.size().shorter() * 0.035 } else { Mm::ZERO };
        let area = whole.grown(-border);
        let mut frame = Frame::default();
        frame.fill(whole.path(), if theme.ink_saver { theme.rule } else { theme.ground });
        art.sketch(&mut frame, area);
        SmallBoard { frame, bounds: whole }
    }

    /// A tile's name on a plate, if `place` has room for it.
    fn name_tile(&mut self, tile: &Tile, place: Rect) {
        let plate = Size::mm(2.6 + 2.2 * tile.name().len() as f64, 3.8);
        if place.width > plate.width && place.height > plate.height {
            self.frame.fill(rounded(Rect::around(place.centre(), plate), Mm(1.0)), Color::WHITE);
            self.label(&tile.name(), place.centre(), Align::Centre, plate.width);
        }
    }

    /// The real sheets as they leave the printer, with their cuts, strips and tops highlighted.
    pub(super) fn printed_tiles(mut self, tiling: &Tiling, pages: &[&Page], is_mono: bool) -> Frame {
        const GAP: Mm = Mm(2.0);
        let mut shown: Vec<_> = tiling.tiles.iter().zip(pages).collect();
        shown.drain(shown.len().min(MOST_SHEETS) - 1..shown.len() - 1);
        let paper = pages[0].frame.size;
        let count = shown.len() as f64;
        let scale =
            paper.scale_to_fit(Size::new((SHEETS_ROOM.width + GAP) / count - GAP, SHEETS_ROOM.height));
        let sheet = paper.scaled(scale);
        self.frame.size = Size::new((sheet.width + GAP) * count - GAP, sheet.height);
        let first = Rect::around(Point::ORIGIN, self.frame.size);
        let thumbnails = Thumbnails::default();
        for (index, (tile, page)) in shown.into_iter().enumerate() {
            let place = Rect::at(first.top_left().moved((sheet.width + GAP) * index as f64, Mm::ZERO), sheet);
            let shrink = place.top_left().translation() * Transform::scale(scale);
            self.paper(place);
            self.frame.group(thumbnails.of(&page.frame, scale), shrink, None);
            let finished = Slot { rect: page.items[0].bounds.transformed(shrink), turn: tiling.turn };
            self.highlight(tiling, tile, finished, if is_mono { self.design.theme.ink } else { CUT_COLOR });
        }
        self.frame
    }

    /// Marks the edges of a tile that are cut or glued, and draws its name and an arrow that points up.
    fn highlight(&mut self, tiling: &Tiling, tile: &Tile, finished: Slot, cut: Color) {
        let upright = finished.turn.size(finished.rect.size()).rect();
        let onto_sheet = finished.placing();
        for edge in Edge::ALL {
            let pen = match tiling.join(tile, edge) {
                Join::Under(_) => self.pen(STRIP_COLOR, 1.1),
                Join::Over(_) => self.pen(cut, 0.7),
                Join::Outer => continue,
            };
            let corners = upright.grown(pen.width / 2.0).corners();
            let side = line(corners[edge as usize], corners[(edge as usize + 1) % 4]);
            self.frame.stroke(onto_sheet * side, pen);
        }
        let tip = upright.point_at(0.5, 0.5).moved(Mm::ZERO, Mm(-3.0) - upright.height * 0.16);
        let pointer = onto_sheet * arrow(tip, upright.height * 0.16);
        self.frame.stroke(pointer.clone(), self.pen(Color::WHITE, 1.0));
        self.frame.fill(pointer, self.design.theme.ink);
        self.name_tile(tile, finished.rect);
    }

    /// Draws the tiles of a small board, each moved by `shift`.
    fn tiles(&mut self, tiling: &Tiling, board: SmallBoard, shift: impl Fn(&Tile) -> Point) {
        let whole = board.bounds;
        let drawing = board.frame.shared();
        let scale = whole.width / tiling.whole.width;
        for tile in &tiling.tiles {
            let shift = shift(tile).translation();
            let place =
                tile.source.transformed(shift * whole.top_left().translation() * Transform::scale(scale));
            self.frame.group(drawing.clone(), shift, Some(place.path()));
            self.name_tile(tile, place);
        }
    }

    /// The tiles a little apart.
    pub(super) fn tile_map(mut self, art: &dyn BoardArt, tiling: &Tiling) -> Frame {
        let gap = Mm(2.4) / tiling.columns.max(tiling.rows) as f64;
        let offset = |index: usize, count: usize| gap * (index as f64 - (count - 1) as f64 / 2.0);
        let board = self.small_board(art, tiling, Size::mm(36.0, 20.0));
        self.tiles(tiling, board, |tile| {
            Point::new(offset(tile.column, tiling.columns), offset(tile.row, tiling.rows))
        });
        self.frame
    }

    /// The board on its mount, with the line to cut along.
    pub(super) fn mounted(mut self, art: &dyn BoardArt, tiling: &Tiling) -> Frame {
        let SmallBoard { frame, bounds } = self.small_board(art, tiling, Size::mm(34.0, 18.5));
        self.solid(bounds.grown(Mm(1.6)).path(), self.design.theme.brass);
        self.frame.place(frame, Point::ORIGIN);
        self.frame.stroke(bounds.grown(Mm(0.2)).path(), self.pen(CUT_COLOR, 0.4));
        self.frame
    }

    /// Two mounts a little apart, each with its tiles flush against the hinge between them.
    pub(super) fn hinged(mut self, art: &dyn BoardArt, tiling: &Tiling, halves: [Rect; 2]) -> Frame {
        const SPARE: Mm = Mm(1.6);
        const APART: Mm = Mm(1.2);
        let board = self.small_board(art, tiling, Size::mm(32.0, 16.5));
        let whole = board.bounds;
        let shrink = whole.top_left().translation() * Transform::scale(whole.width / tiling.whole.width);
        // The second half lies to the right of the first, or below it.
        let degrees = if halves[1].x > Mm::ZERO { 90.0 } else { 180.0 };
        let shifts = [-1.0, 1.0].map(|side| Point::ORIGIN.towards(degrees, APART * side));
        for (half, shift) in halves.into_iter().zip(shifts) {
            // The mount shows on every side but that of the hinge.
            let mount = half.transformed(shrink).grown(SPARE);
            let mount = mount.moved(shift.x * (SPARE / APART), shift.y * (SPARE / APART));
            let mount = mount.intersection(whole.grown(SPARE)).moved(shift.x, shift.y);
            self.solid(mount.path(), self.design.theme.brass);
        }
        self.tiles(tiling, board, |tile| if halves[1].contains(tile.source) { shifts[1] } else { shifts[0] });

        let [first, second] = halves.map(|half| half.transformed(shrink));
        let seam = first.intersection(second.grown(Mm::EPSILON));
        let start = seam.point_at(0.0, 0.0).towards(270.0 - degrees, Mm(-2.6));
        let end = seam.point_at(1.0, 1.0).towards(270.0 - degrees, Mm(2.6));
        self.frame.stroke(line(start, end), self.pen(self.design.theme.ink, 0.45).dashed(Mm(1.0), Mm(1.2)));
        self.frame
    }
}
