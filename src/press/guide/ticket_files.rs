//! Sets the job ticket's table of files, with the size, count, colour, stock and finishing of each.

use super::parts::size_in_words;
use super::printing::number_range;
use super::ticket::Ticket;
use crate::frame::Frame;
use crate::geometry::{Mm, Shape};
use crate::piece::Kind;
use crate::press::impose::{Alternative, PressFile, Printout, set_folder};
use crate::press::job::SetKind;
use crate::press::plan::carton::BoxKind;
use crate::press::plan::{CutLayout, Delivery, SetLayout};
use crate::text::Key;

/// A longer table would not fit on the ticket's first page, so it is split, and each part has the header.
const MOST_ROWS: usize = 16;
const HEADER: [Key; 7] = [
    "ticket.column.file",
    "ticket.column.trim",
    "ticket.column.count",
    "ticket.column.sides",
    "ticket.column.colour",
    "ticket.column.stock",
    "ticket.column.finishing",
];
const COLUMN_WIDTHS: [f64; 7] = [3.5, 3.2, 1.9, 1.4, 2.0, 3.9, 4.0];

/// What a piece is counted in, its suggested stock, and its finishing.
fn phrases(printout: &Printout) -> [Key; 3] {
    match printout.kind() {
        _ if printout.layout.carton().is_some_and(|carton| carton.kind() == BoxKind::Game) => {
            ["common.sheets", "ticket.stock.game-box", "ticket.finishing.die"]
        }
        Kind::Cut => ["common.cards", "ticket.stock.cards", "ticket.finishing.cards"],
        Kind::Board => ["common.sheets", "ticket.stock.field", "ticket.finishing.field"],
        Kind::Book => ["ticket.pages", "ticket.stock.booklet", "ticket.finishing.booklet"],
        Kind::Box => ["common.sheets", "ticket.stock.box", "ticket.finishing.die"],
        _ => ["common.sheets", "ticket.stock.grids", "ticket.finishing.grids"],
    }
}

impl Ticket<'_> {
    pub(super) fn files(&self) -> Vec<Frame> {
        let header = HEADER.map(|key| self.phrase(key)).to_vec();
        let rows: Vec<_> = self.printouts.iter().flat_map(|printout| self.rows_of(printout)).collect();
        let table = |rows| {
            self.column.table(&COLUMN_WIDTHS, &[std::slice::from_ref(&header), rows].concat(), Mm(1.0))
        };
        rows.chunks(MOST_ROWS).map(table).collect()
    }

    /// A row for each size that the file holds, and one for its press sheets.
    fn rows_of(&self, printout: &Printout) -> Vec<Vec<String>> {
        let words = &self.column.design.words;
        let [counted_in, stock, finishing] = phrases(printout);
        let row = |file: String, trim: String, count: String, stock: String, finishing: String| {
            let sides = if printout.two_sided { "ticket.sides.two" } else { "ticket.sides.one" };
            let colour = self.colour(printout);
            vec![file, trim, count, self.phrase(sides), self.phrase(colour), stock, finishing]
        };
        let sets = Vec::from_iter(printout.layout.cut().into_iter().flat_map(CutLayout::printed_sets));
        let finishing = if printout.layout.unmade.is_some() {
            self.phrase("ticket.finishing.elsewhere")
        } else if printout.kind() == Kind::Board && self.shop.vendor.wrap > Mm::ZERO {
            self.phrase("ticket.finishing.wrapped")
        } else {
            self.phrase(finishing)
        };
        let mut rows = Vec::new();
        let mut before = 0;
        for (index, lot) in printout.lots.iter().enumerate() {
            let set = sets.get(index);
            let file = self.place_of(printout, index, before);
            let mut count = words.count(set.map_or(counted_in, |layout| layout.set.noun().0), lot.count);
            if printout.layout.repeats > 1 {
                count = format!("{} ×\u{A0}{}", count.replace(' ', "\u{A0}"), printout.layout.repeats);
            }
            let trim = match set {
                Some(layout) if layout.set.shape != Shape::Rectangle => size_in_words(words, layout),
                _ => words.length(lot.trim),
            };
            let own_stock = set.and_then(|layout| self.stock_of(layout));
            let own_finishing = set.and_then(|layout| self.finishing_of(layout));
            rows.push(row(
                file,
                trim,
                count,
                own_stock.unwrap_or(self.phrase(stock)),
                own_finishing.unwrap_or(finishing.clone()),
            ));
            before += lot.count;
        }
        if let Some(Alternative::PressSheets(PressFile { name, sheets, runs, .. })) = &printout.alternative
            && let Some(sheet) = self.shop.press_sheet
        {
            let finishing = match printout.kind() {
                _ if !runs.is_empty() => "ticket.finishing.forms",
                Kind::Cut if sets.iter().any(|set| set.is_die_cut) => "ticket.finishing.die-lines",
                Kind::Cut => "ticket.finishing.card-sheets",
                _ => "ticket.finishing.booklet-sheets",
            };
            rows.push(row(
                words.fill("ticket.or-file", &[("file", name)]),
                words.fill("ticket.on-sheets", &[("size", &words.length(sheet))]),
                words.count("common.sheets", *sheets),
                sets.first().and_then(|layout| self.stock_of(layout)).unwrap_or(self.phrase(stock)),
                self.phrase(finishing),
            ));
        }
        rows
    }

    /// What a set is made of, unless it is plain card. Tokens are mounted like a board.
    fn stock_of(&self, layout: &SetLayout) -> Option<String> {
        let mounted = || (layout.set.kind == SetKind::Tokens).then(|| self.phrase("ticket.stock.field"));
        layout.set.stock.clone().or_else(mounted)
    }

    /// How a set is finished, unless it is just cut apart.
    fn finishing_of(&self, layout: &SetLayout) -> Option<String> {
        let words = &self.column.design.words;
        if layout.is_die_cut {
            return Some(self.phrase("ticket.finishing.die-lines"));
        }
        let corner = layout.size.corner;
        (corner > Mm::ZERO).then(|| words.fill("ticket.rounded", &[("radius", &words.length(corner))]))
    }

    /// Where the shop finds the lot at `index`, whose cards follow `before` others.
    pub(super) fn place_of(&self, printout: &Printout, index: usize, before: usize) -> String {
        let file = printout.file_to_send();
        let lots = &printout.lots;
        match self.shop.vendor.cards {
            _ if lots.len() == 1 => file.to_owned(),
            Delivery::Pdf { .. } => {
                let pages_per_card = if printout.two_sided { 2 } else { 1 };
                let pages = before * pages_per_card + 1..=(before + lots[index].count) * pages_per_card;
                self.column
                    .design
                    .words
                    .fill("ticket.file-pages", &[("file", &file), ("range", &number_range(&pages))])
            }
            Delivery::Images { .. } => set_folder(&printout.layout.piece.name, index, lots.len()),
            Delivery::Sheets { .. } => file.to_owned(),
        }
    }

    fn colour(&self, printout: &Printout) -> Key {
        match &self.shop.vendor.press {
            _ if self.plan.is_mono => "ticket.colour.black",
            None => "ticket.colour.rgb",
            Some(_) if printout.two_sided => "ticket.colour.both",
            Some(_) => "ticket.colour.front",
        }
    }
}
