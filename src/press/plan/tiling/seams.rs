//! Where the field is parted.

use super::{LABEL, STRIP};
use crate::geometry::{Mm, Size, Turn};
use crate::press::job::FieldSize;

/// One direction of the field against one of the page.
#[derive(Debug, Clone, Copy)]
pub(super) struct Span {
    length: Mm,
    page: Mm,
}

impl Span {
    fn longest(self) -> Mm {
        self.page - STRIP
    }

    pub fn count(self) -> usize {
        1 + ((self.length - self.page - Mm::EPSILON) / self.longest()).ceil() as usize
    }

    /// Where tiles begin and end, from 0 to the length.
    pub fn edges(self, cells: Option<FieldSize>) -> Vec<Mm> {
        let count = self.count();
        let step = (self.length / count as f64).min(self.longest());
        let seams = cells.and_then(|size| self.seams_on_half_cells(size));
        let seams = seams.unwrap_or_else(|| (1..count).map(|index| step * index as f64).collect());
        [vec![Mm::ZERO], seams, vec![self.length]].concat()
    }

    /// Seams along cells' edges and middles, where no mark lies, as even as they can be.
    fn seams_on_half_cells(self, size: FieldSize) -> Option<Vec<Mm>> {
        let count = self.count();
        let half = size.cell / 2.0;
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
pub(super) fn best_spans(whole: Size, printable: Size) -> (Turn, [Span; 2]) {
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
