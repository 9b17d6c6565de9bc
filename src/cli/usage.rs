//! Reports a command line that clap did not accept, or that asks for the help or the version.

use std::ffi::OsString;

use super::json_diagnostics::JsonError;
use super::{Console, Outcome, build, calibrate, check, verify};
use crate::diagnostic::{Diagnostic, steers_a_terminal};

const RULE: &str = "usage";

/// Prints the error or the help. A script that asked for JSON gets its object too.
pub fn report(error: &clap::Error, args: &[OsString], console: &Console) -> Outcome {
    let is_help_or_version = !error.use_stderr();
    if is_help_or_version {
        console.check_write(error.print());
        return Outcome::Success;
    }
    // clap repeats a bad argument as it is, so one with control codes has to go through the console.
    if args.iter().any(|arg| arg.to_string_lossy().contains(steers_a_terminal)) {
        console.print_to_stderr(error.to_string().trim_end());
    } else {
        let _ = error.print();
    }
    if args.iter().any(|arg| arg == "--json") {
        print_json(cause(error), args, console);
    }
    Outcome::Unusable
}

/// Prints the error as a JSON report of the command that `args` name.
fn print_json(message: String, args: &[OsString], console: &Console) {
    match args.iter().skip(1).filter_map(|arg| arg.to_str()).find(|arg| !arg.starts_with('-')) {
        Some("verify") => console.result(verify::json::refusal(RULE, &[Diagnostic::new(message)])),
        Some("build" | "reprint") => {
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
}

/// The first paragraph of the error, on one line.
fn cause(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.trim_start_matches("error:").split("\n\n").next().unwrap_or_default();
    cause.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Turns clap's error into a diagnostic, for a flag that was read from a config file.
pub fn diagnostic(error: &clap::Error) -> Diagnostic {
    let own = std::error::Error::source(error).and_then(|source| source.downcast_ref::<Diagnostic>());
    own.cloned().unwrap_or_else(|| {
        Diagnostic::new(cause(error)).hint("`trikit build --help` says what each flag takes")
    })
}
