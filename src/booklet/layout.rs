//! Sets all chapters, and decides what is on each page of the booklet.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::chapter::ChapterPages;
use super::collect_in_order;
use super::flow::Row;
use super::index::HeadingIndex;
use super::limits::{MOST_PAGES, too_many_pages};
use super::manuscript::Chapter;
use super::style::BookletStyle;
use crate::diagnostic::{Diagnostic, Result};

/// How often the text may be set before its page numbers must have stopped changing.
const MOST_ROUNDS: usize = 6;

#[derive(Clone, Copy)]
pub enum PageKind {
    FrontCover,
    /// A page that only makes up a whole sheet.
    Spare,
    /// A page of a chapter. Both count from 0.
    Text {
        chapter: usize,
        page: usize,
    },
}

pub struct Layout {
    pub chapters: Vec<ChapterPages>,
    /// The booklet's pages, in reading order.
    pages: Vec<PageKind>,
}

impl Layout {
    /// Lays the booklet out, and gives `index` the page of every heading.
    ///
    /// A page number in the text can change a line break, and so move the heading that it names. Chapters
    /// are therefore set again until no heading moves.
    pub fn settle(style: &BookletStyle, index: &mut HeadingIndex) -> Result<Self> {
        let pages_per_sheet = if style.size.is_folded() { 4 } else { 2 };
        let mut chapters = set_all(style, index)?;
        for _ in 0..MOST_ROUNDS {
            let pages = arrange(index.chapters, &chapters, pages_per_sheet);
            if pages.len() > MOST_PAGES {
                return Err(too_many_pages());
            }
            let heading_pages = heading_pages(&pages, &chapters);
            if heading_pages == index.pages {
                return Ok(Self { chapters, pages });
            }
            index.pages = heading_pages;
            collect_in_order(chapters.par_iter_mut().with_max_len(1).enumerate().map(
                |(position, chapter)| {
                    if !chapter.is_up_to_date(index) {
                        *chapter = ChapterPages::set_compactly(style, index, position)?;
                    }
                    Ok(())
                },
            ))?;
        }
        Err(Diagnostic::new("the page numbers in the booklet's text keep moving the pages that they name")
            .hint("reword a sentence that has one, or add a `::page-break`"))
    }

    /// Returns each page in reading order, with the rows of text that are on it.
    pub fn into_pages(mut self) -> Vec<(PageKind, Vec<Row>)> {
        let mut pages = Vec::new();
        for kind in self.pages {
            let rows = match kind {
                PageKind::Text { chapter, page } => std::mem::take(&mut self.chapters[chapter].pages[page]),
                PageKind::FrontCover | PageKind::Spare => Vec::new(),
            };
            pages.push((kind, rows));
        }
        pages
    }
}

/// Sets the chapters in parallel, and stops early once they are certain to take too many pages.
fn set_all(style: &BookletStyle, index: &HeadingIndex) -> Result<Vec<ChapterPages>> {
    // A chapter counts as one page until it has been set.
    let least_pages = AtomicUsize::new(index.chapters.len());
    let set = |position: usize| {
        if least_pages.load(Ordering::Relaxed) > MOST_PAGES {
            return Err(too_many_pages());
        }
        let chapter = ChapterPages::set_compactly(style, index, position)?;
        least_pages.fetch_add(chapter.pages.len().saturating_sub(1), Ordering::Relaxed);
        Ok(chapter)
    };
    // The longest chapter starts first, or the other cores would be left waiting for it.
    let mut positions = Vec::from_iter(0..index.chapters.len());
    positions.sort_by_key(|position| Reverse(index.chapters[*position].length()));
    let mut chapters: Vec<_> = positions.into_iter().par_bridge().map(|it| (it, set(it))).collect();
    chapters.sort_by_key(|(position, _)| *position);
    chapters.into_iter().map(|(_, chapter)| chapter).collect()
}

/// Puts all pages in order, and adds spare ones until they make whole sheets of paper.
///
/// A spare page goes before a game of two pages, if that makes them face each other. The rest go before the
/// back cover, or else at the end.
fn arrange(chapters: &[Chapter], set_chapters: &[ChapterPages], pages_per_sheet: usize) -> Vec<PageKind> {
    let filled = 1 + set_chapters.iter().map(|chapter| chapter.pages.len()).sum::<usize>();
    let mut spare = filled.next_multiple_of(pages_per_sheet) - filled;
    let mut pages = vec![PageKind::FrontCover];
    for (position, chapter) in chapters.iter().enumerate() {
        let length = set_chapters[position].pages.len();
        let starts_on_the_right = pages.len().is_multiple_of(2);
        let inserted = if chapter.is_back_cover {
            spare
        } else if chapter.is_game() && length == 2 && starts_on_the_right {
            spare.min(1)
        } else {
            0
        };
        pages.extend(std::iter::repeat_n(PageKind::Spare, inserted));
        spare -= inserted;
        pages.extend((0..length).map(|page| PageKind::Text { chapter: position, page }));
    }
    pages.extend(std::iter::repeat_n(PageKind::Spare, spare));
    pages
}

/// Returns the page of each heading, counted from 0.
fn heading_pages(pages: &[PageKind], chapters: &[ChapterPages]) -> Vec<usize> {
    let mut heading_pages = Vec::new();
    for (position, kind) in pages.iter().enumerate() {
        if let PageKind::Text { chapter, page } = *kind {
            let headings = chapters[chapter].pages[page].iter().filter(|row| row.is_heading).count();
            heading_pages.extend(std::iter::repeat_n(position, headings));
        }
    }
    heading_pages
}
