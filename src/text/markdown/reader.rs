//! Turns the parser's nested events into a flat list of pieces, each with its emphasis.

use std::iter::Peekable;
use std::ops::Range;
use std::vec;

use pulldown_cmark::{CowStr, Event, Tag, TagEnd};

use super::html::{self, Element};
use super::{Content, Dialect, Emphasis, Inline, Located, parse};

/// The events of a text that are still to be read.
pub struct Reader<'a> {
    source: &'a str,
    dialect: Dialect,
    events: Peekable<vec::IntoIter<Located<'a>>>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a str, dialect: Dialect) -> Self {
        Self::of_events(source, dialect, parse(source, dialect))
    }

    /// Reads events that the caller has parsed. Their ranges must be bytes of `source`.
    pub fn of_events(source: &'a str, dialect: Dialect, events: Vec<Located<'a>>) -> Self {
        Self { source, dialect, events: events.into_iter().peekable() }
    }

    pub fn peek_event(&mut self) -> Option<&Located<'a>> {
        self.events.peek()
    }

    pub fn next_event(&mut self) -> Option<Located<'a>> {
        self.events.next()
    }

    /// Whether the next event belongs inside a paragraph, and so is for [`Self::inlines`] to read.
    pub fn is_at_inline(&mut self) -> bool {
        self.events.peek().is_some_and(|(event, _)| is_inline(event))
    }

    /// Reads up to the next start or end of a block.
    pub fn inlines(&mut self) -> Vec<Inline<'a>> {
        let mut list = InlineList::new(self.source, self.dialect);
        while let Some((event, at)) = self.events.next_if(|(event, _)| is_inline(event)) {
            list.read(event, at);
        }
        list.inlines
    }
}

fn is_inline(event: &Event) -> bool {
    let tag = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(tag) => *tag,
        other => return !matches!(other, Event::Rule | Event::Html(_)),
    };
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}

/// The pieces of a paragraph so far, and the markup that is in force after them.
struct InlineList<'a> {
    source: &'a str,
    dialect: Dialect,
    inlines: Vec<Inline<'a>>,
    /// The bytes of the event that is being read.
    at: Range<usize>,
    emphasis: Emphasis,
    open_tags: Vec<OpenTag>,
    /// Whether an HTML block has asked for a new line. It gets one only if more than spaces follows.
    is_fresh_line_due: bool,
    /// Whether a `<script>` or a `<style>` is open.
    is_hidden: bool,
}

/// An emphasis, a link or an image that has not ended yet.
struct OpenTag {
    emphasis_outside: Emphasis,
    is_link_or_image: bool,
}

impl<'a> InlineList<'a> {
    fn new(source: &'a str, dialect: Dialect) -> Self {
        Self {
            source,
            dialect,
            inlines: Vec::new(),
            at: 0..0,
            emphasis: Emphasis::default(),
            open_tags: Vec::new(),
            is_fresh_line_due: false,
            is_hidden: false,
        }
    }

    fn push(&mut self, content: Content<'a>) {
        self.inlines.push(Inline { content, emphasis: self.emphasis, at: self.at.clone() });
    }

    fn push_literal(&mut self, text: impl Into<CowStr<'a>>) {
        self.push(Content::Literal(text.into()));
    }

    fn read(&mut self, event: Event<'a>, at: Range<usize>) {
        self.at = at;
        if self.is_hidden && !ends_hidden_element(&event) {
            return;
        }
        if self.is_fresh_line_due && !matches!(event, Event::InlineHtml(_)) {
            if is_space(&event) {
                return;
            }
            self.is_fresh_line_due = false;
            self.push(Content::FreshLine);
        }
        match event {
            Event::Text(text) if self.dialect.has_icons() => self.text_with_icons(&text),
            Event::Text(text) => self.push(Content::Text(text)),
            Event::Code(code) => {
                let emphasis = Emphasis { code: true, ..self.emphasis };
                self.inlines.push(Inline { content: Content::Literal(code), emphasis, at: self.at.clone() });
            }
            Event::SoftBreak if !self.dialect.keeps_line_ends() => self.push_literal(" "),
            Event::SoftBreak | Event::HardBreak => self.push_literal("\n"),
            Event::TaskListMarker(is_ticked) => self.push(Content::Checkbox { is_ticked }),
            Event::FootnoteReference(label) => self.push(Content::Footnote(label)),
            Event::InlineHtml(tag) => self.html_tag(tag),
            // The parser strikes out what lies between single tildes too, which would spoil `~20~`.
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough)
                if !self.source[self.at.clone()].contains("~~") =>
            {
                self.push_literal("~");
            }
            Event::Start(tag) => self.open(tag),
            Event::End(_) => self.close(),
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag<'a>) {
        let is_link_or_image = matches!(tag, Tag::Link { .. } | Tag::Image { .. });
        self.open_tags.push(OpenTag { emphasis_outside: self.emphasis, is_link_or_image });
        let cancels = self.dialect.nested_italics_cancel();
        match tag {
            Tag::Emphasis if cancels => self.emphasis.italic = !self.emphasis.italic,
            Tag::Emphasis => self.emphasis.italic = true,
            Tag::Strong => self.emphasis.bold = true,
            Tag::Strikethrough => self.emphasis.struck = true,
            Tag::Link { link_type, dest_url, .. } => {
                self.push(Content::LinkStart { kind: link_type, url: dest_url });
            }
            Tag::Image { dest_url, title, .. } => self.push(Content::ImageStart { url: dest_url, title }),
            _ => {}
        }
        if !is_link_or_image {
            self.push(Content::EmphasisChange);
        }
    }

    fn close(&mut self) {
        // A hidden element may have swallowed the start.
        let Some(tag) = self.open_tags.pop() else { return };
        if tag.is_link_or_image {
            self.push(Content::End);
        }
        self.emphasis = tag.emphasis_outside;
        if !tag.is_link_or_image {
            self.push(Content::EmphasisChange);
        }
    }

    /// `text` must be the bytes of the source that the event is located at.
    fn text_with_icons(&mut self, mut text: &str) {
        let end = self.at.end;
        while let Some(icon) = first_icon(text) {
            let start = end - text.len();
            self.at = start..start + icon.start;
            self.push(Content::Text(text[..icon.start].to_owned().into()));
            self.at = start + icon.start..start + icon.end;
            self.push(Content::Icon(text[icon.start + 1..icon.end - 1].to_owned()));
            text = &text[icon.end..];
        }
        self.at = end - text.len()..end;
        self.push(Content::Text(text.to_owned().into()));
    }

    fn html_tag(&mut self, tag: CowStr<'a>) {
        let element = Element::of(&tag);
        let is_opening = !html::is_closing(&tag);
        if matches!(element, Element::Block | Element::TableCell | Element::Hidden | Element::Unsupported) {
            self.push(Content::UnsupportedHtml);
        }
        match element {
            Element::Bold => self.emphasis.bold = is_opening,
            Element::Italic => self.emphasis.italic = is_opening,
            Element::Code => self.emphasis.code = is_opening,
            Element::Struck => self.emphasis.struck = is_opening,
            Element::LineBreak => self.push_literal("\n"),
            Element::Block => self.is_fresh_line_due = true,
            Element::TableCell if !is_opening => self.push_literal(" "),
            Element::Hidden => self.is_hidden = is_opening,
            Element::NotHtml => self.push_literal(tag),
            Element::TableCell | Element::Unsupported | Element::Comment => {}
        }
    }
}

fn is_space(event: &Event) -> bool {
    match event {
        Event::Text(text) => text.trim().is_empty(),
        other => *other == Event::SoftBreak,
    }
}

fn ends_hidden_element(event: &Event) -> bool {
    matches!(event, Event::InlineHtml(tag) if html::is_closing(tag) && Element::of(tag) == Element::Hidden)
}

/// Finds the first `:name:`, with its colons. A name begins with a letter, and no letter stands before its
/// opening colon, so that `10:30:00` and `a:b:c` stay text.
pub fn first_icon(text: &str) -> Option<Range<usize>> {
    for (start, _) in text.match_indices(':') {
        let (name, _) = text[start + 1..].split_once(':')?;
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|sign| sign.is_alphanumeric() || matches!(sign, '-' | '_'));
        if is_name && !text[..start].ends_with(char::is_alphabetic) {
            return Some(start..start + name.len() + 2);
        }
    }
    None
}
