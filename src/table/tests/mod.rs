//! Holds what the tests of tables share.

mod cells;
mod finding;
mod text_files;
mod workbooks;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// A request from a template that uses `names`.
fn using(names: &str) -> Request<'static> {
    let needed = names.split_whitespace().map(str::to_owned).collect();
    Request { names: Names { needed, ..Names::default() }, ..Request::default() }
}

/// Returns the table and the notes on it, or else the first error or misprint.
fn find(name: &str, bytes: impl AsRef<[u8]>, request: &Request) -> Result<(Table, String)> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    let diagnostics = Diagnostics::default();
    let table = Table::read(&crate::world::Disk::default(), &path, request, &diagnostics)?;
    diagnostics.refuse_misprints();
    diagnostics.stop_on_errors().map(|()| (table, diagnostics.notes().concat()))
}

fn read_sheet(name: &str, bytes: impl AsRef<[u8]>, sheet: Option<&str>) -> Result<Table> {
    find(name, bytes, &Request { sheet, ..Request::default() }).map(|(table, _)| table)
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Table {
    read_sheet(name, bytes, None).unwrap()
}

/// Returns the error for a file, after checking that it names the file.
fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> Diagnostic {
    let error = read_sheet(name, bytes, None).err().expect("a refusal");
    assert!(error.file.as_ref().is_some_and(|file| file.ends_with(name)), "{error}");
    error
}

fn names(table: &Table) -> Vec<&str> {
    table.columns.iter().map(|column| column.name.as_str()).collect()
}

fn numbers(table: &Table) -> Vec<Option<f64>> {
    table.rows.iter().map(|row| row.cells[0].number()).collect()
}

fn texts(table: &Table) -> Vec<Vec<&str>> {
    table.rows.iter().map(|row| row.cells.iter().map(|cell| cell.text.as_str()).collect()).collect()
}
