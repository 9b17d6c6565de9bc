//! Sets the job ticket's table of files, with the size, count, colour, stock and finishing of each.

use super::printing::number_range;
use super::ticket::Ticket;
use crate::frame::Frame;
use crate::geometry::Mm;
use crate::piece::Kind;
use crate::press::impose::{Alternative, PressFile, Printout};
use crate::press::plan::Delivery;
use crate::press::plan::carton::BoxKind;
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
        let row = |file: String, trim: String, count: String, finishing: String| {
            let sides = if printout.two_sided { "ticket.sides.two" } else { "ticket.sides.one" };
            let colour = self.colour(printout);
            vec![file, trim, count, self.phrase(sides), self.phrase(colour), self.phrase(stock), finishing]
        };
        let corner = self.shop.vendor.corner;
        let finishing = if printout.layout.unmade.is_some() {
            self.phrase("ticket.finishing.elsewhere")
        } else if printout.kind() == Kind::Cut && corner > Mm::ZERO {
            words.fill("ticket.rounded", &[("radius", &words.length(corner))])
        } else if printout.kind() == Kind::Board && self.shop.vendor.wrap > Mm::ZERO {
            self.phrase("ticket.finishing.wrapped")
        } else {
            self.phrase(finishing)
        };
        let mut rows = Vec::new();
        let mut before = 0;
        for lot in &printout.lots {
            let file = self.place_of(printout, before, lot.count);
            let mut count = words.count(counted_in, lot.count);
            if printout.layout.repeats > 1 {
                count = format!("{} ×\u{A0}{}", count.replace(' ', "\u{A0}"), printout.layout.repeats);
            }
            rows.push(row(file, words.length(lot.trim), count, finishing.clone()));
            before += lot.count;
        }
        if let Some(Alternative::PressSheets(PressFile { name, sheets, runs, .. })) = &printout.alternative
            && let Some(sheet) = self.shop.press_sheet
        {
            let finishing = match printout.kind() {
                _ if !runs.is_empty() => "ticket.finishing.forms",
                Kind::Cut => "ticket.finishing.card-sheets",
                _ => "ticket.finishing.booklet-sheets",
            };
            rows.push(row(
                words.fill("ticket.or-file", &[("file", name)]),
                words.fill("ticket.on-sheets", &[("size", &words.length(sheet))]),
                words.count("common.sheets", *sheets),
                self.phrase(finishing),
            ));
        }
        rows
    }

    /// Where the shop finds `count` cards that follow `before` others. For one size, the name is enough.
    fn place_of(&self, printout: &Printout, before: usize, count: usize) -> String {
        let file = printout.file_to_send();
        if printout.lots.len() == 1 {
            return file.to_owned();
        }
        let words = &self.column.design.words;
        let (key, numbers_per_card) = match self.shop.vendor.cards {
            Delivery::Pdf { .. } => ("ticket.file-pages", if printout.two_sided { 2 } else { 1 }),
            Delivery::Images { .. } | Delivery::Sheets { .. } => ("ticket.file-numbers", 1),
        };
        let range = number_range(&(before * numbers_per_card + 1..=(before + count) * numbers_per_card));
        words.fill(key, &[("file", &file), ("range", &range)])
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
