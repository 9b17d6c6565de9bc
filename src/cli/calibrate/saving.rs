//! Turns the readings of the calibration sheet into a printer file, for `trikit calibrate --save`.

use std::path::Path;

use super::interview::Interview;
use super::{Calibration, Done, Rulers};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::geometry::{Insets, Mm, Units};
use crate::press::files::replace_file;
use crate::press::job::Sheet;
use crate::press::job::paper::DEFAULT_MARGINS;
use crate::press::plan::printer::{Chart, Facing, Printer, Readings};
use crate::shell;
use crate::world::World;

impl Calibration<'_> {
    pub(super) fn save(&self, path: &Path) -> Result<Done> {
        let world = self.world;
        let args = self.args;
        let printer = self.printer;
        let sheet = self.chart.sheet;
        let not_a_printer_file = |_| {
            Diagnostic::new("this exists and is not a sound printer file, so it is left alone")
                .in_file(path)
                .hint("save under another name, or delete it first")
        };
        let former = if world.exists(path) { Some(world.text(path)?) } else { None };
        let former = former.filter(|file| !file.text.is_empty());
        let is_new = former.is_none();
        let mut before =
            former.clone().map(Printer::parse).transpose().map_err(not_a_printer_file)?.unwrap_or_default();
        let (readings, chart) = self.readings()?;
        let asked = Printer {
            paper: args.paper.or(is_new.then_some(sheet.size)),
            method: args.method.or(is_new.then_some(self.method)),
            flip: args.flip.or(printer.flip),
            ..printer
        };
        // With --printer, the sheet was printed with that file's correction, so the readings refine that one.
        if args.printer.is_some() {
            before.correction = printer.correction;
        }
        let refined = readings.applied_to(before, readings.refine(&chart, asked)?);

        // The file must read back, and its margins must leave room to print in.
        Sheet::new(sheet.size, refined.margins.unwrap_or(DEFAULT_MARGINS), sheet.units)?;
        let saved = refined.saved_over(former)?;
        Printer::parse(Source { path: path.to_owned(), text: saved.text.clone() })
            .map_err(|error| Diagnostic::new(error.message))?;
        if is_new || !saved.changes.is_empty() {
            replace_file(path, saved.text.as_bytes())?;
        }

        let correction = refined.correction.in_words(chart.sheet.units).join("; ");
        let correction = if correction.is_empty() { "nothing needs correcting" } else { &correction };
        let mut lines = vec![format!("Saved {}: {correction}.", path.display())];
        lines.extend(saved.changes.iter().map(|change| format!("  {change}")));
        if !is_new {
            let rest =
                if saved.changes.is_empty() { "  Nothing has changed." } else { "  All else is as it was." };
            lines.push(rest.to_owned());
        }
        let command = format!("trikit build --printer {}", shell::argument(path));
        Ok(Done {
            file: path.to_owned(),
            text: lines.join("\n") + "\nBuild with it:",
            command,
            printer: Some(refined),
        })
    }

    /// Takes the readings from the flags, or else asks for them. Also returns the chart that they were read
    /// off, since the user's sheet may be in either units.
    fn readings(&self) -> Result<(Readings, Chart)> {
        let args = self.args;
        let mut chart = self.chart;
        let given = Readings {
            flip: None,
            reload: args.came_out.zip(args.went_in).map(<[Facing; 2]>::from),
            scales: args.scales,
            rulers: args.rulers.map(|rulers| rulers.lengths),
            margins: args.edges.map(|edges| edges_in_mm(edges, chart.sheet.units)),
        };
        if given == Readings::default() {
            let readings =
                Interview::new(std::io::stdin().lock(), self.console).readings(&mut chart, self.method)?;
            return Ok((readings, chart));
        }
        if let Some(rulers) = args.rulers
            && args.units.is_none()
        {
            chart = likelier_chart(chart, rulers);
        }
        Ok((Readings { flip: args.flip, ..given }, chart))
    }
}

/// Chooses between `chart` and the same chart in the other units, by which of them the measured lengths fit.
/// If they fit both, the units of the measurement decide. If they fit neither, `chart` stays.
fn likelier_chart(chart: Chart, Rulers { lengths, units }: Rulers) -> Chart {
    let fits = |chart: &Chart| (0..2).all(|axis| chart.scale(axis, lengths[axis]).is_ok());
    let other = chart.in_other_units();
    if fits(&other) && (!fits(&chart) || other.sheet.units == units) { other } else { chart }
}

/// `--edges` reads bare numbers as millimetres. If the sheet is in inches and all are below 1, they are
/// inches.
fn edges_in_mm(edges: Insets, units: Units) -> Insets {
    let edges = <[f64; 4]>::from(edges);
    let are_inches = units == Units::In && edges.iter().all(|edge| *edge < 1.0);
    edges.map(|edge| if are_inches { Mm::inches(edge).0 } else { edge }).into()
}
