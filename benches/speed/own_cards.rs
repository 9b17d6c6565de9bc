//! Measures builds of a user's own deck, which is a table and two templates.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::measure::{TRIKIT, Task, measure, median, trikit};
use super::table::{Comparison, Target, row};
use super::{Bench, in_project};

const DECK: &str = "benches/reference/deck";

fn copy_of_deck() -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for file in fs::read_dir(in_project(DECK)).unwrap().flatten() {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

pub fn build_cards(kit: &Path) -> Task {
    trikit(&["build", "cards", "--format", "pdf", "--kit"], &[kit])
}

impl Bench {
    /// Builds the deck, beside the same deck in Typst.
    pub fn deck(&self) {
        let deck = in_project(DECK);
        let build = build_cards(&deck);
        let typst = self.typst(&in_project("templates/fonts"), &deck.join("deck.typ"), "out.pdf");
        let [ours, theirs] = measure([&build, &typst], self.runs);
        let work = "`build cards` of the deck";
        let time = Comparison::new(ours.milliseconds, theirs.milliseconds, "ms");
        row(work, "times as fast as Typst", time.speedup(), Target::AtLeast(3.0), &time.text());
        let memory = Comparison::new(ours.peak_megabytes, theirs.peak_megabytes, "MB");
        row("", "times Typst's memory", memory.ratio(), Target::AtMost(1.0), &memory.text());
        let size = Comparison::new(build.pdf_kilobytes(), typst.pdf_kilobytes(), "KB");
        row("", "times Typst's file size", size.ratio(), Target::AtMost(2.0), &size.text());
    }

    /// Builds a deck with ten times as many cards, beside the deck itself.
    pub fn larger_deck(&self) {
        let deck = in_project(DECK);
        let larger = deck_of(5400);
        let [many, few] = measure([&build_cards(larger.path()), &build_cards(&deck)], self.runs);
        let time = Comparison::new(many.milliseconds, few.milliseconds, "ms");
        row("Ten times its cards", "times the time", time.ratio(), Target::AtMost(10.0), &time.text());
    }

    /// Builds 500 different cards of the starter deck for a shop, where what is see-through becomes pictures.
    pub fn starter_for_shop(&self) {
        let init = trikit(&["init", "--cards"], &[]);
        init.run();
        let deck = init.folder.path();
        let mut table = String::from("name,color,cost,stars,rules,flavor\n");
        for number in 0..500 {
            let color = ["#1B8A94", "#A82800", "#5B3E8A", "#3C7A3A"][number % 4];
            let cost = number % 7;
            let stars = number % 5 + 1;
            table += &format!("Peak {number},{color},{cost},{stars},Climb **{number}** steps.,It is far.\n");
        }
        fs::write(deck.join("cards.csv"), table).unwrap();
        let build =
            |method| trikit(&["build", "cards", "--format", "pdf", "--method", method, "--kit"], &[deck]);
        let [shop, home] = measure([&build("shop"), &build("duplex")], self.few_runs());
        let time = Comparison::new(shop.milliseconds, home.milliseconds, "ms");
        row(
            "500 starter cards for a shop",
            "times the time at home",
            time.ratio(),
            Target::None,
            &time.text(),
        );
    }

    /// Times `--watch` from saving a template until the new proof is written, in turn with fresh builds.
    pub fn watch(&self) {
        let deck = copy_of_deck();
        let args = ["build", "--format", "html", "--kit"];
        let fresh_build = trikit(&args, &[deck.path()]);

        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(TRIKIT);
        command.args(args).arg(deck.path()).args(["--watch", "--json"]).current_dir(&folder);
        let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut reports = BufReader::new(watcher.stdout.take().unwrap()).lines();
        let mut wait_for_proof = || assert!(reports.next().unwrap().unwrap().contains(r#""ok":true"#));
        wait_for_proof();

        let template = deck.path().join("front.svg");
        let drawing = fs::read_to_string(&template).unwrap();
        let mut rebuilds = Vec::new();
        let mut fresh_builds = Vec::new();
        for run in 0..self.runs {
            fresh_builds.push(fresh_build.run());
            // The watcher polls. A pause that differs each time keeps the saves out of step with it.
            std::thread::sleep(Duration::from_millis(7) * run.into());
            let start = Instant::now();
            fs::write(&template, drawing.replace(r#"rx="3""#, &format!(r#"rx="4.{run}""#))).unwrap();
            wait_for_proof();
            rebuilds.push(start.elapsed().as_secs_f64() * 1e3);
        }
        watcher.kill().unwrap();
        watcher.wait().unwrap();
        let time = Comparison::new(median(rebuilds), median(fresh_builds), "ms");
        row(
            "`--watch` of the deck",
            "ms above a fresh build",
            time.excess(),
            Target::AtMost(100.0),
            &time.text(),
        );
    }
}

/// The deck, cut short or repeated to so many cards. A repeat has its number added to its first and last cells,
/// so that trikit cannot reuse a card that it has already drawn.
pub fn deck_of(count: usize) -> tempfile::TempDir {
    let deck = copy_of_deck();
    let mut reader = csv::Reader::from_path(in_project(DECK).join("cards.csv")).unwrap();
    let mut writer = csv::Writer::from_path(deck.path().join("cards.csv")).unwrap();
    writer.write_record(reader.headers().unwrap()).unwrap();
    let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    for (index, row) in rows.iter().cycle().take(count).enumerate() {
        let mut cells: Vec<String> = row.iter().map(String::from).collect();
        let repeat = index / rows.len();
        if repeat > 0 {
            for column in [0, row.len() - 1] {
                cells[column] += &format!(" {repeat}");
            }
        }
        writer.write_record(cells).unwrap();
    }
    writer.flush().unwrap();
    deck
}
