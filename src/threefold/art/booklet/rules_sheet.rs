//! Makes the one sheet that teaches a first game: the booklet's opening chapter, set as a leaflet.

use std::sync::Arc;

use crate::booklet::leaflet::{self, Format};
use crate::booklet::{BookletStyle, SMALLEST_TEXT_AREA, SMALLEST_TYPE_BEFORE_ZOOM, Subject, Vocabulary};
use crate::design::{Design, LARGE_PRINT};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::press::guide::sketch::{Sketch, rect_around};
use crate::press::job::{Instruction, LoosePage, LoosePages, Sheet};
use crate::text::{Align, Face, TextStyle};
use crate::threefold::art::Artwork;
use crate::threefold::games::{Game, SmallSetArea};

/// The `{#name}` in the chapter's heading.
const CHAPTER: &str = "start";
/// Holds on the sheet, and not in the booklet.
pub const CONDITION: &str = "rules-sheet";

/// A4 and Letter enlarge this room by more than 10 to 7, so all their type is 10 pt or more.
const FORMAT: Format = Format {
    pages: 1,
    room: Size::mm(128.0, 178.0),
    narrowest_column: Mm(58.0),
    type_scale: 0.86,
    smallest_type: SMALLEST_TYPE_BEFORE_ZOOM,
};
const HEAD: Mm = Mm(15.0);

pub struct RulesSheet {
    art: Arc<Artwork>,
    chapter: Source,
}

impl RulesSheet {
    /// A translation's chapter that never tests [`CONDITION`] was written for the booklet alone. It may name
    /// pages or teach another game, so English stands in for it.
    pub fn new(art: Arc<Artwork>, diagnostics: &Diagnostics) -> Self {
        let booklet = art.words.booklet();
        let is_for_sheet = |chapter: &Source| chapter.text.to_lowercase().contains(CONDITION);
        let chapter = leaflet::chapter(&booklet, CHAPTER).filter(is_for_sheet).unwrap_or_else(|| {
            let warning = Diagnostic::new("not translated: the sheet for a first game");
            let hint = format!("English stands in; copy the chapter `{{#{CHAPTER}}}` from templates/lang/en");
            diagnostics.warn(warning.in_file(&booklet.path).hint(hint));
            leaflet::chapter(&art.words.built_in_booklet(), CHAPTER)
                .expect("the built-in text has the chapter")
        });
        Self { art, chapter }
    }

    /// Whether the kit can play the game, and has no rules of its own in place of the booklet's.
    pub fn suits_the_kit(&self) -> bool {
        self.is_playable() && self.art.kit.style.file.booklet_text.is_none()
    }

    fn is_playable(&self) -> bool {
        SmallSetArea::of(&self.art.kit).is_some()
    }

    /// The least room inside the margins.
    fn smallest_room(&self) -> Size {
        if self.art.large_print {
            SMALLEST_TEXT_AREA.scaled(LARGE_PRINT / SMALLEST_TYPE_BEFORE_ZOOM)
        } else {
            FORMAT.room
        }
    }
}

impl LoosePages for RulesSheet {
    fn fit(&self, sheet: Sheet) -> Result<()> {
        if !self.is_playable() {
            let message = "this kit is too small for the game that the rules sheet teaches";
            let hint = "it needs three decks of six values and a field of 9 × 6 cells; leave the sheet out";
            return Err(Diagnostic::new(message).hint(hint));
        }
        let room = sheet.printable().size();
        if !room.rect().contains(self.smallest_room().rect()) {
            let least = sheet.units.of(self.smallest_room());
            let room = sheet.units.of(room);
            let message =
                format!("the rules sheet needs {least} inside the margins, and this paper leaves {room}");
            let hint = "use a larger --paper or a smaller --margin, or build the other pieces by name";
            return Err(Diagnostic::new(message).hint(hint));
        }
        Ok(())
    }

    fn draw(&self, sheet: Sheet, copies: usize) -> Result<Vec<LoosePage>> {
        // Large print enlarges the pages by itself.
        let room = if self.art.large_print { sheet.size } else { FORMAT.room };
        let pages = leaflet::typeset(self, &Format { room, ..FORMAT }, sheet.size, sheet.printable())?;
        Ok(LoosePage::copies_of(pages, copies))
    }

    fn instruction(&self) -> Instruction {
        let mut sketch = Sketch::new(&self.art);
        sketch.paper(rect_around(0.0, 0.0, 14.0, 19.0));
        sketch.frame.fill(rect_around(0.0, -7.0, 11.4, 2.2).path(), self.art.theme.ground);
        for x in [-3.1, 3.1] {
            sketch.writing(rect_around(x, 1.8, 5.0, 12.0), 7);
        }
        Instruction {
            picture: sketch.frame,
            text: self.art.words.text("booklet.rules-sheet.step").to_owned(),
        }
    }

    fn start_a_game(&self) -> bool {
        true
    }

    fn equipment(&self) -> Vec<String> {
        Vec::new()
    }

    fn summary(&self) -> &str {
        "the first game"
    }
}

impl Subject for RulesSheet {
    fn design(&self) -> &Design {
        &self.art.design
    }

    fn sources(&self) -> Vec<Source> {
        vec![self.chapter.clone()]
    }

    fn vocabulary(&self) -> Vocabulary {
        let mut vocabulary = self.art.vocabulary();
        for (name, holds) in &mut vocabulary.conditions {
            *holds |= *name == CONDITION;
        }
        vocabulary
    }

    /// Draws a band with the game's name and length, and the kit's emblem at its right.
    fn front_cover(&self, style: &BookletStyle) -> Frame {
        let art = &self.art;
        let mut frame = Frame::new(Size::new(style.size.page.width, HEAD));
        let band = frame.rect();
        style.panel(&mut frame, band, art.theme.ground);
        let emblem = Rect::new(band.right() - HEAD, Mm::ZERO, HEAD, HEAD);
        frame.place_within(art.emblem(!art.theme.ink_saver), emblem.grown(Mm(-1.8)), Turn::None);

        let left = Mm(4.0);
        let mut write = |text: &str, face, points, baseline| {
            let style = TextStyle::new(face, Mm::pt(points), art.theme.text_on_ground());
            let line = art.fonts.line_within(text, style, emblem.x - left);
            line.draw(&mut frame, Point::new(left, baseline), Align::Left);
        };
        let minutes = art.played_set().minutes()[Game::Avalanche as usize];
        let tagline = art.words.fill("booklet.rules-sheet.tagline", &[("minutes", &minutes)]);
        write(art.words.text("booklet.rules-sheet.title"), Face::SansBold, 19.0, Mm(7.6));
        write(&tagline, Face::Sans, 8.5, Mm(12.0));
        frame
    }

    fn figure(&self, name: &str, room: Size) -> Option<Frame> {
        self.art.figure(name, room)
    }

    fn smallest_figure(&self, name: &str) -> Option<Size> {
        self.art.smallest_figure(name)
    }

    fn tables(&self, style: &BookletStyle, width: Mm) -> Vec<Frame> {
        self.art.tables(style, width)
    }
}
