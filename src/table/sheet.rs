//! Holds all that a sheet or a text file has, before the table in it is found. It enforces the limits.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Cell, LARGEST_FILE};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::world::MEGABYTE;

pub const MOST_COLUMNS: usize = 256;
const MOST_ROWS: usize = 20_000;
const MOST_CELLS: usize = 1_000_000;

#[derive(Default)]
pub struct Sheet {
    /// It is empty for a text file.
    pub name: String,
    /// The rows that are not blank, in order.
    pub rows: Vec<Row>,
    pub pictures: Vec<Picture>,
    /// The decimal mark that a text file has as a whole, if that is clear.
    pub decimal_mark: Option<char>,
    /// The limit at which reading stopped. It matters only if the table turns out to be on this sheet.
    pub overflow: Option<Diagnostic>,
    pub cell_count: usize,
    /// The bytes in all cells so far. A small workbook can repeat one long text in every cell.
    text_length: usize,
}

#[derive(Clone, Default)]
pub struct Row {
    /// The number that a spreadsheet shows beside the row.
    pub number: usize,
    pub is_hidden: bool,
    /// Where the row starts, in a text file.
    pub place: Option<Place>,
    /// How many cells it has in a text file, with the empty ones.
    pub field_count: usize,
    /// The cells that are not empty, from left to right.
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    /// Counted from 0.
    pub column: usize,
    pub cell: Arc<Cell>,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Own,
    /// A formula that sums up, counts or averages its own column.
    Summary,
    /// A cell that is merged with those to its right.
    Banner,
    /// A cell of an earlier row that is merged with this one.
    Above,
}

/// A block of cells.
pub struct Area {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

/// The cells that a picture lies over. They are not known for a picture that is anchored to the page.
pub type Picture = Option<Area>;

impl Sheet {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Adds a row, unless it is blank. After an [`Self::overflow`] there is no point in adding more.
    pub fn add(&mut self, mut row: Row) {
        row.entries.retain(|entry| !entry.cell.is_empty());
        if row.entries.is_empty() || self.overflow.is_some() {
            return;
        }
        row.entries.sort_by_key(|entry| entry.column);
        self.overflow = self.count(&row.entries).err().map(|error| row.locate(error));
        self.rows.push(row);
    }

    fn count(&mut self, entries: &[Entry]) -> Result<()> {
        self.cell_count += entries.len();
        self.text_length += entries.iter().map(|entry| entry.cell.text.len()).sum::<usize>();
        let limit = if entries.len() > MOST_COLUMNS {
            format!("{MOST_COLUMNS} columns")
        } else if self.rows.len() >= MOST_ROWS {
            format!("{MOST_ROWS} rows")
        } else if self.cell_count > MOST_CELLS {
            format!("{MOST_CELLS} cells")
        } else if self.text_length as u64 > LARGEST_FILE {
            format!("{} MB of text", LARGEST_FILE / MEGABYTE)
        } else {
            return Ok(());
        };
        Err(too_much(&limit))
    }

    /// The rows that `area` spans. They count towards the limit on cells, since a small file can name the same
    /// area over and over.
    pub fn rows_in(&mut self, area: &Area) -> &mut [Row] {
        let first = self.rows.partition_point(|row| row.number < *area.rows.start());
        let end = self.rows.partition_point(|row| row.number <= *area.rows.end()).max(first);
        self.cell_count += end - first;
        if self.cell_count > MOST_CELLS {
            self.overflow.get_or_insert_with(|| too_much(&format!("{MOST_CELLS} cells")));
            return &mut [];
        }
        &mut self.rows[first..end]
    }

    /// Gives the value of a merged cell to every row that it spans. The cells that it covers do not show.
    pub fn merge(&mut self, area: &Area) {
        let column = *area.columns.start();
        let mut merged = None;
        for row in self.rows_in(area) {
            let mut origin = Origin::Above;
            if row.number == *area.rows.start() {
                merged = row.entry(column).map(|entry| entry.cell.clone());
                origin = if *area.columns.end() > column { Origin::Banner } else { Origin::Own };
            }
            row.entries.retain(|entry| !area.columns.contains(&entry.column));
            if let Some(cell) = &merged {
                let at = row.entries.partition_point(|entry| entry.column < column);
                row.entries.insert(at, Entry { column, cell: cell.clone(), origin });
            }
        }
    }
}

impl Row {
    pub fn entry(&self, column: usize) -> Option<&Entry> {
        let at = self.entries.binary_search_by_key(&column, |entry| entry.column).ok()?;
        Some(&self.entries[at])
    }

    /// Points an error at the row's line, if it is in a text file.
    pub fn locate(&self, error: Diagnostic) -> Diagnostic {
        Diagnostic { place: self.place.clone().map(Box::new), ..error }
    }
}

impl Entry {
    pub fn new(column: usize, cell: impl Into<Arc<Cell>>) -> Self {
        Self { column, cell: cell.into(), origin: Origin::Own }
    }

    /// Takes note of the cell's `formula`, as either kind of workbook writes it.
    pub fn with_formula(mut self, formula: &str) -> Self {
        const SUMMARIES: [&str; 5] = ["SUM", "SUBTOTAL", "AVERAGE", "COUNT", "COUNTA"];
        let bare = formula.trim_start_matches("of:").replace(['=', '$', '[', ']', '.', ' '], "");
        let Some((function, arguments)) = bare.split_once('(') else { return self };
        let letters = column_letters(self.column);
        let is_in_column = |cell: &str| cell.trim_end_matches(|c: char| c.is_ascii_digit()) == letters;
        let mut ranges = arguments.split([',', ';', ')']).filter_map(|range| range.split_once(':'));
        let spans_column = ranges.any(|(first, last)| is_in_column(first) && is_in_column(last));
        // The row of totals of an Excel table names its column, and has no range.
        if SUMMARIES.contains(&function) && (spans_column || function == "SUBTOTAL") {
            self.origin = Origin::Summary;
        }
        self
    }
}

pub fn too_much(limit: &str) -> Diagnostic {
    Diagnostic::new(format!("this table has more than {limit}"))
        .hint("delete what the cards do not use, or split it and print each part as a kit of its own")
}

/// Returns what a spreadsheet calls a cell, such as `C7`. The row counts from 1, and the column from 0.
pub fn cell_name(row: usize, column: usize) -> String {
    format!("{}{row}", column_letters(column))
}

pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}
