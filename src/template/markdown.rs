//! A cell's Markdown: bold, italics, line breaks and icons.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::signs::{BOLD, ICON, ITALIC, STOP, push_escaped};
use crate::diagnostic::{Diagnostic, Result};

/// The pictures that `:name:` stands for.
#[derive(Default)]
pub struct Icons {
    folder: Option<PathBuf>,
    /// By their names in lower case.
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
        let unknown = || match self.folder {
            Some(_) => Diagnostic::unknown("icon", name, self.files.keys().map(String::as_str)),
            None => Diagnostic::new(format!("there is no icon `{name}`")).hint(format!(
                "put {name}.svg in a folder, and name that under [[cards]]: icons = \"icons\""
            )),
        };
        self.files.get(&name.to_lowercase()).map(PathBuf::as_path).ok_or_else(unknown)
    }
}

/// As the words of a flow.
pub fn marked(cell: &str) -> String {
    let mut words = String::new();
    let mut lists = Vec::<Option<u64>>::new();
    // What parts the last block from the next.
    let mut parting = "";
    // A colon behind a backslash names no icon, and code is the text in which none is looked for.
    let events = Parser::new_ext(cell, Options::ENABLE_TASKLISTS).into_offset_iter().flat_map(
        |(event, at)| match event {
            Event::Text(text) if text.starts_with(':') && cell[..at.start].ends_with('\\') => {
                vec![Event::Code(":".into()), Event::Text(text[1..].to_owned().into())]
            }
            other => vec![other],
        },
    );
    for event in TextMergeStream::new(events) {
        if let Event::Start(_) | Event::Text(_) | Event::Html(_) | Event::Rule = event {
            push_escaped(&mut words, std::mem::take(&mut parting));
        }
        match event {
            Event::Text(text) => push_with_icons(&mut words, &text),
            Event::InlineHtml(html) if html.trim_end_matches(['>', '/', ' ']).eq_ignore_ascii_case("<br") => {
                push_escaped(&mut words, "\n");
            }
            Event::Code(text) | Event::InlineHtml(text) | Event::Html(text) => {
                push_escaped(&mut words, &text)
            }
            Event::SoftBreak | Event::HardBreak => push_escaped(&mut words, "\n"),
            Event::Start(Tag::Strong | Tag::Heading { .. }) | Event::End(TagEnd::Strong) => words.push(BOLD),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => words.push(ITALIC),
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::End(TagEnd::List(_)) => drop(lists.pop()),
            Event::Start(Tag::Item) => match lists.last_mut() {
                Some(Some(number)) => {
                    words += &format!("{number}.\u{A0}");
                    *number += 1;
                }
                _ => words += "•\u{A0}",
            },
            Event::TaskListMarker(is_ticked) => {
                words.truncate(words.strip_suffix("•\u{A0}").unwrap_or(&words).len());
                words += if is_ticked { "☑\u{A0}" } else { "☐\u{A0}" };
            }
            Event::End(TagEnd::Heading(_)) => {
                words.push(BOLD);
                parting = "\n";
            }
            Event::End(TagEnd::Item) => parting = "\n",
            Event::End(TagEnd::Paragraph) => parting = "\n\n",
            Event::Rule => (words, parting) = (words + "———", "\n"),
            _ => {}
        }
    }
    words
}

/// A name begins with a letter and follows none, so that `10:30:00` and `a:b:c` stay text.
fn push_with_icons(words: &mut String, mut text: &str) {
    while let Some((before, after)) = text.split_once(':') {
        push_escaped(words, before);
        let name = after.split_once(':').map(|(name, _)| name).filter(|name| {
            let is_name = name.chars().all(|it| it.is_alphanumeric() || matches!(it, '-' | '_'));
            is_name && name.starts_with(char::is_alphabetic) && !before.ends_with(char::is_alphabetic)
        });
        // A number stays on the line of its icon.
        let is_sign = |it: char| [BOLD, ITALIC].contains(&it);
        if name.is_some()
            && words
                .strip_suffix(' ')
                .is_some_and(|it| it.trim_end_matches(is_sign).ends_with(char::is_numeric))
        {
            words.replace_range(words.len() - 1.., "\u{A0}");
        }
        *words += &name.map_or_else(|| ":".to_owned(), |name| format!("{ICON}{name}{STOP}"));
        text = &after[name.map_or(0, |name| name.len() + 1)..];
    }
    push_escaped(words, text);
}
