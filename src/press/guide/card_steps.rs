//! Writes the guide's steps for making the cards.

use super::card_pictures::CardSheet;
use super::home::{Guide, distinct};
use crate::frame::Frame;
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
        let packed = printout.layout.sets().iter().filter_map(|layout| Some((layout, layout.home.as_ref()?)));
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
        CardSheet { packing: &set.sheets.packing, paper: self.plan.sheet.size, set: &set.layout.set, colors }
    }

    fn card_count(&self) -> String {
        self.column.design.words.count("common.cards", self.sets.iter().map(|set| set.lot.count).sum())
    }

    /// What stands at the end of the section's heading.
    pub(super) fn note_on_cards(&self) -> String {
        let words = &self.column.design.words;
        let mut facts = vec![self.card_count()];
        if let [only] = self.sets {
            facts.push(words.length(only.lot.trim));
        }
        let facts = facts.join(", ");
        self.sets.first().map_or(String::new(), |set| self.with_copies(&set.printout.layout, facts))
    }

    /// The rows of the section. A step that several sets share comes once, with a picture of the first set.
    pub(super) fn making_cards(&self) -> Vec<Frame> {
        let sets = || self.sets.iter();
        let mut steps: Vec<Instruction> = sets().flat_map(|set| self.before_cutting(set)).collect();
        steps.extend(sets().flat_map(|set| self.cutting(set)));
        steps.extend(sets().filter_map(|set| self.after_cutting(set)));
        steps.extend(self.making_up_sets());
        steps.extend(sets().map(|set| self.sorting(set)));
        self.list_of_sizes().into_iter().chain(self.column.steps(distinct(steps))).collect()
    }

    /// The number and size of the cards of each set. `None` for a single set, whose size is in the heading.
    fn list_of_sizes(&self) -> Option<Frame> {
        if self.sets.len() <= 1 {
            return None;
        }
        let words = &self.column.design.words;
        let describe = |set: &PrintedSet| {
            format!("{}, **{}**", words.count("common.cards", set.lot.count), words.length(set.lot.trim))
        };
        let sizes: Vec<String> = self.sets.iter().map(describe).collect();
        Some(self.column.text(&sizes.join("; "), self.column.width))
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
        let marks = self.phrase(match set.sheets.cut_marks {
            CutMarks::None => "guide.marks.none",
            _ if sheet.set.fronts_bleed && GAP_FOR_MARKS.fits(sheet.packing.gap) => "guide.marks.inside",
            CutMarks::Dashed => "guide.marks.dashed",
            CutMarks::Ticks => "guide.marks.ticks",
        });
        vec![self.step(self.column.sketch().cutting(sheet), "guide.step.cut", &[("marks", &marks)])]
    }

    /// A machine cuts cards out before their backs are glued on or folded over.
    fn after_cutting(&self, set: &PrintedSet) -> Option<Instruction> {
        let sketch = self.column.sketch();
        let cards = &set.layout.set;
        if set.sheets.packing.is_hinged {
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
        let cards =
            words.count("common.cards", self.sets.iter().map(|set| set.lot.count).sum::<usize>() / copies);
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
