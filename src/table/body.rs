//! Picks the cards from the rows below a header.

use std::sync::Arc;

use super::choices::RowRanges;
use super::header::Header;
use super::sheet::{self, Origin, Picture, cell_name};
use super::verdict::{self, Verdict};
use super::{Cell, Choices, HiddenRows, Report, Row, Value, workbook};
use crate::diagnostic::{Diagnostic, quoted};

/// Returns the rows that are cards, and reports those that it leaves out.
pub fn cards(header: &Header, choices: &Choices, report: Report) -> Vec<Row> {
    let mut rows: Vec<&sheet::Row> = header.below.iter().filter(|row| is_in_table(row, header)).collect();
    if let Some(ranges) = &choices.rows {
        rows.retain(|row| ranges.contains(row.number));
        if rows.is_empty() {
            let error = Diagnostic::new(format!("the table has no card in rows {ranges}"));
            let hint = format!("its header is row {}: give `rows` below that", header.row.number);
            report.error(header.row, error.hint(hint));
        }
    }
    refuse_uncalculated(&mut rows, header, report);
    if choices.rows.is_none() {
        rows = without_totals_and_notes(&rows, header, report);
    }
    leave_out_hidden(&mut rows, choices.hidden_rows, report);
    for row in &rows {
        refuse_extra_field(row, header, report);
    }
    refuse_pictures(&rows, header, report);

    let empty = Arc::new(Cell::default());
    let card = |row: &sheet::Row| {
        let cell = |place| row.entry(place).map_or(&empty, |entry| &entry.cell).clone();
        let cells = header.columns.iter().map(|column| cell(column.place)).collect();
        Row { number: row.number, line: row.place.as_ref().map(|place| place.line), cells }
    };
    rows.into_iter().map(card).collect()
}

/// Whether the row has something of its own in the table's columns.
fn is_in_table(row: &sheet::Row, header: &Header) -> bool {
    header
        .own_columns()
        .filter_map(|column| row.entry(column.place))
        .any(|entry| entry.origin != Origin::Above)
}

fn without_totals_and_notes<'a>(
    rows: &[&'a sheet::Row],
    header: &Header,
    report: Report,
) -> Vec<&'a sheet::Row> {
    let verdicts = verdict::of_rows(rows, header);
    let rows_with = |is_meant: &dyn Fn(Verdict) -> bool| -> Vec<&sheet::Row> {
        rows.iter().zip(&verdicts).filter(|(_, verdict)| is_meant(**verdict)).map(|(row, _)| *row).collect()
    };
    let cards = rows_with(&|verdict| verdict == Verdict::Card);
    let others = numbers(&rows_with(&|verdict| verdict != Verdict::Card));

    let mut left_out = Vec::new();
    if !header.above.is_empty() {
        let above = RowRanges::mention(&numbers(&Vec::from_iter(header.above)));
        left_out.push(format!("{above} (above the header)"));
    }
    for (index, verdict) in verdicts.iter().enumerate() {
        if *verdict == Verdict::Card || verdicts[..index].contains(verdict) {
            continue;
        }
        let mention = RowRanges::mention(&numbers(&rows_with(&|other| other == *verdict)));
        match verdict {
            Verdict::Card => {}
            Verdict::NoCard(what) => left_out.push(format!("{mention} ({what})")),
            Verdict::Doubtful(what) => {
                let without = RowRanges::covering(numbers(&cards), &others);
                let is_no_card = |verdict| matches!(verdict, Verdict::NoCard(_));
                let possible = numbers(&rows_with(&|verdict| !is_no_card(verdict)));
                let with = RowRanges::covering(possible, &numbers(&rows_with(&is_no_card)));
                let hint = if cards.is_empty() {
                    format!("say which rows are cards, under [[cards]]: rows = \"{with}\"")
                } else {
                    format!("add rows = \"{without}\" to [[cards]] if so, or else rows = \"{with}\"")
                };
                report.error(rows[index], Diagnostic::new(format!("{mention} may be {what}")).hint(hint));
            }
        }
    }
    if !left_out.is_empty() {
        report.note(format!("left out {}", left_out.join("; ")));
    }
    cards
}

fn numbers(rows: &[&sheet::Row]) -> Vec<usize> {
    rows.iter().map(|row| row.number).collect()
}

fn leave_out_hidden(rows: &mut Vec<&sheet::Row>, choice: Option<HiddenRows>, report: Report) {
    if choice == Some(HiddenRows::Print) {
        return;
    }
    let hidden: Vec<&sheet::Row> = rows.extract_if(.., |row| row.is_hidden).collect();
    let Some(first) = hidden.first() else { return };
    let mention = RowRanges::mention(&numbers(&hidden));
    if choice == Some(HiddenRows::Skip) {
        return report.note(format!("left out {mention} (hidden)"));
    }
    let verb = if hidden.len() == 1 { "is" } else { "are" };
    let error = Diagnostic::new(format!("{mention} {verb} hidden, by hand or by a filter"));
    report.error(first, error.hint(r#"add hidden-rows = "skip" or hidden-rows = "print" to [[cards]]"#));
}

/// Scripts write formulas without their results, or with 0 for each. Their rows are taken out, since every
/// further error about them would have the same cure.
fn refuse_uncalculated(rows: &mut Vec<&sheet::Row>, header: &Header, report: Report) {
    let columns = header.columns.iter().enumerate();
    let columns = columns.filter(|(index, column)| !column.is_beside || header.used.contains(index));
    let uncalculated = |row: &sheet::Row| {
        let mut entries = columns.clone().filter_map(|(_, column)| row.entry(column.place));
        let entry = entries.find(|entry| entry.cell.value == Value::Uncalculated)?;
        Some(cell_name(row.number, entry.column))
    };
    if let Some(first) = rows.iter().find_map(|row| uncalculated(row)) {
        report.error(header.row, workbook::uncalculated(&first));
        rows.retain(|row| uncalculated(row).is_none());
    }
}

/// In a text file, a cell that holds the separator and has no quotes spills over into the next. A note is told
/// from that by the gap before it, or by the empty heading that a spreadsheet writes over it.
fn refuse_extra_field(row: &sheet::Row, header: &Header, report: Report) {
    let next_column = header.columns.last().map_or(0, |last| last.place + 1);
    if let Some(entry) = row.entry(next_column).filter(|_| row.field_count > header.row.field_count) {
        let name = cell_name(row.number, next_column);
        let text = quoted(&entry.cell.text);
        let error =
            Diagnostic::new(format!("cell {name} holds {text}, beyond the last column of the header"));
        let hint =
            "put double quotes round a cell that holds the separator, or name the column in the header";
        report.error(row, error.hint(hint));
    }
}

/// A picture over the cards' rows, up to the first column after the table, is most likely a card's art.
fn refuse_pictures(rows: &[&sheet::Row], header: &Header, report: Report) {
    let first = rows.first().map_or(header.row.number + 1, |row| row.number);
    let last = rows.last().map_or(usize::MAX, |row| row.number);
    let next_column = header.own_columns().map(|column| column.place + 1).max().unwrap_or(0);
    let is_on_cards = |picture: &&Picture| {
        picture.as_ref().is_none_or(|area| {
            // A logo above the table may hang into it, and art may start just above its own row.
            (first - 1..=last).contains(area.rows.start())
                && *area.rows.end() >= first
                && *area.columns.start() <= next_column
        })
    };
    let pictures: Vec<&Picture> = report.sheet.pictures.iter().filter(is_on_cards).collect();
    let place = match pictures.first() {
        None => return,
        Some(None) => "on this sheet".to_owned(),
        Some(Some(area)) => format!("at cell {}", cell_name(*area.rows.start(), *area.columns.start())),
    };
    let others =
        if pictures.len() > 1 { format!(", nor {} more", pictures.len() - 1) } else { String::new() };
    let error = Diagnostic::new(format!("a card cannot take the picture {place}{others}")).hint(
        "save each picture as a file, and delete it from the sheet. Write its name in a column such as `art`. \
         Then give an image in the template the description href = art",
    );
    report.diagnostics.warn(error.in_file(report.path).misprint());
}
