//! Makes the leaflet for playing Strategy by itself: its chapter of the booklet, and then its grids and
//! slips, in a design of its own.

use std::sync::Arc;

use super::{GridChoices, Grids, design, figures, page_parts};
use crate::booklet::leaflet::{self, Format};
use crate::booklet::{BookletStyle, SMALLEST_TEXT_AREA, Subject, Vocabulary};
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::Frame;
use crate::geometry::{Mm, Size};
use crate::press::job::{Instruction, LoosePage, LoosePages, Sheet};

/// The `{#name}` in the chapter's heading.
const CHAPTER: &str = "strategy";
/// The booklet's own type, on the two sides of one sheet. On paper larger than A4, the pages are enlarged.
const FORMAT: Format = Format {
    pages: 2,
    room: Size::mm(202.0, 283.0),
    narrowest_column: SMALLEST_TEXT_AREA.width,
    type_scale: 1.0,
    smallest_type: Mm::ZERO,
};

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

fn chapter(booklet: &Source) -> Result<Source> {
    leaflet::chapter(booklet, CHAPTER).ok_or_else(|| {
        let error = Diagnostic::new("this text has no chapter on Strategy").in_file(&booklet.path);
        error.hint(format!("end that chapter's heading with `{{#{CHAPTER} .game}}`"))
    })
}

impl LoosePages for Leaflet {
    fn fit(&self, sheet: Sheet) -> Result<()> {
        self.grids.fit(sheet)
    }

    fn draw(&self, sheet: Sheet, copies: usize) -> Result<Vec<LoosePage>> {
        let design = &*self.grids.design;
        let rules = Rules { design, chapter: chapter(&design.words.booklet())? };
        let pages = leaflet::typeset(&rules, &FORMAT, sheet.size, sheet.printable())?;
        Ok([LoosePage::copies_of(pages, copies), self.grids.draw(sheet, copies)?].concat())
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
