//! Sets a single chapter as a leaflet: loose pages with columns, on one sheet if it fits.

use super::chapter::ChapterPages;
use super::index::HeadingIndex;
use super::size::SMALLEST_TEXT_AREA;
use super::style::BookletStyle;
use super::{BookletSize, Subject, markdown, normalised_sources, page};
use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size};

/// A leaflet should fit on the two sides of one sheet.
const PAGES: usize = 2;
const GUTTER: Mm = Mm(7.0);
const BELOW_HEAD: Mm = Mm(4.5);
/// The factors by which the running text is scaled, one after another, until it fits.
const TEXT_SCALES: [f64; 4] = [1.0, 0.96, 0.92, 0.88];

/// Sets the subject's first chapter on pages of size `room`. The subject's cover heads each page, in place of
/// the chapter's title.
pub fn leaflet(subject: &dyn Subject, room: Size) -> Result<Vec<Frame>> {
    let vocabulary = subject.vocabulary();
    let design = subject.design();
    let sources = normalised_sources(subject);
    // The warnings are dropped because the booklet has the same text, and gives them.
    let (mut chapters, _) = markdown::read(&sources, &vocabulary, design.words.code())?;
    if chapters[0].title().is_some() {
        chapters[0].blocks.remove(0);
    }
    let index = HeadingIndex::of(&chapters)?;

    let printed_size = BookletSize {
        page: room,
        unprintable: Mm::ZERO,
        bleed: Mm::ZERO,
        safe: Mm::ZERO,
        large_print: design.large_print,
    };
    let size = printed_size.before_zoom();
    let scale = if design.large_print { printed_size.type_scale() } else { 1.0 };
    let mut style = BookletStyle::new(subject, &vocabulary, size, size.page.rect(), scale);
    let head = subject.front_cover(&style).shared();
    let has_two_columns = (SMALLEST_TEXT_AREA.width * 2.0 + GUTTER).fits(size.page.width);
    let columns_per_page = if has_two_columns { 2 } else { 1 };
    let pitch = (size.page.width + GUTTER) / columns_per_page as f64;
    let top = head.size.height + BELOW_HEAD;
    // Each column is set as if it were a page of the booklet.
    style.text_area = Rect::new(Mm::ZERO, top, pitch - GUTTER, size.page.height - top);
    let columns = set_to_fit(&style, &index, PAGES * columns_per_page)?.pages;

    let mut pages: Vec<Frame> = Vec::new();
    for (position, rows) in columns.into_iter().enumerate() {
        let page = position / columns_per_page;
        let column = position % columns_per_page;
        if column == 0 {
            pages.push(Frame::new(size.page));
            pages[page].place(head.clone(), Point::ORIGIN);
        }
        let text = page::paint(&style, &index, rows, Frame::default())?.frame;
        pages[page].place(text, Point::new(pitch * column as f64, Mm::ZERO));
    }
    Ok(pages.into_iter().map(|page| page.scaled(printed_size.zoom())).collect())
}

/// Sets the first chapter in the largest type that fits `most_columns`, or at full size if none does.
fn set_to_fit(style: &BookletStyle, index: &HeadingIndex, most_columns: usize) -> Result<ChapterPages> {
    let set = |factor| ChapterPages::set(&style.with_smaller_text(factor), index, 0);
    for factor in TEXT_SCALES {
        if let Ok(chapter) = set(factor)
            && chapter.pages.len() <= most_columns
        {
            return Ok(chapter);
        }
    }
    set(1.0)
}
