//! What the manifest says of one file.

use serde::{Deserialize, Serialize};

use super::basis::Basis;
use crate::art::Page;
use crate::frame::{Frame, Item};
use crate::geometry::{Mm, Point, Size};
use crate::kit::Record;
use crate::plan::{Placed, Settings};

/// A PDF, or a picture that is a piece's own file, such as one face of a card for a shop.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entry {
    /// Under the output directory, with forward slashes.
    pub path: String,
    pub piece: String,
    /// Of the path and the contents, as they were written.
    #[serde(default)]
    pub crc32: u32,
    pub pages: Vec<PageEntry>,
    pub settings: Settings,
    pub kit: Record,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PageEntry {
    #[serde(rename = "size_mm")]
    pub size: Size,
    /// Where the first and the last text to be painted begin, which shows whether the page has been moved.
    #[serde(rename = "landmarks_mm", default)]
    pub landmarks: Vec<[Mm; 2]>,
    pub items: Vec<Placed>,
}

/// One page of a file as SVG or PNG, or its cut paths.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Picture {
    pub path: String,
    pub piece: String,
    #[serde(default)]
    pub crc32: u32,
    pub(super) made_for: Basis,
}

impl Entry {
    /// With no `pages`, the file is listed as a [`Picture`].
    pub fn new(
        path: impl Into<String>,
        piece: &str,
        pages: &[Page],
        settings: &Settings,
        kit: &Record,
    ) -> Self {
        let pages = pages.iter().map(PageEntry::of).collect();
        let (path, piece) = (path.into(), piece.to_owned());
        Self { path, piece, crc32: 0, pages, settings: settings.clone(), kit: kit.clone() }
    }

    pub(super) fn basis(&self) -> Basis {
        Basis::of(&self.kit, &self.settings)
    }
}

impl PageEntry {
    fn of(page: &Page) -> Self {
        let ends = [End::First, End::Last].into_iter().filter_map(|end| text_at(&page.frame, end));
        let landmarks = ends.map(|at| [at.x, at.y].map(Mm::rounded_to_microns)).collect();
        Self { size: page.frame.size, landmarks, items: page.items.clone() }
    }
}

#[derive(Clone, Copy)]
enum End {
    First,
    Last,
}

fn text_at(frame: &Frame, end: End) -> Option<Point> {
    let start_of_text = |item: &Item| match item {
        Item::Text(run) => run.positioned().next().map(|(_, at)| at),
        Item::Group(group) => Some(text_at(&group.frame, end)?.transformed(group.transform)),
        Item::Shape(_) | Item::Picture(_) => None,
    };
    match end {
        End::First => frame.items.iter().find_map(start_of_text),
        End::Last => frame.items.iter().rev().find_map(start_of_text),
    }
}
