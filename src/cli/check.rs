//! `trikit check`.

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use serde_json::json;

use super::{Console, Outcome};
use crate::check::{Fault, Report, Rule, check};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::Manifest;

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

pub fn run(args: Args, console: Console) -> Result<Outcome> {
    let checked = Manifest::read(&args.dir).and_then(|manifest| {
        let report =
            check(&args.dir, &manifest).map_err(|error| error.in_file(args.dir.join(Manifest::FILE_NAME)))?;
        Ok((report, manifest.mismatches()))
    });
    let (mut report, warnings) = checked.inspect_err(|error| {
        if args.json {
            print_json(&unusable(error), console);
        }
    })?;
    warnings.iter().for_each(|warning| console.warn(warning));
    if args.json {
        report.notes.extend(warnings.into_iter().map(|warning| warning.message));
        print_json(&report, console);
    } else {
        print_text(&report, console);
    }
    Ok(if report.errors.is_empty() { Outcome::Success } else { Outcome::FoundFaults })
}

fn unusable(error: &Diagnostic) -> Report {
    let fault = Fault {
        rule: Rule::Manifest,
        file: Manifest::FILE_NAME.into(),
        page: None,
        message: error.message.clone(),
    };
    Report { errors: vec![fault], ..Report::default() }
}

fn print_json(report: &Report, console: Console) {
    let object = json!({ "ok": report.errors.is_empty(), "errors": report.errors, "notes": report.notes });
    console.result(format_args!("{object:#}"));
}

fn print_text(report: &Report, console: Console) {
    let [red, green] = [AnsiColor::Red, AnsiColor::Green].map(|color| color.on_default().bold());
    let bold = Style::new().bold();
    for Fault { rule, file, page, message } in &report.errors {
        let page = page.map(|page| format!(", page {page}")).unwrap_or_default();
        console.result(format_args!(
            "{bold}{}{page}:{bold:#} {message} {red}[{rule}]{red:#}",
            file.escape_debug()
        ));
    }
    report.notes.iter().for_each(|note| console.say(format_args!("note: {note}")));
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let read = format!("{} of {}", counted(report.pages, "page"), counted(report.files, "file"));
    match report.errors.len() {
        0 if report.files == 0 => {
            console.say("No file is missing. To have the pages checked, build with --format pdf.")
        }
        0 => console.say(format_args!("{green}No faults{green:#} in {read}.")),
        faults => console.say(format_args!(
            "{red}{}{red:#} in {read}. Building again replaces the files.",
            counted(faults, "fault")
        )),
    }
}
