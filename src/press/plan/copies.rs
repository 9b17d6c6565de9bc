//! Limits how many copies of a game one build may hold.

use super::Wanted;
use super::options::limited;
use super::planner::Planner;
use super::selection::Selection;
use crate::diagnostic::Result;

const MOST_COPIES: usize = 100;
const MOST_CARDS: usize = 10_000;
/// The limit for a shop without press sheets. It is high, since those copies are only a number on the ticket.
const LARGEST_ORDER: usize = 100_000;

pub(super) fn refuse_too_many(planner: &Planner, selection: &Selection) -> Result<()> {
    if planner.target.shop().is_some_and(|shop| shop.press_sheet.is_none()) {
        return refuse_more_than(planner.copies, LARGEST_ORDER);
    }
    let components = planner.job.components.iter().filter(|it| selection.wanted(it) >= Wanted::Sheets);
    let mut cards = 0;
    for set in components.filter_map(|component| component.cards()).flat_map(|cards| &cards.sets) {
        cards += planner.printed_cards(set).into_iter().map(|id| set[id].copies).sum::<usize>();
    }
    refuse_more_than(planner.copies, MOST_COPIES.min(MOST_CARDS / cards.max(1)))
}

/// Refuses more than `most` copies, but always allows one.
pub(super) fn refuse_more_than(copies: usize, most: usize) -> Result<()> {
    let range = [1, most.max(1)];
    limited("--copies", copies, range, range.map(|limit| format!("--copies {limit}"))).map(drop)
}
