//! Small pictures of the pages as they are meant to look, so that no change to them goes unseen.
//!
//! `TRIKIT_UPDATE=1 cargo test reference` draws them anew.

use std::path::Path;

use image::{Rgb, RgbImage, imageops};
use rayon::prelude::*;

use crate::support::Sandbox;
use crate::support::pdf::Pdf;

/// Each page is fitted to a square of this many pixels.
const CELL: u32 = 220;
const COLUMNS: u32 = 7;
/// Channels are rounded to steps of this, which packs better. Another processor may round one step off.
const STEP: u8 = 8;
/// Enough for both sides of the first cards of a shop's file, and all of any other.
const MOST_PAGES: usize = 28;

/// A name, a command, and the PDFs whose pages are shown.
const CASES: [(&str, &str, &[&str]); 11] = [
    ("default", "build", &["guide", "cards", "field", "grids", "booklet-print"]),
    ("russian", "build --lang ru", &["guide", "grids", "booklet"]),
    ("poker", "build guide cards field --card-size poker --method fold", &["guide", "cards", "field"]),
    ("glue", "build guide cards --method glue --paper letter", &["guide", "cards"]),
    ("ink-saver", "build --ink-saver", &["guide", "cards", "field", "grids", "booklet-print"]),
    ("strategy", "build strategy", &["strategy"]),
    ("large-print", "build --large-print", &["guide", "grids", "booklet"]),
    ("box", "build box", &["box"]),
    ("two-piece-box", "build box --kit large --method glue", &["box"]),
    ("calibration", "calibrate", &["calibration"]),
    (
        "shop",
        "build guide cards field grids --method shop --crop-marks",
        &["guide", "field", "grids", "cards"],
    ),
];

fn corner(index: usize) -> (u32, u32) {
    (index as u32 % COLUMNS * CELL, index as u32 / COLUMNS * CELL)
}

/// The pages side by side on grey, and what each is.
fn contact_sheet(command: &str, files: &[&str]) -> (RgbImage, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.run(command).expect(0);
    let mut pages = Vec::new();
    for file in files {
        let pdf = Pdf::open(sandbox.path(&format!("output/{file}.pdf")));
        for page in 1..=pdf.page_count().min(MOST_PAGES) {
            let [width, height] = pdf.size(page);
            let dpi = f64::from(CELL - 4) * 25.4 / width.max(height);
            pages.push((pdf.render(page, dpi).pixels.into_rgb8(), format!("page {page} of {file}.pdf")));
        }
    }
    let count = pages.len() as u32;
    let mut sheet =
        RgbImage::from_pixel(count.min(COLUMNS) * CELL, count.div_ceil(COLUMNS) * CELL, Rgb([160; 3]));
    for (index, (page, _)) in pages.iter().enumerate() {
        let (x, y) = corner(index);
        imageops::replace(&mut sheet, page, x.into(), y.into());
    }
    sheet.iter_mut().for_each(|level| *level |= STEP - 1);
    (sheet, pages.into_iter().map(|(_, name)| name).collect())
}

fn differences(&(name, command, files): &(&str, &str, &[&str])) -> Vec<String> {
    let (drawn, pages) = contact_sheet(command, files);
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/it/product/reference/{name}.png"));
    if std::env::var_os("TRIKIT_UPDATE").is_some() {
        let (file, best) =
            (std::fs::File::create(&stored).unwrap(), image::codecs::png::CompressionType::Best);
        let unfiltered = image::codecs::png::FilterType::NoFilter;
        drawn
            .write_with_encoder(image::codecs::png::PngEncoder::new_with_quality(file, best, unfiltered))
            .unwrap();
    }
    let stored = image::open(stored).unwrap().into_rgb8();
    let differs = |index: usize| {
        let (x, y) = corner(index);
        let [ours, theirs] =
            [&drawn, &stored].map(|sheet| imageops::crop_imm(sheet, x, y, CELL, CELL).to_image());
        drawn.dimensions() != stored.dimensions()
            || ours != theirs && ours.iter().zip(&*theirs).any(|(a, b)| a.abs_diff(*b) > STEP)
    };
    let changed = pages.iter().enumerate().filter(|(index, _)| differs(*index));
    let changed: Vec<String> = changed.map(|(_, page)| format!("{name}: {page}")).collect();
    if !changed.is_empty() {
        drawn.save(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"))).unwrap();
    }
    changed
}

#[test]
fn pages_look_as_their_reference_images() {
    let changed: Vec<String> = CASES.par_iter().flat_map(differences).collect();
    assert!(
        changed.is_empty(),
        "these have changed; see {}, and if that is meant, run `TRIKIT_UPDATE=1 cargo test reference`\n{}",
        env!("CARGO_TARGET_TMPDIR"),
        changed.join("\n")
    );
}
