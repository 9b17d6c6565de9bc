//! Cuts a Markdown file into parts at its directives, and parses each part.
//!
//! The parser sees one part at a time, but a link target or a footnote may be defined in any of them. So the
//! definitions are gathered first, and lent to each part.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, MetadataBlockKind, Options, Parser, Tag};

use crate::text::markdown::{self, Dialect, Located, Reader};

pub struct Document<'a> {
    text: &'a str,
    dialect: Dialect,
    /// What each `[label]: address "title"` defines, by its label.
    links: BTreeMap<String, LinkDefinition>,
    footnote_labels: BTreeSet<String>,
    /// The first byte after any front matter.
    body_start: usize,
    /// The bytes of each line that holds a directive.
    pub directives: Vec<Range<usize>>,
}

struct LinkDefinition {
    url: String,
    title: String,
}

impl<'a> Document<'a> {
    /// `curls_quotes` turns straight quotes into English ones.
    pub fn new(text: &'a str, curls_quotes: bool) -> Self {
        let body_start = end_of_front_matter(text);
        let mut document = Self {
            text,
            dialect: Dialect::Booklet { curls_quotes },
            links: BTreeMap::new(),
            footnote_labels: BTreeSet::new(),
            body_start,
            directives: directive_lines(text, body_start),
        };
        for part in document.parts() {
            document.gather_definitions(&text[part]);
        }
        document
    }

    fn gather_definitions(&mut self, part: &str) {
        let parser = Parser::new_ext(part, self.dialect.options());
        for (label, link) in parser.reference_definitions().iter() {
            let url = link.dest.to_string();
            let title = link.title.as_deref().unwrap_or_default().to_owned();
            self.links.entry(normal_label(label)).or_insert(LinkDefinition { url, title });
        }
        for event in parser {
            if let Event::Start(Tag::FootnoteDefinition(label)) = event {
                self.footnote_labels.insert(normal_label(&label));
            }
        }
    }

    /// Returns the bytes before each directive, and those after the last one.
    pub fn parts(&self) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        let mut start = self.body_start;
        for line in &self.directives {
            parts.push(start..line.start);
            start = line.end;
        }
        parts.push(start..self.text.len());
        parts
    }

    pub fn reader(&self, part: Range<usize>) -> Reader<'a> {
        let part_text = &self.text[part.clone()];
        let prelude = self.footnote_prelude(part_text);
        let byte_in_file = |byte: usize| part.start + byte - prelude.len();
        let mut events = Vec::new();
        for (event, at) in self.parse(&format!("{prelude}{part_text}")) {
            if at.start >= prelude.len() {
                events.push((event, byte_in_file(at.start)..byte_in_file(at.end)));
            }
        }
        Reader::of_events(self.text, self.dialect, events)
    }

    /// Returns Markdown with a dummy definition of each footnote that the part cites. The parser takes
    /// `[^label]` for a footnote only if the same text defines it.
    fn footnote_prelude(&self, part: &str) -> String {
        let mut prelude = String::new();
        for after_bracket in part.split("[^").skip(1) {
            let Some((label, _)) = after_bracket.split_once(']') else { continue };
            let label = normal_label(label);
            if self.footnote_labels.contains(&label) {
                prelude += &format!("[^{label}]: x\n\n");
            }
        }
        // A rule ends the last definition, which would otherwise take in an indented start of the part.
        prelude + "***\n\n"
    }

    /// Returns a reader that takes a block of HTML for one line of text with tags in it. Every event is
    /// located at the whole block.
    pub fn html_reader(&self, html: &str, at: &Range<usize>) -> Reader<'a> {
        // After a tag that is not alone on its line, nothing can begin a block.
        let events = self.parse(&format!("<span>{}", html.replace('\n', " ").trim()));
        // The first two events are the start of the paragraph and the `<span>`.
        let events = events.into_iter().skip(2).map(|(event, _)| (event, at.clone()));
        Reader::of_events(self.text, self.dialect, events.collect())
    }

    fn parse(&self, text: &str) -> Vec<Located<'static>> {
        let find_link = |link: BrokenLink| {
            let definition = self.links.get(&normal_label(&link.reference))?;
            Some((definition.url.clone().into(), definition.title.clone().into()))
        };
        let events = markdown::parse_with_links(text, self.dialect, find_link);
        events.into_iter().map(|(event, at)| (event.into_static(), at)).collect()
    }
}

/// Returns the name and the bytes of each image in a Markdown text, except those on the web.
pub fn images(text: &str) -> Vec<(String, Range<usize>)> {
    let document = Document::new(text, false);
    let mut images = Vec::new();
    for part in document.parts() {
        collect_images(&document, document.reader(part), &mut images);
    }
    images
}

fn collect_images(document: &Document, mut reader: Reader, images: &mut Vec<(String, Range<usize>)>) {
    while let Some((event, at)) = reader.next_event() {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) if !is_on_the_web(&dest_url) => {
                images.push((dest_url.into_string(), at));
            }
            Event::Html(line) => collect_images(document, document.html_reader(&line, &at), images),
            _ => {}
        }
    }
}

/// Returns the form in which labels are compared. Case and runs of spaces do not count.
pub fn normal_label(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

pub fn is_on_the_web(url: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| url.to_lowercase().starts_with(scheme))
}

/// Returns 0 if there is no front matter. Text between two rules counts as front matter only if it sets a
/// key.
fn end_of_front_matter(text: &str) -> usize {
    let options =
        Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    match Parser::new_ext(text, options).into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(kind)), at)) => {
            let assignment = if kind == MetadataBlockKind::YamlStyle { ':' } else { '=' };
            if text[at.clone()].contains(assignment) { at.end } else { 0 }
        }
        _ => 0,
    }
}

/// Finds the lines from byte `from` on that start with `::`, outside fenced code and comments.
fn directive_lines(text: &str, from: usize) -> Vec<Range<usize>> {
    let skipped = fenced_code_and_comments(text, from);
    let mut lines = Vec::new();
    let mut line_end = from;
    for line in text[from..].split_inclusive('\n') {
        line_end += line.len();
        let start = line_end - line.trim_start().len();
        let next_skipped = skipped.get(skipped.partition_point(|block| block.end <= start));
        let is_skipped = next_skipped.is_some_and(|block| block.contains(&start));
        if line.trim_start().starts_with("::") && !is_skipped {
            lines.push(start..start + line.trim().len());
        }
    }
    lines
}

/// Finds the blocks in which `::` is no directive. Other HTML is not among them: most tags open a block that
/// runs on to the next empty line, which may lie beyond a real directive.
fn fenced_code_and_comments(text: &str, from: usize) -> Vec<Range<usize>> {
    let mut blocks = Vec::new();
    for (event, at) in Parser::new(&text[from..]).into_offset_iter() {
        let at = from + at.start..from + at.end;
        let is_wanted = match event {
            Event::Start(Tag::CodeBlock(kind)) => kind.is_fenced(),
            Event::Start(Tag::HtmlBlock) => text[at.clone()].contains("<!--"),
            _ => false,
        };
        if is_wanted {
            blocks.push(at);
        }
    }
    blocks
}
