//! Finds ways to arrange cards of one size in a rectangle, so that straight cuts can separate them.

use super::Slot;
use crate::geometry::{Mm, Point, Rect, Size, Turn};

/// This much room round the cards is enough for bleed and rulers.
const AMPLE_ROOM: Mm = Mm(6.0);

#[derive(Debug, Clone, Copy)]
struct Grid {
    columns: usize,
    rows: usize,
    turn: Turn,
}

/// A grid of cards, and perhaps a second one, turned, below or beside it.
#[derive(Debug, Clone, Copy)]
pub struct Arrangement {
    first: Grid,
    /// The second grid, with its top left corner.
    second: Option<(Grid, Point)>,
    card: Size,
    gap: Mm,
}

/// A rectangle to fill with cards of one size.
#[derive(Debug, Clone, Copy)]
pub struct Room {
    pub size: Size,
    pub card: Size,
    pub gap: Mm,
}

impl Grid {
    fn count(self) -> usize {
        self.columns * self.rows
    }
}

impl Room {
    fn fill(&self, size: Size, turn: Turn) -> Grid {
        let card = turn.size(self.card);
        let count = |room: Mm, side: Mm| ((room + self.gap + Mm::EPSILON) / (side + self.gap)) as usize;
        Grid { columns: count(size.width, card.width), rows: count(size.height, card.height), turn }
    }

    fn arrangement(&self, first: Grid, second: Option<(Grid, Point)>) -> Arrangement {
        Arrangement { first, second, card: self.card, gap: self.gap }
    }

    /// The fullest grid of upright cards, and the fullest of turned ones.
    fn grids(&self) -> [Grid; 2] {
        [Turn::None, Turn::Right].map(|turn| self.fill(self.size, turn))
    }

    /// The most cards that fit if they all face one way.
    pub fn grid_capacity(&self) -> usize {
        self.grids().map(Grid::count).into_iter().max().unwrap_or(0)
    }

    /// The grid that holds the most cards. In a tie, it is the one with the `preferred` turn.
    pub fn fullest_grid(&self, preferred: Turn) -> Arrangement {
        let grid = self.grids().into_iter().max_by_key(|grid| (grid.count(), grid.turn == preferred));
        self.arrangement(grid.expect("there are two"), None)
    }

    /// The arrangement that holds the most, with some cards turned if that helps.
    pub fn fullest(&self) -> Arrangement {
        let [upright, turned] = self.grids();
        let mut all = vec![self.arrangement(turned, None)];
        let Size { width, height } = self.size;
        for rows in 1..=upright.rows {
            let used = (self.card.height + self.gap) * rows as f64;
            let rest = self.fill(Size::new(width, height - used), Turn::Right);
            all.push(self.arrangement(Grid { rows, ..upright }, Some((rest, Point::new(Mm::ZERO, used)))));
        }
        for columns in 1..=upright.columns {
            let used = (self.card.width + self.gap) * columns as f64;
            let rest = self.fill(Size::new(width - used, height), Turn::Right);
            all.push(self.arrangement(Grid { columns, ..upright }, Some((rest, Point::new(used, Mm::ZERO)))));
        }
        all.into_iter().max_by_key(Arrangement::capacity).expect("the list starts with one")
    }

    /// The best arrangement for `count` cards. It is a plain grid if one holds them.
    pub fn holding(&self, count: usize) -> Arrangement {
        let mut candidates = Vec::new();
        for fullest in self.grids() {
            for columns in 1..=fullest.columns.min(count) {
                let rows = count.div_ceil(columns);
                if rows <= fullest.rows {
                    candidates.push(self.arrangement(Grid { columns, rows, ..fullest }, None));
                }
            }
        }
        let best = candidates.into_iter().min_by_key(|candidate| self.drawbacks(candidate));
        best.unwrap_or_else(|| self.fullest())
    }

    /// Ranks a plain grid, with the best lowest. The drawbacks are in order of importance.
    fn drawbacks(&self, arrangement: &Arrangement) -> impl Ord + use<> {
        let grid = arrangement.first;
        let used = arrangement.size();
        let spare = (self.size.width - used.width).min(self.size.height - used.height) / 2.0;
        let missing_room = ((AMPLE_ROOM - spare).max(Mm::ZERO).0 * 10.0) as u32;
        let is_turned = grid.turn != Turn::None;
        // Cards that come in threes line up in a multiple of three columns.
        let breaks_threes = !grid.columns.is_multiple_of(3);
        let elongation = grid.columns.abs_diff(grid.rows);
        (missing_room, is_turned, grid.count(), breaks_threes, elongation)
    }
}

impl Arrangement {
    pub fn capacity(&self) -> usize {
        self.first.count() + self.second.map_or(0, |(grid, _)| grid.count())
    }

    /// The place of each card, row by row from the origin.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        for (grid, origin) in [(self.first, Point::ORIGIN)].into_iter().chain(self.second) {
            let size = grid.turn.size(self.card);
            for index in 0..grid.count() {
                let column = (index % grid.columns) as f64;
                let row = (index / grid.columns) as f64;
                let corner = origin.moved((size.width + self.gap) * column, (size.height + self.gap) * row);
                slots.push(Slot { rect: Rect::at(corner, size), turn: grid.turn });
            }
        }
        slots
    }

    pub fn size(&self) -> Size {
        Slot::bounds(&self.slots()).size()
    }
}
