//! The field, cut into tiles that fit the paper.

use super::printer::Correction;
use crate::geometry::{Mm, Rect, Size, Turn};
use crate::press::job::{Cells, FieldSize};

/// The least that tiles overlap by.
const STRIP: Mm = Mm(3.0);
/// What every tile keeps free on one side, for its label.
const LABEL: Mm = Mm(3.0);
const WIDEST_STRIP: Mm = Mm(8.0);
/// What a wider strip must leave free for the rulers and label.
const KEPT_FREE: Mm = Mm(6.0);

#[derive(Debug, Clone)]
pub struct Tiling {
    pub columns: usize,
    pub rows: usize,
    /// Row by row, from the top left.
    pub tiles: Vec<Tile>,
    /// The width of the glue strips on tiles' right sides, and the height of those at their bottoms.
    pub strip: Size,
    pub size: FieldSize,
    pub whole: Size,
    /// How the field lies on the portrait page.
    pub turn: Turn,
    /// As much of the printer's correction as the tiles have room for.
    pub correction: Correction,
}

#[derive(Debug, Clone, Copy)]
pub struct Tile {
    /// From 1, row by row.
    number: usize,
    pub column: usize,
    pub row: usize,
    /// Its part of the whole field.
    pub source: Rect,
}

impl Tile {
    pub fn name(&self) -> String {
        self.number.to_string()
    }
}

/// One direction of the field against one of the page.
#[derive(Debug, Clone, Copy)]
struct Span {
    length: Mm,
    page: Mm,
}

impl Span {
    fn longest(self) -> Mm {
        self.page - STRIP
    }

    fn count(self) -> usize {
        1 + ((self.length - self.page - Mm::EPSILON) / self.longest()).ceil() as usize
    }

    /// Where tiles begin and end, from 0 to the length.
    fn edges(self, size: FieldSize) -> Vec<Mm> {
        let count = self.count();
        let step = (self.length / count as f64).min(self.longest());
        let seams = self.seams_on_half_cells(size);
        let seams = seams.unwrap_or_else(|| (1..count).map(|index| step * index as f64).collect());
        [vec![Mm::ZERO], seams, vec![self.length]].concat()
    }

    /// Seams along cells' edges and middles, where no mark lies, as even as they can be.
    fn seams_on_half_cells(self, size: FieldSize) -> Option<Vec<Mm>> {
        let (count, half) = (self.count(), size.cell / 2.0);
        let snapped = |at: Mm, round: fn(f64) -> f64| size.border + half * round((at - size.border) / half);
        let up = |at: Mm| snapped(at - Mm::EPSILON, f64::ceil);
        let last = up(self.length - self.page);
        let mut earliest: Vec<Mm> =
            std::iter::successors(Some(last), |next| Some(up(*next - self.longest())))
                .take(count - 1)
                .collect();
        earliest.reverse();

        let share = self.length / count as f64;
        let mut seams: Vec<Mm> = Vec::new();
        let mut previous = Mm::ZERO;
        for (index, earliest) in earliest.into_iter().enumerate() {
            let latest = snapped(previous + self.longest() + Mm::EPSILON, f64::floor);
            let seam = snapped(share * (index + 1) as f64, f64::round).max(earliest).min(latest);
            let narrowest = (seam - previous).min(self.length - seam);
            if !earliest.fits(latest) || narrowest < share * 0.7 {
                return None;
            }
            seams.push(seam);
            previous = seam;
        }
        Some(seams)
    }
}

/// The way of laying the field on the page that takes the fewest sheets.
fn best_spans(whole: Size, printable: Size) -> (Turn, [Span; 2]) {
    let ways = [Turn::None, Turn::Right].into_iter().flat_map(|turn| {
        let page = turn.size(printable);
        // A field in one piece has no neighbours to name.
        let alone = whole.width.fits(page.width) && whole.height.fits(page.height);
        [false, true].map(|across| {
            let label = |on_this_axis: bool| if on_this_axis && !alone { LABEL } else { Mm::ZERO };
            let x = Span { length: whole.width, page: page.width - label(across) };
            let y = Span { length: whole.height, page: page.height - label(!across) };
            (turn, [x, y])
        })
    });
    ways.min_by_key(|(_, [x, y])| x.count().saturating_mul(y.count())).expect("there are four ways")
}

impl Tiling {
    pub fn fewest_sheets(cells: Cells, size: FieldSize, printable: Size) -> usize {
        let (_, [x, y]) = best_spans(size.whole(cells), printable);
        x.count().saturating_mul(y.count())
    }

    pub fn new(cells: Cells, size: FieldSize, printable: Size, correction: Correction) -> Self {
        let whole = size.whole(cells);
        let (turn, [x, y]) = best_spans(whole, printable);
        let (across, down) = (x.edges(size), y.edges(size));
        let strip = |span: Span, edges: &[Mm]| {
            let lengths = || edges.windows(2).map(|pair| pair[1] - pair[0]);
            let spare = span.page - lengths().fold(Mm::ZERO, Mm::max) - KEPT_FREE;
            Mm(spare.0.floor()).min(WIDEST_STRIP).max(STRIP)
        };
        let (columns, rows) = (x.count(), y.count());
        let tiles = down.windows(2).enumerate().flat_map(|(row, y)| {
            let tile = move |(column, x): (usize, &[Mm])| Tile {
                number: row * columns + column + 1,
                column,
                row,
                source: Rect::new(x[0], y[0], x[1] - x[0], y[1] - y[0]),
            };
            across.windows(2).enumerate().map(tile)
        });
        let strip = Size::new(strip(x, &across), strip(y, &down));
        Self { columns, rows, tiles: tiles.collect(), strip, size, whole, turn, correction }
    }

    /// The tile that lies this many columns right and rows down from `tile`.
    pub fn beside(&self, tile: &Tile, right: isize, down: isize) -> Option<&Tile> {
        let column = tile.column.checked_add_signed(right).filter(|column| *column < self.columns)?;
        self.tiles.get(tile.row.checked_add_signed(down)? * self.columns + column)
    }

    /// A tile's part of the field with its glue strips.
    pub fn printed(&self, tile: &Tile) -> Rect {
        let strip =
            |right, down, width| if self.beside(tile, right, down).is_some() { width } else { Mm::ZERO };
        let Rect { x, y, width, height } = tile.source;
        Rect::new(x, y, width + strip(1, 0, self.strip.width), height + strip(0, 1, self.strip.height))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn tiles_fit_the_page_cover_the_field_and_are_never_slivers(
            thirds in 1..8_usize, cell in 15.0..200.0, width in 50.0..600.0, height in 50.0..600.0,
        ) {
            let size = FieldSize { cell: Mm(cell), card: Mm(45.0), border: Mm(10.0), bleed: Mm::ZERO, safe: Mm::ZERO };
            let tiling = Tiling::new(Cells { columns: 3 * thirds, rows: 6 }, size, Size::mm(width, height), Correction::NONE);
            let page = tiling.turn.size(Size::mm(width, height)).rect();
            let area = |size: Size| size.width.0 * size.height.0;
            for tile in &tiling.tiles {
                prop_assert!(page.contains(tiling.printed(tile).size().rect()));
                let printed = tiling.printed(tile);
                let spare = (page.width - printed.width).max(page.height - printed.height);
                prop_assert!(LABEL.fits(spare) || tiling.tiles.len() == 1);
                prop_assert!(tile.source.width > tiling.whole.width / tiling.columns as f64 * 0.69);
                prop_assert!(tile.source.height > tiling.whole.height / tiling.rows as f64 * 0.69);
            }
            let covered: f64 = tiling.tiles.iter().map(|tile| area(tile.source.size())).sum();
            prop_assert!((covered / area(tiling.whole) - 1.0).abs() < 1e-9);
        }
    }
}
