//! Ways to lay equal cards in a rectangle so that straight cuts part them.

use super::Slot;
use crate::geometry::{Mm, Point, Rect, Size, Turn};

/// Room round the cards beyond which more is of no use to bleed and rulers.
const AMPLE: Mm = Mm(6.0);

#[derive(Debug, Clone, Copy)]
struct Block {
    columns: usize,
    rows: usize,
    turn: Turn,
}

/// A grid of cards, and perhaps a second one, turned, below or beside it.
#[derive(Debug, Clone, Copy)]
pub struct Arrangement {
    first: Block,
    second: Option<(Block, Point)>,
    card: Size,
    gap: Mm,
}

/// Cards of one size in one rectangle.
#[derive(Debug, Clone, Copy)]
pub struct Room {
    pub size: Size,
    pub card: Size,
    pub gap: Mm,
}

impl Block {
    fn count(self) -> usize {
        self.columns * self.rows
    }
}

impl Room {
    fn filled(&self, size: Size, turn: Turn) -> Block {
        let card = turn.size(self.card);
        let count = |room: Mm, side: Mm| ((room + self.gap + Mm::EPSILON) / (side + self.gap)) as usize;
        Block { columns: count(size.width, card.width), rows: count(size.height, card.height), turn }
    }

    fn arrangement(&self, first: Block, second: Option<(Block, Point)>) -> Arrangement {
        Arrangement { first, second, card: self.card, gap: self.gap }
    }

    fn grids(&self) -> [Block; 2] {
        [Turn::None, Turn::Right].map(|turn| self.filled(self.size, turn))
    }

    /// The most cards that fit if they all face one way.
    pub fn grid_capacity(&self) -> usize {
        self.grids().map(Block::count).into_iter().max().unwrap_or(0)
    }

    /// The grid that holds the most; of equals, the one with this turn.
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
            let rest = self.filled(Size::new(width, height - used), Turn::Right);
            all.push(self.arrangement(Block { rows, ..upright }, Some((rest, Point::new(Mm::ZERO, used)))));
        }
        for columns in 1..=upright.columns {
            let used = (self.card.width + self.gap) * columns as f64;
            let rest = self.filled(Size::new(width - used, height), Turn::Right);
            all.push(
                self.arrangement(Block { columns, ..upright }, Some((rest, Point::new(used, Mm::ZERO)))),
            );
        }
        all.into_iter().max_by_key(Arrangement::capacity).expect("the list starts with one")
    }

    /// The best arrangement for `count` cards: a plain grid if one holds them, with room round it,
    /// upright, full, and with a group to each column, in that order of importance.
    pub fn holding(&self, count: usize) -> Arrangement {
        let grids = self.grids().into_iter().flat_map(|most| {
            (1..=most.columns.min(count))
                .map(move |columns| Block { columns, rows: count.div_ceil(columns), ..most })
                .filter(move |block| block.rows <= most.rows)
        });
        let faults = |arrangement: &Arrangement| {
            let used = arrangement.size();
            let block = arrangement.first;
            let spare = (self.size.width - used.width).min(self.size.height - used.height) / 2.0;
            let cramped = ((AMPLE - spare).max(Mm::ZERO).0 * 10.0) as u32;
            let oblong = block.columns.abs_diff(block.rows);
            (cramped, block.turn != Turn::None, block.count(), !block.columns.is_multiple_of(3), oblong)
        };
        grids.map(|block| self.arrangement(block, None)).min_by_key(faults).unwrap_or_else(|| self.fullest())
    }
}

impl Arrangement {
    pub fn capacity(&self) -> usize {
        self.first.count() + self.second.map_or(0, |(block, _)| block.count())
    }

    /// Row by row, from the origin.
    pub fn slots(&self) -> Vec<Slot> {
        let blocks = [(self.first, Point::ORIGIN)].into_iter().chain(self.second);
        let slots = blocks.flat_map(|(block, origin)| {
            let size = block.turn.size(self.card);
            (0..block.count()).map(move |index| {
                let column = (index % block.columns) as f64;
                let row = (index / block.columns) as f64;
                let corner = origin.moved((size.width + self.gap) * column, (size.height + self.gap) * row);
                Slot { rect: Rect::at(corner, size), turn: block.turn }
            })
        });
        slots.collect()
    }

    pub fn size(&self) -> Size {
        Slot::bounds(&self.slots()).size()
    }
}
