//! Decides which signs are markup in each kind of text, and parses a text into events accordingly.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

/// An event, with the bytes of the source that it was read from.
pub type Located<'a> = (Event<'a>, Range<usize>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// A phrase of the wording. Each `**` turns bold on or off wherever it stands, and no other sign is
    /// markup. So a translator has nothing to escape, and a file name filled into a phrase stays as it is.
    Phrase,
    /// A table cell that a template passes to `| markdown`. It is CommonMark with task lists and icons.
    Card,
    /// The booklet's text, which is GitHub's Markdown. `curls_quotes` turns straight quotes into English
    /// ones.
    Booklet { curls_quotes: bool },
}

impl Dialect {
    /// Returns the extensions to CommonMark that the dialect has.
    pub fn options(self) -> Options {
        match self {
            Self::Phrase => Options::empty(),
            Self::Card => Options::ENABLE_TASKLISTS,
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

    /// Whether `:name:` stands for a picture.
    pub(super) fn has_icons(self) -> bool {
        self == Self::Card
    }

    /// Whether the caller fills in `{name}`, and reads `{{` as one brace.
    fn has_placeholders(self) -> bool {
        matches!(self, Self::Booklet { .. })
    }

    /// Whether the end of a line in the source ends the printed line too. Otherwise it is a space.
    pub(super) fn keeps_line_ends(self) -> bool {
        self == Self::Card
    }

    /// Whether HTML tags take effect. Otherwise all but `<br>` print as they are typed.
    pub(super) fn obeys_html(self) -> bool {
        matches!(self, Self::Booklet { .. })
    }

    /// Whether italics inside italics are upright again, and bold inside bold is regular.
    pub(super) fn nested_emphasis_cancels(self) -> bool {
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
    if dialect == Dialect::Phrase {
        return split_at_double_stars(text);
    }
    let parser = Parser::new_with_broken_link_callback(text, dialect.options(), Some(find_link));
    let events = parser.into_offset_iter().flat_map(|event| keep_escaped(event, text, dialect));
    TextMergeWithOffset::new(events).collect()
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

/// Keeps an escaped `:` or `{` from opening an icon or a placeholder.
///
/// The parser drops the backslash and starts a new text at the sign. Once neighbouring texts are merged,
/// nothing would show that the sign was escaped.
fn keep_escaped<'a>((event, at): Located<'a>, source: &str, dialect: Dialect) -> Vec<Located<'a>> {
    let Event::Text(text) = &event else { return vec![(event, at)] };
    if dialect.has_icons() && text.starts_with(':') && is_escaped(source, at.start) {
        // Empty code prints nothing, and keeps the colon from being merged with the text on either side.
        let barrier = (Event::Code("".into()), at.start..at.start);
        let colon = (Event::Text(":".into()), at.start..at.start + 1);
        let rest = (Event::Text(text[1..].to_owned().into()), at.start + 1..at.end);
        return vec![barrier.clone(), colon, barrier, rest];
    }
    if dialect.has_placeholders() && text.starts_with('{') {
        let is_entity = source[at.start..].starts_with('&');
        if is_entity || is_escaped(source, at.start) {
            return vec![(Event::Text(("{".to_owned() + text).into()), at)];
        }
    }
    vec![(event, at)]
}

/// Whether a backslash escapes the sign at byte `at`.
pub fn is_escaped(text: &str, at: usize) -> bool {
    let backslashes = text.as_bytes()[..at].iter().rev().take_while(|byte| **byte == b'\\');
    backslashes.count() % 2 == 1
}
