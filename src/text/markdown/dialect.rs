//! Decides which signs are markup in each kind of text, and parses a text into events accordingly.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::card;

/// An event, with the bytes of the source that it was read from.
pub type Located<'a> = (Event<'a>, Range<usize>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// A phrase of the wording. Each `**` turns bold on or off wherever it stands, and no other sign is
    /// markup. So a translator has nothing to escape, and a file name filled into a phrase stays as it is.
    Phrase,
    /// A table cell that a template passes to `| markdown`. Its markup is emphasis, lists, icons and `<br>`.
    Card,
    /// The booklet's text, which is GitHub's Markdown. `curls_quotes` turns straight quotes into English
    /// ones.
    Booklet { curls_quotes: bool },
}

impl Dialect {
    /// Returns the extensions to CommonMark that the dialect has.
    pub fn options(self) -> Options {
        match self {
            Self::Phrase | Self::Card => Options::empty(),
            Self::Booklet { curls_quotes } => {
                let mut options = Options::ENABLE_TABLES
                    | Options::ENABLE_STRIKETHROUGH
                    | Options::ENABLE_FOOTNOTES
                    | Options::ENABLE_TASKLISTS
                    | Options::ENABLE_GFM;
                options.set(Options::ENABLE_SMART_PUNCTUATION, curls_quotes);
                options
            }
        }
    }

    /// Whether `:name:` always stands for a picture. The booklet looks for its icons itself, if it has any.
    pub(super) fn has_icons(self) -> bool {
        self == Self::Card
    }

    /// Whether the end of a line in the source ends the printed line too. Otherwise it is a space.
    pub(super) fn keeps_line_ends(self) -> bool {
        self == Self::Card
    }

    /// Whether italics inside italics are upright again.
    pub(super) fn nested_italics_cancel(self) -> bool {
        self == Self::Card
    }
}

pub fn parse(text: &str, dialect: Dialect) -> Vec<Located<'_>> {
    parse_with_links(text, dialect, |_| None)
}

/// Parses a text whose links may be defined outside it. `find_link` gives such a link's address and title.
pub fn parse_with_links<'a>(
    text: &'a str,
    dialect: Dialect,
    find_link: impl FnMut(BrokenLink<'a>) -> Option<(CowStr<'a>, CowStr<'a>)>,
) -> Vec<Located<'a>> {
    match dialect {
        Dialect::Phrase => split_at_double_stars(text),
        Dialect::Card => card::parse(text),
        Dialect::Booklet { .. } => {
            let parser = Parser::new_with_broken_link_callback(text, dialect.options(), Some(find_link));
            TextMergeWithOffset::new(parser.into_offset_iter().map(|event| keep_escaped(event, text)))
                .collect()
        }
    }
}

/// Reads each `**` as the start or the end of bold. CommonMark would leave the stars of `**Note:**text` as
/// text, which does not do for a language that is written without spaces.
fn split_at_double_stars(text: &str) -> Vec<Located<'_>> {
    let mut events = Vec::new();
    let mut start = 0;
    let mut is_bold = false;
    for (at, stars) in text.match_indices("**") {
        events.push((Event::Text(text[start..at].into()), start..at));
        is_bold = !is_bold;
        start = at + stars.len();
        let event = if is_bold { Event::Start(Tag::Strong) } else { Event::End(TagEnd::Strong) };
        events.push((event, at..start));
    }
    events.push((Event::Text(text[start..].into()), start..text.len()));
    events
}

/// Keeps an escaped `{` from opening a placeholder, and an escaped `:` from opening an icon. The booklet reads
/// `{{` as one brace, and a word joiner does not print.
///
/// The parser drops the backslash and starts a new text at the sign. Once neighbouring texts are merged,
/// nothing would show that the sign was escaped.
fn keep_escaped<'a>((event, at): Located<'a>, source: &str) -> Located<'a> {
    if let Event::Text(text) = &event
        && (source[at.start..].starts_with('&') || is_escaped(source, at.start))
    {
        for (sign, kept) in [('{', "{{"), (':', ":\u{2060}")] {
            if let Some(rest) = text.strip_prefix(sign) {
                return (Event::Text(format!("{kept}{rest}").into()), at);
            }
        }
    }
    (event, at)
}

/// Whether a backslash escapes the sign at byte `at`.
pub fn is_escaped(text: &str, at: usize) -> bool {
    let backslashes = text.as_bytes()[..at].iter().rev().take_while(|byte| **byte == b'\\');
    backslashes.count() % 2 == 1
}
