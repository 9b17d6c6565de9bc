//! Decides how many tiles a board is cut into, and where the seams between them fall.

use super::{LABEL, STRIP};
use crate::geometry::{Mm, Size, Turn};
use crate::press::job::BoardSize;

/// The board's width or height, with the length of page that each tile has in that direction.
#[derive(Debug, Clone, Copy)]
pub(super) struct Span {
    length: Mm,
    page: Mm,
}

impl Span {
    /// The most of the board that a tile with a glue strip can hold. Every tile but the last has a strip.
    fn longest_tile(self) -> Mm {
        self.page - STRIP
    }

    /// The fewest tiles that cover the length.
    pub fn count(self) -> usize {
        1 + ((self.length - self.page - Mm::EPSILON) / self.longest_tile()).ceil() as usize
    }

    /// Where tiles begin and end, from 0 to the whole length. `cells` is `None` for a board that has no
    /// cells.
    pub fn edges(self, cells: Option<BoardSize>) -> Vec<Mm> {
        let count = self.count();
        let step = (self.length / count as f64).min(self.longest_tile());
        let seams = cells.and_then(|size| self.seams_on_half_cells(size));
        let seams = seams.unwrap_or_else(|| (1..count).map(|index| step * index as f64).collect());
        [vec![Mm::ZERO], seams, vec![self.length]].concat()
    }

    /// Puts the seams on the edges and middles of cells, where no numeral lies, and spaces them as evenly as
    /// it can. Returns `None` if that would take another tile, or leave a very narrow one.
    fn seams_on_half_cells(self, size: BoardSize) -> Option<Vec<Mm>> {
        let count = self.count();
        let half = size.cell / 2.0;
        let snapped = |at: Mm, round: fn(f64) -> f64| size.border + half * round((at - size.border) / half);
        let snapped_up = |at: Mm| snapped(at - Mm::EPSILON, f64::ceil);

        // Working back from the end gives the earliest place for each seam that lets the later tiles fit.
        let mut earliest = Vec::new();
        let mut seam = snapped_up(self.length - self.page);
        for _ in 1..count {
            earliest.push(seam);
            seam = snapped_up(seam - self.longest_tile());
        }
        earliest.reverse();

        let even_tile = self.length / count as f64;
        let mut seams: Vec<Mm> = Vec::new();
        let mut previous = Mm::ZERO;
        for (index, earliest) in earliest.into_iter().enumerate() {
            let latest = snapped(previous + self.longest_tile() + Mm::EPSILON, f64::floor);
            let seam = snapped(even_tile * (index + 1) as f64, f64::round).max(earliest).min(latest);
            let narrowest = (seam - previous).min(self.length - seam);
            if !earliest.fits(latest) || narrowest < even_tile * 0.7 {
                return None;
            }
            seams.push(seam);
            previous = seam;
        }
        Some(seams)
    }
}

/// Finds the way of laying the board on the page that takes the fewest sheets. Returns the board's turn, and
/// its spans across and down.
pub(super) fn best_spans(whole: Size, printable: Size) -> (Turn, [Span; 2]) {
    let mut ways = Vec::new();
    for turn in [Turn::None, Turn::Right] {
        let page = turn.size(printable);
        // A board in one piece has no neighbours to name, and so needs no room for a label.
        let is_one_piece = whole.width.fits(page.width) && whole.height.fits(page.height);
        let label = if is_one_piece { Mm::ZERO } else { LABEL };
        // The label takes its room from either the height or the width.
        for room in [Size::new(page.width, page.height - label), Size::new(page.width - label, page.height)] {
            let across = Span { length: whole.width, page: room.width };
            let down = Span { length: whole.height, page: room.height };
            ways.push((turn, [across, down]));
        }
    }
    let sheets = |[across, down]: [Span; 2]| across.count().saturating_mul(down.count());
    ways.into_iter().min_by_key(|(_, spans)| sheets(*spans)).expect("there are four ways")
}
