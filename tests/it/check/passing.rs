//! Builds with many mixes of options, and tests that `check` passes whatever `build` agrees to write.

use rayon::prelude::*;

use crate::support::Sandbox;

/// The part of a kit file that names the user's own font and art.
pub const OWN_LOOK: &str = r#"
font = "font.ttf"
art = { back = "art.png", field = "art.png", red = "art.png" }
"#;
/// A printer file with every kind of correction.
const PRINTER: &str =
    "format = 1\nflip = 'short'\noffset = [1.5, -2]\nrotation = 0.3\nscale = [1.004, 0.992]";

pub fn with_printer_file() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("printer.toml", PRINTER);
    sandbox
}

/// Builds with `args` and checks the result. Returns what was printed if either step fails.
fn failure(sandbox: &Sandbox, args: &str) -> Option<String> {
    let build = sandbox.run(&format!("build {args} --format pdf"));
    let run = if build.status == 0 { sandbox.run("check output") } else { build };
    (run.status != 0).then(|| format!("trikit build {args}\n{}{}", run.stdout, run.stderr))
}

fn assert_all_pass(builds: &[impl AsRef<str> + Sync]) {
    let failures: Vec<String> =
        builds.par_iter().filter_map(|args| failure(&with_printer_file(), args.as_ref())).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_matrix_of_home_options_passes() {
    assert_all_pass(&[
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
    assert_all_pass(builds.as_flattened());
}

#[test]
fn every_vendor_passes() {
    assert_all_pass(&[
        "guide cards field grids booklet box --method shop --crop-marks --lang ru",
        "guide field --method shop --paper a6 --bleed 0",
        "--vendor drivethrucards",
        "cards guide --vendor thegamecrafter --card-size 3.5in",
        "cards field --vendor tabletop-simulator",
    ]);
}

#[test]
fn a_curved_silhouette_that_just_reaches_into_a_glue_strip_passes() {
    let sandbox = with_printer_file();
    sandbox.write("kit.toml", include_str!("../../../templates/examples/garden.toml"));
    let args = "field --kit kit.toml --paper a5 --card-size poker --margin 12.44,12.21,1.45,6.99";
    assert_eq!(failure(&sandbox, args), None);
}

#[test]
fn a_kit_with_its_own_art_and_font_passes_at_a_shop() {
    for vendor in ["generic", "tabletop-simulator --dpi 100"] {
        let sandbox = with_printer_file();
        sandbox.write("font.ttf", include_bytes!("../../../templates/fonts/Literata-Regular.ttf"));
        sandbox.write_kit(OWN_LOOK, 420);
        assert_eq!(failure(&sandbox, &format!("cards --kit kit.toml --vendor {vendor}")), None);
    }
}

#[test]
fn a_field_many_metres_long_passes_and_has_a_small_manifest() {
    let sandbox = with_printer_file();
    let pair = "1Y 2R 3G\n1G 2Y 3R\n1R 2G 3Y\n1Y 2G 3R\n1G 2R 3Y\n1R 2Y 3G\n";
    sandbox.write("kit.txt", pair.repeat(30));
    let args = "guide field --kit kit.txt --paper a1 --cell-size 111.111 --printer printer.toml";
    assert_eq!(failure(&sandbox, args), None);
    assert!(sandbox.read("output/manifest.json").len() < 300_000);
}
