//! Reads Excel workbooks. They store a cell's value and its format, so the text that it shows is worked out
//! here.

mod package;
mod styles;

use std::collections::HashMap;
use std::sync::Arc;

use self::package::Links;
use self::styles::{Style, Styles};
use super::number_format::{self, Calendar, Habits};
use super::sheet::{Area, Entry, Row, Sheet};
use super::workbook::{Archive, Sheets, damaged, without_midnight};
use super::xml::{Node, Xml};
use super::{Cell, Value};
use crate::diagnostic::{Result, quoted};
use crate::text::markdown::Emphasis;

/// A text as it is stored. A run without an emphasis has that of its cell.
type Text = Vec<(String, Option<Emphasis>)>;

/// What the sheets of a workbook share.
#[derive(Default)]
struct Book {
    texts: Vec<Text>,
    /// The cells that have been made of `texts`, by the indices of their text and their style.
    text_cells: HashMap<(usize, usize), Arc<Cell>>,
    /// The bytes in `text_cells`.
    text_length: usize,
    styles: Styles,
    habits: Habits,
    /// Whether the file asks to be calculated on opening, as those that scripts write do.
    awaits_calculation: bool,
    /// Whether the sheet that is being read shows nothing for a zero.
    hides_zeros: bool,
}

pub fn read(bytes: &[u8], sheets: &mut Sheets) -> Result<()> {
    let mut archive = Archive::open(bytes)?;
    let main = Links::of(&mut archive, "")?.first("officeDocument").unwrap_or("xl/workbook.xml").to_owned();
    let links = Links::of(&mut archive, &main)?;
    let about = archive.optional_text("docProps/app.xml")?.unwrap_or_default();
    let mut optional_part = |kind: &str| match links.first(kind) {
        Some(part) => archive.text(part),
        None => archive.optional_text(&format!("xl/{kind}.xml")).map(Option::unwrap_or_default),
    };
    let mut book = Book { styles: Styles::read(&optional_part("styles")?)?, ..Book::default() };
    book.habits.drops_bare_point = about.contains("<Application>LibreOffice");
    Xml::each(&optional_part("sharedStrings")?, &["si"], |text| {
        book.texts.push(stored_text(&text));
        Ok(())
    })?;
    let mut wanted = Vec::new();
    Xml::each(&archive.text(&main)?, &["sheet", "workbookPr", "calcPr"], |element| {
        book.awaits_calculation |= element.is_set("fullCalcOnLoad");
        if element.is_set("date1904") {
            book.habits.calendar = Calendar::From1904;
        }
        let name = element.get("name").unwrap_or_default();
        if let Some(part) = element.get("id").and_then(|id| links.target(id, "worksheet"))
            && sheets.wants(name, element.get("state").is_none_or(|state| state == "visible"))
        {
            wanted.push((name.to_owned(), part));
        }
        Ok(())
    })?;
    for (name, part) in wanted {
        let mut sheet = book.read_sheet(&name, &archive.text(part)?)?;
        sheet.pictures.extend(package::pictures(&mut archive, part)?);
        sheets.add(sheet)?;
    }
    Ok(())
}

impl Book {
    fn read_sheet(&mut self, name: &str, text: &str) -> Result<Sheet> {
        let mut sheet = Sheet::named(name);
        let mut number = 0;
        self.hides_zeros = false;
        let mut xml = Xml::new(text);
        while let Some(element) = xml.next_in("")?.filter(|_| sheet.overflow.is_none()) {
            match element.name.as_str() {
                "row" => {
                    number = element.parsed::<u32>("r").map_or(number + 1, |number| number as usize);
                    if number <= sheet.rows.last().map_or(0, |last| last.number) {
                        return Err(damaged("its rows are out of order"));
                    }
                    self.add_row(&xml.whole(element)?, number, &mut sheet)?;
                }
                "sheetView" => self.hides_zeros = matches!(element.get("showZeros"), Some("0" | "false")),
                "mergeCell" => {
                    if let Some(area) = element.get("ref").and_then(area) {
                        sheet.merge(&area);
                    }
                }
                "conditionalFormatting" => self.styles.apply_rules(&xml.whole(element)?, &mut sheet),
                _ => {}
            }
        }
        Ok(sheet)
    }

    fn add_row(&mut self, element: &Node, number: usize, sheet: &mut Sheet) -> Result<()> {
        let is_hidden = element.is_set("hidden") || element.parsed("ht") == Some(0.0);
        let mut row = Row { number, is_hidden, ..Row::default() };
        let mut next_column = 0;
        for cell in element.all("c") {
            let column = cell.get("r").and_then(position).map_or(next_column, |(_, column)| column);
            next_column = column + 1;
            let formula = cell.child("f").map(Node::text);
            if is_picture(cell, formula.as_deref().unwrap_or_default()) {
                sheet.pictures.push(Some(Area { rows: number..=number, columns: column..=column }));
                continue;
            }
            let entry = Entry::new(column, self.cell(cell, formula.is_some())?);
            row.entries.push(entry.with_formula(&formula.unwrap_or_default()));
        }
        sheet.add(row);
        Ok(())
    }

    fn cell(&mut self, element: &Node, has_formula: bool) -> Result<Arc<Cell>> {
        let style_index = element.parsed("s").unwrap_or(0);
        let style = self.styles.get(style_index);
        let stored = element.child("v").map(Node::text);
        let kind = element.get("t").unwrap_or("n");
        let is_uncalculated = match stored.as_deref() {
            None => kind != "inlineStr",
            Some("") => kind != "str",
            Some(result) => result == "0" && self.awaits_calculation,
        };
        let stored = stored.unwrap_or_default();
        let cell = match kind {
            _ if has_formula && is_uncalculated => Cell::uncalculated(),
            "inlineStr" => text_cell(&element.child("is").map(stored_text).unwrap_or_default(), style),
            _ if stored.trim().is_empty() => Cell::default(),
            "s" => return self.shared_text(&stored, style_index),
            "str" => text_cell(&vec![(unescaped(&stored), None)], style),
            "b" if stored == "0" || stored == "false" => Cell::showing("FALSE", Value::Truth(false)),
            "b" => Cell::showing("TRUE", Value::Truth(true)),
            "e" => Cell::error(&stored),
            "d" => match self.habits.calendar.serial_of(&stored) {
                Some(serial) => number_cell(serial, style, self.habits),
                None => Cell::showing(without_midnight(&stored), Value::Text),
            },
            _ => match stored.trim().parse::<f64>() {
                Ok(0.0) if self.hides_zeros => Cell::showing("", Value::Number(0.0)),
                Ok(number) if number.is_finite() => number_cell(number, style, self.habits),
                _ => Cell::typed(&stored),
            },
        };
        Ok(Arc::new(cell))
    }

    fn shared_text(&mut self, index: &str, style: usize) -> Result<Arc<Cell>> {
        const MOST_BYTES: usize = 100 << 20;
        let index: usize = index.trim().parse().map_err(damaged)?;
        let text = self.texts.get(index).ok_or_else(|| damaged("a cell names a text that is missing"))?;
        let cell = self.text_cells.entry((index, style)).or_insert_with(|| {
            self.text_length += text.iter().map(|(words, _)| 1 + words.len()).sum::<usize>();
            Arc::new(text_cell(text, self.styles.get(style)))
        });
        if self.text_length > MOST_BYTES {
            return Err(super::sheet::too_much("100 MB of text"));
        }
        Ok(cell.clone())
    }
}

fn text_cell(text: &Text, style: &Style) -> Cell {
    let runs = text.iter().map(|(words, emphasis)| (words.clone(), emphasis.unwrap_or(style.font)));
    let cell = Cell::styled(runs.collect());
    match style.format.as_ref().and_then(|format| format.show_text(&cell.text)) {
        Some(shown) if !cell.is_empty() => Cell::showing(&shown, cell.value),
        _ => cell,
    }
    .in_font(style.font)
}

fn number_cell(number: f64, style: &Style, habits: Habits) -> Cell {
    let shown = style.format.as_ref().and_then(|format| format.show(number, habits));
    let cell = shown.unwrap_or_else(|| {
        let plain = number_format::general(number);
        let cause = format!("has the format {}, in which trikit cannot write {plain}", quoted(&style.code));
        Cell::showing(&plain, Value::Fault { cause, cure: PLAINER_FORMAT })
    });
    Cell { has_system_date: style.is_system_date && cell.number().is_none(), ..cell }.in_font(style.font)
}

const PLAINER_FORMAT: &str =
    "give it a plainer format, or save the workbook as .ods, which holds what each cell shows";

/// Excel marks a picture in a cell with `vm`, and gives it an error as its value. Others use a function.
fn is_picture(cell: &Node, formula: &str) -> bool {
    let is_error = cell.child("v").is_some_and(|value| value.text() == "#VALUE!");
    (is_error && cell.get("vm").is_some()) || formula.contains("IMAGE(") || formula.contains("DISPIMG(")
}

/// Reads an `si` or `is` element. Its phonetic guides are no part of the text.
fn stored_text(element: &Node) -> Text {
    let run = |node: &Node| match node.name.as_str() {
        "t" => Some((unescaped(&node.text()), None)),
        "r" => Some((unescaped(&node.child("t")?.text()), node.child("rPr").map(styles::emphasis))),
        _ => None,
    };
    element.children.iter().filter_map(run).collect()
}

/// Undoes the escapes, such as `_x000D_`, for the characters that XML cannot hold.
fn unescaped(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("_x") {
        plain += before;
        let digits = after.get(..5).and_then(|escape| escape.strip_suffix('_'));
        match digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?)) {
            Some(character) => {
                plain.push(character);
                rest = &after[5..];
            }
            None => {
                plain += "_x";
                rest = after;
            }
        }
    }
    plain + rest
}

/// Reads a name such as `C7`. The row counts from 1, and the column from 0.
fn position(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_uppercase())?);
    let row: u32 = digits.parse().ok().filter(|_| (1..=3).contains(&letters.len()))?;
    let column = letters.bytes().fold(0, |column, letter| 26 * column + usize::from(letter - b'A') + 1);
    Some((row as usize, column - 1))
}

/// Reads a range such as `B2:C7`, or the name of one cell.
fn area(range: &str) -> Option<Area> {
    let (first, last) = range.split_once(':').unwrap_or((range, range));
    let (top, left) = position(first)?;
    let (bottom, right) = position(last)?;
    Some(Area { rows: top..=bottom, columns: left..=right })
}
