//! Decides the size of a board, which of a vendor's products it goes on, and where it folds.

use std::sync::Arc;

use super::options::limited_length;
use super::planner::Planner;
use super::{LayoutBody, Target, Tiling, Vendor, Wanted};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Size};
use crate::piece::Kind;
use crate::press::job::{BoardArt, BoardShape, BoardSize, Component};

/// How much larger than a card a cell usually is.
const CELL_ROOM: Mm = Mm(15.0);
/// A cell is larger than a card by at least this much.
pub(super) const LEAST_CELL_ROOM: Mm = Mm(8.0);
const BORDER: Mm = Mm(10.0);
/// The part of the border that holds its labels, which must lie in the safe area.
const BORDER_LABELS: Mm = Mm(6.0);
/// A little under the 200 inches that PDF allows a page.
const LONGEST_PAGE: Mm = Mm(5000.0);
const SMALLEST_PICTURE: Mm = Mm(20.0);
/// A shop's board folds across its longer side if that is longer than this.
const ONE_FOLD: Mm = Mm(320.0);
/// A shop's board folds across its shorter side too if that is longer than this.
const TWO_FOLDS: Mm = Mm(420.0);

pub struct BoardLayout {
    pub art: Arc<dyn BoardArt>,
    pub shape: BoardShape,
    pub size: BoardSize,
    /// The tiles, if the board is printed at home.
    pub tiling: Option<Tiling>,
    /// The size of the vendor's product that the board is fitted to, if there is one that holds it.
    pub product: Option<Size>,
}

impl BoardLayout {
    /// The board's sizes, if it has cells.
    pub fn cells(&self) -> Option<BoardSize> {
        self.shape.has_cells().then_some(self.size)
    }

    /// The size of the board when it is put away, and the number of its layers.
    pub fn folded(&self) -> (Size, usize) {
        let whole = self.product.unwrap_or(self.shape.whole(self.size));
        match self.tiling.as_ref().map(|tiling| tiling.halves) {
            Some(Some([first, second])) => {
                (Size::new(first.width.max(second.width), first.height.max(second.height)), 2)
            }
            Some(None) => (whole, 1),
            None => {
                let folded = Folds::of(whole).applied_to(whole);
                (folded, (whole.area() / folded.area()).round() as usize)
            }
        }
    }
}

impl Planner<'_> {
    /// Returns the layout, and a hint on how to save sheets if there is a way.
    pub fn lay_out_board(
        &self,
        component: &Component,
        art: &Arc<dyn BoardArt>,
        wanted: Wanted,
    ) -> Result<(LayoutBody, Option<String>)> {
        let mut hint = None;
        let shape = art.shape();
        let size = self.board_size(shape, self.room_for_any_card().unwrap_or_default())?;
        let mut board = BoardLayout { art: art.clone(), shape, size, tiling: None, product: None };
        match &self.target {
            Target::Home(_) => {
                let (mut tiling, saving) = self.tile(&component.name, shape, size, wanted)?;
                // The tape of a hinge would lie on the back.
                tiling.halves = tiling.halves.filter(|_| art.back().is_none());
                board.size = tiling.size;
                board.tiling = Some(tiling);
                hint = saving;
            }
            Target::Shop(shop) => {
                if let Some((product, fitted)) = self.smallest_product(&shop.vendor, shape, size) {
                    board.size = fitted;
                    board.product = Some(product);
                }
                if wanted == Wanted::Files {
                    self.refuse_oversized(&component.name, &board)?;
                }
            }
        }
        if let Some(cells) = board.cells() {
            self.warn_of_cramped_cells(cells);
        }
        Ok((LayoutBody::Board(board), hint))
    }

    /// The sizes for cells that hold `card`. They may yet shrink to save sheets, or grow to fill a product.
    fn board_size(&self, shape: BoardShape, card: Size) -> Result<BoardSize> {
        let units = self.sheet.units;
        if let BoardShape::Picture(whole) = shape {
            for side in [whole.width, whole.height] {
                limited_length("the board's size", side, [SMALLEST_PICTURE, LONGEST_PAGE], units, " a side")?;
            }
        }
        let cell = self.options.cell_size.filter(|_| shape.has_cells()).unwrap_or(card.longer() + CELL_ROOM);
        Ok(BoardSize {
            cell: limited_length("--cell-size", cell, [Mm(15.0), Mm(600.0)], units, "")?,
            card: card.longer(),
            border: BORDER.max(self.safe() + BORDER_LABELS),
            bleed: self.vendor().map_or(Mm::ZERO, |vendor| vendor.wrap + vendor.bleed),
            safe: self.vendor().map_or(Mm::ZERO, |vendor| vendor.safe),
        })
    }

    /// The smallest of the vendor's products that holds the board, and the sizes at which the board fills it.
    fn smallest_product(
        &self,
        vendor: &Vendor,
        shape: BoardShape,
        size: BoardSize,
    ) -> Option<(Size, BoardSize)> {
        let products = vendor.sizes_of(Kind::Board)?.iter().flat_map(|product| [*product, product.swapped()]);
        let fitting = products.filter_map(|product| Some((product, self.fitted_to(product, shape, size)?)));
        // Of two products with the same area, the one that gives larger cells is better.
        let cost = |(product, size): &(Size, BoardSize)| (product.area(), -size.cell.0);
        fitting.min_by(|a, b| cost(a).partial_cmp(&cost(b)).expect("sizes are finite"))
    }

    /// The sizes at which the board fills `product`, or `None` if it cannot.
    fn fitted_to(&self, product: Size, shape: BoardShape, mut size: BoardSize) -> Option<BoardSize> {
        if let BoardShape::Cells(cells) = shape
            && self.options.cell_size.is_none()
        {
            let cell = |side: Mm, count: usize| (side - size.border * 2.0) / count as f64;
            size.cell = cell(product.width, cells.columns).min(cell(product.height, cells.rows));
            if !(size.card + LEAST_CELL_ROOM).fits(size.cell) {
                return None;
            }
        }
        // A board of cells can widen its border to fill the product. A picture has to match the product.
        let whole = shape.whole(size);
        let fits = if shape.has_cells() {
            product.rect().contains(whole.rect())
        } else {
            product.distance(whole) < Mm(1.0)
        };
        fits.then_some(BoardSize { bleed: size.bleed + product.distance(whole) / 2.0, ..size })
    }

    /// The largest of the vendor's cards with which one of its products would hold a board of this shape.
    pub fn largest_card_for(&self, vendor: &Vendor, shape: BoardShape) -> Option<Size> {
        let has_product = |card: &Size| {
            self.board_size(shape, *card)
                .is_ok_and(|size| self.smallest_product(vendor, shape, size).is_some())
        };
        vendor.card_sizes.iter().copied().filter(has_product).max_by(|a, b| a.area().total_cmp(&b.area()))
    }

    fn refuse_oversized(&self, piece: &str, board: &BoardLayout) -> Result<()> {
        let BoardShape::Cells(cells) = board.shape else { return Ok(()) };
        let whole = board.size.whole(cells);
        if whole.longer().fits(LONGEST_PAGE) {
            return Ok(());
        }
        let units = self.sheet.units;
        let largest = (LONGEST_PAGE - board.size.border * 2.0).0 / cells.columns.max(cells.rows) as f64;
        let largest = units.typed(Mm(largest.floor()), "");
        Err(Diagnostic::new(format!("a {piece} of {} is larger than a PDF page can be", units.of(whole)))
            .hint(format!("the largest that works is --cell-size {largest}; or build the other pieces only")))
    }

    fn warn_of_cramped_cells(&self, BoardSize { card, cell, .. }: BoardSize) {
        if card.fits(cell) {
            return;
        }
        let units = self.sheet.units;
        let message = format!("a card of {} is larger than its cell of {}", units.of(card), units.of(cell));
        let roomy = units.typed(card + CELL_ROOM, "");
        let hint = format!("cards will overlap on the board; --cell-size {roomy} holds them");
        self.diagnostics.warn(Diagnostic::new(message).hint(hint));
    }
}

/// Where a shop's board folds. Each fold runs through its middle.
#[derive(Debug, Clone, Copy)]
pub struct Folds {
    /// Whether a fold runs from top to bottom.
    pub down: bool,
    /// Whether a fold runs from left to right.
    pub across: bool,
}

impl Folds {
    pub fn of(board: Size) -> Self {
        if board.width >= board.height {
            Self { down: board.width > ONE_FOLD, across: board.height > TWO_FOLDS }
        } else {
            Self { down: board.width > TWO_FOLDS, across: board.height > ONE_FOLD }
        }
    }

    pub fn applied_to(self, board: Size) -> Size {
        let part = |side: Mm, folds: bool| if folds { side / 2.0 } else { side };
        Size::new(part(board.width, self.down), part(board.height, self.across))
    }
}
