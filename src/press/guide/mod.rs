//! Draws the pages that explain a build: the guide for printing at home, or the job ticket for a shop.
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
mod parts;
mod print_pictures;
mod printing;
mod reprinting;
mod sections;
pub mod sketch;
mod thumbnail;
mod ticket;
mod ticket_files;
mod ticket_orders;
mod ticket_pictures;
mod virtual_table;

use std::sync::Arc;

use rayon::prelude::*;

use self::home::Edition;
pub use self::parts::size_in_words;
use self::sections::{Column, TEXT_SIZE};
use super::impose::{Form, Imposed, Leaf, Page, Printout};
use super::job::Job;
use super::marks;
use super::plan::{Home, HomeMethod, Layout, Plan, Shop, Sides, Target};
use crate::design::{Design, LARGE_PRINT};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::text::{Align, Face, TextStyle};

/// The width that the page is designed at. Wider paper scales it up.
const DESIGN_WIDTH: Mm = Mm(196.0);
const LARGEST_SCALE: f64 = 1.45;
/// The guide should fit on the two sides of one sheet.
const USUAL_PAGES: usize = 2;
/// The guide is enlarged by this much if it still fits.
const ROOMY: f64 = 1.09;
/// The ticket has a table of many columns, and is read by few, so it is set smaller.
const TICKET_SCALE: f64 = 0.9;
/// In a narrower column than this, steps stand one below the other.
const NARROW_COLUMN: Mm = Mm(150.0);
/// The widest column that large print is set in, before it is scaled up.
const WIDEST_LARGE_PRINT: Mm = Mm(135.0);
/// The sections cannot be set in a narrower column than this.
const NARROWEST_COLUMN: Mm = Mm(110.0);
/// The space between two blocks.
const GAP: Mm = Mm(2.6);
const FOOTER: Mm = Mm(6.0);

/// Draws the guide or the ticket, whose own layout is `layout`, about the other `pieces`. `flags` are those of
/// the command that builds them.
pub fn guide(job: &Job, plan: &Plan, layout: &Arc<Layout>, pieces: &[Imposed], flags: &[String]) -> Imposed {
    let correction = layout.correction();
    let printable = plan.sheet.narrowed_for(&correction).printable().grown(Mm(-0.1));
    let room = Rect { height: printable.height - FOOTER, ..printable };
    let correction = correction.front(plan.sheet.size);
    let composer = Composer { job, plan, pieces, flags, printable, room, correction };
    let home = match &plan.target {
        Target::Shop(shop) => return Imposed::new(layout, plan.sheet.size, composer.for_shop(shop)),
        Target::Home(home) => home,
    };
    let mut whole_files = Vec::new();
    if plan.is_complete && plan.allows_one_file() {
        whole_files.extend(home.whole_files().into_iter().map(|(_, sides)| sides));
        whole_files.dedup();
    }
    let in_whole_file = |sides| (sides, composer.at_home(home, Edition::WholeFile, sides));
    let (form, in_whole_files) = rayon::join(
        || composer.at_home(home, Edition::Folder, home.sides()),
        || whole_files.into_par_iter().map(in_whole_file).collect(),
    );
    Imposed { in_whole_files, ..Imposed::new(layout, plan.sheet.size, form) }
}

/// Sets the sections on pages.
struct Composer<'a> {
    job: &'a Job,
    plan: &'a Plan,
    pieces: &'a [Imposed],
    flags: &'a [String],
    printable: Rect,
    /// The part of a page above its footer.
    room: Rect,
    correction: Transform,
}

impl Composer<'_> {
    fn column(&self, scale: f64) -> Column<'_> {
        let width = self.room.width / scale;
        Column { design: &self.job.design, job: self.job, width, is_narrow: width < NARROW_COLUMN }
    }

    fn usual_scale(&self) -> f64 {
        (self.room.width / DESIGN_WIDTH).min(LARGEST_SCALE)
    }

    /// The scales to try, largest first. Each is a little over its least, so that no rounding takes the type below.
    fn scales(&self) -> Vec<f64> {
        let width = self.room.width;
        let wanted = if self.job.design.large_print {
            vec![(LARGE_PRINT / TEXT_SIZE * 1.002).max(width / WIDEST_LARGE_PRINT)]
        } else {
            [self.usual_scale() * ROOMY, self.usual_scale()].map(|scale| scale.max(1.002)).into()
        };
        let mut scales = Vec::from_iter(wanted.into_iter().map(|scale| scale.min(width / NARROWEST_COLUMN)));
        scales.dedup();
        scales
    }

    /// One edition of the guide, for a printer of these `sides`.
    fn at_home(&self, home: &Home, edition: Edition, sides: Sides) -> Form {
        let Self { plan, pieces, flags, printable, room, .. } = *self;
        let design = &*self.job.design;
        let ruler = marks::ruler_length(design, printable.width * 0.6);
        let has_backs = sides == Sides::Two && home.method != HomeMethod::ManualDuplex;
        let sheets_for = |pages: usize| if has_backs { pages.div_ceil(2) } else { pages };
        let set = |scale: f64, own_sheets: usize| {
            let mut printouts = Printout::list(plan, pieces, sides, own_sheets);
            printouts.retain(|printout| edition == Edition::Folder || printout.layout.is_default);
            let column = &self.column(scale);
            let printouts = &printouts;
            let sets = &card_steps::printed_sets(printouts);
            let guide = home::Guide {
                column,
                plan,
                home,
                pieces,
                printouts,
                sets,
                edition,
                sides,
                own_sheets,
                ruler,
                flags,
            };
            flow(plan.sheet.size, room, scale, guide.sections())
        };

        let mut pages = Vec::new();
        let mut scale = 1.0;
        for tried in self.scales() {
            scale = tried;
            pages = set(scale, sheets_for(USUAL_PAGES));
            if pages.len() <= USUAL_PAGES {
                break;
            }
        }
        // The guide counts its own sheets too, so it is set again until it has assumed the right number.
        let mut assumed = sheets_for(USUAL_PAGES);
        for _ in 0..3 {
            if assumed != sheets_for(pages.len()) {
                assumed = sheets_for(pages.len());
                pages = set(scale, assumed);
            }
        }

        let mut pages = pages.into_iter().map(|mut page| {
            draw_ruler(&mut page, design, printable, ruler, TEXT_SIZE * scale);
            Page::new(page).corrected(self.correction)
        });
        let mut leaves = Vec::new();
        while let Some(front) = pages.next() {
            leaves.push(Leaf { front, back: if has_backs { pages.next() } else { None } });
        }
        Form::Sheets(leaves)
    }

    fn for_shop(&self, shop: &Shop) -> Form {
        let printouts = Printout::list(self.plan, self.pieces, Sides::Two, 1);
        let scale = self.usual_scale() * TICKET_SCALE;
        let column = &self.column(scale);
        let sections = if shop.vendor.is_virtual_table() {
            vec![virtual_table::sections(column, shop, self.pieces)]
        } else {
            ticket::Ticket { column, plan: self.plan, shop, pieces: self.pieces, printouts: &printouts }
                .sections()
        };
        let mut pages = flow(self.plan.sheet.size, self.room, scale, sections);
        for page in &mut pages {
            draw_credit(page, &self.job.design, self.printable);
        }
        Form::Pages(pages.into_iter().map(Page::new).collect(), Vec::new())
    }
}

/// Sets the blocks of `sections` one below the other at a fixed scale, on as many pages as it takes. No
/// section is split between pages, unless that saves one.
fn flow(paper: Size, room: Rect, scale: f64, sections: Vec<Vec<Frame>>) -> Vec<Frame> {
    // Only tiny paper has no room for a whole block.
    let scale_of = |block: &Frame| scale.min(room.height / block.size.height);
    let height = |block: &Frame| block.size.height * scale_of(block);
    // The page and the top of each block.
    let places = |keeps_sections_whole: bool| {
        let mut places = Vec::new();
        let mut page = 0;
        let mut top = room.y;
        for section in &sections {
            let whole = section.iter().map(|block| height(block) + GAP * scale).sum::<Mm>() - GAP * scale;
            for (index, block) in section.iter().enumerate() {
                let needed = if keeps_sections_whole && index == 0 { whole } else { height(block) };
                if top > room.y && !(top + needed).fits(room.bottom()) {
                    page += 1;
                    top = room.y;
                }
                places.push((page, top));
                top += height(block) + GAP * scale;
            }
        }
        places
    };
    let best =
        [true, false].map(places).into_iter().min_by_key(|places| places.last().map(|(page, _)| *page));

    let mut pages = Vec::new();
    for (mut block, (page, top)) in sections.into_iter().flatten().zip(best.unwrap_or_default()) {
        let scale = scale_of(&block);
        lines::keep_printable(&mut block, scale);
        pages.resize(page + 1, Frame::new(paper));
        pages[page].group(block, Point::new(room.x, top).translation() * Transform::scale(scale), None);
    }
    pages
}

fn draw_credit(frame: &mut Frame, design: &Design, printable: Rect) {
    let style = TextStyle::new(Face::Sans, Mm::pt(7.0), design.theme.muted);
    let credit = design.fonts.line_within(&design.credit, style, printable.width);
    credit.draw(frame, printable.point_at(0.0, 1.0).moved(Mm(0.2), Mm(-0.8)), Align::Left);
}

/// Draws a ruler at the foot, with its length beside it. So the first page printed already shows a wrong scale.
fn draw_ruler(frame: &mut Frame, design: &Design, printable: Rect, length: Mm, type_size: Mm) {
    let foot = printable.point_at(0.0, 1.0).moved(Mm::ZERO, Mm(-0.3));
    let ruler = marks::bare_ruler(design, length);
    let style = TextStyle::new(Face::Sans, type_size, design.theme.ink);
    let caption =
        design.fonts.line_within(&design.words.length(length), style, printable.width - length - Mm(3.0));
    // It is raised by the depth of its descenders.
    caption.draw(frame, foot.moved(length + Mm(2.5), -type_size * 0.25), Align::Left);
    frame.place(ruler, foot.moved(Mm::ZERO, -marks::BAND));
}
