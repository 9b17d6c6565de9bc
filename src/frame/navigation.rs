//! The ways of getting to a page.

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
    /// Counted from 0.
    pub page: usize,
    pub children: Vec<Bookmark>,
}
