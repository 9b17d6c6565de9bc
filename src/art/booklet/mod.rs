//! The rules booklet, typeset from Markdown.

use super::{Artwork, Bookmark, Page};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Frame;
use crate::geometry::Mm;
use crate::plan::BookletSize;
use crate::text::{Align, Face, TextStyle};

pub struct Booklet {
    /// In reading order, and a multiple of four.
    pub pages: Vec<Page>,
    pub bookmarks: Vec<Bookmark>,
    pub warnings: Vec<Diagnostic>,
}

pub fn typeset(art: &Artwork, size: BookletSize) -> Result<Booklet> {
    let page = |number: usize| {
        let mut frame = Frame::new(size.page);
        let style = TextStyle::new(Face::Sans, Mm::pt(40.0), art.theme.ink);
        art.fonts.line(&number.to_string(), style).draw(&mut frame, size.page.rect().centre(), Align::Centre);
        Page::new(frame)
    };
    Ok(Booklet { pages: (1..=24).map(page).collect(), bookmarks: Vec::new(), warnings: Vec::new() })
}
