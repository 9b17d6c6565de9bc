//! Holds the booklet's text once it has been read: chapters of blocks, made of spans.

use std::ops::Range;

use super::{Icon, SymbolId};
use crate::diagnostic::Source;
use crate::text::Align;
use crate::text::markdown::Emphasis;

/// A run of blocks that starts on a new page.
pub struct Chapter<'a> {
    pub source: &'a Source,
    pub blocks: Vec<Block>,
    pub is_back_cover: bool,
}

pub struct Block {
    pub kind: BlockKind,
    /// The bytes of the source that the block was read from.
    pub at: Range<usize>,
}

pub enum BlockKind {
    Heading(Heading),
    Paragraph(Text),
    List {
        /// This is `None` for a list with bullets.
        first_number: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    /// A note or a house rule, on a tinted ground.
    Panel {
        house_rule: bool,
        blocks: Vec<Block>,
    },
    /// A table, whose first row is its header.
    Table {
        columns: Vec<Align>,
        rows: Vec<Vec<Text>>,
    },
    /// Figures that stand side by side.
    Figures(Vec<Figure>),
    Rule,
    Contents,
    /// The tables that [`Subject::tables`](super::Subject::tables) draws.
    SubjectTables,
    ScoreSheet,
    PageBreak,
}

pub struct Heading {
    /// The number of `#` signs. A chapter's title has level 1.
    pub level: usize,
    /// The `3` of `# 3. Homecoming`.
    pub number: Option<String>,
    pub text: Text,
    /// The name that `{#name}` gives it.
    pub name: Option<String>,
    /// Whether it opens a game. Such a title is set on a banner, on a left-hand page if one can be spared.
    pub is_game: bool,
}

#[derive(Clone)]
pub struct Figure {
    pub name: String,
    pub caption: Text,
    /// The share of the text's width that the writer asked for.
    pub width_share: Option<f64>,
}

pub type Text = Vec<TextSpan>;

#[derive(Clone)]
pub struct TextSpan {
    pub content: SpanContent,
    pub emphasis: Emphasis,
    pub link: Option<Destination>,
}

#[derive(Clone)]
pub enum SpanContent {
    Words(String),
    Symbol(SymbolId),
    Icon(Icon),
    /// The small house that marks a house rule.
    HouseMark,
    Checkbox {
        is_ticked: bool,
    },
    /// The number of the page that the span links to.
    PageNumber,
}

/// Where a link leads.
#[derive(Clone)]
pub enum Destination {
    /// A heading with this name. The range is the bytes of the link in the source.
    Named(String, Range<usize>),
    /// The heading at this position among all headings.
    Numbered(usize),
    Url(String),
}

impl Chapter<'_> {
    /// How many bytes of the source it has.
    pub fn length(&self) -> usize {
        self.blocks.iter().map(|block| block.at.len()).sum()
    }

    pub fn title(&self) -> Option<&Heading> {
        match &self.blocks.first()?.kind {
            BlockKind::Heading(heading) if heading.level == 1 => Some(heading),
            _ => None,
        }
    }

    pub fn is_game(&self) -> bool {
        self.title().is_some_and(|title| title.is_game)
    }
}

impl BlockKind {
    /// Whether the block is the title of a chapter.
    pub fn is_title(&self) -> bool {
        matches!(self, Self::Heading(heading) if heading.level == 1)
    }
}

impl Heading {
    /// Returns the heading's number and words, without its symbols.
    pub fn plain_text(&self) -> String {
        let words = plain_text(&self.text);
        match &self.number {
            Some(number) => format!("{number}. {words}"),
            None => words,
        }
    }

    /// Returns the heading's number, words and icons as one line, without emphasis or links.
    pub fn listed_text(&self) -> Text {
        let plain = |content| TextSpan::new(content, Emphasis::default());
        let mut text = Text::new();
        let mut words = self.number.as_ref().map(|number| format!("{number}. ")).unwrap_or_default();
        for span in &self.text {
            match &span.content {
                SpanContent::Words(more) => words += &more.replace(char::is_whitespace, " "),
                SpanContent::Icon(_) => {
                    text.push(plain(SpanContent::Words(std::mem::take(&mut words))));
                    text.push(plain(span.content.clone()));
                }
                _ => {}
            }
        }
        text.push(plain(SpanContent::Words(words)));
        text
    }

    /// Returns the name by which `[text](#name)` reaches it: its own, or else its words as GitHub joins them.
    pub fn link_name(&self) -> String {
        if let Some(name) = &self.name {
            return name.clone();
        }
        let words = self.plain_text().to_lowercase().replace(' ', "-");
        words.chars().filter(|sign| sign.is_alphanumeric() || matches!(sign, '-' | '_')).collect()
    }
}

impl TextSpan {
    /// Makes a span that is no link.
    pub fn new(content: SpanContent, emphasis: Emphasis) -> Self {
        Self { content, emphasis, link: None }
    }

    pub fn words(&self) -> Option<&str> {
        match &self.content {
            SpanContent::Words(words) => Some(words),
            _ => None,
        }
    }
}

/// Returns the words of a text and the names of its icons, with single spaces between them.
pub fn plain_text(text: &[TextSpan]) -> String {
    let mut words = String::new();
    for span in text {
        match &span.content {
            SpanContent::Words(more) => words += more,
            SpanContent::Icon(icon) => words += &icon.name,
            _ => {}
        }
    }
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}
