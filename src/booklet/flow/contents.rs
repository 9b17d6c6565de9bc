//! The table of contents.

use super::{BreakCost, Column, Flow, Row};
use crate::booklet::look::{Type, rule};
use crate::booklet::manuscript::{Destination, Marks, SpanContent, TextSpan};
use crate::diagnostic::Result;
use crate::frame::Stroke;
use crate::geometry::{Mm, Point, Rect};
use crate::text::{Align, Face, TextStyle};

const NUMBER_COLUMN: Mm = Mm(8.0);

impl Flow<'_> {
    /// Every other chapter, and the sections that have a name.
    pub(super) fn contents(&mut self, column: Column) -> Result<Vec<Row>> {
        let look = self.look;
        let index = self.index;
        let mut rows = Vec::new();
        let own = self.chapter.title();
        for (place, heading) in index.headings.iter().enumerate() {
            let is_listed = heading.level == 1 || (heading.level == 2 && heading.name.is_some());
            if !is_listed || own.is_some_and(|own| std::ptr::eq(own, *heading)) {
                continue;
            }
            let face = if heading.is_game { Face::SansBold } else { Face::Sans };
            let kind =
                Type { style: TextStyle::new(face, Mm::pt(10.2), look.design.theme.ink), leading: Mm(5.0) }
                    .scaled(look.scale);
            let entry = column.inset(Mm(5.0) * (heading.level - 1) as f64, NUMBER_COLUMN).in_type(kind);
            let text = [TextSpan { content: SpanContent::Words(heading.plain()), marks: Marks::default() }];
            let mut row = Row::stack(self.lines(&text, entry, Align::Left)?);

            let right = column.left + column.width;
            let baseline = row.height() - (kind.leading - look.design.fonts.cap_height(kind.style)) / 2.0;
            let number = look.design.fonts.line(&(index.pages[place] + 1).to_string(), kind.style);
            number.draw(&mut row.frame, Point::new(right, baseline), Align::Right);
            let leader = entry.width - self.styled(&text, kind)?.widths(&look.design.fonts).end;
            if leader > Mm::ZERO {
                // Drawn from the right, so that the dots of all lines stand in columns.
                let dots = Stroke::new(look.design.theme.muted, Mm(0.3)).rounded().dashed(Mm(0.02), Mm(1.4));
                rule(&mut row.frame, Point::new(right - Mm(6.0), baseline - Mm(0.15)), -leader, dots);
            }
            let area = Rect::new(column.left, Mm::ZERO, column.width, row.height());
            self.cited.push((Destination::Numbered(place), index.pages[place]));
            row.links.push((area, Destination::Numbered(place)));
            rows.push(Row { gap: Mm(0.5), break_cost: BreakCost::Within, ..row });
        }
        Ok(rows)
    }
}
