//! Excel's workbooks, which hold a cell's value and its format apart.

use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use super::grid::{Filled, MOST_COLUMNS, Rows, cell_name, too_wide};
use super::workbook::{self, damaged};
use super::{Cell, number_format};
use crate::diagnostic::{Diagnostic, Result, quoted};

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn read(bytes: &[u8], wanted: Option<&str>, rows: &mut impl Rows) -> Result<()> {
    workbook::open(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheet = pick_sheet(&book, wanted)?;
    refuse_uncalculated(&mut book, &sheet)?;

    let mut cells = book.worksheet_cells_reader(&sheet).map_err(damaged)?;
    let mut number = 0;
    let mut filled = Filled::new();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = place(cell.get_position());
        if row != number {
            rows.add(number, None, &std::mem::take(&mut filled))?;
            number = row;
        }
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let code = format.map_or("General", |format| &format.format_code);
        let cell = Cell::showing(&shown(cell.get_value(), code, (row, column), rows)?);
        filled.extend((!cell.text.is_empty()).then_some((column, cell)));
        if filled.len() > MOST_COLUMNS {
            return Err(too_wide());
        }
    }
    rows.add(number, None, &filled)
}

/// The row's number, and the column counted from 0.
fn place((row, column): (u32, u32)) -> (usize, usize) {
    (row as usize + 1, column as usize)
}

fn pick_sheet(book: &Book, wanted: Option<&str>) -> Result<String> {
    let mut sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let found = match wanted {
        Some(wanted) => sheets.find(|sheet| workbook::is_named(&sheet.name, wanted)),
        None => sheets.find(|sheet| sheet.visible == SheetVisible::Visible),
    };
    found.map(|sheet| sheet.name.clone()).ok_or_else(|| workbook::no_such_sheet(wanted, &book.sheet_names()))
}

/// Scripts write formulas without their results, which would print as nothing.
fn refuse_uncalculated(book: &mut Book, sheet: &str) -> Result<()> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let (row, column) = place(cell.pos);
            return Err(Diagnostic::new(format!(
                "cell {} has a formula that was never calculated",
                cell_name(row, column)
            ))
            .hint("open the workbook in a spreadsheet and save it again"));
        }
    }
    Ok(())
}

fn shown(value: &DataRef, code: &str, (row, column): (usize, usize), rows: &mut impl Rows) -> Result<String> {
    let mut formatted = |number: f64| {
        number_format::apply(code, number).unwrap_or_else(|| {
            let plain = number_format::general(number);
            rows.warn(code, || {
                let code = quoted(code);
                let name = cell_name(row, column);
                Diagnostic::new(format!("cannot apply the format {code}, so cell {name} prints as {plain}"))
                    .hint("give such cells a plainer format, or type them as text")
            });
            plain
        })
    };
    Ok(match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => formatted(*number as f64),
        DataRef::Float(number) => formatted(*number),
        DataRef::String(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::DateTime(moment) => date_or_time(moment, code).unwrap_or_else(|| formatted(moment.as_f64())),
        DataRef::DateTimeIso(text) => workbook::date(text).to_owned(),
        DataRef::Error(error) => return Err(workbook::error_cell(row, column, &error.to_string())),
    })
}

/// ISO 8601. `None` outside Excel's calendar.
fn date_or_time(moment: &ExcelDateTime, code: &str) -> Option<String> {
    const DAYS_TO_THE_YEAR_10000: f64 = 2_958_466.0;
    const SECONDS_A_DAY: u64 = 86_400;
    let days = Some(moment.as_f64()).filter(|days| (0.0..DAYS_TO_THE_YEAR_10000).contains(days))?;
    if moment.is_duration() || days < 1.0 {
        let seconds = (days * SECONDS_A_DAY as f64).round() as u64;
        let time = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
        return Some(if code.contains(['s', 'S']) { format!("{time}:{:02}", seconds % 60) } else { time });
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let written = format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}");
    Some(workbook::date(&written).to_owned())
}
