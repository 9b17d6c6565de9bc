//! The rows that the benchmark prints.

use super::job::Measured;

pub const HEADING: &str = "| Work | Figure | Reach | Measured | | From |\n|---|---|---|---|---|---|";

pub enum Reach {
    AtLeast(f64),
    AtMost(f64),
}

pub fn row(work: &str, figure: &str, value: Option<f64>, reach: Reach, from: &str) {
    let (reach, is_met) = match reach {
        Reach::AtLeast(least) => (format!("≥ {least}"), value >= Some(least)),
        Reach::AtMost(most) => (format!("≤ {most}"), value <= Some(most)),
    };
    let verdict = value.map_or("not measured", |_| if is_met { "met" } else { "missed" });
    let value = value.map_or_else(|| "–".to_owned(), |value| format!("{value:.2}"));
    println!("| {work} | {figure} | {reach} | {value} | {verdict} | {from} |");
}

/// The figures that a ratio comes from, and the first over the second.
pub fn compare(
    pair: &[Measured],
    unit: &str,
    figure: impl Fn(&Measured) -> Option<f64>,
) -> (String, Option<f64>) {
    let figures: Vec<f64> = pair.iter().filter_map(figure).collect();
    let shown: Vec<String> = figures.iter().map(|figure| format!("{figure:.2}")).collect();
    (format!("{} {unit}", shown.join(" against ")), figures.get(1).map(|second| figures[0] / second))
}
