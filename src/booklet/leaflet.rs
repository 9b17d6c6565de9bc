//! Sets a single chapter as a leaflet: loose pages with columns, under a band that takes the title's place.

use super::chapter::ChapterPages;
use super::index::HeadingIndex;
use super::style::BookletStyle;
use super::{BookletSize, Subject, markdown, normalised_sources, page};
use crate::diagnostic::{Result, Source};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size};

/// Keeps the ends of lines out of the margins, and off the very edge of a shop's sheet.
const INSET: Mm = Mm(0.4);
const GUTTER: Mm = Mm(7.0);
const BELOW_HEAD: Mm = Mm(4.5);
/// The factors by which the running text is scaled, one after another, until it fits.
const TEXT_SCALES: [f64; 4] = [1.0, 0.96, 0.92, 0.88];

/// How a leaflet is set. Its pages are set small and then enlarged, and all lengths are of the small page.
pub struct Format {
    /// How many pages the text should fit on. It takes more if even the smallest type does not help.
    pub pages: usize,
    /// The pages are enlarged as far as the printable area holds this size. They are never reduced.
    pub room: Size,
    /// A page has two columns if each can be this wide.
    pub narrowest_column: Mm,
    /// The size of the type, as a share of the booklet's. Large print has its own.
    pub type_scale: f64,
    /// No text is scaled below this size.
    pub smallest_type: Mm,
}

/// Cuts the chapter with this `{#name}` out of a booklet's text, if it has one. The other lines are emptied
/// rather than removed, so that an error still has the right line number.
pub fn chapter(booklet: &Source, name: &str) -> Option<Source> {
    let attribute = format!("{{#{name}");
    let mut text = String::new();
    let mut is_inside = false;
    for line in booklet.text.lines() {
        if line.starts_with("# ") || line.trim() == "::back-cover" {
            is_inside = line.split_once(&attribute).is_some_and(|(_, rest)| rest.starts_with([' ', '}']));
        }
        text.extend([if is_inside { line } else { "" }, "\n"]);
    }
    (!text.trim().is_empty()).then(|| Source { path: booklet.path.clone(), text })
}

/// Sets the subject's first chapter in the `printable` part of pages of size `paper`.
pub fn typeset(subject: &dyn Subject, format: &Format, paper: Size, printable: Rect) -> Result<Vec<Frame>> {
    let room = printable.grown(-INSET);
    let zoom = format.room.scale_to_fit(room.size()).max(1.0);
    let on_paper = |page: Frame| {
        let mut frame = Frame::new(paper);
        frame.place(page.scaled(zoom), room.top_left());
        frame
    };
    Ok(pages(subject, format, room.size().scaled(1.0 / zoom))?.into_iter().map(on_paper).collect())
}

/// Sets pages of size `room`. The subject's cover heads each, in place of the chapter's title.
fn pages(subject: &dyn Subject, format: &Format, room: Size) -> Result<Vec<Frame>> {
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
    let scale = if design.large_print { printed_size.type_scale() } else { format.type_scale };
    let smallest_type = size.smallest_type().max(format.smallest_type);
    let mut style = BookletStyle::new(subject, &vocabulary, size, size.page.rect(), scale, smallest_type);
    let head = subject.front_cover(&style).shared();
    let gutter = GUTTER * scale;
    let has_two_columns = (format.narrowest_column * 2.0 + gutter).fits(size.page.width);
    let columns_per_page = if has_two_columns { 2 } else { 1 };
    let pitch = (size.page.width + gutter) / columns_per_page as f64;
    let top = head.size.height + BELOW_HEAD;
    // Each column is set as if it were a page of the booklet.
    style.text_area = Rect::new(Mm::ZERO, top, pitch - gutter, size.page.height - top);
    let columns = set_to_fit(&style, &index, format.pages * columns_per_page)?.pages;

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
