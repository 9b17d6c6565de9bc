//! One page about this very build: the guide for printing at home, or the ticket for a shop.

mod card_pictures;
mod field_pictures;
mod home;
mod lines;
mod print_pictures;
mod sections;
pub mod sketch;
mod ticket;

use super::impose::{Form, Imposed, Leaf, Page, Printout};
use super::job::{Job, Piece};
use super::marks;
use super::plan::{Plan, Target};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Transform};
use crate::text::{Align, Face, TextStyle};

/// The width that the page is designed at; other papers scale it.
const DESIGN_WIDTH: Mm = Mm(196.0);
const LARGEST_SCALE: f64 = 1.45;
const GAPS: std::ops::Range<Mm> = Mm(3.0)..Mm(9.0);
const FOOTER: Mm = Mm(6.0);

/// Tells of `pieces`, which are all the others.
pub fn guide(job: &Job, plan: &Plan, pieces: &[Imposed]) -> Imposed {
    // It is one page, and comes first.
    let printouts = Printout::list(plan, pieces, 1);
    let (design, sheet, samples) = (&*job.design, plan.sheet, job.deck.art.samples());
    let printable = sheet.printable().grown(Mm(-0.1));
    let room = Rect { height: printable.height - FOOTER, ..printable };
    let ruler_room = printable.width * 0.6;
    let mut frame = Frame::new(sheet.size);
    stack(&mut frame, room, |width| {
        let column = sections::Column { design, job, samples: &samples, width };
        match &plan.target {
            Target::Home(home) => {
                home::sections(&column, plan, home, &printouts, marks::ruler_length(ruler_room))
            }
            Target::Shop(shop) => ticket::sections(&column, plan, shop, &printouts),
        }
    });
    footer(&mut frame, design, printable, plan.target.home().map(|_| marks::ruler(design, ruler_room)));
    let form = match plan.target {
        Target::Home(_) => Form::Sheets(vec![Leaf::one_sided(Page::new(frame))]),
        Target::Shop(_) => Form::Pages(vec![Page::new(frame)], Vec::new()),
    };
    Imposed { piece: Piece::Guide, trim: sheet.size, form, extra: None }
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
