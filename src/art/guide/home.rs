//! The guide: what to print on what, with which settings, and how to put it together.

use super::card_pictures::CardSheet;
use super::sections::{Column, Step};
use crate::frame::Frame;
use crate::geometry::{Mm, Size};
use crate::plan::paper::{paper_name, parse_paper};
use crate::plan::printer::Correction;
use crate::plan::{BackOrder, CardFace, CutMarks, Flip, Home, Method, Piece, Printout, Settings, Stock};

struct Guide<'a> {
    column: &'a Column<'a>,
    settings: &'a Settings,
    home: &'a Home,
    /// The length of the ruler at the foot of the page.
    ruler: Mm,
}

pub fn sections(
    column: &Column,
    settings: &Settings,
    home: &Home,
    printouts: &[Printout],
    ruler: Mm,
) -> Vec<Frame> {
    let (guide, words) = (Guide { column, settings, home, ruler }, &column.art.words);
    let section =
        |key: &str, note: &str, body| column.section(words.text(&format!("guide.heading.{key}")), note, body);
    let card_count = words.count("common.cards", column.art.kit.cards().count());
    let cards_note = format!("{card_count}, {}", words.millimetres(settings.card.trim));
    let corrected = settings.correction != Correction::NONE;
    let print_note = if corrected { words.text("guide.corrected") } else { "" };
    let mut sections = vec![
        column.banner(words.text("guide.subtitle")),
        section(
            "print",
            print_note,
            column.joined([guide.table(printouts), column.steps(guide.printing())], Mm(2.0)),
        ),
        section("cards", &cards_note, column.steps(guide.cards())),
        section("field", &words.millimetres(home.field.whole), column.steps(guide.field())),
    ];
    let rest = guide.rest(printouts);
    sections.extend((!rest.is_empty()).then(|| section("rest", "", column.steps(rest))));
    sections
}

impl Guide<'_> {
    fn phrase(&self, key: &str) -> &str {
        self.column.art.words.text(&format!("guide.{key}"))
    }

    fn step(&self, picture: Frame, key: &str, values: &[(&str, &dyn std::fmt::Display)]) -> Step {
        Step { picture, text: self.column.art.words.fill(&format!("guide.step.{key}"), values) }
    }

    fn sheet(&self) -> CardSheet<'_> {
        CardSheet { packing: &self.home.cards, paper: self.settings.paper }
    }

    fn flip(&self) -> &'static str {
        if self.settings.flip == Flip::Long { "long" } else { "short" }
    }

    /// A paper's name where the language has one for it, and otherwise its size.
    fn paper(&self, size: Size) -> String {
        match paper_name(size).map(str::to_uppercase) {
            Some(name) if name == "LETTER" || name == "LEGAL" => {
                self.phrase(&format!("paper.{}", name.to_lowercase())).to_owned()
            }
            Some(name) if name.len() == 2 => name,
            _ => self.column.art.words.millimetres(size),
        }
    }

    fn table(&self, printouts: &[Printout]) -> Frame {
        let words = &self.column.art.words;
        let in_kit = printouts.iter().any(|printout| printout.kit_pages.is_some());
        let header = ["piece", "file", if in_kit { "pages" } else { "backs" }, "sheets", "stock", "sides"];
        let mut rows = vec![header.map(|key| self.phrase(&format!("table.{key}")).to_owned()).to_vec()];
        for printout in printouts.iter().filter(|printout| printout.piece != Piece::Guide) {
            let pages = printout.kit_pages.as_ref().map(|pages| match pages.start() == pages.end() {
                true => pages.start().to_string(),
                false => format!("{}–{}", pages.start(), pages.end()),
            });
            let sides = match (printout.two_sided, &printout.backs) {
                (false, _) => "sides.one".to_owned(),
                (true, Some(_)) => "sides.manual".to_owned(),
                (true, None) => format!("sides.{}", self.flip()),
            };
            let stock = match (printout.stock, self.settings.method, printout.piece) {
                (_, Method::Fold, Piece::Cards) => "stock.folding",
                (_, Method::Glue, Piece::Cards) => "stock.gluing",
                (Stock::Card, ..) => "stock.card",
                (Stock::Paper, ..) => "stock.paper",
            };
            rows.push(vec![
                words.text(&format!("common.piece.{}", printout.piece.name())).to_owned(),
                printout.file.clone(),
                pages.or_else(|| printout.backs.clone()).unwrap_or_else(|| "–".to_owned()),
                printout.sheets.to_string(),
                self.phrase(stock).to_owned(),
                self.phrase(&sides).to_owned(),
            ]);
        }
        self.column.table(&[3.7, 3.2, 3.0, 1.5, 3.9, 4.7], &rows, Mm(0.35))
    }

    fn printing(&self) -> Vec<Step> {
        let (sketch, sheet, flip) = (|| self.column.sketch(), self.sheet(), self.settings.flip);
        let paper = self.paper(self.settings.paper);
        let edge = self.phrase(&format!("edge.{}", self.flip()));
        let order = self.phrase(if self.settings.back_order == BackOrder::Same {
            "order.same"
        } else {
            "order.reversed"
        });
        let kit = self.phrase("kit-two-sided").replace("{edge}", edge);
        let sides = match self.settings.method {
            Method::ManualDuplex => self.step(
                sketch().two_sides(sheet, Some(flip)),
                "manual",
                &[("edge", &edge), ("order", &order)],
            ),
            Method::Glue => self.step(sketch().two_sides(sheet, None), "glue", &[("kit", &kit)]),
            Method::Fold => self.step(sketch().folding(sheet, false), "fold", &[("kit", &kit)]),
            Method::Duplex | Method::Shop => {
                self.step(sketch().two_sides(sheet, Some(flip)), "duplex", &[("edge", &edge)])
            }
        };
        vec![
            self.step(sketch().dialog(&paper), "dialog", &[("paper", &paper)]),
            sides,
            self.step(sketch().measuring(self.ruler), "ruler", &[]),
        ]
    }

    fn cards(&self) -> Vec<Step> {
        let (sketch, sheet, art) = (|| self.column.sketch(), self.sheet(), self.column.art);
        let marks = self.phrase(if self.settings.cut_marks == CutMarks::Dashed {
            "marks.dashed"
        } else {
            "marks.ticks"
        });
        let cut = self.step(sketch().cutting(&self.home.cards.sheets[0]), "cut", &[("marks", &marks)]);
        let deck = art.words.count("common.cards", art.kit.values().len() * 3);
        let sort = self.step(sketch().piles(), "sort", &[("cards", &deck)]);
        match self.settings.method {
            Method::Glue => vec![
                self.step(sketch().pasting(sheet, CardFace::Front), "paste-front", &[]),
                self.step(sketch().pricking(sheet), "prick", &[]),
                self.step(sketch().pasting(sheet, CardFace::Back), "paste-back", &[]),
                cut,
            ],
            Method::Fold => vec![self.step(sketch().folding(sheet, true), "fold-and-glue", &[]), cut, sort],
            _ => vec![self.step(sketch().against_light(sheet), "light", &[]), cut, sort],
        }
    }

    fn field(&self) -> Vec<Step> {
        let (sketch, tiling) = (|| self.column.sketch(), &self.home.field);
        let mut steps = match tiling.tiles.len() {
            1 => vec![self.step(sketch().tile_map(tiling), "one-tile", &[])],
            _ => vec![
                self.step(sketch().tile_map(tiling), "tiles", &[]),
                self.step(sketch().overlapping(), "overlap", &[]),
            ],
        };
        let half = Size::new(tiling.whole.width / 2.0, tiling.whole.height);
        steps.push(self.step(sketch().mounted(tiling), "board", &[("board", &self.board(tiling.whole))]));
        steps.push(self.step(sketch().hinged(tiling), "hinge", &[("board", &self.board(half))]));
        steps
    }

    /// The smallest board of the A series that holds `size`, or else that size.
    fn board(&self, size: Size) -> String {
        let holds = |board: &Size| size.shorter().fits(board.shorter()) && size.longer().fits(board.longer());
        let mut boards = ["a4", "a3", "a2", "a1", "a0"].into_iter().filter_map(|name| parse_paper(name).ok());
        self.paper(boards.find(holds).unwrap_or(size))
    }

    /// Small paper may have no room for the booklet or the grids.
    fn rest(&self, printouts: &[Printout]) -> Vec<Step> {
        let spread = self.settings.booklet.page.width * 2.0;
        let booklet =
            if self.settings.paper.height - spread > Mm(2.0) { "booklet-to-trim" } else { "booklet" };
        let grids = if self.settings.grid.is_some() { "one-grid" } else { "grids" };
        let step = |printout: &Printout| match printout.piece {
            Piece::Booklet => Some(self.step(self.column.sketch().stapling(), booklet, &[])),
            Piece::Grids => Some(self.step(self.column.sketch().grid_and_slips(), grids, &[])),
            _ => None,
        };
        printouts.iter().filter_map(step).collect()
    }
}
