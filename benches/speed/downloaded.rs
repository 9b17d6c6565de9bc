//! Measures builds of a finished PDF, beside MuPDF's rendering of it.

use std::path::PathBuf;

use super::Bench;
use super::measure::{Task, measure, trikit};
use super::own_cards::{build_cards, deck_of};
use super::table::{Comparison, Target, row};

/// The task that has written the sheets of so many different cards of the deck, and their file.
fn sheets(count: usize) -> (Task, PathBuf) {
    let deck = deck_of(count);
    let task = build_cards(deck.path());
    task.run();
    let file = task.folder.path().join("output/cards.pdf");
    (task, file)
}

impl Bench {
    pub fn downloaded(&self) {
        let [(_few, source), (_many, larger_source)] = [200, 2000].map(sheets);
        let args = ["build", "--format", "pdf", "--backs", "duplex", "--kit"];
        let [build, larger] = [&source, &larger_source].map(|file| trikit(&args, &[file]));
        let render = Task::new("mutool".as_ref(), &["draw", "-r", "150", "-o", "%d.ppm"], &[&source]);
        let [ours, theirs, ten_times] = measure([&build, &render, &larger], self.runs);
        let time = Comparison::new(ours.milliseconds, theirs.milliseconds, "ms");
        let work = "A PDF of 200 cards";
        row(work, "times as fast as `mutool draw`", time.speedup(), Target::AtLeast(1.0), &time.text());
        let kilobytes = |file: &PathBuf| file.metadata().unwrap().len() as f64 / 1e3;
        let size = Comparison::new(
            kilobytes(&build.folder.path().join("output/cards.pdf")),
            kilobytes(&source),
            "KB",
        );
        let share = size.ratio().map(|ratio| ratio / (2.0 + 500.0 / kilobytes(&source)));
        row("", "share of twice its size plus 500 KB", share, Target::AtMost(1.0), &size.text());
        let time = Comparison::new(ten_times.milliseconds, ours.milliseconds, "ms");
        row("Ten times its pages", "times the time", time.ratio(), Target::AtMost(10.0), &time.text());
    }
}
