//! Sets a chapter as one long column of rows.

mod contents;
mod figures;
mod headings;
mod row;
mod table;
mod text;

pub use self::row::{BreakCost, Row};
use super::index::Index;
use super::look::{Look, Type, rule};
use super::manuscript::{Block, Chapter, Destination, Kind, Marks, SpanContent, TextSpan, plain};
use super::markdown::Remarks;
use super::{MOST_PAGES, score, too_many_pages};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Point, Size, outline};
use crate::text::{Align, Face, Key, TextStyle};

const PARAGRAPH_GAP: Mm = Mm(1.7);
const ITEM_GAP: Mm = Mm(0.8);
/// Around figures, tables and panels.
const DISPLAY_GAP: Mm = Mm(3.2);
const PANEL_PADDING: Mm = Mm(3.0);
/// In ems. Justified text any narrower gets rivers.
const NARROWEST_JUSTIFIED: f64 = 30.0;

/// Where blocks are set, and in what type.
#[derive(Clone, Copy)]
struct Column {
    left: Mm,
    width: Mm,
    kind: Type,
}

impl Column {
    fn inset(self, left: Mm, right: Mm) -> Self {
        Self { left: self.left + left, width: self.width - left - right, ..self }
    }

    fn in_type(self, kind: Type) -> Self {
        Self { kind, ..self }
    }
}

pub struct Flow<'a> {
    look: &'a Look<'a>,
    index: &'a Index<'a>,
    chapter: &'a Chapter<'a>,
    /// The page numbers that the rows show. They go stale when one of those changes.
    pub cited: Vec<(Destination, usize)>,
    pub remarks: Remarks<'a>,
}

impl<'a> Flow<'a> {
    pub fn new(look: &'a Look, index: &'a Index, chapter: &'a Chapter) -> Self {
        Self { look, index, chapter, cited: Vec::new(), remarks: Remarks::new(chapter.source) }
    }

    pub fn rows(&mut self) -> Result<Vec<Row>> {
        let column = Column { left: Mm::ZERO, width: self.look.text_area.width, kind: self.look.body };
        self.blocks(&self.chapter.blocks, column)
    }

    /// Stops setting a column that no booklet could hold.
    fn refuse_past_the_end(&self, height: Mm) -> Result<()> {
        if height > self.look.text_area.height * MOST_PAGES as f64 { Err(too_many_pages()) } else { Ok(()) }
    }

    /// Moves `more` to the end of `rows`, which with them are at least `height` tall.
    fn lengthen(&self, rows: &mut Vec<Row>, height: &mut Mm, mut more: Vec<Row>) -> Result<()> {
        *height += more.iter().map(|row| row.height() - row.give()).sum::<Mm>();
        rows.append(&mut more);
        self.refuse_past_the_end(*height)
    }

    fn blocks(&mut self, blocks: &[Block], column: Column) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        let mut height = Mm::ZERO;
        let source = self.chapter.source;
        let mut previous: Option<&Kind> = None;
        for block in blocks {
            let located = |error: Diagnostic| match error.file {
                Some(_) => error,
                None => source.locate(block.at.clone(), error),
            };
            let mut own = self.block(block, previous, &rows, column).map_err(located)?;
            if let (Some(first), Some(previous)) = (own.first_mut(), previous) {
                (first.gap, first.break_cost) = joint(previous, &block.kind);
            }
            if !own.is_empty() || matches!(block.kind, Kind::PageBreak) {
                previous = Some(&block.kind);
            }
            self.lengthen(&mut rows, &mut height, own).map_err(located)?;
        }
        Ok(rows)
    }

    fn block(
        &mut self,
        block: &Block,
        previous: Option<&Kind>,
        above: &[Row],
        column: Column,
    ) -> Result<Vec<Row>> {
        let follows_title = matches!(previous, Some(Kind::Heading(heading)) if heading.level == 1);
        let rows = match &block.kind {
            Kind::Heading(heading) => vec![self.heading(heading, column)?],
            Kind::Paragraph(text) if follows_title && text.iter().all(|span| span.marks.italic) => {
                self.lines(text, column.in_type(column.kind.scaled(1.1)), Align::Left)?
            }
            Kind::Paragraph(text) => self.paragraph(text, column)?,
            Kind::List { first, items } => self.list(*first, items, column)?,
            Kind::Panel { house_rule, blocks } => self.panel(*house_rule, blocks, column)?,
            Kind::Table { columns, rows } => self.table(columns, rows, column)?,
            Kind::Figures(figures) => self.figures(figures, column)?,
            Kind::Contents => self.contents(column)?,
            Kind::Tables => {
                let row = |table| {
                    let mut row = Row { gap: DISPLAY_GAP, break_cost: BreakCost::Within, ..Row::default() };
                    row.add(Row::of(table), Point::new(column.left, Mm::ZERO));
                    row
                };
                self.look.subject.tables(self.look, column.width).into_iter().map(row).collect()
            }
            Kind::ScoreSheet => {
                let page = self.look.text_area.height;
                let left = page - above.iter().map(|row| row.gap + row.height()).sum() - DISPLAY_GAP;
                let size = Size::new(column.width, if left >= score::LEAST_HEIGHT { left } else { page });
                let mut row = Row::default();
                row.add(Row::of(score::with_counter(self.look, size)), Point::new(column.left, Mm::ZERO));
                vec![row]
            }
            Kind::PageBreak => Vec::new(),
            Kind::Rule => {
                let mut row = Row::blank(Mm(1.0));
                rule(&mut row.frame, Point::new(column.left, Mm(0.5)), column.width, self.look.fine_line());
                vec![row]
            }
        };
        let fits =
            |row: &Row| (row.header_height() + row.height() - row.give()).fits(self.look.text_area.height);
        if !rows.iter().all(fits) {
            return Err(Diagnostic::new("this is taller than a page, and cannot be split").hint("shorten it"));
        }
        Ok(rows)
    }

    fn list(&mut self, first: Option<u64>, items: &[Vec<Block>], column: Column) -> Result<Vec<Row>> {
        let look = self.look;
        let mut rows = Vec::new();
        let mut height = Mm::ZERO;
        let indent = if first.is_some() { Mm(6.0) } else { Mm(3.8) };
        for (place, item) in items.iter().enumerate() {
            // A box to tick stands in for a bullet.
            let is_task = matches!(item.first().map(|block| &block.kind), Some(Kind::Paragraph(text))
                if matches!(text.first(), Some(TextSpan { content: SpanContent::Checkbox(_), .. })));
            let indent = if is_task && first.is_none() { Mm::ZERO } else { indent };
            let mut own = self.blocks(item, column.inset(indent, Mm::ZERO))?;
            if own.is_empty() {
                own.push(Row::blank(column.kind.leading));
            }
            let row = &mut own[0];
            let level = column.kind.leading / 2.0;
            row.gap = ITEM_GAP;
            row.break_cost =
                if place == 1 || place + 1 == items.len() { BreakCost::Close } else { BreakCost::Within };
            let ink = look.design.theme.ink;
            match first {
                Some(first) => {
                    let centre = Point::new(column.left + Mm(2.0), level);
                    let mut badge = Row::default();
                    badge.frame.stroke(outline::circle(centre, Mm(1.8)), look.firm_line());
                    let style = TextStyle::new(Face::SansBold, Mm::pt(7.2), ink);
                    let number =
                        look.design.fonts.line_within(&(first + place as u64).to_string(), style, Mm(2.9));
                    number.draw_level(&mut badge.frame, centre, Align::Centre);
                    // A reader of the PDF's text meets the number first.
                    row.frame.items.splice(..0, badge.frame.items);
                }
                None if is_task => {}
                None => {
                    let centre = Point::new(column.left + Mm(1.1), level + Mm(0.25));
                    row.frame.fill(outline::circle(centre, Mm(0.6)), look.accent);
                }
            }
            self.lengthen(&mut rows, &mut height, own)?;
        }
        Ok(rows)
    }

    fn panel(&mut self, house_rule: bool, blocks: &[Block], column: Column) -> Result<Vec<Row>> {
        let inside = column.inset(PANEL_PADDING, PANEL_PADDING).in_type(self.look.small);
        let mut rows = match (house_rule, blocks) {
            (false, _) => self.blocks(blocks, inside)?,
            (true, [Block { kind: Kind::Paragraph(text), .. }]) => {
                self.paragraph(&[&self.house_label("booklet.house-rule"), text.as_slice()].concat(), inside)?
            }
            (true, _) => {
                let mut rows = self.lines(&self.house_label("booklet.house-rules"), inside, Align::Left)?;
                let mut rules = self.blocks(blocks, inside)?;
                if let Some(first) = rules.first_mut() {
                    first.break_cost = BreakCost::Stranding;
                }
                rows.append(&mut rules);
                rows
            }
        };
        // A note must not pass for a house rule.
        let color = if house_rule { self.look.design.theme.sand } else { self.look.design.theme.mist };
        for row in &mut rows {
            row.panel = Some((column.left, color));
            row.ends_panel = false;
            row.break_cost = row.break_cost.max(BreakCost::Close);
        }
        if let Some(last) = rows.len().checked_sub(1) {
            rows[0].pad(Mm(1.8), Mm::ZERO);
            rows[last].pad(Mm::ZERO, Mm(1.9));
            rows[last].ends_panel = true;
        }
        Ok(rows)
    }

    fn house_label(&self, key: Key) -> Vec<TextSpan> {
        let words = format!("\u{A0}{}\u{A0}", self.look.design.words.text(key));
        let marks = Marks { bold: true, code: true, ..Marks::default() };
        [SpanContent::HouseMark, SpanContent::Words(words)]
            .map(|content| TextSpan { content, marks: marks.clone() })
            .to_vec()
    }
}

/// The space between two blocks, and how firmly they hold together.
fn joint(above: &Kind, below: &Kind) -> (Mm, BreakCost) {
    let is_text = |kind: &Kind| matches!(kind, Kind::Paragraph(_) | Kind::List { .. });
    let gap = if is_text(above) && is_text(below) { PARAGRAPH_GAP } else { DISPLAY_GAP };
    match (above, below) {
        (Kind::PageBreak, _) => (Mm::ZERO, BreakCost::NewPage),
        (Kind::Heading(heading), _) if heading.level == 1 => (Mm(3.0), BreakCost::Stranding),
        (Kind::Heading(_), _) => (gap * 0.6, BreakCost::Stranding),
        (Kind::Paragraph(text), _) if plain(text).ends_with(':') => (gap, BreakCost::Stranding),
        (_, Kind::Heading(heading)) => {
            (if heading.level == 2 { Mm(3.8) } else { Mm(2.8) }, BreakCost::Section)
        }
        // One list, with a directive between its items.
        (Kind::List { .. }, Kind::List { .. }) => (ITEM_GAP, BreakCost::Within),
        // Without a caption, a figure belongs to the table that explains it.
        (Kind::Figures(figures), Kind::Table { .. }) if figures.iter().all(|it| it.caption.is_empty()) => {
            (Mm::ZERO, BreakCost::Stranding)
        }
        (_, Kind::Figures(_)) => (gap, BreakCost::Within),
        _ => (gap, BreakCost::Block),
    }
}
