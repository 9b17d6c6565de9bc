//! The report for scripts.

use serde::Serialize;

use crate::cli::problem::{JsonError, JsonWarning};
use crate::diagnostic::Diagnostic;
use crate::press::files::{Manifest, Part};
use crate::press::impose::{Printout, Stock};
use crate::press::job::Piece;
use crate::press::print::Summary;

#[derive(Default, Serialize)]
struct BuildReport<'a> {
    ok: bool,
    sheets: Sheets,
    boards: usize,
    files: Vec<ListedFile<'a>>,
    kept: &'a [String],
    unmade: Vec<&'static str>,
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
    piece: Option<Part>,
    pages: usize,
}

impl<'a> BuildReport<'a> {
    fn with(self, warnings: &'a [Diagnostic]) -> String {
        let report = Self { warnings: warnings.iter().map(JsonWarning::from).collect(), ..self };
        serde_json::to_string(&report).expect("a report is plain data")
    }
}

pub fn report(summary: &Summary, warnings: &[Diagnostic]) -> String {
    let files = summary.files.iter().map(|file| ListedFile {
        path: &file.path,
        piece: Some(file.part),
        pages: file.pages,
    });
    let unmade =
        summary.plan.target.shop().into_iter().flat_map(|shop| &shop.unmade).map(|unmade| unmade.piece);
    BuildReport {
        ok: true,
        sheets: Sheets { card: summary.sheets_of(Stock::Card), paper: summary.sheets_of(Stock::Paper) },
        boards: Printout::boards_of(&summary.printouts),
        files: files.chain([ListedFile { path: Manifest::FILE_NAME, piece: None, pages: 0 }]).collect(),
        kept: &summary.kept,
        unmade: unmade.filter(|piece| summary.plan.pieces.builds(*piece)).map(Piece::name).collect(),
        ..BuildReport::default()
    }
    .with(warnings)
}

pub fn refusal(errors: Vec<JsonError<'_>>, warnings: &[Diagnostic]) -> String {
    BuildReport { errors, ..BuildReport::default() }.with(warnings)
}
