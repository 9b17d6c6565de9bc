//! Chooses a chapter's page breaks as a whole, so that all its pages fill evenly.

use super::flow::{BreakCost, Row};
use crate::geometry::Mm;

/// How much of its size the space between blocks may gain, and lose.
const GAP_STRETCH: f64 = 0.9;
const GAP_SHRINK: f64 = 0.2;
/// A page with more than this share of it empty looks unfinished.
const GAPING: f64 = 0.35;
/// Bounds the work on rows that have no height.
const MOST_ROWS_ON_A_PAGE: usize = 200;

/// The rows of one page, measured.
#[derive(Default, Clone, Copy)]
pub struct Fill {
    natural: Mm,
    gaps: Mm,
    /// What its figures can give.
    give: Mm,
}

impl Fill {
    pub fn of(rows: &[Row]) -> Self {
        rows.iter().enumerate().fold(Self::default(), |fill, (place, row)| fill.with(row, place == 0))
    }

    fn with(self, row: &Row, is_first: bool) -> Self {
        let (gap, header) = if is_first { (Mm::ZERO, row.header_height()) } else { (row.gap, Mm::ZERO) };
        Self {
            natural: self.natural + header + gap + row.height(),
            gaps: self.gaps + gap,
            give: self.give + row.give(),
        }
    }

    /// The height with everything given.
    pub fn least(&self) -> Mm {
        self.natural - self.give - self.gaps * GAP_SHRINK
    }

    /// The share of all that it can give which has to go. Above 1, it does not fit.
    pub fn squeeze(&self, height: Mm) -> f64 {
        if self.natural.fits(height) { 0.0 } else { (self.natural - height) / (self.natural - self.least()) }
    }

    /// What the gaps are multiplied by. A page with much left over keeps them as they are.
    pub fn gap_factor(&self, height: Mm) -> f64 {
        let slack = height - self.natural;
        if slack < Mm::ZERO {
            1.0 - GAP_SHRINK * self.squeeze(height)
        } else if slack > height * 0.3 {
            1.0
        } else {
            1.0 + (slack / self.gaps.max(Mm::EPSILON)).min(GAP_STRETCH)
        }
    }

    /// `next` is the break_cost of the row that starts the next page.
    fn cost(&self, height: Mm, next: BreakCost) -> f64 {
        let empty = ((height - self.natural - self.gaps * GAP_STRETCH) / height).max(0.0);
        let emptiness = if next == BreakCost::NewPage { 1200.0 } else { 2500.0 };
        // A page that stops in mid-flow had better be full.
        let parting = penalty(next) * (1.0 + 30.0 * empty);
        let gaping = 6000.0 * (empty - GAPING).max(0.0);
        500.0 + emptiness * empty.powi(2) + gaping + 90.0 * self.squeeze(height).powi(2) + parting
    }
}

/// The number of rows on each page. No row is taller than `height`.
pub fn paginate(rows: &[Row], height: Mm) -> Vec<usize> {
    // For each row, the least cost of all pages from there on, and where the first of them ends.
    let mut best = vec![(0.0, rows.len()); rows.len() + 1];
    for start in (0..rows.len()).rev() {
        best[start] = (f64::INFINITY, start + 1);
        let mut fill = Fill::default();
        for end in start + 1..=rows.len().min(start + MOST_ROWS_ON_A_PAGE) {
            fill = fill.with(&rows[end - 1], end == start + 1);
            if fill.squeeze(height) > 1.0 && end > start + 1 {
                break;
            }
            let break_cost = rows.get(end).map_or(BreakCost::NewPage, |row| row.break_cost);
            let cost = fill.cost(height, break_cost) + best[end].0;
            if cost <= best[start].0 {
                best[start] = (cost, end);
            }
            if break_cost == BreakCost::NewPage {
                break;
            }
        }
    }
    let mut counts = Vec::new();
    let mut start = 0;
    while start < rows.len() {
        counts.push(best[start].1 - start);
        start = best[start].1;
    }
    counts
}

fn penalty(break_cost: BreakCost) -> f64 {
    match break_cost {
        BreakCost::Section | BreakCost::NewPage => 0.0,
        BreakCost::Block => 40.0,
        BreakCost::Within => 90.0,
        BreakCost::Close => 250.0,
        BreakCost::Stranding => 1e5,
        BreakCost::Never => 1e8,
    }
}
