//! Markdown within a line: emphasis, links, figures, footnotes and tags.

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::footnotes::Footnotes;
use super::html::{Effect, effect};
use super::syntax::{Located, Syntax, is_on_the_web, label};
use super::{Remarks, Vocabulary};
use crate::booklet::manuscript::{Destination, Figure, Marks, SpanContent, Text, TextSpan};
use crate::diagnostic::{Diagnostic, Result, Source, quoted};

/// The Markdown that is still to be read.
pub struct Events<'a, 'b> {
    pub source: &'a Source,
    pub vocabulary: &'b Vocabulary,
    pub syntax: &'b Syntax<'a>,
    pub remarks: &'b mut Remarks<'a>,
    pub footnotes: &'b mut Footnotes,
    /// How many bytes placeholders may still add.
    pub room: &'b mut usize,
    pub events: Peekable<IntoIter<Located>>,
}

#[derive(Default)]
pub struct Inline {
    pub text: Text,
    /// From a heading's `{#name}`.
    pub name: Option<String>,
    /// From a heading's `{.game}`.
    pub is_game: bool,
}

/// Emphasis, a link or an image that has begun.
struct Opened {
    outside: Marks,
    /// The first span of its text.
    start: usize,
    /// The place of the figure that its text is the caption of.
    figure: Option<usize>,
    /// What a link prints if it has no words.
    address: String,
}

impl Inline {
    pub fn push(&mut self, content: SpanContent, marks: &Marks) {
        self.text.push(TextSpan { content, marks: marks.clone() });
    }

    pub fn words(&mut self, words: &str, marks: &Marks) {
        if !words.is_empty() {
            self.push(SpanContent::Words(words.to_owned()), marks);
        }
    }

    fn is_at_line_start(&self) -> bool {
        self.text
            .last()
            .is_none_or(|span| matches!(&span.content, SpanContent::Words(words) if words.ends_with('\n')))
    }
}

impl Events<'_, '_> {
    pub fn is_inline(event: &Event) -> bool {
        let end = match event {
            Event::Start(tag) => tag.to_end(),
            Event::End(end) => *end,
            other => return !matches!(other, Event::Rule | Event::Html(_)),
        };
        matches!(
            end,
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
        )
    }

    /// Up to the next start or end of a block. Figures are set aside.
    pub fn inline(&mut self, in_heading: bool, figures: &mut Vec<Figure>) -> Result<Inline> {
        let mut inline = Inline::default();
        let mut marks = Marks::default();
        let mut open = Vec::new();
        // Whether a tag has asked for a new line, should any words follow.
        let mut is_break_due = false;
        while let Some((event, at)) = self.events.next_if(|(event, _)| Self::is_inline(event)) {
            let is_space =
                matches!(&event, Event::Text(text) if text.trim().is_empty()) || event == Event::SoftBreak;
            if is_break_due && is_space {
                continue;
            } else if !matches!(event, Event::InlineHtml(_))
                && std::mem::take(&mut is_break_due)
                && !inline.is_at_line_start()
            {
                inline.words("\n", &marks);
            }
            // One tilde, as in 5~10, is a tilde.
            let is_tilde = |end| end == TagEnd::Strikethrough && !self.source.text[at.clone()].contains("~~");
            match event {
                Event::Start(tag) if is_tilde(tag.to_end()) => inline.words("~", &marks),
                Event::End(end) if is_tilde(end) => inline.words("~", &marks),
                Event::Text(text) => {
                    self.warn_of_syntax(&text, &at);
                    self.braces(&text, &at, in_heading, &marks, &mut inline)?;
                }
                Event::Code(code) => inline.words(&code, &Marks { code: true, ..marks.clone() }),
                Event::SoftBreak => inline.words(" ", &marks),
                Event::HardBreak => inline.words("\n", &marks),
                Event::TaskListMarker(is_done) => inline.push(SpanContent::Checkbox(is_done), &marks),
                Event::FootnoteReference(name) => {
                    inline.words(&self.footnotes.cite(label(&name), at.start), &marks)
                }
                Event::InlineHtml(tag) => is_break_due |= self.tag(&tag, at, &mut marks, &mut inline),
                Event::Start(tag) => {
                    let mut opened = Opened {
                        outside: marks.clone(),
                        start: inline.text.len(),
                        figure: None,
                        address: String::new(),
                    };
                    match tag {
                        Tag::Emphasis => marks.italic = true,
                        Tag::Strong => marks.bold = true,
                        Tag::Strikethrough => marks.struck = true,
                        Tag::Link { link_type, dest_url, .. } => {
                            marks.link = self.destination(link_type, &dest_url, at);
                            opened.address = dest_url.into_string();
                        }
                        Tag::Image { dest_url, title, .. } => {
                            let figure = self.figure(&dest_url, &title, at)?;
                            opened.figure = figure.is_some().then_some(figures.len());
                            figures.extend(figure);
                        }
                        _ => {}
                    }
                    open.push((opened, figures.len()));
                }
                Event::End(_) => {
                    let Some((Opened { outside, start, figure, address }, figures_before)) = open.pop()
                    else {
                        continue;
                    };
                    match (figure, &marks.link) {
                        (Some(place), _) => figures[place].caption.extend(inline.text.drain(start..)),
                        _ if start < inline.text.len()
                            || figures_before < figures.len()
                            || address.is_empty() => {}
                        (_, Some(Destination::Named(..))) => inline.push(SpanContent::PageNumber, &marks),
                        _ => inline.words(&address, &marks),
                    }
                    marks = outside;
                }
                _ => {}
            }
        }
        Ok(inline)
    }

    /// Obeys an HTML tag as far as paper can. Gives whether it ends the line.
    fn tag(&mut self, tag: &str, at: Range<usize>, marks: &mut Marks, inline: &mut Inline) -> bool {
        let (effect, opens) = effect(tag);
        match effect {
            Effect::Bold => marks.bold = opens,
            Effect::Italic => marks.italic = opens,
            Effect::Code => marks.code = opens,
            Effect::Struck => marks.struck = opens,
            Effect::LineBreak => inline.words("\n", marks),
            Effect::Words => inline.words(tag, marks),
            Effect::Nothing => {}
            Effect::Hidden | Effect::Block | Effect::Cell | Effect::Lost => {
                let warning =
                    Diagnostic::new("this HTML prints as its words alone, with no layout, links or pictures");
                self.remarks.warn(at, warning.hint("use Markdown, or write `\\<` for the sign itself"));
            }
        }
        let is_end = |event: &Event| matches!(event, Event::InlineHtml(tag) if matches!(super::html::effect(tag), (Effect::Hidden, false)));
        match effect {
            Effect::Cell if !opens => inline.words(" ", marks),
            Effect::Hidden if opens => {
                while self.events.next_if(|(event, _)| Self::is_inline(event) && !is_end(event)).is_some() {}
            }
            _ => {}
        }
        matches!(effect, Effect::Block)
    }

    /// Of what looks like a link or a footnote that went wrong, unless a backslash says that it is meant.
    fn warn_of_syntax(&mut self, text: &str, at: &Range<usize>) {
        for (sign, message, hint) in [
            (
                "](",
                "this is not a whole link or figure",
                "write `[text](#name)`, `![Caption](field)` or `![Caption](field \"60%\")`",
            ),
            ("[^", "this footnote has no text", "give it a line of its own: `[^label]: The note.`"),
        ] {
            let from = self.source.text.floor_char_boundary(at.start.saturating_sub(1));
            let written = &self.source.text[from..at.end];
            if text.contains(sign)
                && !written.contains('\\')
                && let Some(start) = written.find(sign)
            {
                let warning = Diagnostic::new(format!("{message}, so it prints as it is written"));
                self.remarks.warn(from + start..at.end, warning.hint(hint));
            }
        }
    }

    fn destination(&mut self, kind: LinkType, url: &str, at: Range<usize>) -> Option<Destination> {
        match url.strip_prefix('#') {
            _ if kind == LinkType::Email => Some(Destination::Url(format!("mailto:{url}"))),
            Some(name) => {
                Some(Destination::Named(percent_decode_str(name).decode_utf8_lossy().to_lowercase(), at))
            }
            None if is_on_the_web(url) => Some(Destination::Url(url.to_owned())),
            None => {
                let warning = Diagnostic::new(format!(
                    "a booklet cannot link to {}, so only the words print",
                    quoted(url)
                ));
                let hint = "link to a heading as `#name`, or to an address that starts with `https://`";
                self.remarks.warn(at, warning.hint(hint));
                None
            }
        }
    }

    /// `None` for a picture on the web, such as a badge.
    fn figure(&mut self, name: &str, title: &str, at: Range<usize>) -> Result<Option<Figure>> {
        if is_on_the_web(name) {
            let warning =
                Diagnostic::new("a picture on the web is not fetched, so only its description prints");
            self.remarks.warn(at, warning.hint("save it beside this file, and name that file"));
            return Ok(None);
        }
        let name = name.to_lowercase();
        let known = &self.vocabulary.figures;
        if !known.contains(&name) {
            return Err(self
                .source
                .locate(at, Diagnostic::unknown("figure", &name, known.iter().map(String::as_str))));
        }
        let percent = title.trim_end_matches('%').trim().replace(',', ".").parse::<f64>().ok();
        let share = percent.filter(|percent| (25.0..=100.0).contains(percent)).map(|percent| percent / 100.0);
        if share.is_none() && !title.is_empty() {
            let warning = Diagnostic::new(format!(
                "{} is not a width for a figure, so it is passed over",
                quoted(title)
            ));
            self.remarks
                .warn(at, warning.hint("give its share of the text's width, from \"25%\" to \"100%\""));
        }
        Ok(Some(Figure { name, caption: Text::new(), share }))
    }
}
