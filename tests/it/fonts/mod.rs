//! Fonts as people have them, and characters beyond the usual, as the written files show them.
//!
//! The fonts in `cases/` were drawn for these tests. `bars.ttc` has two weights of a few Chinese, Japanese and
//! Hebrew characters, each a bar, and a `Ж` with no outline.

mod coverage;
mod drawings;
mod values;

use std::collections::BTreeSet;
use std::path::Path;

use crate::support::pdf::{Letter, Pdf, Picture};
use crate::support::{Run, Sandbox};

const DPI: f64 = 254.0;
/// In levels of grey: less than a numeral has against its suit, and more than the suit's facets have.
const CONTRAST: u8 = 70;
const DECKS: &str = "[[decks]]\ngroups = ['1Y 2R 3G', '1G 2Y 3R', '1R 2G 3Y']\n";

/// A sandbox that holds all of `cases/`.
fn cases() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/fonts/cases").read_dir().unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), sandbox.path("").join(file.file_name())).unwrap();
    }
    sandbox
}

/// Builds one piece, which must pass the check.
#[track_caller]
fn built(sandbox: &Sandbox, piece: &str, args: &str) -> (Run, Pdf) {
    let run = sandbox.run(&format!("build {piece} --format pdf {args}")).expect(0);
    sandbox.run("check output").expect(0);
    (run, Pdf::open(sandbox.path(&format!("output/{piece}.pdf"))))
}

fn all_text(pdf: &Pdf) -> String {
    (1..=pdf.page_count()).map(|page| pdf.text(page)).collect()
}

fn font_names(pdf: &Pdf) -> BTreeSet<String> {
    let names = pdf
        .objects
        .objects
        .values()
        .filter_map(|it| it.as_dict().ok()?.get(b"FontName").ok()?.as_name().ok());
    names.map(|name| String::from_utf8_lossy(&name[7..]).into()).collect()
}

/// Over the width of an upright letter, between two heights above its baseline, in ems.
fn slice(page: &Picture, letter: &Letter, [low, high]: [f64; 2]) -> Picture {
    let Letter { at, end, size, .. } = letter;
    page.crop([at.x, at.y - size * high, end.x - at.x, size * (high - low)])
}

/// The share of it that is much darker or lighter than its first pixel.
fn inked(picture: &Picture) -> f64 {
    let levels = picture.pixels.to_luma8().into_raw();
    levels.iter().filter(|level| level.abs_diff(levels[0]) > CONTRAST).count() as f64 / levels.len() as f64
}
