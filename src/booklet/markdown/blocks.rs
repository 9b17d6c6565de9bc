//! Reads Markdown's blocks: headings, paragraphs, lists, quotes and tables.

use std::ops::Range;

use pulldown_cmark::{Alignment, Event, Tag, TagEnd};

use super::document::{Document, normal_label};
use super::footnotes::Footnotes;
use super::spans::TextBuilder;
use super::{DEEPEST_NESTING, Remarks};
use crate::booklet::Vocabulary;
use crate::booklet::manuscript::{
    Block, BlockKind, Figure, Heading, SpanContent, Text, TextSpan, plain_text,
};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::text::Align;
use crate::text::markdown::{Emphasis, Reader, is_escaped};

/// More figures in a row than this would be too small to read.
const MOST_SIDE_BY_SIDE: usize = 3;

/// Reads the part of a file that lies between two directives.
pub struct PartReader<'a, 'b> {
    pub source: &'a Source,
    pub document: &'b Document<'a>,
    pub vocabulary: &'b Vocabulary,
    pub remarks: &'b mut Remarks<'a>,
    pub footnotes: &'b mut Footnotes,
    pub placeholder_bytes_left: &'b mut usize,
    pub markdown: Reader<'a>,
}

impl PartReader<'_, '_> {
    /// Reads to the end of the enclosing block. `depth` counts the lists, quotes and panels around it.
    pub fn blocks(&mut self, depth: usize) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        while let Some((_, at)) = self.markdown.peek_event() {
            let at = at.clone();
            if depth > DEEPEST_NESTING {
                let message = format!("lists and quotes are nested more than {DEEPEST_NESTING} deep");
                return Err(self.source.error(at, message).hint("indent this less"));
            }
            let mut figures = Vec::new();
            let Some(kind) = self.block(&at, depth, &mut figures)? else { break };
            if !matches!(&kind, BlockKind::Paragraph(text) if is_blank(text)) {
                blocks.push(Block { kind, at: at.clone() });
            }
            // Figures follow the block that names them.
            for side_by_side in figures.chunks(MOST_SIDE_BY_SIDE) {
                blocks.push(Block { kind: BlockKind::Figures(side_by_side.to_vec()), at: at.clone() });
            }
        }
        Ok(blocks)
    }

    /// Reads one block, and adds the figures in its text to `figures`. Returns `None` at the end of the
    /// enclosing block.
    fn block(
        &mut self,
        at: &Range<usize>,
        depth: usize,
        figures: &mut Vec<Figure>,
    ) -> Result<Option<BlockKind>> {
        // The items of a tight list hold their text without a paragraph around it.
        if self.markdown.is_at_inline() {
            return self.paragraph(at, figures).map(Some);
        }
        let Some((event, _)) = self.markdown.next_event() else { return Ok(None) };
        let kind = match event {
            Event::Start(Tag::Paragraph) => {
                let paragraph = self.paragraph(at, figures)?;
                self.skip_end_tag();
                paragraph
            }
            Event::Start(Tag::Heading { level, .. }) => {
                let text = self.heading_text(figures)?;
                self.skip_end_tag();
                heading(level as usize, text, depth)
            }
            Event::Start(Tag::FootnoteDefinition(label)) => {
                let blocks = self.blocks(depth + 1)?;
                self.footnotes.define(normal_label(&label), blocks, at.clone());
                // Nothing prints where a footnote is defined.
                BlockKind::Paragraph(Text::new())
            }
            Event::Start(Tag::BlockQuote(_)) => {
                BlockKind::Panel { house_rule: false, blocks: self.blocks(depth + 1)? }
            }
            Event::Start(Tag::List(first_number)) => {
                let mut items = Vec::new();
                while let Some((Event::Start(Tag::Item), _)) = self.markdown.next_event() {
                    items.push(self.blocks(depth + 1)?);
                }
                BlockKind::List { first_number, items }
            }
            Event::Start(Tag::Table(columns)) => self.table(&columns, figures)?,
            Event::Start(Tag::CodeBlock(_)) => self.code_block(),
            Event::Start(Tag::HtmlBlock) => self.html_block(at, figures)?,
            Event::Rule => BlockKind::Rule,
            _ => return Ok(None),
        };
        Ok(Some(kind))
    }

    fn skip_end_tag(&mut self) {
        self.markdown.next_event();
    }

    /// Reads the lines of a block of code or HTML, and its end tag.
    fn raw_lines(&mut self) -> String {
        let mut lines = String::new();
        while let Some((Event::Text(line) | Event::Html(line), _)) = self.markdown.next_event() {
            lines += &line;
        }
        lines
    }

    fn paragraph(&mut self, at: &Range<usize>, figures: &mut Vec<Figure>) -> Result<BlockKind> {
        if self.source.text[at.clone()].starts_with('|') && !is_escaped(&self.source.text, at.start) {
            let warning = Diagnostic::new("this is not a whole table, so its signs would print")
                .hint("its second line needs a `---` for each column: `|---|---|`; or write `\\|` for the sign itself");
            self.remarks.warn(at.clone(), warning.misprint());
        }
        Ok(BlockKind::Paragraph(self.text(figures)?))
    }

    fn code_block(&mut self) -> BlockKind {
        // Runs of plain spaces would collapse, and the indentation with them.
        let code = self.raw_lines().trim_end().replace("  ", "\u{A0}\u{A0}");
        let emphasis = Emphasis { code: true, ..Emphasis::default() };
        BlockKind::Paragraph(vec![TextSpan::new(SpanContent::Words(code), emphasis)])
    }

    fn html_block(&mut self, at: &Range<usize>, figures: &mut Vec<Figure>) -> Result<BlockKind> {
        let html = self.raw_lines();
        if html.trim_start().starts_with("<!--") && !html.contains("-->") {
            let error = self.source.error(at.clone(), "this comment is never closed");
            return Err(error.hint("end it with `-->`"));
        }
        let after_block = std::mem::replace(&mut self.markdown, self.document.html_reader(&html, at));
        let text = self.text(figures)?;
        self.markdown = after_block;
        Ok(BlockKind::Paragraph(text))
    }

    fn table(&mut self, columns: &[Alignment], figures: &mut Vec<Figure>) -> Result<BlockKind> {
        let mut rows = Vec::new();
        while let Some((Event::Start(Tag::TableHead | Tag::TableRow), at)) = self.markdown.next_event() {
            rows.push(self.table_row(at, figures)?);
        }
        let align = |column: &Alignment| match column {
            Alignment::None | Alignment::Left => Align::Left,
            Alignment::Center => Align::Centre,
            Alignment::Right => Align::Right,
        };
        Ok(BlockKind::Table { columns: columns.iter().map(align).collect(), rows })
    }

    fn table_row(&mut self, at: Range<usize>, figures: &mut Vec<Figure>) -> Result<Vec<Text>> {
        let mut cells = Vec::new();
        let mut cells_end = at.start;
        while let Some((event, cell)) = self.markdown.next_event() {
            if matches!(event, Event::End(TagEnd::TableHead | TagEnd::TableRow)) {
                break;
            }
            cells.push(self.text(figures)?);
            self.skip_end_tag();
            cells_end = cells_end.max(cell.end);
        }
        // The parser silently drops any cells beyond those of the header.
        let dropped = self.source.text.get(cells_end..at.end).unwrap_or_default();
        if dropped.contains(|character: char| character != '|' && !character.is_whitespace()) {
            let error =
                self.source.error(cells_end..at.end, "this row has more cells than the table's header");
            return Err(error.hint("add a column, or write `\\|` for a bar inside a cell"));
        }
        Ok(cells)
    }
}

fn is_blank(text: &[TextSpan]) -> bool {
    text.iter().all(|span| span.words().is_some_and(|words| words.trim().is_empty()))
}

/// Makes a heading. Inside a list or a panel, or with no words to list it by, it becomes a bold paragraph.
fn heading(level: usize, read: TextBuilder, depth: usize) -> BlockKind {
    let mut text = read.text;
    if depth > 0 || plain_text(&text).is_empty() {
        for span in &mut text {
            span.emphasis.bold = true;
        }
        return BlockKind::Paragraph(text);
    }
    let number = if level == 1 { take_chapter_number(&mut text) } else { None };
    let attributes = read.heading_attributes.unwrap_or_default();
    BlockKind::Heading(Heading { level, number, text, name: attributes.name, is_game: attributes.is_game })
}

/// Removes the `3. ` from the start of `3. Homecoming`, and returns its digits.
fn take_chapter_number(title: &mut Text) -> Option<String> {
    let SpanContent::Words(words) = &mut title.first_mut()?.content else { return None };
    let (digits, rest) = words.split_once(". ")?;
    if digits.len() > 2 || digits.parse::<u8>().is_err() {
        return None;
    }
    let number = digits.to_owned();
    *words = rest.to_owned();
    Some(number)
}
