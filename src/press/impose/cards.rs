//! Puts cards on a home printer's sheets, with their bleed, cut marks, labels and rulers.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::faces::DrawnSet;
use super::page::PageBuilder;
use super::{CutOut, CutSheet, Leaf, Page};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Insets, Mm, Rect, Shape, Transform};
use crate::piece::SheetName;
use crate::press::job::{BatchId, CardFace, Sheet};
use crate::press::marks::{self, Caption, CardSheetName, CutPaths, GlueMarks, LINE, SheetMargins};
use crate::press::plan::{
    CutMarks, Flip, Home, HomeCards, HomeMethod, Layout, Packed, Plan, SetLayout, Slot, TurnOver,
};

/// Touching backs overlap by this much, or viewers and printers show a light seam between them.
const OVERLAP: Mm = Mm(0.15);

/// The outline of a pasted sheet leaves the outer cards this much bleed, where they need any.
const PASTED_BLEED: Mm = Mm(1.5);

/// All the sheets of one piece.
pub(super) struct CardSheets {
    pub leaves: Vec<Leaf>,
    pub cuts: Vec<CutSheet>,
    /// For each of `cuts`, how its sheet turns over, if its backs are printed on a sheet of their own.
    glued_backs: Vec<Option<TurnOver>>,
}

/// Draws the sheets of a piece with these `sets`. `title` is given if the sheets must say which piece they belong to.
pub(super) fn at_home(
    design: &Design,
    plan: &Plan,
    home: &Home,
    layout: &Layout,
    sets: &[DrawnSet],
    title: Option<&str>,
) -> CardSheets {
    let mut all_batches = layout.sets().iter().flat_map(|layout| &layout.set.cards).map(|card| card.batch);
    let first_batch = all_batches.next();
    let has_several_batches = all_batches.any(|batch| Some(batch) != first_batch);
    let runs = layout.cut().map_or(&[][..], |cut| &cut.at_home);
    let total = runs.iter().map(|cards| cards.packing.sheets.len()).sum();
    let mut sheets = Vec::new();
    for cards in runs {
        for (index, packed) in cards.packing.sheets.iter().enumerate() {
            let batches: BTreeSet<BatchId> =
                packed.iter().map(|it| sets[it.set].layout.set[it.card].batch).collect();
            let batches = if has_several_batches { Vec::from_iter(batches) } else { Vec::new() };
            let number = sheets.len() + 1;
            let typed =
                plan.reprint.is_none().then(|| SheetName { piece: layout.piece.name.clone(), number });
            let name = CardSheetName { typed, title, number, total, batches };
            sheets.push(CardSheet { design, paper: plan.sheet, flip: home.flip, sets, cards, index, name });
        }
    }
    let leaves_of_each: Vec<Vec<Leaf>> = sheets.par_iter().map(CardSheet::leaves).collect();
    let mut all = CardSheets { leaves: Vec::new(), cuts: Vec::new(), glued_backs: Vec::new() };
    for (CardSheet { cards, index, .. }, leaves) in sheets.into_iter().zip(leaves_of_each) {
        // The paths are not corrected, since the correction has put the cards where they belong on the paper.
        let paths = CutPaths::of_cards(plan.sheet.size, &cards.packing, index, layout.sets(), cards.fold());
        all.cuts.push(CutSheet { paths, leaf: all.leaves.len() });
        all.glued_backs.push((cards.method == Some(HomeMethod::Glue)).then_some(cards.packing.turn_over));
        all.leaves.extend(leaves);
    }
    all
}

impl CardSheets {
    /// The pictures for a machine that prints its own sheets. Backs that are to be glued on are cut out too.
    pub fn cut_outs(&self, name: &str) -> Vec<CutOut> {
        let mut pictures = Vec::new();
        for (index, cut) in self.cuts.iter().enumerate() {
            let path = CutOut::path(name, index, self.cuts.len());
            pictures.push(CutOut::new(path, &self.leaves[cut.leaf].front, &cut.paths, Transform::IDENTITY));
        }
        for (index, (cut, glued)) in self.cuts.iter().zip(&self.glued_backs).enumerate() {
            if let Some(turn_over) = glued {
                let path = CutOut::path(&format!("{name}-backs"), index, self.cuts.len());
                let backs = &self.leaves[cut.leaf + 1].front;
                pictures.push(CutOut::new(path, backs, &cut.paths, turn_over.transform()));
            }
        }
        pictures
    }
}

/// One sheet of cards, with their backs.
struct CardSheet<'a> {
    design: &'a Design,
    paper: Sheet,
    flip: Flip,
    /// Every set of the piece.
    sets: &'a [DrawnSet<'a>],
    cards: &'a HomeCards,
    /// The sheet's index among those of `cards`.
    index: usize,
    name: CardSheetName<'a>,
}

impl CardSheet<'_> {
    fn leaves(&self) -> Vec<Leaf> {
        let front = || self.page(CardFace::Front);
        let back = || self.page(CardFace::Back);
        let leaves = match self.cards.method {
            _ if self.cards.fold().is_some() => vec![Leaf::one_sided(self.folded())],
            None | Some(HomeMethod::Fold) => vec![Leaf::one_sided(front())],
            Some(HomeMethod::Glue) => vec![Leaf::one_sided(front()), Leaf::one_sided(back())],
            Some(HomeMethod::Duplex | HomeMethod::ManualDuplex) => {
                vec![Leaf { front: front(), back: Some(back()) }]
            }
        };
        leaves.into_iter().map(|leaf| leaf.named(self.name.typed.clone())).collect()
    }

    fn packed(&self) -> &[Packed] {
        &self.cards.packing.sheets[self.index]
    }

    /// The sets on one sheet have the same bleed, and are all rectangles if one is.
    fn first_set(&self) -> &SetLayout {
        self.sets[self.packed()[0].set].layout
    }

    fn slots(&self, face: CardFace) -> Vec<Slot> {
        self.cards.packing.slots_of(self.index, face)
    }

    fn correction(&self, face: CardFace) -> Transform {
        match face {
            CardFace::Front => self.cards.correction.front(self.paper.size),
            CardFace::Back => self.cards.correction.back(self.paper.size),
        }
    }

    /// Where ink may lie on one side.
    fn room(&self, face: CardFace) -> Rect {
        let room = self.paper.room_under(self.correction(face));
        let marks = self.cards.registration().filter(|_| face == CardFace::Front);
        marks.map_or(room, |marks| room.intersection(marks.free_area))
    }

    fn fronts_bleed(&self) -> bool {
        self.cards.fronts_bleed
    }

    fn draw_cuts(&self, frame: &mut Frame, fronts: &[Slot], room: Rect) {
        for (packed, slot) in self.packed().iter().zip(self.slots(CardFace::Front)) {
            self.sets[packed.set].draw_lines(frame, slot);
        }
        let style = if self.first_set().set.shape == Shape::Rectangle {
            self.cards.cut_marks
        } else {
            CutMarks::None
        };
        if self.fronts_bleed() {
            marks::card_cuts_on_art(self.design, frame, fronts, style, self.cards.packing.gap, room);
        } else {
            marks::card_cuts(self.design, frame, fronts, style, room);
        }
    }

    fn margins(&self, room: Rect, cards: Rect) -> SheetMargins {
        SheetMargins { pieces_bleed: self.fronts_bleed(), ..SheetMargins::new(room, cards) }
    }

    fn caption(&self, face: CardFace) -> Caption {
        Caption::of_cards(self.design, &self.name, self.cards, self.flip, face)
    }

    /// Puts one face of each card on `side`. Any bleed stays within `bleed_room`.
    fn put_cards(&self, side: &mut PageBuilder, face: CardFace, bleed_room: Rect) {
        let slots = self.slots(face);
        let mut neighbours = slots.clone();
        if self.cards.packing.is_hinged {
            neighbours.extend(self.slots(face.other()));
        }
        for (packed, slot) in self.packed().iter().zip(slots) {
            let clip = if face == CardFace::Front && !self.fronts_bleed() {
                slot.rect
            } else {
                let bled = with_bleed(slot.rect, &neighbours, self.first_set().size.bleed);
                bled.intersection(bleed_room).union(slot.rect)
            };
            side.put(self.sets[packed.set].face(packed.card, face), slot, Some(clip));
        }
    }

    /// One side of a sheet that is not folded.
    fn page(&self, face: CardFace) -> Page {
        let design = self.design;
        let packing = &self.cards.packing;
        let is_pasted = self.cards.pastes_sheets();
        let room = self.room(face);
        let turn_over = packing.turn_over.transform();
        let from_front = if face == CardFace::Back { turn_over } else { Transform::IDENTITY };
        let mut margins = self.margins(room, packing.block().transformed(from_front));
        if is_pasted {
            margins.corners = GlueMarks::CORNERS;
        }
        let mut side = PageBuilder::new(self.paper.size);
        // Only a pasted back is cut by itself and needs rulers. On any other back, bleed comes first.
        let bleed_room = if is_pasted || face == CardFace::Front { margins.free_area() } else { room };
        self.put_cards(&mut side, face, bleed_room);
        if packing.is_hinged {
            self.put_cards(&mut side, CardFace::Back, bleed_room);
        }
        let frame = &mut side.frame;
        if face == CardFace::Front {
            self.draw_front_marks(frame, &margins);
        }
        if is_pasted {
            self.glue_marks().draw(design, frame, from_front, room);
        }
        // A ruler's ticks on a back would tell that card from others with the same back.
        if face == CardFace::Front || (is_pasted && !margins.is_cramped()) {
            margins.draw(design, frame, &self.caption(face));
        } else {
            let bled = margins.content.grown(self.first_set().size.bleed).intersection(bleed_room);
            SheetMargins { content: bled, ..margins }.label(design, frame, &self.caption(face));
        }
        side.finish().corrected(self.correction(face))
    }

    fn glue_marks(&self) -> GlueMarks {
        let behind = self.room(CardFace::Back).transformed(self.cards.packing.turn_over.transform());
        let has_bleed = self.first_set().set.needs_gap && self.cards.packing.gap > Mm::ZERO;
        let bleed = if has_bleed { PASTED_BLEED.min(self.first_set().size.bleed) } else { Mm::ZERO };
        let fronts = Slot::bounds(&self.slots(CardFace::Front));
        GlueMarks::new(fronts, self.room(CardFace::Front).intersection(behind), bleed)
    }

    /// Draws a machine's registration marks, if there is one, and the cut marks.
    fn draw_front_marks(&self, frame: &mut Frame, margins: &SheetMargins) {
        if let Some(registration) = self.cards.registration() {
            marks::registration_marks(frame, registration);
        }
        let slots = self.cards.packing.cut_slots(self.index);
        // The outline of a pasted sheet takes the place of the outermost cut marks.
        let within = if self.cards.pastes_sheets() {
            self.glue_marks().outline().grown(-LINE * 2.0)
        } else {
            margins.free_area()
        };
        self.draw_cuts(frame, &slots, within);
    }

    /// The one side of a sheet that has its fronts and backs on either side of a fold.
    fn folded(&self) -> Page {
        let fronts = self.cards.packing.block();
        let fold = self.cards.packing.turn_over;
        let backs = fronts.transformed(fold.transform());
        let both = fronts.union(backs);
        let margins = self.margins(self.room(CardFace::Front), both);
        let free_area = margins.free_area();
        // Bleed stops short of the fold line, which lies in the middle of the gutter.
        let gutter = (both.width - fronts.width * 2.0).max(both.height - fronts.height * 2.0);
        let bleed_room = |cards: Rect| cards.grown(gutter / 2.0 - Mm(0.5)).intersection(free_area);

        let mut side = PageBuilder::new(self.paper.size);
        self.put_cards(&mut side, CardFace::Front, bleed_room(fronts));
        self.put_cards(&mut side, CardFace::Back, bleed_room(backs));
        let (inked, room_for_cuts) = if self.fronts_bleed() {
            (bleed_room(fronts), bleed_room(fronts))
        } else {
            (fronts, fronts.grown(Mm(0.5)).intersection(free_area))
        };
        self.draw_cuts(&mut side.frame, &self.slots(CardFace::Front), room_for_cuts);
        marks::card_fold(self.design, &mut side.frame, fold, inked, free_area);
        let Rect { x, y, .. } = margins.room;
        let front_half = match fold {
            TurnOver::Vertical(_) => Rect { width: fronts.right() - x, ..margins.room },
            TurnOver::Horizontal(_) => Rect { height: fronts.bottom() - y, ..margins.room },
        };
        let margins = if margins.is_cramped() { self.margins(front_half, fronts) } else { margins };
        margins.draw(self.design, &mut side.frame, &self.caption(CardFace::Front));
        side.finish().corrected(self.correction(CardFace::Front))
    }
}

/// Grows `card` by `bleed` on each side. Where another card is near, it grows to just past half way there.
fn with_bleed(card: Rect, all: &[Slot], bleed: Mm) -> Rect {
    let mut reach = Insets::all(bleed);
    for other in all.iter().map(|slot| slot.rect).filter(|other| *other != card) {
        if card.grown(bleed * 2.0).overlap(other).is_none() {
            continue;
        }
        let overlap = |from: Mm, to: Mm| to - from > Mm::EPSILON;
        let same_row = overlap(card.y.max(other.y), card.bottom().min(other.bottom()));
        let same_column = overlap(card.x.max(other.x), card.right().min(other.right()));
        let (side, distance) = match (same_row, same_column) {
            (true, _) if other.x > card.x => (&mut reach.right, other.x - card.right()),
            (true, _) => (&mut reach.left, card.x - other.right()),
            (_, true) if other.y > card.y => (&mut reach.bottom, other.y - card.bottom()),
            (_, true) => (&mut reach.top, card.y - other.bottom()),
            _ => continue,
        };
        *side = side.min(distance / 2.0 + OVERLAP);
    }
    card.inset(<[f64; 4]>::from(reach).map(|side| -side).into())
}
