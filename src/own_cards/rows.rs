//! Lists the cards of one `[[cards]]`, each with the record that its templates are filled from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::columns::CardTable;
use super::{CardsSection, FaceMaker, FaceSource, Located, MOST_CARDS, folder};
use crate::diagnostic::{Diagnostic, Diagnostics, NOT_IN_XML, Place, Result, quoted};
use crate::finder::{Backs, FoundCard};
use crate::hash::Cache;
use crate::pdf::{Clipping, is_pdf};
use crate::svg::Reader;
use crate::table::{Column, Names, Request, Row, Table};
use crate::template::{Phrase, Record};

/// The names that every card has, unless a column takes their place.
const BUILT_IN_NAMES: [&str; 3] = ["number", "total", "title"];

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
    /// A card that was found in a PDF.
    Clipped(Arc<Clipping>),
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
    row: Option<(&'a CardTable, &'a Row)>,
    front_picture: Option<FaceFile>,
    back_picture: Option<FaceFile>,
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
    /// The cards of one size that were found in the section's PDF.
    pub found: &'a [FoundCard],
}

/// Puts a name on one line, and cuts it short enough for a label.
fn tidied(name: &str) -> String {
    let words = name.split(|c: char| c.is_control() || c.is_whitespace()).filter(|word| !word.is_empty());
    let one_line = words.collect::<Vec<_>>().join(" ");
    one_line.chars().filter(|c| !NOT_IN_XML.contains(c)).take(80).collect()
}

pub fn unknown_column(name: &str, known: &[&str]) -> Diagnostic {
    Diagnostic::unknown("column", &name.to_lowercase(), known.iter().copied())
}

impl<'a> Lister<'a> {
    pub fn list(&self) -> Result<Vec<ListedCard>> {
        let keys = self.keys;
        let front_name = keys.front.as_ref().map(|key| self.file_name(key)).transpose()?;
        let back_name = keys.back.as_ref().map(|key| self.file_name(key)).transpose()?;
        let file_names = Vec::from_iter(front_name.iter().chain(&back_name));
        let table = keys.data.as_ref().map(|data| self.find_table(data, &file_names)).transpose()?;
        let originals = match (&table, &keys.pictures) {
            (Some(table), _) => self.originals_of_table(table),
            (None, Some(folder)) => self.originals_of_folder(folder)?,
            (None, None) if keys.pdf.is_some() => {
                self.found.iter().map(|card| self.original_of_pdf(card)).collect()
            }
            (None, None) => vec![self.only_original()],
        };
        let copies = |original: &Original| original.copies.saturating_mul(keys.count.unwrap_or(1));
        let total = originals.iter().map(copies).fold(0, usize::saturating_add);
        if total > self.room {
            return Err(self.too_many_cards());
        }
        if let Some(first) = originals.first() {
            for file_name in &file_names {
                self.refuse_unknown_name(file_name, first)?;
            }
        }
        let mut listed = Vec::with_capacity(total);
        // Most cards name the same files, and each search asks the disk.
        let paths = Cache::default();
        let named = |name: String| FaceFile::Named(paths.get(name.clone(), || self.maker.path(&name)));
        for original in &originals {
            let mention: Arc<str> = original.mention.as_str().into();
            for _ in 0..copies(original) {
                let record = Arc::new(self.record(original, listed.len() + 1, total));
                let fill = |name: &Option<FileName>| self.fill(name.as_ref()?, &record, &mention);
                let front = match &original.front_picture {
                    Some(picture) => Some(picture.clone()),
                    None => fill(&front_name).map(named),
                };
                let back = match &original.back_picture {
                    Some(picture) => Some(picture.clone()),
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

    /// Finds the table by the names that the templates use.
    fn find_table(&self, data: &Located, file_names: &[&FileName]) -> Result<CardTable> {
        let mut names = Names::default();
        let mut files = BTreeSet::new();
        let mut phrases = Vec::new();
        for file_name in file_names {
            match &file_name.phrase {
                Some(phrase) => {
                    names.extend(phrase.names.clone());
                    phrases.push(phrase);
                }
                None => files.extend([file_name.written.text.clone()]),
            }
        }
        // Where the rows choose their templates, a first reading finds out which those are.
        if !phrases.is_empty() {
            let mut known = names.clone();
            self.add_names(&files, &mut known);
            let cards = self.read_table(data, known, &Diagnostics::default())?;
            for row in &cards.table.rows {
                let original = Original { row: Some((&cards, row)), ..Original::default() };
                let record = Arc::new(self.record(&original, 1, 1));
                files.extend(phrases.iter().filter_map(|phrase| phrase.fill(&record).ok()));
            }
        }
        // An unreadable template leaves names unknown, so its error comes before any doubt about the table.
        if !self.add_names(&files, &mut names) {
            for file_name in file_names.iter().filter(|name| name.phrase.is_none()) {
                self.maker.named_source(file_name.written, &[]);
            }
        }
        self.read_table(data, names, self.maker.diagnostics)
    }

    /// Adds the names that the templates among `files` use. Returns whether they could all be read.
    fn add_names(&self, files: &BTreeSet<String>, names: &mut Names) -> bool {
        let mut are_all_read = true;
        for path in files.iter().map(|file| self.maker.path(file)).filter(|path| Reader::is_svg(path)) {
            match self.maker.source(&path, &[]) {
                Ok(FaceSource::Template(template)) => names.extend(template.names()),
                _ => are_all_read = false,
            }
        }
        are_all_read
    }

    fn read_table(&self, data: &Located, mut names: Names, diagnostics: &Diagnostics) -> Result<CardTable> {
        let Self { maker, keys, .. } = self;
        let edition = &maker.kit.edition;
        let needs_no_column = |name: &String| BUILT_IN_NAMES.contains(&name.as_str()) || edition.has(name);
        names.optional.extend(names.needed.extract_if(.., needs_no_column));
        names.suffixes = edition.suffixes();
        let sheet = keys.sheet.as_ref().map(|sheet| sheet.text.as_str());
        let request = Request { sheet, encoding: keys.encoding, choices: keys.table.clone(), names };
        let table = Table::read(maker.reader.world, &maker.path(&data.text), &request, diagnostics)
            .map_err(|error| maker.kit.blame(data, error))?;

        if let Some(name) =
            edition.set_names().find(|name| *name != "title" && table.position(name).is_some())
        {
            let error =
                Diagnostic::new(format!("--set cannot change `{name}`, which is a column of this table"));
            return Err(error.in_file(&table.path).hint("rename the column, or edit its cells"));
        }
        Ok(CardTable::of(table, &request.names, diagnostics))
    }

    /// Compiles the value of `front` or `back`.
    fn file_name(&self, written: &'a Located) -> Result<FileName<'a>> {
        let has_placeholder = ["{{", "{%"].iter().any(|tag| written.text.contains(tag));
        let phrase = has_placeholder.then(|| Phrase::new(&written.text)).transpose();
        let phrase = phrase.map_err(|error| self.maker.kit.source.locate(written.span.clone(), error))?;
        if let Some(phrase) = &phrase {
            self.maker.kit.edition.note_use(&phrase.names);
        }
        Ok(FileName { written, phrase })
    }

    /// All cards have the same columns, so a placeholder that the `first` card lacks is an error.
    fn refuse_unknown_name(&self, file_name: &FileName, first: &Original) -> Result<()> {
        let record = self.record(first, 1, 1);
        let known = record.names();
        let mut needed = file_name.phrase.iter().flat_map(|phrase| &phrase.names.needed);
        let Some(unknown) = needed.find(|name| !known.contains(&name.as_str())) else { return Ok(()) };
        Err(self.maker.kit.source.locate(file_name.written.span.clone(), unknown_column(unknown, &known)))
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

    fn original_of_pdf(&self, FoundCard { name, front, back }: &FoundCard) -> Original<'static> {
        let picture = match &self.keys.layout.backs {
            Some(Backs::File(path)) if !is_pdf(path) => Some(FaceFile::Finished(path.clone())),
            _ => None,
        };
        Original {
            name: name.clone(),
            mention: quoted(name),
            copies: 1,
            row: None,
            front_picture: Some(FaceFile::Clipped(front.clone())),
            back_picture: back.clone().map(FaceFile::Clipped).or(picture),
        }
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
            front_picture: Some(FaceFile::Finished(front)),
            back_picture: back.map(FaceFile::Finished),
        };
        Ok(cards.into_iter().map(original).collect())
    }

    fn originals_of_table<'t>(&self, cards: &'t CardTable) -> Vec<Original<'t>> {
        let table = &cards.table;
        let name_column = cards.column("name");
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
            if let Some(at) = table.count_column {
                match copies_in(row, at, &table.columns[at]) {
                    Ok(count) => copies = count,
                    Err(error) => self.maker.diagnostics.error_on(&mention, error.in_file(&table.path)),
                }
            }
            if copies > 0 {
                for error in cards.missing_translations(row) {
                    self.maker.diagnostics.error_on(&mention, error);
                }
            }
            originals.push(Original {
                name,
                mention,
                copies,
                row: Some((cards, row)),
                ..Original::default()
            });
        }
        originals
    }

    /// The values that a template can use for the card that is `number` of `total`.
    fn record(&self, original: &Original, number: usize, total: usize) -> Record {
        let mut record = Record::default();
        match original.row {
            Some((cards, row)) => cards.add_cells(&mut record, row),
            None => record.text("name", &original.name),
        }
        record.count("number", number);
        record.count("total", total);
        record.text("title", self.title);
        self.maker.kit.edition.add_to(&mut record);
        record
    }
}

/// The count of `row`, whose cell in that `column` has the index `at`.
fn copies_in(row: &Row, at: usize, column: &Column) -> Result<usize> {
    let cell = &row.cells[at];
    if cell.is_empty() {
        return Ok(1);
    }
    // A formula may miss a whole number by a hair. Leading zeros make a text of a cell, but not here.
    let number = cell.number().or_else(|| cell.text.parse::<u32>().ok().map(f64::from));
    let number = number.filter(|number| *number >= 0.0 && (number - number.round()).abs() < 1e-9);
    number.map(|number| number.round() as usize).ok_or_else(|| {
        let exact = cell.number().filter(|number| cell.text.parse() != Ok(*number));
        let count = exact.map_or_else(|| cell.text.clone(), |number| number.to_string());
        let mut error = Diagnostic::new(format!("{} is not a count", quoted(&count)));
        let place =
            |line| Place { line, column: 1, length: count.chars().count(), line_text: tidied(&count) };
        error.place = row.line.map(|line| place(line).into());
        error.hint(format!(
            "write a whole number in {}; 0 leaves the card out, and an empty cell is 1",
            column.cell_name(row.number)
        ))
    })
}
