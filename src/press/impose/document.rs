//! Defines a document: the pages of one file in their order, with its title and bookmarks.

use super::Page;
use crate::frame::Bookmark;
use crate::press::plan::Flip;

#[derive(Debug, Clone)]
pub struct Document {
    /// The file's name without its extension.
    pub name: String,
    pub title: String,
    /// A BCP 47 tag.
    pub language: String,
    pub pages: Vec<Page>,
    pub bookmarks: Vec<Bookmark>,
    /// The edge to flip on, if the file is printed on both sides in one job.
    pub duplex: Option<Flip>,
}
