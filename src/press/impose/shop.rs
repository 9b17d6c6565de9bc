//! Makes single pages for a print shop, each with its bleed and any crop marks round it.

use std::collections::HashMap;
use std::sync::Arc;

use super::Page;
use super::faces::DrawnSet;
use crate::design::Design;
use crate::frame::{Frame, Link};
use crate::geometry::{Mm, Point, Rect, Turn};
use crate::press::job::{CardFace, FaceId, Placed, PlacedKind};
use crate::press::marks;
use crate::press::plan::Shop;

/// Adds to finished pages the margin that a shop will trim off.
pub(super) struct Trimmer<'a> {
    pub design: &'a Design,
    pub shop: &'a Shop,
    /// How far the artwork runs past the trim.
    pub bleed: Mm,
}

impl Trimmer<'_> {
    /// What lies beyond each side of the trim: the bleed, and the room for any crop marks.
    fn waste(&self) -> Mm {
        self.bleed + if self.shop.crop_marks { Mm(8.0) } else { Mm::ZERO }
    }

    fn page(&self, finished: Page) -> Page {
        let waste = self.waste();
        let trim = Rect::at(Point::new(waste, waste), finished.frame.size);
        let bleed = trim.grown(self.bleed);
        let mut frame = Frame::new(trim.grown(waste).size());
        frame.group(finished.frame, trim.top_left().translation(), Some(bleed.path()));
        if self.shop.crop_marks {
            marks::crop_marks(self.design, &mut frame, trim, self.bleed);
        }
        let moved = |item: Placed| Placed { bounds: item.bounds.moved(waste, waste), ..item };
        let links =
            finished.links.into_iter().map(|link| Link { area: link.area.moved(waste, waste), ..link });
        Page {
            faces: finished.faces,
            items: finished.items.into_iter().map(moved).collect(),
            links: links.collect(),
            trim: Some(trim),
            bleed: Some(bleed),
            ..Page::new(frame)
        }
    }

    pub fn pages(&self, pages: impl Iterator<Item = Page>) -> Vec<Page> {
        pages.map(|page| self.page(page)).collect()
    }

    /// A page for one net of a box.
    pub fn die_cut(&self, [artwork, die]: [Frame; 2]) -> Page {
        self.with_die(self.page(Page::new(artwork)), die.shared())
    }

    /// Draws a die's lines over the artwork of a page and its bleed.
    fn with_die(&self, page: Page, die: Arc<Frame>) -> Page {
        let mut frame = Frame::clone(&page.frame);
        let waste = self.waste();
        frame.place(die, Point::new(waste, waste));
        let frame = frame.shared();
        Page { uncorrected: frame.clone(), frame, ..page }
    }

    pub fn face(&self, (face, kind): (Arc<Frame>, PlacedKind)) -> Page {
        let items = vec![Placed { kind, bounds: face.rect(), rotation: Turn::None }];
        self.page(Page { items, ..Page::of_face(face) })
    }

    /// A page for each printed face of each card, with a card's `first` face first.
    pub fn cards(&self, set: DrawnSet, first: CardFace) -> Vec<Page> {
        // Pages with the same face share a frame, so thousands of cards with one back take little memory.
        let mut frames: HashMap<(FaceId, CardFace), Arc<Frame>> = HashMap::new();
        let mut pages = Vec::new();
        for card in set.layout.copies() {
            for side in set.sides(first) {
                let mut page = self.face(set.face(card, side));
                if let Some(die) = set.lines.filter(|_| side == CardFace::Front) {
                    page = self.with_die(page, die.clone());
                }
                let frame =
                    frames.entry((set.layout.set[card].face(side), side)).or_insert(page.frame).clone();
                pages.push(Page { uncorrected: frame.clone(), frame, ..page });
            }
        }
        pages
    }
}
