//! Sets the table of contents.

use super::{BreakCost, Column, PageReference, Row, Typesetter};
use crate::booklet::manuscript::Destination;
use crate::booklet::style::{TypeStyle, draw_rule};
use crate::diagnostic::Result;
use crate::frame::Stroke;
use crate::geometry::{Mm, Point, Rect};
use crate::text::{Align, Face, TextStyle};

/// The width that is kept for the page numbers.
const NUMBER_COLUMN: Mm = Mm(8.0);

impl Typesetter<'_> {
    /// Lists every chapter except this one, and every section that has a `{#name}`.
    pub(super) fn contents(&mut self, column: Column) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for (position, entry) in self.index.entries.iter().enumerate() {
            let is_listed = match entry.heading.level {
                1 => entry.chapter != self.chapter_position,
                2 => entry.heading.name.is_some(),
                _ => false,
            };
            if is_listed {
                rows.push(self.contents_row(position, column)?);
            }
        }
        Ok(rows)
    }

    /// Sets the index's entry at `position` as a link: its words, a line of dots and its page number.
    fn contents_row(&mut self, position: usize, column: Column) -> Result<Row> {
        let design = self.style.design;
        let heading = self.index.entries[position].heading;
        let page = self.index.pages[position];
        let face = if heading.is_game { Face::SansBold } else { Face::Sans };
        let style = TextStyle::new(face, Mm::pt(10.2), design.theme.ink);
        let type_style = TypeStyle { style, leading: Mm(5.0) }.scaled(self.style.scale);
        let indent = Mm(5.0) * (heading.level - 1) as f64;
        let words_column = column.inset(indent, NUMBER_COLUMN).in_style(type_style);
        let text = heading.listed_text();
        let mut row = Row::stack(self.ragged_lines(&text, words_column)?);

        let right = column.left + column.width;
        let baseline = row.height() - (type_style.leading - design.fonts.cap_height(type_style.style)) / 2.0;
        let number = design.fonts.line(&(page + 1).to_string(), type_style.style);
        number.draw(&mut row.frame, Point::new(right, baseline), Align::Right);
        let leader_length = words_column.width - self.widths(&text, type_style)?.end;
        if leader_length > Mm::ZERO {
            // The dots are drawn from the right, so that those of all lines stand in columns.
            let dots = Stroke::new(design.theme.muted, Mm(0.3)).rounded().dashed(Mm(0.02), Mm(1.4));
            draw_rule(&mut row.frame, Point::new(right - Mm(6.0), baseline - Mm(0.15)), -leader_length, dots);
        }

        let destination = Destination::Numbered(position);
        row.links.push((Rect::new(column.left, Mm::ZERO, column.width, row.height()), destination.clone()));
        self.page_references.push(PageReference { destination, page });
        Ok(Row { gap: Mm(0.5), break_cost: BreakCost::InsideBlock, ..row })
    }
}
