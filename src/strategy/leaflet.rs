//! Makes the leaflet for playing Strategy by itself: its chapter of the booklet, and then its grids and
//! slips, in a design of its own.

use std::sync::Arc;

use super::{GridChoices, Grids, design, figures, page_parts};
use crate::booklet::{self, BookletStyle, Subject, Vocabulary};
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::Frame;
use crate::geometry::{Mm, Size};
use crate::press::job::{Instruction, LoosePage, LoosePages, Sheet};

/// How the id in the chapter's heading begins.
const CHAPTER: &str = "{#strategy";
/// On larger paper, the pages are enlarged.
const LARGEST_ROOM: Size = Size::mm(202.0, 283.0);
/// Keeps the ends of lines out of the margins, and off the very edge of a shop's sheet.
const INSET: Mm = Mm(0.4);

pub struct Leaflet {
    grids: Grids,
}

/// The chapter on Strategy, as a subject for the booklet's typesetter.
struct Rules<'a> {
    design: &'a Design,
    chapter: Source,
}

impl Leaflet {
    /// The leaflet takes its fonts and words from `host`, the design of the kit.
    pub fn new(host: &Design, choices: GridChoices) -> Self {
        Self { grids: Grids { design: Arc::new(design::for_leaflet(host)), choices } }
    }
}

/// Cuts the chapter on Strategy out of the booklet's text. The other lines are emptied rather than removed,
/// so that an error still has the right line number.
fn chapter(booklet: Source) -> Result<Source> {
    let mut text = String::new();
    let mut is_inside = false;
    for line in booklet.text.lines() {
        if line.starts_with("# ") || line.trim() == "::back-cover" {
            is_inside = line.split_once(CHAPTER).is_some_and(|(_, rest)| rest.starts_with([' ', '}']));
        }
        text.extend([if is_inside { line } else { "" }, "\n"]);
    }
    if text.trim().is_empty() {
        let error = Diagnostic::new("this text has no chapter on Strategy").in_file(&booklet.path);
        return Err(error.hint(format!("end that chapter's heading with `{CHAPTER} .game}}`")));
    }
    Ok(Source { text, ..booklet })
}

impl LoosePages for Leaflet {
    fn fit(&self, sheet: Sheet) -> Result<()> {
        self.grids.fit(sheet)
    }

    fn draw(&self, sheet: Sheet, copies: usize) -> Result<Vec<LoosePage>> {
        let design = &*self.grids.design;
        let room = sheet.printable().grown(-INSET);
        let zoom = LARGEST_ROOM.scale_to_fit(room.size()).max(1.0);
        let rules = Rules { design, chapter: chapter(design.words.booklet())? };
        let on_sheet = |page: Frame| {
            let mut frame = Frame::new(sheet.size);
            frame.place(page.scaled(zoom), room.top_left());
            LoosePage { frame: frame.shared(), items: Vec::new() }
        };
        let rules = booklet::leaflet(&rules, room.size().scaled(1.0 / zoom))?;
        let rules: Vec<LoosePage> = rules.into_iter().map(on_sheet).collect();
        Ok((0..copies).flat_map(|_| rules.clone()).chain(self.grids.draw(sheet, copies)?).collect())
    }

    fn instruction(&self) -> Instruction {
        self.grids.instruction()
    }

    fn summary(&self) -> &str {
        "Strategy's rules, grids and slips"
    }

    fn equipment(&self) -> Vec<String> {
        self.grids.equipment()
    }
}

impl Subject for Rules<'_> {
    fn design(&self) -> &Design {
        self.design
    }

    fn sources(&self) -> Vec<Source> {
        vec![self.chapter.clone()]
    }

    fn vocabulary(&self) -> Vocabulary {
        Vocabulary { figures: figures::NAMES.map(String::from).into(), ..Vocabulary::default() }
    }

    fn front_cover(&self, style: &BookletStyle) -> Frame {
        page_parts::rules_heading(self.design, style.size.page.width)
    }

    fn figure(&self, name: &str, room: Size) -> Option<Frame> {
        figures::named(self.design, name).map(|diagram| diagram.draw(room))
    }

    fn smallest_figure(&self, name: &str) -> Option<Size> {
        figures::named(self.design, name).map(|diagram| diagram.smallest())
    }

    fn tables(&self, _: &BookletStyle, _: Mm) -> Vec<Frame> {
        Vec::new()
    }
}
