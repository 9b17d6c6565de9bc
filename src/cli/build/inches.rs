//! Warns of a length without a unit that was probably meant as inches. It is still read as millimetres.

use clap::ArgMatches;

use crate::diagnostic::Diagnostic;

/// For each flag, the number below which nobody means millimetres.
const SMALLEST_LIKELY: [(&str, f64); 8] = [
    ("margin", 1.0),
    ("card_size", 20.0),
    ("cell_size", 15.0),
    ("gap", 0.4),
    ("bleed", 0.4),
    ("art_bleed", 0.4),
    ("corner", 0.4),
    ("stock_thickness", 0.05),
];

pub fn warnings(matches: &ArgMatches) -> Vec<Diagnostic> {
    SMALLEST_LIKELY.into_iter().filter_map(|(id, smallest)| warning(matches, id, smallest)).collect()
}

fn warning(matches: &ArgMatches, id: &str, smallest: f64) -> Option<Diagnostic> {
    let typed = matches.get_raw(id)?.next()?.to_str()?;
    // In `--margin` a comma parts the lengths. In the other flags it is a decimal comma.
    let with_points = if id == "margin" { typed.to_owned() } else { typed.replace(',', ".") };
    let parts = with_points.split([',', 'x', 'X', '×']);
    let bare_numbers: Vec<f64> = parts.map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
    let is_tiny = bare_numbers.iter().any(|number| 0.0 < *number && *number < smallest);
    let flag = id.replace('_', "-");
    is_tiny.then(|| {
        Diagnostic::new(format!("--{flag} {typed} has no unit, so it is in millimetres"))
            .hint(format!("for inches, write --{flag} {typed}in"))
    })
}
