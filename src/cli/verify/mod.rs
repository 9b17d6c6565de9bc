//! `trikit verify`.

pub(super) mod json;
mod text;

use std::path::PathBuf;

use super::{Console, Outcome};
use crate::diagnostic::Result;
use crate::kit::{self, Examined};

/// Test that a kit's group tables are complementary
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  trikit verify --kit large\n  trikit verify --kit tables.csv --json")]
pub struct Args {
    /// small, large, nine, or a .toml, .csv or .txt file
    #[arg(long, value_name = "NAME|FILE", default_value = "small", value_hint = clap::ValueHint::FilePath)]
    kit: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: Console) -> Result<Outcome> {
    let Examined { report, warnings, .. } = match kit::examine(&args.kit) {
        Ok(examined) => examined,
        Err(mut problems) => {
            if args.json {
                console.result(json::refusal("input", &problems));
            }
            let last = problems.pop().expect("a refusal has a cause");
            problems.iter().for_each(|problem| console.error(problem));
            return Err(last);
        }
    };
    warnings.iter().for_each(|warning| console.warn(warning));
    let is_sound = report.faults.is_empty();
    if args.json {
        console.result(json::report(&report, &warnings));
    } else if is_sound {
        console.say(text::findings(&report) + &text::verdict(&report));
    } else {
        console.say(text::findings(&report).trim_end().to_owned() + "\n");
        console.result(text::faults(&report) + &text::verdict(&report));
    }
    Ok(if is_sound { Outcome::Success } else { Outcome::FoundFaults })
}
