//! Sets notes and house rules on tinted panels.

use super::row::PanelFill;
use super::{BreakCost, Column, PANEL_PADDING, Row, Typesetter};
use crate::booklet::manuscript::{Block, BlockKind, SpanContent, Text, TextSpan};
use crate::diagnostic::Result;
use crate::geometry::Mm;
use crate::text::Key;
use crate::text::markdown::Emphasis;

impl Typesetter<'_> {
    /// Sets the rows of a panel. The tint is painted with the page, because a page break may split the panel.
    pub(super) fn panel(
        &mut self,
        is_house_rule: bool,
        blocks: &[Block],
        column: Column,
    ) -> Result<Vec<Row>> {
        let inside = column.inset(PANEL_PADDING, PANEL_PADDING).in_style(self.style.small);
        let mut rows =
            if is_house_rule { self.house_rules(blocks, inside)? } else { self.blocks(blocks, inside)? };
        // The tints differ so that a note cannot pass for a house rule.
        let theme = &self.style.design.theme;
        let color = if is_house_rule { theme.sand } else { theme.mist };
        for row in &mut rows {
            row.panel = Some(PanelFill { left: column.left, color });
            row.ends_panel = false;
            row.break_cost = row.break_cost.max(BreakCost::KeptClose);
        }
        if let Some(first) = rows.first_mut() {
            first.pad(Mm(1.8), Mm::ZERO);
        }
        if let Some(last) = rows.last_mut() {
            last.pad(Mm::ZERO, Mm(1.9));
            last.ends_panel = true;
        }
        Ok(rows)
    }

    /// Sets a single paragraph with its label run in, or several blocks with their label above them.
    fn house_rules(&mut self, blocks: &[Block], column: Column) -> Result<Vec<Row>> {
        if let [Block { kind: BlockKind::Paragraph(rule), .. }] = blocks {
            let mut text = self.house_label("booklet.house-rule");
            text.extend_from_slice(rule);
            return self.paragraph(&text, column);
        }
        let mut rows = self.ragged_lines(&self.house_label("booklet.house-rules"), column)?;
        let mut rules = self.blocks(blocks, column)?;
        if let Some(first) = rules.first_mut() {
            first.break_cost = BreakCost::Stranding;
        }
        rows.append(&mut rules);
        Ok(rows)
    }

    fn house_label(&self, key: Key) -> Text {
        let words = format!("\u{A0}{}\u{A0}", self.style.design.words.text(key));
        let emphasis = Emphasis { bold: true, code: true, ..Emphasis::default() };
        vec![
            TextSpan::new(SpanContent::HouseMark, emphasis),
            TextSpan::new(SpanContent::Words(words), emphasis),
        ]
    }
}
