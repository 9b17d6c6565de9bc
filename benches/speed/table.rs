//! Prints the benchmark's results as a Markdown table. A figure that could not be measured is `None`.

pub const HEADING: &str = "| Work | Figure | Target | Measured | | From |\n|---|---|---|---|---|---|";

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// The figure is only reported.
    None,
}

/// Prints one row. `work` is empty if it is that of the row above, and `from` says what `value` comes from.
pub fn row(work: &str, figure: &str, value: Option<f64>, target: Target, from: &str) {
    let verdict = match (value, &target) {
        (None, _) => "not measured",
        (_, Target::None) => "",
        (Some(value), Target::AtLeast(least)) if value >= *least => "met",
        (Some(value), Target::AtMost(most)) if value <= *most => "met",
        _ => "missed",
    };
    let target = match target {
        Target::AtLeast(least) => format!("≥ {least}"),
        Target::AtMost(most) => format!("≤ {most}"),
        Target::None => String::new(),
    };
    println!("| {work} | {figure} | {target} | {} | {verdict} | {from} |", shown(value));
}

fn shown(value: Option<f64>) -> String {
    value.map_or_else(|| "–".to_owned(), |value| format!("{value:.2}"))
}

/// A figure beside the baseline that it is judged by.
pub struct Comparison {
    figure: Option<f64>,
    baseline: Option<f64>,
    unit: &'static str,
}

impl Comparison {
    pub fn new(figure: impl Into<Option<f64>>, baseline: impl Into<Option<f64>>, unit: &'static str) -> Self {
        Self { figure: figure.into(), baseline: baseline.into(), unit }
    }

    /// The figure divided by the baseline.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.figure? / self.baseline?)
    }

    /// Of two times, how many times faster the figure is than the baseline.
    pub fn speedup(&self) -> Option<f64> {
        self.ratio().map(f64::recip)
    }

    /// The figure less the baseline.
    pub fn excess(&self) -> Option<f64> {
        Some(self.figure? - self.baseline?)
    }

    /// Both figures, for the table's last column.
    pub fn text(&self) -> String {
        format!("{} against {} {}", shown(self.figure), shown(self.baseline), self.unit)
    }
}
