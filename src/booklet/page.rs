//! Paints one page of text, with its running head.

use std::sync::Arc;

use super::flow::Row;
use super::index::Index;
use super::look::Look;
use super::paginate::Fill;
use crate::diagnostic::Result;
use crate::frame::{Color, Frame, Link};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::text::{Align, Face, TextStyle};

pub struct Page {
    pub frame: Arc<Frame>,
    pub links: Vec<Link>,
}

impl Page {
    pub(super) fn new(frame: Frame) -> Self {
        Self { frame: frame.shared(), links: Vec::new() }
    }

    /// At `size`, which is `zoom` times its own.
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

/// The back cover, before its text: the credit stands where other pages have their running head.
pub fn back_cover(look: &Look) -> Frame {
    let design = look.design;
    let area = look.text_area;
    let mut frame = Frame::new(look.size.page);
    let style = TextStyle::new(Face::Sans, Mm::pt(7.5), design.theme.muted);
    let credit = design.fonts.line_within(&design.credit, style, area.width);
    credit.draw_level(&mut frame, area.point_at(0.5, 0.0).moved(Mm::ZERO, Mm(-6.3)), Align::Centre);
    frame
}

/// A page with nothing but its number and running head: the title on the left, the chapter on the right.
pub fn headed(look: &Look, number: usize, chapter: Option<&str>) -> Frame {
    let design = look.design;
    let area = look.text_area;
    let mut frame = Frame::new(look.size.page);
    let is_left = number.is_multiple_of(2);
    let (edge, inwards, align) =
        if is_left { (area.x, 1.0, Align::Left) } else { (area.right(), -1.0, Align::Right) };
    let at = Point::new(edge, area.y - Mm(6.3));
    let style = TextStyle::new(Face::SansBold, Mm::pt(9.0), design.theme.ink);
    design.fonts.line(&number.to_string(), style).draw_level(&mut frame, at, align);
    let head = chapter.unwrap_or(&design.title);
    look.write_label(
        &mut frame,
        &shortened(head),
        at.moved(Mm(7.5) * inwards, Mm::ZERO),
        align,
        area.width - Mm(8.0),
    );
    frame
}

/// No more of a heading than a running head can show at a readable size.
fn shortened(heading: &str) -> String {
    match heading.char_indices().nth(50) {
        Some((end, _)) => format!("{}…", heading[..end].trim_end()),
        None => heading.to_owned(),
    }
}

/// Paints `rows` in the text area of `frame`.
pub fn paint(look: &Look, index: &Index, rows: Vec<Row>, mut frame: Frame) -> Result<Page> {
    let area = look.text_area;
    let fill = Fill::of(&rows);
    let squeeze = fill.squeeze(area.height).min(1.0);
    let gap_factor = fill.gap_factor(area.height);
    let mut content = Row::default();
    let mut panels: Vec<(Rect, Color)> = Vec::new();
    let mut top = area.y;
    let mut on_panel = false;
    for (place, mut row) in rows.into_iter().enumerate() {
        if place > 0 {
            top += row.gap * gap_factor;
        } else if let Some(header) = &row.header {
            content.frame.place(header.clone(), area.top_left());
            top += header.size.height;
        }
        let taken = row.give() * squeeze;
        if let Some(strip) = row.strip.take() {
            let below = Point::new(Mm::ZERO, row.height());
            row.add(strip.draw(look.subject, taken), below);
        }
        let bottom = top + row.height();
        match (row.panel, panels.last_mut()) {
            (Some(_), Some((panel, _))) if on_panel => panel.height = bottom - panel.y,
            (Some((left, color)), _) => {
                panels.push((Rect::new(area.x + left, top, area.width - left, row.height()), color))
            }
            (None, _) => {}
        }
        on_panel = row.panel.is_some() && !row.ends_panel;
        content.add(row, Point::new(area.x, top));
        top = bottom;
    }
    for (panel, color) in panels {
        look.panel(&mut frame, panel, color);
    }
    frame.items.append(&mut content.frame.items);
    let links =
        content.links.iter().map(|(area, link)| Ok(Link { area: *area, target: index.target(link)? }));
    Ok(Page { links: links.collect::<Result<_>>()?, ..Page::new(frame) })
}
