//! Finds the sets of a piece that can share sheets. They lie in one grid, so every cut still runs right across.

use super::SetLayout;
use crate::geometry::{Shape, Size};

/// Sets that are printed on the same sheets.
#[derive(Debug, Clone)]
pub struct SetGroup {
    /// Their indices among the sets of the piece, in order.
    pub members: Vec<usize>,
    /// The room that each card gets in the grid.
    pub cell: Size,
}

/// Puts each set that has cards to print into a group. It joins an earlier group only if that saves a sheet.
///
/// `sheets` counts those of a group, and returns `None` if it cannot be printed.
pub fn groups(sets: &[SetLayout], sheets: impl Fn(&SetGroup) -> Option<usize>) -> Vec<SetGroup> {
    let mut groups: Vec<SetGroup> = Vec::new();
    for (index, set) in sets.iter().enumerate().filter(|(_, set)| !set.cards.is_empty()) {
        let alone = SetGroup { members: vec![index], cell: set.size.trim };
        let joined = |(place, group): (usize, &SetGroup)| {
            let cell = common_cell(&sets[group.members[0]], group.cell, set)?;
            let both = SetGroup { members: [&group.members[..], &[index]].concat(), cell };
            (sheets(&both)? < sheets(group)? + sheets(&alone)?).then_some((place, both))
        };
        match groups.iter().enumerate().find_map(joined) {
            Some((place, both)) => groups[place] = both,
            None => groups.push(alone),
        }
    }
    groups
}

/// The cell that a group would have with `newcomer`, if that can join. `first` is the group's first set.
fn common_cell(first: &SetLayout, cell: Size, newcomer: &SetLayout) -> Option<Size> {
    let making = |layout: &SetLayout| (layout.prints_backs, layout.size.corner, layout.set.creases);
    if first.set.stock != newcomer.set.stock || making(first) != making(newcomer) {
        return None;
    }
    let size = newcomer.size.trim;
    match (&first.set.shape, &newcomer.set.shape) {
        (Shape::Rectangle, Shape::Rectangle) => (cell.upright() == size.upright()).then_some(cell),
        (Shape::Hexagon, Shape::Hexagon) => (cell == size).then_some(cell),
        // These are cut out one by one, so they need not fill their cells.
        (Shape::Circle | Shape::Outline(_), Shape::Circle | Shape::Outline(_)) => Some(cell.holding(size)),
        _ => None,
    }
}

impl SetGroup {
    pub fn sets<'a>(&self, sets: &'a [SetLayout]) -> impl Iterator<Item = &'a SetLayout> + Clone {
        self.members.iter().map(|index| &sets[*index])
    }

    /// How many cards are printed for one copy of the game.
    pub fn count(&self, sets: &[SetLayout]) -> usize {
        self.sets(sets).flat_map(|set| set.cards.values()).sum()
    }
}
