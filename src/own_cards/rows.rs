//! Lists the cards of one `[[cards]]`, each with the record that its templates are filled from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{CardsSection, FaceMaker, Located, MOST_CARDS, folder};
use crate::diagnostic::{Diagnostic, Place, Result, quoted};
use crate::table::{Cell, Row, Table};
use crate::template::{Phrase, Record};

const COUNT_COLUMNS: [&str; 4] = ["count", "qty", "quantity", "copies"];

const TOTALS: [&str; 4] = ["total", "sum", "итого", "всего"];

/// One card to print. Each copy is listed, since each has its own number.
pub struct Listed {
    pub name: String,
    /// What a message calls it.
    pub mention: Arc<str>,
    pub record: Arc<Record>,
    /// `None` only if its name could not be filled in, which has been reported.
    pub front: Option<FaceFile>,
    pub back: Option<FaceFile>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum FaceFile {
    /// The file that `front` or `back` names, which may be a template.
    Named(PathBuf),
    /// A picture in a folder of finished cards.
    Finished(PathBuf),
}

/// A row of a table or a picture of a folder, which stands for a card and its copies.
#[derive(Default)]
struct Line<'a> {
    name: String,
    mention: String,
    copies: usize,
    row: Option<(&'a Table, &'a Row)>,
    front_picture: Option<PathBuf>,
    back_picture: Option<PathBuf>,
}

/// The value of `front` or `back`.
struct FileName<'a> {
    written: &'a Located,
    /// Set if it has placeholders, by which each row chooses its own file.
    phrase: Option<Phrase>,
}

#[derive(Clone, Copy)]
pub struct Lister<'a> {
    pub maker: &'a FaceMaker<'a>,
    pub keys: &'a CardsSection,
    pub title: &'a str,
    /// How many more cards the kit may have.
    pub room: usize,
}

/// On one line, and short enough for a label.
fn tidied(name: &str) -> String {
    let words = name.split(|it: char| it.is_control() || it.is_whitespace()).filter(|word| !word.is_empty());
    words
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
        .filter(|it| !matches!(it, '\u{FFFE}' | '\u{FFFF}'))
        .take(80)
        .collect()
}

pub fn unknown_column(name: &str, known: &[&str]) -> Diagnostic {
    Diagnostic::unknown("column", &name.to_lowercase(), known.iter().copied())
}

impl<'a> Lister<'a> {
    pub fn list(&self) -> Result<Vec<Listed>> {
        let keys = self.keys;
        let table = keys.data.as_ref().map(|data| self.read_table(data)).transpose()?;
        let lines = match (&table, &keys.pictures) {
            (Some(table), _) => self.lines_of_table(table),
            (None, Some(folder)) => self.lines_of_folder(folder)?,
            (None, None) => vec![self.only_line()],
        };
        let copies = |line: &Line| line.copies.saturating_mul(keys.count.unwrap_or(1));
        let total = lines.iter().map(copies).fold(0, usize::saturating_add);
        if total > self.room {
            let error =
                Diagnostic::new(format!("with these the kit has more than the limit of {MOST_CARDS} cards"))
                    .hint("lower the counts, or part the cards among several kits");
            // A bare folder of pictures has no kit file to point into.
            return Err(if keys.span.is_empty() {
                error
            } else {
                self.maker.kit.source.locate(keys.span.clone(), error)
            });
        }
        let front_name = keys.front.as_ref().map(|key| self.file_name(key, lines.first())).transpose()?;
        let back_name = keys.back.as_ref().map(|key| self.file_name(key, lines.first())).transpose()?;
        let mut listed = Vec::with_capacity(total);
        for line in &lines {
            let mention: Arc<str> = line.mention.as_str().into();
            for _ in 0..copies(line) {
                let record = Arc::new(self.record(Some(line), listed.len() + 1, total));
                let filled = |name: &Option<FileName>| self.fill(name.as_ref()?, &record, &mention);
                let named = |name: String| FaceFile::Named(self.maker.path(&name));
                let front = line
                    .front_picture
                    .clone()
                    .map(FaceFile::Finished)
                    .or_else(|| filled(&front_name).map(named));
                // An empty cell leaves a card without a back.
                let named_back = || filled(&back_name).filter(|name| !name.trim().is_empty()).map(named);
                let back = line.back_picture.clone().map(FaceFile::Finished).or_else(named_back);
                listed.push(Listed {
                    name: line.name.clone(),
                    mention: mention.clone(),
                    record,
                    front,
                    back,
                });
            }
        }
        Ok(listed)
    }

    fn read_table(&self, data: &Located) -> Result<Table> {
        let maker = self.maker;
        let sheet = self.keys.sheet.as_ref().map(|sheet| sheet.text.as_str());
        let table =
            Table::read(maker.reader.world, &maker.path(&data.text), sheet, self.keys.encoding, MOST_CARDS)
                .map_err(|error| maker.kit.blame(data, error))?;
        maker.diagnostics.warn_all(table.warnings.clone());
        Ok(table)
    }

    /// Refuses a placeholder that the `first` card, and so any other, has no value for.
    fn file_name(&self, written: &'a Located, first: Option<&Line>) -> Result<FileName<'a>> {
        if !["{{", "{%"].iter().any(|tag| written.text.contains(tag)) {
            return Ok(FileName { written, phrase: None });
        }
        let locate = |error| self.maker.kit.source.locate(written.span.clone(), error);
        let phrase = Phrase::new(&written.text).map_err(locate)?;
        let record = self.record(first, 1, 1);
        let known = record.names();
        let unknown = phrase.names().into_iter().find(|name| !known.contains(&&*name.to_lowercase()));
        match unknown {
            Some(name) if first.is_some() => Err(locate(unknown_column(&name, &known))),
            _ => Ok(FileName { written, phrase: Some(phrase) }),
        }
    }

    /// The name for one card. If it cannot be filled in, that is reported.
    fn fill(&self, name: &FileName, record: &Arc<Record>, card: &str) -> Option<String> {
        let Some(phrase) = &name.phrase else { return Some(name.written.text.clone()) };
        let report = |error| {
            let error = self.maker.kit.source.locate(name.written.span.clone(), error);
            self.maker.diagnostics.error_on(card, error);
        };
        phrase.fill(record).map_err(report).ok()
    }

    /// The one card of a section that has no table and no folder.
    fn only_line(&self) -> Line<'static> {
        let stem = self.keys.front.as_ref().and_then(|front| Path::new(&front.text).file_stem());
        let name =
            self.keys.name.clone().unwrap_or_else(|| tidied(&stem.unwrap_or_default().to_string_lossy()));
        Line { mention: quoted(&name), name, copies: 1, ..Line::default() }
    }

    fn lines_of_folder(&self, folder: &Located) -> Result<Vec<Line<'static>>> {
        let maker = self.maker;
        let world = maker.reader.world;
        let mut files = maker.kit.files_in(world, folder)?;
        if let Some(back) = &self.keys.back {
            files.remove(&maker.path(&back.text));
        }
        let cards =
            folder::cards(world, &maker.path(&folder.text), Vec::from_iter(files), maker.diagnostics)?;
        let line = |folder::Pictured { name, copies, front, back }| Line {
            name: tidied(&name),
            mention: quoted(&name),
            copies,
            row: None,
            front_picture: Some(front),
            back_picture: back,
        };
        Ok(cards.into_iter().map(line).collect())
    }

    fn lines_of_table<'t>(&self, table: &'t Table) -> Vec<Line<'t>> {
        let column = |name: &str| table.columns.iter().position(|column| column == name);
        let name_column = column("name");
        let count_column = COUNT_COLUMNS.into_iter().find_map(column);
        let file = tidied(&table.path.file_name().unwrap_or_default().to_string_lossy());
        let mut lines = Vec::new();
        for row in &table.rows {
            let place = format!("row {}", row.number);
            let (name, mention) = match name_column.map(|at| tidied(&row.cells[at].text)) {
                Some(name) if !name.is_empty() => {
                    (name.clone(), format!("{} ({place} of {file})", quoted(&name)))
                }
                _ => (place.clone(), format!("{place} of {file}")),
            };
            let copies = count_column.map_or(Ok(1), |at| copies_in(&row.cells[at].text, row)).unwrap_or_else(
                |error| {
                    self.maker.diagnostics.error_on(&mention, error.in_file(&table.path));
                    1
                },
            );
            lines.push(Line { name, mention, copies, row: Some((table, row)), ..Line::default() });
        }
        let is_total = |cell: &Cell| TOTALS.contains(&cell.text.to_lowercase().trim_end_matches(':'));
        if let Some(last) = table.rows.last().filter(|row| row.cells.iter().any(is_total)) {
            let warning =
                Diagnostic::new(format!("row {} looks like a total, and is printed as a card", last.number));
            let hint = "if it is one, delete it or move it to another sheet";
            self.maker.diagnostics.warn(warning.in_file(&table.path).hint(hint));
        }
        lines
    }

    /// What a template can say of the card that is `number` of `total`.
    fn record(&self, line: Option<&Line>, number: usize, total: usize) -> Record {
        let mut record = Record::default();
        match line.map(|line| (line.row, &line.name)) {
            Some((Some((table, row)), _)) => {
                for (index, (name, cell)) in table.columns.iter().zip(&row.cells).enumerate() {
                    let holds_numbers = || {
                        table
                            .rows
                            .iter()
                            .map(|row| &row.cells[index])
                            .find(|it| !it.text.is_empty())
                            .is_some_and(|it| it.number.is_some())
                    };
                    match cell.number {
                        Some(number) => record.number(name, number, &cell.text),
                        None if cell.text.is_empty() && holds_numbers() => record.blank(name),
                        None => record.text(name, &cell.text),
                    }
                }
            }
            Some((None, name)) => record.text("name", name),
            None => {}
        }
        record.count("number", number);
        record.count("total", total);
        record.text("title", self.title);
        record
    }
}

/// The number in the `count` cell of `row`.
fn copies_in(count: &str, row: &Row) -> Result<usize> {
    if count.is_empty() {
        return Ok(1);
    }
    let number = count.parse::<f64>().ok().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    number.map(|number| number as usize).ok_or_else(|| {
        let mut error = Diagnostic::new(format!("{} is not a count", quoted(count)));
        let place = |line| Place { line, column: 1, length: count.chars().count(), line_text: tidied(count) };
        error.place = row.line.map(|line| place(line).into());
        error.hint("write a whole number; 0 leaves the card out, and an empty cell is 1")
    })
}
