//! Draws the pages that Strategy is played on: square grids, and one that is ruled out to the margins.

use std::sync::Arc;

use super::page_parts;
use super::ruling::rule_cells;
use crate::design::Design;
use crate::diagram::column_name;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{circle, joined};
use crate::geometry::{Insets, Mm, Point, Rect, Size, Transform, Turn};
use crate::press::job::{LoosePage, Placed, PlacedKind, Sheet};
use crate::text::{Align, Face, TextStyle};

/// The smallest cell that one can draw in, which is that of squared school paper.
pub const SMALLEST_CELL: Mm = Mm(5.0);
/// On a shared sheet, the legend is left out if it would make the cells smaller than this.
const HANDY_CELL: Mm = Mm(7.0);
/// The room for the coordinates on each side of a grid.
const NOTATION: Mm = Mm(4.2);
/// In more room than this, the heading, the names and the legend are enlarged.
const LARGEST_ROOM: Size = Size::mm(202.0, 283.0);
/// The space between two parts of a page lies between these.
const LEAST_GAP: Mm = Mm(2.0);
const MOST_GAP: Mm = Mm(8.0);

fn zoom_for(room: Size) -> f64 {
    LARGEST_ROOM.scale_to_fit(room).max(1.0)
}

/// A page with a heading, the players' names, a square grid and a legend.
pub struct Bounded<'a> {
    design: &'a Design,
    sheet: Sheet,
    /// How much everything but the grid is enlarged.
    zoom: f64,
    players: Arc<Frame>,
    legend: Arc<Frame>,
    /// Whether it has only a part of the paper, so that its legend may have to go.
    is_shared: bool,
}

impl<'a> Bounded<'a> {
    pub fn new(design: &'a Design, sheet: Sheet, is_shared: bool) -> Self {
        let room = sheet.printable().size();
        let zoom = zoom_for(room);
        let width = room.width / zoom;
        let players = page_parts::players(design, width).shared();
        let legend = page_parts::legend(design, width).shared();
        Self { design, sheet, zoom, players, legend, is_shared }
    }

    /// The height that is left for the grid and the gaps.
    fn free_height(&self, has_legend: bool) -> Mm {
        let legend = if has_legend { self.legend.size.height } else { Mm::ZERO };
        let page_parts = page_parts::HEADING + self.players.size.height + legend;
        self.sheet.printable().height - page_parts * self.zoom
    }

    /// The side of the largest grid that fits.
    fn side(&self, has_legend: bool) -> Mm {
        self.sheet.printable().width.min(self.free_height(has_legend) - LEAST_GAP * 3.0) - NOTATION * 2.0
    }

    /// The most cells that a side of the grid may have.
    pub fn most_cells(&self) -> usize {
        ((self.side(!self.is_shared) + Mm::EPSILON) / SMALLEST_CELL) as usize
    }

    /// Draws the page with a grid of `cells` × `cells`.
    pub fn page(&self, cells: usize) -> LoosePage {
        let has_legend = !self.is_shared || HANDY_CELL.fits(self.side(true) / cells as f64);
        let room = self.sheet.printable();
        let side = self.side(has_legend);
        let spare = self.free_height(has_legend) - side - NOTATION * 2.0;
        let gap = (spare / 3.0).min(MOST_GAP * self.zoom);
        let mut frame = Frame::new(self.sheet.size);
        let mut y = room.y + (spare - gap * 3.0) / 2.0;
        // This places a part at `y`, and returns where the next one starts.
        let stack = |frame: &mut Frame, part: Arc<Frame>, y: Mm| {
            let below = y + part.size.height * self.zoom + gap;
            frame.group(part, Point::new(room.x, y).translation() * Transform::scale(self.zoom), None);
            below
        };
        let heading = page_parts::heading(self.design, room.width / self.zoom, &format!("{cells} × {cells}"));
        y = stack(&mut frame, heading.shared(), y);
        y = stack(&mut frame, self.players.clone(), y);
        let grid = Rect::new(room.centre().x - side / 2.0, y + NOTATION, side, side);
        self.grid(&mut frame, grid, cells);
        if has_legend {
            stack(&mut frame, self.legend.clone(), grid.bottom() + NOTATION + gap);
        }
        with_grid(frame, grid, [cells; 2])
    }

    fn grid(&self, frame: &mut Frame, grid: Rect, cells: usize) {
        let design = self.design;
        let cell = grid.width / cells as f64;
        rule_cells(design, frame, grid, cell, grid);
        frame.stroke(grid.path(), Stroke::new(design.theme.ink, Mm(0.4)).rounded());
        // A dot at every fifth crossing helps the eye to count, as on a Go board.
        if cells.is_multiple_of(5) {
            let fifths = || (5..cells).step_by(5).map(|index| cell * index as f64);
            let dots =
                fifths().flat_map(|x| fifths().map(move |y| circle(grid.top_left().moved(x, y), Mm(0.5))));
            frame.fill(joined(dots), design.theme.rule);
        }
        let style = TextStyle::new(Face::Sans, Mm::pt(7.5), design.theme.muted);
        let band = grid.grown(NOTATION * 0.55);
        for index in 0..cells {
            let along = cell * (index as f64 + 0.5);
            // The letters are capitals, since players sit all round the grid, and b upside down is q.
            let letter = design.fonts.line_within(&column_name(index), style, cell * 0.85);
            let number = design.fonts.line_within(&(index + 1).to_string(), style, NOTATION * 0.8);
            for (x, y) in [(band.x, band.y), (band.right(), band.bottom() - Mm(0.3))] {
                letter.clone().draw_centred_on(frame, Point::new(grid.x + along, y), Align::Centre);
                number.clone().draw_centred_on(frame, Point::new(x, grid.bottom() - along), Align::Centre);
            }
        }
    }
}

/// A heading, and a grid whose lines run on past the last whole cells, to show that it has no edge.
pub fn borderless(design: &Design, sheet: Sheet) -> LoosePage {
    const LEAST_CELL: Mm = Mm(9.2);
    const RUN_ON: Mm = Mm(1.5);
    let page = sheet.printable();
    let zoom = zoom_for(page.size());
    let heading = page_parts::heading(design, page.width / zoom, design.words.text("grids.borderless"));
    let room = page.inset(Insets { top: (heading.size.height + LEAST_GAP) * zoom, ..Insets::default() });
    let inner = room.grown(-RUN_ON);
    let columns = (inner.width / LEAST_CELL).floor();
    let cell = inner.width / columns;
    let rows = (inner.height / cell).floor();
    let grid = Rect::around(room.centre(), Size::new(inner.width, cell * rows));
    let mut frame = Frame::new(sheet.size);
    frame.place(heading.scaled(zoom), page.top_left());
    rule_cells(design, &mut frame, grid, cell, room.grown(Mm(-0.1)));
    with_grid(frame, grid, [columns as usize, rows as usize])
}

/// Makes a page that records where its grid lies, for the manifest.
fn with_grid(frame: Frame, bounds: Rect, cells: [usize; 2]) -> LoosePage {
    let items = vec![Placed { kind: PlacedKind::Grid { cells }, bounds, rotation: Turn::None }];
    LoosePage { frame: frame.shared(), items }
}
