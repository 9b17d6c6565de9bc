//! Describes a regular grid of cards, as the keys of a kit file do.

use super::boxes::apart;
use super::evidence::Direction;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Point, Rect, Size};

/// A card may lie this far from its place in a regular grid.
const IRREGULAR: Mm = Mm(0.1);

/// Each field holds the key of the same name.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct GridKeys {
    pub grid: Option<[usize; 2]>,
    pub cell: Option<Size>,
    pub gap: Option<[Mm; 2]>,
    pub origin: Option<Point>,
}

#[derive(Debug, Clone, Copy)]
pub struct Grid {
    /// Columns and rows.
    pub counts: [usize; 2],
    pub first: Rect,
    pub gap: [Mm; 2],
}

impl Grid {
    /// The grid that all these cells lie in, if there is one.
    pub fn of(cells: &[Rect]) -> Option<Self> {
        let size = cells.first()?.size();
        let block = cells.iter().copied().reduce(Rect::union)?;
        let along = |direction: Direction| {
            let mut starts = Vec::from_iter(cells.iter().map(|cell| direction.sides(*cell)[0]));
            starts.sort_by(|a, b| a.0.total_cmp(&b.0));
            starts.dedup_by(|next, kept| *next - *kept < size.shorter() / 2.0);
            let ([start, end], [near, far]) = (direction.sides(block), direction.sides(cells[0]));
            let spare = end - start - (far - near) * starts.len() as f64;
            (starts.len(), Mm((spare.0 / (starts.len() - 1).max(1) as f64 * 100.0).round() / 100.0 + 0.0))
        };
        let [(columns, across), (rows, down)] = Direction::BOTH.map(along);
        let grid =
            Self { counts: [columns, rows], first: Rect::at(block.top_left(), size), gap: [across, down] };
        let own = grid.cells();
        cells
            .iter()
            .all(|cell| cell.size() == size && own.iter().any(|it| apart(*it, *cell) <= IRREGULAR))
            .then_some(grid)
    }

    pub fn cells(self) -> Vec<Rect> {
        let Self { counts: [columns, rows], first, gap: [across, down] } = self;
        let cell = |index: usize| {
            first.moved(
                (first.width + across) * (index % columns) as f64,
                (first.height + down) * (index / columns) as f64,
            )
        };
        (0..columns * rows).map(cell).collect()
    }
}

impl GridKeys {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// The grid that the keys describe on a page of this size. What they leave out comes from the one that was `found`.
    pub fn complete(self, found: Option<Grid>, page: Size) -> Result<Grid> {
        let found = found.filter(|found| self.grid.is_none_or(|counts| counts == found.counts));
        let whole_page = self.grid.filter(|_| self.origin.is_none() && self.gap.is_none());
        let whole_page = whole_page
            .map(|[columns, rows]| Size::new(page.width / columns as f64, page.height / rows as f64));
        let cell = self.cell.or(found.map(|found| found.first.size())).or(whole_page).ok_or_else(|| {
            Diagnostic::new("the size of these cards is not known").hint("add it, such as cell = \"63x88\"")
        })?;
        // A cell of another size stays round the middle of the one that was found.
        let found = found.map(|Grid { counts, first, gap: [across, down] }| {
            let gap = [across + first.width - cell.width, down + first.height - cell.height];
            Grid { counts, first: Rect::around(first.centre(), cell), gap }
        });
        let gap = self.gap.or(found.map(|found| found.gap)).unwrap_or_default();
        let origin = self.origin.or(found.map(|found| found.first.top_left()));
        let start = origin.unwrap_or(Point::ORIGIN);
        let fitting = |room: Mm, side: Mm, gap: Mm| {
            (((room + gap + IRREGULAR) / (side + gap).max(Mm(1.0))) as usize).max(1)
        };
        let most = [
            fitting(page.width - start.x, cell.width, gap[0]),
            fitting(page.height - start.y, cell.height, gap[1]),
        ];
        let counts = self.grid.or(found.map(|found| found.counts)).unwrap_or(most);
        let length = |side: Mm, index: usize| (side + gap[index]) * counts[index] as f64 - gap[index];
        let size = Size::new(length(cell.width, 0), length(cell.height, 1));
        let block = origin.map_or(Rect::around(page.rect().centre(), size), |origin| Rect::at(origin, size));
        if !page.rect().grown(Mm(1.0)).contains(block) || counts[0] * counts[1] > super::MOST_ON_A_PAGE {
            let [columns, rows] = counts;
            let error = Diagnostic::new(format!(
                "{columns} × {rows} cards of {cell} mm do not fit a page of {page} mm there"
            ));
            return Err(error
                .hint("measure `origin` from the top left of the page, and give `cell` as the cards lie"));
        }
        Ok(Grid { counts, first: Rect::at(block.top_left(), cell), gap })
    }
}
