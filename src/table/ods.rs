//! OpenDocument workbooks. They hold each cell's shown text, which calamine drops, so we read their XML.

use std::io::Read;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::grid::{Filled, MOST_COLUMNS, Rows, refuse_much_text, too_wide};
use super::workbook::{self, damaged};
use super::{Cell, plain_number};
use crate::diagnostic::Result;

type Xml<'a> = Reader<&'a [u8]>;

pub fn read(bytes: &[u8], wanted: Option<&str>, rows: &mut impl Rows) -> Result<()> {
    let mut archive = workbook::open(bytes)?;
    let mut content = String::new();
    archive.by_name("content.xml").map_err(damaged)?.read_to_string(&mut content).map_err(damaged)?;
    let mut xml = Reader::from_str(&content);
    xml.config_mut().expand_empty_elements = true;

    let mut names = Vec::new();
    let mut hidden_styles = Vec::new();
    let mut style = None;
    loop {
        let tag = match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => tag,
            Event::Eof => return Err(workbook::no_such_sheet(wanted, &names)),
            _ => continue,
        };
        match tag.name().0 {
            "style:style" => style = attribute(&tag, "style:name"),
            "style:table-properties" if attribute(&tag, "table:display").as_deref() == Some("false") => {
                hidden_styles.extend(style.take());
            }
            "table:table" => {
                let name = attribute(&tag, "table:name").unwrap_or_default();
                let style = attribute(&tag, "table:style-name");
                let is_shown = style.is_none_or(|style| !hidden_styles.contains(&style));
                if wanted.map_or(is_shown, |wanted| workbook::is_named(&name, wanted)) {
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
                let end = number + count(&tag, "table:number-rows-repeated");
                let filled = read_row(xml, number)?;
                // A million blank rows often end a sheet.
                if !filled.is_empty() {
                    (number..end).try_for_each(|number| rows.add(number, None, &filled))?;
                }
                number = end;
            }
            "table:shapes" => skip(xml, &tag)?,
            _ => {}
        }
    }
    Ok(())
}

fn read_row(xml: &mut Xml, number: usize) -> Result<Filled> {
    let mut filled = Filled::new();
    let mut column = 0;
    let mut length = 0;
    while let Some(tag) = next_inside(xml, "table:table-row")? {
        let repeats = count(&tag, "table:number-columns-repeated");
        let cell = read_cell(xml, &tag, number, column)?;
        // What a merged cell covers does not show.
        if !cell.text.is_empty() && tag.name().0 == "table:table-cell" {
            if filled.len() + repeats > MOST_COLUMNS {
                return Err(too_wide());
            }
            length += cell.text.len() * repeats;
            refuse_much_text(length)?;
            filled.extend((column..column + repeats).map(|column| (column, cell.clone())));
        }
        column += repeats;
    }
    Ok(filled)
}

fn read_cell(xml: &mut Xml, tag: &BytesStart, row: usize, column: usize) -> Result<Cell> {
    let shown = read_text(xml, tag.name().0)?;
    let value = |name| attribute(tag, name);
    if ["office:value-type", "calcext:value-type"].map(value).iter().flatten().any(|kind| kind == "error") {
        return Err(workbook::error_cell(row, column, shown.as_deref().unwrap_or_default().trim()));
    }
    if let Some(date) = value("office:date-value") {
        return Ok(Cell::showing(workbook::date(&date)));
    }
    // A script may write the value alone.
    let shown = shown.or_else(|| value("office:string-value")).or_else(|| value("office:value"));
    let cell = Cell::showing(&shown.unwrap_or_default());
    // `3,5` is a plain number where it stands for 3.5, but `1,234` is not where it stands for 1234.
    let with_comma = plain_number(&cell.text.replacen(',', ".", 1)).filter(|number| {
        let exact = value("office:value").and_then(|value| value.parse::<f64>().ok());
        exact.is_some_and(|exact| (exact - number).abs() < 0.5)
    });
    Ok(Cell { number: cell.number.or(with_comma), ..cell })
}

/// `None` if the cell has no paragraph.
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
                "text:s" => text.push_str(&" ".repeat(count(&tag, "text:c").min(MOST_SPACES))),
                // Comments and drawings have paragraphs too.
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
        refuse_much_text(text.len())?;
    }
}

/// The next opening tag, or `None` at the end of `parent`.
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
    Some(tag.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn count(tag: &BytesStart, name: &str) -> usize {
    attribute(tag, name).and_then(|count| count.parse::<u32>().ok()).map_or(1, |count| count as usize)
}
