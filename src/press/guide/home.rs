//! The guide: what to print on what, with which settings, and how to put it together.

use super::card_pictures::CardSheet;
use super::sections::Column;
use crate::frame::Frame;
use crate::geometry::{Mm, Size};
use crate::press::impose::{Imposed, Printout, Stock};
use crate::press::job::paper::{board_for, paper_name};
use crate::press::job::{CardFace, FieldArt, Instruction, Piece};
use crate::press::marks::GAP_FOR_MARKS;
use crate::press::plan::printer::Correction;
use crate::press::plan::{BackOrder, CutMarks, Flip, Home, HomeMethod, Plan, Tiling};
use crate::text::Key;

pub struct Guide<'a> {
    pub column: &'a Column<'a>,
    pub plan: &'a Plan,
    pub home: &'a Home,
    /// All the others.
    pub pieces: &'a [Imposed],
    /// How many sheets the guide itself takes.
    pub own_sheets: usize,
    /// The length of the ruler at the foot of the page.
    pub ruler: Mm,
}

impl Guide<'_> {
    pub fn sections(&self) -> Vec<Frame> {
        let (column, words) = (self.column, &self.column.design.words);
        let printouts = Printout::list(self.plan, self.pieces, self.own_sheets);
        let section = |key, note: &str, rows| column.blocks(words.text(key), note, rows);
        let card_count = words.count("common.cards", column.job.deck.count());
        let cards_note = format!("{card_count}, {}", words.millimetres(self.plan.card.trim));
        let is_corrected = self.home.card_correction != Correction::NONE;
        let printing = [self.table(&printouts)].into_iter().chain(column.steps(self.printing())).collect();
        let mut sections = vec![column.banner(words.text("guide.subtitle"))];
        sections.extend(section("guide.heading.needs", "", self.needs(&printouts)));
        sections.extend(section(
            "guide.heading.print",
            if is_corrected { words.text("guide.corrected") } else { "" },
            printing,
        ));
        sections.extend(section("guide.heading.cards", &cards_note, column.steps(self.cards())));
        if let Some((art, tiling)) = column.job.field.as_deref().zip(self.home.field.as_ref()) {
            sections.extend(section(
                "guide.heading.field",
                &words.millimetres(tiling.whole),
                self.field(art, tiling),
            ));
        }
        let rest = column.steps(self.rest(&printouts));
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

    fn step(&self, picture: Frame, key: Key, values: &[(&str, &dyn std::fmt::Display)]) -> Instruction {
        Instruction { picture, text: self.column.design.words.fill(key, values) }
    }

    fn sheet(&self) -> CardSheet<'_> {
        let (deck, colors) = (&self.column.job.deck, &self.column.samples.colors);
        CardSheet { packing: &self.home.cards, paper: self.plan.sheet.size, deck, colors }
    }

    /// A paper's name where the language has one for it, and otherwise its size.
    pub(super) fn paper(&self, size: Size) -> String {
        match paper_name(size) {
            Some("Letter") => self.phrase("guide.paper.letter").to_owned(),
            Some("Legal") => self.phrase("guide.paper.legal").to_owned(),
            Some(name) if name.len() == 2 => name.to_owned(),
            _ => self.column.design.words.millimetres(size),
        }
    }

    fn table(&self, printouts: &[Printout]) -> Frame {
        let third = if self.plan.allows_one_file() { "guide.table.pages" } else { "guide.table.backs" };
        let header = [
            "guide.table.piece",
            "guide.table.file",
            third,
            "guide.table.sheets",
            "guide.table.stock",
            "guide.table.sides",
        ];
        let mut rows = vec![header.map(|key| self.phrase(key).to_owned()).to_vec()];
        for printout in printouts {
            let pages = printout.kit_pages.as_ref().map(|pages| match pages.start() == pages.end() {
                true => pages.start().to_string(),
                false => format!("{}–{}", pages.start(), pages.end()),
            });
            let sides = match (printout.two_sided, &printout.backs, self.home.flip) {
                (false, ..) => "guide.sides.one",
                (true, Some(_), _) => "guide.sides.manual",
                (true, None, Flip::Long) => "guide.sides.long",
                (true, None, Flip::Short) => "guide.sides.short",
            };
            let stock = match (printout.stock, self.home.card_method, printout.piece) {
                (_, Some(HomeMethod::Fold), Piece::Cards) => "guide.stock.folding",
                (Stock::Card, ..) => "guide.stock.card",
                (Stock::Paper, ..) => "guide.stock.paper",
            };
            rows.push(vec![
                self.column.job.name_of(printout.piece).to_owned(),
                printout.file.clone(),
                pages.or_else(|| printout.backs.clone()).unwrap_or_else(|| "–".to_owned()),
                printout.sheets.to_string(),
                self.phrase(stock).to_owned(),
                self.phrase(sides).to_owned(),
            ]);
        }
        let shares = if self.column.is_narrow {
            [2.7, 4.3, 2.7, 1.95, 4.25, 4.1]
        } else {
            [3.7, 3.2, 3.0, 1.5, 3.9, 4.7]
        };
        self.column.table(&shares, &rows, Mm(0.2))
    }

    fn printing(&self) -> Vec<Instruction> {
        let (sketch, sheet, flip) = (|| self.column.sketch(), self.sheet(), self.home.flip);
        let paper = self.paper(self.plan.sheet.size);
        let edge = self.phrase(if flip == Flip::Long { "guide.edge.long" } else { "guide.edge.short" });
        let order = self.phrase(match self.home.back_order {
            BackOrder::Same => "guide.order.same",
            BackOrder::Reversed => "guide.order.reversed",
        });
        let words = &self.column.design.words;
        let other_files = match (self.home.is_two_sided, self.home.method) {
            (false, _) => String::new(),
            (true, HomeMethod::ManualDuplex) => {
                words.fill("guide.booklet-reloaded", &[("edge", &edge), ("order", &order)])
            }
            (true, _) => words.fill("guide.kit-two-sided", &[("edge", &edge)]),
        };
        let (picture, key) = match self.home.card_method {
            None => (sketch().one_side(sheet), "guide.step.one-sided"),
            Some(HomeMethod::Duplex) => (sketch().two_sides(sheet, Some(flip)), "guide.step.duplex"),
            Some(HomeMethod::ManualDuplex) => (sketch().two_sides(sheet, Some(flip)), "guide.step.manual"),
            Some(HomeMethod::Glue) => (sketch().two_sides(sheet, None), "guide.step.glue"),
            Some(HomeMethod::Fold) => (sketch().folding(sheet, false), "guide.step.fold"),
        };
        vec![
            self.step(sketch().dialog(&paper), "guide.step.dialog", &[("paper", &paper)]),
            self.step(picture, key, &[("edge", &edge), ("order", &order), ("kit", &other_files)]),
            self.step(sketch().measuring(self.ruler), "guide.step.ruler", &[]),
        ]
    }

    fn cards(&self) -> Vec<Instruction> {
        let (sketch, sheet, samples) = (|| self.column.sketch(), self.sheet(), self.column.samples);
        let marks = self.phrase(match self.home.cut_marks {
            _ if sheet.deck.fronts_bleed && GAP_FOR_MARKS.fits(sheet.packing.gap) => "guide.marks.inside",
            CutMarks::Dashed => "guide.marks.dashed",
            CutMarks::Ticks => "guide.marks.ticks",
        });
        let cut = self.step(sketch().cutting(sheet), "guide.step.cut", &[("marks", &marks)]);
        let words = &self.column.design.words;
        let count =
            || words.fill("guide.step.count", &[("cards", &words.count("common.cards", sheet.deck.count()))]);
        let sort = Instruction {
            picture: sketch().piles(sheet.deck, samples),
            text: samples.how_to_sort.clone().unwrap_or_else(count),
        };
        match self.home.card_method {
            None => vec![cut, sort],
            Some(HomeMethod::Glue) => vec![
                self.step(sketch().pasting(sheet, CardFace::Front), "guide.step.paste-front", &[]),
                self.step(sketch().pricking(sheet), "guide.step.prick", &[]),
                self.step(sketch().pasting(sheet, CardFace::Back), "guide.step.paste-back", &[]),
                cut,
            ],
            Some(HomeMethod::Fold) => {
                vec![self.step(sketch().folding(sheet, true), "guide.step.fold-and-glue", &[]), cut, sort]
            }
            _ => vec![self.step(sketch().against_light(sheet), "guide.step.light", &[]), cut, sort],
        }
    }

    fn field(&self, art: &dyn FieldArt, tiling: &Tiling) -> Vec<Frame> {
        let (column, sketch) = (self.column, || self.column.sketch());
        let pages = self.pieces.iter().filter(|it| it.piece == Piece::Field).flat_map(|it| it.form.pages());
        let printed = sketch().printed_tiles(tiling, &pages.collect::<Vec<_>>());
        let board = self.paper(board_for(tiling.whole));
        let mount = self.step(sketch().mounted(art, tiling), "guide.step.mount", &[("board", &board)]);
        if tiling.tiles.len() == 1 {
            return column.steps(vec![self.step(printed, "guide.step.one-tile", &[]), mount]);
        }
        let mut joining = vec![self.step(sketch().tile_map(art, tiling), "guide.step.join", &[]), mount];
        joining.extend(tiling.leaves.map(|leaves| {
            let board = self.paper(Tiling::leaf_board(leaves));
            self.step(sketch().hinged(art, tiling, leaves), "guide.step.fold-up", &[("board", &board)])
        }));
        let cutting = column.row(vec![self.step(printed, "guide.step.printed-tiles", &[])]);
        [cutting].into_iter().chain(column.steps(joining)).collect()
    }

    /// Small paper may have no room for the booklet or the loose pages.
    fn rest(&self, printouts: &[Printout]) -> Vec<Instruction> {
        let (sketch, size) = (|| self.column.sketch(), self.plan.booklet);
        let booklet = || match size.is_folded() {
            false => self.step(sketch().side_stapling(), "guide.step.large-booklet", &[]),
            true if self.plan.sheet.size.height - size.page.width * 2.0 > Mm(2.0) => {
                self.step(sketch().stapling(), "guide.step.booklet-to-trim", &[])
            }
            true => self.step(sketch().stapling(), "guide.step.booklet", &[]),
        };
        let loose = printouts.iter().find_map(|printout| self.column.job.pages_of(printout.piece));
        let has_booklet = printouts.iter().any(|printout| printout.piece == Piece::Booklet);
        loose.map(|pages| pages.instruction()).into_iter().chain(has_booklet.then(booklet)).collect()
    }
}
