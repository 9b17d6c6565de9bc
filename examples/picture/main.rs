//! Makes the pictures in `docs/` from real builds. `--check` fails if a committed one shows anything else.

mod build;
mod downloaded;
mod own_cards;
mod sheets;
mod tabletop;
mod threefold;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> Result<ExitCode> {
    let is_check = std::env::args().nth(1).as_deref() == Some("--check");
    let mut status = ExitCode::SUCCESS;
    for (name, quality, picture) in [
        ("docs/kit.jpg", 88, threefold::kit()?),
        ("docs/home.jpg", 82, sheets::at_home()?),
        ("docs/reprint.jpg", 82, sheets::reprint()?),
        ("docs/shop.jpg", 82, sheets::for_shop()?),
        ("docs/booklet.jpg", 82, sheets::booklet()?),
        ("docs/downloaded.jpg", 82, downloaded::refolded()?),
        ("docs/own-cards.jpg", 60, own_cards::game()?),
        ("docs/own-cards-tokens.jpg", 88, own_cards::tokens()?),
        ("docs/own-cards-box.jpg", 82, own_cards::own_box()?),
        ("docs/own-cards-starter.jpg", 88, own_cards::starter()?),
        ("docs/own-cards-edited.jpg", 88, own_cards::edited()?),
        ("docs/own-cards-sheets.jpg", 82, own_cards::sheets()?),
    ] {
        let path = Path::new(ROOT).join(name);
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, quality).encode_image(&picture)?;
        if !is_check {
            std::fs::write(path, jpeg)?;
        } else if !alike(&image::load_from_memory(&jpeg)?.into_rgb8(), &image::open(path)?.into_rgb8()) {
            eprintln!("{name} is stale: run `cargo run --profile test --example picture`");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

/// Whether two pictures look the same. Processors round differently, so the pixels need not be equal.
fn alike(fresh: &RgbImage, committed: &RgbImage) -> bool {
    fresh.dimensions() == committed.dimensions()
        && fresh.iter().zip(committed.iter()).all(|(a, b)| a.abs_diff(*b) < 32)
}
