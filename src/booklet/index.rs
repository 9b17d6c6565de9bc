//! Every heading of the booklet, and the page that it is on.

use std::collections::BTreeMap;

use super::manuscript::{Chapter, Destination, Heading, Kind};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Bookmark, LinkTarget};

pub struct Index<'a> {
    pub headings: Vec<&'a Heading>,
    /// For each heading, its page, counted from 0.
    pub pages: Vec<usize>,
    names: BTreeMap<String, usize>,
}

impl<'a> Index<'a> {
    pub fn of(chapters: &'a [Chapter]) -> Result<Self> {
        let mut index = Self { headings: Vec::new(), pages: Vec::new(), names: BTreeMap::new() };
        let mut page = 1;
        for chapter in chapters {
            for block in &chapter.blocks {
                let Kind::Heading(heading) = &block.kind else { continue };
                let number = index.headings.len();
                index.headings.push(heading);
                index.pages.push(page);
                let owner = index.names.entry(heading.link_name()).or_insert(number);
                match (&heading.name, &index.headings[*owner].name) {
                    (Some(name), Some(_)) if *owner != number => {
                        let message = format!("another heading is already named `{name}`");
                        return Err(chapter
                            .source
                            .error(block.at.clone(), message)
                            .hint("rename one of them"));
                    }
                    (Some(_), _) => *owner = number,
                    (None, _) => {}
                }
            }
            // A first guess. A chapter that shows only right guesses is not set again.
            page += if chapter.title().is_some_and(|title| title.is_game) { 2 } else { 1 };
        }
        Ok(index)
    }

    pub fn knows(&self, destination: &Destination) -> bool {
        !matches!(destination, Destination::Named(name, _) if !self.names.contains_key(name))
    }

    pub fn target(&self, destination: &Destination) -> Result<LinkTarget> {
        let heading = match destination {
            Destination::Url(url) => return Ok(LinkTarget::Url(url.clone())),
            Destination::Numbered(heading) => heading,
            Destination::Named(name, _) => self.names.get(name).ok_or_else(|| {
                let error = Diagnostic::new(format!("no heading is named `{name}`"));
                match crate::diagnostic::nearest(name, self.names.keys().map(String::as_str)) {
                    Some(guess) => error.hint(format!("did you mean `#{guess}`?")),
                    None => error.hint(format!("end a heading with `{{#{name}}}` to give it that name")),
                }
            })?,
        };
        Ok(LinkTarget::Page(self.pages[*heading]))
    }

    pub fn bookmarks(&self) -> Vec<Bookmark> {
        let mut bookmarks = Vec::new();
        // The levels of the last bookmark and of those that it is under.
        let mut levels: Vec<usize> = Vec::new();
        for (heading, &page) in self.headings.iter().zip(&self.pages) {
            levels.retain(|level| *level < heading.level);
            let mut siblings: &mut Vec<Bookmark> = &mut bookmarks;
            for _ in &levels {
                let last = siblings.len() - 1;
                siblings = &mut siblings[last].children;
            }
            siblings.push(Bookmark { title: heading.plain(), page, children: Vec::new() });
            levels.push(heading.level);
        }
        bookmarks
    }
}
