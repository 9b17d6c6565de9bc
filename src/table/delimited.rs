//! CSV and TSV.

use std::ops::Range;

use super::Cell;
use super::grid::{Filled, Grid, MOST_COLUMNS, Rows};
use crate::diagnostic::{Result, Source};

/// Of two that part the header alike, the later is taken: it is less likely to stand in a name.
const SEPARATORS: [u8; 3] = *b",;\t";

/// A row as the CSV parser gives it.
pub struct Record {
    /// Its bytes in the text, with its line end.
    pub span: Range<usize>,
    pub cells: csv::StringRecord,
}

pub fn read(source: &Source, is_tsv: bool, grid: &mut Grid) -> Result<()> {
    let text = source.text.as_str();
    let (separator, start) =
        declared(text).unwrap_or_else(|| (if is_tsv { b'\t' } else { likeliest(text) }, 0));
    check_quotes(source, start, separator, |_| true)?;

    let mut number = 1;
    let mut line = 1 + usize::from(start > 0);
    let mut from = start;
    for Record { span, cells } in records(text, start, separator) {
        // A spreadsheet counts empty lines as rows.
        number = number + span.start - from;
        line = line + span.start - from;
        let cells = cells.iter().map(Cell::showing).enumerate();
        let filled: Filled = cells.filter(|(_, cell)| !cell.text.is_empty()).take(MOST_COLUMNS + 1).collect();
        grid.add(number, Some(line), &filled).map_err(|error| source.locate(span.clone(), error))?;
        from = span.end;
        number += 1;
        line += text[span].matches('\n').count();
    }
    Ok(())
}

/// From byte `start` on, without empty lines. `separator` is ASCII, so that every cell is whole text.
pub fn records(text: &str, start: usize, separator: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(&text.as_bytes()[start..]);
    std::iter::from_fn(move || {
        let from = start + reader.position().byte() as usize;
        let mut cells = csv::StringRecord::new();
        reader.read_record(&mut cells).ok().filter(|is_read| *is_read)?;
        let to = start + reader.position().byte() as usize;
        Some(Record { span: to - text[from..to].trim_start_matches('\n').len()..to, cells })
    })
}

/// The separator that Excel's `sep=;` line names, and where the next line starts.
fn declared(text: &str) -> Option<(u8, usize)> {
    let line = text.split_inclusive('\n').next()?;
    match line.trim_end_matches('\n').trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', separator] => Some((*separator, line.len())),
        _ => None,
    }
}

/// The separator that parts the header most often outside quotes.
pub fn likeliest(text: &str) -> u8 {
    let unquoted = text.trim_start().split('"').step_by(2).flat_map(str::bytes);
    let header: Vec<u8> = unquoted.take_while(|byte| *byte != b'\n').collect();
    let count = |separator: &u8| header.iter().filter(|byte| *byte == separator).count();
    SEPARATORS.into_iter().filter(|separator| count(separator) > 0).max_by_key(count).unwrap_or(b',')
}

/// The reader accepts any quoting, so a quote left open would silently swallow the rows after it.
/// A quoted text of which `must_fill_cell` holds may have nothing after it in its cell.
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
    let mut at = start;
    while at < bytes.len() {
        if bytes[at] == b'"' {
            let is_last = |quote: &usize| bytes[quote + 1..end_of_cell(*quote + 1)].trim_ascii().is_empty();
            let is_sound = |quote: &usize| is_last(quote) || !must_fill_cell(&source.text[at..*quote]);
            at = closing_quote(bytes, at).filter(is_sound).ok_or_else(|| {
                source
                    .error(at..at + 1, "this quote is not closed at the end of its cell")
                    .hint("end the cell with a quote, and double each quote inside it: \"say \"\"yes\"\"\"")
            })?;
        }
        at = end_of_cell(at) + 1;
    }
    Ok(())
}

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
