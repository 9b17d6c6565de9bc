//! Tables. One with a single row is set as a strip of vocabulary.

use std::ops::Range;

use super::{BreakCost, Column, Flow, PANEL_PADDING, Row};
use crate::booklet::look::{Type, rule};
use crate::booklet::manuscript::{SpanContent, Text, TextSpan};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Point, Rect};
use crate::text::{Align, Setting};

const GUTTER: Mm = Mm(3.2);
const NARROWEST_COLUMN: Mm = Mm(5.0);
const MOST_LINES_KEPT_WHOLE: usize = 8;
/// Above and below the text of a row.
const PADDING: Mm = Mm(0.8);

impl Flow<'_> {
    pub(super) fn table(
        &mut self,
        aligns: &[Align],
        cells: &[Vec<Text>],
        column: Column,
    ) -> Result<Vec<Row>> {
        let look = self.look;
        let Some((header, body)) = cells.split_first() else { return Ok(Vec::new()) };
        let header: Vec<Text> = header.iter().map(|cell| cell.iter().map(in_capitals).collect()).collect();
        let is_strip = body.len() == 1;
        let (inside, kind) = if is_strip {
            (column.inset(PANEL_PADDING, PANEL_PADDING), look.caption)
        } else {
            (column, look.small)
        };
        let columns = self.columns(&header, body, inside.in_type(kind))?;

        let mut head = Row::stack(self.table_row(&header, &columns, aligns, look.label)?);
        if is_strip {
            let mut rows = self.table_row(&body[0], &columns, aligns, kind)?;
            head.pad(Mm(1.7), Mm::ZERO);
            rows.insert(0, head);
            rows.push(Row::blank(Mm(1.7)));
            return Ok(vec![self.on_mist(Row::stack(rows), column)]);
        }
        head.pad(Mm::ZERO, Mm(0.6));
        let foot = Point::new(column.left, head.height() - Mm(0.15));
        rule(&mut head.frame, foot, column.width, look.firm_line());
        let mut repeated = head.frame.clone();
        repeated.size.height += PADDING;
        let repeated = (head.height() < look.text_area.height / 4.0).then(|| repeated.shared());
        let mut rows = vec![head];
        let mut height = Mm::ZERO;
        for (place, cells) in body.iter().enumerate() {
            let mut lines = self.table_row(cells, &columns, aligns, kind)?;
            let strands_a_row = place <= 1 || place + 1 == body.len();
            lines[0].gap = PADDING;
            lines[0].break_cost = if strands_a_row { BreakCost::Stranding } else { BreakCost::Close };
            let lines = lines.into_iter().map(|line| Row { header: repeated.clone(), ..line });
            self.lengthen(&mut rows, &mut height, lines.collect())?;
            // The padding is made of gaps, so that a table opens up on a page with room.
            let mut foot = Row { gap: PADDING, break_cost: BreakCost::Never, ..Row::blank(Mm(0.2)) };
            rule(&mut foot.frame, Point::new(column.left, Mm(0.1)), column.width, look.fine_line());
            rows.push(foot);
        }
        Ok(rows)
    }

    fn on_mist(&self, content: Row, column: Column) -> Row {
        let mut row = Row::default();
        let panel = Rect::new(column.left, Mm::ZERO, column.width, content.height());
        self.look.panel(&mut row.frame, panel, self.look.design.theme.mist);
        row.add(content, Point::ORIGIN);
        row
    }

    /// One row; or, if it is long enough to need splitting, one for each of its lines.
    fn table_row(
        &mut self,
        cells: &[Text],
        columns: &[Column],
        aligns: &[Align],
        kind: Type,
    ) -> Result<Vec<Row>> {
        let mut set = Vec::new();
        for ((cell, column), align) in cells.iter().zip(columns).zip(aligns) {
            let setting = Setting { justified: false, hyphenation: self.look.hyphenation };
            set.push(self.set(cell, column.in_type(kind), *align, setting)?);
        }
        let count = set.iter().map(Vec::len).max().unwrap_or(0);
        // Text copied from a whole row comes cell by cell.
        let is_whole = count <= MOST_LINES_KEPT_WHOLE;
        let blank = |_| Row { break_cost: BreakCost::Stranding, ..Row::blank(kind.leading) };
        let mut rows: Vec<Row> = (0..if is_whole { 1 } else { count }).map(blank).collect();
        for lines in set {
            let lines = if is_whole { vec![Row::stack(lines)] } else { lines };
            rows.iter_mut().zip(lines).for_each(|(row, line)| row.add(line, Point::ORIGIN));
        }
        Ok(rows)
    }

    fn columns(&mut self, header: &[Text], body: &[Vec<Text>], table: Column) -> Result<Vec<Column>> {
        let room = table.width - GUTTER * (header.len() as f64 - 1.0);
        if room < NARROWEST_COLUMN * header.len() as f64 {
            let most = ((table.width + GUTTER) / (NARROWEST_COLUMN + GUTTER)).floor();
            let error =
                Diagnostic::new(format!("a table of {} columns is wider than the page", header.len()));
            return Err(error.hint(format!("{most} columns fit: split the table")));
        }
        let mut needs = vec![NARROWEST_COLUMN..NARROWEST_COLUMN; header.len()];
        let rows = body.iter().map(|row| (row.as_slice(), table.kind));
        for (cells, kind) in rows.chain([(header, self.look.label)]) {
            for (cell, need) in cells.iter().zip(&mut needs) {
                let widths = self.styled(cell, kind)?.widths(&self.look.design.fonts);
                *need = need.start.max(widths.start)..need.end.max(widths.end);
            }
        }
        let mut left = table.left;
        let column = |width: Mm| {
            left += width + GUTTER;
            Column { left: left - width - GUTTER, width, ..table }
        };
        Ok(share_out(&needs, room).into_iter().map(column).collect())
    }
}

/// Widths that add up to `room`. Short columns get all they need, and long ones wrap.
fn share_out(needs: &[Range<Mm>], room: Mm) -> Vec<Mm> {
    let is_short = |need: &Range<Mm>| need.end < room / needs.len().max(4) as f64;
    type Stage<'a> = &'a dyn Fn(&Range<Mm>) -> Mm;
    let stages: [Stage; 5] = [
        &|_| NARROWEST_COLUMN,
        &|need| need.start,
        &|need| if is_short(need) { need.end } else { need.start },
        &|need| need.end,
        &|need| need.end + room,
    ];
    let total = |stage: usize| needs.iter().map(stages[stage]).sum::<Mm>();
    let over = (1..stages.len()).find(|stage| total(*stage) > room).unwrap_or(stages.len() - 1);
    let part = (room - total(over - 1)) / (total(over) - total(over - 1));
    needs.iter().map(|need| stages[over - 1](need) * (1.0 - part) + stages[over](need) * part).collect()
}

fn in_capitals(span: &TextSpan) -> TextSpan {
    match &span.content {
        SpanContent::Words(words) => {
            TextSpan { content: SpanContent::Words(words.to_uppercase()), marks: span.marks.clone() }
        }
        _ => span.clone(),
    }
}
