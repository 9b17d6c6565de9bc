//! Reads OpenDocument workbooks. They store the text that each cell shows beside its value.

use std::collections::HashMap;

use super::sheet::{Area, Entry, MOST_COLUMNS, Row, Sheet};
use super::workbook::{Archive, Sheets, without_midnight};
use super::xml::{Node, Xml};
use super::{Cell, Run, Value, number_format};
use crate::diagnostic::Result;
use crate::text::markdown::Emphasis;

/// The `style` elements, by their names.
#[derive(Default)]
struct Styles(HashMap<String, Node>);

struct SheetReader<'a> {
    styles: &'a Styles,
    sheet: Sheet,
    merged: Vec<Area>,
    /// For each run of columns, the column after it, and the style of its cells that name none.
    column_styles: Vec<(usize, Option<String>)>,
    /// The number of the next row.
    number: usize,
}

pub fn read(bytes: &[u8], sheets: &mut Sheets) -> Result<()> {
    let mut archive = Archive::open(bytes)?;
    let mut styles = Styles::default();
    Xml::each(&archive.optional_text("styles.xml")?.unwrap_or_default(), &["style"], |style| {
        styles.add(style);
        Ok(())
    })?;
    let content = archive.text("content.xml")?;
    let mut xml = Xml::new(&content);
    while let Some(element) = xml.next_in("")? {
        if element.name == "style" {
            styles.add(xml.whole(element)?);
        } else if element.name == "table" {
            let name = element.get("name").unwrap_or_default();
            let display = styles.property(element.get("style-name"), "table-properties", "display");
            if sheets.wants(name, display != Some("false")) {
                sheets.add(read_sheet(&mut xml, name, &styles)?)?;
            }
        }
    }
    Ok(())
}

fn read_sheet(xml: &mut Xml, name: &str, styles: &Styles) -> Result<Sheet> {
    let sheet = Sheet::named(name);
    let mut reader = SheetReader { styles, sheet, merged: Vec::new(), column_styles: Vec::new(), number: 1 };
    while let Some(element) = xml.next_in("table")? {
        match element.name.as_str() {
            "table-row" => reader.add_row(&xml.whole(element)?),
            "table-column" => {
                let start = reader.column_styles.last().map_or(0, |(end, _)| *end);
                let end = start + repeats(&element, "number-columns-repeated");
                reader.column_styles.push((end, element.parsed("default-cell-style-name")));
            }
            "shapes" => {
                let shapes = xml.whole(element)?;
                reader
                    .sheet
                    .pictures
                    .extend(shapes.children.iter().filter(|it| is_picture(it)).map(|_| None));
            }
            _ => {}
        }
    }
    for area in &reader.merged {
        reader.sheet.merge(area);
    }
    Ok(reader.sheet)
}

impl SheetReader<'_> {
    fn add_row(&mut self, element: &Node) {
        let number = self.number;
        let is_hidden = matches!(element.get("visibility"), Some("collapse" | "filter"));
        let mut row = Row { number, is_hidden, ..Row::default() };
        let mut column = 0;
        for cell in element.children.iter().filter(|child| child.name.ends_with("table-cell")) {
            let end = column + repeats(cell, "number-columns-repeated");
            let rows = repeats(cell, "number-rows-spanned");
            let columns = repeats(cell, "number-columns-spanned");
            let area = || Area { rows: number..=number + rows - 1, columns: column..=column + columns - 1 };
            if rows > 1 || columns > 1 {
                self.merged.push(area());
            }
            self.sheet
                .pictures
                .extend(cell.children.iter().filter(|it| is_picture(it)).map(|_| Some(area())));
            // A cell that a merged one covers has another name, and does not show.
            if cell.name == "table-cell" {
                let formula = cell.get("formula").unwrap_or_default();
                let entry = Entry::new(column, self.cell(cell, column)).with_formula(formula);
                // One cell more than the limit is enough for the sheet to refuse the row.
                let room = if entry.cell.is_empty() { 0 } else { MOST_COLUMNS + 1 - row.entries.len() };
                row.entries.extend((column..end).take(room).map(|column| Entry { column, ..entry.clone() }));
            }
            column = end;
        }
        self.number += repeats(element, "number-rows-repeated");
        // A sheet often ends in one blank row that is repeated a million times.
        for number in number..self.number {
            if row.entries.is_empty() || self.sheet.overflow.is_some() {
                break;
            }
            self.sheet.add(Row { number, ..row.clone() });
        }
    }

    fn cell(&self, element: &Node, column: usize) -> Cell {
        let of_column = self.column_styles.get(self.column_styles.partition_point(|(end, _)| *end <= column));
        let style = element.get("style-name").or_else(|| of_column?.1.as_deref());
        let font = self.styles.emphasis(style, Emphasis::default());
        let mut runs = Vec::new();
        for paragraph in element.all("p") {
            runs.push(("\n".to_owned(), font));
            self.styles.add_runs(paragraph, font, &mut runs);
        }
        let has_text = !runs.is_empty();
        let shown = Cell::styled(runs);
        let (value, plain) = if element.get("value-type") == Some("error") {
            return Cell::error(&shown.text);
        } else if let Some(truth) = element.parsed::<bool>("boolean-value") {
            (Value::Truth(truth), truth.to_string().to_uppercase())
        } else if let Some(date) = element.get("date-value").map(without_midnight) {
            (Value::Date(date.to_owned()), date.to_owned())
        } else if let Some(number) = element.parsed::<f64>("value").filter(|number| number.is_finite()) {
            (Value::Number(number), number_format::general(number))
        } else if has_text {
            return shown.in_font(font);
        } else if let Some(text) = element.get("string-value").or(element.get("time-value")) {
            return Cell::typed(text);
        } else {
            return element.get("formula").map_or(shown, |_| Cell::uncalculated());
        };
        // A script may write a cell's value without the text that it shows.
        Cell::showing(if has_text { &shown.text } else { &plain }, value).in_font(font)
    }
}

impl Styles {
    fn add(&mut self, style: Node) {
        self.0.insert(style.get("name").unwrap_or_default().to_owned(), style);
    }

    /// A property from the `group` of a style, or of one that it inherits from.
    fn property(&self, style: Option<&str>, group: &str, name: &str) -> Option<&str> {
        const MOST_ANCESTORS: usize = 16;
        let parent = |style: &&Node| self.0.get(style.get("parent-style-name")?);
        let mut styles = std::iter::successors(self.0.get(style?), parent).take(MOST_ANCESTORS);
        styles.find_map(|style| style.child(group)?.get(name))
    }

    /// What a style makes of text that is `inherited` so far.
    fn emphasis(&self, style: Option<&str>, inherited: Emphasis) -> Emphasis {
        let property = |name| self.property(style, "text-properties", name);
        let is_on =
            |name, inherited| property(name).map_or(inherited, |it| !["none", "normal"].contains(&it));
        let is_bold =
            |weight: &str| weight == "bold" || weight.parse().is_ok_and(|weight: u16| weight >= 600);
        // A position is `super`, `sub` or a percentage to rise by, and then the size.
        let rise = property("text-position").and_then(|it| it.split([' ', '%']).next()).map(|it| match it {
            "super" => 1.0,
            "sub" => -1.0,
            percentage => percentage.parse().unwrap_or(0.0),
        });
        Emphasis {
            bold: property("font-weight").map_or(inherited.bold, is_bold),
            italic: is_on("font-style", inherited.italic),
            // LibreOffice gives a span only the type of its line, and a cell the style too.
            struck: is_on("text-line-through-style", is_on("text-line-through-type", inherited.struck)),
            underlined: is_on("text-underline-style", inherited.underlined),
            superscript: rise.map_or(inherited.superscript, |rise| rise > 0.0),
            subscript: rise.map_or(inherited.subscript, |rise| rise < 0.0),
            ..inherited
        }
    }

    fn add_runs(&self, parent: &Node, emphasis: Emphasis, runs: &mut Vec<Run>) {
        const MOST_SPACES: usize = 100;
        for node in &parent.children {
            match node.name.as_str() {
                "" => runs.push((node.words.clone(), emphasis)),
                "line-break" => runs.push(("\n".to_owned(), emphasis)),
                "tab" => runs.push(("\t".to_owned(), emphasis)),
                "s" => runs.push((" ".repeat(repeats(node, "c").min(MOST_SPACES)), emphasis)),
                "span" => self.add_runs(node, self.emphasis(node.get("style-name"), emphasis), runs),
                // These have text of their own, which is not the cell's.
                "annotation" | "frame" | "ruby-text" => {}
                _ => self.add_runs(node, emphasis, runs),
            }
        }
    }
}

/// A chart has an image too, which stands in for its object.
fn is_picture(shape: &Node) -> bool {
    shape.holds("image") && !shape.holds("object")
}

/// Reads an attribute that says how often an element repeats. Without it, the element occurs once.
fn repeats(element: &Node, name: &str) -> usize {
    element.parsed::<u32>(name).map_or(1, |count| count.max(1) as usize)
}
