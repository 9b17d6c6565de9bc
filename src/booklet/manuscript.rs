//! The booklet's text once it has been read: chapters of blocks.

use std::ops::Range;

use super::SymbolId;
use crate::diagnostic::Source;
use crate::text::Align;

/// Starts a page.
pub struct Chapter<'a> {
    pub source: &'a Source,
    pub blocks: Vec<Block>,
    pub is_back_cover: bool,
}

pub struct Block {
    pub kind: Kind,
    /// Its bytes in the source.
    pub at: Range<usize>,
}

pub enum Kind {
    Heading(Heading),
    Paragraph(Text),
    /// Numbered from `first`, or else with bullets.
    List {
        first: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Panel {
        house_rule: bool,
        blocks: Vec<Block>,
    },
    /// The first row is the header.
    Table {
        columns: Vec<Align>,
        rows: Vec<Vec<Text>>,
    },
    /// Side by side.
    Figures(Vec<Figure>),
    Rule,
    Contents,
    /// The subject's own.
    Tables,
    /// It takes the rest of its chapter's first page.
    ScoreSheet,
    PageBreak,
}

pub struct Heading {
    /// From 1.
    pub level: usize,
    /// The `3` of `# 3. Homecoming`.
    pub number: Option<String>,
    pub text: Text,
    /// What `{#name}` calls it.
    pub name: Option<String>,
    /// It opens a game: it is set on a banner, on a left-hand page if one can be spared.
    pub is_game: bool,
}

#[derive(Clone)]
pub struct Figure {
    pub name: String,
    pub caption: Text,
    /// Its share of the width of the text.
    pub share: Option<f64>,
}

pub type Text = Vec<TextSpan>;

#[derive(Clone)]
pub struct TextSpan {
    pub content: SpanContent,
    pub marks: Marks,
}

#[derive(Clone)]
pub enum SpanContent {
    Words(String),
    Symbol(SymbolId),
    HouseMark,
    /// Of a task list, and whether it is ticked.
    Checkbox(bool),
    /// The number of the page that the span links to.
    PageNumber,
}

#[derive(Clone, Default)]
pub struct Marks {
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
    pub struck: bool,
    pub link: Option<Destination>,
}

#[derive(Clone)]
pub enum Destination {
    /// A heading, by its name; and the bytes of the link in the source.
    Named(String, Range<usize>),
    /// A heading, by its place among all headings.
    Numbered(usize),
    Url(String),
}

impl Chapter<'_> {
    pub fn headings(&self) -> impl Iterator<Item = &Heading> {
        self.blocks.iter().filter_map(|block| match &block.kind {
            Kind::Heading(heading) => Some(heading),
            _ => None,
        })
    }

    pub fn title(&self) -> Option<&Heading> {
        self.headings().next().filter(|heading| heading.level == 1)
    }
}

impl Heading {
    /// With its number, and without symbols.
    pub fn plain(&self) -> String {
        let number = self.number.iter().map(|number| format!("{number}. "));
        number.chain([plain(&self.text)]).collect()
    }

    /// What `[text](#name)` calls it: its own name, or else its words as GitHub joins them.
    pub fn link_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| {
            let words = self.plain().to_lowercase().replace(' ', "-");
            words.chars().filter(|c| c.is_alphanumeric() || matches!(c, '-' | '_')).collect()
        })
    }
}

pub fn plain(text: &[TextSpan]) -> String {
    let words = text.iter().filter_map(|span| match &span.content {
        SpanContent::Words(words) => Some(words.as_str()),
        _ => None,
    });
    words.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
