//! Sets tables, with their columns sized to their text.

use std::ops::Range;

use super::{BreakCost, Column, PANEL_PADDING, Row, Typesetter};
use crate::booklet::manuscript::{SpanContent, Text};
use crate::booklet::style::{TypeStyle, draw_rule};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Point, Rect};
use crate::text::Align;

const GUTTER: Mm = Mm(3.2);
const NARROWEST_COLUMN: Mm = Mm(5.0);
/// A table row of more lines than this may be split between pages.
const MOST_LINES_KEPT_WHOLE: usize = 8;
/// The space above and below the text of a table row.
const PADDING: Mm = Mm(0.8);

impl Typesetter<'_> {
    pub(super) fn table(
        &mut self,
        aligns: &[Align],
        cells: &[Vec<Text>],
        column: Column,
    ) -> Result<Vec<Row>> {
        let Some((header, body)) = cells.split_first() else { return Ok(Vec::new()) };
        let header: Vec<Text> = header.iter().cloned().map(in_capitals).collect();
        if body.len() == 1 {
            Ok(vec![self.strip_of_facts(&header, body, aligns, column)?])
        } else {
            self.ruled_table(&header, body, aligns, column)
        }
    }

    /// Sets a table with a single row under its header, on a panel and without rules.
    fn strip_of_facts(
        &mut self,
        header: &[Text],
        body: &[Vec<Text>],
        aligns: &[Align],
        column: Column,
    ) -> Result<Row> {
        let style = self.style;
        let inside = column.inset(PANEL_PADDING, PANEL_PADDING).in_style(style.caption);
        let columns = self.columns(header, body, inside)?;
        let mut head = Row::stack(self.table_row(header, &columns, aligns, style.label)?);
        head.pad(Mm(1.7), Mm::ZERO);
        let mut rows = vec![head];
        rows.extend(self.table_row(&body[0], &columns, aligns, style.caption)?);
        rows.push(Row::blank(Mm(1.7)));
        let content = Row::stack(rows);

        let mut strip = Row::default();
        let panel = Rect::new(column.left, Mm::ZERO, column.width, content.height());
        style.panel(&mut strip.frame, panel, style.design.theme.mist);
        strip.add(content, Point::ORIGIN);
        Ok(strip)
    }

    /// Sets a table with a rule under each row. Its header is repeated on each page, unless it is very tall.
    fn ruled_table(
        &mut self,
        header: &[Text],
        body: &[Vec<Text>],
        aligns: &[Align],
        column: Column,
    ) -> Result<Vec<Row>> {
        let style = self.style;
        let columns = self.columns(header, body, column.in_style(style.small))?;
        let mut head = Row::stack(self.table_row(header, &columns, aligns, style.label)?);
        head.pad(Mm::ZERO, Mm(0.6));
        let rule_start = Point::new(column.left, head.height() - Mm(0.15));
        draw_rule(&mut head.frame, rule_start, column.width, style.firm_line());
        let mut padded_head = head.frame.clone();
        padded_head.size.height += PADDING;
        let is_repeated = head.height() < style.text_area.height / 4.0;
        let repeated_header = is_repeated.then(|| padded_head.shared());

        let mut rows = vec![head];
        let mut height = Mm::ZERO;
        for (position, cells) in body.iter().enumerate() {
            let mut lines = self.table_row(cells, &columns, aligns, style.small)?;
            let strands_a_row = position <= 1 || position + 1 == body.len();
            // The padding is made of gaps, which stretch, so that a table opens up on a page with room.
            lines[0].gap = PADDING;
            lines[0].break_cost = if strands_a_row { BreakCost::Stranding } else { BreakCost::KeptClose };
            height += Row::least_height_of(&lines);
            self.check_height(height)?;
            rows.extend(lines.into_iter().map(|line| Row { header: repeated_header.clone(), ..line }));
            let mut foot = Row { gap: PADDING, break_cost: BreakCost::Never, ..Row::blank(Mm(0.2)) };
            draw_rule(&mut foot.frame, Point::new(column.left, Mm(0.1)), column.width, style.fine_line());
            rows.push(foot);
        }
        Ok(rows)
    }

    /// Sets a table row as one [`Row`], or as one for each line if it is long enough to need splitting.
    fn table_row(
        &mut self,
        cells: &[Text],
        columns: &[Column],
        aligns: &[Align],
        type_style: TypeStyle,
    ) -> Result<Vec<Row>> {
        let mut lines_by_cell = Vec::new();
        for ((cell, column), align) in cells.iter().zip(columns).zip(aligns) {
            lines_by_cell.push(self.hyphenated_lines(cell, column.in_style(type_style), *align)?);
        }
        let line_count = lines_by_cell.iter().map(Vec::len).max().unwrap_or(0);
        let blank_row = || Row { break_cost: BreakCost::Stranding, ..Row::blank(type_style.leading) };
        if line_count <= MOST_LINES_KEPT_WHOLE {
            // Each cell is drawn whole, so that text copied from the PDF comes cell by cell.
            let mut row = blank_row();
            for lines in lines_by_cell {
                row.add(Row::stack(lines), Point::ORIGIN);
            }
            return Ok(vec![row]);
        }
        let mut rows: Vec<Row> = std::iter::repeat_with(blank_row).take(line_count).collect();
        for lines in lines_by_cell {
            for (row, line) in rows.iter_mut().zip(lines) {
                row.add(line, Point::ORIGIN);
            }
        }
        Ok(rows)
    }

    /// Divides the width of `table` among its columns.
    fn columns(&mut self, header: &[Text], body: &[Vec<Text>], table: Column) -> Result<Vec<Column>> {
        let count = header.len();
        let room = table.width - GUTTER * (count as f64 - 1.0);
        if room < NARROWEST_COLUMN * count as f64 {
            let most = ((table.width + GUTTER) / (NARROWEST_COLUMN + GUTTER)).floor();
            let error = Diagnostic::new(format!("a table of {count} columns is wider than the page"));
            return Err(error.hint(format!("{most} columns fit: split the table")));
        }
        let mut needs = vec![NARROWEST_COLUMN..NARROWEST_COLUMN; count];
        for cells in body {
            self.widen_to_hold(&mut needs, cells, table.type_style)?;
        }
        self.widen_to_hold(&mut needs, header, self.style.label)?;

        let mut columns = Vec::new();
        let mut next_left = table.left;
        for width in column_widths(&needs, room) {
            next_left += width + GUTTER;
            columns.push(Column { left: next_left - width - GUTTER, width, ..table });
        }
        Ok(columns)
    }

    /// Raises the `needs` of each column to those of its cell in one row.
    fn widen_to_hold(
        &mut self,
        needs: &mut [Range<Mm>],
        cells: &[Text],
        type_style: TypeStyle,
    ) -> Result<()> {
        for (cell, need) in cells.iter().zip(needs) {
            let widths = self.widths(cell, type_style)?;
            *need = need.start.max(widths.start)..need.end.max(widths.end);
        }
        Ok(())
    }
}

/// Returns widths that add up to `room`. Each of `needs` runs from a column's widest word to its widest cell.
///
/// The columns grow through stages, so that short columns stop wrapping before long ones do. The result lies
/// between the last stage that fits and the first that does not.
fn column_widths(needs: &[Range<Mm>], room: Mm) -> Vec<Mm> {
    const STAGES: usize = 5;
    let short = room / needs.len().max(4) as f64;
    let stages_of = |need: &Range<Mm>| -> [Mm; STAGES] {
        let unwrapped_if_short = if need.end < short { need.end } else { need.start };
        [NARROWEST_COLUMN, need.start, unwrapped_if_short, need.end, need.end + room]
    };
    let columns: Vec<_> = needs.iter().map(stages_of).collect();
    let total = |stage: usize| columns.iter().map(|widths| widths[stage]).sum::<Mm>();
    let too_wide = (1..STAGES).find(|stage| total(*stage) > room).unwrap_or(STAGES - 1);
    let fitting = too_wide - 1;
    let share = (room - total(fitting)) / (total(too_wide) - total(fitting));
    columns.iter().map(|widths| widths[fitting] * (1.0 - share) + widths[too_wide] * share).collect()
}

fn in_capitals(mut text: Text) -> Text {
    for span in &mut text {
        if let SpanContent::Words(words) = &mut span.content {
            *words = words.to_uppercase();
        }
    }
    text
}
