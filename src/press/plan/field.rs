//! The size of the field.

use super::options::limited_length;
use super::{Options, Vendor};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Units};
use crate::press::job::{CardSize, FieldShape, FieldSize};

/// What a cell adds to a card.
const CELL_ROOM: Mm = Mm(15.0);
const BORDER: Mm = Mm(10.0);
/// The part of the border that holds its labels, which must lie in the safe area.
const BORDER_LABELS: Mm = Mm(6.0);
/// A little under the 200 inches that PDF allows a page.
const LONGEST_PAGE: Mm = Mm(5000.0);
const SMALLEST_PICTURE: Mm = Mm(20.0);

/// At home, the cells may yet shrink to save sheets.
pub fn field_size(
    shape: FieldShape,
    card: CardSize,
    options: &Options,
    vendor: Option<&Vendor>,
    units: Units,
) -> Result<FieldSize> {
    if let FieldShape::Picture(whole) = shape {
        for side in [whole.width, whole.height] {
            limited_length("the board's size", side, [SMALLEST_PICTURE, LONGEST_PAGE], units, " a side")?;
        }
    }
    let cell = options.cell_size.filter(|_| shape.has_cells()).unwrap_or(card.trim.longer() + CELL_ROOM);
    Ok(FieldSize {
        cell: limited_length("--cell-size", cell, [Mm(15.0), Mm(600.0)], units, "")?,
        card: card.trim.longer(),
        border: BORDER.max(card.safe + BORDER_LABELS),
        bleed: vendor.map_or(Mm::ZERO, |_| card.bleed),
        safe: vendor.map_or(Mm::ZERO, |vendor| vendor.safe),
    })
}

pub fn refuse_oversized((shape, size): (FieldShape, FieldSize), units: Units) -> Result<()> {
    let FieldShape::Cells(cells) = shape else { return Ok(()) };
    let whole = size.whole(cells);
    if whole.longer().fits(LONGEST_PAGE) {
        return Ok(());
    }
    let largest = ((LONGEST_PAGE - size.border * 2.0).0 / cells.columns.max(cells.rows) as f64).floor();
    let whole = units.of(whole);
    let largest = units.typed(Mm(largest), "");
    Err(Diagnostic::new(format!("a field of {whole} is larger than a PDF page can be"))
        .hint(format!("the largest that works is --cell-size {largest}; or build the other pieces only")))
}

pub fn cramped_cells(FieldSize { card, cell, .. }: FieldSize, units: Units) -> Option<Diagnostic> {
    (!card.fits(cell)).then(|| {
        Diagnostic::new(format!("a card of {} is larger than its cell of {}", units.of(card), units.of(cell)))
            .hint(format!(
                "cards will overlap on the field; --cell-size {} holds them",
                units.typed(card + CELL_ROOM, "")
            ))
    })
}
