//! The guide: what to print on what, with which settings, and how to put it together.

use super::card_pictures::CardSheet;
use super::sections::Column;
use crate::frame::Frame;
use crate::geometry::{Mm, Size};
use crate::press::impose::{Imposed, Printout};
use crate::press::job::paper::{board_for, paper_name};
use crate::press::job::{CardFace, FieldArt, Instruction, Piece};
use crate::press::marks::GAP_FOR_MARKS;
use crate::press::plan::printer::Correction;
use crate::press::plan::{CutMarks, Home, HomeMethod, Plan, Sides, Slot, Tiling, spreads};
use crate::text::Key;

pub struct Guide<'a> {
    pub column: &'a Column<'a>,
    pub plan: &'a Plan,
    pub home: &'a Home,
    /// All the others.
    pub pieces: &'a [Imposed],
    /// Of the printer that this edition of the guide is for.
    pub sides: Sides,
    /// How many sheets the guide itself takes.
    pub own_sheets: usize,
    /// The length of the ruler at the foot of the page.
    pub ruler: Mm,
}

impl Guide<'_> {
    pub fn sections(&self) -> Vec<Frame> {
        let column = self.column;
        let words = &self.column.design.words;
        let printouts = Printout::list(self.plan, self.pieces, self.sides, self.own_sheets);
        let section = |key, note: &str, rows| column.blocks(words.text(key), note, rows);
        let card_count = words.count("common.cards", column.job.deck.count() * self.plan.copies);
        let sets = (self.plan.copies > 1).then(|| words.count("guide.sets", self.plan.copies));
        let cards_note = sets
            .into_iter()
            .chain([card_count, words.length(self.plan.card.trim)])
            .collect::<Vec<_>>()
            .join(", ");
        let is_corrected = self.home.card_correction != Correction::NONE;
        let opening = || {
            let mut sections = vec![column.banner(words.text("guide.subtitle"))];
            sections.extend(section("guide.heading.needs", "", self.needs(&printouts)));
            let note = if is_corrected { words.text("guide.corrected") } else { "" };
            sections.extend(section("guide.heading.print", note, self.how_to_print(&printouts)));
            sections.extend(section("guide.heading.cards", &cards_note, column.steps(self.cards())));
            sections
        };
        let field = || {
            let (art, tiling) = column.job.field.as_deref().zip(self.home.field.as_ref())?;
            Some(section("guide.heading.field", &words.length(tiling.whole), self.field(art, tiling)))
        };
        let (mut sections, (field, rest)) =
            rayon::join(opening, || rayon::join(field, || column.steps(self.rest(&printouts))));
        sections.extend(field.into_iter().flatten());
        if !rest.is_empty() {
            // The wording numbers its headings for a kit that has a field.
            let heading = words.text("guide.heading.rest");
            let renumbered = heading.strip_prefix('4').filter(|_| self.home.field.is_none());
            let heading = renumbered.map_or_else(|| heading.to_owned(), |name| format!("3{name}"));
            sections.extend(column.blocks(&heading, "", rest));
        }
        sections
    }

    pub(super) fn phrase(&self, key: Key) -> &str {
        self.column.design.words.text(key)
    }

    pub(super) fn step(
        &self,
        picture: Frame,
        key: Key,
        values: &[(&str, &dyn std::fmt::Display)],
    ) -> Instruction {
        Instruction { picture, text: self.column.design.words.fill(key, values) }
    }

    pub(super) fn sheet(&self) -> CardSheet<'_> {
        let deck = &self.column.job.deck;
        let colors = &self.column.samples.colors;
        CardSheet { packing: &self.home.cards, paper: self.plan.sheet.size, deck, colors }
    }

    /// A paper's name with its size, since drivers differ on what some names mean.
    pub(super) fn paper(&self) -> String {
        let paper = self.plan.sheet.size;
        let words = &self.column.design.words;
        let name = match paper_name(paper) {
            Some("Letter") => self.phrase("guide.paper.letter"),
            Some("Legal") => self.phrase("guide.paper.legal"),
            Some(name) => name,
            None => return words.length(paper),
        };
        format!("{name} ({})", words.length(paper))
    }

    /// A size of the A series by its name, and any other by its sides.
    pub(super) fn board(&self, size: Size) -> String {
        let name = paper_name(size).filter(|name| name.starts_with('A'));
        name.map_or_else(|| self.column.design.words.length(size), str::to_owned)
    }

    fn cards(&self) -> Vec<Instruction> {
        let sketch = || self.column.sketch();
        let sheet = self.sheet();
        let samples = self.column.samples;
        let marks = self.phrase(match self.home.cut_marks {
            CutMarks::None => "guide.marks.none",
            _ if sheet.deck.fronts_bleed && GAP_FOR_MARKS.fits(sheet.packing.gap) => "guide.marks.inside",
            CutMarks::Dashed => "guide.marks.dashed",
            CutMarks::Ticks => "guide.marks.ticks",
        });
        let cut = self.step(sketch().cutting(sheet), "guide.step.cut", &[("marks", &marks)]);
        let words = &self.column.design.words;
        let count = || {
            words.fill(
                "guide.step.count",
                &[("cards", &words.count("common.cards", sheet.deck.count() * self.plan.copies))],
            )
        };
        let sort = Instruction {
            picture: sketch().piles(sheet.deck, samples),
            text: samples.how_to_sort.clone().unwrap_or_else(count),
        };
        let (before, after) = match self.home.card_method {
            None => (Vec::new(), None),
            Some(HomeMethod::Glue) if self.home.pastes_sheets() => {
                let pasting = [
                    self.step(sketch().pasting(sheet, CardFace::Front), "guide.step.paste-front", &[]),
                    self.step(sketch().pricking(sheet), "guide.step.prick", &[]),
                    self.step(sketch().pasting(sheet, CardFace::Back), "guide.step.paste-back", &[]),
                ];
                return pasting.into_iter().chain(self.machine_steps().unwrap_or(vec![cut])).collect();
            }
            Some(HomeMethod::Glue) => (
                Vec::new(),
                Some(self.step(sketch().pairs(sheet.deck, samples), "guide.step.glue-pairs", &[])),
            ),
            Some(HomeMethod::Fold) if sheet.packing.is_hinged => {
                (Vec::new(), Some(self.step(sketch().hinged_card(sheet.deck), "guide.step.fold-each", &[])))
            }
            Some(HomeMethod::Fold) => {
                (vec![self.step(sketch().folding(sheet, true), "guide.step.fold-and-glue", &[])], None)
            }
            _ => (vec![self.step(sketch().against_light(sheet), "guide.step.light", &[])], None),
        };
        before
            .into_iter()
            .chain(self.machine_steps().unwrap_or(vec![cut]))
            .chain(after)
            .chain([sort])
            .collect()
    }

    fn field(&self, art: &dyn FieldArt, tiling: &Tiling) -> Vec<Frame> {
        let column = self.column;
        let sketch = || self.column.sketch();
        let pages = self.pieces.iter().filter(|it| it.piece == Piece::Field).flat_map(|it| it.form.pages());
        let printed = sketch().printed_tiles(tiling, &pages.collect::<Vec<_>>(), self.plan.is_mono);
        let board = self.board(board_for(tiling.whole, self.plan.sheet.units));
        let mount = self.step(sketch().mounted(art, tiling), "guide.step.mount", &[("board", &board)]);
        if tiling.tiles.len() == 1 {
            return column.steps(vec![self.step(printed, "guide.step.one-tile", &[]), mount]);
        }
        let mut joining = vec![self.step(sketch().tile_map(art, tiling), "guide.step.join", &[]), mount];
        joining.extend(tiling.leaves.map(|leaves| {
            let board = self.board(Tiling::leaf_board(leaves, self.plan.sheet.units));
            self.step(sketch().hinged(art, tiling, leaves), "guide.step.fold-up", &[("board", &board)])
        }));
        let key =
            if self.plan.is_mono { "guide.step.printed-tiles-grey" } else { "guide.step.printed-tiles" };
        let cutting = column.row(vec![self.step(printed, key, &[])]);
        [cutting].into_iter().chain(column.steps(joining)).collect()
    }

    /// Small paper may have no room for the booklet or the loose pages.
    fn rest(&self, printouts: &[Printout]) -> Vec<Instruction> {
        let loose = printouts.iter().find_map(|printout| self.column.job.pages_of(printout.piece));
        let has_booklet = printouts.iter().any(|printout| printout.piece == Piece::Booklet);
        loose
            .map(|pages| pages.instruction())
            .into_iter()
            .chain(has_booklet.then(|| self.binding()))
            .collect()
    }

    fn binding(&self) -> Instruction {
        let sketch = self.column.sketch();
        let size = self.plan.booklet;
        let paper = self.plan.sheet.size;
        let spreads = spreads(paper.rect(), size.page, Mm::ZERO);
        let is_trimmed = Slot::bounds(&spreads).y > Mm(1.0) || Slot::bounds(&spreads).x > Mm(1.0);
        let (picture, keys): (_, &[Key]) = match (self.sides, spreads.len() > 1, is_trimmed) {
            _ if !size.is_folded() => (sketch.side_stapling(), &["guide.step.large-booklet"]),
            (Sides::Two, true, _) => {
                (sketch.stapling(), &["guide.step.booklet-piles", "guide.step.booklet-nested"])
            }
            (Sides::Two, _, true) => (sketch.stapling(), &["guide.step.booklet-to-trim"]),
            (Sides::Two, ..) => (sketch.stapling(), &["guide.step.booklet"]),
            (Sides::One, true, _) => {
                (sketch.gluing_spreads(), &["guide.step.booklet-piles", "guide.step.booklet-glued"])
            }
            (Sides::One, _, true) => {
                (sketch.gluing_spreads(), &["guide.step.booklet-trim", "guide.step.booklet-glued"])
            }
            (Sides::One, ..) => (sketch.gluing_spreads(), &["guide.step.booklet-glued"]),
        };
        Instruction { picture, text: keys.iter().map(|key| self.phrase(key)).collect::<Vec<_>>().join(" ") }
    }
}
