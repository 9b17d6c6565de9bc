//! Measures builds of many round tokens, beside as many cards with the same drawing.

use std::fs;

use tempfile::TempDir;

use super::Bench;
use super::measure::measure;
use super::own_cards::build_cards;
use super::table::{Comparison, Target, row};

const COIN: [f64; 2] = [25.0, 25.0];
const POKER: [f64; 2] = [63.5, 88.9];

/// A kit of `count` different pieces. Each has a coloured ground, a ring, and its own number on both sides.
fn kit(count: usize, [width, height]: [f64; 2], shape: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    let [x, y] = [width / 2.0, height / 2.0];
    for (name, sign) in [("front.svg", "+"), ("back.svg", "-")] {
        let drawing = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}mm' height='{height}mm' viewBox='0 0 {width} {height}'>
            <rect width='{width}' height='{height}'><desc>fill = color</desc></rect>
            <circle cx='{x}' cy='{y}' r='9' fill='white' stroke='black' stroke-width='0.5'/>
            <text x='{x}' y='{y}' font-size='4' text-anchor='middle'>{sign}{{{{ name }}}}</text></svg>"
        );
        write(name, drawing);
    }
    let colors = ["#b5372a", "#c98a14", "#2e7d5b", "#6b4c93"];
    let rows = (0..count).map(|number| format!("{number},{}\n", colors[number % colors.len()]));
    write("pieces.csv", format!("name,color\n{}", String::from_iter(rows)));
    write(
        "kit.toml",
        format!("[[cards]]\ndata = 'pieces.csv'\nfront = 'front.svg'\nback = 'back.svg'\nshape = '{shape}'"),
    );
    folder
}

impl Bench {
    pub fn coins(&self) {
        let kits = [kit(1000, COIN, "circle"), kit(1000, POKER, "rectangle"), kit(10_000, COIN, "circle")];
        let tasks = kits.each_ref().map(|kit| build_cards(kit.path()));
        let [coins, cards, more_coins] = measure(tasks.each_ref(), self.runs);
        let time = Comparison::new(coins.milliseconds, cards.milliseconds, "ms");
        row(
            "1,000 different coins",
            "times 1,000 poker cards",
            time.ratio(),
            Target::AtMost(1.0),
            &time.text(),
        );
        let time = Comparison::new(more_coins.milliseconds, coins.milliseconds, "ms");
        row("Ten times the coins", "times the time", time.ratio(), Target::AtMost(10.0), &time.text());
    }
}
