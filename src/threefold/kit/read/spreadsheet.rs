//! Reads the rows under a spreadsheet's header into decks. `header` describes the two layouts.

use super::cells::{COLUMNS, DECK, GROUP, SUIT, VALUE, column_named, ordinal, trimmed, whole_number};
use super::header::{Header, WideColumns};
use super::notation::{SUIT_HINT, normalized, suit};
use super::quoted;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::table::{Record, records};
use crate::threefold::kit::tables::{
    Span, ValueAndSuit, WrittenCard, WrittenDeck, WrittenGroup, too_many_decks,
};
use crate::threefold::kit::{MAX_DECKS, Suit};

/// A higher group number is a slip in the row, not a deck with too many groups.
const MOST_GROUPS: usize = 9;

/// The text that should make one card: a row, or one cell of a wide table with its headings.
struct Entry {
    span: Span,
    /// A text for each of [`COLUMNS`].
    cells: [String; 4],
}

fn bad_cell(cells: &[String; 4], column: usize, hint: &str) -> Diagnostic {
    let name = COLUMNS[column][0];
    match cells[column].as_str() {
        "" => Diagnostic::new(format!("this row has no {name}"))
            .hint("every row needs its deck, group, value and suit, parted as in the header"),
        cell => Diagnostic::new(format!("{} is not a {name}", quoted(cell))).hint(hint),
    }
}

/// Reads the deck, the group and the card. With `three_is_green`, the digit 3 stands for the Russian З.
fn card(cells: &[String; 4], three_is_green: bool) -> Result<(usize, usize, ValueAndSuit)> {
    let deck =
        ordinal(&cells[DECK], DECK).ok_or_else(|| bad_cell(cells, DECK, "decks are numbered from 1"))?;
    let group = ordinal(&cells[GROUP], GROUP).filter(|group| *group <= MOST_GROUPS);
    let group = group.ok_or_else(|| bad_cell(cells, GROUP, "the groups are 1, 2 and 3"))?;
    let number =
        whole_number(&cells[VALUE]).ok_or_else(|| bad_cell(cells, VALUE, "a value is a whole number"))?;
    let suit = match suit(cells[SUIT].trim_end_matches('.')) {
        Some((suit, _)) => suit,
        None if cells[SUIT] == "3" && three_is_green => Suit::Green,
        None if cells[SUIT] == "3" => {
            let message = "the suit `3` is ambiguous: it stands for З only among Russian letters";
            return Err(Diagnostic::new(message).hint(SUIT_HINT));
        }
        None => return Err(bad_cell(cells, SUIT, SUIT_HINT)),
    };
    Ok((deck, group, ValueAndSuit { number, suit }))
}

/// Whether to skip a row: an empty one, a repeated header, a total, or a note with no part of a card.
fn is_aside(cells: &[String; 4]) -> bool {
    if cells.iter().all(String::is_empty) {
        return true;
    }
    let is_header = cells.iter().enumerate().all(|(column, cell)| column_named(cell) == Some(column));
    let is_total = cells
        .iter()
        .any(|cell| ["total", "итого", "всего"].iter().any(|sum| normalized(cell).starts_with(sum)));
    let is_part = |cell: &String| whole_number(cell).is_some() || suit(cell).is_some();
    // A row with the wrong separator has a whole card in one cell, and must be reported rather than skipped.
    let is_unsplit_card = |cell: &String| {
        cell.split(|c: char| !c.is_alphanumeric()).filter_map(whole_number).count() >= 3
            && cell.split(|c: char| !c.is_alphabetic()).any(|word| suit(word).is_some())
    };
    is_header
        || is_total && suit(&cells[SUIT]).is_none()
        || !cells.iter().any(|cell| is_part(cell) || is_unsplit_card(cell))
}

/// Splits a cell of a wide table, which holds a suit alone, or a value and a suit such as `4Y`.
fn value_and_suit(cell: &str) -> (Option<&str>, &str) {
    let letters = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    // A last digit 3 may stand for the Russian letter З.
    let letters = if letters.is_empty() && cell.ends_with('3') { "3" } else { letters };
    let value = &cell[..cell.len() - letters.len()];
    if value.is_empty() || letters.is_empty() { (None, cell) } else { (Some(value), letters.trim()) }
}

/// Makes an entry of each filled cell of a wide row. `named` holds the cells of the row's named columns.
fn entries_across(across: &WideColumns, named: &[String; 4], row: &Record, text: &str) -> Vec<Entry> {
    let mut from = row.span.start;
    let mut place = |cell: &str| match text[from..row.span.end].find(cell) {
        Some(at) => {
            from += at + cell.len();
            from - cell.len()..from
        }
        None => row.span.clone(),
    };
    let spans: Vec<Span> = row.cells.iter().map(|cell| place(trimmed(cell))).collect();
    let entry = |&(position, number): &(usize, usize)| {
        let cell = row.cells.get(position).map(trimmed).filter(|cell| !cell.is_empty())?;
        let (value, suit) = value_and_suit(cell);
        let mut cells = named.clone();
        cells[across.column] = number.to_string();
        cells[SUIT] = suit.to_owned();
        if let Some(value) = value {
            cells[VALUE] = value.to_owned();
        }
        Some(Entry { span: spans[position].clone(), cells })
    };
    let within_row = across.numbers.iter().take_while(|(position, _)| *position < spans.len());
    within_row.filter_map(entry).collect()
}

/// A merged cell is saved in its first row alone, so an empty deck or group is the one above it.
fn fill_down(cells: &mut [String; 4], above: &mut [String; 2]) {
    if !cells[DECK].is_empty() && ordinal(&cells[DECK], DECK) != ordinal(&above[DECK], DECK) {
        above[GROUP].clear();
    }
    for (cell, above) in cells.iter_mut().zip(above) {
        if cell.is_empty() { cell.clone_from(above) } else { above.clone_from(cell) }
    }
}

fn entries(header: &Header, text: &str) -> Vec<Entry> {
    let mut found = Vec::new();
    let mut above = Default::default();
    for row in records(text, 0, header.separator) {
        let cell = |positions: &Vec<usize>| {
            let cell = positions.first().and_then(|first| row.cells.get(*first));
            trimmed(cell.unwrap_or("")).to_owned()
        };
        let mut named = header.positions.each_ref().map(cell);
        let mut in_row = match &header.across {
            Some(across) => entries_across(across, &named, &row, text),
            None => vec![Entry { span: row.span.clone(), cells: named.clone() }],
        };
        let is_labelled = |column: usize| ordinal(&named[column], column).is_some();
        let is_heading = named.iter().filter(|cell| !cell.is_empty()).count() == 1
            && (is_labelled(DECK) || is_labelled(GROUP))
            && (header.across.is_none() || in_row.is_empty());
        // The headings of a wide table are numbers, so only its suits and labels show a row of cards.
        let has_cards = match header.across {
            Some(_) => {
                in_row.iter().any(|entry| suit(&entry.cells[SUIT]).is_some())
                    || is_labelled(GROUP)
                    || is_labelled(VALUE)
            }
            None => !is_aside(&named),
        };
        if row.span.start <= header.span.start {
            // Sorting a whole sheet can move the header down among the cards.
            found.extend(in_row.into_iter().filter(|entry| card(&entry.cells, true).is_ok()));
        } else if is_heading {
            fill_down(&mut named, &mut above);
        } else if has_cards {
            for entry in &mut in_row {
                fill_down(&mut entry.cells, &mut above);
            }
            found.append(&mut in_row);
        }
    }
    found
}

pub fn read(header: &Header, source: &Source, diagnostics: &Diagnostics) -> Vec<WrittenDeck> {
    let mut decks: Vec<WrittenDeck> = Vec::new();
    if let Some(error) = header.problem() {
        diagnostics.error_at(source, header.span.clone(), error);
        return decks;
    }
    let rows = entries(header, &source.text);
    if rows.is_empty() {
        diagnostics.error_at(
            source,
            header.span.clone(),
            Diagnostic::new("there are no cards under this header"),
        );
    }
    let three_is_green =
        rows.iter().any(|entry| suit(&entry.cells[SUIT]).is_some_and(|(_, is_russian)| is_russian));
    for Entry { span, cells } in rows {
        match card(&cells, three_is_green) {
            Ok((deck, ..)) if deck > MAX_DECKS => {
                diagnostics.error(too_many_decks(source, span));
                break;
            }
            Ok((deck, group, pip)) => place(&mut decks, deck, group, WrittenCard { pip, span }),
            Err(error) => diagnostics.error_at(source, span, error),
        }
    }
    decks
}

/// Adds a card to its deck and group, each of which takes the span of its first card. A deck without cards
/// has the span of the row that skipped it.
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
