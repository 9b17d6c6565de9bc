//! Cards on sheets for a home printer.

use rayon::prelude::*;

use super::page::{DrawnDeck, PageBuilder};
use super::{CutOut, CutSheet, Leaf, Page};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Insets, Mm, Rect, Transform};
use crate::press::job::CardFace;
use crate::press::marks::{self, Caption, CutPaths, Furniture, GlueMarks, LINE};
use crate::press::plan::{Home, HomeMethod, Plan, Slot, TurnOver};

/// Touching backs overlap by this much, or viewers and printers show a light seam between them.
const HAIR: Mm = Mm(0.15);

pub struct CardSheets<'a> {
    pub design: &'a Design,
    pub deck: DrawnDeck<'a>,
    pub plan: &'a Plan,
    pub home: &'a Home,
}

impl CardSheets<'_> {
    pub fn leaves(&self) -> Vec<Leaf> {
        let sheets = (0..self.home.cards.sheets.len()).into_par_iter();
        match self.home.card_method {
            Some(HomeMethod::Fold) if !self.home.cards.is_hinged => {
                sheets.map(|index| Leaf::one_sided(self.folded(index))).collect()
            }
            None | Some(HomeMethod::Fold) => {
                sheets.map(|index| Leaf::one_sided(self.page(index, CardFace::Front))).collect()
            }
            Some(HomeMethod::Glue) => {
                let faces = [CardFace::Front, CardFace::Back];
                sheets
                    .flat_map_iter(|index| faces.map(|face| Leaf::one_sided(self.page(index, face))))
                    .collect()
            }
            _ => {
                let back = |index| Some(self.page(index, CardFace::Back));
                sheets
                    .map(|index| Leaf { front: self.page(index, CardFace::Front), back: back(index) })
                    .collect()
            }
        }
    }

    /// A machine cuts the paper, not the page, so the printer's correction has no part in them.
    pub fn cut_sheets(&self) -> Vec<CutSheet> {
        let packing = &self.home.cards;
        let method = self.home.card_method;
        let fold = (method == Some(HomeMethod::Fold) && !packing.is_hinged).then_some(packing.turn_over);
        let pages = if matches!(method, Some(HomeMethod::Duplex | HomeMethod::Glue)) { 2 } else { 1 };
        let sheet = |index| CutSheet {
            paths: CutPaths::of_cards(self.plan.sheet.size, packing, index, self.plan.card.corner, fold),
            page: index * pages,
        };
        (0..packing.sheets.len()).map(sheet).collect()
    }

    /// From the `leaves` that the `cuts` belong to. Backs that are to be glued on are cut out too.
    pub fn cut_outs(&self, name: &str, leaves: &[Leaf], cuts: &[CutSheet]) -> Vec<CutOut> {
        let backs = (self.home.card_method == Some(HomeMethod::Glue))
            .then(|| (format!("{name}-backs"), self.home.cards.turn_over.transform()));
        let sides: Vec<_> = [(name.to_owned(), Transform::IDENTITY)].into_iter().chain(backs).collect();
        let mut pictures = Vec::new();
        for (side, (name, lying)) in sides.iter().enumerate() {
            let picture = |(index, cut): (usize, &CutSheet)| {
                CutOut::new((name, index, cuts.len()), &leaves[cut.page + side].front, &cut.paths, *lying)
            };
            pictures.extend(cuts.iter().enumerate().map(picture));
        }
        pictures
    }

    fn slots(&self, index: usize, face: CardFace) -> Vec<Slot> {
        self.home.cards.slots_of(index, face)
    }

    fn correction(&self, face: CardFace) -> Transform {
        match face {
            CardFace::Front => self.home.card_correction.front(self.plan.sheet.size),
            CardFace::Back => self.home.card_correction.back(self.plan.sheet.size),
        }
    }

    fn room(&self, face: CardFace) -> Rect {
        let room = self.plan.sheet.room_under(self.correction(face));
        let marks = self.home.registration().filter(|_| face == CardFace::Front);
        marks.map_or(room, |marks| room.intersection(marks.clearing))
    }

    fn fronts_bleed(&self) -> bool {
        self.deck.deck.fronts_bleed
    }

    fn cuts(&self, frame: &mut Frame, fronts: &[Slot], room: Rect) {
        let design = self.design;
        let style = self.home.cut_marks;
        if self.fronts_bleed() {
            marks::card_cuts_on_art(design, frame, fronts, style, self.home.cards.gap, room)
        } else {
            marks::card_cuts(design, frame, fronts, style, room)
        }
    }

    fn furniture(&self, room: Rect, cards: Rect) -> Furniture {
        Furniture { spares_content: self.fronts_bleed(), ..Furniture::new(room, cards) }
    }

    fn caption(&self, index: usize, face: CardFace) -> Caption {
        Caption::of_cards(self.design, self.deck.deck, self.home, index, face)
    }

    /// Puts one face of each card of a sheet on `side`. Those that bleed keep within `bleed_room`.
    fn lay(&self, side: &mut PageBuilder, index: usize, face: CardFace, bleed_room: Rect) {
        let slots = self.slots(index, face);
        let other = if self.home.cards.is_hinged { self.slots(index, face.other()) } else { Vec::new() };
        let neighbours = [&slots[..], &other].concat();
        for (card, slot) in self.home.cards.sheets[index].iter().zip(&slots) {
            let clip = match face {
                CardFace::Front if !self.fronts_bleed() => slot.rect,
                _ => {
                    let bled = with_bleed(slot.rect, &neighbours, self.plan.card.bleed);
                    bled.intersection(bleed_room).union(slot.rect)
                }
            };
            side.put(self.deck.face(*card, face), *slot, Some(clip));
        }
    }

    fn page(&self, index: usize, face: CardFace) -> Page {
        let design = self.design;
        let glued = self.home.pastes_sheets();
        let room = self.room(face);
        let slots = self.home.cards.pieces_of(index);
        let turn_over = self.home.cards.turn_over.transform();
        let lying = if face == CardFace::Back { turn_over } else { Transform::IDENTITY };
        let mut furniture = self.furniture(room, self.home.cards.block().transformed(lying));
        if glued {
            furniture.corners = GlueMarks::CORNERS;
        }
        let mut side = PageBuilder::new(self.plan.sheet.size);
        // Only a glued back is cut by itself and needs rulers; on any other back, bleed comes first.
        let bleed_room = if glued || face == CardFace::Front { furniture.clearing() } else { room };
        self.lay(&mut side, index, face, bleed_room);
        if self.home.cards.is_hinged {
            self.lay(&mut side, index, CardFace::Back, bleed_room);
        }
        let frame = &mut side.frame;
        if face == CardFace::Front {
            self.home.registration().into_iter().for_each(|marks| marks::registration_marks(frame, marks));
            // The outline of a glued sheet takes the place of the outermost cut marks.
            let within = if glued { Slot::bounds(&slots).grown(-LINE * 2.0) } else { furniture.clearing() };
            self.cuts(frame, &slots, within);
        }
        if glued {
            let fronts = Slot::bounds(&self.slots(index, CardFace::Front));
            let front_room = self.room(CardFace::Front);
            let both_rooms = front_room.intersection(self.room(CardFace::Back).transformed(turn_over));
            GlueMarks::new(fronts, both_rooms).draw(design, frame, lying, room);
        }
        // Ticks on a back would tell that card from others with the same back.
        if face == CardFace::Front || (glued && !furniture.is_cramped()) {
            furniture.draw(design, frame, &self.caption(index, face));
        } else {
            let bled = furniture.content.grown(self.plan.card.bleed).intersection(bleed_room);
            Furniture { content: bled, ..furniture }.label(design, frame, &self.caption(index, face));
        }
        side.finish().corrected(self.correction(face))
    }

    fn folded(&self, index: usize) -> Page {
        let fronts = self.slots(index, CardFace::Front);
        let block = self.home.cards.block();
        let fold = self.home.cards.turn_over;
        let backs = block.transformed(fold.transform());
        let furniture = self.furniture(self.room(CardFace::Front), block.union(backs));
        let clearing = furniture.clearing();
        // Bleed stops short of the fold line, which is half way to the fronts.
        let both = block.union(backs);
        let gutter = (both.width - block.width * 2.0).max(both.height - block.height * 2.0);
        let bleed_room = |cards: Rect| cards.grown(gutter / 2.0 - Mm(0.5)).intersection(clearing);

        let mut side = PageBuilder::new(self.plan.sheet.size);
        self.lay(&mut side, index, CardFace::Front, bleed_room(block));
        self.lay(&mut side, index, CardFace::Back, bleed_room(backs));
        let (inked, stub_room) = if self.fronts_bleed() {
            (bleed_room(block), bleed_room(block))
        } else {
            (block, block.grown(Mm(0.5)).intersection(clearing))
        };
        self.cuts(&mut side.frame, &fronts, stub_room);
        marks::card_fold(self.design, &mut side.frame, fold, inked, clearing);
        let Rect { x, y, .. } = furniture.room;
        let front_half = match fold {
            TurnOver::Vertical(_) => Rect { width: block.right() - x, ..furniture.room },
            TurnOver::Horizontal(_) => Rect { height: block.bottom() - y, ..furniture.room },
        };
        let furniture = if furniture.is_cramped() { self.furniture(front_half, block) } else { furniture };
        furniture.draw(self.design, &mut side.frame, &self.caption(index, CardFace::Front));
        side.finish().corrected(self.correction(CardFace::Front))
    }
}

/// `card` grown by `bleed` on each side, or to a hair past half way to the next card.
fn with_bleed(card: Rect, all: &[Slot], bleed: Mm) -> Rect {
    let mut reach = Insets::all(bleed);
    for other in all.iter().map(|slot| slot.rect).filter(|other| *other != card) {
        if card.grown(bleed * 2.0).overlap(other).is_none() {
            continue;
        }
        let overlap = |from: Mm, to: Mm| to - from > Mm::EPSILON;
        let level = overlap(card.y.max(other.y), card.bottom().min(other.bottom()));
        let in_line = overlap(card.x.max(other.x), card.right().min(other.right()));
        let (side, distance) = match (level, in_line) {
            (true, _) if other.x > card.x => (&mut reach.right, other.x - card.right()),
            (true, _) => (&mut reach.left, card.x - other.right()),
            (_, true) if other.y > card.y => (&mut reach.bottom, other.y - card.bottom()),
            (_, true) => (&mut reach.top, card.y - other.bottom()),
            _ => continue,
        };
        *side = side.min(distance / 2.0 + HAIR);
    }
    card.inset(<[f64; 4]>::from(reach).map(|side| -side).into())
}
