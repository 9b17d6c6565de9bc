//! A table of rows under a header, from a text file or a workbook.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::world::World;

pub struct Table {
    pub path: PathBuf,
    /// As variables: in lower case, with `_` for a space. No two are the same.
    pub columns: Vec<String>,
    /// Without the blank ones.
    pub rows: Vec<Row>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Row {
    /// As a spreadsheet counts it.
    pub number: usize,
    /// Where it starts in a text file.
    pub line: Option<usize>,
    /// One for each column.
    pub cells: Vec<Cell>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cell {
    /// As it shows, without spaces at its ends. Its lines end in `\n`.
    pub text: String,
    /// If it is a plain number: not `007`, `50%` or a date.
    pub number: Option<f64>,
}

impl Table {
    /// `sheet` picks one of a workbook's. A table of more than `most_rows` is refused.
    pub fn read(_: &World, path: &Path, _sheet: Option<&str>, _most_rows: usize) -> Result<Self> {
        Err(Diagnostic::new("unread").in_file(path))
    }
}
