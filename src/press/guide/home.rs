//! Puts together the guide for printing at home, which says what to print on what, with which settings, and
//! how to assemble it. Other files add the methods for its longer sections.

use std::collections::HashSet;

use rayon::prelude::*;

use super::card_steps::PrintedSet;
use super::sections::Column;
use crate::frame::Frame;
use crate::geometry::Mm;
use crate::piece::Kind;
use crate::press::impose::{Imposed, Printout};
use crate::press::job::Instruction;
use crate::press::job::paper::paper_name;
use crate::press::plan::printer::Correction;
use crate::press::plan::{Home, Layout, Plan, Sides, Slot, spreads};
use crate::text::Key;

/// What the reader of a guide has at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    /// The output folder, and trikit.
    Folder,
    /// Only the file that holds every piece, which this guide opens.
    WholeFile,
}

pub struct Guide<'a> {
    pub column: &'a Column<'a>,
    pub plan: &'a Plan,
    pub home: &'a Home,
    /// The pieces that the guide describes.
    pub pieces: &'a [Imposed],
    /// A printout for each piece.
    pub printouts: &'a [Printout],
    pub sets: &'a [PrintedSet<'a>],
    pub edition: Edition,
    /// Whether this edition of the guide is for a one-sided printer or a two-sided one.
    pub sides: Sides,
    /// How many sheets the guide itself takes.
    pub own_sheets: usize,
    /// The length of the ruler at the foot of the page.
    pub ruler: Mm,
    /// The flags of the command that builds this very kit.
    pub flags: &'a [String],
}

struct Section {
    heading: Key,
    /// What stands at the far end of the heading.
    note: String,
    rows: Vec<Frame>,
}

/// The steps, without any that says the same as an earlier one.
pub(super) fn distinct(mut steps: Vec<Instruction>) -> Vec<Instruction> {
    let mut said = HashSet::new();
    steps.retain(|step| said.insert(step.text.clone()));
    steps
}

impl Guide<'_> {
    /// The blocks of each section.
    pub fn sections(&self) -> Vec<Vec<Frame>> {
        let column = self.column;
        let (opening, closing) = rayon::join(|| self.opening(), || self.closing());
        let mut sections = vec![vec![column.banner(self.phrase("guide.subtitle"))]];
        let mut number = 0;
        for Section { heading, note, rows } in opening.into_iter().chain(closing) {
            if rows.is_empty() {
                continue;
            }
            // The wording's numbers assume one piece of each kind, so the headings are renumbered.
            let mut heading = self.phrase(heading).to_owned();
            if let Some(name) = heading.strip_prefix(|first: char| first.is_ascii_digit()) {
                number += 1;
                heading = format!("{number}{name}");
            }
            sections.push(column.blocks(&heading, &note, rows));
        }
        sections
    }

    fn opening(&self) -> Vec<Section> {
        let on_printing = if self.is_corrected() { self.phrase("guide.corrected") } else { "" };
        vec![
            Section { heading: "guide.heading.needs", note: String::new(), rows: self.needs() },
            Section {
                heading: "guide.heading.print",
                note: on_printing.to_owned(),
                rows: self.how_to_print(),
            },
            Section {
                heading: if self.has_only_decks() { "guide.heading.cards" } else { "guide.heading.pieces" },
                note: self.note_on_cards(),
                rows: self.making_cards(),
            },
        ]
    }

    fn closing(&self) -> Vec<Section> {
        let words = &self.column.design.words;
        let boards = self.boards();
        let joining = boards.par_iter().map(|board| Section {
            heading: "guide.heading.field",
            note: self.about_board(
                board,
                self.with_copies(&board.imposed.layout, words.length(board.tiling.whole)),
            ),
            rows: self.joining(board),
        });
        let mut sections: Vec<Section> = joining.collect();
        let rows = self.column.steps(self.finishing());
        sections.push(Section { heading: "guide.heading.rest", note: String::new(), rows });
        sections.push(Section {
            heading: "guide.heading.again",
            note: String::new(),
            rows: self.reprinting(),
        });
        sections
    }

    pub(super) fn is_corrected(&self) -> bool {
        self.sets.iter().any(|set| set.sheets.correction != Correction::NONE)
    }

    /// Puts the number of a piece's copies before `note`, if there are several.
    pub(super) fn with_copies(&self, layout: &Layout, note: String) -> String {
        let sets = self.column.design.words.count("guide.sets", layout.copies);
        if layout.copies > 1 { format!("{sets}, {note}") } else { note }
    }

    /// Says that the steps for a piece are to be repeated, if it has several copies.
    pub(super) fn for_each_copy(&self, layout: &Layout) -> Option<String> {
        let words = &self.column.design.words;
        (layout.copies > 1).then(|| words.fill("guide.each-copy", &[("n", &layout.copies)]))
    }

    /// Whether the guide describes any piece of this kind.
    pub(super) fn has(&self, kind: Kind) -> bool {
        self.printouts.iter().any(|printout| printout.kind() == kind)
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

    /// The steps for loose pages and for binding the booklet.
    fn finishing(&self) -> Vec<Instruction> {
        let loose = self.printouts.iter().filter_map(|printout| printout.layout.loose_pages());
        let (first_game, others): (Vec<_>, Vec<_>) = loose.partition(|pages| pages.start_a_game());
        let mut steps = distinct(others.iter().map(|pages| pages.instruction()).collect());
        if let Some(book) = self.printouts.iter().find(|printout| printout.kind() == Kind::Book) {
            steps.push(self.binding(&book.layout));
        }
        steps.extend(first_game.iter().map(|pages| pages.instruction()));
        steps
    }

    fn binding(&self, book: &Layout) -> Instruction {
        let sketch = self.column.sketch();
        let size = self.plan.booklet;
        let paper = self.plan.sheet.size;
        let spreads = spreads(paper.rect(), size.page, Mm::ZERO);
        let is_cut_apart = spreads.len() > 1;
        let bounds = Slot::bounds(&spreads);
        let is_trimmed = bounds.y > Mm(1.0) || bounds.x > Mm(1.0);
        let keys: &[Key] = match self.sides {
            _ if !size.is_folded() => &["guide.step.large-booklet"],
            Sides::Two if is_cut_apart => &["guide.step.booklet-piles", "guide.step.booklet-nested"],
            Sides::Two if is_trimmed => &["guide.step.booklet-to-trim"],
            Sides::Two => &["guide.step.booklet"],
            Sides::One if is_cut_apart => &["guide.step.booklet-piles", "guide.step.booklet-glued"],
            Sides::One if is_trimmed => &["guide.step.booklet-trim", "guide.step.booklet-glued"],
            Sides::One => &["guide.step.booklet-glued"],
        };
        let picture = match self.sides {
            _ if !size.is_folded() => sketch.side_stapling(),
            Sides::Two => sketch.stapling(),
            Sides::One => sketch.gluing_spreads(),
        };
        let sentences = keys.iter().map(|key| self.phrase(key).to_owned()).chain(self.for_each_copy(book));
        Instruction { picture, text: Vec::from_iter(sentences).join(" ") }
    }
}
