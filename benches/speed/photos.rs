//! Measures builds with photographs, which is where memory matters.

use std::fs;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use super::measure::{measure, trikit};
use super::table::{Comparison, Target, row};
use super::{Bench, in_project};

/// Makes a JPEG file with a photograph's grain. Each `seed` gives another picture.
fn photo(width: u32, height: u32, seed: u32) -> Vec<u8> {
    let mut noise = seed;
    let pixels = RgbImage::from_fn(width, height, |x, y| {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        [x * 170 / width, y * 170 / height, seed / 3].map(|level| (level + (noise >> 27)) as u8).into()
    });
    let mut file = Vec::new();
    pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut file, 85)).unwrap();
    file
}

impl Bench {
    /// Builds the default kit with one huge photograph on the backs of its cards.
    pub fn large_photo(&self) {
        let folder = tempfile::tempdir().unwrap();
        let kit = folder.path().join("kit.toml");
        fs::write(folder.path().join("photo.jpg"), photo(11_544, 8_658, 0)).unwrap();
        let tables = fs::read_to_string(in_project("templates/kits/small.toml")).unwrap();
        fs::write(&kit, format!("art = {{ back = 'photo.jpg' }}\n{tables}")).unwrap();
        let [build] = measure([&trikit(&["build", "--kit"], &[&kit])], self.few_runs());
        row("`build` with a 100-megapixel JPEG", "seconds", Some(build.milliseconds / 1e3), Target::None, "");
        row("", "peak memory, MB", build.peak_megabytes, Target::AtMost(500.0), "");
    }
}

/// Builds a folder of 500 different pictures.
pub fn many_photos() {
    let folder = tempfile::tempdir().unwrap();
    let mut input_bytes = 0;
    for seed in 0..500 {
        let file = photo(845, 1183, seed);
        input_bytes += file.len();
        fs::write(folder.path().join(format!("{seed}.jpg")), file).unwrap();
    }
    let build = trikit(&["build", "--kit"], &[folder.path()]);
    let time = format!("{:.0} ms", build.run());
    row("500 JPEGs of a megapixel", "peak memory, MB", build.peak_megabytes(), Target::AtMost(500.0), &time);
    let pdf_bytes = build.folder.path().join("output/cards.pdf").metadata().unwrap().len();
    let size = Comparison::new(pdf_bytes as f64 / 1e6, input_bytes as f64 / 1e6, "MB");
    row("", "times their size, as cards.pdf", size.ratio(), Target::AtMost(1.05), &size.text());
}
