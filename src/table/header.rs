//! Finds the sheet and the row that have the templates' columns, and names those columns.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::sheet::{Row, Sheet, cell_name, column_letters};
use super::{Request, count};
use crate::diagnostic::{Diagnostic, Result, quoted};

/// The words that a template cannot use as names.
const RESERVED: [&str; 10] = ["true", "false", "none", "not", "and", "or", "if", "else", "in", "is"];

/// The names that templates use, in lower case.
#[derive(Debug, Clone, Default)]
pub struct Names {
    /// A table must have a column for each of these.
    pub needed: BTreeSet<String>,
    pub optional: BTreeSet<String>,
    /// A column whose name has one of these at its end, such as `_de`, stands in for the one without it.
    pub suffixes: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Column {
    /// What a template calls it: `cost_gold`, or `column('4p')` if the heading makes no name of its own.
    pub name: String,
    pub heading: String,
    /// Its place in the sheet, counted from 0.
    pub(super) place: usize,
    /// Whether it belongs to something else, such as statistics, that stands beside the table.
    pub(super) is_beside: bool,
}

pub struct Header<'a> {
    pub row: &'a Row,
    /// The rows of the sheet before the header.
    pub above: &'a [Row],
    pub below: &'a [Row],
    pub columns: Vec<Column>,
    /// The indices of the columns that the templates use.
    pub used: Vec<usize>,
}

/// How well a row would do as the header: the needed names that it has, and whether it has another known one.
pub type Fit = (usize, bool);

/// The name by which a template asks for the column with exactly this heading.
pub fn name_by_heading(heading: &str) -> String {
    format!("column('{}')", Vec::from_iter(folded(heading).split_whitespace()).join(" "))
}

/// The name of a heading: any run of spaces and punctuation reads as one `_`, and as none at the ends.
pub fn name_of(heading: &str) -> String {
    let is_letter = |c: char| c.is_alphanumeric() || is_combining_mark(c);
    let folded = folded(heading);
    Vec::from_iter(folded.split(|c| !is_letter(c)).filter(|word| !word.is_empty())).join("_")
}

/// Whether a template can use the result of [`name_of`] as it is.
pub fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && !RESERVED.contains(&name)
}

fn folded(heading: &str) -> String {
    // Variation selectors only choose how an emoji is drawn, and an editor may drop them.
    heading.to_lowercase().nfc().filter(|c| !matches!(c, '\u{FE0E}' | '\u{FE0F}')).collect()
}

/// The index of the column that a template means by `name`.
pub fn position(columns: &[Column], name: &str) -> Option<usize> {
    let by_heading = |is_beside| {
        let has_heading = |column: &Column| name_by_heading(&column.heading) == name;
        columns.iter().position(|column| column.is_beside == is_beside && has_heading(column))
    };
    if name.ends_with(')') {
        return by_heading(false).or_else(|| by_heading(true));
    }
    columns.iter().position(|column| column.name == name)
}

impl Names {
    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.needed.union(&self.optional)
    }

    pub fn extend(&mut self, other: Self) {
        self.needed.extend(other.needed);
        self.optional.extend(other.optional);
    }

    /// The name that the column `name` translates. One that a template asks for by itself translates none.
    pub fn original_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        let is_used = self.needed.contains(name) || self.optional.contains(name);
        self.suffixes.iter().find_map(|suffix| name.strip_suffix(suffix)).filter(|_| !is_used)
    }

    /// The index of the column that translates the column `name`.
    pub fn translation(&self, columns: &[Column], name: &str) -> Option<usize> {
        let translated = self.suffixes.iter().map(|suffix| format!("{name}{suffix}"));
        translated.filter(|it| self.original_of(it).is_some()).find_map(|it| position(columns, &it))
    }

    pub(super) fn fit<'a>(&self, headings: impl Iterator<Item = &'a str>) -> Fit {
        const LONGEST_HEADING: usize = 300;
        let headings = headings.filter(|heading| heading.len() <= LONGEST_HEADING);
        let mut names: BTreeSet<String> =
            headings.flat_map(|heading| [name_of(heading), name_by_heading(heading)]).collect();
        names.extend(Vec::from_iter(
            names.iter().filter_map(|name| self.original_of(name)).map(str::to_owned),
        ));
        let is_known =
            |name: &String| name == "name" || count::is_count(name) || self.optional.contains(name);
        (self.needed.intersection(&names).count(), self.needed.is_empty() && names.iter().any(is_known))
    }

    fn fit_of(&self, row: &Row) -> Fit {
        self.fit(row.entries.iter().map(|entry| entry.cell.text.as_str()))
    }

    pub(super) fn are_all_in(&self, (needed, has_known_name): Fit) -> bool {
        needed == self.needed.len() && (needed > 0 || has_known_name)
    }
}

impl<'a> Header<'a> {
    /// If no row has all the columns, this takes the one that has most. The template then says what it lacks.
    pub fn find(sheets: &'a [Sheet], request: &Request) -> Result<(&'a Sheet, Self)> {
        let mut found = Vec::new();
        for sheet in sheets {
            if let Some((fit, at)) = best_row(sheet, request) {
                let has_rows = at + 1 < sheet.rows.len();
                found.push(((fit, has_rows), sheet, at));
            }
        }
        let best = found.iter().map(|(rank, ..)| *rank).max();
        found.retain(|(rank, ..)| Some(*rank) == best);
        let Some(&(((needed, _), _), sheet, at)) = found.first() else {
            return Err(Diagnostic::new("this table is empty")
                .hint("name the columns in its first row, and give each card a row below"));
        };
        if found.len() > 1 && needed == request.names.needed.len() {
            let list = Vec::from_iter(found.iter().map(|(_, sheet, _)| quoted(&sheet.name))).join(", ");
            return Err(Diagnostic::new(format!("the sheets {list} all have the template's columns")).hint(
                format!("pick one with sheet = {:?}, and give each other one its own [[cards]]", sheet.name),
            ));
        }
        match &sheet.overflow {
            Some(error) => Err(error.clone()),
            None => Ok((sheet, Self::at(sheet, at, &request.names)?)),
        }
    }

    /// The columns that are not beside the table.
    pub fn own_columns(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| !column.is_beside)
    }

    fn at(sheet: &'a Sheet, at: usize, names: &Names) -> Result<Self> {
        let row = &sheet.rows[at];
        let below = &sheet.rows[at + 1..];
        let column = |entry: &super::sheet::Entry| Column {
            name: name_of(&entry.cell.text),
            heading: entry.cell.text.clone(),
            place: entry.column,
            is_beside: false,
        };
        let mut columns: Vec<Column> = row.entries.iter().map(column).collect();
        mark_what_is_beside(&mut columns, below, names);
        settle_names(&mut columns, names).map_err(|error| row.locate(error))?;
        let column_of =
            |name: &String| position(&columns, name).or_else(|| names.translation(&columns, name));
        let used = names.all().filter_map(column_of).collect();
        Ok(Self { row, above: &sheet.rows[..at], below, columns, used })
    }
}

/// The fit and the index of the sheet's header.
fn best_row(sheet: &Sheet, request: &Request) -> Option<(Fit, usize)> {
    let names = &request.names;
    // A sheet may have several tables, one below the other. `rows` belong to the nearest header.
    let first_card = request.choices.rows.as_ref().map_or(0, |rows| rows.first());
    let above = sheet.rows.partition_point(|row| row.number < first_card);
    let mut best: Option<(Fit, usize)> = None;
    for at in (0..above).rev().chain(above..sheet.rows.len()) {
        let fit = names.fit_of(&sheet.rows[at]);
        if names.are_all_in(fit) {
            return Some((fit, at));
        }
        if fit > best.map_or(Fit::default(), |(fit, _)| fit) {
            best = Some((fit, at));
        }
    }
    // With no name to go by, the header is the first row that is too wide for a title.
    let widest = sheet.rows.iter().map(|row| row.entries.len()).max()?;
    let is_wide = |row: &Row| row.entries.len() > 1 || widest == 1;
    best.or(Some((Fit::default(), sheet.rows.iter().position(is_wide)?)))
}

/// Columns without a heading part the header into blocks. A block is beside the table if the templates do not
/// use it, and it does not fill the same rows.
fn mark_what_is_beside(columns: &mut [Column], below: &[Row], names: &Names) {
    let mut blocks: Vec<&mut [Column]> = columns.chunk_by_mut(|a, b| a.place + 1 == b.place).collect();
    let fit = |block: &[Column]| names.fit(block.iter().map(|column| column.heading.as_str()));
    let complete = blocks.iter().filter(|block| names.are_all_in(fit(block))).count();
    let is_used = |block: &[Column]| match complete {
        0 => fit(block) != Fit::default(),
        _ => names.are_all_in(fit(block)),
    };
    let fills = |block: &[Column], row: &Row| block.iter().any(|column| row.entry(column.place).is_some());
    let used: Vec<Column> = blocks.iter().filter(|block| is_used(block)).flat_map(|it| it.to_vec()).collect();
    let filled_rows: Vec<bool> = below.iter().map(|row| fills(&used, row)).collect();
    for block in blocks.iter_mut().filter(|block| !used.is_empty() && !is_used(block)) {
        let is_beside =
            below.iter().zip(&filled_rows).any(|(row, is_filled)| fills(block, row) != *is_filled);
        for column in block.iter_mut() {
            column.is_beside = is_beside;
        }
    }
}

/// Leaves each name with the one column that has the best claim to it. The others go by their headings.
/// A tie is an error only if the name is used.
fn settle_names(columns: &mut [Column], names: &Names) -> Result<()> {
    let claim = |column: &Column| {
        let is_spelt_so = folded(&column.heading).replace(char::is_whitespace, "_") == column.name;
        (!column.is_beside, is_spelt_so)
    };
    let claims: Vec<_> = columns.iter().map(|column| (column.name.clone(), claim(column))).collect();
    let exact_names: Vec<_> = columns.iter().map(|column| name_by_heading(&column.heading)).collect();
    for (index, (name, claim)) in claims.iter().enumerate() {
        let exact = &exact_names[index];
        let is_used = |name: &String| names.needed.contains(name) || names.optional.contains(name);
        let is_beaten = claims.iter().any(|(other, other_claim)| other == name && other_claim > claim);
        let ties_with = |other: &usize| {
            let has_same_heading = exact_names[*other] == *exact && claims[*other].1 == *claim;
            (claims[*other] == claims[index] && !is_beaten && is_used(name))
                || (has_same_heading && is_used(exact))
        };
        if let Some(other) = (0..index).find(ties_with) {
            return Err(named_twice(
                &columns[other],
                &columns[index],
                if is_used(name) { name } else { exact },
            ));
        }
        if is_beaten || !is_name(name) || claims[..index].contains(&claims[index]) {
            columns[index].name = exact.clone();
        }
    }
    Ok(())
}

fn named_twice(first: &Column, second: &Column, name: &str) -> Diagnostic {
    let letters = [first, second].map(|column| column_letters(column.place)).join(" and ");
    let [first, second] = [first, second].map(|column| name_by_heading(&column.heading));
    Diagnostic::new(format!("columns {letters} are both named {}", quoted(name))).hint(if first == second {
        "rename one of them".to_owned()
    } else {
        format!("rename one of them, or write {first} or {second} in the template")
    })
}

impl Column {
    /// What a spreadsheet calls its cell in that row, such as `C7`.
    pub fn cell_name(&self, row: usize) -> String {
        cell_name(row, self.place)
    }
}
