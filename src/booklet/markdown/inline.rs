//! Markdown within a line: emphasis, links, figures and `{placeholders}`.

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::Vocabulary;
use crate::booklet::SymbolId;
use crate::booklet::manuscript::{Destination, Figure, Marks, SpanContent, Text, TextSpan};
use crate::diagnostic::Source;
use crate::diagnostic::{Diagnostic, Result};

/// The Markdown that is still to be read.
pub struct Events<'a> {
    pub source: &'a Source,
    pub vocabulary: &'a Vocabulary,
    pub events: Peekable<IntoIter<(Event<'a>, Range<usize>)>>,
}

#[derive(Default)]
pub struct Inline {
    pub text: Text,
    pub figures: Vec<Figure>,
    /// From a heading's `{#name}`.
    pub name: Option<String>,
    /// From a heading's `{.game}`.
    pub is_game: bool,
}

impl Inline {
    fn push(&mut self, content: SpanContent, marks: &Marks) {
        self.text.push(TextSpan { content, marks: marks.clone() });
    }

    fn words(&mut self, words: &str, marks: &Marks) {
        if !words.is_empty() {
            self.push(SpanContent::Words(words.to_owned()), marks);
        }
    }
}

impl Events<'_> {
    pub fn is_inline(event: &Event) -> bool {
        let end = match event {
            Event::Start(tag) => tag.to_end(),
            Event::End(end) => *end,
            other => return !matches!(other, Event::Rule | Event::Html(_)),
        };
        matches!(end, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image)
    }

    /// Up to the next start or end of a block.
    pub fn inline(&mut self, in_heading: bool) -> Result<Inline> {
        let mut inline = Inline::default();
        let mut marks = Marks::default();
        // For each open span: the marks outside it, and where its text starts.
        let mut outside: Vec<(Marks, usize)> = Vec::new();
        while let Some((event, at)) = self.events.next_if(|(event, _)| Self::is_inline(event)) {
            match event {
                Event::Text(text) => self.braces(&text, &at, in_heading, &marks, &mut inline)?,
                Event::Code(code) => inline.words(&code, &Marks { code: true, ..marks.clone() }),
                Event::SoftBreak => inline.words(" ", &marks),
                Event::HardBreak => inline.words("\n", &marks),
                Event::InlineHtml(html)
                    if html.trim_end_matches(['>', '/', ' ']).eq_ignore_ascii_case("<br") =>
                {
                    inline.words("\n", &marks);
                }
                Event::InlineHtml(html) => self.comment(&html, at)?,
                Event::Start(tag) => {
                    outside.push((marks.clone(), inline.text.len()));
                    let locate = |error| self.source.locate(at.clone(), error);
                    match tag {
                        Tag::Emphasis => marks.italic = true,
                        Tag::Strong => marks.bold = true,
                        Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                            marks.link = Some(Destination::Url(format!("mailto:{dest_url}")));
                        }
                        Tag::Link { dest_url, .. } => {
                            marks.link = Some(destination(&dest_url, &at).map_err(locate)?)
                        }
                        Tag::Image { dest_url, title, .. } => {
                            inline.figures.push(figure(self.vocabulary, &dest_url, &title).map_err(locate)?);
                        }
                        _ => {}
                    }
                }
                Event::End(end) => {
                    let (before, start) = outside.pop().unwrap_or_default();
                    match (end, inline.figures.last_mut(), &marks.link) {
                        (TagEnd::Image, Some(figure), _) => figure.caption.extend(inline.text.drain(start..)),
                        (TagEnd::Link, _, Some(link)) if start == inline.text.len() => match link {
                            Destination::Url(url) => inline.words(url, &marks),
                            _ => inline.push(SpanContent::PageNumber, &marks),
                        },
                        _ => {}
                    }
                    marks = before;
                }
                _ => {}
            }
        }
        Ok(inline)
    }

    /// Passes a comment, and refuses other HTML.
    pub fn comment(&self, html: &str, at: Range<usize>) -> Result<()> {
        let inside = html.trim().strip_prefix("<!--");
        let (message, hint) = match inside.map(|inside| inside.split_once("-->")) {
            Some(Some((_, ""))) => return Ok(()),
            Some(Some(_)) => ("text after a comment would be lost", "start it on a new line"),
            Some(None) => ("this comment is never closed", "end it with `-->`"),
            None => ("the booklet cannot show HTML", "use Markdown, or write `\\<` for the sign itself"),
        };
        Err(self.source.error(at, message).hint(hint))
    }

    /// Text, with what stands in braces filled in.
    fn braces(
        &self,
        text: &str,
        at: &Range<usize>,
        in_heading: bool,
        marks: &Marks,
        inline: &mut Inline,
    ) -> Result<()> {
        if let Some(start) = self.source.text[at.clone()].find("](").filter(|_| text.contains("](")) {
            let error = self.source.error(at.start + start..at.end, "this is not a whole link or figure");
            return Err(
                error.hint("write `[text](#name)`, `![Caption](field)` or `![Caption](field \"60%\")`")
            );
        }
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('{') {
            inline.words(before, marks);
            let locate = |error, length: usize| {
                let written = &rest[before.len()..=before.len() + length];
                let start = at.start + self.source.text[at.clone()].find(written).unwrap_or(0);
                self.source.locate(start..start + written.len(), error)
            };
            if let Some(after) = after.strip_prefix('{') {
                inline.words("{", marks);
                rest = after;
                continue;
            }
            let unclosed =
                || Diagnostic::new("this `{` is never closed").hint("write `{{` for the sign itself");
            let (name, after) = after.split_once('}').ok_or_else(|| locate(unclosed(), 0))?;
            if in_heading && name.starts_with(['#', '.']) {
                attributes(name, inline)
            } else {
                self.placeholder(name.trim(), marks, inline)
            }
            .map_err(|error| locate(error, name.len() + 1))?;
            rest = after;
        }
        inline.words(rest, marks);
        Ok(())
    }

    fn placeholder(&self, name: &str, marks: &Marks, inline: &mut Inline) -> Result<()> {
        let (lower, placeholders) = (name.to_lowercase(), &self.vocabulary.placeholders);
        let letter = lower.trim_start_matches(|character: char| character.is_ascii_digit());
        let symbols = &self.vocabulary.symbols;
        if let Some(index) = symbols.iter().position(|symbol| symbol.names.iter().any(|name| name == letter))
        {
            inline.words(
                &lower[..lower.len() - letter.len()],
                &Marks { bold: true, code: true, ..marks.clone() },
            );
            inline.push(SpanContent::Symbol(SymbolId(index)), marks);
        } else if lower == "house" {
            // The sign stays on the line of the rule that it marks.
            if let Some(TextSpan { content: SpanContent::Words(words), .. }) = inline.text.last_mut()
                && let Some(rule) = words.strip_suffix(' ')
            {
                *words = format!("{rule}\u{A0}");
            }
            inline.push(SpanContent::HouseMark, marks);
        } else if let Some((_, value)) = placeholders.iter().find(|(known, _)| *known == lower) {
            inline.words(value, marks);
        } else {
            let mut letters: Vec<String> =
                symbols.iter().map(|symbol| symbol.names[0].to_uppercase()).collect();
            letters.extend(letters.first().map(|letter| format!("4{letter}")));
            let known = placeholders.iter().map(|(known, _)| *known).chain(["house"]);
            let known = known.chain(letters.iter().map(String::as_str));
            return Err(Diagnostic::unknown("placeholder", name, known));
        }
        Ok(())
    }
}

fn attributes(list: &str, inline: &mut Inline) -> Result<()> {
    for attribute in list.split_whitespace() {
        match attribute.strip_prefix('#') {
            Some(name) if !name.is_empty() => inline.name = Some(name.to_lowercase()),
            _ if attribute == ".game" => inline.is_game = true,
            _ => return Err(Diagnostic::unknown("heading attribute", attribute, [".game", "#name"])),
        }
    }
    Ok(())
}

fn destination(url: &str, at: &Range<usize>) -> Result<Destination> {
    let lower = url.to_lowercase();
    match lower.strip_prefix('#') {
        Some(name) => Ok(Destination::Named(name.to_owned(), at.clone())),
        None if ["https://", "http://", "mailto:"].iter().any(|scheme| lower.starts_with(scheme)) => {
            Ok(Destination::Url(url.to_owned()))
        }
        None => Err(Diagnostic::new(format!("a booklet cannot link to `{url}`"))
            .hint("link to a heading as `#name`, or to an address that starts with `https://`")),
    }
}

fn figure(vocabulary: &Vocabulary, name: &str, width: &str) -> Result<Figure> {
    let name = name.to_lowercase();
    if !vocabulary.figures.contains(&name) {
        return Err(Diagnostic::unknown("figure", &name, vocabulary.figures.iter().map(String::as_str)));
    }
    let percent = width.trim_end_matches('%').trim().parse::<f64>().ok();
    let share = percent.filter(|percent| (25.0..=100.0).contains(percent)).map(|percent| percent / 100.0);
    if share.is_none() && !width.is_empty() {
        let error = Diagnostic::new(format!("`{width}` is not a width for a figure"));
        return Err(error.hint("give its share of the text's width, from \"25%\" to \"100%\""));
    }
    Ok(Figure { name, caption: Text::new(), share })
}
