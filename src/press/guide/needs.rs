//! The materials and tools that this build takes.

use super::home::Guide;
use crate::frame::Frame;
use crate::geometry::Mm;
use crate::press::impose::{Printout, Stock};
use crate::press::job::Piece;
use crate::press::job::paper::board_for;
use crate::press::plan::{HomeMethod, Sides, Tiling};
use crate::text::Key;

impl Guide<'_> {
    pub(super) fn needs(&self, printouts: &[Printout]) -> Vec<Frame> {
        let job = self.column.job;
        let to_play =
            printouts.iter().find_map(|printout| job.pages_of(printout.piece)).map(|pages| pages.equipment());
        let lists = [
            ("guide.needs.materials", self.materials(printouts)),
            ("guide.needs.tools", self.tools(printouts)),
            ("guide.needs.to-play", to_play.unwrap_or_default()),
        ];
        let lists = lists.iter().filter(|(_, items)| !items.is_empty());
        let rows = lists.map(|(label, items)| self.column.checklist(self.phrase(label), items));
        vec![self.column.joined(rows, Mm(0.6))]
    }

    fn materials(&self, printouts: &[Printout]) -> Vec<String> {
        let words = &self.column.design.words;
        let method = self.home.card_method;
        let sheets = |key: Key, count: usize| {
            (count > 0).then(|| words.fill(key, &[("sheets", &words.count("common.sheets", count))]))
        };
        let of = |piece| {
            printouts
                .iter()
                .filter(|it| it.piece == piece && it.stock == Stock::Card)
                .map(|it| it.sheets)
                .sum()
        };
        let is_layered = matches!(method, Some(HomeMethod::Fold | HomeMethod::Glue));
        let thin = if is_layered { of(Piece::Cards) } else { 0 };
        let field = self.home.field.as_ref().map(|tiling| {
            let whole = self.board(board_for(tiling.whole, words.units));
            match tiling.leaves.map(|leaves| Tiling::leaf_board(leaves, words.units)) {
                Some(leaf) => {
                    words.fill("guide.needs.field-boards", &[("whole", &whole), ("half", &self.board(leaf))])
                }
                None => words.fill("guide.needs.field-board", &[("whole", &whole)]),
            }
        });
        let has_seams = self.home.field.as_ref().is_some_and(|tiling| tiling.tiles.len() > 1);
        let field = field.map(|boards| {
            if self.plan.copies > 1 {
                words.fill("guide.needs.each-set", &[("boards", &boards)])
            } else {
                boards
            }
        });
        let glues_cards = is_layered && !self.home.pastes_sheets();
        let glue_stick =
            has_seams || glues_cards || has(printouts, Piece::Box) || self.glues_booklet(printouts);
        let spray = field.is_some() || self.home.pastes_sheets();
        let counted = [
            sheets("guide.needs.card", Printout::sheets_of(printouts, Stock::Card) - thin),
            sheets("guide.needs.thin-card", thin),
            sheets("guide.needs.paper", Printout::sheets_of(printouts, Stock::Paper) + self.own_sheets),
            sheets("guide.needs.card-boards", Printout::boards_of(printouts)),
            field,
        ];
        let glues = self.those([(glue_stick, "guide.needs.glue-stick"), (spray, "guide.needs.spray")]);
        counted.into_iter().flatten().chain(glues).collect()
    }

    fn tools(&self, printouts: &[Printout]) -> Vec<String> {
        let is_pasted = self.home.pastes_sheets();
        let is_folded = self.home.card_method == Some(HomeMethod::Fold);
        let has_booklet = has(printouts, Piece::Booklet) && !self.glues_booklet(printouts);
        let has_spine = self.plan.booklet.is_folded();
        self.those([
            (self.home.machine.is_some(), "guide.needs.machine"),
            (true, "guide.needs.knife"),
            (true, "guide.needs.ruler"),
            (is_pasted, "guide.needs.needle"),
            (is_pasted, "guide.needs.pencil"),
            (is_folded || has(printouts, Piece::Box), "guide.needs.scorer"),
            (is_folded, "guide.needs.weight"),
            (has_booklet && has_spine, "guide.needs.long-stapler"),
            (has_booklet && !has_spine, "guide.needs.stapler"),
        ])
    }

    fn glues_booklet(&self, printouts: &[Printout]) -> bool {
        has(printouts, Piece::Booklet) && self.plan.booklet.is_folded() && self.sides == Sides::One
    }

    fn those<const N: usize>(&self, items: [(bool, Key); N]) -> Vec<String> {
        items
            .into_iter()
            .filter(|(is_needed, _)| *is_needed)
            .map(|(_, key)| self.phrase(key).to_owned())
            .collect()
    }
}

fn has(printouts: &[Printout], piece: Piece) -> bool {
    printouts.iter().any(|printout| printout.piece == piece)
}
