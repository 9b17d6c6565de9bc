//! Reads CSV and TSV files.

use std::ops::Range;

use super::sheet::{Entry, MOST_COLUMNS, Row, Sheet};
use super::{Cell, Names, spelling};
use crate::diagnostic::{Place, Result, Source};

/// If two of these are equally common in the header, the later wins, being less likely to stand in a name.
const SEPARATORS: [u8; 3] = *b",;\t";

/// A row as the CSV parser gives it.
pub struct Record {
    /// The bytes of the row in the text, including its line end.
    pub span: Range<usize>,
    pub cells: csv::StringRecord,
}

/// Reads a text file. `names` help to find its header, and with that its separator.
pub fn read(source: &Source, is_tsv: bool, names: &Names) -> Result<Sheet> {
    let text = source.text.as_str();
    let (separator, start) = match declared_separator(text) {
        Some(declared) => declared,
        None if is_tsv => (b'\t', 0),
        None => (separator_of_header(text, names), 0),
    };
    check_quotes(source, start, separator, |_| true)?;

    let mut sheet = Sheet::default();
    let mut number = 1;
    // A `sep=` line is a line of the file, but no row of the table.
    let mut line = if start > 0 { 2 } else { 1 };
    let mut previous_end = start;
    for Record { span, cells } in records(text, start, separator) {
        // The parser skips empty lines, which are one byte each. A spreadsheet counts them as rows.
        let empty_lines = span.start - previous_end;
        number += empty_lines;
        line += empty_lines;
        let written = &text[span.clone()];
        let filled = cells.iter().enumerate().filter(|(_, text)| !text.trim().is_empty());
        // One cell more than the limit is enough for the sheet to refuse the row.
        let entries =
            filled.take(MOST_COLUMNS + 1).map(|(column, text)| Entry::new(column, Cell::typed(text)));
        sheet.add(Row {
            number,
            is_hidden: false,
            place: Some(Place { line, ..Place::of(written, 0..written.len()) }),
            field_count: cells.len(),
            entries: entries.collect(),
        });
        if let Some(error) = sheet.overflow {
            return Err(error);
        }
        previous_end = span.end;
        number += 1;
        line += written.matches('\n').count();
    }
    sheet.decimal_mark = decimal_mark(&sheet, separator);
    Ok(sheet)
}

/// Spreadsheets part cells with semicolons in the countries that have a decimal comma. People who write a
/// file by hand may not, so the file's own numbers must agree.
fn decimal_mark(sheet: &Sheet, separator: u8) -> Option<char> {
    let usual = match separator {
        b',' => Some('.'),
        b';' => Some(','),
        _ => None,
    };
    let cells = sheet.rows.iter().flat_map(|row| &row.entries).map(|entry| &*entry.cell);
    spelling::common_mark(cells, usual).filter(|shown| usual.is_none_or(|usual| usual == *shown))
}

/// The separator with which one of the first rows has most of `names`, and then most cells.
fn separator_of_header(text: &str, names: &Names) -> u8 {
    const MOST_BYTES: usize = 100_000;
    let start = &text[..text.floor_char_boundary(MOST_BYTES)];
    let guess = guess_separator(text);
    let is_header = |record: Record| names.are_all_in(names.fit(record.cells.iter()));
    if records(start, 0, guess).next().is_some_and(|first| first.cells.len() > 1 && is_header(first)) {
        return guess;
    }
    let best_row = |separator: &u8| {
        let rank = |Record { cells, .. }| {
            let fit = names.fit(cells.iter());
            (fit, if fit == Default::default() { 0 } else { cells.len() })
        };
        records(start, 0, *separator).take(100).map(rank).max()
    };
    // Of several that are equally good, the last wins.
    b"|".iter().chain(&SEPARATORS).chain([&guess]).copied().max_by_key(best_row).unwrap_or(guess)
}

/// Parses the rows from byte `start` on, and skips empty lines. `separator` must be ASCII, so that it cannot
/// cut a character in two.
pub fn records(text: &str, start: usize, separator: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(&text.as_bytes()[start..]);
    std::iter::from_fn(move || {
        let from = start + reader.position().byte() as usize;
        let mut cells = csv::StringRecord::new();
        if !reader.read_record(&mut cells).ok()? {
            return None;
        }
        let to = start + reader.position().byte() as usize;
        let without_empty_lines = text[from..to].trim_start_matches('\n');
        Some(Record { span: to - without_empty_lines.len()..to, cells })
    })
}

/// Reads a first line such as Excel's `sep=;`. Returns the separator, and the byte at which the next line
/// starts.
fn declared_separator(text: &str) -> Option<(u8, usize)> {
    let line = text.split_inclusive('\n').next()?;
    match line.trim_end_matches('\n').trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', separator] => Some((*separator, line.len())),
        _ => None,
    }
}

/// Guesses the separator. It is the one that the header holds most often outside quotes.
pub fn guess_separator(text: &str) -> u8 {
    let unquoted = text.trim_start().split('"').step_by(2).flat_map(str::bytes);
    let header: Vec<u8> = unquoted.take_while(|byte| *byte != b'\n').collect();
    let count = |separator: &u8| header.iter().filter(|byte| *byte == separator).count();
    SEPARATORS.into_iter().filter(|separator| count(separator) > 0).max_by_key(count).unwrap_or(b',')
}

/// Refuses a cell whose opening quote is never closed. The CSV parser would accept it, and silently take the
/// following rows into that cell.
///
/// `must_fill_cell` is given a quoted text that has more after it in its cell, and says whether that is a
/// fault too.
pub fn check_quotes(
    source: &Source,
    start: usize,
    separator: u8,
    must_fill_cell: fn(&str) -> bool,
) -> Result<()> {
    let bytes = source.text.as_bytes();
    let end_of_cell = |from: usize| {
        memchr::memchr2(separator, b'\n', &bytes[from..]).map_or(bytes.len(), |length| from + length)
    };
    let ends_cell = |quote: usize| bytes[quote + 1..end_of_cell(quote + 1)].trim_ascii().is_empty();
    let mut at = start;
    while at < bytes.len() {
        if bytes[at] == b'"' {
            at = match closing_quote(bytes, at) {
                Some(quote) if ends_cell(quote) || !must_fill_cell(&source.text[at..quote]) => quote,
                _ => {
                    let error = source.error(at..at + 1, "this quote is not closed at the end of its cell");
                    let hint = r#"end the cell with a quote, and double each quote inside it: "say ""yes""""#;
                    return Err(error.hint(hint));
                }
            };
        }
        at = end_of_cell(at) + 1;
    }
    Ok(())
}

/// Finds the quote that closes the one at `opening`. A doubled quote closes nothing.
fn closing_quote(bytes: &[u8], opening: usize) -> Option<usize> {
    let mut from = opening + 1;
    loop {
        let quote = from + memchr::memchr(b'"', &bytes[from..])?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
