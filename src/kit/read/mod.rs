//! Reads kit files, spreadsheets and pasted tables.

mod entry;
mod keys;
mod kit_file;
mod notation;
mod pasted;
mod spreadsheet;

use std::path::PathBuf;

pub use entry::parse_rgb;

use super::Style;
use super::assets::Assets;
use super::field::FieldShape;
use super::tables::{Span, WrittenDeck};
use crate::diagnostic::Diagnostic;
use crate::text::Source;

/// What a file says, before its tables are verified.
#[derive(Debug, Default)]
pub struct Draft {
    pub decks: Vec<WrittenDeck>,
    pub field: FieldShape,
    pub field_span: Span,
    pub style: Style,
    pub assets: Assets,
}

/// What cannot be understood in a file. Reading goes on, so that all of it is told at once.
pub struct Problems<'a> {
    source: &'a Source,
    found: Vec<Diagnostic>,
    untold: usize,
}

impl<'a> Problems<'a> {
    /// Past this many, problems are only counted.
    const MOST: usize = 50;

    fn new(source: &'a Source) -> Self {
        Self { source, found: Vec::new(), untold: 0 }
    }

    fn is_full(&self) -> bool {
        self.found.len() >= Self::MOST
    }

    fn add(&mut self, span: Span, problem: Diagnostic) {
        if !self.is_full() {
            self.found.push(Diagnostic { hint: problem.hint, ..self.source.error(span, problem.message) });
        } else {
            self.untold += 1;
        }
    }

    fn add_for_file(&mut self, problem: Diagnostic) {
        self.found.push(problem.in_file(&self.source.path));
    }
}

fn has_extension(source: &Source, extension: &str) -> bool {
    source.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The draft, with the text that its spans refer to.
pub fn draft(source: Source) -> Result<(Source, Draft), Vec<Diagnostic>> {
    let is_kit_file = has_extension(&source, "toml");
    let source = if is_kit_file { kit_file::with_plain_spaces(source) } else { source };
    let mut problems = Problems::new(&source);
    let mut draft = Draft::default();
    if is_kit_file {
        draft = kit_file::read(&mut problems);
    } else if has_extension(&source, "csv") || has_extension(&source, "tsv") {
        draft.decks = spreadsheet::read(&mut problems);
    } else if !has_extension(&source, "txt") {
        let hint = "name a kit file .toml, a spreadsheet .csv, and pasted tables .txt";
        problems.add_for_file(Diagnostic::new("the name of this file does not say what it holds").hint(hint));
    } else if kit_file::is_one(&source.text) {
        problems.add_for_file(
            Diagnostic::new("this is a kit file, not pasted tables").hint("end its name in .toml"),
        );
    } else if spreadsheet::has_header(&source.text) {
        // Spreadsheets save their tab-separated text as .txt.
        draft.decks = spreadsheet::read(&mut problems);
    } else {
        draft.decks = pasted::read(&mut problems);
    }
    problems.found.sort_by_key(|problem| problem.place.as_ref().map(|place| (place.line, place.column)));
    if problems.untold > 0 {
        problems.add_for_file(Diagnostic::new(format!("{} more problems are not listed", problems.untold)));
    }
    let found = problems.found;
    if found.is_empty() { Ok((source, draft)) } else { Err(found) }
}

/// The pictures, font and Markdown that a kit file names.
pub fn named_files(source: Source) -> Vec<PathBuf> {
    kit_file::named_files(&kit_file::with_plain_spaces(source))
}

/// A user's text, cut to a length that suits a message.
fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "…" } else { "" })
}
