//! One page about this very build: the guide for printing at home, or the ticket for a shop.

mod card_pictures;
mod field_pictures;
mod home;
mod lines;
mod print_pictures;
mod sections;
mod sketch;
mod ticket;

use super::{Artwork, Page, marks};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Transform};
use crate::plan::{Plan, Printout};
use crate::text::{Align, Face, TextStyle};

/// The width that the page is designed at; other papers scale it.
const DESIGN_WIDTH: Mm = Mm(196.0);
const LARGEST_SCALE: f64 = 1.45;
const GAPS: std::ops::Range<Mm> = Mm(3.0)..Mm(9.0);
const FOOTER: Mm = Mm(6.0);

pub fn guide(art: &Artwork, plan: &Plan, printouts: &[Printout]) -> Page {
    let sheet = plan.settings.sheet();
    let printable = sheet.printable().grown(Mm(-0.1));
    let room = Rect { height: printable.height - FOOTER, ..printable };
    let ruler_room = printable.width * 0.6;
    let mut frame = Frame::new(sheet.size);
    stack(&mut frame, room, |width| {
        let column = sections::Column { art, width };
        match (&plan.home, &plan.settings.vendor) {
            (Some(home), _) => {
                home::sections(&column, &plan.settings, home, printouts, marks::ruler_length(ruler_room))
            }
            (None, Some(vendor)) => ticket::sections(&column, &plan.settings, vendor, printouts),
            (None, None) => Vec::new(),
        }
    });
    footer(&mut frame, art, printable, plan.home.as_ref().map(|_| marks::ruler(art, ruler_room)));
    Page::new(frame)
}

/// Stacks sections in `room`, at the largest scale at which they fit.
/// `sections` gets the width to fill.
fn stack(frame: &mut Frame, room: Rect, sections: impl Fn(Mm) -> Vec<Frame>) {
    let mut scale = (room.width / DESIGN_WIDTH).min(LARGEST_SCALE);
    let (sections, spare) = loop {
        let sections = sections(room.width / scale);
        let height: Mm = sections.iter().map(|section| section.size.height).sum();
        let needed = height + GAPS.start * sections.len() as f64;
        if needed.fits(room.height / scale) || scale < 0.05 {
            break (sections, room.height / scale - height);
        }
        // A wider column is shorter too, so half the shortfall is a good next try.
        scale *= (room.height / scale / needed).sqrt().min(0.985);
    };
    let gap = (spare / sections.len() as f64).min(GAPS.end);
    let mut top = Mm::ZERO;
    for mut section in sections {
        lines::keep_printable(&mut section, scale);
        let at = Point::new(Mm::ZERO, top).translation();
        top += section.size.height + gap;
        frame.group(section, room.top_left().translation() * Transform::scale(scale) * at, None);
    }
}

/// The credit, and at home a ruler, so that the first page printed already shows a wrong scale.
fn footer(frame: &mut Frame, art: &Artwork, printable: Rect, ruler: Option<Frame>) {
    let mut room = printable.width;
    if let Some(ruler) = ruler {
        room -= ruler.size.width + Mm(3.0);
        let at = printable.point_at(1.0, 1.0).moved(-ruler.size.width, -ruler.size.height);
        frame.place(ruler, at);
    }
    let style = TextStyle::new(Face::Sans, Mm::pt(7.0), art.theme.muted);
    let credit = art.fonts.line_within(art.words.text("common.credit"), style, room);
    credit.draw(frame, printable.point_at(0.0, 1.0).moved(Mm(0.2), Mm(-0.8)), Align::Left);
}
