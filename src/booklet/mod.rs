//! Typesets the rules booklet from Markdown.
//!
//! `markdown` reads the text into the chapters of a `manuscript`. `flow` sets a chapter as a column of rows,
//! `paginate` breaks the column into pages, `layout` puts all pages in order, and `page` paints them.

mod chapter;
mod cover;
mod flow;
mod index;
mod layout;
pub mod leaflet;
mod limits;
pub mod manuscript;
pub mod markdown;
mod page;
mod paginate;
mod score;
mod size;
mod style;
mod subject;

use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use self::index::HeadingIndex;
use self::layout::{Layout, PageKind};
use self::manuscript::Heading;
pub use self::page::Page;
pub use self::size::{BookletSize, SMALLEST_TEXT_AREA, SMALLEST_TYPE_BEFORE_ZOOM};
pub use self::style::{BookletStyle, draw_rule};
pub use self::subject::{Icon, Subject, Symbol, SymbolId, Vocabulary};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::{Bookmark, Frame};

pub struct Booklet {
    /// The pages in reading order. They always make whole sheets.
    pub pages: Vec<Page>,
    pub bookmarks: Vec<Bookmark>,
    pub warnings: Vec<Diagnostic>,
}

pub fn typeset(subject: &dyn Subject, size: BookletSize) -> Result<Booklet> {
    let words = &subject.design().words;
    let vocabulary = subject.vocabulary();
    let text_area = size.text_area(words.units)?;
    let style = BookletStyle::new(
        subject,
        &vocabulary,
        size.before_zoom(),
        text_area,
        size.type_scale(),
        size.smallest_type(),
    );
    let sources = normalised_sources(subject);
    let (chapters, mut warnings) = markdown::read(&sources, &vocabulary, words.game_code())?;
    limits::refuse_too_many_figures(&chapters)?;

    let mut index = HeadingIndex::of(&chapters)?;
    let mut layout = Layout::settle(&style, &mut index)?;
    for chapter in &mut layout.chapters {
        warnings.append(&mut chapter.warnings);
    }
    let pages = paint_pages(&style, &index, layout)?;
    let pages: Vec<_> = pages.into_iter().map(|page| page.enlarged(size.page, size.zoom())).collect();
    warnings.extend(subject.misprints(size));
    warnings.extend(limits::warn_if_too_thick(pages.len()));
    Ok(Booklet { pages, bookmarks: index.bookmarks(), warnings })
}

/// Returns the subject's Markdown with its accents composed. Text pasted on macOS may hold й or ë as a letter
/// and a mark, which the hyphenation patterns would not match.
fn normalised_sources(subject: &dyn Subject) -> Vec<Source> {
    let mut sources = subject.sources();
    for source in &mut sources {
        if !is_nfc(&source.text) {
            source.text = source.text.nfc().collect();
        }
    }
    sources
}

fn paint_pages(style: &BookletStyle, index: &HeadingIndex, layout: Layout) -> Result<Vec<Page>> {
    let chapters = index.chapters;
    let pages = layout.into_pages();
    let last_number = pages.len();
    collect_in_order(pages.into_par_iter().enumerate().map(|(position, (kind, rows))| {
        let number = position + 1;
        match kind {
            PageKind::FrontCover => Ok(Page::new(style.subject.front_cover(style))),
            PageKind::Spare if style.subject.is_plain() => Ok(Page::new(Frame::new(style.size.page))),
            PageKind::Spare => {
                let mut frame = page::with_running_head(style, number, None);
                score::draw_page(style, &mut frame);
                Ok(Page::new(frame))
            }
            PageKind::Text { chapter, .. } if chapters[chapter].is_back_cover && number == last_number => {
                page::paint(style, index, rows, page::back_cover(style))
            }
            PageKind::Text { chapter, page } => {
                // A chapter's first page shows its title already.
                let title = if page == 0 { None } else { chapters[chapter].title().map(Heading::plain_text) };
                page::paint(style, index, rows, page::with_running_head(style, number, title.as_deref()))
            }
        }
    }))
}

/// Collects the results of parallel work. If several fail, it returns the error of the earliest, so that the
/// message does not depend on which thread was faster.
fn collect_in_order<T: Send>(results: impl IndexedParallelIterator<Item = Result<T>>) -> Result<Vec<T>> {
    // Chapters and pages differ widely in cost, so threads take them one at a time.
    let results: Vec<_> = results.with_max_len(1).collect();
    results.into_iter().collect()
}
