//! The gap between cards that bleed.

use super::packing::Packer;
use crate::geometry::Mm;
use crate::press::job::Sheet;

/// The narrowest gap that hides a stray cut, and those that still beat taking more sheets.
const NARROW: [Mm; 3] = [Mm(2.0), Mm(1.5), Mm(1.0)];

/// The widest gap, up to two bleeds, that leaves as much bleed outside as between the cards and
/// takes no more sheets than the narrowest useful one.
pub fn gap_for_bleed(packer: Packer, bleed: Mm) -> Mm {
    let narrow = NARROW.map(|gap| gap.min(bleed * 2.0));
    let sheets = |gap: &Mm| Packer { gap: *gap, ..packer }.fewest_sheets();
    let narrowest = narrow.into_iter().min_by_key(sheets).unwrap_or_default();
    let fewest = sheets(&narrowest);
    let gaps = (0..).map(|step| bleed * 2.0 - Mm(0.5) * f64::from(step)).take_while(|gap| *gap > narrowest);
    let mut gaps = gaps.filter(|&gap| {
        let margins = <[f64; 4]>::from(packer.sheet.margins).map(|margin| margin + gap.0 / 2.0).into();
        Packer { gap, sheet: Sheet { margins, ..packer.sheet }, ..packer }.fewest_sheets() == fewest
    });
    gaps.next().unwrap_or(narrowest)
}
