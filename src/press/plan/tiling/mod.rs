//! Divides a board into tiles that fit the paper, and describes how they are joined again.

mod seams;
mod spare;

use self::seams::best_spans;
use self::spare::Spare;
use super::printer::{Correction, Edge};
use crate::geometry::{Mm, Point, Rect, Size, Turn, Units};
use crate::press::job::paper::smallest_mount;
use crate::press::job::{BoardShape, BoardSize};

/// The least that tiles overlap by.
const STRIP: Mm = Mm(3.0);
/// The least that every tile keeps free on one side, for its label.
const LABEL: Mm = Mm(3.0);

#[derive(Debug, Clone)]
pub struct Tiling {
    pub columns: usize,
    pub rows: usize,
    /// The tiles, row by row from the top left.
    pub tiles: Vec<Tile>,
    /// The width of the glue strips on tiles' right sides, and the height of those at their bottoms.
    pub strip: Size,
    pub shape: BoardShape,
    pub size: BoardSize,
    /// The size of the finished board.
    pub whole: Size,
    /// The two parts, perhaps unequal, that the board folds into at a seam, if smaller mounts hold them.
    pub halves: Option<[Rect; 2]>,
    /// How the board lies on the portrait page.
    pub turn: Turn,
    /// The printer's correction of scale, which the tiles leave room for.
    pub correction: Correction,
}

#[derive(Debug, Clone, Copy)]
pub struct Tile {
    /// The tile's number, counted row by row from 1.
    number: usize,
    pub column: usize,
    pub row: usize,
    /// The tile's part of the whole board.
    pub source: Rect,
    /// The tile's top left corner in the printable area, with the board upright.
    pub corner: Point,
    /// The edge along which the tile's name is printed.
    pub title: Edge,
}

/// What becomes of an edge of a tile.
#[derive(Debug, Clone, Copy)]
pub enum Join<'a> {
    /// The edge is cut, and glued onto the strip of the given tile.
    Over(&'a Tile),
    /// The edge keeps a strip for the given tile to be glued onto.
    Under(&'a Tile),
    /// The edge is part of the board's outline, which is cut last.
    Outer,
}

impl Tile {
    pub fn name(&self) -> String {
        self.number.to_string()
    }
}

/// How a board is divided into tiles. Each pair has its value across and then its value down.
struct Division {
    turn: Turn,
    /// Where tiles begin and end.
    edges: [Vec<Mm>; 2],
    /// The paper that the tiles leave free.
    spare: [Spare; 2],
}

impl Division {
    fn new(shape: BoardShape, size: BoardSize, printable: Size) -> Self {
        let (turn, spans) = best_spans(shape.whole(size), printable);
        let edges = spans.map(|span| span.edges(shape.has_cells().then_some(size)));
        let page = turn.size(printable);
        let spare = Spare::both_ways([page.width, page.height], &edges);
        Self { turn, edges, spare }
    }
}

/// Splits the board at the seam that allows the smallest mounts. Returns `None` if no seam allows smaller
/// mounts than the whole board needs.
fn halves(whole: Size, [across, down]: &[Vec<Mm>; 2]) -> Option<[Rect; 2]> {
    let all = whole.rect();
    let abreast = across.iter().map(|&x| [Rect { width: x, ..all }, Rect { x, width: all.width - x, ..all }]);
    let stacked =
        down.iter().map(|&y| [Rect { height: y, ..all }, Rect { y, height: all.height - y, ..all }]);
    let mount_area = |halves: &[Rect; 2]| Tiling::mount_for_half(*halves, Units::Mm).area();
    abreast
        .chain(stacked)
        .min_by(|a, b| mount_area(a).total_cmp(&mount_area(b)))
        .filter(|best| mount_area(best) < smallest_mount(whole, Units::Mm).area())
}

impl Tiling {
    pub fn fewest_sheets(shape: BoardShape, size: BoardSize, printable: Size) -> usize {
        let (_, [x, y]) = best_spans(shape.whole(size), printable);
        x.count().saturating_mul(y.count())
    }

    /// Whether the tiles leave room for handy glue strips, and for words along every edge.
    pub fn is_roomy(shape: BoardShape, size: BoardSize, printable: Size) -> bool {
        Division::new(shape, size, printable).spare.iter().all(Spare::is_enough)
    }

    pub fn new(shape: BoardShape, size: BoardSize, printable: Size, correction: Correction) -> Self {
        let Division { turn, edges, spare: [spare_x, spare_y] } = Division::new(shape, size, printable);
        let whole = shape.whole(size);
        let [across, down] = &edges;
        let columns = across.len() - 1;
        let rows = down.len() - 1;
        let tile = |index: usize| {
            let column = index % columns;
            let row = index / columns;
            let left = across[column];
            let top = down[row];
            let title = if spare_y.has_title {
                if spare_y.title_follows(row) { Edge::Bottom } else { Edge::Top }
            } else if spare_x.title_follows(column) {
                Edge::Right
            } else {
                Edge::Left
            };
            Tile {
                number: index + 1,
                column,
                row,
                source: Rect::new(left, top, across[column + 1] - left, down[row + 1] - top),
                corner: Point::new(spare_x.offset(column), spare_y.offset(row)),
                title,
            }
        };
        let tiles = (0..columns * rows).map(tile).collect();
        let strip = Size::new(spare_x.strip(), spare_y.strip());
        let halves = halves(whole, &edges);
        Self { columns, rows, tiles, strip, shape, size, whole, halves, turn, correction }
    }

    /// The smallest mounting board that holds either half.
    pub fn mount_for_half([first, second]: [Rect; 2], units: Units) -> Size {
        smallest_mount(Size::new(first.width.max(second.width), first.height.max(second.height)), units)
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
        self.halves.is_some_and(|[first, _]| first.contains(tile.source) != first.contains(other.source))
    }

    /// A tile's part of the board with its glue strips.
    pub fn printed(&self, tile: &Tile) -> Rect {
        let strip = |edge, width| if let Join::Under(_) = self.join(tile, edge) { width } else { Mm::ZERO };
        let width = tile.source.width + strip(Edge::Right, self.strip.width);
        let height = tile.source.height + strip(Edge::Bottom, self.strip.height);
        Rect { width, height, ..tile.source }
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
        fn tiles_fit_the_page_cover_the_board_and_are_never_slivers(
            thirds in 1..8_usize, cell in 15.0..200.0, width in 50.0..600.0, height in 50.0..600.0,
            picture in prop::option::of([20.0..1500.0, 20.0..1500.0]),
        ) {
            let cells = BoardShape::Cells(Cells { columns: 3 * thirds, rows: 6 });
            let shape = picture.map_or(cells, |[width, height]| BoardShape::Picture(Size::mm(width, height)));
            let size = BoardSize { cell: Mm(cell), card: Mm(45.0), border: Mm(10.0), bleed: Mm::ZERO, safe: Mm::ZERO };
            let tiling = Tiling::new(shape, size, Size::mm(width, height), Correction::NONE);
            let page = tiling.turn.size(Size::mm(width, height)).rect();
            for tile in &tiling.tiles {
                let printed = tiling.printed(tile);
                prop_assert!(page.contains(Rect::at(tile.corner, printed.size())));
                let spare = (page.width - printed.width).max(page.height - printed.height);
                prop_assert!(LABEL.fits(spare) || tiling.tiles.len() == 1);
                prop_assert!(tile.source.width > tiling.whole.width / tiling.columns as f64 * 0.69);
                prop_assert!(tile.source.height > tiling.whole.height / tiling.rows as f64 * 0.69);
            }
            let covered: f64 = tiling.tiles.iter().map(|tile| tile.source.size().area()).sum();
            prop_assert!((covered / tiling.whole.area() - 1.0).abs() < 1e-9);
        }
    }
}
