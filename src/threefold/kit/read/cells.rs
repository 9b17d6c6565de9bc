//! Reads single cells of a spreadsheet as people fill them in: the names of columns, and numbers.

use super::notation::{is_invisible, normalized};

/// The four columns that a table needs, as indices into [`COLUMNS`].
pub const DECK: usize = 0;
pub const GROUP: usize = 1;
pub const VALUE: usize = 2;
pub const SUIT: usize = 3;

/// The names that each column is known by. Messages use the first.
pub const COLUMNS: [&[&str]; 4] = [
    &["deck", "decks", "колода"],
    &["group", "groups", "группа"],
    &["value", "values", "rank", "значение", "достоинство", "номинал"],
    &["suit", "suits", "масть"],
];

/// Strips the spaces, quotes and `="…"` that stray into cells.
pub fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || is_invisible(c) || "\"'=“”‘’«»".contains(c))
}

/// The column that a cell names, as an index into [`COLUMNS`].
pub fn column_named(cell: &str) -> Option<usize> {
    let name = normalized(cell.trim_matches(|c: char| !c.is_alphabetic()));
    COLUMNS.iter().position(|names| names.contains(&&*name))
}

/// Reads a whole number as spreadsheets show it: `2`, `2.0`, `2,00`, `2 000`, `2,000` or `2.00E+03`.
pub fn whole_number(cell: &str) -> Option<usize> {
    if cell.contains(['e', 'E']) {
        let number: f64 = cell.replace(',', ".").parse().ok()?;
        return (f64::from(number as u32) == number).then_some(number as usize);
    }
    let mut parts = cell.split(|c: char| c.is_whitespace() || ".,'".contains(c));
    let mut number: u32 = parts.next()?.parse().ok()?;
    for part in parts {
        match part {
            // Three zeros are thousands, and any other run of zeros is an empty fraction.
            "000" => number = number.checked_mul(1000)?,
            _ if part.bytes().all(|digit| digit == b'0') => {}
            _ => return None,
        }
    }
    Some(number as usize)
}

/// Reads a number from 1 up, which may follow the name of its column, as in `Deck 2`. A group may also be
/// given as dots.
pub fn ordinal(cell: &str, column: usize) -> Option<usize> {
    if column == GROUP && !cell.is_empty() && cell.chars().all(|c| "•●·*".contains(c)) {
        return Some(cell.chars().count());
    }
    let digits = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
    let is_labelled = column_named(&cell[..cell.len() - digits.len()]) == Some(column);
    whole_number(if is_labelled { digits } else { cell }).filter(|number| *number > 0)
}
