//! A sheet of paper and its two sides.

use std::sync::Arc;

use crate::art::{Cards, Page};
use crate::frame::Frame;
use crate::geometry::{Rect, Size, Transform};
use crate::kit::Card;
use crate::plan::{CardFace, Content, Placed, Slot};

/// One sheet of paper.
#[derive(Debug, Clone)]
pub struct Leaf {
    pub front: Page,
    /// `None` if it is printed on one side.
    pub back: Option<Page>,
}

impl Leaf {
    pub fn one_sided(front: Page) -> Self {
        Self { front, back: None }
    }

    /// The pages that have something on them.
    pub fn printed(self) -> impl Iterator<Item = Page> {
        [self.front].into_iter().chain(self.back)
    }

    /// Both sides, as a two-sided job needs them.
    pub fn both_sides(self) -> [Page; 2] {
        let back = self.back.unwrap_or_else(|| Page::new(Frame::new(self.front.frame.size)));
        [self.front, back]
    }
}

pub(super) fn face_of(faces: &Cards, card: Card, face: CardFace) -> Arc<Frame> {
    match face {
        CardFace::Front => faces.front(card),
        CardFace::Back => faces.back(card.deck, card.group),
    }
}

/// A page being filled.
pub(super) struct Side {
    pub frame: Frame,
    items: Vec<Placed>,
}

impl Side {
    pub fn new(size: Size) -> Self {
        Self { frame: Frame::new(size), items: Vec::new() }
    }

    /// Puts `frame` in `slot`, showing what lies within `clip`.
    pub fn put(&mut self, frame: Arc<Frame>, slot: Slot, clip: Option<Rect>, content: Content) {
        self.frame.group(frame, slot.placing(), clip.map(Rect::path));
        self.note(slot, content);
    }

    pub fn note(&mut self, slot: Slot, content: Content) {
        self.items.push(Placed { content, bounds: slot.rect, rotation: slot.turn });
    }

    pub fn finish(self) -> Page {
        Page { items: self.items, ..Page::new(self.frame) }
    }
}

/// `page` with a printer's correction applied to all that is on it.
pub fn corrected(mut page: Page, correction: Transform) -> Page {
    let strays = |(a, b): (f64, f64)| (a - b).abs() > 1e-9;
    let coefficients = correction.as_coeffs();
    if !coefficients.into_iter().zip(Transform::IDENTITY.as_coeffs()).any(strays) {
        return page;
    }
    let mut frame = Frame::new(page.frame.size);
    frame.group(page.frame, correction, None);
    page.frame = frame.shared();
    let [a, b, c, d, ..] = coefficients;
    for Placed { bounds, .. } in &mut page.items {
        let size = Size::new(bounds.width * a.hypot(b), bounds.height * c.hypot(d));
        *bounds = Rect::around(bounds.centre().transformed(correction), size);
    }
    page
}
