//! Defines the signs that mark up a filled part, and escapes the text between them.
//!
//! A filled part is XML with a few control characters, which neither a template nor a cell can contain.
//! A flow is written as `FLOW number STOP words PROBE probe END_OF_FLOW`. Its words may hold
//! `RUN number STOP`, `ICON name STOP` and the signs of [`EMPHASES`]. An unwrapped text that shows a cell is
//! written as `TEXT offset STOP markup END_OF_TEXT`.

use std::borrow::Cow;

use crate::svg::{PLACE_IN_TEMPLATE, marks};
use crate::text::markdown::Emphasis;

pub const FLOW: char = '\u{1}';
/// Says which run the following words belong to, and so which style they have.
pub const RUN: char = '\u{2}';
/// Each turns one of [`Emphasis::switches`] on or off.
pub const EMPHASES: [char; 6] = ['\u{3}', '\u{4}', '\u{F}', '\u{10}', '\u{11}', '\u{12}'];
pub const ICON: char = '\u{5}';
pub const STOP: char = '\u{6}';
pub const PROBE: char = '\u{7}';
pub const END_OF_FLOW: char = '\u{8}';
pub const TEXT: char = '\u{13}';
pub const END_OF_TEXT: char = '\u{14}';
pub const LINE_FEED: &str = "&#10;";
/// A line feed of the template's own in an unwrapped text. Only one from a cell always breaks the line.
pub const OWN_LINE_FEED: &str = "&#xA;";
/// In a probe, this is replaced by the flow's index among those of its filled part.
pub const OCCURRENCE: char = '\u{E}';
/// Begins the text of each span of a probe. `Qqz0.1;` stands for run 1 of occurrence 0.
pub const RUN_TAG: &str = "Qqz";
/// Is added to a picture's `href`, followed by its offset in the template, so that an error can point there.
pub const WRITTEN_AT: &str = "#at-";

/// Writes the signs that lead from one emphasis to another.
pub fn push_emphasis(xml: &mut String, mut from: Emphasis, mut to: Emphasis) {
    for ((was_on, is_on), sign) in from.switches().into_iter().zip(to.switches()).zip(EMPHASES) {
        if was_on != is_on {
            xml.push(sign);
        }
    }
}

/// Escapes text for XML and for MiniJinja. Control characters become spaces, so it cannot hold a sign.
pub fn push_escaped(xml: &mut String, text: &str) {
    for (at, character) in text.char_indices() {
        match character {
            '&' => *xml += "&amp;",
            '<' => *xml += "&lt;",
            '>' => *xml += "&gt;",
            '"' => *xml += "&quot;",
            '{' => *xml += "&#123;",
            '\n' | '\u{B}' => *xml += LINE_FEED,
            '\r' if !text[at..].starts_with("\r\n") => *xml += LINE_FEED,
            '\u{0}'..='\u{1F}' | '\u{FFFE}' | '\u{FFFF}' => xml.push(' '),
            _ if marks::ALL.contains(&character) => xml.push(' '),
            _ => xml.push(character),
        }
    }
}

pub fn escaped(text: &str) -> String {
    let mut xml = String::with_capacity(text.len());
    push_escaped(&mut xml, text);
    xml
}

/// The reverse of [`escaped`]. It drops the signs of emphasis.
pub fn unescaped(xml: &str) -> Cow<'_, str> {
    const ENTITIES: [(&str, &str); 7] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#123;", "{"),
        (LINE_FEED, "\n"),
        (OWN_LINE_FEED, "\n"),
        ("&amp;", "&"),
    ];
    let mut text = Cow::Borrowed(xml);
    if xml.contains(EMPHASES) {
        text = xml.replace(EMPHASES, "").into();
    }
    if xml.contains('&') {
        for (entity, character) in ENTITIES {
            text = text.replace(entity, character).into();
        }
    }
    text
}

/// A filled part without what tells only of its template's file. A manifest stores the checksum of this.
pub fn as_stored(filled: &str) -> String {
    let without = |text: &str, start: &str, end: char| -> String {
        let mut pieces = text.split(start);
        let opening = pieces.next().unwrap_or_default();
        let rests = pieces.filter_map(|piece| Some(piece.split_once(end)?.1));
        [opening].into_iter().chain(rests).collect()
    };
    let text = without(filled, &TEXT.to_string(), STOP).replace(END_OF_TEXT, "");
    without(&text, &format!(" {PLACE_IN_TEMPLATE}=\""), '"').replace(OWN_LINE_FEED, LINE_FEED)
}

/// Every word after a `#`, which includes the id in each `url(#id)` and `href="#id"`.
pub fn references(xml: &str) -> impl Iterator<Item = &str> {
    xml.split('#').skip(1).filter_map(|rest| rest.split(['"', '\'', ')', '&', '<', ' ']).next())
}
