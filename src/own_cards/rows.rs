//! Lists the cards of one `[[cards]]`, each with the record that its templates are filled from.

use std::path::PathBuf;
use std::sync::Arc;

use super::declared::Stack;
use super::{Faults, MAX_CARDS, Named, Workshop, folder};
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
    /// The front, and any back.
    pub sides: [Option<Side>; 2],
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Side {
    /// It may be a template.
    Named(PathBuf),
    Finished(PathBuf),
}

/// A card and its copies.
struct Line<'a> {
    name: String,
    mention: String,
    copies: usize,
    row: Option<(&'a Table, &'a Row)>,
    pictures: [Option<PathBuf>; 2],
}

pub struct Lister<'a> {
    pub workshop: &'a Workshop<'a>,
    pub stack: &'a Stack,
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

impl Lister<'_> {
    pub fn list(&self, faults: &mut Faults) -> Result<Vec<Listed>> {
        let workshop = self.workshop;
        let stack = self.stack;
        let read = |data: &Named| {
            let sheet = stack.sheet.as_ref().map(|sheet| sheet.text.as_str());
            Table::read(workshop.reader.world, &workshop.path(&data.text), sheet, MAX_CARDS)
                .map_err(|fault| workshop.at(data, fault))
        };
        let table = stack.data.as_ref().map(read).transpose()?;
        let lines = match (&table, &stack.pictures) {
            (Some(table), _) => self.of_table(table, faults),
            (_, Some(pictures)) => self.of_folder(pictures)?,
            _ => {
                let stem =
                    stack.front.as_ref().and_then(|front| std::path::Path::new(&front.text).file_stem());
                let name =
                    stack.name.clone().unwrap_or_else(|| tidied(&stem.unwrap_or_default().to_string_lossy()));
                vec![Line { mention: quoted(&name), name, copies: 1, row: None, pictures: [None, None] }]
            }
        };
        let copies = |line: &Line| line.copies.saturating_mul(stack.count.unwrap_or(1));
        let total = lines.iter().map(copies).fold(0, usize::saturating_add);
        if total > self.room {
            let fault =
                Diagnostic::new(format!("with these the kit has more than the limit of {MAX_CARDS} cards"));
            let fault = fault.hint("lower the counts, or part the cards among several kits");
            return Err(if stack.span.is_empty() {
                fault
            } else {
                workshop.kit.locate(stack.span.clone(), fault)
            });
        }
        let names = [&stack.front, &stack.back]
            .map(|named| named.as_ref().map(|named| self.phrase(named, lines.first())));
        let [front, back] = names.map(Option::transpose);
        let names = [front?, back?];
        let mut listed = Vec::with_capacity(total);
        for line in &lines {
            let mention: Arc<str> = line.mention.as_str().into();
            for _ in 0..copies(line) {
                let record = Arc::new(self.record(Some(line), listed.len() + 1, total));
                let sides = [0, 1].map(|side| match (&line.pictures[side], &names[side]) {
                    (Some(picture), _) => Some(Side::Finished(picture.clone())),
                    (None, name) => {
                        let (named, phrase) = name.as_ref()?;
                        let filled = phrase
                            .as_ref()
                            .map_or_else(|| Ok(named.text.clone()), |phrase| phrase.fill(&record));
                        let locate = |fault| {
                            faults.add([workshop.kit.locate(named.span.clone(), fault)], Some(&mention))
                        };
                        // An empty cell leaves a card without a back.
                        let name = filled
                            .map_err(locate)
                            .ok()
                            .filter(|name| side == 0 || !name.trim().is_empty())?;
                        Some(Side::Named(workshop.path(&name)))
                    }
                });
                listed.push(Listed { name: line.name.clone(), mention: mention.clone(), record, sides });
            }
        }
        Ok(listed)
    }

    /// With its phrase, if it has placeholders.
    fn phrase<'n>(&self, named: &'n Named, first: Option<&Line>) -> Result<(&'n Named, Option<Phrase>)> {
        let locate = |fault| self.workshop.kit.locate(named.span.clone(), fault);
        let phrase =
            ["{{", "{%"].iter().any(|tag| named.text.contains(tag)).then(|| Phrase::new(&named.text));
        let phrase = phrase.transpose().map_err(locate)?;
        let record = self.record(first, 1, 1);
        let known = record.names();
        match phrase.iter().flat_map(Phrase::names).find(|name| !known.contains(&&*name.to_lowercase())) {
            Some(unknown) if first.is_some() => Err(locate(unknown_column(&unknown, &known))),
            _ => Ok((named, phrase)),
        }
    }

    fn of_folder(&self, named: &Named) -> Result<Vec<Line<'static>>> {
        let folder = self.workshop.path(&named.text);
        let files = self.workshop.files_in(named)?;
        let common = self.stack.back.as_ref().map(|back| self.workshop.path(&back.text));
        let files = files.into_iter().filter(|file| Some(file) != common.as_ref()).collect();
        let cards = folder::cards(self.workshop.reader.world, &folder, files, |warning| {
            self.workshop.reader.warn(warning)
        })?;
        let line = |folder::Pictured { name, copies, front, back }| Line {
            name: tidied(&name),
            mention: quoted(&name),
            copies,
            row: None,
            pictures: [Some(front), back],
        };
        Ok(cards.into_iter().map(line).collect())
    }

    fn of_table<'t>(&self, table: &'t Table, faults: &mut Faults) -> Vec<Line<'t>> {
        table.warnings.iter().for_each(|warning| self.workshop.reader.warn(warning.clone()));
        let column = |name: &str| table.columns.iter().position(|column| column == name);
        let names = column("name");
        let counts = COUNT_COLUMNS.into_iter().find_map(column);
        let file = tidied(&table.path.file_name().unwrap_or_default().to_string_lossy());
        let line = |row: &'t Row| {
            let own = names.map(|at| tidied(&row.cells[at].text)).unwrap_or_default();
            let place = format!("row {}", row.number);
            let mention = if own.is_empty() {
                format!("{place} of {file}")
            } else {
                format!("{} ({place} of {file})", quoted(&own))
            };
            let count = counts.map(|at| &row.cells[at].text).filter(|count| !count.is_empty());
            let number = count
                .map_or(Some(1.0), |count| count.parse::<f64>().ok())
                .filter(|it| *it >= 0.0 && it.fract() == 0.0);
            if let (None, Some(count)) = (number, count) {
                let mut fault =
                    Diagnostic::new(format!("{} is not a count", quoted(count))).in_file(&table.path);
                let line_text = tidied(count);
                let length = count.chars().count();
                fault.place = row.line.map(|line| Place { line, column: 1, length, line_text }.into());
                faults.add(
                    [fault.hint("write a whole number; 0 leaves the card out, and an empty cell is 1")],
                    Some(&mention),
                );
            }
            let name = if own.is_empty() { place } else { own };
            let copies = number.unwrap_or(1.0) as usize;
            Line { name, mention, copies, row: Some((table, row)), pictures: [None, None] }
        };
        let is_total = |cell: &Cell| TOTALS.contains(&cell.text.to_lowercase().trim_end_matches(':'));
        if let Some(last) = table.rows.last().filter(|row| row.cells.iter().any(is_total)) {
            let warning =
                Diagnostic::new(format!("row {} looks like a total, and is printed as a card", last.number));
            self.workshop.reader.warn(
                warning.in_file(&table.path).hint("if it is one, delete it or move it to another sheet"),
            );
        }
        table.rows.iter().map(line).collect()
    }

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
