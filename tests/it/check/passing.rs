//! Whatever `build` agrees to write passes.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rayon::prelude::*;

use crate::support::{Sandbox, seeded};

pub const OWN_LOOK: &str = r#"
font = "font.ttf"
art = { back = "art.png", field = "art.png", red = "art.png" }
"#;
const PRINTER: &str =
    "format = 1\nflip = 'short'\noffset = [1.5, -2]\nrotation = 0.3\nscale = [1.004, 0.992]";

pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("printer.toml", PRINTER);
    sandbox
}

/// `None` if the build passes. A refusal is a failure only if `must_build`.
fn failure(sandbox: &Sandbox, args: &str, must_build: bool) -> Option<String> {
    let build = sandbox.run(&format!("build {args} --format pdf"));
    let is_clear_refusal =
        build.status == 2 && build.stderr.contains("error: ") && !sandbox.path("output").exists();
    let run = match build.status {
        0 => sandbox.run("check output"),
        _ if is_clear_refusal && !must_build => return None,
        _ => build,
    };
    (run.status != 0).then(|| format!("trikit build {args}\n{}{}", run.stdout, run.stderr))
}

fn all_pass(builds: &[impl AsRef<str> + Sync]) {
    let failures: Vec<String> =
        builds.par_iter().filter_map(|args| failure(&sandbox(), args.as_ref(), true)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_matrix_of_home_options_passes() {
    all_pass(&[
        "",
        "--paper letter --flip short --lang ru --ink-saver",
        "--method manual-duplex --back-order reversed --printer printer.toml",
        "--method glue --margin 5,6,12.7,4 --cut-marks ticks --grid 12",
        "--method fold --paper a3 --card-size poker --printer printer.toml",
        "cards field box --card-size 60x40 --cell-size 70 --gap 3 --back-offset -2,1",
        "cards field --card-size 25 --paper a5 --method manual-duplex --flip short",
        "cards field --card-size 88x63 --paper legal --method glue --flip short --back-offset 1,1",
        "cards field box --paper a2 --printer printer.toml",
        "field --paper 190x138.8 --card-size 117.1x86.3 --margin 19.7,1.8,12.8,0",
        "cards --bleed 3.15",
        "guide --paper a6 --method glue --margin 23",
        "--decks 1,3 --paper letter",
        "--decks 2 --method manual-duplex --back-order reversed --card-size poker",
    ]);
}

#[test]
fn both_large_sets_pass_with_every_method() {
    let methods = ["duplex", "manual-duplex", "glue", "fold", "shop"];
    let builds = ["large", "nine"].map(|kit| methods.map(|method| format!("--kit {kit} --method {method}")));
    all_pass(builds.as_flattened());
}

#[test]
fn every_vendor_passes() {
    all_pass(&[
        "guide cards field grids booklet box --method shop --crop-marks --lang ru",
        "guide field --method shop --paper a6 --bleed 0",
        "--vendor drivethrucards",
        "cards guide --vendor thegamecrafter --card-size 3.5in",
        "cards field --vendor tabletop-simulator",
    ]);
}

#[test]
fn a_curved_silhouette_that_just_reaches_into_a_glue_strip_passes() {
    let sandbox = sandbox();
    sandbox.write("kit.toml", include_str!("../../../templates/examples/garden.toml"));
    let args = "field --kit kit.toml --paper a5 --card-size poker --margin 12.44,12.21,1.45,6.99";
    assert_eq!(failure(&sandbox, args, true), None);
}

#[test]
fn a_kit_with_its_own_art_and_font_passes_at_a_shop() {
    for vendor in ["generic", "tabletop-simulator --dpi 100"] {
        let sandbox = sandbox();
        sandbox.write("font.ttf", include_bytes!("../../../templates/fonts/Literata-Regular.ttf"));
        sandbox.write_kit(OWN_LOOK, 420);
        assert_eq!(failure(&sandbox, &format!("cards --kit kit.toml --vendor {vendor}"), true), None);
    }
}

fn flag(
    name: &'static str,
    share: f64,
    values: impl Strategy<Value = impl ToString> + 'static,
) -> BoxedStrategy<String> {
    let written = values.prop_map(move |value| format!(" --{name} {}", value.to_string()));
    prop::option::weighted(share, written).prop_map(Option::unwrap_or_default).boxed()
}

fn lengths(
    count: usize,
    between: &'static str,
    tenths: std::ops::Range<i32>,
) -> impl Strategy<Value = String> {
    let length = tenths.prop_map(|tenths| (f64::from(tenths) / 10.0).to_string());
    prop::collection::vec(length, count).prop_map(move |lengths| lengths.join(between))
}

pub fn random_build() -> impl Strategy<Value = String> {
    let pieces = subsequence(vec!["guide", "cards", "field", "grids", "booklet", "box"], 1..=3);
    let any_way = vec![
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
    (any_way, prop_oneof![4 => at_home, 1 => at_a_shop])
        .prop_map(|(first, rest)| first.concat() + &rest.concat())
}

/// `TRIKIT_SWEEP=500` makes it longer.
#[test]
fn random_options_end_in_a_clear_refusal_or_in_files_that_pass() {
    let cases = std::env::var("TRIKIT_SWEEP").map_or(40, |cases| cases.parse().unwrap());
    let (mut runner, strategy) = (TestRunner::new(seeded(cases)), random_build());
    let builds: Vec<String> = (0..cases).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    let outcome = |args: &String| {
        let sandbox = sandbox();
        (failure(&sandbox, args, false), sandbox.path("output").exists())
    };
    let (failures, written): (Vec<_>, Vec<_>) = builds.par_iter().map(outcome).unzip();
    let failures: Vec<String> = failures.into_iter().flatten().collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(
        written.iter().filter(|written| **written).count() * 2 > builds.len(),
        "most builds were refused"
    );
}

#[test]
fn a_field_many_metres_long_passes_and_has_a_small_manifest() {
    let sandbox = sandbox();
    let pair = "1Y 2R 3G\n1G 2Y 3R\n1R 2G 3Y\n1Y 2G 3R\n1G 2R 3Y\n1R 2Y 3G\n";
    sandbox.write("kit.txt", pair.repeat(30));
    let args = "guide field --kit kit.txt --paper a1 --cell-size 111.111 --printer printer.toml";
    assert_eq!(failure(&sandbox, args, true), None);
    assert!(sandbox.read("output/manifest.json").len() < 300_000);
}
