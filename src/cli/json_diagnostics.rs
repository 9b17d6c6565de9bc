//! Gives errors and warnings the form that they have in the `--json` reports.

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::threefold::kit::{DeckId, Violation};

#[derive(Serialize)]
pub struct JsonWarning<'a> {
    message: &'a str,
    hint: Option<&'a str>,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

#[derive(Serialize)]
pub struct JsonError<'a> {
    /// The rule that a deck breaks, or else the stage that failed, such as `usage` or `input`.
    rule: &'static str,
    deck: Option<DeckId>,
    #[serde(flatten)]
    details: JsonWarning<'a>,
}

impl<'a> From<&'a Diagnostic> for JsonWarning<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Self {
        let (line, column) = diagnostic.place.as_ref().map(|place| (place.line, place.column)).unzip();
        let file = diagnostic.file.as_ref().map(|file| file.display().to_string());
        Self { message: &diagnostic.message, hint: diagnostic.hint.as_deref(), file, line, column }
    }
}

impl<'a> JsonWarning<'a> {
    pub fn all(warnings: &'a [Diagnostic]) -> Vec<Self> {
        warnings.iter().map(Self::from).collect()
    }
}

impl<'a> JsonError<'a> {
    pub fn all(rule: &'static str, errors: &'a [Diagnostic]) -> Vec<Self> {
        errors.iter().map(|error| Self { rule, deck: None, details: error.into() }).collect()
    }
}

impl<'a> From<&'a Violation> for JsonError<'a> {
    fn from(violation: &'a Violation) -> Self {
        Self {
            rule: violation.rule.name(),
            deck: Some(violation.deck),
            details: (&violation.diagnostic).into(),
        }
    }
}
