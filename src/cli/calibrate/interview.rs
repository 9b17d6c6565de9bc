//! Asks for the readings of the calibration sheet, one at a time.

use std::io::{BufRead, Read, Write};

use clap::ValueEnum;

use crate::cli::Console;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Units};
use crate::press::plan::Method;
use crate::press::plan::printer::{Chart, Drift, Edge, Reading, Readings};

/// In bytes.
const LONGEST_ANSWER: u64 = 200;
const TRIES: usize = 5;

pub struct Interview<'a, R> {
    input: R,
    console: &'a Console,
}

impl<'a, R: BufRead> Interview<'a, R> {
    pub fn new(input: R, console: &'a Console) -> Self {
        Self { input, console }
    }

    /// Asks every question that `method` needs. If the answers are in other units, `chart` changes to those.
    pub fn readings(mut self, chart: &mut Chart, method: Method) -> Result<Readings> {
        let mut readings = Readings::default();
        if method == Method::ManualDuplex {
            let mut facing =
                |when| self.ask(&format!("1. The front faced (up or down) as the sheet {when}"), choice);
            readings.reload = Some([facing("came out")?, facing("went back in")?]);
        }
        if matches!(method, Method::Duplex | Method::ManualDuplex) {
            readings.flip = Some(self.ask("2. The word in the ring with the dot (long or short)", choice)?);
            readings.scales = Some(self.ask_scales(chart)?);
        }
        // A ruler is kept as a share of its true length, since a later answer may change the units.
        let mut scales = [1.0; 2];
        for (axis, name) in ["across", "down"].into_iter().enumerate() {
            let question =
                format!("4. The length of the ruler {name}, in {}", chart.sheet.units.pick("mm", "inches"));
            scales[axis] = self.ask_length(
                &question,
                chart,
                |chart| chart.rulers()[axis],
                |chart, length| chart.scale(axis, length),
            )?;
        }
        let mut margins = [0.0; 4];
        for edge in Edge::ALL {
            let question = format!("5. The smallest number printed at the {} edge", edge.name());
            margins[edge as usize] = self.ask_length(
                &question,
                chart,
                |chart| chart.margin(edge),
                |chart, length| check_margin(chart, edge, length),
            )?;
        }
        let rulers = [0, 1].map(|axis| chart.rulers()[axis] * scales[axis]);
        Ok(Readings { rulers: Some(rulers), margins: Some(Insets::from(margins)), ..readings })
    }

    /// Asks for the four scales, and then again for as long as they disagree.
    fn ask_scales(&mut self, chart: &Chart) -> Result<[Reading; 4]> {
        let mut scale =
            |edge: Edge| self.ask(&format!("3. The {} scale (such as D9)", edge.name()), str::parse);
        let mut scales = [scale(Edge::Top)?, scale(Edge::Right)?, scale(Edge::Bottom)?, scale(Edge::Left)?];
        for _ in 1..TRIES {
            let Err(disagreement) = Drift::fit(chart, scales) else { break };
            self.console.warn(&disagreement);
            for (edge, reading) in Edge::ALL.into_iter().zip(&mut scales) {
                let former = *reading;
                let question = format!("3. The {} scale again (Enter for {former})", edge.name());
                *reading = self
                    .ask(&question, |answer| if answer.is_empty() { Ok(former) } else { answer.parse() })?;
            }
        }
        Drift::fit(chart, scales).map(|_| scales)
    }

    /// Asks for a length, which `check` refuses or turns into a reading. An empty answer means `default`.
    ///
    /// If the answer makes sense only in the other units, the user's sheet has those, and `chart` follows.
    fn ask_length(
        &mut self,
        question: &str,
        chart: &mut Chart,
        default: impl Fn(&Chart) -> Mm,
        check: impl Fn(&Chart, Mm) -> Result<f64>,
    ) -> Result<f64> {
        let read = |chart: Chart, answer: &str| {
            let length =
                if answer.is_empty() { default(&chart) } else { length_in(answer, chart.sheet.units)? };
            check(&chart, length).map(|reading| (chart, reading))
        };
        let question = format!("{question} (Enter for {})", chart.sheet.units.number(default(chart)));
        let in_either_units = |answer: &str| {
            read(*chart, answer).or_else(|error| read(chart.in_other_units(), answer).map_err(|_| error))
        };
        let (meant, reading) = self.ask(&question, in_either_units)?;
        *chart = meant;
        Ok(reading)
    }

    fn ask<T>(&mut self, question: &str, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
        for _ in 0..TRIES {
            let _ = write!(std::io::stderr(), "{question}: ");
            let mut line = Vec::new();
            if self.input.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line).unwrap_or(0) == 0 {
                let _ = writeln!(std::io::stderr());
                break;
            }
            match parse(String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim()) {
                Ok(answer) => return Ok(answer),
                Err(error) => self.console.warn(&error),
            }
        }
        Err(Diagnostic::new("a question got no answer, so nothing was saved")
            .hint("run this again, or give the readings as flags: see `trikit calibrate --help`"))
    }
}

/// Refuses a distance from `edge` at which the sheet has no line.
fn check_margin(chart: &Chart, edge: Edge, length: Mm) -> Result<f64> {
    if (Mm::ZERO..=chart.margin(edge) + Mm(20.0)).contains(&length) {
        return Ok(length.0);
    }
    Err(Diagnostic::new(format!("that edge has no line {}", chart.sheet.units.number(length))))
}

/// Reads a length, taking a bare number to be in `units`.
fn length_in(answer: &str, units: Units) -> Result<Mm> {
    format!("{answer}{}", units.symbol()).parse().or_else(|_| answer.parse())
}

/// Reads a choice by its name or its first letters.
fn choice<T: ValueEnum>(answer: &str) -> Result<T> {
    let values: Vec<_> = T::value_variants().iter().filter_map(T::to_possible_value).collect();
    let names = values.iter().map(|value| value.get_name());
    let begun = names.clone().position(|name| !answer.is_empty() && name.starts_with(&answer.to_lowercase()));
    begun
        .map(|index| T::value_variants()[index].clone())
        .ok_or_else(|| Diagnostic::unknown("answer", answer, names))
}
