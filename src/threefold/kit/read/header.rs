//! Finds the row that names a spreadsheet's columns.
//!
//! Most tables have one card a row, under `deck,group,value,suit`. A *wide* table has several suits a row,
//! under numbered headings: `deck,group,1,2,3,…` or `deck,value,1,2,3`.

use super::cells::{COLUMNS, DECK, GROUP, SUIT, VALUE, column_named, ordinal, trimmed};
use crate::diagnostic::Diagnostic;
use crate::table::{Record, records};
use crate::threefold::kit::tables::Span;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header is looked for among this many rows that have letters.
const MOST_TITLE_ROWS: usize = 100;

pub struct Header {
    pub separator: u8,
    /// For each of [`COLUMNS`], the position of every cell that names it. A good header has one.
    pub positions: [Vec<usize>; 4],
    /// The numbered headings, if the table is wide.
    pub across: Option<WideColumns>,
    pub span: Span,
}

/// The columns of a wide table that hold suits.
pub struct WideColumns {
    /// What the headings number, which is `VALUE` or `GROUP`.
    pub column: usize,
    /// Each such column's position in the row, and the number in its heading.
    pub numbers: Vec<(usize, usize)>,
}

/// Finds where each of [`COLUMNS`] is named, among the cells that `may_be_name` allows.
fn named_positions(cells: &[&str], may_be_name: impl Fn(&str) -> bool) -> [Vec<usize>; 4] {
    let mut positions: [Vec<usize>; 4] = Default::default();
    for (position, cell) in cells.iter().enumerate() {
        if may_be_name(cell)
            && let Some(column) = column_named(cell)
        {
            positions[column].push(position);
        }
    }
    positions
}

impl WideColumns {
    /// Finds three or more numbered headings in a row that names the deck, and either the group or the value.
    fn find(cells: &[&str], named: &[Vec<usize>; 4]) -> Option<Self> {
        let has = |column: usize| !named[column].is_empty();
        if !has(DECK) || has(SUIT) || has(GROUP) == has(VALUE) {
            return None;
        }
        let column = if has(GROUP) { VALUE } else { GROUP };
        let mut numbers = Vec::new();
        for (position, cell) in cells.iter().enumerate() {
            if let Some(number) = ordinal(cell, column).or(ordinal(cell, SUIT)) {
                numbers.push((position, number));
            }
        }
        (numbers.len() >= 3).then_some(Self { column, numbers })
    }
}

impl Header {
    fn of(row: Record, separator: u8) -> Self {
        let cells: Vec<&str> = row.cells.iter().map(trimmed).collect();
        // In a wide table, `Group 1` is a numbered heading and not the name of the group column.
        let unnumbered = named_positions(&cells, |cell| !cell.contains(|c: char| c.is_ascii_digit()));
        let across = WideColumns::find(&cells, &unnumbered);
        let positions = if across.is_some() { unnumbered } else { named_positions(&cells, |_| true) };
        Self { separator, positions, across, span: row.span }
    }

    /// The columns that must be named. A wide table's numbered headings stand in for two of the four.
    fn needed(&self) -> impl Iterator<Item = usize> {
        let is_across = |column| self.across.as_ref().is_some_and(|it| column == it.column || column == SUIT);
        [DECK, GROUP, VALUE, SUIT].into_iter().filter(move |column| !is_across(*column))
    }

    fn columns_lacking(&self) -> usize {
        self.needed().filter(|column| self.positions[*column].is_empty()).count()
    }

    /// Whether the row names every column that is needed.
    pub fn is_complete(&self) -> bool {
        self.columns_lacking() == 0
    }

    /// Tries every separator, and finds the first row that lacks the fewest columns, and two at most.
    pub fn find(text: &str) -> Option<Self> {
        let headers = SEPARATORS.into_iter().flat_map(|separator| {
            let worded =
                records(text, 0, separator).filter(|row| row.cells.as_slice().contains(char::is_alphabetic));
            worded.take(MOST_TITLE_ROWS).map(move |row| Self::of(row, separator))
        });
        let named = headers.filter(|header| header.columns_lacking() <= 2);
        named.min_by_key(|header| (header.columns_lacking(), header.span.start))
    }

    /// The error for the first column that is missing or named twice, if there is one.
    pub fn problem(&self) -> Option<Diagnostic> {
        let column = self.needed().find(|column| self.positions[*column].len() != 1)?;
        let count = if self.positions[column].is_empty() { "no" } else { "more than one" };
        let message = format!("the header has {count} `{}` column", COLUMNS[column][0]);
        let hint = "it needs deck, group, value and suit, once each, in any order; or deck, group and the values 1, 2, 3, …";
        Some(Diagnostic::new(message).hint(hint))
    }
}
