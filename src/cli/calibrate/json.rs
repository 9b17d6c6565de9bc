//! Writes the report of `trikit calibrate --json`.

use serde_json::{Value, json};

use super::Done;
use crate::cli::json_diagnostics::{JsonError, JsonWarning};
use crate::diagnostic::Diagnostic;
use crate::press::plan::printer::Printer;

/// The printer's settings, under the keys that a printer file has for them.
fn printer(Printer { paper, method, flip, order, margins, correction }: Printer) -> Value {
    json!({
        "paper": paper, "method": method, "flip": flip, "order": order, "margins": margins,
        "offset": correction.back_offset, "rotation": correction.back_rotation, "scale": correction.stretch.map(f64::recip),
    })
}

fn object(done: Option<&Done>, errors: Vec<JsonError>, warnings: &[Diagnostic]) -> Value {
    json!({
        "ok": done.is_some(),
        "file": done.map(|done| done.file.to_string_lossy()),
        "printer": done.and_then(|done| done.printer).map(printer),
        "next": done.map(|done| &done.command),
        "warnings": JsonWarning::all(warnings),
        "errors": errors,
    })
}

pub(super) fn report(done: &Done, warnings: &[Diagnostic]) -> Value {
    object(Some(done), Vec::new(), warnings)
}

pub fn refusal(rule: &'static str, error: &Diagnostic, warnings: &[Diagnostic]) -> Value {
    object(None, JsonError::all(rule, std::slice::from_ref(error)), warnings)
}
