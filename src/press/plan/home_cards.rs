//! Packs each set of cards onto a home printer's sheets.

use super::fitting::refuse_unless_room;
use super::gap::gap_for_bleed;
use super::home::margin_hint;
use super::packing::Packer;
use super::planner::Planner;
use super::printer::Correction;
use super::{
    CARD_SIDES, CutMarks, Home, HomeMethod, Machine, Packing, Registration, SetLayout, TurnOver, Wanted,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Size};
use crate::press::job::{CardId, Cards, Component, Sheet};

/// The sheets of one set.
pub struct HomeCards {
    /// How the backs get behind the fronts, or `None` if the cards have no backs.
    pub method: Option<HomeMethod>,
    pub packing: Packing,
    /// The part of the printer's correction that the method needs. The sheets leave room for it.
    pub correction: Correction,
    pub cut_marks: CutMarks,
    machine: Option<Machine>,
}

impl HomeCards {
    /// Whether sheets of backs are pasted behind sheets of fronts, before any card is cut.
    pub fn pastes_sheets(&self) -> bool {
        self.method == Some(HomeMethod::Glue) && self.machine.is_none_or(|machine| machine.scans_our_marks())
    }

    /// The line that a whole sheet is folded along. With a cutter, each card is folded by itself instead.
    pub fn fold(&self) -> Option<TurnOver> {
        (self.method == Some(HomeMethod::Fold) && !self.packing.is_hinged).then_some(self.packing.turn_over)
    }

    pub fn registration(&self) -> Option<Registration> {
        self.machine?.registration(self.packing.block())
    }
}

impl Planner<'_> {
    fn packer<'a>(&self, home: &Home, has_backs: bool, card: Size) -> Packer<'a> {
        Packer {
            batches: &[],
            card,
            gap: Mm::ZERO,
            sheet: self.sheet,
            method: has_backs.then_some(home.method),
            flip: home.flip,
            back_room: None,
            machine: home.machine,
        }
    }

    pub fn refuse_unless_card_fits(&self, home: &Home, cards: &Cards, card: Size) -> Result<()> {
        let packer = self.packer(home, cards.has_backs, card);
        packer.fewest_sheets().map(drop).ok_or_else(|| card_too_large(packer))
    }

    /// Gives sheets to each set that has cards to print. Returns any hint on how to save some.
    pub fn pack_sets(
        &self,
        home: &Home,
        component: &Component,
        sets: &mut [SetLayout],
        wanted: Wanted,
    ) -> Result<Option<String>> {
        let piece = &component.name;
        let copies = if wanted >= Wanted::Sheets { self.repeats(component) } else { 1 };
        let batches: Vec<_> = sets.iter().map(|set| batches(set, copies)).collect();
        let mut packers = Vec::new();
        for (set, batches) in sets.iter_mut().zip(&batches).filter(|(set, _)| !set.cards.is_empty()) {
            let mut packer = Packer { batches, ..self.packer(home, set.prints_backs, set.size.trim) };
            packer.gap = self.gap(packer, set);
            let (packing, correction) = self.pack(&mut packer, piece, wanted)?;
            // Dashes all round a card would show on its artwork after a stray cut.
            let usual_marks = match home.machine {
                Some(_) => CutMarks::None,
                None if set.set.fronts_bleed => CutMarks::Ticks,
                None => CutMarks::Dashed,
            };
            set.home = Some(HomeCards {
                method: packer.method,
                packing,
                correction,
                cut_marks: self.options.cut_marks.unwrap_or(usual_marks),
                machine: home.machine,
            });
            packers.push(packer);
        }
        let sheets = |sheet: Sheet| {
            let of_each = packers.iter().map(|packer| Packer { sheet, ..*packer }.printed_sheets());
            of_each.sum::<Option<usize>>().unwrap_or(usize::MAX)
        };
        Ok(margin_hint(piece, self.sheet, sheets))
    }

    fn gap(&self, packer: Packer, set: &SetLayout) -> Mm {
        let usual = packer.machine.map_or(Mm::ZERO, |_| Machine::USUAL_GAP);
        match self.options.gap {
            Some(gap) => gap,
            None if set.set.needs_gap => gap_for_bleed(packer, set.size.bleed).max(usual),
            None => usual,
        }
    }

    /// The correction that `method` needs. Glued and folded cards are printed on one side of the paper, so
    /// the drift between a printer's two sides does not affect them.
    fn correction_for(&self, method: Option<HomeMethod>) -> Correction {
        let saved = self.printer.correction;
        let Some(method) = method else { return saved.scale_only() };
        let usual = if method.is_layered() { saved.scale_only() } else { saved };
        match self.options.back_offset {
            Some(back_offset) if method != HomeMethod::Fold => Correction { back_offset, ..usual },
            _ => usual,
        }
    }

    /// Packs one set, and finds its correction. If that needs more room, this narrows `packer` for it.
    fn pack(&self, packer: &mut Packer, piece: &str, wanted: Wanted) -> Result<(Packing, Correction)> {
        let sheet = self.sheet;
        let method = packer.method;
        let needed = self.correction_for(method);
        let has_room = |packing: &Packing| {
            refuse_unless_room(needed, packing, sheet, method.filter(|_| !packing.is_hinged))
        };
        let mut packing = packer.pack().ok_or_else(|| card_too_large(*packer))?;
        // The cards are packed again to make room for a calibration, which was measured. A typed offset may
        // be a slip, so it gets no room, and may be refused.
        if has_room(&packing).is_err() {
            packer.sheet = sheet.narrowed_for(&needed);
            if self.options.back_offset.is_none() {
                packer.back_room = Some(sheet.room_under(needed.back(sheet.size)));
            }
            let before = packing.sheets.len();
            packing = packer.pack().ok_or_else(|| card_too_large(*packer))?;
            self.warn_of_cost(wanted, piece, [before, packing.sheets.len()]);
        }
        has_room(&packing)?;
        Ok((packing, needed))
    }
}

/// The batches of `copies` copies of the game, with each card as often as it is printed.
fn batches(layout: &SetLayout, copies: usize) -> Vec<Vec<CardId>> {
    let cards = layout.copies();
    let of_one_game = || cards.chunk_by(|a, b| layout.set[*a].batch == layout.set[*b].batch);
    (0..copies).flat_map(|_| of_one_game()).map(<[CardId]>::to_vec).collect()
}

/// The largest card of the packer's shape that fits on a sheet, to a tenth of a millimetre.
fn largest_card(packer: Packer) -> Size {
    let shape = packer.card.scaled(1.0 / packer.card.longer().0);
    // The card whose longer side is this many tenths of a millimetre.
    let card = |tenths: u32| {
        let Size { width, height } = shape.scaled(f64::from(tenths));
        Size::mm((width.0 + 1e-9).floor() / 10.0, (height.0 + 1e-9).floor() / 10.0)
    };
    let fits = |card: Size| card.shorter() < Mm(10.0) || Packer { card, ..packer }.fewest_sheets().is_some();
    let lengths: Vec<u32> = (100..=(packer.sheet.size.longer().0 * 10.0) as u32).collect();
    let fitting = lengths.partition_point(|tenths| fits(card(*tenths)));
    card(lengths[fitting.saturating_sub(1)])
}

/// The error for a card that does not fit on a sheet. Its hint names the largest of that shape that does.
fn card_too_large(packer: Packer) -> Diagnostic {
    let largest = largest_card(packer);
    let units = packer.sheet.units;
    let hint = if largest.shorter() < CARD_SIDES[0] {
        "use a larger --paper or a smaller --margin".to_owned()
    } else if largest.width == largest.height {
        format!("the largest that works is --card-size {}", units.typed(largest.width, ""))
    } else {
        format!("the largest of this shape that works is --card-size {}", units.typed(largest, "x"))
    };
    let with_back = if packer.method == Some(HomeMethod::Fold) { ", with its back beside it," } else { "" };
    let card = units.of(packer.card);
    let paper = units.of(packer.sheet.size);
    let room =
        if packer.machine.is_some() { "between the cutter's marks on" } else { "inside the margins of" };
    Diagnostic::new(format!("a card of {card}{with_back} does not fit {room} {paper} paper")).hint(hint)
}
