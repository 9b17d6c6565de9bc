//! Runs `trikit reprint`: repeats the build of a folder, for some of its cards and sheets.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::config::{COMMAND_NAME, MergedFlags};
use super::recipe::Replay;
use super::{Failure, Run, json, summary};
use crate::cli::console::{Style, counted};
use crate::cli::json_diagnostics::JsonError;
use crate::cli::{Console, Outcome};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, visible};
use crate::finder::pages_in_words;
use crate::piece::SheetName;
use crate::press::build::{Reprinted, Wish, reprint};
use crate::press::files::Manifest;
use crate::press::impose::Stock;
use crate::press::plan::{BackOrder, HomeMethod, choice_name};
use crate::world::Disk;

/// No piece has more sheets.
const MOST_SHEETS: usize = 20_000;

/// Print spoiled or changed cards and sheets again, with the settings that built them
#[derive(Debug, clap::Args)]
#[command(
    group = clap::ArgGroup::new("what").args(["cards", "sheets", "since"]).required(true).multiple(true),
    after_help = "Examples:
  trikit reprint --cards 2:4R,3:1Y         deck 2's red 4 and deck 3's yellow 1
  trikit reprint --cards \"Harbour*3\"       three of one of your own cards
  trikit reprint --sheets cards:2,field:3  whole sheets, by their printed names
  trikit reprint --since printed           what has changed since the build in printed/"
)]
pub struct Args {
    /// A folder that `trikit build` wrote. It gets reprint.pdf
    #[arg(default_value = "output")]
    dir: PathBuf,
    /// Cards by name, or as 2:4R for deck 2's red 4; NAME*3 prints three
    #[arg(long, value_name = "LIST")]
    cards: Vec<String>,
    /// Sheets by the names that are printed on them, such as cards:2,field:3 or field:1-4
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = parse_sheets)]
    sheets: Vec<Vec<SheetName>>,
    /// The cards that are new or changed since an older build. Name its folder or its manifest
    #[arg(long, value_name = "OLD")]
    since: Option<PathBuf>,
    /// Where the kit is now. This also accepts a kit that has changed since the build
    #[arg(long, value_name = "FILE")]
    kit: Option<PathBuf>,
    /// The folder that the kit may read files from [default: the kit's own]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

fn parse_sheets(text: &str) -> Result<Vec<SheetName>> {
    let read = || {
        let (piece, numbers) = text.rsplit_once(':')?;
        let (first, last) = numbers.split_once(['-', '–']).unwrap_or((numbers, numbers));
        let first: usize = first.trim().parse().ok()?;
        let last = last.trim().parse().ok().filter(|last| (first..=MOST_SHEETS).contains(last))?;
        let piece: std::sync::Arc<str> = piece.trim().to_lowercase().into();
        Some((first..=last).map(|number| SheetName { piece: piece.clone(), number }).collect())
    };
    read().ok_or_else(|| {
        Diagnostic::new(format!("`{text}` is not the name of a sheet"))
            .hint("write it as it stands on the sheet, such as cards:2 or field:3")
    })
}

pub fn run(args: Args, console: &Console) -> Outcome {
    let disk = &Disk::default();
    let diagnostics = &Diagnostics::default();
    let sheets = &args.sheets.concat();
    let inputs = args.flags(disk, sheets).and_then(|flags| Ok((flags, args.other_build()?)));
    let (flags, other) = match inputs {
        Ok(inputs) => inputs,
        Err(error) => {
            console.error(&error);
            if args.json {
                console.result(json::refusal(JsonError::all("input", &[error]), &[]));
            }
            return Outcome::Unusable;
        }
    };
    let run = Run { disk, args: &flags.args, diagnostics, console };
    let since = other.as_ref().map(|(path, other)| other.cards().map_err(|error| error.in_file(path)));
    let written = since.transpose().map_err(Failure::Input).and_then(|since| {
        let original = flags.original().expect("the flags are replayed");
        let wish = Wish { cards: &args.cards, sheets, since };
        run.write(&flags, |job, request, sink| {
            reprint(disk, job, request, (&original, &wish), sink, diagnostics)
        })
    });
    match written {
        Ok((reprinted, kept)) if args.json => run.report_json(&reprinted.summary, &kept),
        Ok((reprinted, _)) => run.report_text(what_to_print(&args.dir, &reprinted, &diagnostics.notes())),
        Err(failure) => run.report_failure(failure),
    }
}

impl Args {
    /// The flags of the build that made what is asked for.
    fn flags(&self, disk: &Disk, sheets: &[SheetName]) -> Result<MergedFlags> {
        let manifest = Manifest::read(&self.dir)?;
        let recipe = || {
            let mut files = Vec::new();
            if !self.cards.is_empty() || self.since.is_some() {
                manifest.cards()?;
                files = manifest.card_files();
            }
            for sheet in sheets {
                files.push(manifest.sheet(sheet)?.0);
            }
            let recipe = manifest.recipe_of(files[0])?;
            if let Some(other) = files.iter().find(|file| manifest.recipe_of(file) != Ok(recipe)) {
                let message = format!("{} and {} were built with different flags", files[0].path, other.path);
                return Err(Diagnostic::new(message).hint("reprint one piece, print it, and then the other"));
            }
            Ok(recipe.clone())
        };
        let recipe = recipe().map_err(|error| error.in_file(&self.dir))?;

        let mut line = ["trikit", COMMAND_NAME, "--format=pdf"].map(OsString::from).to_vec();
        line.extend(self.json.then(|| "--json".into()));
        for (flag, path) in
            [("--out=", Some(&self.dir)), ("--kit=", self.kit.as_ref()), ("--root=", self.root.as_ref())]
        {
            line.extend(path.map(|path| OsString::from_iter([flag.as_ref(), path.as_os_str()])));
        }
        Replay::new(&self.dir, manifest, recipe).merge(disk, &line, Vec::new(), None)
    }

    fn other_build(&self) -> Result<Option<(&Path, Manifest)>> {
        let Some(path) = &self.since else { return Ok(None) };
        let manifest = if path.is_file() { Manifest::read_file(path) } else { Manifest::read(path) };
        Ok(Some((path, manifest?)))
    }
}

fn what_to_print(folder: &Path, Reprinted { summary, parts }: &Reprinted, notes: &[String]) -> String {
    let Some(first) = summary.files.first() else {
        return "Nothing to print: no card is new or has changed.".to_owned();
    };
    let bold = Style::Bold;
    let path = folder.join(&first.path);
    let mut lines = vec![format!("{bold}Wrote {}: {}{bold:#}", path.display(), summary::totals(summary))];
    lines.extend(notes.iter().map(|note| visible(note)));
    lines.push(String::new());
    for (printout, (pages, sheets)) in summary.printouts.iter().zip(parts) {
        let contents = match sheets[..] {
            [] => counted(printout.lots.iter().map(|lot| lot.count).sum(), "card"),
            _ => Vec::from_iter(sheets.iter().map(SheetName::to_string)).join(", "),
        };
        let stock = match printout.stock {
            _ if summary.plan.target.shop().is_some() => "",
            Stock::Card => ", on card",
            Stock::Paper => ", on paper",
        };
        lines.push(format!("  {}{stock}: {contents}", pages_in_words(&Vec::from_iter(pages.clone()))));
    }
    let Some(home) = summary.plan.target.home() else { return lines.join("\n") };
    let edge = choice_name(&home.flip);
    let sides = if summary.printouts.iter().all(|printout| !printout.two_sided) {
        "Print it one-sided".to_owned()
    } else if home.method == HomeMethod::ManualDuplex {
        let order = if home.back_order == BackOrder::Reversed { "last" } else { "first" };
        format!(
            "Print it, turn the stack over on the {edge} edge, and print reprint-backs.pdf, {order} sheet first"
        )
    } else {
        format!("Print it two-sided, flipped on the {edge} edge")
    };
    lines.push(String::new());
    lines.push(format!("{sides}. Print at 100% (actual size), never \"fit to page\"."));
    if let Some(file) = summary.files.iter().rfind(|file| file.path.contains('/')) {
        let (machine_folder, _) = file.path.split_once('/').unwrap_or_default();
        lines.push(format!("The cutting machine's files are {machine_folder}/reprint-*."));
    }
    lines.extend(summary::correction(&summary.plan));
    lines.join("\n")
}
