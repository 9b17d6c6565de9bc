//! Packs the sets of a piece onto a home printer's sheets.

use std::sync::Arc;

use super::fitting::refuse_unless_room;
use super::gap::{gap_for_bleed, least_gap};
use super::home::margin_hint;
use super::packing::Packer;
use super::planner::Planner;
use super::printer::Correction;
use super::sharing::{SetGroup, groups};
use super::{
    CutLayout, CutMarks, Home, HomeMethod, Machine, Packed, Packing, Registration, SetLayout, TurnOver,
    Wanted,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Shape, Size};
use crate::press::job::{Component, Set, Sheet};

/// What tokens keep free round them for their bleed. Above and below, that holds the sheet's label too.
const SURROUND: Size = Size::mm(2.5, 4.2);

/// The sheets of one set, or of several that share them.
pub struct HomeCards {
    /// How the backs get behind the fronts, or `None` if the cards have no backs.
    pub method: Option<HomeMethod>,
    pub packing: Packing,
    /// The part of the printer's correction that the method needs. The sheets leave room for it.
    pub correction: Correction,
    pub cut_marks: CutMarks,
    /// Whether any front has artwork at its edge.
    pub fronts_bleed: bool,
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
    /// A packer for cells of this size, with the least gap that `set` needs.
    fn packer<'a>(&self, home: &Home, set: &Set, prints_backs: bool, card: Size) -> Packer<'a> {
        let method = match home.method {
            // A machine folds each card by itself, which takes a straight edge to hinge on.
            HomeMethod::Fold if home.machine.is_some() && set.shape != Shape::Rectangle => HomeMethod::Glue,
            method => method,
        };
        let bare = Packer {
            batches: &[],
            card,
            gap: self.typed_gap(set).unwrap_or(least_gap(set)),
            surround: Size::default(),
            sheet: self.sheet,
            method: prints_backs.then_some(method),
            flip: home.flip,
            back_room: None,
            machine: home.machine,
        };
        let surrounded = Packer { surround: SURROUND, ..bare };
        let wants_room = least_gap(set) > Mm::ZERO && home.machine.is_none();
        if wants_room && surrounded.capacity().is_some() { surrounded } else { bare }
    }

    /// The value of `--gap`. Only rectangles can touch, since they alone share their cuts.
    fn typed_gap(&self, set: &Set) -> Option<Mm> {
        self.options.gap.filter(|gap| set.shape == Shape::Rectangle || Machine::LEAST_GAP.fits(*gap))
    }

    pub fn refuse_unless_card_fits(
        &self,
        home: &Home,
        set: &Set,
        prints_backs: bool,
        card: Size,
    ) -> Result<()> {
        let packer = self.packer(home, set, prints_backs, card);
        packer.capacity().map(drop).ok_or_else(|| card_too_large(packer, set))
    }

    /// Gives sheets to each set that has cards to print. Returns any hint on how to save some.
    pub fn pack_sets(
        &self,
        home: &Home,
        component: &Component,
        cut: &mut CutLayout,
        wanted: Wanted,
    ) -> Result<Option<String>> {
        let piece = &component.name;
        let copies = if wanted >= Wanted::Sheets { self.repeats(component) } else { 1 };
        let sets = &cut.sets;
        let packer_of = |group: &SetGroup| {
            let packers = group.sets(sets).map(|it| self.packer(home, &it.set, it.prints_backs, group.cell));
            packers.max_by(|a, b| a.gap.0.total_cmp(&b.gap.0)).expect("no group is empty")
        };
        let mut groups = groups(sets, |group| {
            let packer = packer_of(group);
            // A hinge is at a card's right edge, so such a card cannot be turned within its cell.
            let fill_cells = group.sets(sets).all(|set| set.size.trim == group.cell);
            let capacity = packer.capacity().filter(|_| fill_cells || !packer.is_hinged())?;
            Some((group.count(sets) * copies).div_ceil(capacity))
        });
        // Sheets with backs come first, so that fronts and backs take turns from the start of the file.
        groups.sort_by_key(|group| packer_of(group).method.map_or(2, |it| u8::from(it != HomeMethod::Glue)));

        let batches: Vec<_> = groups.iter().map(|group| batches(sets, group, copies)).collect();
        let mut packers = Vec::new();
        for (group, batches) in groups.iter().zip(&batches) {
            let mut packer = Packer { batches, ..packer_of(group) };
            packer.gap = self.gap(packer, group.sets(sets));
            let (packing, correction) = self.pack(&mut packer, &sets[group.members[0]].set, piece, wanted)?;
            let fronts_bleed = group.sets(sets).any(|layout| layout.set.fronts_bleed);
            // Dashes all round a card would show on its artwork after a stray cut.
            let usual_marks = match home.machine {
                Some(_) => CutMarks::None,
                None if fronts_bleed => CutMarks::Ticks,
                None => CutMarks::Dashed,
            };
            cut.at_home.push(Arc::new(HomeCards {
                method: packer.method,
                packing,
                correction,
                cut_marks: self.options.cut_marks.unwrap_or(usual_marks),
                fronts_bleed,
                machine: home.machine,
            }));
            packers.push(packer);
        }
        for (group, sheets) in groups.iter().zip(&cut.at_home) {
            for member in &group.members {
                cut.sets[*member].home = Some(sheets.clone());
            }
        }
        let sheets = |sheet: Sheet| {
            let of_each = packers.iter().map(|packer| Packer { sheet, ..*packer }.printed_sheets());
            of_each.sum::<Option<usize>>().unwrap_or(usize::MAX)
        };
        Ok(margin_hint(piece, self.sheet, sheets))
    }

    fn gap<'a>(&self, packer: Packer, sets: impl Iterator<Item = &'a SetLayout>) -> Mm {
        let sets = Vec::from_iter(sets);
        let usual = packer.machine.map_or(Mm::ZERO, |_| Machine::USUAL_GAP);
        // Each set knows only of its own edges, which may differ from those of another.
        let needs_gap = sets.len() > 1 || sets[0].set.needs_gap;
        match self.typed_gap(&sets[0].set) {
            Some(gap) => gap,
            None if needs_gap => gap_for_bleed(packer, sets[0].size.bleed).max(usual),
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

    /// Packs the cards, and finds its correction. If that needs more room, this narrows `packer` for it.
    fn pack(
        &self,
        packer: &mut Packer,
        set: &Set,
        piece: &str,
        wanted: Wanted,
    ) -> Result<(Packing, Correction)> {
        let sheet = self.sheet;
        let method = packer.method;
        let needed = self.correction_for(method);
        let has_room = |packing: &Packing| {
            refuse_unless_room(needed, packing, sheet, method.filter(|_| !packing.is_hinged))
        };
        let mut packing = packer.pack().ok_or_else(|| card_too_large(*packer, set))?;
        // The cards are packed again to make room for a calibration, which was measured. A typed offset may
        // be a slip, so it gets no room, and may be refused.
        if has_room(&packing).is_err() {
            packer.sheet = sheet.narrowed_for(&needed);
            if self.options.back_offset.is_none() {
                packer.back_room = Some(sheet.room_under(needed.back(sheet.size)));
            }
            let before = packing.sheets.len();
            packing = packer.pack().ok_or_else(|| card_too_large(*packer, set))?;
            self.warn_of_cost(wanted, piece, [before, packing.sheets.len()]);
        }
        has_room(&packing)?;
        Ok((packing, needed))
    }
}

/// The batches of `copies` copies of the game, with each card as often as it is printed.
fn batches(sets: &[SetLayout], group: &SetGroup, copies: usize) -> Vec<Vec<Packed>> {
    let mut of_one_game = Vec::new();
    for (set, layout) in group.members.iter().zip(group.sets(sets)) {
        for batch in layout.copies().chunk_by(|a, b| layout.set[*a].batch == layout.set[*b].batch) {
            let packed = batch.iter().map(|card| Packed { set: *set, card: *card, size: layout.size.trim });
            of_one_game.push(packed.collect());
        }
    }
    vec![of_one_game; copies].concat()
}

/// The largest card of the packer's shape that fits on a sheet, to a tenth of a millimetre.
fn largest_card(packer: Packer) -> Size {
    let shape = packer.card.scaled(1.0 / packer.card.longer().0);
    // The card whose longer side is this many tenths of a millimetre.
    let card = |tenths: u32| {
        let Size { width, height } = shape.scaled(f64::from(tenths));
        Size::mm((width.0 + 1e-9).floor() / 10.0, (height.0 + 1e-9).floor() / 10.0)
    };
    let fits = |card: Size| card.shorter() < Mm(10.0) || Packer { card, ..packer }.capacity().is_some();
    let lengths: Vec<u32> = (100..=(packer.sheet.size.longer().0 * 10.0) as u32).collect();
    let fitting = lengths.partition_point(|tenths| fits(card(*tenths)));
    card(lengths[fitting.saturating_sub(1)])
}

/// The error for a card that does not fit on a sheet. Its hint names the largest of that shape that does.
fn card_too_large(packer: Packer, set: &Set) -> Diagnostic {
    let largest = set.finished_size(largest_card(packer));
    let units = packer.sheet.units;
    let is_square = largest.width == largest.height;
    let typed = if is_square { units.typed(largest.width, "") } else { units.typed(largest, "x") };
    let setting = if set.keeps_size { format!("size = \"{typed}\"") } else { format!("--card-size {typed}") };
    let hint = if largest.shorter() < set.art.shortest_side() {
        "use a larger --paper or a smaller --margin".to_owned()
    } else if is_square {
        format!("the largest that works is {setting}")
    } else {
        format!("the largest of this shape that works is {setting}")
    };
    let with_back = if packer.method == Some(HomeMethod::Fold) { ", with its back beside it," } else { "" };
    let card = units.of(packer.card);
    let paper = units.of(packer.sheet.size);
    let room =
        if packer.machine.is_some() { "between the cutter's marks on" } else { "inside the margins of" };
    let (_, noun) = set.noun();
    let error = Diagnostic::new(format!("a {noun} of {card}{with_back} does not fit {room} {paper} paper"))
        .hint(hint);
    if set.keeps_size { set.art.locate(error) } else { error }
}
