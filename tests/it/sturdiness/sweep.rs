//! Random mixes of options, sensible and not.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{Sandbox, seeded};

const PIECES: [&str; 9] =
    ["cards box", "cards", "field", "grids", "guide", "box", "cards field", "booklet", "strategy"];

/// Each flag with values to choose from.
const OPTIONS: [(&str, &[&str]); 30] = [
    ("--kit", &["small", "large", "nine"]),
    ("--lang", &["en", "ru"]),
    ("--paper", &["letter", "legal", "a3", "a2", "a5", "a6", "150x400", "11x8.5in", "40x40"]),
    ("--margin", &["0", "4", "12", "5,7,13,9", "25", "110"]),
    ("--method", &["duplex", "manual-duplex", "glue", "fold", "shop"]),
    ("--flip", &["long", "short"]),
    ("--back-order", &["same", "reversed"]),
    ("--card-size", &["poker", "25", "60", "70x40", "3.5in", "190", "2", "nan"]),
    ("--cell-size", &["30", "50", "100", "5", "1e9"]),
    ("--gap", &["0", "1", "6", "80", "-1"]),
    ("--cut-marks", &["dashed", "ticks", "none"]),
    ("--decks", &["1", "3,2", "9"]),
    ("--grid", &["5", "19", "40", "0", "9999"]),
    ("--back-offset", &["1,-1", "-2.5,0", "0,30"]),
    ("--vendor", &["generic", "drivethrucards"]),
    ("--bleed", &["0", "2", "5", "500"]),
    ("--dpi", &["1", "72", "99999"]),
    ("--ink-saver", &[]),
    ("--allow-unpaired", &[]),
    ("--large-print", &[]),
    ("--units", &["mm", "in"]),
    ("--copies", &["2", "3", "0", "9999"]),
    ("--per-sheet", &["2", "4"]),
    ("--no-slips", &[]),
    ("--mono", &[]),
    ("--cutter", &["silhouette", "silhouette-4", "cricut"]),
    ("--corner", &["1", "3", "12", "99"]),
    ("--config", &["saved.toml"]),
    ("--no-config", &[]),
    ("--sheet", &["sra3", "a3", "12x18in", "90x90"]),
];

fn arguments() -> impl Strategy<Value = String> {
    let option = |(flag, values): (&'static str, &'static [&'static str])| {
        let spelt = move |pick: prop::sample::Index| match values {
            [] => flag.to_owned(),
            _ => format!("{flag}={}", pick.get(values)),
        };
        prop::option::weighted(0.125, any::<prop::sample::Index>().prop_map(spelt))
    };
    (prop::sample::select(&PIECES[..]), OPTIONS.map(option)).prop_map(|(pieces, options)| {
        format!(
            "build {pieces} --format pdf{} {}",
            if pieces.contains("cards") { ",svg" } else { "" },
            options.into_iter().flatten().collect::<Vec<_>>().join(" ")
        )
    })
}

#[test]
fn any_mix_of_options_ends_in_a_clear_refusal_or_in_files_that_pass_check() {
    let mut runner = TestRunner::new(seeded(0));
    let cases = std::env::var("TRIKIT_SWEEP").map_or(40, |cases| cases.parse().unwrap());
    let (mut built, mut faults) = (0, Vec::new());
    for _ in 0..cases {
        let (args, sandbox) = (arguments().new_tree(&mut runner).unwrap().current(), Sandbox::new());
        sandbox.write("saved.toml", "method = 'fold'\npaper = 'letter'\nmargin = '0.25,0.25,0.5,0.25in'");
        sandbox.write("trikit.toml", "cut-marks = 'ticks'");
        let mut run = sandbox.run(&args);
        let is_sound = if run.status == 0 {
            built += 1;
            run = sandbox.run("check output");
            run.status == 0
        } else {
            let is_explained = run.stderr.contains("hint:") || run.stderr.contains("--help");
            run.status == 2 && is_explained && !sandbox.path("output").exists()
        };
        if !is_sound {
            faults.push(format!("{args}: status {}\n{}{}", run.status, run.stdout, run.stderr));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!((cases / 4..cases).contains(&built), "{built} of {cases} were built");
}
