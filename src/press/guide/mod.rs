//! Draws the page that explains a build: the guide for printing at home, or the job ticket for a shop.
//!
//! Both are made from the imposed pieces, so their counts and pictures match the files. Their sections are
//! set in a column, which is then scaled to the paper.

mod board_pictures;
mod board_steps;
mod card_pictures;
mod card_steps;
mod face_pictures;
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
mod ticket_files;
mod ticket_pictures;
mod virtual_table;

use std::sync::Arc;

use self::sections::Column;
use super::impose::{Form, Imposed, Leaf, Page, Printout};
use super::job::Job;
use super::marks;
use super::plan::{Home, Layout, Plan, Shop, Sides, Target};
use crate::design::{Design, LARGE_PRINT};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::text::{Align, Face, TextStyle};

/// The width that the page is designed at; other papers scale it.
const DESIGN_WIDTH: Mm = Mm(196.0);
const LARGEST_SCALE: f64 = 1.45;
/// The widest column that large print is set in, before it is scaled up.
const WIDEST_LARGE_PRINT: Mm = Mm(135.0);
/// The sections cannot be set in a narrower column than this.
const NARROWEST_COLUMN: Mm = Mm(110.0);
/// The least space between two sections.
const LEAST_GAP: Mm = Mm(2.2);
const WIDEST_GAP: Mm = Mm(9.0);
const FOOTER: Mm = Mm(6.0);

/// Draws the guide or the ticket, whose own layout is `layout`, about the other `pieces`.
pub fn guide(job: &Job, plan: &Plan, layout: &Arc<Layout>, pieces: &[Imposed]) -> Imposed {
    let printable = plan.sheet.printable().grown(Mm(-0.1));
    let room = Rect { height: printable.height - FOOTER, ..printable };
    let composer = Composer { job, plan, pieces, printable, room };
    let home = match &plan.target {
        Target::Shop(shop) => return Imposed::new(layout, plan.sheet.size, composer.for_shop(shop)),
        Target::Home(home) => home,
    };
    let has_two_editions = plan.is_complete && pieces.iter().any(|piece| piece.two_sided.is_some());
    Imposed {
        two_sided: has_two_editions.then(|| composer.at_home(home, Sides::Two)),
        ..Imposed::new(layout, plan.sheet.size, composer.at_home(home, home.sides()))
    }
}

/// Sets the sections on pages.
struct Composer<'a> {
    job: &'a Job,
    plan: &'a Plan,
    pieces: &'a [Imposed],
    printable: Rect,
    /// The part of a page above its footer.
    room: Rect,
}

impl Composer<'_> {
    fn column(&self, width: Mm, is_narrow: bool) -> Column<'_> {
        Column { design: &self.job.design, job: self.job, width, is_narrow }
    }

    /// The edition of the guide for a printer of these `sides`.
    fn at_home(&self, home: &Home, sides: Sides) -> Form {
        let Self { plan, pieces, printable, room, .. } = *self;
        let design = &*self.job.design;
        let ruler_room = printable.width * 0.6;
        let ruler = marks::ruler_length(design, ruler_room);
        let sections = |column: Column, own_sheets| {
            let printouts = &Printout::list(plan, pieces, sides, own_sheets);
            let sets = &card_steps::printed_sets(printouts);
            home::Guide { column: &column, plan, home, pieces, printouts, sets, sides, own_sheets, ruler }
                .sections()
        };
        let mut pages = vec![Frame::new(plan.sheet.size)];
        if design.large_print {
            let scale = (LARGE_PRINT / sections::TEXT_SIZE * 1.002).max(room.width / WIDEST_LARGE_PRINT);
            let scale = scale.min(room.width / NARROWEST_COLUMN);
            // The guide counts its own sheets too, so it is set again once their number is known.
            for _ in 0..3 {
                let blocks = sections(self.column(room.width / scale, true), pages.len());
                pages = flow(plan.sheet.size, room, scale, blocks);
            }
            for page in &mut pages {
                large_ruler(page, design, printable, ruler);
            }
        } else {
            stack(&mut pages[0], room, |width| sections(self.column(width, false), 1));
            footer(&mut pages[0], design, printable, Some(marks::ruler(design, ruler_room)));
        }
        Form::Sheets(pages.into_iter().map(|page| Leaf::one_sided(Page::new(page))).collect())
    }

    fn for_shop(&self, shop: &Shop) -> Form {
        let printouts = Printout::list(self.plan, self.pieces, Sides::Two, 1);
        let sections = |width| {
            let column = &self.column(width, false);
            if shop.vendor.is_virtual_table() {
                virtual_table::sections(column, shop, self.pieces)
            } else {
                ticket::Ticket { column, plan: self.plan, shop, pieces: self.pieces, printouts: &printouts }
                    .sections()
            }
        };
        let paper = self.plan.sheet.size;
        let mut pages = vec![Frame::new(paper)];
        // Each set adds a row and a drawing, which would shrink one page until nobody could read it.
        if self.plan.sets().count() > 1 {
            let scale = usual_scale(self.room);
            pages = flow(paper, self.room, scale, sections(self.room.width / scale));
        } else {
            stack(&mut pages[0], self.room, sections);
        }
        for page in &mut pages {
            footer(page, &self.job.design, self.printable, None);
        }
        Form::Pages(pages.into_iter().map(Page::new).collect(), Vec::new())
    }
}

fn usual_scale(room: Rect) -> f64 {
    (room.width / DESIGN_WIDTH).min(LARGEST_SCALE)
}

/// Sets `blocks` one below the other at a fixed scale, on as many pages as it takes.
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
        top += (block.size.height + LEAST_GAP) * scale;
        pages.last_mut().expect("the first block starts a page").group(block, place, None);
    }
    pages
}

/// Stacks sections in `room`, at the largest scale at which they fit. `sections` sets them at a given width.
fn stack(frame: &mut Frame, room: Rect, sections: impl Fn(Mm) -> Vec<Frame>) {
    let mut scale = usual_scale(room);
    let (sections, spare) = loop {
        let sections = sections(room.width / scale);
        let height: Mm = sections.iter().map(|section| section.size.height).sum();
        let needed = height + LEAST_GAP * sections.len() as f64;
        if needed.fits(room.height / scale) || scale < 0.05 {
            break (sections, room.height / scale - height);
        }
        // A smaller scale also makes the column wider and so shorter, hence the square root.
        scale *= (room.height / scale / needed).sqrt().min(0.985);
    };
    let gap = (spare / sections.len() as f64).min(WIDEST_GAP);
    let mut top = Mm::ZERO;
    for mut section in sections {
        lines::keep_printable(&mut section, scale);
        let at = Point::new(Mm::ZERO, top).translation();
        top += section.size.height + gap;
        frame.group(section, room.top_left().translation() * Transform::scale(scale) * at, None);
    }
}

/// Draws the credit, and any ruler. With a ruler, the first page printed already shows a wrong scale.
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

/// Draws the footer for large print: a bare ruler, with its length beside it.
fn large_ruler(frame: &mut Frame, design: &Design, printable: Rect, length: Mm) {
    let foot = printable.point_at(0.0, 1.0).moved(Mm::ZERO, Mm(-0.3));
    let ruler = marks::bare_ruler(design, length);
    let style = TextStyle::new(Face::Sans, LARGE_PRINT, design.theme.ink);
    let caption =
        design.fonts.line_within(&design.words.length(length), style, printable.width - length - Mm(3.0));
    caption.draw(frame, foot.moved(length + Mm(2.5), Mm::ZERO), Align::Left);
    frame.place(ruler, foot.moved(Mm::ZERO, -marks::BAND));
}
