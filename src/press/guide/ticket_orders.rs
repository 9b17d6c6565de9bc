//! Writes the parts of the job ticket that say how to order: what to upload, what to run, and how to pack it.

use super::parts::{counted, size_in_words};
use super::ticket::Ticket;
use crate::frame::Frame;
use crate::geometry::Mm;
use crate::piece::Kind;
use crate::press::carton::inner_size;
use crate::press::impose::{Alternative, PressFile, Printout};
use crate::press::plan::carton::BoxKind;
use crate::press::plan::{Backs, Delivery};

impl Ticket<'_> {
    /// A vendor with a range of products takes uploads instead, and its customer reads the ticket.
    pub(super) fn is_read_by_a_printer(&self) -> bool {
        self.shop.vendor.card_sizes.is_empty()
    }

    /// The numbered steps for ordering from a vendor.
    pub(super) fn uploading(&self) -> Vec<Frame> {
        if self.is_read_by_a_printer() {
            return Vec::new();
        }
        let words = &self.column.design.words;
        let mut steps = Vec::new();
        for printout in self.printouts.iter().filter(|printout| printout.layout.unmade.is_none()) {
            let Some(cut) = printout.layout.cut() else {
                let size = words.length(printout.lots[0].trim);
                let values: [(&str, &dyn std::fmt::Display); 3] =
                    [("piece", &printout.layout.title), ("size", &size), ("file", &printout.file_to_send())];
                steps.push(words.fill("ticket.upload.piece", &values));
                continue;
            };
            let key = match (self.shop.vendor.cards, cut.backs) {
                (Delivery::Pdf { .. }, _) => "ticket.upload.pdf",
                (_, Backs::Differing) => "ticket.upload.own-backs",
                _ => "ticket.upload.one-back",
            };
            for (index, (set, lot)) in cut.printed_sets().zip(&printout.lots).enumerate() {
                let cards = words.count(set.set.noun().0, lot.count);
                let size = if set.set.is_deck() { words.length(lot.trim) } else { size_in_words(words, set) };
                let product =
                    if set.set.is_deck() { "ticket.upload.product" } else { "ticket.upload.tokens" };
                steps.push(words.fill(product, &[("size", &size), ("cards", &cards)]));
                let before = printout.lots[..index].iter().map(|lot| lot.count).sum();
                steps.push(words.fill(key, &[("file", &self.place_of(printout, index, before))]));
            }
        }
        if !self.quantities().is_empty() {
            steps.push(self.phrase("ticket.upload.quantities"));
        }
        steps.extend(["ticket.upload.preview", "ticket.upload.sample"].map(|key| self.phrase(key)));
        steps
            .iter()
            .zip(1..)
            .map(|(step, number)| self.text(&format!("**{number}**\u{A0}\u{A0}{step}")))
            .collect()
    }

    /// How often each picture of a card is to be printed, for the folders in which any is wanted more than once.
    pub(super) fn quantities(&self) -> Vec<Frame> {
        const MOST_TO_A_BLOCK: usize = 120;
        let words = &self.column.design.words;
        let mut blocks = Vec::new();
        for printout in
            self.printouts.iter().filter(|_| matches!(self.shop.vendor.cards, Delivery::Images { .. }))
        {
            for (index, set) in printout.layout.sets().iter().enumerate() {
                let entry = |(copies, number): (&usize, usize)| {
                    (*copies > 1)
                        .then(|| words.fill("ticket.quantity", &[("number", &number), ("n", copies)]))
                };
                let entries: Vec<String> = set.cards.values().zip(1..).filter_map(entry).collect();
                for entries in entries.chunks(MOST_TO_A_BLOCK) {
                    let row = vec![self.place_of(printout, index, 0), entries.join(";  ")];
                    blocks.push(self.column.table(&[4.2, 15.7], &[Vec::new(), row], Mm::ZERO));
                }
            }
        }
        blocks
    }

    /// The run of each form, and what the runs yield beyond the order.
    pub(super) fn forms(&self) -> Vec<Frame> {
        let words = &self.column.design.words;
        let mut blocks = Vec::new();
        for printout in self.printouts {
            let Some(Alternative::PressSheets(PressFile { name, runs, overs, .. })) = &printout.alternative
            else {
                continue;
            };
            if runs.is_empty() {
                continue;
            }
            let form = |(run, number): (&usize, usize)| {
                words.fill(
                    "ticket.forms.run",
                    &[("n", &number), ("sheets", &words.count("common.sheets", *run))],
                )
            };
            let runs = Vec::from_iter(runs.iter().zip(1..).map(form)).join("; ");
            let counted_in = if printout.kind() == Kind::Cut { "common.cards" } else { "ticket.pages" };
            let sets = words.count("guide.sets", printout.layout.copies);
            let values: [(&str, &dyn std::fmt::Display); 3] =
                [("runs", &runs), ("sets", &sets), ("overs", &words.count(counted_in, *overs))];
            let row = vec![name.clone(), words.fill("ticket.forms.yield", &values)];
            blocks.push(self.column.table(&[4.2, 15.7], &[Vec::new(), row], Mm::ZERO));
        }
        if !blocks.is_empty() {
            blocks.push(self.text(&self.phrase("ticket.forms.spoilage")));
        }
        blocks
    }

    /// The size of each box, and what goes into it.
    pub(super) fn packing(&self) -> Vec<Frame> {
        let design = self.column.design;
        let words = &design.words;
        let boxes = || self.printouts.iter().filter_map(|it| Some((&it.layout.title, it.layout.carton()?)));
        let mut lines = Vec::new();
        let cards = words.count("common.cards", self.column.job.deck_count());
        let sets = || self.printouts.iter().flat_map(|printout| printout.layout.sets());
        let has_card_box = boxes().any(|(_, carton)| carton.kind() != BoxKind::Game);
        if self.is_read_by_a_printer() && sets().any(|layout| layout.set.is_deck()) {
            let key = if has_card_box { "ticket.packing.boxed" } else { "ticket.packing.banded" };
            lines.push(words.fill(key, &[("cards", &cards)]));
        }
        let tokens = counted(
            words,
            self.column.job.sets().filter(|set| !set.is_deck()).map(|set| (&**set, set.count())),
        );
        if self.is_read_by_a_printer() && sets().any(|layout| !layout.set.is_deck()) {
            lines.push(words.fill("ticket.packing.bagged", &[("pieces", &tokens)]));
        }
        for (title, carton) in boxes() {
            let is_held = |printout: &&Printout| printout.layout.is_default;
            let pieces = Vec::from_iter(self.printouts.iter().filter(is_held).map(|it| &*it.layout.title));
            let values: [(&str, &dyn std::fmt::Display); 4] = [
                ("name", title),
                ("size", &inner_size(design, carton)),
                ("thickness", &words.length(carton.thickness)),
                ("pieces", &pieces.join(", ")),
            ];
            let key =
                if carton.kind() == BoxKind::Game { "ticket.packing.game-box" } else { "ticket.packing.box" };
            lines.push(words.fill(key, &values));
        }
        lines.iter().map(|line| self.text(line)).collect()
    }
}
