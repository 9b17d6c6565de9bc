//! Lists the booklet's headings with their pages, for links, bookmarks and the table of contents.

use std::collections::BTreeMap;

use super::manuscript::{BlockKind, Chapter, Destination, Heading};
use crate::diagnostic::{Diagnostic, Result, nearest};
use crate::frame::{Bookmark, LinkTarget};

pub struct HeadingIndex<'a> {
    pub chapters: &'a [Chapter<'a>],
    /// Every heading, in reading order.
    pub entries: Vec<Entry<'a>>,
    /// The page of each entry, counted from 0. These are guesses until the booklet is laid out.
    pub pages: Vec<usize>,
    /// The entry that each `#name` leads to.
    link_names: BTreeMap<String, usize>,
}

pub struct Entry<'a> {
    pub heading: &'a Heading,
    /// The position of its chapter.
    pub chapter: usize,
}

impl<'a> HeadingIndex<'a> {
    pub fn of(chapters: &'a [Chapter]) -> Result<Self> {
        let mut index =
            Self { chapters, entries: Vec::new(), pages: Vec::new(), link_names: BTreeMap::new() };
        let mut guessed_page = 1;
        for (position, chapter) in chapters.iter().enumerate() {
            for block in &chapter.blocks {
                if let BlockKind::Heading(heading) = &block.kind {
                    index
                        .add(Entry { heading, chapter: position }, guessed_page)
                        .map_err(|error| chapter.source.locate(block.at.clone(), error))?;
                }
            }
            // Good guesses save work, because a chapter that prints only right ones is not set again.
            guessed_page += if chapter.is_game() { 2 } else { 1 };
        }
        Ok(index)
    }

    /// Adds a heading. Of several that answer to one link, the one with an explicit `{#name}` gets it, or
    /// else the first.
    fn add(&mut self, entry: Entry<'a>, page: usize) -> Result<()> {
        let heading = entry.heading;
        let position = self.entries.len();
        self.entries.push(entry);
        self.pages.push(page);
        let owner = self.link_names.entry(heading.link_name()).or_insert(position);
        if let Some(name) = &heading.name {
            if *owner != position && self.entries[*owner].heading.name.is_some() {
                let error = Diagnostic::new(format!("another heading is already named `{name}`"));
                return Err(error.hint("rename one of them"));
            }
            *owner = position;
        }
        Ok(())
    }

    /// Whether a link leads anywhere.
    pub fn knows(&self, destination: &Destination) -> bool {
        match destination {
            Destination::Named(name, _) => self.link_names.contains_key(name),
            Destination::Numbered(_) | Destination::Url(_) => true,
        }
    }

    pub fn target(&self, destination: &Destination) -> Result<LinkTarget> {
        let entry = match destination {
            Destination::Url(url) => return Ok(LinkTarget::Url(url.clone())),
            Destination::Numbered(entry) => entry,
            Destination::Named(name, _) => {
                self.link_names.get(name).ok_or_else(|| self.unknown_name(name))?
            }
        };
        Ok(LinkTarget::Page(self.pages[*entry]))
    }

    fn unknown_name(&self, name: &str) -> Diagnostic {
        let error = Diagnostic::new(format!("no heading is named `{name}`"));
        match nearest(name, self.link_names.keys().map(String::as_str)) {
            Some(guess) => error.hint(format!("did you mean `#{guess}`?")),
            None => error.hint(format!("end a heading with `{{#{name}}}` to give it that name")),
        }
    }

    /// Returns the headings as a tree, each under the last heading of a higher level.
    pub fn bookmarks(&self) -> Vec<Bookmark> {
        let mut bookmarks = Vec::new();
        let mut ancestor_levels: Vec<usize> = Vec::new();
        for (Entry { heading, .. }, &page) in self.entries.iter().zip(&self.pages) {
            ancestor_levels.retain(|level| *level < heading.level);
            let mut siblings: &mut Vec<Bookmark> = &mut bookmarks;
            for _ in &ancestor_levels {
                let last = siblings.len() - 1;
                siblings = &mut siblings[last].children;
            }
            siblings.push(Bookmark { title: heading.plain_text(), page, children: Vec::new() });
            ancestor_levels.push(heading.level);
        }
        bookmarks
    }
}
