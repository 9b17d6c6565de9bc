//! `trikit build`.

mod progress;
mod summary;
mod watch;

use std::path::PathBuf;

use self::progress::Bar;
use super::{Console, Outcome};
use crate::build::{Format, Request, build};
use crate::diagnostic::Result;
use crate::kit::{self, Refusal};
use crate::plan::Options;
use crate::text::Wording;

const EXAMPLES: &str = "\
A length is 45, 45mm, 4.5cm, 1.75in or 12pt.

Examples:
  trikit build                                   the whole kit, for a two-sided A4 printer
  trikit build --paper letter --method fold      for a printer that prints one side only
  trikit build --printer printer.toml            corrected by a saved calibration
  trikit build --decks 2                         one spoiled sheet again
  trikit build cards box --card-size poker       poker cards, and a box for them
  trikit build --kit kit.toml --watch            again whenever your kit changes
  trikit build --vendor drivethrucards -o shop   files to send to a print shop";

/// Write the kit's files, ready to print
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "output")]
    out: PathBuf,
    /// small, large, nine, or a .toml, .csv or .txt file
    #[arg(long, value_name = "NAME|FILE", default_value = "small")]
    kit: PathBuf,
    /// Build a kit in which a deck lacks its inverse
    #[arg(long)]
    allow_unpaired: bool,
    /// en, ru, or a folder with your own translation
    #[arg(long, value_name = "en|ru|DIR", default_value = "en")]
    lang: PathBuf,
    /// The kinds of file to write
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "pdf,svg", ignore_case = true)]
    format: Vec<Format>,
    /// Build again whenever the kit file, its art or another input changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args, console: Console) -> Result<Outcome> {
    if args.watch { watch::watch(&args, console) } else { run_once(&args, console) }
}

fn run_once(args: &Args, console: Console) -> Result<Outcome> {
    let loaded = match kit::load(&args.kit, args.allow_unpaired) {
        Ok(loaded) => loaded,
        Err(Refusal::Faulty(faults)) => {
            faults.iter().for_each(|fault| console.error(fault));
            return Ok(Outcome::FoundFaults);
        }
        Err(Refusal::Unreadable(mut errors)) => {
            let last = errors.pop().expect("a refusal has a cause");
            errors.iter().for_each(|error| console.error(error));
            return Err(last);
        }
    };
    let words = Wording::load(&args.lang)?;
    let request = Request {
        kit: loaded.kit,
        words,
        options: &args.options,
        formats: &args.format,
        directory: &args.out,
    };
    let report = build(request, &Bar::new(console))?;
    loaded.warnings.iter().chain(&report.warnings).for_each(|warning| console.warn(warning));
    console.say(summary::summary(&report, &args.out));
    Ok(Outcome::Success)
}
