//! Tests tables as people keep them, by reading the text of the printed cards.

mod cells;
mod rows;
mod saving;
mod workbooks;

use crate::support::{Run, Sandbox};

const BUILD: &str = "build cards --kit kit.toml --format pdf";

/// A kit of one table, whose template prints one line.
struct Deck(Sandbox);

impl Deck {
    fn new(file: &str, table: impl AsRef<[u8]>, line: &str) -> Self {
        let deck = Self(Sandbox::new());
        deck.0.write(file, table);
        deck.0.write("kit.toml", format!("[[cards]]\ndata = '{file}'\nfront = 'front.svg'\n"));
        let line = line.replace('<', "&lt;");
        deck.drawing(&format!("<text x='5' y='20'>[{line}]</text>"))
    }

    fn csv(table: &str, line: &str) -> Self {
        Self::new("cards.csv", table, line)
    }

    /// A workbook of `cases/`.
    fn case(name: &str, line: &str) -> Self {
        let path = format!("{}/tests/it/own/tables/cases/{name}.xlsx", env!("CARGO_MANIFEST_DIR"));
        Self::new("cards.xlsx", std::fs::read(path).unwrap(), line)
    }

    /// Replaces all that the template holds.
    fn drawing(self, body: &str) -> Self {
        let page = "width='63mm' height='88mm' viewBox='0 0 63 88' font-family='Jost' font-size='3'";
        self.0.write("front.svg", format!("<svg xmlns='http://www.w3.org/2000/svg' {page}>{body}</svg>"));
        self
    }

    fn with_key(self, line: &str) -> Self {
        self.0.write("kit.toml", self.0.read_text("kit.toml") + line + "\n");
        self
    }

    fn build(&self) -> Run {
        self.0.run(BUILD)
    }

    /// What stands between the brackets of each card that was printed.
    fn printed(&self) -> Vec<String> {
        let pdf = self.0.pdf("cards.pdf");
        let text: String = (1..=pdf.page_count()).map(|page| pdf.text(page)).collect();
        text.split('[').skip(1).filter_map(|card| Some(card.split_once(']')?.0.to_owned())).collect()
    }

    /// Builds the kit, which must give no warning, and returns its cards.
    #[track_caller]
    fn cards(&self) -> Vec<String> {
        assert_eq!(self.build().expect(0).stderr, "");
        self.printed()
    }

    /// The errors of a build, which must write nothing.
    #[track_caller]
    fn errors(&self) -> String {
        let errors = self.build().expect(2).stderr;
        assert!(!self.0.path("output").exists());
        errors
    }
}
