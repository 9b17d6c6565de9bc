//! One part of a file as the parser's events, with what the rest of the file defines.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, MetadataBlockKind, Options, Parser, Tag, TextMergeWithOffset};

/// With its bytes in the file.
pub type Located = (Event<'static>, Range<usize>);

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

/// Directives cut a file into parts, but its link targets and footnotes serve them all.
pub struct Syntax<'a> {
    text: &'a str,
    options: Options,
    /// The address and title of each `[label]: …`.
    links: BTreeMap<String, (String, String)>,
    footnotes: BTreeSet<String>,
    /// The first byte after any front matter.
    pub start: usize,
    /// The lines that start with `::`, outside fenced code and comments.
    pub directives: Vec<Range<usize>>,
}

/// Labels ignore case and runs of spaces.
pub fn label(written: &str) -> String {
    written.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Whether a backslash takes the meaning from the sign at this byte.
pub fn is_escaped(text: &str, at: usize) -> bool {
    text.as_bytes()[..at].iter().rev().take_while(|byte| **byte == b'\\').count() % 2 == 1
}

pub fn is_on_the_web(url: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| url.to_lowercase().starts_with(scheme))
}

/// The signs of headings and list items that are mere text, because a no-break space follows them.
pub fn signs_before_no_break_spaces(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let line = line.trim_start();
        let (sign, _) = line.split_once('\u{A0}')?;
        let is_number = sign.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u16>().is_ok());
        let is_sign = is_number || matches!(sign, "-" | "*" | "+") || sign.chars().all(|it| it == '#');
        is_sign.then(|| end - line.len()..end - line.len() + sign.len())
    })
}

/// What each image of a text names, and where, unless it is on the web.
pub fn images(text: &str) -> Vec<(String, Range<usize>)> {
    let syntax = Syntax::of(text, false);
    let events = syntax.parts().flat_map(|part| syntax.events(part)).flat_map(|(event, at)| match event {
        Event::Html(line) => syntax.html_events(&line, &at),
        other => vec![(other, at)],
    });
    let image = |(event, at)| match event {
        Event::Start(Tag::Image { dest_url, .. }) if !is_on_the_web(&dest_url) => {
            Some((dest_url.into_string(), at))
        }
        _ => None,
    };
    events.filter_map(image).collect()
}

/// Words between two rules are not front matter, unless they set something.
fn end_of_front_matter(text: &str) -> usize {
    let options =
        Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    match Parser::new_ext(text, options).into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(kind)), at)) => {
            let sign = if kind == MetadataBlockKind::YamlStyle { ':' } else { '=' };
            if text[at.clone()].contains(sign) { at.end } else { 0 }
        }
        _ => 0,
    }
}

impl<'a> Syntax<'a> {
    /// `curls_quotes` makes straight quotes English ones.
    pub fn of(text: &'a str, curls_quotes: bool) -> Self {
        let start = end_of_front_matter(text);
        let mut options = EXTENSIONS;
        options.set(Options::ENABLE_SMART_PUNCTUATION, curls_quotes);
        let directives = directive_lines(text, start);
        let mut syntax =
            Self { text, options, links: BTreeMap::new(), footnotes: BTreeSet::new(), start, directives };
        for part in syntax.parts().collect::<Vec<_>>() {
            let parser = Parser::new_ext(&text[part], options);
            for (name, link) in parser.reference_definitions().iter() {
                let title = link.title.as_deref().unwrap_or_default();
                syntax.links.entry(label(name)).or_insert((link.dest.to_string(), title.to_owned()));
            }
            syntax.footnotes.extend(parser.filter_map(|event| match event {
                Event::Start(Tag::FootnoteDefinition(name)) => Some(label(&name)),
                _ => None,
            }));
        }
        syntax
    }

    fn parts(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [self.start].into_iter().chain(self.directives.iter().map(|line| line.end));
        let ends = self.directives.iter().map(|line| line.start).chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| start..end)
    }

    pub fn events(&self, part: Range<usize>) -> Vec<Located> {
        // The parser sees a footnote's mark only if the same text defines it.
        let written = &self.text[part.clone()];
        let cited = written.split("[^").skip(1).filter_map(|rest| Some(label(rest.split_once(']')?.0)));
        let stubs =
            cited.filter(|name| self.footnotes.contains(name)).map(|name| format!("[^{name}]: x\n\n"));
        let before = stubs.collect::<String>() + "***\n\n";
        let events = self.parsed(&before, written).into_iter().filter(|(_, at)| at.start >= before.len());
        let in_file = |at: usize| part.start + at - before.len();
        events.map(|(event, at)| (event, in_file(at.start)..in_file(at.end))).collect()
    }

    /// A block of HTML as a line of text among tags. All of it has the place of the block.
    pub fn html_events(&self, html: &str, at: &Range<usize>) -> Vec<Located> {
        // Behind a tag that is not alone on its line, nothing can begin a block.
        let events = self.parsed("<span>", html.replace('\n', " ").trim()).into_iter();
        events.skip(2).map(|(event, _)| (event, at.clone())).collect()
    }

    fn parsed(&self, before: &str, written: &str) -> Vec<Located> {
        let text = format!("{before}{written}");
        let elsewhere = |link: BrokenLink| {
            self.links
                .get(&label(&link.reference))
                .map(|(url, title)| (url.clone().into(), title.clone().into()))
        };
        let events =
            Parser::new_with_broken_link_callback(&text, self.options, Some(elsewhere)).into_offset_iter();
        // `\{` and `&#123;` are the sign itself, as `{{` is.
        let with_plain_brace = |(event, at): (_, Range<usize>)| match event {
            Event::Text(words)
                if words.starts_with('{')
                    && (is_escaped(&text, at.start) || text[at.start..].starts_with('&')) =>
            {
                (Event::Text(format!("{{{words}").into()), at)
            }
            other => (other, at),
        };
        TextMergeWithOffset::new(events.map(with_plain_brace))
            .map(|(event, at)| (event.into_static(), at))
            .collect()
    }
}

fn directive_lines(text: &str, from: usize) -> Vec<Range<usize>> {
    let is_literal = |event: &Event| match event {
        Event::Start(Tag::CodeBlock(kind)) => kind.is_fenced(),
        other => matches!(other, Event::Start(Tag::HtmlBlock)),
    };
    let events = Parser::new(&text[from..]).into_offset_iter().filter(|(event, _)| is_literal(event));
    // Most tags open a block that runs on to the next empty line, past any directive.
    let ends_itself = |at: &Range<usize>| {
        !text[at.clone()].trim_start().starts_with('<') || text[at.clone()].contains("<!--")
    };
    let literal: Vec<_> = events.map(|(_, at)| from + at.start..from + at.end).filter(ends_itself).collect();
    let mut lines = Vec::new();
    let mut end = from;
    for line in text[from..].split_inclusive('\n') {
        end += line.len();
        let start = end - line.trim_start().len();
        let around = literal.get(literal.partition_point(|range| range.end <= start));
        if line.trim_start().starts_with("::") && !around.is_some_and(|range| range.contains(&start)) {
            lines.push(start..start + line.trim().len());
        }
    }
    lines
}
