//! A finished page, and the ways of getting to it.

use std::sync::Arc;

use crate::frame::Frame;
use crate::geometry::Rect;
use crate::plan::Placed;

#[derive(Debug, Clone)]
pub struct Page {
    /// Its size is the size of the page.
    pub frame: Arc<Frame>,
    /// For the manifest.
    pub items: Vec<Placed>,
    pub links: Vec<Link>,
    /// Where a shop cuts; the whole page if `None`.
    pub trim: Option<Rect>,
    /// How far the artwork runs; the whole page if `None`.
    pub bleed: Option<Rect>,
}

impl Page {
    pub fn new(frame: impl Into<Arc<Frame>>) -> Self {
        Self { frame: frame.into(), items: Vec::new(), links: Vec::new(), trim: None, bleed: None }
    }
}

#[derive(Debug, Clone)]
pub struct Link {
    pub area: Rect,
    pub target: Target,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Target {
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
