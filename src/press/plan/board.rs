//! A shop's field: which of the vendor's boards it goes on, and where it folds.

use super::{Options, Vendor};
use crate::geometry::{Mm, Size};
use crate::press::job::{FieldShape, FieldSize, Piece};

/// The least that a cell adds to a card.
pub(super) const TIGHTEST_CELL: Mm = Mm(8.0);
/// A board with a longer side than the first folds across it, and one with a shorter side longer than the second folds twice.
const UNFOLDED: [Mm; 2] = [Mm(320.0), Mm(420.0)];

/// The smallest of the vendor's boards that holds the field, and the field with its cells as large as that allows.
pub(super) fn fitted(
    vendor: &Vendor,
    (shape, size): (FieldShape, FieldSize),
    options: &Options,
) -> Option<(Size, FieldSize)> {
    let on = |board: Size| {
        let size = match shape {
            FieldShape::Cells(cells) if options.cell_size.is_none() => {
                let cell = |side: Mm, count: usize| (side - size.border * 2.0) / count as f64;
                let cell = cell(board.width, cells.columns).min(cell(board.height, cells.rows));
                (size.card + TIGHTEST_CELL).fits(cell).then_some(FieldSize { cell, ..size })?
            }
            _ => size,
        };
        // The border's ground fills what cells leave of a board. A picture has nothing to fill it with.
        let whole = shape.whole(size);
        let is_fit = if shape.has_cells() {
            board.rect().contains(whole.rect())
        } else {
            board.distance(whole) < Mm(1.0)
        };
        is_fit.then_some((board, FieldSize { bleed: size.bleed + board.distance(whole) / 2.0, ..size }))
    };
    let boards =
        vendor.sizes_of(Piece::Field)?.iter().flat_map(|board| [*board, board.swapped()]).filter_map(on);
    let cost = |(board, size): &(Size, FieldSize)| (board.width.0 * board.height.0, -size.cell.0);
    boards.min_by(|a, b| cost(a).partial_cmp(&cost(b)).expect("sizes are finite"))
}

/// Whether a board of this size folds down its middle, and across it.
pub fn folds(board: Size) -> [bool; 2] {
    let is_wide = board.width >= board.height;
    [(board.width, is_wide), (board.height, !is_wide)]
        .map(|(side, is_longer)| side > UNFOLDED[usize::from(!is_longer)])
}
