//! Reads Excel workbooks. They store a cell's value and its format, so the text that it shows is worked out
//! here.

use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use super::grid::{FilledCells, MOST_COLUMNS, Rows, cell_name, too_wide};
use super::workbook::{self, damaged};
use super::{Cell, number_format};
use crate::diagnostic::{Diagnostic, Result, quoted};

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Adds the rows of the `wanted` sheet, or else of the first visible one, to `rows`.
pub fn read(bytes: &[u8], wanted: Option<&str>, rows: &mut impl Rows) -> Result<()> {
    // calamine opens the archive again. This call only checks its size.
    workbook::open(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheet = pick_sheet(&book, wanted)?;
    refuse_uncalculated(&mut book, &sheet)?;

    let mut cells = book.worksheet_cells_reader(&sheet).map_err(damaged)?;
    let mut row_number = 0;
    let mut filled = FilledCells::new();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = row_and_column(cell.get_position());
        if row != row_number {
            rows.add(row_number, None, &std::mem::take(&mut filled))?;
            row_number = row;
        }
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format_code = format.map_or("General", |format| &format.format_code);
        let cell = Cell::showing(&shown_text(cell.get_value(), format_code, row, column, rows)?);
        if !cell.text.is_empty() {
            filled.push((column, cell));
        }
        if filled.len() > MOST_COLUMNS {
            return Err(too_wide());
        }
    }
    rows.add(row_number, None, &filled)
}

/// Converts calamine's position to a row that counts from 1, and a column that counts from 0.
fn row_and_column((row, column): (u32, u32)) -> (usize, usize) {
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

/// Refuses a formula that has no stored result, since it would print as nothing. Scripts write such files.
fn refuse_uncalculated(book: &mut Book, sheet: &str) -> Result<()> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let (row, column) = row_and_column(cell.pos);
            let message = format!("cell {} has a formula that was never calculated", cell_name(row, column));
            return Err(Diagnostic::new(message).hint("open the workbook in a spreadsheet and save it again"));
        }
    }
    Ok(())
}

/// Returns the text that a cell shows. A number whose format cannot be applied is shown plain, with a
/// warning.
fn shown_text(
    value: &DataRef,
    format_code: &str,
    row: usize,
    column: usize,
    rows: &mut impl Rows,
) -> Result<String> {
    let number = match value {
        DataRef::Empty => return Ok(String::new()),
        DataRef::String(text) | DataRef::DurationIso(text) => return Ok(text.clone()),
        DataRef::SharedString(text) => return Ok((*text).to_owned()),
        DataRef::Bool(truth) => return Ok(truth.to_string().to_uppercase()),
        DataRef::DateTimeIso(text) => return Ok(workbook::without_midnight(text).to_owned()),
        DataRef::Error(error) => return Err(workbook::error_cell(row, column, &error.to_string())),
        DataRef::DateTime(moment) => match date_or_time(moment, format_code) {
            Some(text) => return Ok(text),
            None => moment.as_f64(),
        },
        DataRef::Int(number) => *number as f64,
        DataRef::Float(number) => *number,
    };
    if let Some(text) = number_format::apply(format_code, number) {
        return Ok(text);
    }
    let plain = number_format::general(number);
    rows.warn(format_code, || {
        let code = quoted(format_code);
        let name = cell_name(row, column);
        Diagnostic::new(format!("cannot apply the format {code}, so cell {name} prints as {plain}"))
            .hint("give such cells a plainer format, or type them as text")
    });
    Ok(plain)
}

/// Writes a date or a time as ISO 8601 does. Returns `None` for a number outside Excel's calendar.
fn date_or_time(moment: &ExcelDateTime, format_code: &str) -> Option<String> {
    const DAYS_TO_THE_YEAR_10000: f64 = 2_958_466.0;
    const SECONDS_A_DAY: u64 = 86_400;
    let days = moment.as_f64();
    if !(0.0..DAYS_TO_THE_YEAR_10000).contains(&days) {
        return None;
    }
    if moment.is_duration() || days < 1.0 {
        let seconds = (days * SECONDS_A_DAY as f64).round() as u64;
        let time = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
        let shows_seconds = format_code.contains(['s', 'S']);
        return Some(if shows_seconds { format!("{time}:{:02}", seconds % 60) } else { time });
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let written = format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}");
    Some(workbook::without_midnight(&written).to_owned())
}
