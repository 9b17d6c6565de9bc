//! Decks of a user's own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use super::job::{Job, TRIKIT, median, race, trikit};
use super::table::{Reach, compare, row};
use super::{Bench, in_project};

const DECK: &str = "benches/reference/deck";

fn copy_of_deck() -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for file in fs::read_dir(in_project(DECK)).unwrap().flatten() {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

fn cards_of(kit: &Path) -> Job {
    trikit(&["build", "cards", "--format", "pdf", "--kit"], &[kit])
}

impl Bench {
    pub fn deck(&self) {
        let deck = &in_project(DECK);
        let theirs = self.typst(&in_project("templates/fonts"), &deck.join("deck.typ"), "out.pdf");
        let pair = race(&[cards_of(deck), theirs], self.runs, "pdf");
        let (from, share) = compare(&pair, "ms", |run| Some(run.milliseconds));
        row(
            "`build cards` of the deck",
            "times as fast as Typst",
            share.map(f64::recip),
            Reach::AtLeast(3.0),
            &from,
        );
        let (from, ratio) = compare(&pair, "MB", |run| run.peak_megabytes);
        row("", "times Typst's memory", ratio, Reach::AtMost(1.0), &from);
        let (from, ratio) = compare(&pair, "KB", |run| Some(run.bytes / 1e3));
        row("", "times Typst's file size", ratio, Reach::AtMost(2.0), &from);

        let larger = copy_of_deck();
        fs::write(larger.path().join("cards.csv"), ten_times(&deck.join("cards.csv"))).unwrap();
        let pair = race(&[cards_of(larger.path()), cards_of(deck)], self.runs, "pdf");
        let (from, ratio) = compare(&pair, "ms", |run| Some(run.milliseconds));
        row("Ten times its cards", "times the time", ratio, Reach::AtMost(10.0), &from);
    }

    /// From saving a template until the proof is written, in turn with fresh builds.
    pub fn watch(&self) {
        let deck = copy_of_deck();
        let args = ["build", "--format", "html", "--kit"];
        let template = deck.path().join("front.svg");
        let fresh = trikit(&args, &[deck.path()]);
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(TRIKIT);
        command.args(args).arg(deck.path()).args(["--watch", "--json"]).current_dir(&folder);
        let mut watching = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut reports = BufReader::new(watching.stdout.take().unwrap()).lines();
        let mut next_proof = || {
            assert!(reports.next().unwrap().unwrap().contains(r#""ok":true"#));
            Instant::now()
        };
        next_proof();
        let drawing = fs::read_to_string(&template).unwrap();
        let mut saves = Vec::new();
        let mut builds = Vec::new();
        for run in 0..self.runs {
            builds.push(fresh.time());
            // Saves must not keep step with the watcher's looks.
            std::thread::sleep(Duration::from_millis(7) * run.into());
            let start = Instant::now();
            fs::write(&template, drawing.replace(r#"rx="3""#, &format!(r#"rx="4.{run}""#))).unwrap();
            saves.push((next_proof() - start).as_secs_f64() * 1e3);
        }
        watching.kill().and_then(|()| watching.wait()).unwrap();
        let save = median(saves);
        let build = median(builds);
        let from = format!("{save:.0} against {build:.0} ms");
        row(
            "`--watch` of the deck",
            "ms above a fresh build",
            Some(save - build),
            Reach::AtMost(100.0),
            &from,
        );
    }
}

/// The first and last cells of each repeat differ from the others', so that no card is drawn already.
fn ten_times(table: &Path) -> Vec<u8> {
    let mut reader = csv::Reader::from_path(table).unwrap();
    let mut writer = csv::Writer::from_writer(Vec::new());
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

/// A JPEG with a photo's grain.
pub fn photo([width, height]: [u32; 2], number: u32) -> Vec<u8> {
    let mut noise = number;
    let mut file = Vec::new();
    let pixels = RgbImage::from_fn(width, height, |x, y| {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        [x * 170 / width, y * 170 / height, number / 3].map(|level| (level + (noise >> 27)) as u8).into()
    });
    pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut file, 85)).unwrap();
    file
}

/// A whole default build of 500 different pictures.
pub fn photos() {
    let folder = tempfile::tempdir().unwrap();
    let mut bytes = 0.0;
    for number in 0..500 {
        let file = photo([845, 1183], number);
        bytes += file.len() as f64;
        fs::write(folder.path().join(format!("{number}.jpg")), file).unwrap();
    }
    let job = trikit(&["build", "--kit"], &[folder.path()]);
    let milliseconds = job.time();
    let memory = job.peak_megabytes();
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
