//! Sets a chapter as one long column of rows, which is broken into pages later.

mod contents;
mod figures;
mod headings;
mod list;
mod panel;
mod row;
mod table;
mod text;

pub use self::row::{BreakCost, Row};
use super::index::HeadingIndex;
use super::limits::{MOST_PAGES, too_many_pages};
use super::manuscript::{Block, BlockKind, Chapter, Destination, plain_text};
use super::markdown::Remarks;
use super::score;
use super::style::{BookletStyle, TypeStyle, draw_rule};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Point, Size};

const PARAGRAPH_GAP: Mm = Mm(1.7);
/// The space between the items of a list.
const ITEM_GAP: Mm = Mm(0.8);
/// The space above and below figures, tables and panels.
const DISPLAY_GAP: Mm = Mm(3.2);
/// The space between the side of a panel and its text.
const PANEL_PADDING: Mm = Mm(3.0);

/// Where blocks are set within the text area, and in what type.
#[derive(Clone, Copy)]
struct Column {
    left: Mm,
    width: Mm,
    type_style: TypeStyle,
}

impl Column {
    fn inset(self, left: Mm, right: Mm) -> Self {
        Self { left: self.left + left, width: self.width - left - right, ..self }
    }

    fn in_style(self, type_style: TypeStyle) -> Self {
        Self { type_style, ..self }
    }
}

/// A page number that the text prints. If its heading moves, the chapter must be set again.
pub struct PageReference {
    pub destination: Destination,
    pub page: usize,
}

/// Sets the blocks of one chapter.
pub struct Typesetter<'a> {
    style: &'a BookletStyle<'a>,
    index: &'a HeadingIndex<'a>,
    chapter: &'a Chapter<'a>,
    chapter_position: usize,
    pub page_references: Vec<PageReference>,
    pub remarks: Remarks<'a>,
}

impl<'a> Typesetter<'a> {
    pub fn new(style: &'a BookletStyle, index: &'a HeadingIndex, chapter_position: usize) -> Self {
        let chapter = &index.chapters[chapter_position];
        let remarks = Remarks::new(chapter.source);
        Self { style, index, chapter, chapter_position, page_references: Vec::new(), remarks }
    }

    pub fn rows(&mut self) -> Result<Vec<Row>> {
        let column =
            Column { left: Mm::ZERO, width: self.style.text_area.width, type_style: self.style.body };
        self.blocks(&self.chapter.blocks, column)
    }

    /// Refuses a column that no booklet could hold, before more time is spent on it.
    fn check_height(&self, height: Mm) -> Result<()> {
        if height > self.style.text_area.height * MOST_PAGES as f64 { Err(too_many_pages()) } else { Ok(()) }
    }

    fn blocks(&mut self, blocks: &[Block], column: Column) -> Result<Vec<Row>> {
        let source = self.chapter.source;
        let mut rows = Vec::new();
        let mut height = Mm::ZERO;
        let mut previous: Option<&BlockKind> = None;
        for block in blocks {
            // An error that has no place yet points at the innermost block.
            let locate = |error: Diagnostic| match error.file {
                Some(_) => error,
                None => source.locate(block.at.clone(), error),
            };
            let mut block_rows = self.block(block, previous, &rows, column).map_err(locate)?;
            if let (Some(first), Some(previous)) = (block_rows.first_mut(), previous) {
                (first.gap, first.break_cost) = spacing_between(previous, &block.kind);
            }
            if !block_rows.is_empty() || matches!(block.kind, BlockKind::PageBreak) {
                previous = Some(&block.kind);
            }
            height += Row::least_height_of(&block_rows);
            self.check_height(height).map_err(locate)?;
            rows.append(&mut block_rows);
        }
        Ok(rows)
    }

    fn block(
        &mut self,
        block: &Block,
        previous: Option<&BlockKind>,
        rows_above: &[Row],
        column: Column,
    ) -> Result<Vec<Row>> {
        let follows_title = previous.is_some_and(BlockKind::is_title);
        let rows = match &block.kind {
            BlockKind::Heading(heading) => vec![self.heading(heading, column)?],
            // A paragraph in italics under a title is the chapter's lead, and is set larger.
            BlockKind::Paragraph(text) if follows_title && text.iter().all(|span| span.emphasis.italic) => {
                self.ragged_lines(text, column.in_style(column.type_style.scaled(1.1)))?
            }
            BlockKind::Paragraph(text) => self.paragraph(text, column)?,
            BlockKind::List { first_number, items } => self.list(*first_number, items, column)?,
            BlockKind::Panel { house_rule, blocks } => self.panel(*house_rule, blocks, column)?,
            BlockKind::Table { columns, rows } => self.table(columns, rows, column)?,
            BlockKind::Figures(figures) => self.figures(figures, column)?,
            BlockKind::Contents => self.contents(column)?,
            BlockKind::SubjectTables => self.subject_tables(column),
            BlockKind::ScoreSheet => vec![self.score_sheet(rows_above, column)],
            BlockKind::PageBreak => Vec::new(),
            BlockKind::Rule => {
                let mut row = Row::blank(Mm(1.0));
                draw_rule(
                    &mut row.frame,
                    Point::new(column.left, Mm(0.5)),
                    column.width,
                    self.style.fine_line(),
                );
                vec![row]
            }
        };
        let page_height = self.style.text_area.height;
        if !rows.iter().all(|row| (row.header_height() + row.least_height()).fits(page_height)) {
            return Err(Diagnostic::new("this is taller than a page, and cannot be split").hint("shorten it"));
        }
        Ok(rows)
    }

    fn subject_tables(&self, column: Column) -> Vec<Row> {
        let mut rows = Vec::new();
        for table in self.style.subject.tables(self.style, column.width) {
            let mut row = Row { gap: DISPLAY_GAP, break_cost: BreakCost::InsideBlock, ..Row::default() };
            row.add(Row::of(table), Point::new(column.left, Mm::ZERO));
            rows.push(row);
        }
        rows
    }

    /// Sets a score sheet that takes the rest of the chapter's first page, or a page of its own.
    fn score_sheet(&self, rows_above: &[Row], column: Column) -> Row {
        let page_height = self.style.text_area.height;
        let used: Mm = rows_above.iter().map(|row| row.gap + row.height()).sum();
        let free = page_height - used - DISPLAY_GAP;
        let height = if free >= score::LEAST_HEIGHT { free } else { page_height };
        let sheet = score::with_round_counter(self.style, Size::new(column.width, height));
        let mut row = Row::default();
        row.add(Row::of(sheet), Point::new(column.left, Mm::ZERO));
        row
    }
}

/// Returns the space between two blocks, and the cost of a page break there.
fn spacing_between(above: &BlockKind, below: &BlockKind) -> (Mm, BreakCost) {
    let is_text = |kind: &BlockKind| matches!(kind, BlockKind::Paragraph(_) | BlockKind::List { .. });
    let gap = if is_text(above) && is_text(below) { PARAGRAPH_GAP } else { DISPLAY_GAP };
    match (above, below) {
        (BlockKind::PageBreak, _) => (Mm::ZERO, BreakCost::Forced),
        _ if above.is_title() => (Mm(3.0), BreakCost::Stranding),
        (BlockKind::Heading(_), _) => (gap * 0.6, BreakCost::Stranding),
        // A paragraph that ends in a colon introduces what follows.
        (BlockKind::Paragraph(text), _) if plain_text(text).ends_with(':') => (gap, BreakCost::Stranding),
        (_, BlockKind::Heading(heading)) if heading.level == 2 => (Mm(3.8), BreakCost::BeforeSection),
        (_, BlockKind::Heading(_)) => (Mm(2.8), BreakCost::BeforeSection),
        // A directive between two items splits a list, which should still look like one.
        (BlockKind::List { .. }, BlockKind::List { .. }) => (ITEM_GAP, BreakCost::InsideBlock),
        // Without a caption, a figure belongs to the table that explains it.
        (BlockKind::Figures(figures), BlockKind::Table { .. })
            if figures.iter().all(|figure| figure.caption.is_empty()) =>
        {
            (Mm::ZERO, BreakCost::Stranding)
        }
        (_, BlockKind::Figures(_)) => (gap, BreakCost::InsideBlock),
        _ => (gap, BreakCost::BetweenBlocks),
    }
}
