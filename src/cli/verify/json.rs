//! The report for scripts.

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::kit::{DeckId, Report};

#[derive(Default, Serialize)]
struct Verdict<'a> {
    ok: bool,
    decks: usize,
    values: usize,
    inverse_pairs: Vec<[DeckId; 2]>,
    identical_pairs: Vec<[DeckId; 2]>,
    errors: Vec<Error<'a>>,
    notes: Vec<String>,
    warnings: Vec<&'a str>,
    overlaps: Vec<Overlap>,
}

#[derive(Serialize)]
struct Error<'a> {
    rule: &'static str,
    deck: Option<DeckId>,
    message: &'a str,
    hint: Option<&'a str>,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

#[derive(Serialize)]
struct Overlap {
    decks: [DeckId; 2],
    shared: [[usize; 3]; 3],
}

impl<'a> Error<'a> {
    fn new(rule: &'static str, deck: Option<DeckId>, found: &'a Diagnostic) -> Self {
        let (line, column) = found.place.as_ref().map(|place| (place.line, place.column)).unzip();
        let file = found.file.as_ref().map(|file| file.display().to_string());
        Self { rule, deck, message: &found.message, hint: found.hint.as_deref(), file, line, column }
    }
}

impl Verdict<'_> {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a verdict is plain data")
    }
}

pub fn report(report: &Report, warnings: &[Diagnostic]) -> String {
    let errors =
        report.faults.iter().map(|fault| Error::new(fault.rule.name(), Some(fault.deck), &fault.diagnostic));
    Verdict {
        ok: report.faults.is_empty(),
        decks: report.written.len(),
        values: report.values,
        inverse_pairs: report.inverse_pairs(),
        identical_pairs: report.identical_pairs(),
        errors: errors.collect(),
        notes: report.notes(),
        warnings: warnings.iter().map(|warning| warning.message.as_str()).collect(),
        overlaps: report.overlaps().into_iter().map(|(decks, shared)| Overlap { decks, shared }).collect(),
    }
    .to_json()
}

pub fn refusal(rule: &'static str, problems: &[Diagnostic]) -> String {
    let errors = problems.iter().map(|problem| Error::new(rule, None, problem)).collect();
    Verdict { errors, ..Verdict::default() }.to_json()
}
