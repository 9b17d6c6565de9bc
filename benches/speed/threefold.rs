//! Measures `build`, `verify` and `check` on threefold kits.

use std::fs;

use super::measure::{Task, measure, trikit};
use super::table::{Comparison, Target, row};
use super::{Bench, in_project};

/// One output format, and the target for it.
struct Format {
    extension: &'static str,
    /// The name of Typst's output, in which `{p}` is the number of a page.
    typst_output: &'static str,
    /// How much a task wrote. Times are divided by it, since the two programs write different pages.
    amount: fn(&Task) -> f64,
    unit: &'static str,
    least_speedup: f64,
}

const FORMATS: [Format; 3] = [
    Format { extension: "pdf", typst_output: "out.pdf", amount: |_| 1.0, unit: "ms", least_speedup: 5.0 },
    Format {
        extension: "svg",
        typst_output: "out-{p}.svg",
        amount: |task| task.files("svg").len() as f64,
        unit: "ms a page",
        least_speedup: 15.0,
    },
    Format {
        extension: "png",
        typst_output: "out-{p}.png",
        amount: Task::png_megapixels,
        unit: "ms a megapixel",
        least_speedup: 6.0,
    },
];

impl Bench {
    /// Builds the default kit in each format, beside a rough version of it in Typst.
    pub fn formats(&self) {
        for format in FORMATS {
            let build = trikit(&["build", "--format", format.extension], &[]);
            let typst =
                self.typst(&self.fonts, &in_project("benches/reference/kit.typ"), format.typst_output);
            let [ours, theirs] = measure([&build, &typst], self.runs);
            let time = Comparison::new(
                ours.milliseconds / (format.amount)(&build),
                theirs.milliseconds / (format.amount)(&typst),
                format.unit,
            );
            let work = format!("`build --format {}`", format.extension);
            let target = Target::AtLeast(format.least_speedup);
            row(&work, "times as fast as Typst", time.speedup(), target, &time.text());
            let memory = Comparison::new(ours.peak_megabytes, theirs.peak_megabytes, "MB");
            row("", "times Typst's memory", memory.ratio(), Target::AtMost(1.0), &memory.text());
        }
    }

    /// Times `verify` beside `--version`, which only starts the program. Both are quick, so they get more
    /// runs.
    pub fn verify(&self) {
        let [verify, version] =
            measure([&trikit(&["verify"], &[]), &trikit(&["--version"], &[])], self.runs.saturating_mul(5));
        let time = Comparison::new(verify.milliseconds, version.milliseconds, "ms");
        row("`verify`", "ms above `--version`", time.excess(), Target::AtMost(5.0), &time.text());
    }

    /// Builds the small set's three decks, beside ten copies of them.
    pub fn many_decks(&self) {
        let folder = tempfile::tempdir().unwrap();
        let first = "1Y 2R 3G 4Y 5R 6G\n1G 2Y 3R 4G 5Y 6R\n1R 2G 3Y 4R 5G 6Y\n";
        let inverse = "1Y 2G 3R 4Y 5G 6R\n1G 2R 3Y 4G 5R 6Y\n1R 2Y 3G 4R 5Y 6G\n";
        let build = |copies: usize| {
            let kit = folder.path().join(format!("kit-{copies}.txt"));
            fs::write(&kit, [first, inverse, inverse].concat().repeat(copies)).unwrap();
            trikit(&["build", "--kit"], &[&kit])
        };
        let [many, few] = measure([&build(10), &build(1)], self.runs);
        let time = Comparison::new(many.milliseconds, few.milliseconds, "ms");
        row("30 decks against 3", "times the time", time.ratio(), Target::AtMost(10.0), &time.text());
        let memory = Comparison::new(many.peak_megabytes, few.peak_megabytes, "MB");
        row("", "times the memory", memory.ratio(), Target::AtMost(3.0), &memory.text());
    }

    /// Checks a build of the largest kit that is allowed.
    pub fn largest_check(&self) {
        let generate = trikit(&["generate", "--decks", "60", "--values", "30", "--out", "kit.toml"], &[]);
        generate.run();
        let build =
            trikit(&["build", "--format", "pdf", "--kit"], &[&generate.folder.path().join("kit.toml")]);
        build.run();
        let [check] = measure([&trikit(&["check"], &[&build.folder.path().join("output")])], self.few_runs());
        row("`check` of 60 decks of 30 values", "seconds", Some(check.milliseconds / 1e3), Target::None, "");
        row("", "peak memory, MB", check.peak_megabytes, Target::None, "");
    }
}
