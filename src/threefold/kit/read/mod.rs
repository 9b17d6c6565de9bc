//! Reads kit files, spreadsheets and pasted tables.

mod keys;
mod kit_file;
mod notation;
mod pasted;
mod spreadsheet;

use super::Style;
use super::assets::Assets;
use super::field::FieldShape;
use super::tables::{Span, WrittenDeck};
use crate::diagnostic::Source;
use crate::diagnostic::{Diagnostic, Problems, quoted};
use crate::toml_file;
use crate::world::World;

/// What a file says, before its tables are verified.
#[derive(Debug, Default)]
pub struct Draft {
    pub decks: Vec<WrittenDeck>,
    pub field: FieldShape,
    pub field_span: Span,
    pub style: Style,
    pub assets: Assets,
    pub warnings: Vec<Diagnostic>,
}

fn has_extension(source: &Source, extension: &str) -> bool {
    source.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The draft, with the text that its spans refer to.
pub fn draft(world: &World, source: Source) -> Result<(Source, Draft), Vec<Diagnostic>> {
    let is_kit_file = has_extension(&source, "toml");
    let source = if is_kit_file { toml_file::with_plain_spaces(source) } else { source };
    let mut problems = Problems::new(&source);
    let mut draft = Draft::default();
    if is_kit_file {
        draft = kit_file::read(world, &mut problems);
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
    problems.finish()?;
    Ok((source, draft))
}
