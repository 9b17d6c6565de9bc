//! Breaks a chapter's rows into pages. All breaks are chosen together, so that the pages fill evenly.

use super::flow::{BreakCost, Row};
use crate::geometry::Mm;

/// The share of its size that the space between rows may gain.
const GAP_STRETCH: f64 = 0.9;
/// The share of its size that the space between rows may lose.
const GAP_SHRINK: f64 = 0.2;
/// A page with more than this share of it empty looks unfinished.
const TOO_EMPTY: f64 = 0.35;
/// This bounds the work when rows have no height.
const MOST_ROWS_ON_A_PAGE: usize = 200;

/// How much of a page some rows take.
#[derive(Default, Clone, Copy)]
pub struct PageFill {
    /// The height with nothing stretched or shrunk.
    natural_height: Mm,
    /// The part of that height that is gaps between rows.
    gaps: Mm,
    /// The height that the figures can lose.
    figure_shrinkability: Mm,
}

impl PageFill {
    pub fn of(rows: &[Row]) -> Self {
        let mut fill = Self::default();
        for (position, row) in rows.iter().enumerate() {
            fill.add(row, position == 0);
        }
        fill
    }

    fn add(&mut self, row: &Row, starts_page: bool) {
        if starts_page {
            self.natural_height += row.header_height();
        } else {
            self.natural_height += row.gap;
            self.gaps += row.gap;
        }
        self.natural_height += row.height();
        self.figure_shrinkability += row.shrinkability();
    }

    /// Returns the height with all figures and gaps shrunk as far as they go.
    pub fn least_height(&self) -> Mm {
        self.natural_height - self.figure_shrinkability - self.gaps * GAP_SHRINK
    }

    /// Returns how much of their possible shrinking the rows need to fit `height`. Above 1, they cannot fit.
    pub fn shrink_ratio(&self, height: Mm) -> f64 {
        if self.natural_height.fits(height) {
            0.0
        } else {
            (self.natural_height - height) / (self.natural_height - self.least_height())
        }
    }

    /// Returns the factor for the gaps that best fills `height`. A page that is far from full keeps its gaps
    /// as they are, since stretching them would not help.
    pub fn gap_factor(&self, height: Mm) -> f64 {
        let slack = height - self.natural_height;
        if slack < Mm::ZERO {
            1.0 - GAP_SHRINK * self.shrink_ratio(height)
        } else if slack > height * 0.3 {
            1.0
        } else {
            1.0 + (slack / self.gaps.max(Mm::EPSILON)).min(GAP_STRETCH)
        }
    }

    /// Returns how bad this page is. `break_cost` belongs to the row that would start the next page.
    fn cost(&self, height: Mm, break_cost: BreakCost) -> f64 {
        const COST_OF_A_PAGE: f64 = 500.0;
        let empty_share = ((height - self.natural_height - self.gaps * GAP_STRETCH) / height).max(0.0);
        // Empty space matters less where the chapter ends, or where the writer asked for a break.
        let weight = if break_cost == BreakCost::Forced { 1200.0 } else { 2500.0 };
        let emptiness = weight * empty_share.powi(2);
        let unfinished = 6000.0 * (empty_share - TOO_EMPTY).max(0.0);
        let shrinking = 90.0 * self.shrink_ratio(height).powi(2);
        // An awkward break is worse on a page that had room to go on.
        let breaking = penalty(break_cost) * (1.0 + 30.0 * empty_share);
        COST_OF_A_PAGE + emptiness + unfinished + shrinking + breaking
    }
}

/// The best way to set the rows from some row to the end of the chapter.
#[derive(Clone, Copy)]
struct BestPages {
    cost: f64,
    /// The index of the row that starts the second of these pages.
    first_page_end: usize,
}

/// Divides rows among pages of this `height`. No single row may be taller than a page.
pub fn paginate(rows: Vec<Row>, height: Mm) -> Vec<Vec<Row>> {
    let count = rows.len();
    let mut best = vec![BestPages { cost: 0.0, first_page_end: count }; count + 1];
    for start in (0..count).rev() {
        best[start] = BestPages { cost: f64::INFINITY, first_page_end: start + 1 };
        let mut fill = PageFill::default();
        for end in start + 1..=count.min(start + MOST_ROWS_ON_A_PAGE) {
            let is_first_row = end == start + 1;
            fill.add(&rows[end - 1], is_first_row);
            if fill.shrink_ratio(height) > 1.0 && !is_first_row {
                break;
            }
            let break_cost = rows.get(end).map_or(BreakCost::Forced, |row| row.break_cost);
            let cost = fill.cost(height, break_cost) + best[end].cost;
            if cost <= best[start].cost {
                best[start] = BestPages { cost, first_page_end: end };
            }
            if break_cost == BreakCost::Forced {
                break;
            }
        }
    }

    let mut rows = rows.into_iter();
    let mut pages = Vec::new();
    let mut start = 0;
    while start < count {
        let end = best[start].first_page_end;
        pages.push(rows.by_ref().take(end - start).collect());
        start = end;
    }
    pages
}

fn penalty(break_cost: BreakCost) -> f64 {
    match break_cost {
        BreakCost::BeforeSection | BreakCost::Forced => 0.0,
        BreakCost::BetweenBlocks => 40.0,
        BreakCost::InsideBlock => 90.0,
        BreakCost::KeptClose => 250.0,
        BreakCost::Stranding => 1e5,
        BreakCost::Never => 1e8,
    }
}
