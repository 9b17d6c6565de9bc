//! Implements the `| markdown` filter and a workbook's rich text.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::signs::{EMPHASES, ICON, STOP, push_emphasis, push_escaped};
use crate::text::markdown::{Content, Dialect, Emphasis, Inline, Reader, is_bullet};

const BULLET: &str = "•\u{A0}";
/// Stands before an item once for each item that it lies within.
const INDENT: &str = "\u{A0}\u{A0}\u{A0}\u{A0}";

/// Returns the cell as escaped XML text, with the control characters of [`super::signs`] for emphasis and
/// icons.
///
/// A manifest stores a checksum of this text. So even the order of the control characters must not change, or
/// cards that an earlier release built would seem to be different ones.
pub fn to_flow_text(cell: &str) -> String {
    runs_to_flow_text(&[(cell, Emphasis::default())], true)
}

/// Like [`to_flow_text`], for a cell whose runs have styles of their own. Markdown adds to those.
pub fn runs_to_flow_text(runs: &[(&str, Emphasis)], is_markdown: bool) -> String {
    let cell: String = runs.iter().map(|(text, _)| *text).collect();
    let mut writer = Writer { cell: &cell, ..Writer::default() };
    let mut end = 0;
    for (text, style) in runs {
        end += text.len();
        writer.runs.push((end, *style));
    }
    if is_markdown {
        writer.write_markdown();
    } else {
        writer.write_text(0..cell.len(), Emphasis::default());
    }
    push_emphasis(&mut writer.xml, writer.emphasis, Emphasis::default());
    writer.xml
}

#[derive(Default)]
struct Writer<'a> {
    cell: &'a str,
    /// The offset at which each run of the cell ends, with its style.
    runs: Vec<(usize, Emphasis)>,
    xml: String,
    /// What is in force at the end of `xml`.
    emphasis: Emphasis,
}

impl Writer<'_> {
    fn write_markdown(&mut self) {
        let mut reader = Reader::new(self.cell, Dialect::Card);
        let mut open_items = 0;
        loop {
            for inline in reader.inlines() {
                self.write_inline(inline);
            }
            match reader.next_event() {
                Some((Event::Start(Tag::Item), marker)) => {
                    self.xml += &INDENT.repeat(open_items);
                    self.write_marker(marker);
                    open_items += 1;
                }
                Some(_) => open_items -= 1,
                None => return,
            }
        }
    }

    fn write_marker(&mut self, marker: Range<usize>) {
        if is_bullet(&self.cell[marker.clone()]) {
            self.switch_at(marker.start, Emphasis::default());
            self.xml += BULLET;
        } else {
            self.write_text(marker, Emphasis::default());
            self.xml.push('\u{A0}');
        }
    }

    fn write_inline(&mut self, Inline { content, emphasis, at }: Inline) {
        match content {
            Content::Text(_) => self.write_text(at, emphasis),
            Content::Literal(text) => push_escaped(&mut self.xml, &text),
            Content::EmphasisChange => {
                self.switch_at(at.start, emphasis);
            }
            Content::Icon(name) => self.write_icon(&name),
            Content::Checkbox { is_ticked } => self.write_checkbox(is_ticked),
            // A card's text has no other content.
            _ => {}
        }
    }

    fn write_text(&mut self, mut bytes: Range<usize>, marked: Emphasis) {
        while !bytes.is_empty() {
            let end = self.switch_at(bytes.start, marked).min(bytes.end);
            push_escaped(&mut self.xml, &self.cell[bytes.start..end]);
            bytes.start = end;
        }
    }

    /// Switches to the style of the run at byte `at`, with what Markdown has `marked`. Returns the run's end.
    fn switch_at(&mut self, at: usize, marked: Emphasis) -> usize {
        let (end, own) = self.runs[self.runs.partition_point(|(end, _)| *end <= at)];
        let emphasis = Emphasis { bold: own.bold || marked.bold, italic: own.italic || marked.italic, ..own };
        push_emphasis(&mut self.xml, self.emphasis, emphasis);
        self.emphasis = emphasis;
        end
    }

    fn write_icon(&mut self, name: &str) {
        // A no-break space keeps a number on the same line as its icon.
        if let Some(before_space) = self.xml.strip_suffix(' ')
            && before_space.trim_end_matches(EMPHASES).ends_with(char::is_numeric)
        {
            self.xml.pop();
            self.xml.push('\u{A0}');
        }
        self.xml += &format!("{ICON}{name}{STOP}");
    }

    /// Writes a box in place of the item's bullet, or after its number.
    fn write_checkbox(&mut self, is_ticked: bool) {
        if let Some(before_bullet) = self.xml.strip_suffix(BULLET) {
            self.xml.truncate(before_bullet.len());
        }
        self.xml += if is_ticked { "☑\u{A0}" } else { "☐\u{A0}" };
    }
}

#[cfg(test)]
mod tests;
