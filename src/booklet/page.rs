//! Paints a page: its running head, its panels and its rows of text.

use std::sync::Arc;

use super::flow::Row;
use super::index::HeadingIndex;
use super::paginate::PageFill;
use super::style::BookletStyle;
use crate::diagnostic::Result;
use crate::frame::{Color, Frame, Link};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::text::{Align, Face, TextStyle};

/// How far the middle of the running head lies above the text area.
const HEAD_ABOVE_TEXT: Mm = Mm(6.3);
/// A running head of more characters than this would have to be set too small to read.
const LONGEST_HEAD: usize = 50;

pub struct Page {
    pub frame: Arc<Frame>,
    pub links: Vec<Link>,
}

impl Page {
    pub(super) fn new(frame: Frame) -> Self {
        Self { frame: frame.shared(), links: Vec::new() }
    }

    /// Enlarges the page and its links `zoom` times, which brings it to `size`.
    pub(super) fn enlarged(self, size: Size, zoom: f64) -> Self {
        if zoom == 1.0 {
            return self;
        }
        let mut frame = Frame::new(size);
        let scale = Transform::scale(zoom);
        frame.group(self.frame, scale, None);
        let links = self.links.into_iter().map(|link| Link { area: link.area.transformed(scale), ..link });
        Self { links: links.collect(), ..Self::new(frame) }
    }
}

/// Returns the back cover before its text is added. The credit stands in place of a running head.
pub fn back_cover(booklet: &BookletStyle) -> Frame {
    let design = booklet.design;
    let area = booklet.text_area;
    let mut frame = Frame::new(booklet.size.page);
    let style = TextStyle::new(Face::Sans, Mm::pt(7.5), design.theme.muted);
    let credit = design.fonts.line_within(&design.credit, style, area.width);
    credit.draw_centred_on(
        &mut frame,
        area.point_at(0.5, 0.0).moved(Mm::ZERO, -HEAD_ABOVE_TEXT),
        Align::Centre,
    );
    frame
}

/// Returns a page with only its number and running head, at the outer edge. The head names `chapter`, or else
/// the game.
pub fn with_running_head(booklet: &BookletStyle, number: usize, chapter: Option<&str>) -> Frame {
    const HEAD_INDENT: Mm = Mm(7.5);
    let design = booklet.design;
    let area = booklet.text_area;
    let mut frame = Frame::new(booklet.size.page);
    let is_left_page = number.is_multiple_of(2);
    let outer_edge = if is_left_page { area.x } else { area.right() };
    let align = if is_left_page { Align::Left } else { Align::Right };
    let number_at = Point::new(outer_edge, area.y - HEAD_ABOVE_TEXT);
    let style = TextStyle::new(Face::SansBold, Mm::pt(9.0), design.theme.ink);
    design.fonts.line(&number.to_string(), style).draw_centred_on(&mut frame, number_at, align);

    let head = shortened(chapter.unwrap_or(&design.title));
    let head_at = number_at.moved(if is_left_page { HEAD_INDENT } else { -HEAD_INDENT }, Mm::ZERO);
    booklet.write_label(&mut frame, &head, head_at, align, area.width - Mm(8.0));
    frame
}

fn shortened(heading: &str) -> String {
    match heading.char_indices().nth(LONGEST_HEAD) {
        Some((end, _)) => format!("{}…", heading[..end].trim_end()),
        None => heading.to_owned(),
    }
}

/// Paints `rows` in the text area of `frame`. Gaps stretch, or gaps and figures shrink, to fill the page.
pub fn paint(booklet: &BookletStyle, index: &HeadingIndex, rows: Vec<Row>, mut frame: Frame) -> Result<Page> {
    let area = booklet.text_area;
    let fill = PageFill::of(&rows);
    let shrink_ratio = fill.shrink_ratio(area.height).min(1.0);
    let gap_factor = fill.gap_factor(area.height);
    let mut content = Row::default();
    let mut panels: Vec<(Rect, Color)> = Vec::new();
    let mut top = area.y;
    let mut is_panel_open = false;
    for (position, mut row) in rows.into_iter().enumerate() {
        if position > 0 {
            top += row.gap * gap_factor;
        } else if let Some(header) = &row.header {
            content.frame.place(header.clone(), area.top_left());
            top += header.size.height;
        }
        if let Some(figures) = row.figures.take() {
            let shrinkage = figures.shrinkability() * shrink_ratio;
            let below_frame = Point::new(Mm::ZERO, row.height());
            row.add(figures.draw(booklet.subject, shrinkage), below_frame);
        }
        let bottom = top + row.height();
        if let Some(tint) = row.panel {
            if is_panel_open && let Some((panel, _)) = panels.last_mut() {
                panel.height = bottom - panel.y;
            } else {
                let panel = Rect::new(area.x + tint.left, top, area.width - tint.left, row.height());
                panels.push((panel, tint.color));
            }
        }
        is_panel_open = row.panel.is_some() && !row.ends_panel;
        content.add(row, Point::new(area.x, top));
        top = bottom;
    }

    for (panel, color) in panels {
        booklet.panel(&mut frame, panel, color);
    }
    frame.items.append(&mut content.frame.items);
    let mut page = Page::new(frame);
    for (area, destination) in content.links {
        page.links.push(Link { area, target: index.target(&destination)? });
    }
    Ok(page)
}
