//! Lists the cards of one `[[cards]]`, each with the record that its templates are filled from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{CardsSection, FaceMaker, Located, MOST_CARDS, folder};
use crate::diagnostic::{Diagnostic, Place, Result, quoted};
use crate::table::{Cell, Row, Table};
use crate::template::{Phrase, Record};

const COUNT_COLUMNS: [&str; 4] = ["count", "qty", "quantity", "copies"];
/// Words that mark the last row of a table as a sum rather than a card.
const TOTALS: [&str; 4] = ["total", "sum", "итого", "всего"];

/// One card to print. Each copy is listed, since each has its own number.
pub struct ListedCard {
    pub name: String,
    /// What a message calls the card, such as `row 3 of cards.csv`.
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

/// A card before it is copied: a row of a table, or a picture in a folder.
#[derive(Default)]
struct Original<'a> {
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

/// Puts a name on one line, and cuts it short enough for a label.
fn tidied(name: &str) -> String {
    let words = name.split(|c: char| c.is_control() || c.is_whitespace()).filter(|word| !word.is_empty());
    let one_line = words.collect::<Vec<_>>().join(" ");
    // XML has no way to write these two characters.
    one_line.chars().filter(|c| !matches!(c, '\u{FFFE}' | '\u{FFFF}')).take(80).collect()
}

pub fn unknown_column(name: &str, known: &[&str]) -> Diagnostic {
    Diagnostic::unknown("column", &name.to_lowercase(), known.iter().copied())
}

impl<'a> Lister<'a> {
    pub fn list(&self) -> Result<Vec<ListedCard>> {
        let keys = self.keys;
        let table = keys.data.as_ref().map(|data| self.read_table(data)).transpose()?;
        let originals = match (&table, &keys.pictures) {
            (Some(table), _) => self.originals_of_table(table),
            (None, Some(folder)) => self.originals_of_folder(folder)?,
            (None, None) => vec![self.only_original()],
        };
        let copies = |original: &Original| original.copies.saturating_mul(keys.count.unwrap_or(1));
        let total = originals.iter().map(copies).fold(0, usize::saturating_add);
        if total > self.room {
            return Err(self.too_many_cards());
        }
        let front_name = keys.front.as_ref().map(|key| self.file_name(key, originals.first())).transpose()?;
        let back_name = keys.back.as_ref().map(|key| self.file_name(key, originals.first())).transpose()?;
        let mut listed = Vec::with_capacity(total);
        for original in &originals {
            let mention: Arc<str> = original.mention.as_str().into();
            for _ in 0..copies(original) {
                let record = Arc::new(self.record(Some(original), listed.len() + 1, total));
                let fill = |name: &Option<FileName>| self.fill(name.as_ref()?, &record, &mention);
                let named = |name: String| FaceFile::Named(self.maker.path(&name));
                let front = match &original.front_picture {
                    Some(picture) => Some(FaceFile::Finished(picture.clone())),
                    None => fill(&front_name).map(named),
                };
                let back = match &original.back_picture {
                    Some(picture) => Some(FaceFile::Finished(picture.clone())),
                    // An empty cell leaves a card without a back.
                    None => fill(&back_name).filter(|name| !name.trim().is_empty()).map(named),
                };
                listed.push(ListedCard {
                    name: original.name.clone(),
                    mention: mention.clone(),
                    record,
                    front,
                    back,
                });
            }
        }
        Ok(listed)
    }

    fn too_many_cards(&self) -> Diagnostic {
        let error =
            Diagnostic::new(format!("with these the kit has more than the limit of {MOST_CARDS} cards"))
                .hint("lower the counts, or part the cards among several kits");
        let span = self.keys.span.clone();
        // A bare folder of pictures has no kit file to point into.
        if span.is_empty() { error } else { self.maker.kit.source.locate(span, error) }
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

    /// Compiles the value of `front` or `back`. All cards have the same columns, so a placeholder that the
    /// `first` card lacks is an error.
    fn file_name(&self, written: &'a Located, first: Option<&Original>) -> Result<FileName<'a>> {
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

    /// Fills in a file's name for one card. If that fails, it reports the error and returns `None`.
    fn fill(&self, name: &FileName, record: &Arc<Record>, card: &str) -> Option<String> {
        let Some(phrase) = &name.phrase else { return Some(name.written.text.clone()) };
        let report = |error| {
            let error = self.maker.kit.source.locate(name.written.span.clone(), error);
            self.maker.diagnostics.error_on(card, error);
        };
        phrase.fill(record).map_err(report).ok()
    }

    /// The one card of a section that has no table and no folder.
    fn only_original(&self) -> Original<'static> {
        let stem = self.keys.front.as_ref().and_then(|front| Path::new(&front.text).file_stem());
        let name =
            self.keys.name.clone().unwrap_or_else(|| tidied(&stem.unwrap_or_default().to_string_lossy()));
        Original { mention: quoted(&name), name, copies: 1, ..Original::default() }
    }

    fn originals_of_folder(&self, folder: &Located) -> Result<Vec<Original<'static>>> {
        let maker = self.maker;
        let world = maker.reader.world;
        let mut files = maker.kit.files_in(world, folder)?;
        if let Some(back) = &self.keys.back {
            files.remove(&maker.path(&back.text));
        }
        let cards =
            folder::cards(world, &maker.path(&folder.text), Vec::from_iter(files), maker.diagnostics)?;
        let original = |folder::PictureCard { name, copies, front, back }| Original {
            name: tidied(&name),
            mention: quoted(&name),
            copies,
            row: None,
            front_picture: Some(front),
            back_picture: back,
        };
        Ok(cards.into_iter().map(original).collect())
    }

    fn originals_of_table<'t>(&self, table: &'t Table) -> Vec<Original<'t>> {
        let column = |name: &str| table.columns.iter().position(|column| column == name);
        let name_column = column("name");
        let count_column = COUNT_COLUMNS.into_iter().find_map(column);
        let file = tidied(&table.path.file_name().unwrap_or_default().to_string_lossy());
        let mut originals = Vec::new();
        for row in &table.rows {
            let place = format!("row {}", row.number);
            let (name, mention) = match name_column.map(|at| tidied(&row.cells[at].text)) {
                Some(name) if !name.is_empty() => {
                    (name.clone(), format!("{} ({place} of {file})", quoted(&name)))
                }
                _ => (place.clone(), format!("{place} of {file}")),
            };
            let mut copies = 1;
            if let Some(at) = count_column {
                match copies_in(&row.cells[at].text, row) {
                    Ok(count) => copies = count,
                    Err(error) => self.maker.diagnostics.error_on(&mention, error.in_file(&table.path)),
                }
            }
            originals.push(Original {
                name,
                mention,
                copies,
                row: Some((table, row)),
                ..Original::default()
            });
        }
        self.warn_of_total(table);
        originals
    }

    fn warn_of_total(&self, table: &Table) {
        let is_total = |cell: &Cell| TOTALS.contains(&cell.text.to_lowercase().trim_end_matches(':'));
        if let Some(last) = table.rows.last().filter(|row| row.cells.iter().any(is_total)) {
            let warning =
                Diagnostic::new(format!("row {} looks like a total, and is printed as a card", last.number));
            let hint = "if it is one, delete it or move it to another sheet";
            self.maker.diagnostics.warn(warning.in_file(&table.path).hint(hint));
        }
    }

    /// The values that a template can use for the card that is `number` of `total`.
    fn record(&self, original: Option<&Original>, number: usize, total: usize) -> Record {
        let mut record = Record::default();
        match original {
            Some(Original { row: Some((table, row)), .. }) => add_cells(&mut record, table, row),
            Some(original) => record.text("name", &original.name),
            None => {}
        }
        record.count("number", number);
        record.count("total", total);
        record.text("title", self.title);
        record
    }
}

fn add_cells(record: &mut Record, table: &Table, row: &Row) {
    for (index, (name, cell)) in table.columns.iter().zip(&row.cells).enumerate() {
        match cell.number {
            Some(number) => record.number(name, number, &cell.text),
            None if cell.text.is_empty() && is_number_column(table, index) => record.blank(name),
            None => record.text(name, &cell.text),
        }
    }
}

/// Whether the first cell of the column that is not empty holds a number.
fn is_number_column(table: &Table, column: usize) -> bool {
    let mut cells = table.rows.iter().map(|row| &row.cells[column]);
    cells.find(|cell| !cell.text.is_empty()).is_some_and(|cell| cell.number.is_some())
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
