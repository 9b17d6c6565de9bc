//! `trikit verify`.

pub(super) mod json;
mod text;

use std::path::PathBuf;

use super::{Console, Outcome, find_kit};
use crate::diagnostic::{Diagnostic, Result};
use crate::own_cards::Asked;
use crate::threefold::kit::{self, Examined};
use crate::world::Disk;

/// Test that a kit's group tables are complementary
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  trikit verify --kit large\n  trikit verify --kit tables.csv --json")]
pub struct Args {
    /// small, large, nine, or a .toml, .csv, .xlsx, .ods or .txt file
    #[arg(long, value_name = "NAME|FILE", default_value = "small", value_hint = clap::ValueHint::FilePath)]
    kit: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let world = Disk::default();
    let examined = find_kit(&world, &args.kit).and_then(|asked| match asked {
        Asked::Other(name) => kit::examine(&world, &name),
        Asked::Own(_) => Err(vec![
            Diagnostic::new(
                "this is a folder or a kit file of your own cards, with no group tables to verify",
            )
            .in_file(&args.kit)
            .hint("to try all its cards, run `trikit build --dry-run` with the same --kit"),
        ]),
    });
    let Examined { report, warnings, .. } = match examined {
        Ok(examined) => examined,
        Err(problems) => {
            if args.json {
                console.result(json::refusal("input", &problems));
            }
            for problem in &problems {
                console.error(problem);
            }
            return Ok(Outcome::Unusable);
        }
    };
    for warning in &warnings {
        console.warn(warning);
    }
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
