//! Parses a card's text. Emphasis and lists are markup, and every other sign prints as it is typed.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::dialect::Located;
use super::reader::first_icon;
use super::{emphasis, html};

/// The signs that may stand between a plus or a minus and its digits.
const NUMBER_PREFIXES: [char; 10] = ['*', '_', '(', '.', '$', '€', '£', '¥', '₽', '₹'];
const TASK_BOXES: [(&str, bool); 3] = [("[ ] ", false), ("[x] ", true), ("[X] ", true)];

/// A line of a cell.
struct Line<'a> {
    /// Where it lies in the cell, without the white space at its ends.
    bytes: Range<usize>,
    text: &'a str,
    /// The number of spaces before it.
    indent: usize,
}

/// An item is located at its bullet or its number, which is never changed: a die's faces may skip some. It
/// holds the deeper items below it. Every line but the first starts with a break.
pub fn parse(cell: &str) -> Vec<Located<'_>> {
    let lines = lines(cell);
    let signs_are_bullets = signs_are_bullets(&lines);

    let mut events = Vec::new();
    // The indent of each item that is open.
    let mut open_items = Vec::<usize>::new();
    let mut is_after_paragraph = false;
    for block in lines
        .chunk_by(|a, b| !a.text.is_empty() && !b.text.is_empty() && b.marker(signs_are_bullets).is_none())
    {
        let first = &block[0];
        let here = first.bytes.start..first.bytes.start;
        let marker = first.marker(signs_are_bullets);
        while open_items.pop_if(|indent| marker.is_none() || *indent >= first.indent).is_some() {
            events.push((Event::End(TagEnd::Item), here.clone()));
        }
        if here.start > lines[0].bytes.start {
            events.push((Event::HardBreak, here.clone()));
        }
        let mut start = first.bytes.start;
        if let Some(marker) = marker {
            // As in any Markdown, a list stands apart from the paragraph above it.
            if is_after_paragraph && (is_bullet(marker) || marker.starts_with("1.")) {
                events.push((Event::HardBreak, here.clone()));
            }
            open_items.push(first.indent);
            events.push((Event::Start(Tag::Item), start..start + marker.len()));
            let mut rest = first.text[marker.len()..].trim_start();
            if let Some((task, is_ticked)) = TASK_BOXES.into_iter().find(|(task, _)| rest.starts_with(task)) {
                events.push((Event::TaskListMarker(is_ticked), here));
                rest = rest[task.len()..].trim_start();
            }
            start = first.bytes.end - rest.len();
        }
        is_after_paragraph = marker.is_none() && !first.text.is_empty();
        push_inlines(cell, start..block[block.len() - 1].bytes.end, &mut events);
    }
    events
}

/// The lines from the first that has text to the last.
fn lines(cell: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for whole in cell.trim_ascii_end().split('\n') {
        let indent = whole.len() - whole.trim_ascii_start().len();
        let text = whole.trim_ascii();
        if !text.is_empty() || !lines.is_empty() {
            lines.push(Line { bytes: start + indent..start + indent + text.len(), text, indent });
        }
        start += whole.len() + 1;
    }
    lines
}

/// Whether `+` and `-` may be bullets. A lone `+ Attack` is a bonus, and so is one beside `- Speed` or
/// `+ 1 Card`.
fn signs_are_bullets(lines: &[Line]) -> bool {
    let count = |sign| lines.iter().filter(|line| line.text.starts_with(sign)).count();
    let adds_number = lines.iter().any(|line| line.text.strip_prefix("+ ").is_some_and(starts_with_number));
    !adds_number && matches!((count("+ "), count("- ")), (0, _) | (2.., 0))
}

pub fn is_bullet(marker: &str) -> bool {
    matches!(marker, "*" | "-" | "+")
}

/// Whether a text starts with a number, a die such as `d6`, or a letter that stands for a number.
fn starts_with_number(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches(NUMBER_PREFIXES);
    let is_variable = |rest: &str| !rest.starts_with(char::is_alphabetic);
    text.trim_start_matches(['d', 'D']).starts_with(char::is_numeric)
        || text.strip_prefix(['X', 'Y', 'N', 'x']).is_some_and(is_variable)
}

impl<'a> Line<'a> {
    /// The bullet or the number, such as `3.`, with which it starts an item.
    fn marker(&self, signs_are_bullets: bool) -> Option<&'a str> {
        let (marker, rest) = self.text.split_once([' ', '\t'])?;
        let is_marker = match marker {
            "+" | "-" if !signs_are_bullets => false,
            "+" if rest.starts_with(':') => false,
            // A row such as `* * *` is an ornament.
            _ if is_bullet(marker) => !starts_with_number(rest) && !rest.starts_with(&format!("{marker} ")),
            _ => marker.strip_suffix(['.', ')']).is_some_and(|digits| {
                (1..=9).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_digit())
            }),
        };
        is_marker.then_some(marker)
    }
}

/// Adds the events of one paragraph or item. Each text is the very bytes of the cell that it is located at.
fn push_inlines<'a>(cell: &'a str, bytes: Range<usize>, events: &mut Vec<Located<'a>>) {
    let text = &cell[bytes.clone()];
    let mut marks = emphasis::find(text);
    // A backslash is dropped only where it keeps a sign from being markup.
    let escapes_emphasis =
        text.contains('\\') && !emphasis::find(&text.replace("\\*", "*").replace("\\_", "_")).is_empty();
    let mut push =
        |event, at: Range<usize>| events.push((event, bytes.start + at.start..bytes.start + at.end));
    let mut start = 0;
    for (at, sign) in text.match_indices(['*', '_', '\\', '<', '\n']) {
        let rest = &text[at + 1..];
        let starts_line = at == 0 || text[..at].ends_with('\n');
        let (event, end) = match sign {
            _ if at < start => continue,
            "\n" => (Event::SoftBreak, text.len() - rest.trim_ascii_start().len()),
            "<" => match rest.find(['<', '>']).map(|length| &text[at..at + length + 2]) {
                Some(tag) if tag.ends_with('>') && html::is_bare_line_break(tag) => {
                    (Event::HardBreak, at + tag.len())
                }
                _ => continue,
            },
            "\\" if escapes_emphasis && rest.starts_with(['*', '_'])
                || starts_line && escapes_bullet(rest)
                || starts_with_icon(rest) =>
            {
                // The sign is a text of its own, and so can open no icon.
                push(Event::Text(text[start..at].into()), start..at);
                push(Event::Text(rest[..1].into()), at + 1..at + 2);
                start = at + 2;
                continue;
            }
            _ => match marks.remove(&at) {
                Some((event, length)) => (event, at + length),
                None => continue,
            },
        };
        let before =
            if event == Event::SoftBreak { text[start..at].trim_ascii_end() } else { &text[start..at] };
        push(Event::Text(before.into()), start..start + before.len());
        push(event, at..end);
        start = end;
    }
    push(Event::Text(text[start..].into()), start..text.len());
}

/// Whether the line that follows a backslash would be an item with a bullet.
fn escapes_bullet(rest: &str) -> bool {
    let text = rest.lines().next().unwrap_or_default().trim_ascii_end();
    Line { bytes: 0..0, text, indent: 0 }.marker(true).is_some_and(is_bullet)
}

fn starts_with_icon(text: &str) -> bool {
    let word = text.split(|sign: char| sign.is_whitespace() || sign == '\\').next().unwrap_or_default();
    first_icon(word).is_some_and(|icon| icon.start == 0)
}
