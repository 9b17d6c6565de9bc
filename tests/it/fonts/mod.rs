//! Tests users' fonts and unusual characters, by reading and rendering the PDFs that are built with them.
//!
//! The fonts in `cases/` were drawn for these tests. `bars.ttc` has two weights of a few Chinese, Japanese and
//! Hebrew characters, each a bar, and a `Ж` with no outline.

mod coverage;
mod drawings;
mod system;
mod values;

use std::collections::BTreeSet;
use std::path::Path;

use crate::support::pdf::{Letter, Pdf, Picture};
use crate::support::{Run, Sandbox};

const DPI: f64 = 254.0;
/// A pixel is ink if it differs from its ground by more levels of grey than this. A numeral differs from its suit
/// by more, and the suit's facets differ from each other by less.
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

/// Builds one piece, which must pass `check` unless it is a draft, and opens its PDF.
#[track_caller]
fn built(sandbox: &Sandbox, piece: &str, args: &str) -> (Run, Pdf) {
    let run = sandbox.run(&format!("build {piece} --format pdf {args}")).expect(0);
    sandbox.run("check output").expect(args.contains("--draft").into());
    (run, sandbox.pdf(&format!("{piece}.pdf")))
}

fn all_text(pdf: &Pdf) -> String {
    (1..=pdf.page_count()).map(|page| pdf.text(page)).collect()
}

/// The names of the fonts in a PDF, without the prefix of a subset, such as `ABCDEF+`.
fn font_names(pdf: &Pdf) -> BTreeSet<String> {
    let names = pdf
        .objects
        .objects
        .values()
        .filter_map(|it| it.as_dict().ok()?.get(b"FontName").ok()?.as_name().ok());
    names.map(|name| String::from_utf8_lossy(&name[7..]).into()).collect()
}

/// The part of `page` that is as wide as an upright letter, and reaches from `low` to `high` ems above its
/// baseline.
fn crop_letter(page: &Picture, letter: &Letter, [low, high]: [f64; 2]) -> Picture {
    let Letter { at, end, size, .. } = letter;
    page.crop([at.x, at.y - size * high, end.x - at.x, size * (high - low)])
}

/// The share of a picture that is much darker or lighter than its first pixel.
fn ink_share(picture: &Picture) -> f64 {
    let levels = picture.pixels.to_luma8().into_raw();
    levels.iter().filter(|level| level.abs_diff(levels[0]) > CONTRAST).count() as f64 / levels.len() as f64
}
