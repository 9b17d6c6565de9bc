//! Sets lists with bullets, numbers or boxes to tick.

use super::{BreakCost, Column, ITEM_GAP, Row, Typesetter};
use crate::booklet::manuscript::{Block, BlockKind, SpanContent};
use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, outline};
use crate::text::{Align, Face, TextStyle};

impl Typesetter<'_> {
    pub(super) fn list(
        &mut self,
        first_number: Option<u64>,
        items: &[Vec<Block>],
        column: Column,
    ) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        let mut height = Mm::ZERO;
        for (position, item) in items.iter().enumerate() {
            let number = first_number.map(|first| first + position as u64);
            let mut item_rows = self.list_item(item, number, column)?;
            // A break before the second item or the last would leave one item alone on a page.
            let strands_an_item = position == 1 || position + 1 == items.len();
            item_rows[0].gap = ITEM_GAP;
            item_rows[0].break_cost =
                if strands_an_item { BreakCost::KeptClose } else { BreakCost::InsideBlock };
            height += Row::least_height_of(&item_rows);
            self.check_height(height)?;
            rows.append(&mut item_rows);
        }
        Ok(rows)
    }

    /// Sets an item as one row or more, with its number or bullet beside the first.
    fn list_item(&mut self, blocks: &[Block], number: Option<u64>, column: Column) -> Result<Vec<Row>> {
        let has_bullet = number.is_none() && !starts_with_checkbox(blocks);
        let indent = match number {
            Some(_) => Mm(6.0),
            None if has_bullet => Mm(3.8),
            None => Mm::ZERO,
        };
        let mut rows = self.blocks(blocks, column.inset(indent, Mm::ZERO))?;
        if rows.is_empty() {
            rows.push(Row::blank(column.type_style.leading));
        }
        let frame = &mut rows[0].frame;
        let middle = column.type_style.leading / 2.0;
        if let Some(number) = number {
            let badge = self.number_in_ring(number, Point::new(column.left + Mm(2.0), middle));
            // The number is drawn first, so that it comes first when the PDF's text is copied or read aloud.
            frame.items.splice(..0, badge.items);
        } else if has_bullet {
            let centre = Point::new(column.left + Mm(1.1), middle + Mm(0.25));
            frame.fill(outline::circle(centre, Mm(0.6)), self.style.accent);
        }
        Ok(rows)
    }

    fn number_in_ring(&self, number: u64, centre: Point) -> Frame {
        let design = self.style.design;
        let mut frame = Frame::default();
        frame.stroke(outline::circle(centre, Mm(1.8)), self.style.firm_line());
        let style = TextStyle::new(Face::SansBold, Mm::pt(7.2), design.theme.ink);
        let digits = design.fonts.line_within(&number.to_string(), style, Mm(2.9));
        digits.draw_centred_on(&mut frame, centre, Align::Centre);
        frame
    }
}

fn starts_with_checkbox(item: &[Block]) -> bool {
    let Some(Block { kind: BlockKind::Paragraph(text), .. }) = item.first() else { return false };
    text.first().is_some_and(|span| matches!(span.content, SpanContent::Checkbox { .. }))
}
