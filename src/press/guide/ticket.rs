//! Puts together the job ticket, which tells a print shop all that it needs to know about the files.

use super::sections::Column;
use super::ticket_pictures::{board_folds, card_boxes};
use crate::frame::Frame;
use crate::geometry::{Mm, Point};
use crate::piece::Kind;
use crate::press::impose::{Imposed, Printout};
use crate::press::job::{CardFace, Instruction};
use crate::press::plan::{Backs, Delivery, LEAF_THICKNESS, Layout, Plan, Shop, typed_card};
use crate::text::Key;

pub struct Ticket<'a> {
    pub column: &'a Column<'a>,
    pub plan: &'a Plan,
    pub shop: &'a Shop,
    /// The pieces that the ticket describes.
    pub pieces: &'a [Imposed],
    /// A printout for each piece.
    pub printouts: &'a [Printout],
}

impl Ticket<'_> {
    /// The blocks of each section.
    pub fn sections(&self) -> Vec<Vec<Frame>> {
        let column = self.column;
        let subtitle = match self.plan.copies {
            1 => self.phrase("ticket.subtitle"),
            copies => column.design.words.count("ticket.copies", copies),
        };
        let on_backs = self.printouts.iter().filter_map(|printout| self.on_backs(printout)).collect();
        let not_made = self.printouts.iter().filter_map(|printout| self.not_made(&printout.layout)).collect();
        let as_one =
            |rows: Vec<Frame>, gap| Vec::from_iter((!rows.is_empty()).then(|| column.joined(rows, gap)));
        // A page may end between any two blocks of a section.
        let sections: [(Key, Vec<Frame>); 10] = [
            ("ticket.heading.upload", as_one(self.uploading(), Mm(0.8))),
            ("ticket.heading.backs", on_backs),
            ("ticket.heading.files", self.files()),
            ("ticket.heading.quantities", self.quantities()),
            ("ticket.heading.forms", self.forms()),
            ("ticket.heading.unmade", as_one(not_made, Mm(0.8))),
            ("ticket.heading.data", vec![self.data()]),
            ("ticket.heading.packing", as_one(self.packing(), Mm(0.8))),
            (
                if self.has_several_cut() { "ticket.heading.pieces" } else { "ticket.heading.card" },
                self.cards(),
            ),
            ("ticket.heading.board", as_one(self.boards(), Mm(2.0))),
        ];
        let mut blocks = vec![vec![column.banner(&subtitle)]];
        for (heading, own_blocks) in sections {
            blocks.push(column.blocks(&self.phrase(heading), "", own_blocks));
        }
        blocks.push(vec![self.text(&self.phrase("ticket.closing"))]);
        blocks
    }

    pub(super) fn phrase(&self, key: Key) -> String {
        self.column.design.words.text(key).to_owned()
    }

    fn has_several_cut(&self) -> bool {
        self.printouts.iter().filter(|printout| printout.kind() == Kind::Cut).count() > 1
    }

    /// The bold words that say which piece a paragraph or a drawing is about, if there is a choice.
    fn about(&self, layout: &Layout) -> Option<String> {
        self.has_several_cut().then(|| format!("**{}:** ", layout.piece.name))
    }

    /// Says which back goes behind which front, since a shop expects one back for all. `None` for a file that
    /// has no cards.
    fn on_backs(&self, printout: &Printout) -> Option<Frame> {
        let column = self.column;
        let cards = printout.layout.cut()?;
        let set = &cards.printed_sets().next()?.set;
        let order = match self.shop.vendor.cards {
            Delivery::Pdf { .. } if cards.backs == Backs::None => "ticket.order.front-pages",
            _ if cards.backs == Backs::None => "ticket.order.front-images",
            Delivery::Pdf { first: CardFace::Front } => "ticket.order.front-first",
            Delivery::Pdf { first: CardFace::Back } => "ticket.order.back-first",
            Delivery::Images { .. } => "ticket.order.images",
            Delivery::Sheets { .. } => "ticket.order.sheets",
        };
        let order = column.design.words.fill(order, &[("file", &printout.file)]);
        let usual = match cards.backs {
            Backs::None => "ticket.backs.none",
            Backs::Blank => "ticket.backs.blank",
            Backs::Common => "ticket.backs.common",
            Backs::Differing => "ticket.backs.differing",
        };
        let about_backs = set.art.samples().about_backs.unwrap_or_else(|| self.phrase(usual));
        let picture = column.sketch().pairs(set, cards.backs.are_drawn());
        let mut row = column.row(vec![Instruction { picture, text: String::new() }]);
        let piece = self.about(&printout.layout).unwrap_or_default();
        let text = column.large_text(&format!("{piece}{about_backs} {order}"), column.width - Mm(56.0));
        row.place(text, Point::mm(56.0, 0.5));
        Some(row)
    }

    /// Says why the vendor cannot make a piece. `None` for a piece that it makes.
    fn not_made(&self, layout: &Layout) -> Option<Frame> {
        let words = &self.column.design.words;
        let with_card = layout.unmade.as_ref()?.with_card;
        let sizes = self.shop.vendor.sizes_of(layout.piece.kind).unwrap_or_default();
        let key = match with_card {
            Some(_) => "ticket.unmade.with-card",
            None if sizes.is_empty() => "ticket.unmade.none",
            None => "ticket.unmade.size",
        };
        let sizes = sizes.iter().map(|size| words.length(*size)).collect::<Vec<_>>().join("; ");
        let card = with_card.map(typed_card).unwrap_or_default();
        let text = words.fill(key, &[("piece", &layout.title), ("sizes", &sizes), ("card", &card)]);
        Some(self.text(&text))
    }

    /// A drawing of one card of each set.
    fn cards(&self) -> Vec<Frame> {
        let mut drawings = Vec::new();
        for Imposed { layout, faces, .. } in self.pieces {
            let has_backs = layout.cut().is_some_and(|cut| cut.backs.are_drawn());
            for (set, faces) in layout.sets().iter().zip(faces.sets()) {
                if !set.cards.is_empty() {
                    let mut rows = Vec::from_iter(self.about(layout).map(|piece| self.text(&piece)));
                    rows.push(card_boxes(self.column, set, has_backs, faces));
                    drawings.push(self.column.joined(rows, Mm(1.0)));
                }
            }
        }
        drawings
    }

    /// A drawing of each board that folds, and how it is wrapped. A vendor's own boards fold as it makes them.
    fn boards(&self) -> Vec<Frame> {
        if self.shop.vendor.sizes_of(Kind::Board).is_some() {
            return Vec::new();
        }
        let words = &self.column.design.words;
        let wrap = self.shop.vendor.wrap;
        let boards = || self.pieces.iter().filter_map(|piece| piece.faces.board());
        let mut rows = Vec::from_iter(boards().filter_map(|board| board_folds(self.column, board)));
        if self.pieces.iter().any(|piece| piece.faces.board_sides().len() > 1) {
            rows.push(self.text(&self.phrase("ticket.board-back")));
        }
        if wrap > Mm::ZERO && boards().next().is_some() {
            rows.push(self.text(&words.fill("ticket.wrap", &[("wrap", &words.length(wrap))])));
        }
        rows
    }

    pub(super) fn text(&self, text: &str) -> Frame {
        self.column.text(text, self.column.width)
    }

    /// The table of technical data: quantity, colour, bleed and marks.
    fn data(&self) -> Frame {
        let words = &self.column.design.words;
        let Shop { vendor, crop_marks, press_sheet, .. } = self.shop;
        let has = |kind| self.printouts.iter().any(|printout| printout.kind() == kind);
        // The table has no header.
        let mut rows = vec![Vec::new()];
        let mut add = |name: Key, value: String| rows.push(vec![self.phrase(name), value]);
        if vendor.name != "generic" {
            add("ticket.data.vendor", vendor.name.clone());
        }
        let has_own_counts =
            self.printouts.iter().any(|printout| printout.layout.repeats != self.plan.copies);
        let quantity = match press_sheet {
            _ if has_own_counts || self.shop.has_forms => "ticket.data.see-tables",
            _ if self.plan.copies == 1 => "ticket.data.one-set",
            Some(_) => "ticket.data.sets-on-sheets",
            None => "ticket.data.sets",
        };
        let copies = words.count("guide.sets", self.plan.copies);
        add("ticket.data.quantity", words.fill(quantity, &[("sets", &copies)]));
        if let Some(press) = &vendor.press {
            add("ticket.data.format", self.phrase("ticket.data.pdf-x"));
            add("ticket.data.condition", press.condition.clone());
            add("ticket.data.ink", words.fill("ticket.data.ink-limit", &[("n", &press.ink_limit)]));
            add("ticket.data.black", self.phrase("ticket.data.black-alone"));
        } else {
            add("ticket.data.format", self.phrase("ticket.data.rgb"));
        }
        if let Delivery::Images { dpi } = vendor.cards {
            add("ticket.data.resolution", words.fill("ticket.data.dpi", &[("n", &dpi)]));
        }
        add("ticket.data.bleed", words.length(vendor.bleed));
        // Press sheets have marks of their own, so "none" would mislead.
        if *crop_marks {
            add("ticket.data.marks", self.phrase("ticket.data.with-marks"));
        } else if press_sheet.is_none() {
            add("ticket.data.marks", self.phrase("ticket.data.without-marks"));
        }
        add("ticket.data.scale", self.phrase("ticket.data.full-size"));
        if press_sheet.is_some() {
            add("ticket.data.sheets", self.phrase("ticket.data.long-edge"));
        }
        if press_sheet.is_some() && has(Kind::Book) {
            let creep = words.fill("ticket.data.creep", &[("thickness", &words.length(LEAF_THICKNESS))]);
            add("ticket.data.creep-name", creep);
        }
        if has(Kind::Box) || self.printouts.iter().flat_map(|it| it.layout.sets()).any(|set| set.is_die_cut) {
            add("ticket.data.die", self.phrase("ticket.data.spot-colours"));
        }
        if self.is_read_by_a_printer() {
            add("ticket.data.proof", self.phrase("ticket.data.proof-wanted"));
        }
        self.column.table(&[5.6, 14.3], &rows, Mm(0.6))
    }
}
