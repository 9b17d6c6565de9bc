//! Defines the links and bookmarks by which a reader gets around a document.

use crate::geometry::Rect;

#[derive(Debug, Clone)]
pub struct Link {
    pub area: Rect,
    pub target: LinkTarget,
}

#[derive(Debug, Clone, PartialEq)]
pub enum LinkTarget {
    /// A page of the same document, counted from 0.
    Page(usize),
    Url(String),
}

#[derive(Debug, Clone)]
pub struct Bookmark {
    pub title: String,
    /// The page that it leads to, counted from 0.
    pub page: usize,
    pub children: Vec<Bookmark>,
}
