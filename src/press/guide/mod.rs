//! A page about this very build: the guide for printing at home, or the ticket for a shop.

mod card_pictures;
mod face_pictures;
mod field_pictures;
mod home;
mod lines;
mod machine;
mod needs;
mod print_pictures;
mod printing;
mod sections;
pub mod sketch;
mod thumbnail;
mod ticket;
mod ticket_pictures;
mod virtual_table;

use super::impose::{Faces, Form, Imposed, Leaf, Page, Printout};
use super::job::{Job, Piece};
use super::marks;
use super::plan::{Home, Plan, Sides, Target};
use crate::design::{Design, LARGE_PRINT};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::text::{Align, Face, TextStyle};

/// The width that the page is designed at; other papers scale it.
const DESIGN_WIDTH: Mm = Mm(196.0);
const LARGEST_SCALE: f64 = 1.45;
/// Large print is designed no wider than the first, and cannot be set narrower than the second.
const NARROW_WIDTH: Mm = Mm(135.0);
const NARROWEST: Mm = Mm(110.0);
const GAPS: std::ops::Range<Mm> = Mm(2.2)..Mm(9.0);
const FOOTER: Mm = Mm(6.0);

/// Tells of `pieces`, which are all the others.
pub fn guide(job: &Job, plan: &Plan, pieces: &[Imposed], faces: &Faces) -> Imposed {
    let form = |sides| form(job, plan, pieces, faces, sides);
    let has_two_editions = plan.pieces.are_all && pieces.iter().any(|piece| piece.two_sided.is_some());
    Imposed {
        two_sided: has_two_editions.then(|| form(Sides::Two)),
        ..Imposed::new(Piece::Guide, plan.sheet.size, form(plan.sides()))
    }
}

fn form(job: &Job, plan: &Plan, pieces: &[Imposed], faces: &Faces, sides: Sides) -> Form {
    let design = &*job.design;
    let sheet = plan.sheet;
    let samples = job.deck.art.samples();
    let printable = sheet.printable().grown(Mm(-0.1));
    let room = Rect { height: printable.height - FOOTER, ..printable };
    let column = |width, is_narrow| sections::Column { design, job, samples: &samples, width, is_narrow };
    let ruler_room = printable.width * 0.6;
    let at_home = |home: &Home, column: sections::Column, own_sheets| {
        home::Guide {
            column: &column,
            plan,
            home,
            pieces,
            sides,
            own_sheets,
            ruler: marks::ruler_length(design, ruler_room),
        }
        .sections()
    };
    let one_sided = |frame| Leaf::one_sided(Page::new(frame));
    let mut frame = Frame::new(sheet.size);
    match &plan.target {
        Target::Home(home) if design.large_print => {
            let scale = (LARGE_PRINT / sections::TEXT_SIZE * 1.002).max(room.width / NARROW_WIDTH);
            let scale = scale.min(room.width / NARROWEST);
            let set = |own_sheets| {
                flow(sheet.size, room, scale, at_home(home, column(room.width / scale, true), own_sheets))
            };
            // It counts its own sheets among those that the kit takes.
            let mut pages = set(1);
            for _ in 0..2 {
                pages = set(pages.len());
            }
            for page in &mut pages {
                large_ruler(page, design, printable, marks::ruler_length(design, ruler_room))
            }
            Form::Sheets(pages.into_iter().map(one_sided).collect())
        }
        Target::Home(home) => {
            stack(&mut frame, room, |width| at_home(home, column(width, false), 1));
            footer(&mut frame, design, printable, Some(marks::ruler(design, ruler_room)));
            Form::Sheets(vec![one_sided(frame)])
        }
        Target::Shop(shop) => {
            let printouts = Printout::list(plan, pieces, sides, 1);
            stack(&mut frame, room, |width| {
                if shop.vendor.is_virtual_table() {
                    virtual_table::sections(&column(width, false), shop, faces)
                } else {
                    ticket::sections(&column(width, false), plan, shop, &printouts, faces)
                }
            });
            footer(&mut frame, design, printable, None);
            Form::Pages(vec![Page::new(frame)], Vec::new())
        }
    }
}

/// Fills as many pages as it takes.
fn flow(paper: Size, room: Rect, scale: f64, blocks: Vec<Frame>) -> Vec<Frame> {
    let mut pages = Vec::new();
    let mut top = room.bottom();
    for mut block in blocks {
        // Only tiny paper has no room for a whole block.
        let scale = scale.min(room.height / block.size.height);
        if !(top + block.size.height * scale).fits(room.bottom()) {
            pages.push(Frame::new(paper));
            top = room.y;
        }
        lines::keep_printable(&mut block, scale);
        let place = Point::new(room.x, top).translation() * Transform::scale(scale);
        top += (block.size.height + GAPS.start) * scale;
        pages.last_mut().expect("the first block starts a page").group(block, place, None);
    }
    pages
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
fn footer(frame: &mut Frame, design: &Design, printable: Rect, ruler: Option<Frame>) {
    let mut room = printable.width;
    if let Some(ruler) = ruler {
        room -= ruler.size.width + Mm(3.0);
        let at = printable.point_at(1.0, 1.0).moved(-ruler.size.width, -ruler.size.height);
        frame.place(ruler, at);
    }
    let style = TextStyle::new(Face::Sans, Mm::pt(7.0), design.theme.muted);
    let credit = design.fonts.line_within(&design.credit, style, room);
    credit.draw(frame, printable.point_at(0.0, 1.0).moved(Mm(0.2), Mm(-0.8)), Align::Left);
}

fn large_ruler(frame: &mut Frame, design: &Design, printable: Rect, length: Mm) {
    let foot = printable.point_at(0.0, 1.0).moved(Mm::ZERO, Mm(-0.3));
    let ruler = marks::bare_ruler(design, length);
    let style = TextStyle::new(Face::Sans, LARGE_PRINT, design.theme.ink);
    let caption =
        design.fonts.line_within(&design.words.length(length), style, printable.width - length - Mm(3.0));
    caption.draw(frame, foot.moved(length + Mm(2.5), Mm::ZERO), Align::Left);
    frame.place(ruler, foot.moved(Mm::ZERO, -marks::BAND));
}
