//! Says what was found in a file: in sentences, as the keys of a kit file, and as pages with their cuts drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::pairing::Card;
use super::sheets::{Sheet, Sign};
use super::{Backs, Doubt, FoundCard, Grid, Survey};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Color, Die, Frame, Stroke};
use crate::geometry::{Mm, Rect, Size, Turn};
use crate::pdf::Window;
use crate::table::RowRanges;

pub struct Found {
    pub cards: Vec<FoundCard>,
    pub outcome: Outcome,
    /// That of the file, and that of the file of backs if there is one.
    pub(super) surveys: Vec<Survey>,
}

/// Why no cards came of a file, and what there is to start from.
pub struct Trouble {
    pub cause: Result<Doubt>,
    pub outcome: Outcome,
}

pub struct Outcome {
    /// The cards of each size, in words.
    pub sets: Vec<String>,
    /// The pages that hold fronts or backs.
    pub pages: Vec<usize>,
    pub left_out: Vec<usize>,
    /// The pages that have something large besides their cards.
    pub with_more: Vec<usize>,
    pub backs: Backs,
    /// The grid of the fronts, if they all lie in one.
    pub grid: Option<Grid>,
    /// The cuts on each page, by the index of its file and its number.
    cuts: BTreeMap<(usize, usize), Vec<Cut>>,
}

/// Where a face lies. A front has its card's name.
type Cut = (Rect, Option<String>);

pub fn pages_in_words(numbers: &[usize]) -> String {
    RowRanges::mention(numbers).replacen("row", "page", 1)
}

impl Survey {
    pub(super) fn trouble(&self, cause: Result<Doubt>) -> Box<Trouble> {
        let cards = super::layouts::only_fronts(&self.sheets);
        Trouble { cause, outcome: Outcome::of(self, &cards, Backs::None, false) }.into()
    }
}

impl Outcome {
    pub(super) fn of(survey: &Survey, cards: &[Card], backs: Backs, has_file_of_backs: bool) -> Self {
        let mut cuts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut sizes: Vec<(Size, Sign, usize, BTreeSet<usize>)> = Vec::new();
        for card in cards {
            let (sheet, cell) = (card.front.sheet, card.front.window.card);
            cuts.entry((0, sheet.number())).or_default().push((cell, Some(card.name())));
            if let Some(back) = card.back {
                cuts.entry((usize::from(has_file_of_backs), back.sheet.number()))
                    .or_default()
                    .push((back.window.card, None));
            }
            match sizes.iter_mut().find(|(size, ..)| *size == cell.size()) {
                Some((_, _, count, pages)) => (*count, _) = (*count + 1, pages.insert(sheet.number())),
                None => sizes.push((cell.size(), sheet.sign, 1, [sheet.number()].into())),
            }
        }
        let in_words = |(size, sign, count, pages): (Size, Sign, usize, BTreeSet<usize>)| {
            let cards = if count == 1 { "1 card".to_owned() } else { format!("{count} cards") };
            format!("{cards} of {size} mm on {}, by {}", pages_in_words(&Vec::from_iter(pages)), sign.words())
        };
        let has_more = |sheet: &&Sheet| {
            let Some(cuts) = cuts.get(&(0, sheet.number())).filter(|cuts| cuts[0].1.is_some()) else {
                return false;
            };
            let cells = Vec::from_iter(cuts.iter().map(|(cell, _)| *cell).chain(sheet.cells.iter().copied()));
            sheet.has_more_than(&cells)
        };
        let numbers = survey.sheets.iter().map(Sheet::number);
        let (pages, left_out) = numbers.partition(|number| cuts.contains_key(&(0, *number)));
        Self {
            sets: sizes.into_iter().map(in_words).collect(),
            pages,
            left_out,
            with_more: survey.sheets.iter().filter(has_more).map(Sheet::number).collect(),
            backs,
            grid: Grid::of(&Vec::from_iter(cards.iter().map(|card| card.front.window.card))),
            cuts,
        }
    }

    /// Whether both have their faces at the same places.
    pub fn has_cuts_of(&self, other: &Self) -> bool {
        let same_cells = |ours: &[(Rect, _)], theirs: &[(Rect, _)]| {
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|((a, _), (b, _))| super::boxes::apart(*a, *b) < Mm(0.15))
        };
        self.cuts.keys().eq(other.cuts.keys())
            && self.cuts.values().zip(other.cuts.values()).all(|(a, b)| same_cells(a, b))
    }

    /// Sentences for the summary, about the file of this name.
    pub fn notes(&self, file: &str) -> Vec<String> {
        let mut notes = Vec::from_iter(self.sets.iter().map(|set| format!("Found in {file}: {set}.")));
        notes.push(match &self.backs {
            Backs::None => "They have no backs. If the file has some, say where with --backs.".to_owned(),
            Backs::File(_) => format!("Their backs are from {}.", self.backs_file_name()),
            backs => format!("Read with --backs {backs}: {}.", backs.meaning()),
        });
        if !self.left_out.is_empty() {
            notes.push(format!(
                "Left out of {file}, since no cards were found there: {}.",
                pages_in_words(&self.left_out)
            ));
        }
        if !self.with_more.is_empty() {
            notes.push(format!(
                "Also left out: what lies beside the cards on {}.",
                pages_in_words(&self.with_more)
            ));
        }
        notes
    }

    fn backs_file_name(&self) -> String {
        let Backs::File(path) = &self.backs else { return String::new() };
        path.file_name().unwrap_or_default().display().to_string()
    }
}

impl Found {
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        let used =
            self.outcome.cuts.keys().flat_map(|(file, number)| {
                self.surveys[*file].sheets.iter().find(|it| it.number() == *number)
            });
        used.flat_map(|sheet| {
            sheet.evidence.page.warnings.iter().filter(|warning| !warning.is_misprint).cloned()
        })
    }

    /// Each page that was read, by its file's name and its number, with a line round each card.
    /// `label` writes the name of a card.
    pub fn pages_with_cuts(&self, label: &dyn Fn(&str) -> Frame) -> Vec<(String, usize, Arc<Frame>)> {
        let mut pages = Vec::new();
        for (index, survey) in self.surveys.iter().enumerate() {
            for sheet in &survey.sheets {
                let whole = sheet.size().rect();
                let mut frame = sheet
                    .evidence
                    .page
                    .cut_out(Window { card: whole, bleed: whole, drops_marks: false }, Turn::None);
                for (cell, name) in self.outcome.cuts.get(&(index, sheet.number())).into_iter().flatten() {
                    let color = if name.is_some() { Die::Cut.color() } else { Die::Crease.color() };
                    frame.stroke(cell.path(), Stroke::new(Color::WHITE, Mm(1.4)));
                    frame.stroke(cell.path(), Stroke::new(color, Mm(0.7)));
                    if let Some(name) = name.as_deref().map(label) {
                        let plate = Rect::at(cell.top_left(), name.size.grown(Mm(1.0)));
                        frame.fill(plate.path(), color);
                        frame.place_within(name, plate.grown(Mm(-1.0)), Turn::None);
                    }
                }
                let file = survey.file.path.file_name().unwrap_or_default().display().to_string();
                pages.push((file, sheet.number(), frame.shared()));
            }
        }
        pages
    }
}
