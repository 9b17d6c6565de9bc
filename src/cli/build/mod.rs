//! `trikit build`.

mod config;
mod inches;
pub(super) mod json;

mod rows;
mod summary;
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;

use self::config::{Settled, settle};

use super::problem::JsonError;
use super::progress::Bar;
use super::{Console, Outcome, find_kit};
use crate::design::Manner;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::Mm;
use crate::own_cards::{self, Asked, Declared};
use crate::press::export::Format;
use crate::press::files::Mode;
use crate::press::job::Job;
use crate::press::plan::Options;
use crate::press::print::{Request, Summary, print};
use crate::strategy::GridChoices;
use crate::text::Wording;
use crate::threefold::kit::{self, Look, Refusal, Violation};
use crate::threefold::{self, Choices};
use crate::world::Disk;

const EXAMPLES: &str = "\
A length is 45, 45mm, 4.5cm, 1.75in or 12pt.

Examples:
  trikit build                                   the whole kit, for a two-sided A4 printer
  trikit build --paper letter --method fold      for a printer that prints one side only
  trikit build --printer printer.toml            corrected by a saved calibration
  trikit build --copies 6 --per-sheet 2 --mono   for a class, in black ink
  trikit build cards --cutter silhouette         for a cutting machine
  trikit build strategy                          only the pen game, with its rules
  trikit build --decks 2                         one spoiled sheet again
  trikit build cards box --card-size poker       poker cards, and a box for them
  trikit build --kit kit.toml --watch            again whenever your kit changes
  trikit build --kit scans --art-bleed 3mm       a folder of finished pictures
  trikit build --sheet sra3 --copies 6 -o shop   imposed for a copy shop
  trikit build --vendor drivethrucards -o shop   files to send to a print shop";

/// Write the kit's files, ready to print
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    /// en, ru, or a folder with your own translation
    #[arg(long, value_name = "en|ru|DIR", default_value = "en")]
    lang: PathBuf,
    /// small, large, nine; a .toml, .csv, .xlsx, .ods or .txt file; or a folder of card pictures
    #[arg(long, value_name = "NAME|FILE|FOLDER", default_value = "small")]
    kit: PathBuf,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "output")]
    out: PathBuf,

    /// The kinds of file to write
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "pdf,svg", ignore_case = true, help_heading = Options::FILES)]
    format: Vec<Format>,
    /// Build again whenever the kit file, its art or another input changes
    #[arg(long, help_heading = Options::FILES)]
    watch: bool,
    /// Do everything but write: say what would be written, and what would be refused
    #[arg(long, help_heading = Options::FILES)]
    dry_run: bool,
    /// Print the report as JSON
    #[arg(long, help_heading = Options::FILES)]
    json: bool,
    /// A file of saved flags, such as paper = "letter" [default: trikit.toml, if there is one]
    #[arg(long, value_name = "FILE", help_heading = Options::FILES)]
    config: Option<PathBuf>,
    /// Pass over trikit.toml
    #[arg(long, conflicts_with = "config", help_heading = Options::FILES)]
    no_config: bool,

    /// A built-in design of the threefold cards and their field
    #[arg(long, default_value = "classic", ignore_case = true, help_heading = Options::PIECES)]
    look: Look,
    /// How much bleed your own pictures and templates already have [default: 0]
    #[arg(long, value_name = "LEN", value_parser = Declared::parse_art_bleed, allow_hyphen_values = true, help_heading = Options::PIECES)]
    art_bleed: Option<Mm>,
    /// Build a kit in which a deck lacks its inverse
    #[arg(long, help_heading = Options::PIECES)]
    allow_unpaired: bool,
    #[command(flatten)]
    grids: GridChoices,
    #[command(flatten, next_help_heading = Options::PIECES)]
    manner: Manner,
}

/// Why a build wrote nothing.
enum Failure {
    /// The tables break the rules.
    Faulty(Vec<Violation>),
    /// The kit or the translation cannot be understood.
    Input(Vec<Diagnostic>),
    Build(Diagnostic),
}

/// `typed` is what `line`, the whole command line, says by itself.
pub fn run(typed: Args, line: &[OsString], console: &Console) -> Outcome {
    let mut is_watching = false;
    loop {
        let world = Disk::default();
        let settled = settle(&world, line);
        let (args, outcome) = match &settled {
            Ok(settled) => (&settled.args, run_once(&world, settled, console)),
            Err(error) => {
                (&typed, refuse(&world, &typed, &Failure::Input(vec![error.clone()]), &[], console))
            }
        };
        is_watching |= args.watch;
        if !is_watching {
            return outcome;
        } else if !watch::wait_for_change(world, args, console) {
            return Outcome::Unusable;
        }
    }
}

impl Args {
    fn mode(&self) -> Mode {
        if self.dry_run { Mode::DryRun } else { Mode::Write }
    }

    fn job(&self, world: &Disk) -> Result<Job, Failure> {
        let words = || {
            let mut words = Wording::load(world, &self.lang).map_err(|error| Failure::Input(vec![error]))?;
            words.units = self.options.units(world);
            Ok(words)
        };
        let card_size = self.options.card_size;
        let art_bleed = self.art_bleed;
        let (job, warnings) = match find_kit(world, &self.kit).map_err(Failure::Input)? {
            Asked::Own(game) => {
                let idle =
                    (self.look != Look::Classic).then_some("--look").into_iter().chain(self.grids.flags());
                let warnings =
                    idle.map(|flag| Diagnostic::new(format!("{flag} does nothing for a game of your own")));
                (
                    own_cards::job(world, *game, words()?, self.manner, card_size, art_bleed),
                    warnings.collect(),
                )
            }
            Asked::Other(name) => {
                let loaded =
                    kit::load(world, &name, self.allow_unpaired).map_err(|refusal| match refusal {
                        Refusal::Faulty(violations) => Failure::Faulty(violations),
                        Refusal::Unreadable(errors) => Failure::Input(errors),
                    })?;
                let choices = Choices { grids: self.grids, look: self.look, card_size, art_bleed };
                (threefold::job(world, loaded.kit, words()?, self.manner, choices), loaded.warnings)
            }
        };
        let job = job.map_err(Failure::Input)?;
        Ok(Job { warnings: [warnings, job.warnings].concat(), ..job })
    }

    fn build(&self, world: &Disk, console: &Console) -> Result<Summary, Failure> {
        let job = self.job(world)?;
        let request = Request {
            options: &self.options,
            formats: &self.format,
            directory: &self.out,
            mode: self.mode(),
            is_watched: self.watch,
        };
        print(world, job, &request, &Bar::new(console, "Drawing PNG files", 1)).map_err(Failure::Build)
    }
}

fn run_once(world: &Disk, settled: &Settled, console: &Console) -> Outcome {
    let args = &settled.args;
    console.set_quiet(settled.is_quiet);
    let built = args.build(world, console);
    let mut warnings = settled.warnings.clone();
    warnings.extend(built.iter().flat_map(|summary| summary.warnings.clone()));
    for warning in &warnings {
        console.warn(warning);
    }
    match built {
        Ok(summary) if args.json => console.result(json::report(&summary, &warnings)),
        Ok(summary) => console.say(summary::summary(&summary, settled)),
        Err(failure) => return refuse(world, args, &failure, &warnings, console),
    }
    Outcome::Success
}

fn refuse(
    world: &Disk,
    args: &Args,
    failure: &Failure,
    warnings: &[Diagnostic],
    console: &Console,
) -> Outcome {
    let (outcome, errors, for_scripts): (_, Vec<&Diagnostic>, _) = match failure {
        Failure::Faulty(violations) => {
            let errors = violations.iter().map(|violation| &violation.diagnostic).collect();
            (Outcome::FoundFaults, errors, violations.iter().map(JsonError::from).collect())
        }
        Failure::Input(errors) => {
            (Outcome::Unusable, errors.iter().collect(), JsonError::all("input", errors))
        }
        Failure::Build(error) => {
            (Outcome::Unusable, vec![error], JsonError::all("build", std::slice::from_ref(error)))
        }
    };
    for error in &errors {
        console.error(error);
    }
    watch::show_in_proof(world, args, &errors, console);
    if args.json {
        console.result(json::refusal(for_scripts, warnings));
    }
    outcome
}
