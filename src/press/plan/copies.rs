//! Reads how many copies of each piece are wanted, and limits how many one build may hold.

use std::collections::BTreeMap;

use super::Wanted;
use super::options::limited;
use super::planner::Planner;
use super::selection::Selection;
use crate::diagnostic::{Diagnostic, Result};
use crate::press::job::Component;
use crate::world::comparable;

const MOST_COPIES: usize = 100;
pub const MOST_CARDS: usize = 10_000;
/// The limit where a shop's files do not repeat, and the copies are only a number on the ticket.
const LARGEST_ORDER: usize = 100_000;

/// The value of `--copies`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Copies {
    /// The count of every piece that has none of its own.
    pub all: usize,
    pub of_piece: BTreeMap<String, usize>,
}

impl Copies {
    pub fn of(&self, piece: &str) -> usize {
        self.of_piece.get(piece).copied().unwrap_or(self.all)
    }
}

impl From<usize> for Copies {
    fn from(all: usize) -> Self {
        Self { all, of_piece: BTreeMap::new() }
    }
}

impl Default for Copies {
    fn default() -> Self {
        1.into()
    }
}

impl std::str::FromStr for Copies {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let refusal = |message: String| {
            Diagnostic::new(message)
                .hint("--copies takes a count for all pieces, then counts for some: 12,booklet=1")
        };
        let count = |part: &str| {
            part.trim().parse().map_err(|_| refusal(format!("`{}` is not a count", part.trim())))
        };
        let mut copies = Self::default();
        for (index, part) in text.split(',').enumerate() {
            let Some((piece, number)) = part.split_once('=') else {
                if index > 0 {
                    return Err(refusal(format!("`{}` names no piece", part.trim())));
                }
                copies.all = count(part)?;
                continue;
            };
            let piece = comparable(piece.trim());
            if copies.of_piece.insert(piece.clone(), count(number)?).is_some() {
                return Err(refusal(format!("`{piece}` has two counts")));
            }
        }
        Ok(copies)
    }
}

pub(super) fn refuse_too_many(planner: &Planner, selection: &Selection) -> Result<()> {
    let options = planner.options;
    let repeats = planner.target.shop().is_none_or(|shop| shop.press_sheet.is_some() && !shop.has_forms);
    let mut most_of_all = if repeats { MOST_COPIES } else { LARGEST_ORDER };
    for component in planner.job.components.iter().filter(|it| selection.wanted(it) >= Wanted::Sheets) {
        let cards: usize =
            planner.sets_of(component).flat_map(|set| planner.printed_cards(set).into_values()).sum();
        // Numbered copies have been counted already, as they were added to their sets.
        let most = if repeats && !options.mark_copies { most_copies_of(cards) } else { most_of_all };
        if options.copies.of_piece.contains_key(&*component.name) {
            planner.refuse_more_than(&component.name, most)?;
        } else {
            most_of_all = most_of_all.min(most);
        }
    }
    within(options.copies.all, most_of_all, "")
}

/// The most copies of so many cards that one build may hold.
pub(super) fn most_copies_of(cards: usize) -> usize {
    MOST_COPIES.min(MOST_CARDS / cards.max(1))
}

impl Planner<'_> {
    /// Refuses more than `most` copies of a piece.
    pub fn refuse_more_than(&self, piece: &str, most: usize) -> Result<()> {
        match self.options.copies.of_piece.get(piece) {
            Some(0) => Ok(()),
            Some(own) => within(*own, most, &format!("{piece}=")),
            None => within(self.options.copies.all, most, ""),
        }
    }

    /// How often a component is printed. Picked cards and numbered copies are listed one by one instead.
    pub fn repeats(&self, component: &Component) -> usize {
        let is_listed = self.options.picks.is_some() || self.options.mark_copies;
        if component.cards().is_some() && is_listed { 1 } else { self.options.copies.of(&component.name) }
    }
}

/// One copy is always allowed. In the hint, `prefix` stands before the limit.
fn within(copies: usize, most: usize, prefix: &str) -> Result<()> {
    let range = [1, most.max(1)];
    limited("--copies", copies, range, range.map(|limit| format!("--copies {prefix}{limit}"))).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_for_all_comes_before_those_for_some() {
        let copies: Copies = "12, Booklet = 1,grids=0".parse().unwrap();
        assert_eq!(["cards", "booklet", "grids"].map(|piece| copies.of(piece)), [12, 1, 0]);
        assert_eq!("field=2".parse::<Copies>().unwrap().of("cards"), 1);
        for text in ["", "-1", "1.5", "12,3", "cards=2,12", "cards=", "cards=1,cards=2"] {
            assert!(text.parse::<Copies>().is_err(), "{text}");
        }
    }
}
