//! Runs `trikit calibrate`, which writes the calibration sheet, or with `--save` turns what the user read
//! off the printed sheet into a printer file.

mod interview;
pub(super) mod json;
mod saving;

use std::path::PathBuf;

use super::{Console, Outcome};
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::geometry::{Insets, Mm, Size, Units, parse_lengths};
use crate::press::files::{Folder, Mode};
use crate::press::impose::{Document, Page};
use crate::press::job::Sheet;
use crate::press::job::paper::{
    A4, DEFAULT_MARGINS, parse_insets, parse_margins, parse_paper, typed_paper, usual_units,
};
use crate::press::plan::printer::{Chart, Facing, Printer, Reading};
use crate::press::plan::{Flip, Method, choice_name};
use crate::press::{calibration, export};
use crate::shell;
use crate::text::Wording;
use crate::world::Disk;

const SHEET_FILE: &str = "calibration.pdf";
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
    /// a4, letter, legal, a3, … or a size [default: a4]
    #[arg(long, value_name = "NAME|WxH", value_parser = parse_paper)]
    paper: Option<Size>,
    /// The units of the sheet's rulers and edges [default: in on Letter, Legal and Tabloid; otherwise mm]
    #[arg(long, ignore_case = true)]
    units: Option<Units>,
    /// The printer's margin: one length, or top, right, bottom and left [default: 7mm]
    #[arg(long, value_name = "LEN[,LEN,LEN,LEN]", value_parser = parse_margins, allow_hyphen_values = true)]
    margin: Option<Insets>,
    /// How you will print the cards [default: duplex]
    #[arg(long, ignore_case = true)]
    method: Option<Method>,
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
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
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
    rulers: Option<Rulers>,
    /// The smallest number whose line printed at each edge
    #[arg(long, value_name = "TOP,RIGHT,BOTTOM,LEFT", value_parser = parse_insets)]
    #[arg(requires = "save", allow_hyphen_values = true, help_heading = READINGS)]
    edges: Option<Insets>,
}

/// What the user measured of the sheet's two rulers.
#[derive(Debug, Clone, Copy)]
struct Rulers {
    /// Across, and then down.
    lengths: [Mm; 2],
    /// The units that the user measured in, and so probably those of the sheet.
    units: Units,
}

fn parse_scales(text: &str) -> Result<[Reading; 4]> {
    let readings = text.split(',').map(str::parse).collect::<Result<Vec<Reading>>>()?;
    readings.try_into().map_err(|_| {
        Diagnostic::new("the sheet has four scales")
            .hint("give top, right, bottom and left, such as D9,D9,E2,C16")
    })
}

fn parse_rulers(text: &str) -> Result<Rulers> {
    let lengths: [Mm; 2] = parse_lengths(text, &[','])?.try_into().map_err(|_| {
        Diagnostic::new("the sheet has two rulers")
            .hint("give across and down, such as 150,199.5 or 6,7.95in")
    })?;
    let has_inch_sign = text.to_lowercase().contains(['i', '"', '″', '”', '\'']);
    // No ruler is under 20 mm long, so smaller numbers are inches.
    Ok(if lengths.iter().all(|length| (Mm(1.0)..Mm(20.0)).contains(length)) {
        Rulers { lengths: lengths.map(|length| Mm::inches(length.0)), units: Units::In }
    } else {
        Rulers { lengths, units: if has_inch_sign { Units::In } else { Units::Mm } }
    })
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let world = &Disk::default();
    let diagnostics = &Diagnostics::default();
    let done = Calibration::new(world, &args, console).and_then(|calibration| match &args.save {
        Some(path) => calibration.save(path),
        None => calibration.write_sheet(diagnostics),
    });
    console.report(diagnostics);
    let warnings = diagnostics.warnings();
    match &done {
        Ok(done) if args.json => console.result(json::report(done, &warnings)),
        Ok(done) => console.say(format_args!("{}\n  {}", done.text, done.command)),
        Err(error) if args.json => console.result(json::refusal("input", error, &warnings)),
        Err(_) => {}
    }
    done.map(|_| Outcome::Success)
}

/// The flags, with what the printer file and the defaults add to them.
struct Calibration<'a> {
    world: &'a Disk,
    args: &'a Args,
    console: &'a Console,
    printer: Printer,
    method: Method,
    chart: Chart,
}

/// What a successful run reports.
struct Done {
    /// The sheet or the printer file that was written.
    file: PathBuf,
    /// The message for the user. Its last words introduce `command`.
    text: String,
    /// The command to run next.
    command: String,
    /// The settings that were saved, after `--save`.
    printer: Option<Printer>,
}

impl<'a> Calibration<'a> {
    fn new(world: &'a Disk, args: &'a Args, console: &'a Console) -> Result<Self> {
        if args.method == Some(Method::Shop) {
            return Err(Diagnostic::new(
                "calibration is for your own printer, and a shop calibrates its own",
            )
            .hint("leave out --method shop"));
        }
        let mut printer =
            args.printer.as_deref().map(|path| Printer::load(world, path)).transpose()?.unwrap_or_default();
        printer.margins = args.margin.or(printer.margins);
        let paper = args.paper.or(printer.paper).unwrap_or(A4);
        let method = args.method.or(printer.method).unwrap_or_default();
        let sheet = Sheet::new(
            paper,
            printer.margins.unwrap_or(DEFAULT_MARGINS),
            args.units.unwrap_or(usual_units(paper)),
        )?;
        Ok(Self { world, args, console, printer, method, chart: Chart::new(sheet)? })
    }

    fn write_sheet(&self, diagnostics: &Diagnostics) -> Result<Done> {
        let args = self.args;
        let printer = self.printer;
        let mut words = Wording::load(self.world, &args.lang, diagnostics)?;
        words.units = self.chart.sheet.units;
        let design = Design::plain(words);
        let by_hand = self.method == Method::ManualDuplex;
        let command = self.saving_command();
        let document = Document {
            name: "calibration".into(),
            title: design.words.text("calibration.title").into(),
            language: design.words.code().into(),
            pages: calibration::pages(&design, &self.chart, &printer.correction, by_hand, &command)
                .map(Page::new)
                .into(),
            bookmarks: Vec::new(),
            duplex: (self.method == Method::Duplex).then(|| args.flip.or(printer.flip).unwrap_or_default()),
        };
        let file = args.out.join(SHEET_FILE);
        diagnostics.warn_all(design.fonts.warnings());
        Folder::new(self.world, &args.out, Mode::Write, diagnostics)
            .put_unlisted(SHEET_FILE, &export::pdf(&document)?)?;
        let how = match self.method {
            Method::Duplex => "Print it on both sides, at actual size, and follow its steps.",
            Method::ManualDuplex => "Print page 1 at actual size, and follow its steps.",
            _ => {
                "Print page 1 at actual size. Your method prints one side, so only the rulers and edges matter."
            }
        };
        Ok(Done { text: format!("Wrote {}\n{how} Then run:", file.display()), file, command, printer: None })
    }

    /// The command that saves this sheet's readings. It repeats every flag that the sheet depends on.
    fn saving_command(&self) -> String {
        let args = self.args;
        let sheet = self.chart.sheet;
        let file = args.printer.as_deref().map_or_else(|| "printer.toml".into(), shell::argument);
        let mut command = format!("trikit calibrate --save {file}");
        // A default needs its flag only if it overrides a printer file.
        let has_printer = args.printer.is_some();
        if sheet.size != A4 || (has_printer && args.paper.is_some()) {
            command += &format!(" --paper {}", typed_paper(sheet.size));
        }
        if self.method != Method::Duplex || (has_printer && args.method.is_some()) {
            command += &format!(" --method {}", choice_name(&self.method));
        }
        // Without `--units`, `--save` works out the sheet's units from the readings.
        if args.units.is_some() || sheet.units == Units::In {
            command += &format!(" --units {}", sheet.units.symbol());
        }
        if let Some(margins) = args.margin {
            command += &format!(" --margin {}", sheet.units.typed(<[f64; 4]>::from(margins).map(Mm), ","));
        }
        if has_printer {
            command += &format!(" --printer {file}");
        }
        command
    }
}
