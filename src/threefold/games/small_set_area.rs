//! Finds the part of a user's own field on which the six games are played, as if it were the small set's.

use crate::diagram::{Area, Spot};
use crate::threefold::kit::Kit;

/// The size of the small set.
const DECKS: usize = 3;
const VALUES: usize = 6;
const SUIT_LINES: usize = 9;

/// The cells that stand in for the small set's field, and for its contrast zone.
#[derive(Debug, PartialEq, Eq)]
pub struct SmallSetArea {
    pub field: Area,
    pub zone: Area,
}

impl SmallSetArea {
    /// Picks the area whose last suit line is nearest to that of the printed contrast zone. Returns `None` if
    /// the kit has too few cards or cells.
    pub fn of(kit: &Kit) -> Option<Self> {
        let field = &kit.field;
        let (suit_lines, value_lines) = field.suit_and_value_lines();
        if kit.decks().len() < DECKS || field.values.min(value_lines) < VALUES {
            return None;
        }
        let ends = (SUIT_LINES..=suit_lines).step_by(3);
        let end = ends.min_by_key(|end| end.abs_diff(field.contrast.end))?;
        let spot = |suit_line: usize, value_line: usize| {
            let (column, row) = field.values_on.swap_if_turned(suit_line, value_line);
            Spot { column: column as i32, row: row as i32 }
        };
        let last = spot(end - 1, VALUES - 1);
        Some(Self {
            field: Area { first: spot(end - SUIT_LINES, 0), last },
            zone: Area { first: spot(end - 3, 0), last },
        })
    }
}
