//! The report for scripts.

use serde::Serialize;

use crate::cli::problem::{JsonError, JsonWarning};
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
    kept: &'a [String],
    unmade: Vec<&'a str>,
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

impl<'a> BuildReport<'a> {
    fn with(self, warnings: &'a [Diagnostic]) -> String {
        let report = Self { warnings: warnings.iter().map(JsonWarning::from).collect(), ..self };
        serde_json::to_string(&report).expect("a report is plain data")
    }
}

pub fn report(summary: &Summary, kept: &[String], warnings: &[Diagnostic]) -> String {
    let files = summary.files.iter().map(|file| ListedFile {
        path: &file.path,
        piece: Some(&file.piece.name),
        pages: file.pages,
    });
    let unmade = summary.plan.built().filter(|layout| layout.unmade.is_some());
    BuildReport {
        ok: true,
        sheets: Sheets { card: summary.sheets_of(Stock::Card), paper: summary.sheets_of(Stock::Paper) },
        boards: Printout::boards_of(&summary.printouts),
        files: files.chain([ListedFile { path: Manifest::FILE_NAME, piece: None, pages: 0 }]).collect(),
        kept,
        unmade: unmade.map(|layout| &*layout.piece.name).collect(),
        ..BuildReport::default()
    }
    .with(warnings)
}

pub fn refusal(errors: Vec<JsonError<'_>>, warnings: &[Diagnostic]) -> String {
    BuildReport { errors, ..BuildReport::default() }.with(warnings)
}
