//! Builds with random mixes of options, sensible and not. Each build must be refused clearly, or pass `check`
//! until a page is spoiled. `TRIKIT_SWEEP=500` tries more mixes.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rayon::prelude::*;

use super::passing::with_printer_file;
use crate::support::spoil::Spoil;
use crate::support::{Sandbox, seeded};

/// Flags with values that are rare, at odds with others, or past a limit.
const ODD_FLAGS: [(&str, &[&str]); 26] = [
    ("paper", &["a2", "a6", "150x400", "11x8.5in", "40x40"]),
    ("margin", &["0", "25", "110"]),
    ("method", &["duplex", "manual-duplex", "glue", "fold", "shop"]),
    ("flip", &["long", "short"]),
    ("back-order", &["same", "reversed"]),
    ("card-size", &["poker", "3.5in", "190", "2", "nan"]),
    ("cell-size", &["100", "5", "1e9"]),
    ("gap", &["0", "80", "-1"]),
    ("cut-marks", &["dashed", "none"]),
    ("decks", &["3,2", "9"]),
    ("grid", &["40", "0", "9999"]),
    ("back-offset", &["1,-1", "0,30"]),
    ("vendor", &["generic", "drivethrucards"]),
    ("bleed", &["0", "5", "500"]),
    ("dpi", &["1", "72", "99999"]),
    ("allow-unpaired", &[""]),
    ("large-print", &[""]),
    ("units", &["mm"]),
    ("copies", &["0", "9999"]),
    ("no-slips", &[""]),
    ("cutter", &["silhouette", "silhouette-4", "cricut"]),
    ("corner", &["12", "99"]),
    ("config", &["saved.toml"]),
    ("no-config", &[""]),
    ("sheet", &["sra3", "a3", "12x18in", "90x90"]),
    ("format", &["pdf,svg"]),
];

/// Gives ` --name value` with this probability, and otherwise an empty string.
fn flag(
    name: &'static str,
    probability: f64,
    values: impl Strategy<Value = impl ToString> + 'static,
) -> BoxedStrategy<String> {
    let written = values.prop_map(move |value| format!(" --{name} {}", value.to_string()));
    prop::option::weighted(probability, written).prop_map(Option::unwrap_or_default).boxed()
}

/// `count` lengths joined by `separator`. Each is drawn from a range in tenths of a millimetre.
fn lengths(
    count: usize,
    separator: &'static str,
    tenths: std::ops::Range<i32>,
) -> impl Strategy<Value = String> {
    let length = tenths.prop_map(|tenths| (f64::from(tenths) / 10.0).to_string());
    prop::collection::vec(length, count).prop_map(move |lengths| lengths.join(separator))
}

fn sensible_build() -> impl Strategy<Value = String> {
    let pieces = subsequence(vec!["guide", "cards", "field", "grids", "booklet", "box", "strategy"], 1..=3);
    let for_any_method = vec![
        pieces.prop_map(|pieces| pieces.join(" ")).boxed(),
        flag("kit", 0.25, select(vec!["large", "nine"])),
        flag("lang", 0.3, Just("ru")),
        flag(
            "paper",
            0.6,
            prop_oneof![
                select(vec!["letter", "legal", "a3", "a5"]).prop_map(String::from),
                lengths(2, "x", 1300..4000)
            ],
        ),
        flag("card-size", 0.6, prop_oneof![lengths(1, "", 150..1000), lengths(2, "x", 200..1200)]),
        flag("cell-size", 0.15, lengths(1, "", 200..1000)),
        flag("ink-saver", 0.25, Just("")),
        flag("grid", 0.2, 3..40),
        flag("units", 0.15, Just("in")),
        flag("copies", 0.15, 2..4),
        flag("per-sheet", 0.2, select(vec![2, 4])),
        flag("mono", 0.1, Just("")),
        Just(" --format pdf".to_owned()).boxed(),
    ];
    let at_home = vec![
        flag("method", 0.7, select(vec!["manual-duplex", "glue", "fold"])),
        flag("margin", 0.5, prop_oneof![lengths(1, "", 0..200), lengths(4, ",", 0..200)]),
        flag("flip", 0.4, Just("short")),
        flag("back-order", 0.1, Just("reversed")),
        flag("gap", 0.3, lengths(1, "", 0..80)),
        flag("cut-marks", 0.3, Just("ticks")),
        flag("back-offset", 0.2, lengths(2, ",", -50..50)),
        flag("printer", 0.3, Just("printer.toml")),
        flag("decks", 0.1, Just("2")),
        flag("cutter", 0.25, select(vec!["silhouette", "silhouette-4", "cricut"])),
        flag("corner", 0.2, lengths(1, "", 0..90)),
    ];
    let at_a_shop = vec![
        Just(" --method shop".to_owned()).boxed(),
        flag("bleed", 0.4, lengths(1, "", 0..60)),
        flag("crop-marks", 0.4, Just("")),
        flag("sheet", 0.6, lengths(2, "x", 2300..5000)),
    ];
    (for_any_method, prop_oneof![4 => at_home, 1 => at_a_shop])
        .prop_map(|(first, rest)| first.concat() + &rest.concat())
}

/// The arguments of a build. Half of the builds have up to three odd flags, which replace any sensible flags of
/// the same names.
fn any_build() -> impl Strategy<Value = String> {
    let odd = prop_oneof![Just(Vec::new()), subsequence(&ODD_FLAGS[..], 1..=3)];
    (sensible_build(), odd, any::<Index>()).prop_map(|(sensible, odd, pick)| {
        let is_kept = |flag: &&str| odd.iter().all(|(name, _)| flag.split(' ').next() != Some(name));
        let kept = sensible.split(" --").filter(is_kept).map(str::to_owned);
        let odd = odd.iter().map(|(name, values)| format!("{name} {}", pick.get(values)));
        Vec::from_iter(kept.chain(odd)).join(" --")
    })
}

/// What to spoil: a file, a page of it, and a number that picks a thing on that page.
type Target = (Index, Index, usize);

/// Builds, checks and spoils. Returns how many pages were spoiled, or `None` if the build was refused clearly.
fn attempt(args: &str, targets: &[Target; 5]) -> Result<Option<usize>, String> {
    let sandbox = with_printer_file();
    sandbox.write("saved.toml", "method = 'fold'\npaper = 'letter'\nmargin = '0.25,0.25,0.5,0.25in'");
    sandbox.write("trikit.toml", "stock-thickness = 0.4");
    let mut run = sandbox.run(&format!("build {args}"));
    let is_explained =
        run.stderr.contains("error: ") && ["hint:", "--help"].iter().any(|it| run.stderr.contains(it));
    if run.status == 2 && is_explained && !sandbox.path("output").exists() {
        return Ok(None);
    } else if run.status == 0 {
        run = sandbox.run("check output");
    }
    match run.status {
        0 => spoil_each_way(&sandbox, targets).map(Some),
        status => Err(format!("status {status}\n{}{}", run.stdout, run.stderr)),
    }
}

/// Spoils one page in each way, and fails unless `check` names it. Returns how many pages were spoiled.
fn spoil_each_way(sandbox: &Sandbox, targets: &[Target; 5]) -> Result<usize, String> {
    let manifest = sandbox.json("output/manifest.json");
    let mut count = 0;
    let mut pdfs = manifest["files"].as_array().unwrap().clone();
    pdfs.retain(|file| file["path"].as_str().unwrap().ends_with(".pdf"));
    if pdfs.is_empty() {
        return Ok(0);
    }
    for (how, (file, page, choice)) in Spoil::ALL.into_iter().zip(targets) {
        let file = file.get(&pdfs);
        let name = file["path"].as_str().unwrap();
        let page = page.index(file["pages"].as_array().unwrap().len()) + 1;
        let Some(spoiled) = sandbox.tamper_with(name).spoil(page as u32, how, *choice) else { continue };
        let path = format!("output/{name}");
        let sound = sandbox.read(&path);
        sandbox.write(&path, spoiled.bytes());
        if !sandbox.has_fault_on(name, page as u64) {
            return Err(format!("missed {how:?} {choice} on page {page} of {name}"));
        }
        sandbox.write(&path, sound);
        count += 1;
    }
    Ok(count)
}

#[test]
fn random_options_end_in_a_clear_refusal_or_in_files_that_pass_until_a_page_is_spoiled() {
    let cases = std::env::var("TRIKIT_SWEEP").map_or(40, |cases| cases.parse().unwrap());
    let mut runner = TestRunner::new(seeded(cases));
    let strategy = (any_build(), any::<[Target; 5]>());
    let builds: Vec<_> = (0..cases).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    let outcomes: Vec<_> = builds
        .par_iter()
        .map(|(args, targets)| {
            attempt(args, targets).map_err(|fault| format!("trikit build {args}: {fault}"))
        })
        .collect();
    let faults = Vec::from_iter(outcomes.iter().filter_map(|outcome| outcome.clone().err()));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let spoiled: Vec<usize> = outcomes.into_iter().flatten().flatten().collect();
    let built = spoiled.len();
    let pages = spoiled.iter().sum::<usize>();
    println!("{built} of {cases} built, {pages} pages spoiled");
    // The sweep proves little unless half or more of the mixes build, some are refused, and many pages are
    // spoiled.
    assert!((builds.len() / 2..builds.len()).contains(&built) && pages > 2 * builds.len());
}
