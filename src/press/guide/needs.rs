//! Lists the materials and tools that the guide says a build needs.

use super::home::Guide;
use crate::frame::Frame;
use crate::geometry::{Mm, Shape};
use crate::piece::Kind;
use crate::press::carton::boards_in_words;
use crate::press::impose::{Printout, Stock};
use crate::press::plan::carton::BoxKind;
use crate::press::plan::{HomeMethod, Sides};
use crate::text::Key;

impl Guide<'_> {
    pub(super) fn needs(&self) -> Vec<Frame> {
        let lists = [
            ("guide.needs.materials", self.materials()),
            ("guide.needs.tools", self.tools()),
            ("guide.needs.to-play", self.equipment()),
        ];
        let lists = lists.iter().filter(|(_, items)| !items.is_empty());
        let rows = lists.map(|(label, items)| self.column.checklist(self.phrase(label), items));
        vec![self.column.joined(rows, Mm(0.6))]
    }

    fn equipment(&self) -> Vec<String> {
        let loose = self.printouts.iter().filter_map(|printout| printout.layout.loose_pages());
        let mut equipment = Vec::new();
        for item in loose.flat_map(|pages| pages.equipment()) {
            if !equipment.contains(&item) {
                equipment.push(item);
            }
        }
        equipment
    }

    fn materials(&self) -> Vec<String> {
        let words = &self.column.design.words;
        let printouts = self.printouts;
        let on_thin_card = printouts.iter().filter(|printout| self.is_on_thin_card(printout));
        let thin: usize = on_thin_card.map(|printout| printout.sheets).sum();
        let counts = [
            ("guide.needs.card", Printout::sheets_of(printouts, Stock::Card) - thin),
            ("guide.needs.thin-card", thin),
            ("guide.needs.paper", Printout::sheets_of(printouts, Stock::Paper) + self.own_sheets),
            ("guide.needs.card-boards", Printout::mounts_of(printouts)),
        ];
        let mut materials = Vec::new();
        for (key, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
            materials.push(words.fill(key, &[("sheets", &words.count("common.sheets", count))]));
        }
        for stock in self.sets.iter().filter_map(|set| set.layout.set.stock.as_ref()) {
            if !materials.contains(stock) {
                materials.push(stock.clone());
            }
        }
        materials.extend(self.mounts());
        let mut cartons = printouts.iter().filter_map(|printout| printout.layout.carton());
        let game_box = cartons.find(|carton| carton.kind() == BoxKind::Game);
        if let Some(carton) = game_box {
            let boards = boards_in_words(self.column.design, carton);
            materials.push(words.fill("guide.needs.box-boards", &[("boards", &boards)]));
        }
        let has_seams = self.boards().iter().any(|board| board.tiling.tiles.len() > 1);
        let glue_stick =
            has_seams || self.has_standees() || thin > 0 || self.has(Kind::Box) || self.glues_booklet();
        let spray = self.has(Kind::Board) || self.pastes_sheets() || game_box.is_some();
        materials.extend(self.needed([(glue_stick, "guide.needs.glue-stick"), (spray, "guide.needs.spray")]));
        materials
    }

    /// What each board is mounted on.
    fn mounts(&self) -> Vec<String> {
        let words = &self.column.design.words;
        let mut mounts = Vec::new();
        for board in self.boards() {
            let whole = self.mount_for(board.tiling);
            let mut boards = match self.mount_for_half(board.tiling) {
                Some(half) => words.fill("guide.needs.field-boards", &[("whole", &whole), ("half", &half)]),
                None => words.fill("guide.needs.field-board", &[("whole", &whole)]),
            };
            if board.imposed.layout.copies > 1 {
                boards = words.fill("guide.needs.each-set", &[("boards", &boards)]);
            }
            mounts.push(self.about_board(&board, boards));
        }
        mounts
    }

    fn tools(&self) -> Vec<String> {
        let is_folded = self.sets.iter().any(|set| set.sheets.method == Some(HomeMethod::Fold));
        let is_stapled = self.has(Kind::Book) && !self.glues_booklet();
        let has_curves = self
            .sets
            .iter()
            .any(|set| !set.layout.set.is_cut_straight() && set.layout.set.shape != Shape::Hexagon);
        let has_spine = self.plan.booklet.is_folded();
        self.needed([
            (self.home.machine.is_some(), "guide.needs.machine"),
            (true, "guide.needs.knife"),
            (true, "guide.needs.ruler"),
            (self.home.machine.is_none() && has_curves, "guide.needs.scissors"),
            (self.pastes_sheets(), "guide.needs.needle"),
            (self.pastes_sheets(), "guide.needs.pencil"),
            (is_folded || self.has_standees() || self.has(Kind::Box), "guide.needs.scorer"),
            (is_folded, "guide.needs.weight"),
            (is_stapled && has_spine, "guide.needs.long-stapler"),
            (is_stapled && !has_spine, "guide.needs.stapler"),
        ])
    }

    /// Cards that are two layers of card glued together need thinner stock.
    pub(super) fn is_on_thin_card(&self, printout: &Printout) -> bool {
        let has_backs = printout.layout.sets().iter().any(|set| set.prints_backs);
        printout.stock == Stock::Card && has_backs && self.home.method.is_layered()
    }

    fn has_standees(&self) -> bool {
        self.sets.iter().any(|set| !set.layout.set.creases.is_empty())
    }

    fn pastes_sheets(&self) -> bool {
        self.sets.iter().any(|set| set.sheets.pastes_sheets())
    }

    fn glues_booklet(&self) -> bool {
        self.has(Kind::Book) && self.plan.booklet.is_folded() && self.sides == Sides::One
    }

    /// The phrases of the items that are needed.
    fn needed<const N: usize>(&self, items: [(bool, Key); N]) -> Vec<String> {
        items
            .into_iter()
            .filter(|(is_needed, _)| *is_needed)
            .map(|(_, key)| self.phrase(key).to_owned())
            .collect()
    }
}
