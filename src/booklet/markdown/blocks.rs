//! Markdown's blocks: headings, paragraphs, lists, quotes and tables.

use std::ops::Range;

use pulldown_cmark::{Alignment, Event, Tag, TagEnd};

use super::inline::{Events, Inline};
use super::syntax::{is_escaped, label};
use crate::booklet::manuscript::{Block, Figure, Heading, Kind, Marks, SpanContent, Text, TextSpan, plain};
use crate::diagnostic::{Diagnostic, Result};
use crate::text::Align;

/// How deeply lists, quotes and directives may be nested.
pub const DEEPEST: usize = 5;

/// Any more would be too small to read.
const MOST_SIDE_BY_SIDE: usize = 3;

impl Events<'_, '_> {
    /// Up to the end of the enclosing block, which lies `depth` deep in others.
    pub fn blocks(&mut self, depth: usize) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        while let Some((event, at)) = self.events.peek().cloned() {
            if depth > DEEPEST {
                let message = format!("lists and quotes are nested more than {DEEPEST} deep");
                return Err(self.source.error(at, message).hint("indent this less"));
            }
            // The items of a tight list hold their text bare.
            let is_bare = Self::is_inline(&event);
            self.events.next_if(|_| !is_bare);
            // They follow the block that names them.
            let mut figures = Vec::new();
            let kind = match event {
                _ if is_bare => self.paragraph(&at, &mut figures)?,
                Event::Start(Tag::Paragraph) => self.closed(|events| events.paragraph(&at, &mut figures))?,
                Event::Start(Tag::Heading { level, .. }) => {
                    let inline = self.closed(|events| events.inline(true, &mut figures))?;
                    heading(level as usize, inline, depth)
                }
                Event::Start(Tag::FootnoteDefinition(name)) => {
                    let text = self.blocks(depth + 1)?;
                    self.footnotes.define(label(&name), text, at);
                    continue;
                }
                Event::Start(Tag::BlockQuote(_)) => {
                    Kind::Panel { house_rule: false, blocks: self.blocks(depth + 1)? }
                }
                Event::Start(Tag::List(first)) => {
                    let mut items = Vec::new();
                    while let Some((Event::Start(Tag::Item), _)) = self.events.next() {
                        items.push(self.blocks(depth + 1)?);
                    }
                    Kind::List { first, items }
                }
                Event::Start(Tag::Table(columns)) => self.table(&columns, &mut figures)?,
                Event::Start(Tag::CodeBlock(_)) => {
                    // Runs of plain spaces would collapse, and the indentation with them.
                    let content = SpanContent::Words(self.literal().trim_end().replace("  ", "\u{A0}\u{A0}"));
                    Kind::Paragraph(vec![TextSpan {
                        content,
                        marks: Marks { code: true, ..Marks::default() },
                    }])
                }
                Event::Start(Tag::HtmlBlock) => self.html_block(&at, &mut figures)?,
                Event::Rule => Kind::Rule,
                _ => break,
            };
            if !matches!(&kind, Kind::Paragraph(text) if is_blank(text)) {
                blocks.push(Block { kind, at: at.clone() });
            }
            let strips = figures.chunks(MOST_SIDE_BY_SIDE).map(|strip| Kind::Figures(strip.to_vec()));
            blocks.extend(strips.map(|kind| Block { kind, at: at.clone() }));
        }
        Ok(blocks)
    }

    /// Reads with `inside`, and passes the end of the block.
    fn closed<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let read = inside(self)?;
        self.events.next();
        Ok(read)
    }

    fn literal(&mut self) -> String {
        let mut literal = String::new();
        while let Some((Event::Text(text) | Event::Html(text), _)) = self.events.next() {
            literal += &text;
        }
        literal
    }

    fn paragraph(&mut self, at: &Range<usize>, figures: &mut Vec<Figure>) -> Result<Kind> {
        if self.source.text[at.clone()].starts_with('|') && !is_escaped(&self.source.text, at.start) {
            let warning = Diagnostic::new("this is not a whole table, so it prints as it is written");
            self.remarks
                .warn(at.clone(), warning.hint("its second line needs a `---` for each column: `|---|---|`"));
        }
        Ok(Kind::Paragraph(self.inline(false, figures)?.text))
    }

    fn html_block(&mut self, at: &Range<usize>, figures: &mut Vec<Figure>) -> Result<Kind> {
        let html = self.literal();
        if html.trim_start().starts_with("<!--") && !html.contains("-->") {
            return Err(self
                .source
                .error(at.clone(), "this comment is never closed")
                .hint("end it with `-->`"));
        }
        let inside = self.syntax.html_events(&html, at).into_iter().peekable();
        let outside = std::mem::replace(&mut self.events, inside);
        let inline = self.inline(false, figures);
        self.events = outside;
        Ok(Kind::Paragraph(inline?.text))
    }

    fn table(&mut self, columns: &[Alignment], figures: &mut Vec<Figure>) -> Result<Kind> {
        let mut rows = Vec::new();
        while let Some((Event::Start(Tag::TableHead | Tag::TableRow), row)) = self.events.next() {
            let mut cells: Vec<Text> = Vec::new();
            let mut end = row.start;
            while let Some((event, cell)) = self.events.next() {
                if matches!(event, Event::End(TagEnd::TableHead | TagEnd::TableRow)) {
                    break;
                }
                cells.push(self.closed(|events| events.inline(false, figures))?.text);
                end = end.max(cell.end);
            }
            // Markdown drops such cells without a word.
            let rest = self.source.text.get(end..row.end).unwrap_or_default();
            if rest.contains(|character: char| character != '|' && !character.is_whitespace()) {
                let error =
                    self.source.error(end..row.end, "this row has more cells than the table's header");
                return Err(error.hint("add a column, or write `\\|` for a bar inside a cell"));
            }
            rows.push(cells);
        }
        let align = |column: &Alignment| match column {
            Alignment::None | Alignment::Left => Align::Left,
            Alignment::Center => Align::Centre,
            Alignment::Right => Align::Right,
        };
        Ok(Kind::Table { columns: columns.iter().map(align).collect(), rows })
    }
}

fn is_blank(text: &[TextSpan]) -> bool {
    text.iter().all(|span| matches!(&span.content, SpanContent::Words(words) if words.trim().is_empty()))
}

/// One in a list or a panel, or with no words to list it by, is only a bold line.
fn heading(level: usize, Inline { mut text, name, is_game }: Inline, depth: usize) -> Kind {
    if depth > 0 || plain(&text).is_empty() {
        for span in &mut text {
            span.marks.bold = true;
        }
        return Kind::Paragraph(text);
    }
    let mut number = None;
    if let (1, Some(TextSpan { content: SpanContent::Words(words), .. })) = (level, text.first_mut())
        && let Some((digits, rest)) = words.split_once(". ")
        && digits.len() <= 2
        && digits.parse::<u8>().is_ok()
    {
        number = Some(digits.to_owned());
        *words = rest.to_owned();
    }
    Kind::Heading(Heading { level, number, text, name, is_game })
}
