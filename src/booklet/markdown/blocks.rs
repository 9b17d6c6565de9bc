//! Markdown's blocks: headings, paragraphs, lists, quotes and tables.

use std::ops::Range;

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::Vocabulary;
use super::inline::{Events, Inline};
use crate::booklet::manuscript::{Block, Heading, Kind, Marks, SpanContent, Text, TextSpan, plain};
use crate::diagnostic::Result;
use crate::diagnostic::Source;
use crate::text::Align;

/// How deeply lists, quotes and directives may be nested.
pub const DEEPEST: usize = 5;

/// Reads a part of `source` that lies `depth` deep in other blocks.
pub fn read(
    source: &Source,
    part: Range<usize>,
    vocabulary: &Vocabulary,
    curls_quotes: bool,
    depth: usize,
) -> Result<Vec<Block>> {
    let mut options = Options::ENABLE_TABLES;
    options.set(Options::ENABLE_SMART_PUNCTUATION, curls_quotes);
    let parser = Parser::new_ext(&source.text[part.clone()], options).into_offset_iter();
    let in_source = |(event, at): (_, Range<usize>)| (event, part.start + at.start..part.start + at.end);
    let events: Vec<_> = TextMergeWithOffset::new(parser).map(in_source).collect();
    Events { source, vocabulary, events: events.into_iter().peekable() }.blocks(depth)
}

impl Events<'_> {
    /// Up to the end of the enclosing block.
    fn blocks(&mut self, depth: usize) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        while let Some((event, at)) = self.events.peek().cloned() {
            if depth > DEEPEST {
                let message = format!("lists and quotes are nested more than {DEEPEST} deep");
                return Err(self.source.error(at, message).hint("indent this less"));
            }
            // The items of a tight list hold their text bare.
            if Self::is_inline(&event) {
                blocks.push(Block { kind: self.paragraph(&at)?, at });
                continue;
            }
            self.events.next();
            let kind = match event {
                Event::Start(Tag::Paragraph) => self.closed(|events| events.paragraph(&at))?,
                Event::Start(Tag::Heading { level, .. }) if depth == 0 => {
                    Kind::Heading(self.closed(|events| events.heading(level as usize, &at))?)
                }
                Event::Start(Tag::Heading { .. }) => {
                    let error =
                        self.source.error(at, "a heading cannot stand in a list, quote or house rule");
                    return Err(error.hint("use **bold** words, or close the block above it"));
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
                Event::Start(Tag::Table(columns)) => self.table(&columns)?,
                Event::Start(Tag::CodeBlock(_)) => {
                    // Runs of plain spaces would collapse, and the indentation with them.
                    let content = SpanContent::Words(self.literal().trim_end().replace("  ", "\u{A0}\u{A0}"));
                    Kind::Paragraph(vec![TextSpan {
                        content,
                        marks: Marks { code: true, ..Marks::default() },
                    }])
                }
                Event::Start(Tag::HtmlBlock) => {
                    let html = self.literal();
                    self.comment(&html, at)?;
                    continue;
                }
                Event::Rule => Kind::Rule,
                _ => break,
            };
            blocks.push(Block { kind, at });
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

    fn paragraph(&mut self, at: &Range<usize>) -> Result<Kind> {
        let Inline { text, figures, .. } = self.inline(false)?;
        let fault = |message| self.source.error(at.clone(), message);
        match figures.len() {
            0 if self.source.text[at.clone()].starts_with('|') => Err(fault("this is not a whole table")
                .hint("its second line needs a `---` for each column: `|---|---|`")),
            0 => Ok(Kind::Paragraph(text)),
            _ if text.iter().any(
                |span| !matches!(&span.content, SpanContent::Words(words) if words.trim().is_empty()),
            ) =>
            {
                Err(fault("a figure cannot share a paragraph with text")
                    .hint("put an empty line before and after it"))
            }
            1..=3 => Ok(Kind::Figures(figures)),
            _ => Err(fault("more than three figures side by side are too small to read")
                .hint("put an empty line between them")),
        }
    }

    /// Text where no figure can stand.
    fn text_alone(&mut self, in_heading: bool, at: &Range<usize>) -> Result<Inline> {
        let inline = self.inline(in_heading)?;
        if !inline.figures.is_empty() {
            let error = self.source.error(at.clone(), "a figure cannot stand in a heading or a table");
            return Err(error.hint("give it a paragraph of its own"));
        }
        Ok(inline)
    }

    fn heading(&mut self, level: usize, at: &Range<usize>) -> Result<Heading> {
        let Inline { mut text, name, is_game, .. } = self.text_alone(true, at)?;
        if plain(&text).is_empty() {
            return Err(self
                .source
                .error(at.clone(), "this heading has no words")
                .hint("write some, or remove it"));
        }
        let mut number = None;
        if let (1, Some(TextSpan { content: SpanContent::Words(words), .. })) = (level, text.first_mut())
            && let Some((digits, rest)) = words.split_once(". ")
            && digits.len() <= 2
            && digits.parse::<u8>().is_ok()
        {
            (number, *words) = (Some(digits.to_owned()), rest.to_owned());
        }
        Ok(Heading { level, number, text, name, is_game })
    }

    fn table(&mut self, columns: &[Alignment]) -> Result<Kind> {
        let mut rows = Vec::new();
        while let Some((Event::Start(Tag::TableHead | Tag::TableRow), row)) = self.events.next() {
            let mut cells: Vec<Text> = Vec::new();
            let mut end = row.start;
            while let Some((event, cell)) = self.events.next() {
                if matches!(event, Event::End(TagEnd::TableHead | TagEnd::TableRow)) {
                    break;
                }
                cells.push(self.closed(|events| events.text_alone(false, &cell))?.text);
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
