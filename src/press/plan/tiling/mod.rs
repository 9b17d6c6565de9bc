//! The field, cut into tiles that fit the paper, and how they go together again.

mod seams;
mod spare;

use self::seams::best_spans;
use self::spare::Spare;
use super::printer::{Correction, Edge};
use crate::geometry::{Mm, Point, Rect, Size, Turn, Units};
use crate::press::job::paper::board_for;
use crate::press::job::{BoardShape, BoardSize};

/// The least that tiles overlap by.
const STRIP: Mm = Mm(3.0);
/// The least that every tile keeps free on one side, for its label.
const LABEL: Mm = Mm(3.0);

#[derive(Debug, Clone)]
pub struct Tiling {
    pub columns: usize,
    pub rows: usize,
    /// Row by row, from the top left.
    pub tiles: Vec<Tile>,
    /// The width of the glue strips on tiles' right sides, and the height of those at their bottoms.
    pub strip: Size,
    pub shape: BoardShape,
    pub size: BoardSize,
    pub whole: Size,
    /// The two parts of a folding board, if a seam parts the field so that smaller boards hold it.
    pub leaves: Option<[Rect; 2]>,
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
    /// Its top left in the printable area, with the field upright.
    pub corner: Point,
    /// The edge along which it is named.
    pub title: Edge,
}

/// What becomes of an edge of a tile.
#[derive(Debug, Clone, Copy)]
pub enum Join<'a> {
    /// It is cut, and glued onto this tile's strip.
    Over(&'a Tile),
    /// It keeps a strip for this tile.
    Under(&'a Tile),
    /// It is cut as part of the field's own edge.
    Outer,
}

impl Tile {
    pub fn name(&self) -> String {
        self.number.to_string()
    }
}

/// The turn of the field, where its tiles begin and end across and down, and the paper that they leave.
fn parted(shape: BoardShape, size: BoardSize, printable: Size) -> (Turn, [Vec<Mm>; 2], [Spare; 2]) {
    let (turn, spans) = best_spans(shape.whole(size), printable);
    let edges = spans.map(|span| span.edges(shape.has_cells().then_some(size)));
    let page = turn.size(printable);
    let spare = Spare::both_ways([page.width, page.height], &edges);
    (turn, edges, spare)
}

/// The field parted at the seam that leaves the smallest boards.
fn leaves(whole: Size, [across, down]: &[Vec<Mm>; 2]) -> Option<[Rect; 2]> {
    let all = whole.rect();
    let upright = across.iter().map(|&x| [Rect { width: x, ..all }, Rect { x, width: all.width - x, ..all }]);
    let level = down.iter().map(|&y| [Rect { height: y, ..all }, Rect { y, height: all.height - y, ..all }]);
    let area = |size: Size| size.width.0 * size.height.0;
    let board = |parts: &[Rect; 2]| area(Tiling::leaf_board(*parts, Units::Mm));
    upright
        .chain(level)
        .min_by(|a, b| board(a).total_cmp(&board(b)))
        .filter(|best| board(best) < area(board_for(whole, Units::Mm)))
}

impl Tiling {
    pub fn fewest_sheets(shape: BoardShape, size: BoardSize, printable: Size) -> usize {
        let (_, [x, y]) = best_spans(shape.whole(size), printable);
        x.count().saturating_mul(y.count())
    }

    /// Whether the tiles leave room for handy glue strips, and for words along every edge.
    pub fn is_roomy(shape: BoardShape, size: BoardSize, printable: Size) -> bool {
        parted(shape, size, printable).2.iter().all(Spare::is_enough)
    }

    pub fn new(shape: BoardShape, size: BoardSize, printable: Size, correction: Correction) -> Self {
        let (turn, edges, [x, y]) = parted(shape, size, printable);
        let whole = shape.whole(size);
        let [across, down] = &edges;
        let columns = across.len() - 1;
        let rows = down.len() - 1;
        let tile = |index: usize| {
            let column = index % columns;
            let row = index / columns;
            let [left, right] = [across[column], across[column + 1]];
            let [top, bottom] = [down[row], down[row + 1]];
            Tile {
                number: index + 1,
                column,
                row,
                source: Rect::new(left, top, right - left, bottom - top),
                corner: Point::new(x.offset(column), y.offset(row)),
                title: match (y.has_title, y.title_follows(row), x.title_follows(column)) {
                    (true, true, _) => Edge::Bottom,
                    (true, false, _) => Edge::Top,
                    (false, _, true) => Edge::Right,
                    (false, _, false) => Edge::Left,
                },
            }
        };
        let tiles = (0..columns * rows).map(tile).collect();
        let strip = Size::new(x.strip(), y.strip());
        Self {
            columns,
            rows,
            tiles,
            strip,
            shape,
            size,
            whole,
            leaves: leaves(whole, &edges),
            turn,
            correction,
        }
    }

    /// The board that holds either leaf.
    pub fn leaf_board([first, second]: [Rect; 2], units: Units) -> Size {
        board_for(Size::new(first.width.max(second.width), first.height.max(second.height)), units)
    }

    pub fn join(&self, tile: &Tile, edge: Edge) -> Join<'_> {
        let index = tile.number - 1;
        match edge {
            Edge::Top if tile.row > 0 => Join::Over(&self.tiles[index - self.columns]),
            Edge::Left if tile.column > 0 => Join::Over(&self.tiles[index - 1]),
            Edge::Right if tile.column + 1 < self.columns => Join::Under(&self.tiles[index + 1]),
            Edge::Bottom if tile.row + 1 < self.rows => Join::Under(&self.tiles[index + self.columns]),
            _ => Join::Outer,
        }
    }

    /// Whether a folding board folds along this edge.
    pub fn is_hinge(&self, tile: &Tile, edge: Edge) -> bool {
        let (Join::Over(other) | Join::Under(other)) = self.join(tile, edge) else { return false };
        self.leaves.is_some_and(|[first, _]| first.contains(tile.source) != first.contains(other.source))
    }

    /// A tile's part of the field with its glue strips.
    pub fn printed(&self, tile: &Tile) -> Rect {
        let strip = |edge, width| if let Join::Under(_) = self.join(tile, edge) { width } else { Mm::ZERO };
        let Rect { x, y, width, height } = tile.source;
        Rect::new(
            x,
            y,
            width + strip(Edge::Right, self.strip.width),
            height + strip(Edge::Bottom, self.strip.height),
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::press::job::Cells;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn tiles_fit_the_page_cover_the_field_and_are_never_slivers(
            thirds in 1..8_usize, cell in 15.0..200.0, width in 50.0..600.0, height in 50.0..600.0,
            picture in prop::option::of([20.0..1500.0, 20.0..1500.0]),
        ) {
            let cells = BoardShape::Cells(Cells { columns: 3 * thirds, rows: 6 });
            let shape = picture.map_or(cells, |[width, height]| BoardShape::Picture(Size::mm(width, height)));
            let size = BoardSize { cell: Mm(cell), card: Mm(45.0), border: Mm(10.0), bleed: Mm::ZERO, safe: Mm::ZERO };
            let tiling = Tiling::new(shape, size, Size::mm(width, height), Correction::NONE);
            let page = tiling.turn.size(Size::mm(width, height)).rect();
            let area = |size: Size| size.width.0 * size.height.0;
            for tile in &tiling.tiles {
                let printed = tiling.printed(tile);
                prop_assert!(page.contains(Rect::at(tile.corner, printed.size())));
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
