//! Decks of a user's own.

use std::fs;
use std::path::Path;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use super::{Bench, Job, Reach, compare, race, row, trikit};

fn cards_of(kit: &Path) -> Job {
    trikit(&["build", "cards", "--format", "pdf", "--kit"], &[kit])
}

impl Bench {
    pub fn deck(&self, deck: &Path, typst: &Path) {
        let fonts = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates/fonts");
        let args = ["compile", "--ignore-system-fonts", "--no-pdf-tags", "--font-path"];
        let theirs = Job::new(typst, &args, &[&fonts, &deck.join("deck.typ"), "out.pdf".as_ref()]);
        let pair = race(&[cards_of(deck), theirs], self.runs, "pdf");
        let (from, share) = compare(&pair, "ms", |run| Some(run.milliseconds));
        row(
            "A deck from templates",
            "times as fast as Typst",
            share.map(f64::recip),
            Reach::AtLeast(2.0),
            &from,
        );
        let (from, ratio) = compare(&pair, "MB", |run| run.peak_megabytes);
        row("", "times Typst's memory", ratio, Reach::AtMost(1.0), &from);
        let (from, ratio) = compare(&pair, "KB", |run| Some(run.bytes / 1e3));
        row("", "times Typst's file size", ratio, Reach::AtMost(2.0), &from);

        let larger = tempfile::tempdir().unwrap();
        for file in fs::read_dir(deck).unwrap().flatten() {
            fs::write(larger.path().join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
        }
        fs::write(larger.path().join("cards.csv"), ten_times(&deck.join("cards.csv"))).unwrap();
        let pair = race(&[cards_of(larger.path()), cards_of(deck)], self.runs, "pdf");
        let (from, ratio) = compare(&pair, "ms", |run| Some(run.milliseconds));
        row("Ten times its cards", "times the time", ratio, Reach::AtMost(10.0), &from);
    }
}

/// The first and last cells of each repeat differ from the others', so that no card is drawn already.
fn ten_times(table: &Path) -> Vec<u8> {
    let (mut reader, mut writer) =
        (csv::Reader::from_path(table).unwrap(), csv::Writer::from_writer(Vec::new()));
    writer.write_record(reader.headers().unwrap()).unwrap();
    let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    for (repeat, row) in (0..10).flat_map(|repeat| rows.iter().map(move |row| (repeat, row))) {
        let is_marked = |column: usize| repeat > 0 && (column == 0 || column + 1 == row.len());
        let cells = row
            .iter()
            .enumerate()
            .map(|(column, cell)| if is_marked(column) { format!("{cell} {repeat}") } else { cell.into() });
        writer.write_record(cells).unwrap();
    }
    writer.into_inner().unwrap()
}

/// A whole default build of 500 different pictures, with a photo's grain.
pub fn photos() {
    let (folder, mut bytes, mut noise) = (tempfile::tempdir().unwrap(), 0.0, 1_u32);
    for number in 0..500 {
        let pixels = RgbImage::from_fn(845, 1183, |x, y| {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            [x / 5, y / 7, number / 3].map(|level| (level + (noise >> 27)) as u8).into()
        });
        let mut file = Vec::new();
        pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut file, 85)).unwrap();
        bytes += file.len() as f64;
        fs::write(folder.path().join(format!("{number}.jpg")), file).unwrap();
    }
    let job = trikit(&["build", "--kit"], &[folder.path()]);
    let (milliseconds, memory) = (job.time(), job.peak_megabytes());
    row(
        "500 JPEGs of a megapixel",
        "peak memory, MB",
        memory,
        Reach::AtMost(500.0),
        &format!("{milliseconds:.0} ms"),
    );
    let pdf = job.folder.path().join("output/cards.pdf").metadata().unwrap().len() as f64;
    let from = format!("{:.1} against {:.1} MB", pdf / 1e6, bytes / 1e6);
    row("", "times their size, as cards.pdf", Some(pdf / bytes), Reach::AtMost(1.05), &from);
}
