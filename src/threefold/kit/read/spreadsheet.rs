//! Tables from a spreadsheet: one card a row, under the header `deck,group,value,suit`.

use super::notation::{SUIT_HINT, folded, is_invisible, suit};
use super::{Problems, quoted};
use crate::diagnostic::{Diagnostic, Result};
use crate::threefold::kit::tables::{Pip, Span, WrittenCard, WrittenDeck, WrittenGroup, too_many_decks};
use crate::threefold::kit::{MAX_DECKS, Suit};

/// Each column's name, and the others that it is known by.
const COLUMNS: [&[&str]; 4] = [
    &["deck", "decks", "колода"],
    &["group", "groups", "группа"],
    &["value", "values", "rank", "значение", "достоинство", "номинал"],
    &["suit", "suits", "масть"],
];
const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for.
const MOST_TITLE_LINES: usize = 100;
/// A higher group number is a slip in the row, not a deck with too many groups.
const MOST_GROUPS: usize = 9;

struct Header {
    delimiter: u8,
    /// For each of `COLUMNS`, every position that has its name.
    positions: [Vec<usize>; 4],
    span: Span,
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// Without the spaces, quotes and `="…"` that stray into cells.
fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || is_invisible(c) || "\"'=“”‘’«»".contains(c))
}

fn column_named(cell: &str) -> Option<usize> {
    let name = folded(cell.trim_matches(|c: char| !c.is_alphabetic()));
    COLUMNS.iter().position(|names| names.contains(&&*name))
}

impl Header {
    fn of(line: &str, start: usize, delimiter: u8) -> Self {
        let mut positions: [Vec<usize>; 4] = Default::default();
        let cells = reader(line, delimiter).records().flatten().next().unwrap_or_default();
        for (position, cell) in cells.iter().enumerate() {
            if let Some(column) = column_named(cell) {
                positions[column].push(position);
            }
        }
        Self { delimiter, positions, span: start..start + line.trim_end_matches('\n').len() }
    }

    fn columns_found(&self) -> usize {
        self.positions.iter().filter(|found| !found.is_empty()).count()
    }

    /// The first line that names the most columns, and at least two.
    fn find(text: &str) -> Option<Self> {
        let lines = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some((*end - line.len(), line))
        });
        let worded = lines.filter(|(_, line)| line.contains(char::is_alphabetic)).take(MOST_TITLE_LINES);
        let mut best: Option<Self> = None;
        for (start, line) in worded {
            for delimiter in DELIMITERS.into_iter().filter(|delimiter| line.as_bytes().contains(delimiter)) {
                let header = Self::of(line, start, delimiter);
                if header.columns_found() == COLUMNS.len() {
                    return Some(header);
                } else if header.columns_found() > best.as_ref().map_or(1, Self::columns_found) {
                    best = Some(header);
                }
            }
        }
        best
    }

    fn problem(&self) -> Option<Diagnostic> {
        let column = self.positions.iter().position(|found| found.len() != 1)?;
        let count = if self.positions[column].is_empty() { "no" } else { "more than one" };
        let message = format!("the header has {count} `{}` column", COLUMNS[column][0]);
        Some(Diagnostic::new(message).hint("it needs deck, group, value and suit, once each, in any order"))
    }

    /// The four cells of each row of a part of the text, with the row's place.
    fn rows(&self, text: &str, part: Span) -> Vec<(Span, [String; 4])> {
        let row = |record: csv::StringRecord| {
            let from = part.start + record.position().map_or(0, |position| position.byte() as usize);
            let rest = text.get(from..)?.trim_start_matches('\n');
            let start = text.len() - rest.len();
            let cells =
                self.positions.each_ref().map(|at| trimmed(record.get(at[0]).unwrap_or("")).to_owned());
            Some((start..start + rest.find('\n').unwrap_or(rest.len()), cells))
        };
        reader(&text[part.clone()], self.delimiter).records().flatten().filter_map(row).collect()
    }
}

pub fn has_header(text: &str) -> bool {
    Header::find(text).is_some_and(|header| header.columns_found() == COLUMNS.len())
}

/// A whole number as spreadsheets show it: `2`, `2.0`, `2,00`, `2 000`, `2,000` or `2.00E+03`.
fn whole_number(cell: &str) -> Option<usize> {
    if cell.contains(['e', 'E']) {
        let number: f64 = cell.replace(',', ".").parse().ok()?;
        return (f64::from(number as u32) == number).then_some(number as usize);
    }
    let mut parts = cell.split(|c: char| c.is_whitespace() || ".,'".contains(c));
    let mut number: u32 = parts.next()?.parse().ok()?;
    for part in parts {
        match part {
            "000" => number = number.checked_mul(1000)?,
            _ if part.bytes().all(|digit| digit == b'0') => {}
            _ => return None,
        }
    }
    Some(number as usize)
}

/// A deck's or a group's number, perhaps after its column's name. A group may be given as dots.
fn ordinal(cell: &str, column: usize) -> Option<usize> {
    if column == 1 && !cell.is_empty() && cell.chars().all(|c| "•●·*".contains(c)) {
        return Some(cell.chars().count());
    }
    let digits = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
    let is_labelled = column_named(&cell[..cell.len() - digits.len()]) == Some(column);
    whole_number(if is_labelled { digits } else { cell }).filter(|number| *number > 0)
}

fn bad_cell(cells: &[String; 4], column: usize, hint: &str) -> Diagnostic {
    let name = COLUMNS[column][0];
    match cells[column].as_str() {
        "" => Diagnostic::new(format!("this row has no {name}"))
            .hint("every row needs its deck, group, value and suit, parted as in the header"),
        cell => Diagnostic::new(format!("{} is not a {name}", quoted(cell))).hint(hint),
    }
}

/// The deck, group and card of a row.
fn card(cells: &[String; 4], three_is_green: bool) -> Result<(usize, usize, Pip)> {
    let deck = ordinal(&cells[0], 0).ok_or_else(|| bad_cell(cells, 0, "decks are numbered from 1"))?;
    let group = ordinal(&cells[1], 1).filter(|group| *group <= MOST_GROUPS);
    let group = group.ok_or_else(|| bad_cell(cells, 1, "the groups are 1, 2 and 3"))?;
    let number = whole_number(&cells[2]).ok_or_else(|| bad_cell(cells, 2, "a value is a whole number"))?;
    let suit = match suit(cells[3].trim_end_matches('.')) {
        Some((suit, _)) => suit,
        None if cells[3] == "3" && three_is_green => Suit::Green,
        None if cells[3] == "3" => {
            let message = "the suit `3` is ambiguous: it stands for З only among Russian letters";
            return Err(Diagnostic::new(message).hint(SUIT_HINT));
        }
        None => return Err(bad_cell(cells, 3, SUIT_HINT)),
    };
    Ok((deck, group, Pip { number, suit }))
}

/// An empty row, a repeated header, or a heading, note or total with no part of a card.
fn is_aside(cells: &[String; 4]) -> bool {
    if cells.iter().all(String::is_empty) {
        return true;
    }
    let is_header = cells.iter().enumerate().all(|(column, cell)| column_named(cell) == Some(column));
    let is_total =
        cells.iter().any(|cell| ["total", "итого", "всего"].iter().any(|sum| folded(cell).starts_with(sum)));
    // An unclosed quote gathers the rows below it into one cell.
    let is_part = |cell: &String| whole_number(cell).is_some() || suit(cell).is_some() || cell.contains('\n');
    let is_unsplit =
        |cell: &String| cell.split(|c: char| !c.is_alphanumeric()).filter_map(whole_number).count() >= 3;
    let is_unsplit_card = |cell: &String| {
        is_unsplit(cell) && cell.split(|c: char| !c.is_alphabetic()).any(|word| suit(word).is_some())
    };
    is_header
        || is_total && suit(&cells[3]).is_none()
        || !cells.iter().any(|cell| is_part(cell) || is_unsplit_card(cell))
}

pub fn read(problems: &mut Problems) -> Vec<WrittenDeck> {
    let text = &problems.source.text;
    let mut decks: Vec<WrittenDeck> = Vec::new();
    let Some(header) = Header::find(text) else {
        let hint =
            "begin with `deck,group,value,suit`, then one card a row; for one group a line, use a .txt file";
        problems.add_for_file(Diagnostic::new("there is no header row").hint(hint));
        return decks;
    };
    if let Some(problem) = header.problem() {
        problems.add(header.span, problem);
        return decks;
    }
    // Sorting a whole sheet can move the header down among the cards.
    let mut rows = header.rows(text, 0..header.span.start);
    rows.retain(|(_, cells)| card(cells, true).is_ok());
    rows.extend(
        header.rows(text, header.span.end..text.len()).into_iter().filter(|(_, cells)| !is_aside(cells)),
    );
    if rows.is_empty() {
        problems.add(header.span.clone(), Diagnostic::new("there are no cards under this header"));
    }
    let three_is_green =
        rows.iter().any(|(_, cells)| suit(&cells[3]).is_some_and(|(_, is_russian)| is_russian));
    for (span, cells) in rows {
        match card(&cells, three_is_green) {
            Ok((deck, ..)) if deck > MAX_DECKS => {
                problems.add_for_file(too_many_decks(problems.source, span));
                break;
            }
            Ok((deck, group, pip)) => place(&mut decks, deck, group, WrittenCard { pip, span }),
            Err(problem) => problems.add(span, problem),
        }
    }
    decks
}

/// A deck or a group is pointed at by its first row; one with no rows, by the row that skipped it.
fn place(decks: &mut Vec<WrittenDeck>, deck: usize, group: usize, card: WrittenCard) {
    let span = card.span.clone();
    decks.resize(decks.len().max(deck), WrittenDeck { groups: Vec::new(), span: span.clone() });
    let deck = &mut decks[deck - 1];
    if deck.groups.is_empty() {
        deck.span = span.clone();
    }
    deck.groups.resize(deck.groups.len().max(group), WrittenGroup::default());
    let group = &mut deck.groups[group - 1];
    if group.cards.is_empty() {
        group.span = span;
    }
    group.cards.push(card);
}
