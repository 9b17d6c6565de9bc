//! Defines a page, and a leaf, which is a sheet of paper with a page on one side or on both.

use std::sync::Arc;

use crate::booklet;
use crate::frame::{Frame, Link};
use crate::geometry::{Rect, Size, Transform};
use crate::piece::SheetName;
use crate::press::job::{LoosePage, Placed, PlacedKind};
use crate::press::plan::Slot;

#[derive(Debug, Clone)]
pub struct Page {
    /// Everything that is printed on the page, at the size of the page.
    pub frame: Arc<Frame>,
    /// `frame` without the printer's correction, which is how the page should come out on paper.
    pub uncorrected: Arc<Frame>,
    pub correction: Transform,
    /// The cards, tile or booklet pages on the page, which are known by fingerprints of their own.
    pub faces: Vec<Arc<Frame>>,
    /// What the manifest lists for the page.
    pub items: Vec<Placed>,
    pub links: Vec<Link>,
    /// Where a shop cuts; the whole page if `None`.
    pub trim: Option<Rect>,
    /// How far the artwork runs; the whole page if `None`.
    pub bleed: Option<Rect>,
    /// The sheet that it is a side of, if `--sheets` can ask for that.
    pub sheet: Option<SheetName>,
    /// How many sheets a shop prints from it, if it is a form.
    pub run: Option<usize>,
}

impl Page {
    pub fn new(frame: impl Into<Arc<Frame>>) -> Self {
        let frame = frame.into();
        Self {
            uncorrected: frame.clone(),
            frame,
            correction: Transform::IDENTITY,
            faces: Vec::new(),
            items: Vec::new(),
            links: Vec::new(),
            trim: None,
            bleed: None,
            sheet: None,
            run: None,
        }
    }

    /// A page that is one face and nothing else.
    pub(super) fn of_face(face: Arc<Frame>) -> Self {
        Self { faces: vec![face.clone()], ..Self::new(face) }
    }

    /// Applies a printer's correction to everything on the page, and to the places that the manifest lists.
    pub fn corrected(mut self, correction: Transform) -> Self {
        let strays = |(a, b): (f64, f64)| (a - b).abs() > 1e-9;
        let coefficients = correction.as_coeffs();
        if !coefficients.into_iter().zip(Transform::IDENTITY.as_coeffs()).any(strays) {
            return self;
        }
        let mut frame = Frame::new(self.frame.size);
        frame.group(self.frame, correction, None);
        self.frame = frame.shared();
        self.correction = correction;
        let [a, b, c, d, ..] = coefficients;
        let stretch_across = a.hypot(b);
        let stretch_down = c.hypot(d);
        for Placed { bounds, .. } in &mut self.items {
            let size = Size::new(bounds.width * stretch_across, bounds.height * stretch_down);
            *bounds = Rect::around(bounds.centre().transformed(correction), size);
        }
        self
    }
}

impl From<LoosePage> for Page {
    fn from(LoosePage { frame, items }: LoosePage) -> Self {
        Self { items, ..Self::new(frame) }
    }
}

impl From<booklet::Page> for Page {
    fn from(booklet::Page { frame, links }: booklet::Page) -> Self {
        Self { links, ..Self::of_face(frame) }
    }
}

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

    pub(super) fn named(mut self, name: Option<SheetName>) -> Self {
        if let Some(back) = &mut self.back {
            back.sheet.clone_from(&name);
        }
        self.front.sheet = name;
        self
    }

    pub(super) fn repeated(leaves: &[Self], copies: usize) -> Vec<Self> {
        (0..copies).flat_map(|_| leaves).cloned().collect()
    }

    /// The pages that have something on them.
    pub fn printed(&self) -> impl Iterator<Item = &Page> {
        [&self.front].into_iter().chain(&self.back)
    }

    /// Both sides, with a blank page for a missing back, as a two-sided job needs them.
    pub fn both_sides(self) -> [Page; 2] {
        let back = self.back.unwrap_or_else(|| Page::new(Frame::new(self.front.frame.size)));
        [self.front, back]
    }
}

/// Numbers sheets from 1. One that is like an earlier one gets the same number.
pub(super) fn numbers_of_distinct<T: PartialEq>(sheets: impl IntoIterator<Item = T>) -> Vec<usize> {
    let mut distinct = Vec::new();
    let number = |sheet| {
        let index = distinct.iter().position(|other| *other == sheet).unwrap_or(distinct.len());
        if index == distinct.len() {
            distinct.push(sheet);
        }
        index + 1
    };
    sheets.into_iter().map(number).collect()
}

/// A page being filled.
pub(super) struct PageBuilder {
    pub frame: Frame,
    faces: Vec<Arc<Frame>>,
    items: Vec<Placed>,
}

impl PageBuilder {
    pub fn new(size: Size) -> Self {
        Self { frame: Frame::new(size), faces: Vec::new(), items: Vec::new() }
    }

    /// Puts a face in `slot`, showing what lies within `clip`.
    pub fn put(&mut self, (face, kind): (Arc<Frame>, PlacedKind), slot: Slot, clip: Option<Rect>) {
        self.frame.group(face.clone(), slot.placing(), clip.map(Rect::path));
        self.note((face, kind), slot);
    }

    /// Lists a face that has been drawn already.
    pub fn note(&mut self, (face, kind): (Arc<Frame>, PlacedKind), slot: Slot) {
        self.faces.push(face);
        self.items.push(Placed { kind, bounds: slot.rect, rotation: slot.turn });
    }

    pub fn finish(self) -> Page {
        Page { faces: self.faces, items: self.items, ..Page::new(self.frame) }
    }
}
