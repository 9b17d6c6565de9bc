//! `trikit calibrate`.

mod interview;

use std::path::{Path, PathBuf};

use self::interview::Interview;
use super::{Console, Outcome, shell};
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::geometry::{Insets, Mm, Size, parse_lengths};
use crate::press::files::{Mode, Output, replace_file};
use crate::press::impose::{Document, Page};
use crate::press::job::Sheet;
use crate::press::job::paper::{A4, DEFAULT_MARGINS, paper_name, parse_margins, parse_paper};
use crate::press::plan::printer::{Chart, Facing, Printer, Reading, Readings};
use crate::press::plan::{Flip, Method};
use crate::press::{calibration, export};
use crate::text::Wording;
use crate::world::World;

const SHEET: &str = "calibration.pdf";
const READINGS: &str = "Readings (with none, --save asks for them)";

/// Measure how your printer shifts, turns and scales a two-sided sheet
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  trikit calibrate                            write output/calibration.pdf
  trikit calibrate --save printer.toml        type in what the printed sheet shows
  trikit calibrate --save printer.toml --flip long --scales E2,D11,E3,D12 --rulers 150,199
  trikit calibrate --printer printer.toml     a corrected sheet, to confirm or refine")]
pub struct Args {
    /// Where calibration.pdf goes
    #[arg(short, long, value_name = "DIR", default_value = "output")]
    out: PathBuf,
    /// a4, letter, legal, a3, … or a size
    #[arg(long, value_name = "NAME|WxH", default_value = "a4", value_parser = parse_paper)]
    paper: Size,
    /// One length, or top, right, bottom and left [default: 7mm]
    #[arg(long, value_name = "LEN[,LEN,LEN,LEN]", value_parser = parse_margins, allow_hyphen_values = true)]
    margin: Option<Insets>,
    /// How you will print the cards
    #[arg(long, default_value = "duplex", ignore_case = true)]
    method: Method,
    /// The edge to ask the printer for; with --save, the word in the ring where the dot shows
    #[arg(long, ignore_case = true)]
    flip: Option<Flip>,
    /// en, ru, or a folder with your own translation
    #[arg(long, value_name = "en|ru|DIR", default_value = "en")]
    lang: PathBuf,
    /// Print the sheet with this calibration applied; with --save, refine it
    #[arg(long, value_name = "FILE")]
    printer: Option<PathBuf>,
    /// Turn the sheet's readings into a printer file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Which way the front faced as the sheet came out
    #[arg(long, ignore_case = true, requires_all = ["save", "went_in"], help_heading = READINGS)]
    came_out: Option<Facing>,
    /// Which way the front faced as the sheet went back in
    #[arg(long, ignore_case = true, requires = "came_out", help_heading = READINGS)]
    went_in: Option<Facing>,
    /// The letter and number of each scale
    #[arg(long, value_name = "TOP,RIGHT,BOTTOM,LEFT", value_parser = parse_scales)]
    #[arg(requires = "save", help_heading = READINGS)]
    scales: Option<[Reading; 4]>,
    /// The measured lengths of the two rulers
    #[arg(long, value_name = "ACROSS,DOWN", value_parser = parse_rulers)]
    #[arg(requires = "save", allow_hyphen_values = true, help_heading = READINGS)]
    rulers: Option<[Mm; 2]>,
    /// The smallest number whose line printed at each edge
    #[arg(long, value_name = "TOP,RIGHT,BOTTOM,LEFT", value_parser = parse_margins)]
    #[arg(requires = "save", allow_hyphen_values = true, help_heading = READINGS)]
    edges: Option<Insets>,
}

fn parse_scales(text: &str) -> Result<[Reading; 4]> {
    let readings = text.split(',').map(str::parse).collect::<Result<Vec<Reading>>>()?;
    readings.try_into().map_err(|_| {
        Diagnostic::new("the sheet has four scales")
            .hint("give top, right, bottom and left, such as D9,D9,E2,C16")
    })
}

fn parse_rulers(text: &str) -> Result<[Mm; 2]> {
    let lengths = parse_lengths(text, &[','])?.try_into();
    lengths.map_err(|_| {
        Diagnostic::new("the sheet has two rulers").hint("give across and down, such as 150,199.5")
    })
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    if args.method == Method::Shop {
        return Err(Diagnostic::new("calibration is for your own printer, and a shop calibrates its own")
            .hint("leave out --method shop"));
    }
    let world = &World::default();
    let mut printer =
        args.printer.as_deref().map(|path| Printer::load(world, path)).transpose()?.unwrap_or_default();
    printer.margins = args.margin.or(printer.margins);
    let chart = Chart::new(Sheet::new(args.paper, printer.margins.unwrap_or(DEFAULT_MARGINS))?)?;
    match &args.save {
        Some(path) => save(world, &args, path, &chart, printer, console)?,
        None => write_sheet(world, &args, &chart, printer, console)?,
    }
    world.take_warnings().iter().for_each(|warning| console.warn(warning));
    Ok(Outcome::Success)
}

fn write_sheet(world: &World, args: &Args, chart: &Chart, printer: Printer, console: &Console) -> Result<()> {
    let words = Wording::load(world, &args.lang)?;
    words.warnings.iter().for_each(|warning| console.warn(warning));
    let design = Design::plain(words);
    let (by_hand, command) = (args.method == Method::ManualDuplex, args.saving_command());
    let document = Document {
        name: "calibration".into(),
        title: design.words.text("calibration.title").into(),
        language: design.words.code().into(),
        pages: calibration::pages(&design, chart, &printer.correction, by_hand, &command)
            .map(Page::new)
            .into(),
        bookmarks: Vec::new(),
        duplex: (args.method == Method::Duplex).then(|| args.flip.or(printer.flip).unwrap_or_default()),
    };
    let path = args.out.join(SHEET);
    let output = Output::open(world, &args.out, &[SHEET], Mode::Write)?;
    output.write(SHEET, &export::pdf(&document)?)?;
    output.commit_unlisted()?.warnings.iter().for_each(|warning| console.warn(warning));
    let how = match args.method {
        Method::Duplex => "Print it on both sides, at actual size, and follow its steps.",
        Method::ManualDuplex => "Print page 1 at actual size, and follow its steps.",
        _ => "Print it at actual size. Your method prints one side, so only the rulers and edges matter.",
    };
    console.say(format_args!("Wrote {}\n{how} Then run:\n  {command}", path.display()));
    Ok(())
}

fn save(
    world: &World,
    args: &Args,
    path: &Path,
    chart: &Chart,
    printer: Printer,
    console: &Console,
) -> Result<()> {
    let unsound = |_| {
        Diagnostic::new("this exists and is not a sound printer file, so it is left alone")
            .in_file(path)
            .hint("save under another name, or delete it first")
    };
    let former = world
        .exists(path)
        .then(|| world.text(path))
        .transpose()
        .map_err(unsound)?
        .filter(|file| !file.text.is_empty());
    world.take_warnings().iter().for_each(|warning| console.warn(warning));
    let former_printer = former.clone().map(Printer::parse).transpose().map_err(unsound)?.unwrap_or_default();
    let given = Readings {
        flip: None,
        reload: args.came_out.zip(args.went_in).map(<[Facing; 2]>::from),
        scales: args.scales,
        rulers: args.rulers,
        margins: args.edges,
    };
    let readings = if given == Readings::default() {
        Interview::new(std::io::stdin().lock(), console).readings(chart, args.method)?
    } else {
        Readings { flip: args.flip, ..given }
    };
    let mut warnings = Vec::new();
    let refined =
        readings.refine(chart, Printer { flip: args.flip.or(printer.flip), ..printer }, &mut warnings)?;
    // With --printer, the sheet bore that whole correction, so the readings refine all of it.
    let refined = readings.applied_to(
        if args.printer.is_some() {
            Printer { correction: printer.correction, ..former_printer }
        } else {
            former_printer
        },
        refined,
    );
    // The file must read back, and its margins must leave room to print in.
    Sheet::new(args.paper, refined.margins.unwrap_or(DEFAULT_MARGINS))?;
    let is_new = former.is_none();
    let saved = refined.saved_over(former)?;
    Printer::parse(Source { path: path.to_owned(), text: saved.text.clone() })
        .map_err(|error| Diagnostic::new(error.message))?;
    if is_new || !saved.changes.is_empty() {
        replace_file(path, saved.text.as_bytes())?;
    }

    warnings.iter().for_each(|warning| console.warn(warning));
    let method = args.method_flag();
    console.say(format_args!("Saved {}: {}.", path.display(), summary(&refined)));
    saved.changes.iter().for_each(|change| console.say(format_args!("  {change}")));
    if !is_new {
        console.say(if saved.changes.is_empty() {
            "  Nothing has changed."
        } else {
            "  All else is as it was."
        });
    }
    console.say(format_args!(
        "Build with it:\n  trikit build --printer {}{}{method}",
        shell::argument(path),
        args.paper_flag()
    ));
    Ok(())
}

fn summary(printer: &Printer) -> String {
    let correction = printer.correction;
    let moved = |by: Mm, ways: [&str; 2]| format!("{} mm {}", by.abs(), ways[usize::from(by >= Mm::ZERO)]);
    let across = moved(correction.back_offset[0], ["left", "right"]);
    let down = moved(correction.back_offset[1], ["up", "down"]);
    let [wide, tall] = correction.stretch.map(|stretch| 100.0 / stretch);
    format!(
        "backs will move {across} and {down} and turn {:.2}°; the printer prints {wide:.1}% wide and {tall:.1}% tall",
        correction.back_rotation.abs()
    )
}

impl Args {
    /// Repeats all that the sheet's measures depend on.
    fn saving_command(&self) -> String {
        let file = self.printer.as_deref().map_or_else(|| "printer.toml".into(), shell::argument);
        let mut command =
            format!("trikit calibrate --save {file}{}{}", self.paper_flag(), self.method_flag());
        if let Some(Insets { top, right, bottom, left }) = self.margin {
            command += &format!(" --margin {top},{right},{bottom},{left}");
        }
        if self.printer.is_some() {
            command += &format!(" --printer {file}");
        }
        command
    }

    fn paper_flag(&self) -> String {
        match paper_name(self.paper) {
            _ if self.paper == A4 => String::new(),
            Some(name) => format!(" --paper {}", name.to_lowercase()),
            None => format!(" --paper {}x{}", self.paper.width, self.paper.height),
        }
    }

    fn method_flag(&self) -> String {
        let value =
            clap::ValueEnum::to_possible_value(&self.method).filter(|_| self.method != Method::Duplex);
        value.map(|value| format!(" --method {}", value.get_name())).unwrap_or_default()
    }
}
