//! Cards on sheets for a home printer.

use rayon::prelude::*;

use super::sheet::{Side, face_of};
use super::{Leaf, corrected};
use crate::art::marks::{self, Caption, Furniture, GlueMarks, LINE};
use crate::art::{Artwork, Cards, Page};
use crate::frame::Frame;
use crate::geometry::{Insets, Mm, Rect, Transform};
use crate::plan::{CardFace, Content, Method, Packing, Settings, Slot, TurnOver};

/// Touching backs overlap by this much, or viewers and printers show a light seam between them.
const HAIR: Mm = Mm(0.15);

pub struct CardSheets<'a> {
    pub art: &'a Artwork,
    pub faces: &'a Cards,
    pub settings: &'a Settings,
    pub packing: &'a Packing,
}

impl CardSheets<'_> {
    pub fn leaves(&self) -> Vec<Leaf> {
        let sheets = (0..self.packing.sheets.len()).into_par_iter();
        match self.settings.method {
            Method::Fold => sheets.map(|index| Leaf::one_sided(self.folded(index))).collect(),
            Method::Glue => {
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

    /// The outlines of each sheet's fronts, for a cutting machine. It cuts the paper, not the page,
    /// so the printer's correction has no part in them.
    pub fn cut_paths(&self) -> Vec<Frame> {
        let fronts = |index| self.slots(index, CardFace::Front).into_iter().map(|slot| slot.rect);
        (0..self.packing.sheets.len())
            .map(|index| marks::cut_paths(self.settings.paper, fronts(index)))
            .collect()
    }

    fn slots(&self, index: usize, face: CardFace) -> Vec<Slot> {
        let fronts = self.packing.slots[..self.packing.sheets[index].len()].iter().copied();
        match face {
            CardFace::Front => fronts.collect(),
            CardFace::Back => fronts.map(|slot| self.packing.turn_over.behind(slot)).collect(),
        }
    }

    fn correction(&self, face: CardFace) -> Transform {
        match face {
            CardFace::Front => self.settings.correction.front(self.settings.paper),
            CardFace::Back => self.settings.correction.back(self.settings.paper),
        }
    }

    fn room(&self, face: CardFace) -> Rect {
        self.settings.sheet().room_under(self.correction(face))
    }

    fn caption(&self, index: usize, face: CardFace) -> Caption {
        Caption::of_cards(self.art, self.settings, self.packing, index, face)
    }

    /// Puts one face of each card of a sheet on `side`. Backs bleed as far as `bleed_room` lets them.
    fn lay(&self, side: &mut Side, index: usize, face: CardFace, bleed_room: Rect) {
        let slots = self.slots(index, face);
        for (card, slot) in self.packing.sheets[index].iter().zip(&slots) {
            let clip = match face {
                CardFace::Front => slot.rect,
                CardFace::Back => {
                    let bled = with_bleed(slot.rect, &slots, self.settings.card.bleed);
                    bled.intersection(bleed_room).union(slot.rect)
                }
            };
            side.put(face_of(self.faces, *card, face), *slot, Some(clip), Content::card(*card, face));
        }
    }

    fn page(&self, index: usize, face: CardFace) -> Page {
        let (art, glued) = (self.art, self.settings.method == Method::Glue);
        let (room, slots) = (self.room(face), self.slots(index, face));
        let turn_over = self.packing.turn_over.transform();
        let lying = if face == CardFace::Back { turn_over } else { Transform::IDENTITY };
        let mut furniture = Furniture::new(room, self.packing.block().transformed(lying));
        if glued {
            furniture.corners = GlueMarks::CORNERS;
        }
        let mut side = Side::new(self.settings.paper);
        // Only a glued back is cut by itself and needs rulers; on any other, bleed comes first.
        let bleed_room = if glued { furniture.clearing() } else { room };
        self.lay(&mut side, index, face, bleed_room);

        let frame = &mut side.frame;
        if face == CardFace::Front {
            // The outline of a glued sheet takes the place of the outermost cut marks.
            let within = if glued { Slot::bounds(&slots).grown(-LINE * 2.0) } else { furniture.clearing() };
            marks::card_cuts(art, frame, &slots, self.settings.cut_marks, within);
        }
        if glued {
            let fronts = Slot::bounds(&self.slots(index, CardFace::Front));
            let front_room = self.room(CardFace::Front);
            let both_rooms = front_room.intersection(self.room(CardFace::Back).transformed(turn_over));
            GlueMarks::new(fronts, both_rooms).draw(art, frame, lying, room);
        }
        // Ticks on a back would tell that card from the rest of its group.
        if face == CardFace::Front || (glued && !furniture.is_cramped()) {
            furniture.draw(art, frame, &self.caption(index, face));
        } else {
            let bled = furniture.content.grown(self.settings.card.bleed).intersection(bleed_room);
            Furniture { content: bled, ..furniture }.label(art, frame, &self.caption(index, face));
        }
        corrected(side.finish(), self.correction(face))
    }

    fn folded(&self, index: usize) -> Page {
        let fronts = self.slots(index, CardFace::Front);
        let (block, fold) = (self.packing.block(), self.packing.turn_over);
        let backs = block.transformed(fold.transform());
        let furniture = Furniture::new(self.room(CardFace::Front), block.union(backs));
        let clearing = furniture.clearing();
        // Bleed stops short of the fold line, which is half way to the fronts.
        let both = block.union(backs);
        let gutter = (both.width - block.width * 2.0).max(both.height - block.height * 2.0);
        let bleed_room = backs.grown(gutter / 2.0 - Mm(0.5)).intersection(clearing);

        let mut side = Side::new(self.settings.paper);
        self.lay(&mut side, index, CardFace::Front, clearing);
        self.lay(&mut side, index, CardFace::Back, bleed_room);
        let stub_room = block.grown(Mm(0.5)).intersection(clearing);
        marks::card_cuts(self.art, &mut side.frame, &fronts, self.settings.cut_marks, stub_room);
        marks::card_fold(self.art, &mut side.frame, fold, block, clearing);
        let Rect { x, y, .. } = furniture.room;
        let front_half = match fold {
            TurnOver::Vertical(_) => Rect { width: block.right() - x, ..furniture.room },
            TurnOver::Horizontal(_) => Rect { height: block.bottom() - y, ..furniture.room },
        };
        let furniture = if furniture.is_cramped() { Furniture::new(front_half, block) } else { furniture };
        furniture.draw(self.art, &mut side.frame, &self.caption(index, CardFace::Front));
        corrected(side.finish(), self.correction(CardFace::Front))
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
