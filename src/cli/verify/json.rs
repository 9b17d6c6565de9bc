//! Writes the report of `trikit verify --json`.

use serde::Serialize;

use crate::cli::json_diagnostics::JsonError;
use crate::diagnostic::Diagnostic;
use crate::threefold::kit::{DeckId, Report};

#[derive(Default, Serialize)]
struct Verdict<'a> {
    ok: bool,
    decks: usize,
    values: usize,
    inverse_pairs: Vec<[DeckId; 2]>,
    identical_pairs: Vec<[DeckId; 2]>,
    errors: Vec<JsonError<'a>>,
    notes: Vec<String>,
    warnings: Vec<&'a str>,
    overlaps: Vec<Overlap>,
}

#[derive(Serialize)]
struct Overlap {
    decks: [DeckId; 2],
    shared: [[usize; 3]; 3],
}

impl Verdict<'_> {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a verdict is plain data")
    }
}

pub fn report(report: &Report, warnings: &[Diagnostic]) -> String {
    Verdict {
        ok: report.violations.is_empty(),
        decks: report.written.len(),
        values: report.values,
        inverse_pairs: report.inverse_pairs(),
        identical_pairs: report.identical_pairs(),
        errors: report.violations.iter().map(JsonError::from).collect(),
        notes: report.notes(),
        warnings: warnings.iter().map(|warning| warning.message.as_str()).collect(),
        overlaps: report.overlaps().into_iter().map(|(decks, shared)| Overlap { decks, shared }).collect(),
    }
    .to_json()
}

pub fn refusal(rule: &'static str, errors: &[Diagnostic]) -> String {
    Verdict { errors: JsonError::all(rule, errors), ..Verdict::default() }.to_json()
}
