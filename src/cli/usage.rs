//! A command line that could not be parsed.

use std::ffi::OsString;

use serde_json::json;

use super::{Console, verify};
use crate::diagnostic::Diagnostic;

const RULE: &str = "usage";

/// Prints the error or the help. A script that asked for JSON gets its object too.
pub fn report(error: &clap::Error, args: &[OsString]) {
    let _ = error.print();
    if !error.use_stderr() || !args.iter().any(|arg| arg == "--json") {
        return;
    }
    let text = error.to_string();
    let cause = text.trim_start_matches("error:").split("\n\n").next().unwrap_or_default();
    let message = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    let console = Console { quiet: false };
    match args.iter().skip(1).filter_map(|arg| arg.to_str()).find(|arg| !arg.starts_with('-')) {
        Some("verify") => console.result(verify::json::refusal(RULE, &[Diagnostic::new(message)])),
        Some("check") => {
            let fault = json!({ "rule": RULE, "file": null, "page": null, "message": message });
            console.result(format_args!("{:#}", json!({ "ok": false, "errors": [fault], "notes": [] })));
        }
        _ => {}
    }
}
