//! The row that names a spreadsheet's columns.

use super::cells::{COLUMNS, DECK, GROUP, SUIT, VALUE, column_named, ordinal, trimmed};
use crate::diagnostic::Diagnostic;
use crate::table::{Record, records};
use crate::threefold::kit::tables::Span;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for.
const MOST_TITLE_ROWS: usize = 100;

pub struct Header {
    pub separator: u8,
    /// For each of `COLUMNS`, every position that has its name.
    pub positions: [Vec<usize>; 4],
    pub across: Option<Across>,
    pub span: Span,
}

/// In a table laid out wide, the columns that hold suits.
pub struct Across {
    /// What their headings count: `VALUE` or `GROUP`.
    pub column: usize,
    /// The position and the heading of each.
    pub numbers: Vec<(usize, usize)>,
}

fn positions<'a>(cells: impl Iterator<Item = (usize, &'a str)>) -> [Vec<usize>; 4] {
    let mut positions: [Vec<usize>; 4] = Default::default();
    for (position, column) in cells.filter_map(|(position, cell)| Some((position, column_named(cell)?))) {
        positions[column].push(position);
    }
    positions
}

impl Header {
    fn of(Record { span, cells }: Record, separator: u8) -> Self {
        let cells = || cells.iter().map(trimmed).enumerate();
        let unnumbered = positions(cells().filter(|(_, cell)| !cell.contains(|c: char| c.is_ascii_digit())));
        let column = match unnumbered.each_ref().map(|found| !found.is_empty()) {
            [true, true, false, false] => Some(VALUE),
            [true, false, true, false] => Some(GROUP),
            _ => None,
        };
        let across = column.map(|column| {
            let number = |(position, cell)| Some((position, ordinal(cell, column).or(ordinal(cell, SUIT))?));
            Across { column, numbers: cells().filter_map(number).collect() }
        });
        let across = across.filter(|across| across.numbers.len() >= 3);
        Self {
            separator,
            positions: if across.is_some() { unnumbered } else { positions(cells()) },
            across,
            span,
        }
    }

    fn needed(&self) -> impl Iterator<Item = usize> {
        let is_across = |column| self.across.as_ref().is_some_and(|it| [it.column, SUIT].contains(&column));
        [DECK, GROUP, VALUE, SUIT].into_iter().filter(move |column| !is_across(*column))
    }

    fn columns_lacking(&self) -> usize {
        self.needed().filter(|column| self.positions[*column].is_empty()).count()
    }

    pub fn is_whole(&self) -> bool {
        self.columns_lacking() == 0
    }

    /// The first row that names the most columns, and at least two.
    pub fn find(text: &str) -> Option<Self> {
        let headers = SEPARATORS.into_iter().flat_map(|separator| {
            let worded =
                records(text, 0, separator).filter(|row| row.cells.as_slice().contains(char::is_alphabetic));
            worded.take(MOST_TITLE_ROWS).map(move |row| Self::of(row, separator))
        });
        let named = headers.filter(|header| header.columns_lacking() <= 2);
        named.min_by_key(|header| (header.columns_lacking(), header.span.start))
    }

    pub fn problem(&self) -> Option<Diagnostic> {
        let column = self.needed().find(|column| self.positions[*column].len() != 1)?;
        let count = if self.positions[column].is_empty() { "no" } else { "more than one" };
        let message = format!("the header has {count} `{}` column", COLUMNS[column][0]);
        let hint = "it needs deck, group, value and suit, once each, in any order; or deck, group and the values 1, 2, 3, …";
        Some(Diagnostic::new(message).hint(hint))
    }
}
