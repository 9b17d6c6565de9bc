//! Decides which column of a table each name in a template stands for, in the language of the build.

use crate::diagnostic::{Diagnostic, Diagnostics, Place, quoted};
use crate::table::{Names, Row, Table};
use crate::template::Record;

/// A table, with what its records are made from.
pub(super) struct CardTable {
    pub table: Table,
    /// Each name that a record gets, with the index of its column, and whether that holds numbers.
    variables: Vec<(String, usize, bool)>,
    /// The index of each column that is printed in translation, and that of the translation.
    translations: Vec<[usize; 2]>,
}

impl CardTable {
    /// `names` are those that the templates use.
    pub fn of(table: Table, names: &Names, diagnostics: &Diagnostics) -> Self {
        let translation = |name: &str| names.translation(&table.columns, name);
        let variable = |name: &str| {
            let column = translation(name).or_else(|| table.position(name))?;
            let first_filled = table.rows.iter().map(|row| &row.cells[column]).find(|cell| !cell.is_empty());
            Some((name.to_owned(), column, first_filled.is_some_and(|cell| cell.number().is_some())))
        };
        let own = table.columns.iter().map(|column| &*column.name);
        let translated = Vec::from_iter(own.clone().filter_map(|name| names.original_of(name)));
        let by_heading = names.all().map(String::as_str).filter(|name| name.ends_with(')'));
        let variables =
            own.chain(translated.iter().copied()).chain(by_heading).filter_map(variable).collect();
        let translations =
            names.all().filter_map(|name| Some([table.position(name)?, translation(name)?])).collect();
        if let Some(suffix) = names.suffixes.last().filter(|_| translated.is_empty()) {
            let file = table.path.file_name().unwrap_or_default().display();
            diagnostics
                .note(format!("In {file}, no column ends in {suffix}, so its cards are not translated."));
        }
        Self { table, variables, translations }
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.variables.iter().find(|(known, ..)| known == name).map(|(_, column, _)| *column)
    }

    pub fn add_cells(&self, record: &mut Record, row: &Row) {
        for (name, column, holds_numbers) in &self.variables {
            let cell = &row.cells[*column];
            if *holds_numbers && cell.is_empty() {
                record.blank(name);
            } else {
                record.cell(name, cell, || self.table.columns[*column].cell_name(row.number));
            }
        }
    }

    /// An error for each filled cell of `row` whose translation is empty.
    pub fn missing_translations(&self, row: &Row) -> impl Iterator<Item = Diagnostic> {
        let is_missing = |[original, translated]: &&[usize; 2]| {
            !row.cells[*original].is_empty() && row.cells[*translated].is_empty()
        };
        self.translations.iter().filter(is_missing).map(|[original, translated]| {
            let column = &self.table.columns[*translated];
            let cell = column.cell_name(row.number);
            let message = format!("cell {cell} has no translation of {}", quoted(&row.cells[*original].text));
            let mut error = Diagnostic::new(message).in_file(&self.table.path);
            error.place =
                row.line.map(|line| Place { line, column: 1, length: 1, line_text: String::new() }.into());
            error.hint(format!(
                "fill it in under {}; if the words stay the same, copy them",
                quoted(&column.heading)
            ))
        })
    }
}
