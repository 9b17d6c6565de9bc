//! Picks the size of a booklet's page, and places its spreads on a sheet.

use super::arrangement::Room;
use super::{Slot, Target, Vendor};
use crate::booklet::BookletSize;
use crate::geometry::{Insets, Mm, Rect, Size, Turn, Units};
use crate::piece::Kind;
use crate::press::job::Sheet;
use crate::press::job::paper::{A4, LEGAL, LETTER, usual_units};

const LEAST_MARGIN: Mm = Mm(7.0);
/// The page for a shop that has none of its own.
const A5: Size = Size::mm(148.0, 210.0);

/// As many spreads of `page` as fit into `area`, centred in it. A slot's turn is that of its pages.
pub fn spreads(area: Rect, page: Size, gap: Mm) -> Vec<Slot> {
    // Paper is cut to a hundredth of a millimetre at best.
    let room =
        Room { size: area.grown(Mm(0.01)).size(), card: Size::new(page.width * 2.0, page.height), gap };
    let slots = room.fullest_grid(Turn::Right).slots();
    Slot::centred(&slots, area.centre())
}

pub(super) fn booklet_size(target: &Target, sheet: Sheet, large_print: bool) -> BookletSize {
    match target {
        Target::Shop(shop) => for_shop(&shop.vendor, sheet.units, large_print),
        Target::Home(_) if large_print => whole_sheet(sheet),
        Target::Home(_) => half_sheet(sheet),
    }
}

/// The first of the vendor's pages that the text can be set on, or else the usual one.
fn for_shop(vendor: &Vendor, units: Units, large_print: bool) -> BookletSize {
    let sized = |page| BookletSize {
        page,
        unprintable: Mm::ZERO,
        bleed: vendor.bleed,
        safe: vendor.safe,
        large_print,
    };
    let mut offered = vendor.sizes_of(Kind::Book).into_iter().flatten().copied().map(sized);
    offered.find(|size| size.text_area(units).is_ok()).unwrap_or(sized(if large_print { A4 } else { A5 }))
}

/// A page of half an A4 or half a Letter, whichever the sheet holds more of. A sheet that holds neither is
/// itself folded in half.
fn half_sheet(sheet: Sheet) -> BookletSize {
    let is_narrow_american =
        (sheet.size.width - LETTER.width).abs() < Mm(0.01) && sheet.size.height.fits(LEGAL.height);
    let is_american = is_narrow_american || usual_units(sheet.size) == Units::In;
    let half = |paper: Size| Size::new(paper.height / 2.0, paper.width);
    let on_sheet = |page: Size| spreads(sheet.size.rect(), page, Mm::ZERO);
    // In a tie, `max_by_key` takes the last choice.
    let choices = if is_american { [A4, LETTER] } else { [LETTER, A4] };
    let page = choices
        .map(half)
        .into_iter()
        .filter(|page| !on_sheet(*page).is_empty())
        .max_by_key(|page| on_sheet(*page).len());
    let page =
        page.unwrap_or(half(Size::new(sheet.size.width.min(A4.width), sheet.size.height.min(A4.height))));
    let block = Slot::bounds(&on_sheet(page));
    let Insets { top, right, bottom, left } = sheet.margins;
    let unprintable = (top.max(bottom) - block.y).max(left.max(right) - block.x).max(LEAST_MARGIN);
    BookletSize { page, unprintable, safe: Mm::ZERO, bleed: Mm::ZERO, large_print: false }
}

/// A page that fills the sheet, for large print. Any of its edges may come to lie in the widest margin.
fn whole_sheet(sheet: Sheet) -> BookletSize {
    let unprintable = <[f64; 4]>::from(sheet.margins).map(Mm).into_iter().fold(LEAST_MARGIN, Mm::max);
    BookletSize { page: sheet.size, unprintable, bleed: Mm::ZERO, safe: Mm::ZERO, large_print: true }
}
