//! A bare number is millimetres, even where it can only have been meant as inches.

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
    let warning = |(id, smallest): (&str, f64)| {
        let typed = matches.get_raw(id)?.next()?.to_str()?;
        // One length may have a decimal comma.
        let plain = if id == "margin" { typed.to_owned() } else { typed.replace(',', ".") };
        let numbers = plain.split([',', 'x', 'X', '×']).map(|number| number.trim().parse::<f64>().ok());
        let is_tiny =
            numbers.collect::<Option<Vec<_>>>()?.iter().any(|number| 0.0 < *number && *number < smallest);
        let flag = id.replace('_', "-");
        is_tiny.then(|| {
            Diagnostic::new(format!("--{flag} {typed} has no unit, so it is in millimetres"))
                .hint(format!("for inches, write --{flag} {typed}in"))
        })
    };
    SMALLEST_LIKELY.into_iter().filter_map(warning).collect()
}
