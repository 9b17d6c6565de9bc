//! Reads OpenDocument workbooks. They store the text that each cell shows, but calamine drops it, so their
//! XML is read here.

use std::io::Read;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::grid::{FilledCells, MOST_COLUMNS, Rows, check_text_length, too_wide};
use super::workbook::{self, damaged};
use super::{Cell, plain_number};
use crate::diagnostic::Result;

type Xml<'a> = Reader<&'a [u8]>;

/// Adds the rows of the `wanted` sheet, or else of the first visible one, to `rows`.
pub fn read(bytes: &[u8], wanted: Option<&str>, rows: &mut impl Rows) -> Result<()> {
    let mut archive = workbook::open(bytes)?;
    let mut content = String::new();
    archive.by_name("content.xml").map_err(damaged)?.read_to_string(&mut content).map_err(damaged)?;
    let mut xml = Reader::from_str(&content);
    xml.config_mut().expand_empty_elements = true;

    let mut names = Vec::new();
    let mut hidden_styles = Vec::new();
    let mut current_style = None;
    loop {
        let tag = match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => tag,
            Event::Eof => return Err(workbook::no_such_sheet(wanted, &names)),
            _ => continue,
        };
        match tag.name().0 {
            "style:style" => current_style = attribute(&tag, "style:name"),
            "style:table-properties" if attribute(&tag, "table:display").as_deref() == Some("false") => {
                hidden_styles.extend(current_style.take());
            }
            "table:table" => {
                let name = attribute(&tag, "table:name").unwrap_or_default();
                let style = attribute(&tag, "table:style-name");
                let is_shown = style.is_none_or(|style| !hidden_styles.contains(&style));
                let is_wanted = match wanted {
                    Some(wanted) => workbook::is_named(&name, wanted),
                    None => is_shown,
                };
                if is_wanted {
                    return read_sheet(&mut xml, rows);
                }
                names.push(name);
                skip(&mut xml, &tag)?;
            }
            _ => {}
        }
    }
}

fn read_sheet(xml: &mut Xml, rows: &mut impl Rows) -> Result<()> {
    let mut number = 1;
    while let Some(tag) = next_inside(xml, "table:table")? {
        match tag.name().0 {
            "table:table-row" => {
                let end = number + repeat_count(&tag, "table:number-rows-repeated");
                let filled = read_row(xml, number)?;
                // A sheet often ends in one blank row that is repeated a million times.
                if !filled.is_empty() {
                    for repeat in number..end {
                        rows.add(repeat, None, &filled)?;
                    }
                }
                number = end;
            }
            "table:shapes" => skip(xml, &tag)?,
            _ => {}
        }
    }
    Ok(())
}

fn read_row(xml: &mut Xml, number: usize) -> Result<FilledCells> {
    let mut filled = FilledCells::new();
    let mut column = 0;
    let mut length = 0;
    while let Some(tag) = next_inside(xml, "table:table-row")? {
        let repeats = repeat_count(&tag, "table:number-columns-repeated");
        let cell = read_cell(xml, &tag, number, column)?;
        // A cell that a merged one covers has another tag, and does not show.
        if !cell.text.is_empty() && tag.name().0 == "table:table-cell" {
            if filled.len() + repeats > MOST_COLUMNS {
                return Err(too_wide());
            }
            length += cell.text.len() * repeats;
            check_text_length(length)?;
            filled.extend((column..column + repeats).map(|column| (column, cell.clone())));
        }
        column += repeats;
    }
    Ok(filled)
}

fn read_cell(xml: &mut Xml, tag: &BytesStart, row: usize, column: usize) -> Result<Cell> {
    let shown = read_text(xml, tag.name().0)?;
    let says_error = |name| attribute(tag, name).as_deref() == Some("error");
    if says_error("office:value-type") || says_error("calcext:value-type") {
        return Err(workbook::error_cell(row, column, shown.as_deref().unwrap_or_default().trim()));
    }
    if let Some(date) = attribute(tag, "office:date-value") {
        return Ok(Cell::showing(workbook::without_midnight(&date)));
    }
    // A script may write a cell's value without the text that it shows.
    let shown =
        shown.or_else(|| attribute(tag, "office:string-value")).or_else(|| attribute(tag, "office:value"));
    let cell = Cell::showing(&shown.unwrap_or_default());
    Ok(Cell { number: cell.number.or_else(|| number_with_decimal_comma(&cell.text, tag)), ..cell })
}

/// Reads `3,5` as 3.5, if the cell's stored value agrees. It does not where `1,234` stands for 1234.
fn number_with_decimal_comma(shown: &str, tag: &BytesStart) -> Option<f64> {
    let number = plain_number(&shown.replacen(',', ".", 1))?;
    let stored: f64 = attribute(tag, "office:value")?.parse().ok()?;
    ((stored - number).abs() < 0.5).then_some(number)
}

/// Reads a cell's text, up to the closing tag named `cell`. Returns `None` if the cell has no paragraph.
fn read_text(xml: &mut Xml, cell: &str) -> Result<Option<String>> {
    const MOST_SPACES: usize = 100;
    let mut text = String::new();
    let mut is_in_paragraph = false;
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => match tag.name().0 {
                "text:p" => {
                    text.push('\n');
                    is_in_paragraph = true;
                }
                "text:line-break" => text.push('\n'),
                "text:tab" => text.push('\t'),
                "text:s" => text.push_str(&" ".repeat(repeat_count(&tag, "text:c").min(MOST_SPACES))),
                // Comments and drawings have paragraphs too, which are not the cell's text.
                name if !name.starts_with("text:") => skip(xml, &tag)?,
                _ => {}
            },
            Event::Text(part) if is_in_paragraph => text.push_str(&part.xml10_content()),
            Event::GeneralRef(name) => {
                text.push_str(&escape::unescape(&format!("&{};", name.xml10_content())).map_err(damaged)?);
            }
            Event::End(tag) if tag.name().0 == "text:p" => is_in_paragraph = false,
            Event::End(tag) if tag.name().0 == cell => return Ok((!text.is_empty()).then_some(text)),
            Event::Eof => return Err(damaged("it ends inside a cell")),
            _ => {}
        }
        check_text_length(text.len())?;
    }
}

/// Returns the next opening tag, or `None` at the end of the element `parent`.
fn next_inside<'a>(xml: &mut Xml<'a>, parent: &str) -> Result<Option<BytesStart<'a>>> {
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => return Ok(Some(tag)),
            Event::End(tag) if tag.name().0 == parent => return Ok(None),
            Event::Eof => return Err(damaged("it ends inside a sheet")),
            _ => {}
        }
    }
}

fn skip(xml: &mut Xml, tag: &BytesStart) -> Result<()> {
    xml.read_to_end(tag.name()).map(drop).map_err(damaged)
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok().flatten()?;
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// Reads an attribute that says how often an element repeats. Without it, the element occurs once.
fn repeat_count(tag: &BytesStart, name: &str) -> usize {
    attribute(tag, name).and_then(|count| count.parse::<u32>().ok()).map_or(1, |count| count as usize)
}
