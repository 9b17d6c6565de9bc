//! Writes the guide's section on printing: which file to print on what, and with which settings.

use std::ops::RangeInclusive;

use super::card_steps::PrintedSet;
use super::home::{Guide, distinct};
use crate::frame::Frame;
use crate::geometry::Mm;
use crate::piece::Kind;
use crate::press::impose::{Printout, Stock};
use crate::press::job::Instruction;
use crate::press::plan::{BackOrder, Flip, HomeMethod, Sides};

pub(super) fn number_range(pages: &RangeInclusive<usize>) -> String {
    if pages.start() == pages.end() {
        pages.start().to_string()
    } else {
        format!("{}–{}", pages.start(), pages.end())
    }
}

impl Guide<'_> {
    pub(super) fn how_to_print(&self) -> Vec<Frame> {
        let text = |text: &str| self.column.text(text, self.column.width);
        let lead = self.leads_with_one_side().then(|| text(self.phrase("guide.one-sided-first")));
        let steps = self.column.steps(self.settings());
        lead.into_iter().chain([self.table(), text(&self.savings())]).chain(steps).collect()
    }

    /// Whether the guide recommends the one-sided file of the whole kit, though there is a two-sided one too.
    fn leads_with_one_side(&self) -> bool {
        self.plan.allows_one_file() && self.sides == Sides::One && self.home.is_two_sided
    }

    /// Tips on the fewest sheets that make a playable game, and on how to spend less ink.
    fn savings(&self) -> String {
        let design = self.column.design;
        let mut tips = Vec::new();
        let book = self.printouts.iter().find(|printout| printout.kind() == Kind::Book);
        if let Some(book) = book.filter(|_| self.has(Kind::Cut)) {
            let enough = self.printouts.iter().filter(|it| matches!(it.kind(), Kind::Cut | Kind::Board));
            let sheets = design.words.count("common.sheets", enough.map(|it| it.sheets).sum());
            let key =
                if self.has(Kind::Board) { "guide.tonight.cards-and-field" } else { "guide.tonight.cards" };
            let file = format!("{}.pdf", book.layout.piece.name);
            tips.push(design.words.fill(key, &[("sheets", &sheets), ("file", &file)]));
        }
        if !design.theme.ink_saver {
            tips.push(self.phrase("guide.tonight.ink-saver").to_owned());
        }
        tips.join(" ")
    }

    fn table(&self) -> Frame {
        let third_heading = if self.leads_with_one_side() {
            "guide.table.one-sided-pages"
        } else if self.plan.allows_one_file() {
            "guide.table.pages"
        } else {
            "guide.table.backs"
        };
        let header = [
            "guide.table.piece",
            "guide.table.file",
            third_heading,
            "guide.table.sheets",
            "guide.table.stock",
            "guide.table.sides",
        ];
        let mut rows = vec![header.map(|key| self.phrase(key).to_owned()).to_vec()];
        rows.extend(self.printouts.iter().map(|printout| self.table_row(printout)));
        let shares = if self.column.is_narrow {
            [2.7, 4.3, 2.7, 1.95, 4.25, 4.1]
        } else if self.leads_with_one_side() {
            [3.4, 4.1, 4.5, 1.5, 4.2, 2.9]
        } else {
            [3.7, 3.2, 3.0, 1.5, 3.9, 4.7]
        };
        self.column.table(&shares, &rows, Mm(0.2))
    }

    fn table_row(&self, printout: &Printout) -> Vec<String> {
        let pages = printout.kit_pages.as_ref().map(number_range);
        let sides = match self.home.flip {
            _ if !printout.two_sided => "guide.sides.one",
            _ if printout.backs.is_some() => "guide.sides.manual",
            Flip::Long => "guide.sides.long",
            Flip::Short => "guide.sides.short",
        };
        let stock = match printout.stock {
            Stock::Card if self.is_on_thin_card(printout) => "guide.stock.folding",
            Stock::Card => "guide.stock.card",
            Stock::Paper => "guide.stock.paper",
        };
        vec![
            printout.layout.title.clone(),
            printout.file.clone(),
            pages.or_else(|| printout.backs.clone()).unwrap_or_else(|| "–".to_owned()),
            printout.sheets.to_string(),
            self.phrase(stock).to_owned(),
            self.phrase(sides).to_owned(),
        ]
    }

    fn settings(&self) -> Vec<Instruction> {
        let sketch = || self.column.sketch();
        let paper = self.paper();
        let mut steps = vec![self.step(sketch().dialog(&paper), "guide.step.dialog", &[("paper", &paper)])];
        steps.extend(distinct(self.sets.iter().map(|set| self.sides_of(set)).collect()));
        steps.push(self.step(sketch().measuring(self.ruler), "guide.step.ruler", &[]));
        steps
    }

    /// The step that says how a set's fronts and backs go through the printer.
    fn sides_of(&self, set: &PrintedSet) -> Instruction {
        let sketch = || self.column.sketch();
        let sheet = self.sheet(set);
        let flip = self.home.flip;
        let edge = self.phrase(if flip == Flip::Long { "guide.edge.long" } else { "guide.edge.short" });
        let order = self.phrase(match self.home.back_order {
            BackOrder::Same => "guide.order.same",
            BackOrder::Reversed => "guide.order.reversed",
        });
        let words = &self.column.design.words;
        let other_files = match (self.sides, self.home.method) {
            (Sides::One, _) => String::new(),
            (Sides::Two, HomeMethod::ManualDuplex) => {
                words.fill("guide.booklet-reloaded", &[("edge", &edge), ("order", &order)])
            }
            (Sides::Two, _) => words.fill("guide.kit-two-sided", &[("edge", &edge)]),
        };
        let (picture, key) = match set.sheets.method {
            _ if self.home.uploads() => (sketch().one_side(sheet), "guide.step.uploaded"),
            None => (sketch().one_side(sheet), "guide.step.one-sided"),
            Some(HomeMethod::Fold) if sheet.packing.is_hinged => {
                (sketch().one_side(sheet), "guide.step.fold")
            }
            Some(HomeMethod::Duplex) => (sketch().two_sides(sheet, Some(flip)), "guide.step.duplex"),
            Some(HomeMethod::ManualDuplex) => (sketch().two_sides(sheet, Some(flip)), "guide.step.manual"),
            Some(HomeMethod::Glue) => (sketch().two_sides(sheet, None), "guide.step.glue"),
            Some(HomeMethod::Fold) => (sketch().folding(sheet, false), "guide.step.fold"),
        };
        let file = &set.printout.file;
        self.step(picture, key, &[("edge", &edge), ("order", &order), ("kit", &other_files), ("file", file)])
    }
}
