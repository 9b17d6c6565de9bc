//! Runs `trikit build`: reads the kit, makes a job of it, has the press write it, and reports the result.

mod config;
mod flags;
pub(super) mod json;
mod reach;
mod recipe;
pub(super) mod reprint;
mod rows;
mod summary;
mod watch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use self::config::MergedFlags;
use self::flags::{FILES, PIECES, PressFlags};
use super::json_diagnostics::JsonError;
use super::progress::Bar;
use super::{Console, Outcome};
use crate::design::DesignOptions;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::finder::{Backs, parse_pages};
use crate::geometry::{Mm, parse_small_length};
use crate::kit::{self, Choices, Kit, Refusal};
use crate::own_cards::{ArtFit, Edition, Variable, art_bleed};
use crate::press::build::{Original, Request, Summary, build};
use crate::press::export::Format;
use crate::press::files::{Folder, Mode, Sink};
use crate::press::job::Job;
use crate::press::plan::Options;
use crate::strategy::{GridChoices, PerSheet};
use crate::table::RowRanges;
use crate::text::Wording;
use crate::threefold::kit::{Look, Violation};
use crate::world::{Disk, Encoding};

const FIRST_EXAMPLES: &str = "\
Examples:
  trikit build                                the threefold kit
  trikit build --kit game.pdf --method fold   a game that you downloaded, for a one-sided printer
  trikit build --kit my-game                  a game of your own
  trikit build --method shop -o shop          files for a print shop";

const EXAMPLES: &str = "\
A length is 45, 45mm, 4.5cm, 1.75in or 12pt.

Examples:
  trikit build                                   the whole kit, for a two-sided A4 printer
  trikit build --paper letter --method fold      for a printer that prints one side only
  trikit build --printer printer.toml            corrected by a saved calibration
  trikit build --copies 12,booklet=1,grids=1     for a class
  trikit build cards --cutter silhouette         for a cutting machine
  trikit build --kit game.pdf --paper letter     a game that you downloaded
  trikit build strategy                          only the pen game, with its rules
  trikit build cards box --card-size poker       poker cards, and a box for them
  trikit build --kit kit.toml --watch            again whenever your kit changes
  trikit build --kit scans --art-bleed 3mm       a folder of finished pictures
  trikit build --sheet sra3 --copies 6 -o shop   imposed for a copy shop
  trikit build --vendor drivethrucards -o shop   files to send to a print shop";

/// `-h` shows only the flags that a first build needs, which are those without a heading.
fn hide_unless_basic(flag: clap::Arg) -> clap::Arg {
    let has_heading = flag.get_help_heading().is_some();
    flag.hide_short_help(has_heading)
}

/// Write the kit's files, ready to print
#[derive(Debug, clap::Args)]
#[command(after_help = FIRST_EXAMPLES, after_long_help = EXAMPLES, mut_args = hide_unless_basic)]
pub struct Args {
    #[command(flatten)]
    press: PressFlags,
    /// en, ru, or a folder with your own translation. A game of your own takes any language code [default: en]
    #[arg(long, value_name = "CODE|DIR")]
    lang: Option<PathBuf>,
    /// small, large, nine; a .pdf, .toml, .csv, .xlsx, .ods or .txt file; or a folder of card pictures
    #[arg(long, value_name = "NAME|FILE|FOLDER", default_value = "small")]
    kit: PathBuf,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "output")]
    out: PathBuf,

    /// The kinds of file to write
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "pdf,svg", ignore_case = true, help_heading = FILES)]
    format: Vec<Format>,
    /// Build again whenever the kit file, its art or another input changes
    #[arg(long, help_heading = FILES)]
    watch: bool,
    /// Say what would be written or refused, and write nothing
    #[arg(long, help_heading = FILES)]
    dry_run: bool,
    /// Go on with a warning when a card cannot print as it was designed
    #[arg(long, help_heading = FILES)]
    draft: bool,
    /// The folder that the kit may read files from [default: the kit's own]
    #[arg(long, value_name = "DIR", env = "TRIKIT_ROOT", hide_env_values = true, help_heading = FILES)]
    root: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long, help_heading = FILES)]
    json: bool,
    /// The encoding of the file given to --kit, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "LABEL", help_heading = FILES)]
    encoding: Option<Encoding>,
    /// A file of saved flags, such as paper = "letter" [default: trikit.toml, if there is one]
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    config: Option<PathBuf>,
    /// Pass over trikit.toml
    #[arg(long, conflicts_with = "config", help_heading = FILES)]
    no_config: bool,

    /// A built-in design of the threefold cards and their field
    #[arg(long, default_value = "classic", ignore_case = true, help_heading = PIECES)]
    look: Look,
    /// The pages of a PDF that hold its cards, such as 5-8,10 [default: all that have any]
    #[arg(long, value_name = "LIST", value_parser = parse_pages, help_heading = PIECES)]
    pages: Option<RowRanges>,
    /// Where a PDF has its backs: none, duplex, duplex-short, fold, last-page, or in another file
    #[arg(long, value_name = "KIND|FILE", help_heading = PIECES)]
    backs: Option<Backs>,
    /// A variable for templates and the booklet. It may be repeated
    #[arg(long, value_name = "NAME=VALUE", help_heading = PIECES)]
    set: Vec<Variable>,
    /// How much bleed your own pictures and templates already have [default: what their size shows]
    #[arg(long, value_name = "LEN", value_parser = |text: &str| art_bleed(parse_small_length(text)?), allow_hyphen_values = true, help_heading = PIECES)]
    art_bleed: Option<Mm>,
    /// Crop a picture of another shape than its card, or show it whole
    #[arg(long, value_name = "crop|whole", help_heading = PIECES)]
    art_fit: Option<ArtFit>,
    /// Build a kit in which a deck lacks its inverse
    #[arg(long, help_heading = PIECES)]
    allow_unpaired: bool,
    /// One Strategy grid of N × N in place of the default pages
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = PIECES)]
    grid: Option<usize>,
    /// How many Strategy grids go on one side of a sheet
    #[arg(long, value_name = "N", default_value = "1", help_heading = PIECES)]
    per_sheet: PerSheet,
    /// Leave out Strategy's purchase slips
    #[arg(long, help_heading = PIECES)]
    no_slips: bool,
    /// Leave large areas unprinted
    #[arg(long, help_heading = PIECES)]
    ink_saver: bool,
    /// Set the booklet on full pages in 14 pt or more, with the guide and slips to match
    #[arg(long, help_heading = PIECES)]
    large_print: bool,
}

/// Why a build wrote nothing.
enum Failure {
    /// The tables break the rules.
    BrokenRules(Vec<Violation>),
    /// The kit or the translation cannot be understood.
    Input(Diagnostic),
    /// The press cannot lay the job out, or cannot write it.
    Build(Diagnostic),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::BrokenRules(violations) => Self::BrokenRules(violations),
            Refusal::Unreadable(error) => Self::Input(error),
        }
    }
}

/// Builds once, or under `--watch` again after each change.
///
/// `line` is the whole command line. `typed` holds its flags alone, which serve if the config file is bad.
pub fn run(typed: Args, line: &[OsString], console: &Console) -> Outcome {
    let mut is_watching = false;
    loop {
        let disk = Disk::default();
        let diagnostics = &Diagnostics::default();
        let flags = config::merge(&disk, line);
        let args = flags.as_ref().map_or(&typed, |flags| &flags.args);
        let run = Run { disk: &disk, args, diagnostics, console };
        let outcome = match &flags {
            Ok(flags) => run.build(flags),
            Err(error) => run.report_failure(Failure::Input(error.clone())),
        };
        // A config file that asked for `watch` may be broken by an edit, and that must not end the watch.
        is_watching |= args.watch;
        if !is_watching {
            return outcome;
        }
        if !watch::wait_for_change(disk, args, console) {
            return Outcome::Unusable;
        }
    }
}

impl Args {
    fn language(&self) -> &Path {
        self.lang.as_deref().unwrap_or(Path::new("en"))
    }

    fn mode(&self) -> Mode {
        if self.dry_run { Mode::DryRun } else { Mode::Write }
    }
}

impl MergedFlags {
    /// The earlier build that this one must match, if any.
    fn original(&self) -> Option<Original<'_>> {
        self.replay.as_ref().map(|it| Original {
            manifest: &it.manifest,
            recipe: &it.recipe,
            accepts_changes: it.is_overridden,
        })
    }
}

/// One build. Under `--watch`, each change starts another.
struct Run<'a> {
    disk: &'a Disk,
    args: &'a Args,
    diagnostics: &'a Diagnostics,
    console: &'a Console,
}

impl Run<'_> {
    fn build(&self, flags: &MergedFlags) -> Outcome {
        let Self { disk, args, diagnostics, console } = *self;
        console.set_quiet(flags.matches.get_flag("quiet"));
        match self.write(flags, |job, request, sink| build(disk, job, request, sink, diagnostics)) {
            Ok((summary, kept)) if args.json => self.report_json(&summary, &kept),
            Ok((summary, _)) => self.report_text(summary::summary(&summary, flags, &diagnostics.notes())),
            Err(failure) => self.report_failure(failure),
        }
    }

    /// Makes the job, and has `press` write it. Also returns the files that were moved out of the way.
    fn write<T>(
        &self,
        flags: &MergedFlags,
        press: impl FnOnce(&Job, &Request, &mut dyn Sink) -> Result<T>,
    ) -> Result<(T, Vec<String>), Failure> {
        let Self { disk, args, diagnostics, console } = *self;
        let replay = flags.replay.as_ref();
        let calibration = replay.filter(|it| it.used.contains(&"printer")).and_then(|it| it.recipe.printer);
        let options = &Options { calibration, ..args.press.options() };
        let mut job = self.job(options, flags)?;
        if let Some(original) = flags.original() {
            original.compare_cards(disk, &mut job, options, diagnostics).map_err(Failure::Build)?;
        }
        let request = Request {
            options,
            flags: &recipe::stored(disk, &flags.matches, &args.out),
            typed_flags: &recipe::typed(disk, &flags.matches),
            formats: &args.format,
            is_watched: args.watch,
            is_draft: args.draft,
            progress: &Bar::new(console, "Drawing PNG files", 1),
        };
        // Dropping the folder unlocks it, and clears up after a failed build.
        let mut folder = Folder::new(disk, &args.out, args.mode(), diagnostics);
        let result = press(&job, &request, &mut folder);
        // Freeing the artwork takes time, so another thread does it.
        rayon::spawn(move || drop(job));
        Ok((result.map_err(Failure::Build)?, std::mem::take(&mut folder.kept)))
    }

    fn report_json(&self, summary: &Summary, kept: &[String]) -> Outcome {
        let Self { diagnostics, console, .. } = *self;
        console.report(diagnostics);
        console.result(json::report(summary, kept, &diagnostics.notes(), &diagnostics.warnings()));
        Outcome::Success
    }

    fn report_text(&self, text: String) -> Outcome {
        self.console.report(self.diagnostics);
        self.console.say(text);
        Outcome::Success
    }

    fn job(&self, options: &Options, flags: &MergedFlags) -> Result<Job, Refusal> {
        let Self { disk, args, diagnostics, .. } = *self;
        let world = &reach::confine(disk, flags)?;
        let kit = kit::read(world, &args.kit, args.encoding, diagnostics)?;
        let load = if matches!(kit, Kit::Own(_)) { Wording::load_for_own_game } else { Wording::load };
        let mut words = load(world, args.language(), diagnostics)?;
        words.units = options.units(disk);
        let choices = Choices {
            pages: args.pages.clone(),
            backs: args.backs.clone(),
            edition: Edition {
                variables: args.set.clone(),
                language: args.lang.as_ref().map(|_| words.game_code().to_owned()),
            },
            design: DesignOptions { ink_saver: args.ink_saver, large_print: args.large_print },
            card_size: options.card_size,
            art_bleed: args.art_bleed,
            art_fit: args.art_fit,
            look: args.look,
            grids: GridChoices { grid: args.grid, per_sheet: args.per_sheet, no_slips: args.no_slips },
            allow_unpaired: args.allow_unpaired,
        };
        kit.job(world, words, choices, diagnostics)
    }

    fn report_failure(&self, failure: Failure) -> Outcome {
        let diagnostics = self.diagnostics;
        if !self.args.draft {
            diagnostics.refuse_misprints();
        }
        match &failure {
            Failure::BrokenRules(violations) => {
                for violation in violations {
                    diagnostics.error(violation.diagnostic.clone());
                }
            }
            Failure::Input(error) | Failure::Build(error) => diagnostics.error(error.clone()),
        }
        self.console.report(diagnostics);
        let errors = diagnostics.errors();
        if errors.iter().all(|error| error.is_misprint) {
            self.console.print_to_stderr("To see the work in progress as it is, add --draft.");
        }
        self.show_in_proof(&errors);
        let (outcome, json_errors) = match &failure {
            Failure::BrokenRules(violations) => {
                (Outcome::FoundFaults, violations.iter().map(JsonError::from).collect())
            }
            Failure::Input(_) => (Outcome::Unusable, JsonError::all("input", &errors)),
            Failure::Build(_) => (Outcome::Unusable, JsonError::all("build", &errors)),
        };
        if self.args.json {
            self.console.result(json::refusal(json_errors, &diagnostics.warnings()));
        }
        outcome
    }
}
