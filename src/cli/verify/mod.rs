//! Runs `trikit verify`, which tests a threefold kit's group tables against the rules and describes them.

pub(super) mod json;
mod text;

use std::path::PathBuf;

use super::{Console, Outcome};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::kit::{self, Kit};
use crate::threefold::kit::Report;
use crate::world::{Disk, Encoding};

/// Test that a kit's group tables are complementary
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  trikit verify --kit large\n  trikit verify --kit tables.csv --json")]
pub struct Args {
    /// small, large, nine, or a .toml, .csv, .xlsx, .ods or .txt file
    #[arg(long, value_name = "NAME|FILE", default_value = "small", value_hint = clap::ValueHint::FilePath)]
    kit: PathBuf,
    /// The encoding of that file, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn examine(args: &Args, diagnostics: &Diagnostics) -> Result<Report> {
    match kit::read(&Disk::default(), &args.kit, args.encoding, diagnostics)? {
        Kit::Threefold(examined) => Ok(examined.report),
        Kit::Own(_) => {
            let message = "this is a folder or a kit file of your own cards, with no group tables to verify";
            let hint = "to try all its cards, run `trikit build --dry-run` with the same --kit";
            Err(Diagnostic::new(message).in_file(&args.kit).hint(hint))
        }
    }
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let diagnostics = &Diagnostics::default();
    let report = diagnostics.report(examine(&args, diagnostics));
    console.report(diagnostics);
    let Some(report) = report else {
        if args.json {
            console.result(json::refusal("input", &diagnostics.errors()));
        }
        return Ok(Outcome::Unusable);
    };
    let is_valid = report.violations.is_empty();
    if args.json {
        console.result(json::report(&report, &diagnostics.warnings()));
    } else if is_valid {
        console.say(text::findings(&report) + &text::verdict(&report));
    } else {
        console.say(text::findings(&report).trim_end().to_owned() + "\n");
        console.result(text::violations(&report) + &text::verdict(&report));
    }
    Ok(if is_valid { Outcome::Success } else { Outcome::FoundFaults })
}
