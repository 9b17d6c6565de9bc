//! The threefold kit.

use std::fs;

use super::job::{Measured, race, trikit};
use super::table::{Reach, compare, row};
use super::{Bench, in_project};

impl Bench {
    /// Prints the speed in one format, per `amount` of output. Returns trikit's measures, then Typst's.
    fn format(&self, format: &str, times: f64, unit: &str, amount: fn(&Measured) -> f64) -> Vec<Measured> {
        let output = if format == "pdf" { "out.pdf".to_owned() } else { format!("out-{{p}}.{format}") };
        let typst = self.typst(&self.fonts, &in_project("benches/reference/kit.typ"), &output);
        let pair = race(&[trikit(&["build", "--format", format], &[]), typst], self.runs, format);
        let (from, share) = compare(&pair, unit, |run| Some(run.milliseconds / amount(run)));
        let work = format!("`build --format {format}`");
        row(&work, "times as fast as Typst", share.map(f64::recip), Reach::AtLeast(times), &from);
        pair
    }

    pub fn formats(&self) {
        let memory = |pair: &[Measured], most: f64| {
            let (from, _) = compare(pair, "MB", |run| run.peak_megabytes);
            row("", "peak memory, MB", pair[0].peak_megabytes, Reach::AtMost(most), &from);
        };
        memory(&self.format("pdf", 7.0, "ms", |_| 1.0), 50.0);
        self.format("svg", 3.0, "ms a page", |run| run.files);
        memory(&self.format("png", 5.0, "ms a megapixel", |run| run.megapixels), 300.0);
    }

    pub fn verify(&self) {
        let pair =
            race(&[trikit(&["verify"], &[]), trikit(&["--version"], &[])], self.runs.saturating_mul(5), "");
        let (from, _) = compare(&pair, "ms", |run| Some(run.milliseconds));
        let extra = pair[0].milliseconds - pair[1].milliseconds;
        row("`verify`", "ms above `--version`", Some(extra), Reach::AtMost(5.0), &from);
    }

    pub fn many_decks(&self) {
        let folder = tempfile::tempdir().unwrap();
        let first = "1Y 2R 3G 4Y 5R 6G\n1G 2Y 3R 4G 5Y 6R\n1R 2G 3Y 4R 5G 6Y\n";
        let inverse = "1Y 2G 3R 4Y 5G 6R\n1G 2R 3Y 4G 5R 6Y\n1R 2Y 3G 4R 5Y 6G\n";
        let jobs = [10, 1].map(|copies| {
            let kit = folder.path().join(format!("kit-{copies}.txt"));
            fs::write(&kit, [first, inverse, inverse].concat().repeat(copies)).unwrap();
            trikit(&["build", "--kit"], &[&kit])
        });
        let pair = race(&jobs, self.runs, "");
        let (from, ratio) = compare(&pair, "ms", |run| Some(run.milliseconds));
        row("30 decks against 3", "times the time", ratio, Reach::AtMost(10.0), &from);
        let (from, ratio) = compare(&pair, "MB", |run| run.peak_megabytes);
        row("", "times the memory", ratio, Reach::AtMost(3.0), &from);
    }
}
