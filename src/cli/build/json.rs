//! Writes the report of `trikit build --json`. A failed build gives the same keys as one that succeeds.

use serde::Serialize;

use crate::cli::json_diagnostics::{JsonError, JsonWarning};
use crate::diagnostic::Diagnostic;
use crate::press::build::Summary;
use crate::press::files::Manifest;
use crate::press::impose::{Printout, Stock};

#[derive(Default, Serialize)]
struct BuildReport<'a> {
    ok: bool,
    sheets: Sheets,
    boards: usize,
    files: Vec<ListedFile<'a>>,
    /// Where the files that stood in the way were moved to.
    kept: &'a [String],
    /// The pieces that the vendor cannot make.
    unmade: Vec<&'a str>,
    /// The choices that the build made, such as the rows that it left out.
    notes: &'a [String],
    warnings: Vec<JsonWarning<'a>>,
    errors: Vec<JsonError<'a>>,
}

#[derive(Default, Serialize)]
struct Sheets {
    card: usize,
    paper: usize,
}

#[derive(Serialize)]
struct ListedFile<'a> {
    path: &'a str,
    piece: Option<&'a str>,
    pages: usize,
}

impl BuildReport<'_> {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report is plain data")
    }
}

pub fn report(summary: &Summary, kept: &[String], notes: &[String], warnings: &[Diagnostic]) -> String {
    let files = summary.files.iter().map(|file| ListedFile {
        path: &file.path,
        piece: Some(&file.piece.name),
        pages: file.pages,
    });
    let unmade = summary.plan.built().filter(|layout| layout.unmade.is_some());
    BuildReport {
        ok: true,
        sheets: Sheets { card: summary.sheets_of(Stock::Card), paper: summary.sheets_of(Stock::Paper) },
        boards: Printout::mounts_of(&summary.printouts),
        files: files.chain([ListedFile { path: Manifest::FILE_NAME, piece: None, pages: 0 }]).collect(),
        kept,
        notes,
        unmade: unmade.map(|layout| &*layout.piece.name).collect(),
        warnings: JsonWarning::all(warnings),
        errors: Vec::new(),
    }
    .to_json()
}

pub fn refusal(errors: Vec<JsonError<'_>>, warnings: &[Diagnostic]) -> String {
    BuildReport { errors, warnings: JsonWarning::all(warnings), ..BuildReport::default() }.to_json()
}
