//! Implements the `| markdown` filter, and finds the pictures that its `:icons:` name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Tag, TagEnd};

use super::signs::{BOLD, ICON, ITALIC, STOP, push_escaped};
use crate::diagnostic::{Diagnostic, Result};
use crate::text::markdown::{Content, Dialect, Emphasis, Inline, Reader};

const BULLET: &str = "•\u{A0}";

/// The pictures that `:name:` stands for.
#[derive(Default)]
pub struct Icons {
    folder: Option<PathBuf>,
    /// The file of each icon, by its name in lower case.
    pub files: BTreeMap<String, PathBuf>,
}

impl Icons {
    pub fn new(folder: PathBuf, files: impl IntoIterator<Item = PathBuf>) -> Self {
        let named = |file: PathBuf| Some((file.file_stem()?.to_string_lossy().to_lowercase(), file));
        Self { folder: Some(folder), files: files.into_iter().filter_map(named).collect() }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(super) fn file(&self, name: &str) -> Result<&Path> {
        if let Some(file) = self.files.get(&name.to_lowercase()) {
            return Ok(file);
        }
        if self.folder.is_some() {
            return Err(Diagnostic::unknown("icon", name, self.files.keys().map(String::as_str)));
        }
        let hint = format!("put {name}.svg in a folder, and name that under [[cards]]: icons = \"icons\"");
        Err(Diagnostic::new(format!("there is no icon `{name}`")).hint(hint))
    }
}

/// Returns the cell as escaped XML text, with the control characters of [`super::signs`] for bold, italics
/// and icons.
///
/// A manifest stores a checksum of this text. So even the order of the control characters must not change, or
/// cards that an earlier release built would seem to be different ones.
pub fn to_flow_text(cell: &str) -> String {
    let mut reader = Reader::new(cell, Dialect::Card);
    let mut writer = Writer::default();
    loop {
        writer.write_inlines(reader.inlines());
        match reader.next_event() {
            Some((event, _)) => writer.write_block_boundary(event),
            None => return writer.xml,
        }
    }
}

#[derive(Default)]
struct Writer {
    xml: String,
    emphasis: Emphasis,
    /// The number of the next item in each open list, or `None` for a list with bullets.
    next_numbers: Vec<Option<u64>>,
    /// The line breaks that the last block needs after it, if anything follows.
    pending_breaks: &'static str,
}

impl Writer {
    fn write_block_boundary(&mut self, event: Event) {
        if !matches!(event, Event::End(_)) {
            self.write_pending_breaks();
        }
        match event {
            Event::Start(Tag::Heading { .. }) => self.xml.push(BOLD),
            Event::End(TagEnd::Heading(_)) => {
                self.xml.push(BOLD);
                self.pending_breaks = "\n";
            }
            Event::Start(Tag::List(first_number)) => self.next_numbers.push(first_number),
            Event::End(TagEnd::List(_)) => {
                self.next_numbers.pop();
            }
            Event::Start(Tag::Item) => match self.next_numbers.last_mut() {
                Some(Some(number)) => {
                    self.xml += &format!("{number}.\u{A0}");
                    *number += 1;
                }
                _ => self.xml += BULLET,
            },
            Event::End(TagEnd::Item) => self.pending_breaks = "\n",
            Event::End(TagEnd::Paragraph) => self.pending_breaks = "\n\n",
            Event::Html(html) => push_escaped(&mut self.xml, &html),
            Event::Rule => {
                self.xml += "———";
                self.pending_breaks = "\n";
            }
            _ => {}
        }
    }

    fn write_pending_breaks(&mut self) {
        push_escaped(&mut self.xml, std::mem::take(&mut self.pending_breaks));
    }

    fn write_inlines(&mut self, inlines: Vec<Inline>) {
        for Inline { content, emphasis, .. } in inlines {
            self.write_pending_breaks();
            match content {
                Content::Text(text) | Content::Literal(text) => push_escaped(&mut self.xml, &text),
                Content::EmphasisChange => self.switch_to(emphasis),
                Content::Icon(name) => self.write_icon(&name),
                Content::Checkbox { is_ticked } => self.write_checkbox(is_ticked),
                // A link or an image prints as its words.
                _ => {}
            }
        }
    }

    fn switch_to(&mut self, emphasis: Emphasis) {
        if emphasis.bold != self.emphasis.bold {
            self.xml.push(BOLD);
        }
        if emphasis.italic != self.emphasis.italic {
            self.xml.push(ITALIC);
        }
        self.emphasis = emphasis;
    }

    fn write_icon(&mut self, name: &str) {
        // A no-break space keeps a number on the same line as its icon.
        if let Some(before_space) = self.xml.strip_suffix(' ')
            && before_space.trim_end_matches([BOLD, ITALIC]).ends_with(char::is_numeric)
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
mod tests {
    use super::*;

    #[test]
    fn control_characters_nest_as_the_stars_do() {
        assert_eq!(to_flow_text("***a***"), format!("{ITALIC}{BOLD}a{BOLD}{ITALIC}"));
        assert_eq!(to_flow_text("**a**__b__"), format!("{BOLD}a{BOLD}{BOLD}b{BOLD}"));
    }
}
