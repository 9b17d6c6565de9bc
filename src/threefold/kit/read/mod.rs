//! Reads kit files, spreadsheets and pasted tables.

mod cells;
mod dealing;
mod header;
mod keys;
mod kit_file;
mod labels;
mod notation;
mod pasted;
mod spreadsheet;

use self::header::Header;
use super::Style;
use super::assets::Assets;
use super::field::FieldShape;
use super::tables::{Span, WrittenDeck};
use crate::diagnostic::Source;
use crate::diagnostic::{Diagnostic, Problems, quoted};
use crate::world::World;
use crate::{table, toml_file};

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
pub fn draft(world: &dyn World, source: Source) -> Result<(Source, Draft), Vec<Diagnostic>> {
    let is_kit_file = has_extension(&source, "toml");
    let source = if is_kit_file { toml_file::with_plain_spaces(source) } else { source };
    let mut problems = Problems::new(&source);
    let mut draft = Draft::default();
    if is_kit_file {
        draft = kit_file::read(world, &mut problems);
    } else if has_extension(&source, "csv")
        || has_extension(&source, "tsv")
        || table::is_workbook(&source.path)
    {
        draft = tables(&mut problems, true);
    } else if !has_extension(&source, "txt") {
        let hint = "name a kit file .toml, a spreadsheet .csv, .xlsx or .ods, and pasted tables .txt";
        problems.add_for_file(Diagnostic::new("the name of this file does not say what it holds").hint(hint));
    } else if kit_file::is_one(&source.text) {
        problems.add_for_file(
            Diagnostic::new("this is a kit file, not pasted tables").hint("end its name in .toml"),
        );
    } else {
        draft = tables(&mut problems, false);
    }
    problems.finish()?;
    Ok((source, draft))
}

/// Under a header, or else one group a line, whatever the file is called: spreadsheets save tabbed text as .txt.
fn tables(problems: &mut Problems, is_sheet: bool) -> Draft {
    let source = problems.source;
    let mut draft = Draft::default();
    let header = Header::find(&source.text);
    let whole = header.as_ref().filter(|header| header.is_whole());
    if is_sheet || whole.is_some() {
        let separator = header.as_ref().map_or_else(|| table::likeliest(&source.text), |it| it.separator);
        // A title such as `"Small" set` hides no row.
        if let Err(open) = table::check_quotes(source, 0, separator, |quoted| quoted.contains('\n')) {
            problems.add_for_file(open);
            return draft;
        }
    }
    if let Some(header) = whole {
        draft.decks = spreadsheet::read(header, problems);
        return draft;
    }
    let lines = pasted::read(problems);
    match header.filter(|_| is_sheet) {
        _ if !lines.is_empty() => draft.decks = dealing::decks(lines, problems, &mut draft.warnings),
        Some(header) => problems.add(header.span.clone(), header.problem().expect("it is not whole")),
        None if is_sheet => {
            let hint = "begin with `deck,group,value,suit` for one card a row, or `deck,group,1,2,3` for one group a row";
            let place = if table::is_workbook(&source.path) { " on the first sheet" } else { "" };
            problems.add_for_file(Diagnostic::new(format!("there is no header row{place}")).hint(hint));
        }
        None => {
            let hint = "write one group a line, as in `1Y 2R 3G 4Y 5R 6G`; each three make a deck";
            problems.add_for_file(Diagnostic::new("there are no cards in this file").hint(hint));
        }
    }
    draft
}
