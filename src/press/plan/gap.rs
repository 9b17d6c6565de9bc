//! Picks the gap between cards that bleed. A wider gap hides a worse cut, but may take more sheets.

use super::packing::Packer;
use crate::geometry::{Mm, Shape};
use crate::press::job::{Set, Sheet};

/// The first is the narrowest gap that hides a stray cut. The others are used only if they save a sheet.
const NARROW_GAPS: [Mm; 3] = [Mm(2.0), Mm(1.5), Mm(1.0)];

/// The least gap between the cards of a set, unless the user names one.
pub fn least_gap(set: &Set) -> Mm {
    match set.shape {
        // A punch grips the paper round its hole.
        Shape::Circle => Mm(4.0),
        _ if set.is_deck() || !set.needs_gap => Mm::ZERO,
        // On a small piece, even a sliver of its neighbour is plain to see.
        _ => Mm(2.5),
    }
}

/// The widest gap, up to two bleeds, that takes no more sheets than a narrow one. It must leave room for as
/// much bleed round the outside of the cards as between them. It is no narrower than the packer's own.
pub fn gap_for_bleed(packer: Packer, bleed: Mm) -> Mm {
    let narrow_gaps = NARROW_GAPS.map(|gap| gap.min(bleed * 2.0).max(packer.gap));
    let sheets = |gap: &Mm| Packer { gap: *gap, ..packer }.fewest_sheets();
    let narrow = narrow_gaps.into_iter().min_by_key(sheets).unwrap_or_default();
    let fewest = sheets(&narrow);
    let costs_no_sheet = |&gap: &Mm| {
        let margins = <[f64; 4]>::from(packer.sheet.margins).map(|margin| margin + gap.0 / 2.0).into();
        Packer { gap, sheet: Sheet { margins, ..packer.sheet }, ..packer }.fewest_sheets() == fewest
    };
    let widest_first = (0..).map(|step| bleed * 2.0 - Mm(0.5) * f64::from(step));
    widest_first.take_while(|gap| *gap > narrow).find(costs_no_sheet).unwrap_or(narrow)
}
