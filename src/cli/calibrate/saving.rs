//! `trikit calibrate --save`: from the sheet's readings to a printer file.

use std::path::Path;

use super::interview::Interview;
use super::{Calibration, Done};
use crate::cli::shell;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::geometry::{Insets, Mm, Units};
use crate::press::files::replace_file;
use crate::press::job::Sheet;
use crate::press::job::paper::DEFAULT_MARGINS;
use crate::press::plan::printer::{Chart, Facing, Printer, Readings};
use crate::world::World;

impl Calibration<'_> {
    pub(super) fn save(&self, path: &Path, diagnostics: &Diagnostics) -> Result<Done> {
        let world = self.world;
        let args = self.args;
        let printer = self.printer;
        let sheet = self.chart.sheet;
        let unsound = |_| {
            Diagnostic::new("this exists and is not a sound printer file, so it is left alone")
                .in_file(path)
                .hint("save under another name, or delete it first")
        };
        let former =
            world.exists(path).then(|| world.text(path)).transpose()?.filter(|file| !file.text.is_empty());
        let is_new = former.is_none();
        let mut before = former.clone().map(Printer::parse).transpose().map_err(unsound)?.unwrap_or_default();
        let (readings, chart) = self.readings()?;
        let asked = Printer {
            paper: args.paper.or(is_new.then_some(sheet.size)),
            method: args.method.or(is_new.then_some(self.method)),
            flip: args.flip.or(printer.flip),
            ..printer
        };
        // With --printer, the sheet bore that whole correction, so the readings refine all of it.
        if args.printer.is_some() {
            before.correction = printer.correction;
        }
        let refined = readings.applied_to(before, readings.refine(&chart, asked, diagnostics)?);

        // The file must read back, and its margins must leave room to print in.
        Sheet::new(sheet.size, refined.margins.unwrap_or(DEFAULT_MARGINS), sheet.units)?;
        let saved = refined.saved_over(former)?;
        Printer::parse(Source { path: path.to_owned(), text: saved.text.clone() })
            .map_err(|error| Diagnostic::new(error.message))?;
        if is_new || !saved.changes.is_empty() {
            replace_file(path, saved.text.as_bytes())?;
        }
        let correction =
            Some(refined.correction.in_words(chart.sheet.units).join("; ")).filter(|words| !words.is_empty());
        let mut lines = vec![format!(
            "Saved {}: {}.",
            path.display(),
            correction.as_deref().unwrap_or("nothing needs correcting")
        )];
        lines.extend(saved.changes.iter().map(|change| format!("  {change}")));
        lines.extend((!is_new).then(|| {
            if saved.changes.is_empty() { "  Nothing has changed." } else { "  All else is as it was." }
                .to_owned()
        }));
        let command = format!("trikit build --printer {}", shell::argument(path));
        Ok(Done {
            file: path.to_owned(),
            text: lines.join("\n") + "\nBuild with it:",
            command,
            printer: Some(refined),
        })
    }

    /// With the sheet that they were read off: a user may have one in either units.
    fn readings(&self) -> Result<(Readings, Chart)> {
        let args = self.args;
        let mut chart = self.chart;
        let given = Readings {
            flip: None,
            reload: args.came_out.zip(args.went_in).map(<[Facing; 2]>::from),
            scales: args.scales,
            rulers: args.rulers.map(|(rulers, _)| rulers),
            margins: args.edges.map(|edges| as_read(edges, chart.sheet.units)),
        };
        if given == Readings::default() {
            let readings =
                Interview::new(std::io::stdin().lock(), self.console).readings(&mut chart, self.method)?;
            return Ok((readings, chart));
        }
        if let Some((rulers, units)) = args.rulers.filter(|_| args.units.is_none()) {
            let is_plausible = |chart: &Chart| (0..2).all(|axis| chart.scale(axis, rulers[axis]).is_ok());
            let charts = [chart.in_other_units(), chart].into_iter();
            chart = charts
                .max_by_key(|chart| (is_plausible(chart), is_plausible(chart) && chart.sheet.units == units))
                .unwrap_or(chart);
        }
        Ok((Readings { flip: args.flip, ..given }, chart))
    }
}

/// A bare number is millimetres, unless it was read off a sheet in inches and is too small to be.
fn as_read(edges: Insets, units: Units) -> Insets {
    let edges = <[f64; 4]>::from(edges);
    let are_inches = units == Units::In && edges.iter().all(|edge| *edge < 1.0);
    edges.map(|edge| if are_inches { Mm::inches(edge).0 } else { edge }).into()
}
