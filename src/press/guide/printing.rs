//! Writes the guide's section on printing: which file to print on what, and with which settings.

use std::ops::RangeInclusive;

use super::card_steps::PrintedSet;
use super::home::{Edition, Guide, distinct};
use crate::frame::Frame;
use crate::geometry::Mm;
use crate::piece::Kind;
use crate::press::impose::{Printout, Stock};
use crate::press::job::Instruction;
use crate::press::plan::{BackOrder, Flip, HomeMethod, Sides};
use crate::text::Key;

pub(super) fn number_range(pages: &RangeInclusive<usize>) -> String {
    if pages.start() == pages.end() {
        pages.start().to_string()
    } else {
        format!("{}–{}", pages.start(), pages.end())
    }
}

/// A heading, a share of the table's width, whether the column is shown, and its cell in each row.
type TableColumn<'a> = (Key, f64, bool, &'a dyn Fn(&Printout) -> String);

impl Guide<'_> {
    pub(super) fn how_to_print(&self) -> Vec<Frame> {
        let text = |text: &str| self.column.text(text, self.column.width);
        let table = self.lead().map(|key| text(self.phrase(key))).into_iter().chain([self.table()]);
        let mut rows = vec![self.column.joined(table, Mm(1.2))];
        rows.extend(self.tonight().map(|tip| text(&tip)));
        rows.extend(self.column.steps(self.settings()));
        rows
    }

    /// What is said above the table.
    fn lead(&self) -> Option<Key> {
        let has_whole_file = self.plan.is_complete && self.plan.allows_one_file();
        match self.edition {
            Edition::WholeFile => Some("guide.lead.this-file"),
            Edition::Folder if !has_whole_file => None,
            Edition::Folder if self.home.method.is_layered() => Some("guide.one-sided-first"),
            Edition::Folder => Some("guide.lead.or-whole"),
        }
    }

    /// Names the fewest sheets that make a playable game, if that leaves any out. Several sets are for no
    /// one evening.
    fn tonight(&self) -> Option<String> {
        let words = &self.column.design.words;
        let starts_game =
            |printout: &Printout| printout.layout.loose_pages().is_some_and(|it| it.start_a_game());
        let is_needed = |printout: &&Printout| {
            matches!(printout.kind(), Kind::Cut | Kind::Board) || starts_game(printout)
        };
        let needed: Vec<&Printout> = self.printouts.iter().filter(is_needed).collect();
        if self.plan.copies > 1 || !self.has(Kind::Cut) || needed.len() == self.printouts.len() {
            return None;
        }
        let sheets = words.count("common.sheets", needed.iter().map(|printout| printout.sheets).sum());
        let has_rules = needed.iter().any(|printout| starts_game(printout));
        match self.edition {
            Edition::WholeFile if has_rules => {
                let ranges = needed.iter().map(|printout| printout.kit_pages.as_ref().map(number_range));
                let pages = ranges.collect::<Option<Vec<_>>>()?.join(", ");
                Some(words.fill("guide.tonight.pages", &[("pages", &pages), ("sheets", &sheets)]))
            }
            Edition::WholeFile => None,
            Edition::Folder if has_rules => {
                let files = Vec::from_iter(needed.iter().map(|printout| &*printout.file)).join(", ");
                Some(words.fill("guide.tonight.files", &[("files", &files), ("sheets", &sheets)]))
            }
            Edition::Folder => {
                let book = self.printouts.iter().find(|printout| printout.kind() == Kind::Book)?;
                let has_only_decks = needed.iter().flat_map(|it| it.layout.sets()).all(|it| it.set.is_deck());
                let key = if !has_only_decks {
                    "guide.tonight.pieces"
                } else if self.has(Kind::Board) {
                    "guide.tonight.cards-and-field"
                } else {
                    "guide.tonight.cards"
                };
                Some(
                    words.fill(
                        key,
                        &[("sheets", &sheets), ("file", &format!("{}.pdf", book.layout.piece.name))],
                    ),
                )
            }
        }
    }

    fn table(&self) -> Frame {
        let in_folder = self.edition == Edition::Folder;
        let any = |has: fn(&Printout) -> bool| self.printouts.iter().any(has);
        let columns: [TableColumn; 8] = [
            ("guide.table.piece", 3.4, true, &|it| it.layout.title.clone()),
            ("guide.table.own-pages", 2.2, !in_folder, &|it| {
                it.kit_pages.as_ref().map_or("–".into(), number_range)
            }),
            ("guide.table.file", 4.0, in_folder, &|it| it.file.clone()),
            ("guide.table.backs", 3.6, any(|it| it.backs.is_some()), &|it| {
                it.backs.clone().unwrap_or("–".into())
            }),
            ("guide.table.copies", 1.8, any(|it| it.layout.copies > 1), &|it| it.layout.copies.to_string()),
            ("guide.table.sheets", 1.8, true, &|it| it.sheets.to_string()),
            ("guide.table.stock", 4.6, true, &|it| self.phrase(self.stock(it)).to_owned()),
            ("guide.table.sides", 4.6, in_folder, &|it| self.phrase(self.sides_in_words(it)).to_owned()),
        ];
        let shown = || columns.iter().filter(|(_, _, is_shown, _)| *is_shown);
        let mut rows = vec![shown().map(|(heading, ..)| self.phrase(heading).to_owned()).collect()];
        rows.extend(self.printouts.iter().map(|printout| shown().map(|(.., cell)| cell(printout)).collect()));
        self.column.table(&Vec::from_iter(shown().map(|(_, share, ..)| *share)), &rows, Mm(0.3))
    }

    fn stock(&self, printout: &Printout) -> Key {
        match printout.stock {
            Stock::Card if self.is_on_thin_card(printout) => "guide.stock.folding",
            Stock::Card => "guide.stock.card",
            Stock::Paper => "guide.stock.paper",
        }
    }

    fn sides_in_words(&self, printout: &Printout) -> Key {
        match self.home.flip {
            _ if !printout.two_sided => "guide.sides.one",
            _ if printout.backs.is_some() => "guide.sides.manual",
            Flip::Long => "guide.sides.long",
            Flip::Short => "guide.sides.short",
        }
    }

    fn settings(&self) -> Vec<Instruction> {
        let sketch = || self.column.sketch();
        let paper = self.paper();
        let mut steps = vec![self.step(sketch().dialog(&paper), "guide.step.dialog", &[("paper", &paper)])];
        steps.extend(distinct(self.sets.iter().map(|set| self.sides_of(set)).collect()));
        let key = if self.may_calibrate() { "guide.step.ruler" } else { "guide.step.measure" };
        steps.push(self.step(sketch().measuring(self.ruler), key, &[]));
        steps
    }

    /// Whether the reader has trikit, and has yet to calibrate.
    pub(super) fn may_calibrate(&self) -> bool {
        self.edition == Edition::Folder && self.plan.printer.is_none()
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
            _ if self.edition == Edition::WholeFile => String::new(),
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
        let key = match (self.edition, self.sides) {
            (Edition::WholeFile, Sides::One) if !self.home.uploads() => "guide.step.all-one-sided",
            (Edition::WholeFile, Sides::Two) if !self.home.uploads() => "guide.step.all-two-sided",
            _ => key,
        };
        let file = &set.printout.file;
        self.step(picture, key, &[("edge", &edge), ("order", &order), ("kit", &other_files), ("file", file)])
    }
}
