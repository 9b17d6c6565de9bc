//! Writes the guide's steps for making the cards.

use super::card_pictures::CardSheet;
use super::home::{Guide, distinct};
use super::parts::{counted, size_in_words};
use crate::frame::Frame;
use crate::geometry::{Mm, Shape};
use crate::press::impose::{Lot, Printout};
use crate::press::job::{CardFace, Instruction, Samples};
use crate::press::marks::GAP_FOR_MARKS;
use crate::press::plan::{CutMarks, HomeCards, HomeMethod, Layout, SetLayout};

/// A set of cards that the guide describes.
pub struct PrintedSet<'a> {
    pub layout: &'a SetLayout,
    pub sheets: &'a HomeCards,
    pub samples: Samples,
    /// The file that the set is in.
    pub printout: &'a Printout,
    pub lot: Lot,
}

pub fn printed_sets(printouts: &[Printout]) -> Vec<PrintedSet<'_>> {
    let mut sets = Vec::new();
    for printout in printouts {
        let packed =
            printout.layout.sets().iter().filter_map(|layout| Some((layout, layout.home.as_deref()?)));
        for ((layout, sheets), lot) in packed.zip(&printout.lots) {
            sets.push(PrintedSet { layout, sheets, samples: layout.set.art.samples(), printout, lot: *lot });
        }
    }
    sets
}

impl Guide<'_> {
    /// The first sheet of a set, to be pictured.
    pub(super) fn sheet<'a>(&self, set: &'a PrintedSet) -> CardSheet<'a> {
        let colors = &set.samples.colors;
        let packing = &set.sheets.packing;
        let sets = set.printout.layout.sets();
        CardSheet {
            packing,
            paper: self.plan.sheet.size,
            sets,
            set: &sets[packing.sheets[0][0].set].set,
            colors,
        }
    }

    /// How many cards the decks have.
    fn card_count(&self) -> String {
        let decks = self.sets.iter().filter(|set| set.layout.set.is_deck());
        self.column.design.words.count("common.cards", decks.map(|set| set.lot.count).sum())
    }

    /// Whether there is nothing to cut out but decks.
    pub(super) fn has_only_decks(&self) -> bool {
        self.sets.iter().all(|set| set.layout.set.is_deck())
    }

    /// What stands at the end of the section's heading.
    pub(super) fn note_on_cards(&self) -> String {
        let words = &self.column.design.words;
        let facts = match self.sets {
            [PrintedSet { layout, lot, .. }] => {
                format!("{}, {}", words.count(layout.set.noun().0, lot.count), size_in_words(words, layout))
            }
            _ if self.has_only_decks() => self.card_count(),
            _ => String::new(),
        };
        self.sets.first().map_or(String::new(), |set| self.with_copies(&set.printout.layout, facts))
    }

    /// The rows of the section. A step that several sets share comes once, with a picture of the first set.
    pub(super) fn making_cards(&self) -> Vec<Frame> {
        let sets = || self.sets.iter();
        let mut steps: Vec<Instruction> = sets().flat_map(|set| self.before_cutting(set)).collect();
        steps.extend(sets().flat_map(|set| self.cutting(set)));
        steps.extend(sets().filter_map(|set| self.after_cutting(set)));
        steps.extend(self.making_up_sets());
        steps.extend(sets().filter(|set| set.layout.set.is_deck()).map(|set| self.sorting(set)));
        self.list_of_parts().into_iter().chain(self.column.steps(distinct(steps))).collect()
    }

    /// The number, size and stock of each set. One plain set needs no list, since its size is in the heading.
    fn list_of_parts(&self) -> Vec<Frame> {
        const MOST_ROWS: usize = 20;
        let column = self.column;
        let words = &column.design.words;
        let has_stock = self.sets.iter().any(|set| set.layout.set.stock.is_some());
        if self.sets.len() <= 1 && !has_stock {
            return Vec::new();
        }
        let row = |PrintedSet { layout, printout, lot, .. }: &PrintedSet| {
            vec![
                printout.layout.title.clone(),
                words.count(layout.set.noun().0, lot.count),
                size_in_words(words, layout),
                layout.set.stock.clone().unwrap_or_default(),
            ]
        };
        let table = |sets: &[PrintedSet]| {
            let rows = Vec::from_iter([Vec::new()].into_iter().chain(sets.iter().map(row)));
            column.table(&[3.4, 3.4, 6.0, 5.6], &rows, Mm(0.3))
        };
        let on_stock = has_stock.then(|| column.text(self.phrase("guide.own-stock"), column.width));
        self.sets.chunks(MOST_ROWS).map(table).chain(on_stock).collect()
    }

    fn before_cutting(&self, set: &PrintedSet) -> Vec<Instruction> {
        let sketch = || self.column.sketch();
        let sheet = self.sheet(set);
        match set.sheets.method {
            Some(HomeMethod::Glue) if set.sheets.pastes_sheets() => vec![
                self.step(sketch().pasting(sheet, CardFace::Front), "guide.step.paste-front", &[]),
                self.step(sketch().pricking(sheet), "guide.step.prick", &[]),
                self.step(sketch().pasting(sheet, CardFace::Back), "guide.step.paste-back", &[]),
            ],
            Some(HomeMethod::Fold) if set.sheets.fold().is_some() => {
                vec![self.step(sketch().folding(sheet, true), "guide.step.fold-and-glue", &[])]
            }
            Some(HomeMethod::Duplex | HomeMethod::ManualDuplex) => {
                let key = if self.may_calibrate() { "guide.step.light" } else { "guide.step.lamp" };
                vec![self.step(sketch().against_light(sheet), key, &[])]
            }
            _ => Vec::new(),
        }
    }

    fn cutting(&self, set: &PrintedSet) -> Vec<Instruction> {
        if self.home.machine.is_some() {
            return self.machine_steps(set);
        }
        let sheet = self.sheet(set);
        let sketch = self.column.sketch();
        let cards = &set.layout.set;
        match cards.shape {
            Shape::Rectangle => {}
            Shape::Circle => return vec![self.step(sketch.cutting_round(cards), "guide.step.punch", &[])],
            Shape::Hexagon => return vec![self.step(sketch.cutting_row(cards), "guide.step.cut-rows", &[])],
            Shape::Outline(_) => {
                return vec![self.step(sketch.cutting_round(cards), "guide.step.cut-round", &[])];
            }
        }
        let marks = self.phrase(match set.sheets.cut_marks {
            CutMarks::None => "guide.marks.none",
            _ if sheet.set.fronts_bleed && GAP_FOR_MARKS.fits(sheet.packing.gap) => "guide.marks.inside",
            CutMarks::Dashed => "guide.marks.dashed",
            CutMarks::Ticks => "guide.marks.ticks",
        });
        vec![self.step(sketch.cutting(sheet), "guide.step.cut", &[("marks", &marks)])]
    }

    /// Standees are folded once they are cut out. A machine also cuts cards out before their backs are glued on or folded over.
    fn after_cutting(&self, set: &PrintedSet) -> Option<Instruction> {
        let sketch = self.column.sketch();
        let cards = &set.layout.set;
        if !cards.creases.is_empty() {
            Some(self.step(sketch.standing(cards), "guide.step.stand", &[]))
        } else if set.sheets.packing.is_hinged {
            Some(self.step(sketch.hinged_card(cards), "guide.step.fold-each", &[]))
        } else if set.sheets.method == Some(HomeMethod::Glue) && !set.sheets.pastes_sheets() {
            Some(self.step(sketch.pairs(cards, true), "guide.step.glue-pairs", &[]))
        } else {
            None
        }
    }

    /// How to part the cards of several copies of the game.
    fn making_up_sets(&self) -> Option<Instruction> {
        let words = &self.column.design.words;
        let first = self.sets.first()?;
        let Layout { copies, repeats, .. } = *first.printout.layout;
        if copies == 1 {
            return None;
        }
        let key = if repeats < copies { "guide.step.numbered-sets" } else { "guide.step.sets" };
        let of_copy = |set: &'_ PrintedSet<'_>| set.lot.count / set.printout.layout.copies;
        let cards = counted(words, self.sets.iter().map(|set| (&*set.layout.set, of_copy(set))));
        let picture = self.column.sketch().piles(&first.layout.set, false);
        Some(self.step(picture, key, &[("sets", &words.count("guide.sets", copies)), ("cards", &cards)]))
    }

    fn sorting(&self, set: &PrintedSet) -> Instruction {
        let count = || self.column.design.words.fill("guide.step.count", &[("cards", &self.card_count())]);
        Instruction {
            picture: self.column.sketch().piles(&set.layout.set, set.layout.prints_backs),
            text: set.samples.how_to_sort.clone().unwrap_or_else(count),
        }
    }
}
