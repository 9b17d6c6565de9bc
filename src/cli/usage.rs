//! A command line that could not be parsed.

use std::ffi::OsString;

use super::problem::JsonError;
use super::{Console, Outcome, build, calibrate, check, verify};
use crate::diagnostic::{Diagnostic, steers_a_terminal};

const RULE: &str = "usage";

/// Prints the error or the help. A script that asked for JSON gets its object too.
pub fn report(error: &clap::Error, args: &[OsString], console: &Console) -> Outcome {
    // clap repeats an argument as it is, among escape codes of its own.
    let printed =
        if args.iter().any(|arg| arg.to_string_lossy().contains(steers_a_terminal)) && error.use_stderr() {
            console.complain(error.to_string().trim_end());
            Ok(())
        } else {
            error.print()
        };
    if !error.use_stderr() {
        console.note(printed);
        return Outcome::Success;
    } else if !args.iter().any(|arg| arg == "--json") {
        return Outcome::Unusable;
    }
    let message = cause(error);
    match args.iter().skip(1).filter_map(|arg| arg.to_str()).find(|arg| !arg.starts_with('-')) {
        Some("verify") => console.result(verify::json::refusal(RULE, &[Diagnostic::new(message)])),
        Some("build") => {
            console.result(build::json::refusal(JsonError::all(RULE, &[Diagnostic::new(message)]), &[]))
        }
        Some("calibrate") => console.result(calibrate::json::refusal(RULE, &Diagnostic::new(message), &[])),
        Some("check") => console.result(check::json(
            &[serde_json::json!({ "rule": RULE, "file": null, "page": null, "message": message })],
            &[],
            &[],
        )),
        _ => {}
    }
    Outcome::Unusable
}

/// The first paragraph of the error, on one line.
fn cause(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.trim_start_matches("error:").split("\n\n").next().unwrap_or_default();
    cause.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// For a flag that was not typed, but read from a file.
pub fn diagnostic(error: &clap::Error) -> Diagnostic {
    let own = std::error::Error::source(error).and_then(|source| source.downcast_ref::<Diagnostic>());
    own.cloned().unwrap_or_else(|| {
        Diagnostic::new(cause(error)).hint("`trikit build --help` says what each flag takes")
    })
}
