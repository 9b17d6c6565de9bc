//! The text of a filled part: XML, with a few control characters that neither a template nor a cell can hold.

use std::borrow::Cow;

/// Opens the words of a text that trikit sets. Its number follows.
pub const FLOW: char = '\u{1}';
/// Opens a stretch of one style. Its number follows.
pub const RUN: char = '\u{2}';
pub const BOLD: char = '\u{3}';
pub const ITALIC: char = '\u{4}';
/// Its name follows.
pub const ICON: char = '\u{5}';
/// Ends a number or a name.
pub const STOP: char = '\u{6}';
/// Between a flow's words and its probe: the same text with a tag for each run, whose styles usvg resolves.
pub const PROBE: char = '\u{7}';
pub const END_OF_FLOW: char = '\u{8}';
/// In a probe, stands for the flow's place among those of its document.
pub const OCCURRENCE: char = '\u{E}';
/// Begins the tag of a run in a probe: `Qqz0.1`.
pub const RUN_TAG: &str = "Qqz";
/// Follows a picture's name, with the place in the template that names it.
pub const WRITTEN_AT: &str = "#at-";

pub fn push_escaped(xml: &mut String, text: &str) {
    for character in text.chars() {
        match character {
            '&' => *xml += "&amp;",
            '<' => *xml += "&lt;",
            '>' => *xml += "&gt;",
            '"' => *xml += "&quot;",
            '{' => *xml += "&#123;",
            '\n' => *xml += "&#10;",
            '\u{0}'..='\u{1F}' | '\u{FFFE}' | '\u{FFFF}' => xml.push(' '),
            _ => xml.push(character),
        }
    }
}

pub fn escaped(text: &str) -> String {
    let mut xml = String::with_capacity(text.len());
    push_escaped(&mut xml, text);
    xml
}

pub fn unescaped(xml: &str) -> Cow<'_, str> {
    const ENTITIES: [(&str, &str); 6] =
        [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#123;", "{"), ("&#10;", "\n"), ("&amp;", "&")];
    let replace = |text: Cow<'_, str>, (entity, sign)| text.replace(entity, sign).into();
    if xml.contains('&') { ENTITIES.into_iter().fold(xml.into(), replace) } else { xml.into() }
}

/// All that may be the id in a `url(#id)` or an `href="#id"`.
pub fn references(xml: &str) -> impl Iterator<Item = &str> {
    xml.split('#').skip(1).filter_map(|rest| rest.split(['"', '\'', ')', '&', '<', ' ']).next())
}
