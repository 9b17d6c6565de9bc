//! One chapter by itself, in columns, on as few loose pages as it reads well on.

use super::index::Index;
use super::look::Look;
use super::size::SMALLEST_TEXT_AREA;
use super::{BookletSize, Galley, Subject, composed, markdown, page};
use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size};

/// The two sides of one sheet.
const PAGES: usize = 2;
const GUTTER: Mm = Mm(7.0);
const BELOW_HEAD: Mm = Mm(4.5);
/// The sizes of the running text that are tried, against the booklet's, until it fits.
const SIZES: [f64; 4] = [1.0, 0.96, 0.92, 0.88];

/// Pages of the size of `room`. The subject's cover heads each, in place of the chapter's title.
pub fn leaflet(subject: &dyn Subject, room: Size) -> Result<Vec<Frame>> {
    let vocabulary = subject.vocabulary();
    let design = subject.design();
    let sources: Vec<_> = subject.sources().into_iter().map(composed).collect();
    // The booklet has the same text, and gives the warnings.
    let (mut chapters, _) = markdown::read(&sources, &vocabulary, design.words.code())?;
    let title = usize::from(chapters[0].title().is_some());
    chapters[0].blocks.drain(..title);
    let index = Index::of(&chapters)?;

    let whole = BookletSize {
        page: room,
        unprintable: Mm::ZERO,
        bleed: Mm::ZERO,
        safe: Mm::ZERO,
        large_print: design.large_print,
    };
    let (size, zoom) = whole.before_zoom();
    let scale = if design.large_print { whole.scale() } else { 1.0 };
    let mut look = Look::new(subject, &vocabulary, size, size.page.rect(), scale);
    let head = subject.front_cover(&look).shared();
    let across = if (SMALLEST_TEXT_AREA.width * 2.0 + GUTTER).fits(size.page.width) { 2 } else { 1 };
    let pitch = (size.page.width + GUTTER) / across as f64;
    let top = head.size.height + BELOW_HEAD;
    look.text_area = Rect::new(Mm::ZERO, top, pitch - GUTTER, size.page.height - top);

    let set = |factor| Galley::set(&look.tightened(factor), &index, &chapters[0]);
    let fits =
        |galley: &Result<Galley>| galley.as_ref().is_ok_and(|galley| galley.pages.len() <= PAGES * across);
    let galley = SIZES.into_iter().map(set).find(fits).unwrap_or_else(|| set(1.0))?;

    let mut pages: Vec<Frame> = Vec::new();
    for (place, rows) in galley.pages.into_iter().enumerate() {
        if place % across == 0 {
            pages.push(Frame::new(size.page));
            pages[place / across].place(head.clone(), Point::ORIGIN);
        }
        let column = page::paint(&look, &index, rows, Frame::default())?.frame;
        pages[place / across].place(column, Point::new(pitch * (place % across) as f64, Mm::ZERO));
    }
    Ok(pages.into_iter().map(|page| page.scaled(zoom)).collect())
}
