//! The guide: what to print on what, with which settings, and how to put it together.

use super::card_pictures::CardSheet;
use super::sections::Column;
use crate::frame::Frame;
use crate::geometry::{Mm, Size};
use crate::press::impose::{Printout, Stock};
use crate::press::job::paper::{paper_name, parse_paper};
use crate::press::job::{CardFace, FieldArt, Instruction, Piece};
use crate::press::plan::printer::Correction;
use crate::press::plan::{BackOrder, CutMarks, Flip, Home, HomeMethod, Plan, Tiling};
use crate::text::Key;

struct Guide<'a> {
    column: &'a Column<'a>,
    plan: &'a Plan,
    home: &'a Home,
    /// The length of the ruler at the foot of the page.
    ruler: Mm,
}

pub fn sections(column: &Column, plan: &Plan, home: &Home, printouts: &[Printout], ruler: Mm) -> Vec<Frame> {
    let (guide, words) = (Guide { column, plan, home, ruler }, &column.design.words);
    let section = |key, note: &str, body| column.section(words.text(key), note, body);
    let card_count = words.count("common.cards", column.job.deck.count());
    let cards_note = format!("{card_count}, {}", words.millimetres(plan.card.trim));
    let print_note =
        if home.card_correction != Correction::NONE { words.text("guide.corrected") } else { "" };
    let printing = column.joined([guide.table(printouts), column.steps(guide.printing())], Mm(2.0));
    let mut sections = vec![
        column.banner(words.text("guide.subtitle")),
        section("guide.heading.print", print_note, printing),
        section("guide.heading.cards", &cards_note, column.steps(guide.cards())),
    ];
    if let Some((art, tiling)) = column.job.field.as_deref().zip(home.field.as_ref()) {
        let steps = column.steps(guide.field(art, tiling));
        sections.push(section("guide.heading.field", &words.millimetres(tiling.whole), steps));
    }
    let rest = guide.rest(printouts);
    sections.extend((!rest.is_empty()).then(|| section("guide.heading.rest", "", column.steps(rest))));
    sections
}

impl Guide<'_> {
    fn phrase(&self, key: Key) -> &str {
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
    fn paper(&self, size: Size) -> String {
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
            let pages = printout.kit_pages.as_ref().map(|pages| format!("{}–{}", pages.start(), pages.end()));
            let sides = match (printout.two_sided, &printout.backs, self.home.flip) {
                (false, ..) => "guide.sides.one",
                (true, Some(_), _) => "guide.sides.manual",
                (true, None, Flip::Long) => "guide.sides.long",
                (true, None, Flip::Short) => "guide.sides.short",
            };
            let stock = match (printout.stock, self.home.method, printout.piece) {
                (_, HomeMethod::Fold, Piece::Cards) => "guide.stock.folding",
                (_, HomeMethod::Glue, Piece::Cards) => "guide.stock.gluing",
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
        self.column.table(&[3.7, 3.2, 3.0, 1.5, 3.9, 4.7], &rows, Mm(0.35))
    }

    fn printing(&self) -> Vec<Instruction> {
        let (sketch, sheet, flip) = (|| self.column.sketch(), self.sheet(), self.home.flip);
        let paper = self.paper(self.plan.sheet.size);
        let edge = self.phrase(if flip == Flip::Long { "guide.edge.long" } else { "guide.edge.short" });
        let order = self.phrase(match self.home.back_order {
            BackOrder::Same => "guide.order.same",
            BackOrder::Reversed => "guide.order.reversed",
        });
        let one_file = self.column.design.words.fill("guide.kit-two-sided", &[("edge", &edge)]);
        let (picture, key) = match self.home.method {
            HomeMethod::Duplex => (sketch().two_sides(sheet, Some(flip)), "guide.step.duplex"),
            HomeMethod::ManualDuplex => (sketch().two_sides(sheet, Some(flip)), "guide.step.manual"),
            HomeMethod::Glue => (sketch().two_sides(sheet, None), "guide.step.glue"),
            HomeMethod::Fold => (sketch().folding(sheet, false), "guide.step.fold"),
        };
        vec![
            self.step(sketch().dialog(&paper), "guide.step.dialog", &[("paper", &paper)]),
            self.step(picture, key, &[("edge", &edge), ("order", &order), ("kit", &one_file)]),
            self.step(sketch().measuring(self.ruler), "guide.step.ruler", &[]),
        ]
    }

    fn cards(&self) -> Vec<Instruction> {
        let (sketch, sheet, samples) = (|| self.column.sketch(), self.sheet(), self.column.samples);
        let marks = self.phrase(match self.home.cut_marks {
            CutMarks::Dashed => "guide.marks.dashed",
            CutMarks::Ticks => "guide.marks.ticks",
        });
        let cut = self.step(sketch().cutting(sheet), "guide.step.cut", &[("marks", &marks)]);
        let sort =
            Instruction { picture: sketch().piles(sheet.deck, samples), text: samples.how_to_sort.clone() };
        match self.home.method {
            HomeMethod::Glue => vec![
                self.step(sketch().pasting(sheet, CardFace::Front), "guide.step.paste-front", &[]),
                self.step(sketch().pricking(sheet), "guide.step.prick", &[]),
                self.step(sketch().pasting(sheet, CardFace::Back), "guide.step.paste-back", &[]),
                cut,
            ],
            HomeMethod::Fold => {
                vec![self.step(sketch().folding(sheet, true), "guide.step.fold-and-glue", &[]), cut, sort]
            }
            _ => vec![self.step(sketch().against_light(sheet), "guide.step.light", &[]), cut, sort],
        }
    }

    fn field(&self, art: &dyn FieldArt, tiling: &Tiling) -> Vec<Instruction> {
        let sketch = || self.column.sketch();
        let mut steps = match tiling.tiles.len() {
            1 => vec![self.step(sketch().tile_map(art, tiling), "guide.step.one-tile", &[])],
            _ => vec![
                self.step(sketch().tile_map(art, tiling), "guide.step.tiles", &[]),
                self.step(sketch().overlapping(), "guide.step.overlap", &[]),
            ],
        };
        let [whole, half] =
            [1.0, 2.0].map(|parts| self.board(Size::new(tiling.whole.width / parts, tiling.whole.height)));
        steps.push(self.step(sketch().mounted(art, tiling), "guide.step.board", &[("board", &whole)]));
        steps.push(self.step(sketch().hinged(art, tiling), "guide.step.hinge", &[("board", &half)]));
        steps
    }

    /// The smallest board of the A series that holds `size`, or else that size.
    fn board(&self, size: Size) -> String {
        let holds = |board: &Size| size.shorter().fits(board.shorter()) && size.longer().fits(board.longer());
        let mut boards = ["a4", "a3", "a2", "a1", "a0"].into_iter().filter_map(|name| parse_paper(name).ok());
        self.paper(boards.find(holds).unwrap_or(size))
    }

    /// Small paper may have no room for the booklet or the loose pages.
    fn rest(&self, printouts: &[Printout]) -> Vec<Instruction> {
        let is_trimmed = self.plan.sheet.size.height - self.plan.booklet.page.width * 2.0 > Mm(2.0);
        let booklet = if is_trimmed { "guide.step.booklet-to-trim" } else { "guide.step.booklet" };
        let step = |printout: &Printout| match printout.piece {
            Piece::Booklet => Some(self.step(self.column.sketch().stapling(), booklet, &[])),
            Piece::Grids => self.column.job.loose_pages.as_ref().map(|pages| pages.instruction()),
            _ => None,
        };
        printouts.iter().filter_map(step).collect()
    }
}
