//! Runs `trikit check`, and prints the faults that it finds in a built folder, as text or as JSON.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::console::{Style, counted};
use super::json_diagnostics::JsonWarning;
use super::progress::Bar;
use super::{Console, Outcome};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, visible};
use crate::press::check::{Fault, Report, Rule, check};
use crate::press::files::{Manifest, read_listed};

/// Read the built files back, and tell whether they will print right
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  trikit check output
  trikit check output --json

The exit status is 0 if all is well, 1 if a file has a fault, and 2 if the manifest cannot be read.")]
pub struct Args {
    /// A folder that `trikit build` wrote
    dir: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let diagnostics = &Diagnostics::default();
    let files = &|path: &str| read_listed(&args.dir, path);
    let checked = Manifest::read(&args.dir).and_then(|manifest| {
        check(files, &manifest, &Bar::new(console, "Reading pages", 250), diagnostics)
            .map_err(|error| error.in_file(args.dir.join(Manifest::FILE_NAME)))
    });
    if let Err(error) = &checked
        && args.json
    {
        let file = Manifest::FILE_NAME.into();
        let message = error.message.clone();
        console.result(json(&[Fault { rule: Rule::Manifest, file, page: None, message }], &[], &[]));
    }
    let report = checked?;
    console.report(diagnostics);
    if args.json {
        console.result(json(&report.errors, &report.notes, &diagnostics.warnings()));
    } else {
        print_text(&report, console);
    }
    Ok(if report.errors.is_empty() { Outcome::Success } else { Outcome::FoundFaults })
}

/// Writes the JSON report. Each warning is repeated among the notes, where existing scripts look for it.
pub fn json(errors: &[impl Serialize], notes: &[String], warnings: &[Diagnostic]) -> String {
    let notes: Vec<_> = notes.iter().chain(warnings.iter().map(|warning| &warning.message)).collect();
    let warnings = JsonWarning::all(warnings);
    let mut report =
        json!({ "ok": errors.is_empty(), "errors": errors, "notes": notes, "warnings": warnings });
    report.sort_all_objects();
    format!("{report:#}")
}

fn print_text(report: &Report, console: &Console) {
    let red = Style::Red;
    let green = Style::Green;
    let bold = Style::Bold;
    for Fault { rule, file, page, message } in &report.errors {
        let page = page.map(|page| format!(", page {page}")).unwrap_or_default();
        console.result(format_args!("{bold}{}{page}:{bold:#} {message} {red}[{rule}]{red:#}", visible(file)));
    }
    for note in &report.notes {
        console.say(format_args!("note: {note}"));
    }
    let mut read = format!("{} of {}", counted(report.pages, "page"), counted(report.files, "file"));
    if report.pictures > 0 {
        read += &format!(", and in the checksums of {}", counted(report.pictures, "other file"));
    }
    match report.errors.len() {
        0 if report.files == 0 => {
            console.say("No file is missing or changed. To have the pages checked, build with --format pdf.")
        }
        0 => console.say(format_args!("{green}No faults{green:#} in {read}.")),
        faults => console.say(format_args!(
            "{red}{}{red:#} in {read}. Building again replaces the files.",
            counted(faults, "fault")
        )),
    }
}
