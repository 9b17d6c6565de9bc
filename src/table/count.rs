//! Finds the column that says how often each row is printed.

use std::collections::BTreeSet;

use super::header::{Header, name_by_heading, name_of, position};
use super::{Column, CountColumn, Request, Row};
use crate::diagnostic::{Diagnostic, Result, quoted};

const COUNTS: [&str; 4] = ["count", "qty", "quantity", "copies"];
/// The words that may stand beside one of [`COUNTS`], as in `Card Count` and `No. of copies in deck`.
const FILLERS: [&str; 14] =
    ["card", "cards", "deck", "print", "of", "in", "per", "to", "the", "number", "no", "nr", "num", "n"];
/// A column with one of these words may be a count, or something that a card says.
const AMOUNTS: [&str; 29] = [
    "qty",
    "quantity",
    "copies",
    "amount",
    "amt",
    "cnt",
    "quant",
    "frequency",
    "freq",
    "repeat",
    "duplicates",
    "many",
    "anzahl",
    "menge",
    "aantal",
    "antal",
    "cantidad",
    "copias",
    "quantidade",
    "nb",
    "quantité",
    "quantità",
    "exemplaires",
    "ilość",
    "количество",
    "počet",
    "数量",
    "张数",
    "枚数",
];

/// The words of a name, without the fillers.
fn telling_words(name: &str) -> Vec<&str> {
    name.split('_').filter(|word| !word.is_empty() && !FILLERS.contains(word)).collect()
}

pub fn is_count(name: &str) -> bool {
    matches!(telling_words(name)[..], [word] if COUNTS.contains(&word))
}

/// Returns the index of the column, or an error if it cannot tell.
pub fn column(header: &Header, rows: &[Row], request: &Request) -> Result<Option<usize>> {
    let columns = &header.columns;
    match &request.choices.count_column {
        Some(CountColumn::None) => return Ok(None),
        Some(CountColumn::Named(heading)) => return named(columns, heading).map(Some),
        None => {}
    }
    let is_sure = |index: &usize| !columns[*index].is_beside && is_count(&name_of(&columns[*index].heading));
    let sure: Vec<usize> = (0..columns.len()).filter(is_sure).collect();
    if let Some(&first) = sure.first() {
        let differs =
            |other: &&usize| rows.iter().any(|row| row.cells[**other].text != row.cells[first].text);
        return match sure.iter().find(differs) {
            None => Ok(Some(first)),
            Some(&other) => {
                let [first, other] = [first, other].map(|index| &columns[index].heading);
                let message = format!("both {} and {} may be the count", quoted(first), quoted(other));
                Err(Diagnostic::new(message).hint(format!("pick one: count-column = {first:?}")))
            }
        };
    }
    let is_doubtful =
        |index: &usize| !header.used.contains(index) && may_count(&columns[*index], *index, rows);
    let Some(doubtful) = (0..columns.len()).find(is_doubtful) else { return Ok(None) };
    let heading = &columns[doubtful].heading;
    Err(Diagnostic::new(format!("the column {} may say how many of each card to print", quoted(heading)))
        .hint(format!(
            "add count-column = {heading:?} to [[cards]] if it does, or else count-column = false"
        )))
}

fn named(columns: &[Column], heading: &str) -> Result<usize> {
    let found = position(columns, &name_by_heading(heading)).or_else(|| position(columns, &name_of(heading)));
    let headings = columns.iter().map(|column| column.heading.as_str());
    found.ok_or_else(|| Diagnostic::unknown("count-column", heading, headings))
}

/// Whether both the heading and the cells of a column could be those of a count.
fn may_count(column: &Column, index: usize, rows: &[Row]) -> bool {
    let cells = rows.iter().map(|row| &row.cells[index]).filter(|cell| !cell.is_empty());
    let numbers: Vec<f64> = cells.clone().filter_map(|cell| cell.number()).collect();
    let are_counts = 2 * numbers.len() > cells.count()
        && numbers.iter().all(|number| *number >= 0.0 && number.fract() == 0.0)
        && numbers.iter().any(|number| *number != 1.0);
    let name = name_of(&column.heading);
    let words = telling_words(&name);
    // `Count (2P)` may count cards, and `Word count` does not.
    if words.first() == Some(&"count") || name == "кол_во" || words.iter().any(|word| AMOUNTS.contains(word))
    {
        return are_counts;
    }
    // `#` and `Number` more often give each card a number of its own.
    let is_only_fillers = words.is_empty() && (!name.is_empty() || column.heading == "#");
    are_counts && is_only_fillers && !["deck", "card"].contains(&name.as_str()) && !are_serial(&numbers)
}

fn are_serial(numbers: &[f64]) -> bool {
    let steps = numbers.windows(2).filter(|pair| pair[1] == pair[0] + 1.0).count();
    let different: BTreeSet<u64> = numbers.iter().map(|number| *number as u64).collect();
    2 * steps + 1 >= numbers.len() || (different.len() == numbers.len() && numbers.len() > 8)
}
