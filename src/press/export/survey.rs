//! Finds the distinct frames that pages are made of, and which of them are worth writing once.

use rustc_hash::FxHashMap;

use crate::frame::{Frame, Group, Item};
use crate::geometry::{Rect, Transform};
use crate::hash::Digest;

/// Writing a frame as a reusable object costs about as many bytes as this many path segments.
const COST_OF_SHARING: usize = 24;
/// Placing such an object costs about as many bytes as this many path segments.
const COST_OF_REFERENCE: usize = 2;

/// Lists each distinct frame once, after the frames within it. The order depends only on the pages.
#[derive(Default)]
pub struct Survey<'a> {
    pub entries: Vec<SurveyedFrame<'a>>,
    by_digest: FxHashMap<Digest, usize>,
}

pub struct SurveyedFrame<'a> {
    pub frame: &'a Frame,
    /// How many of the pages are this frame.
    pages: usize,
    /// How many groups hold it.
    uses: usize,
    /// Roughly how long its items are when they are written out, in path segments.
    weight: usize,
}

impl SurveyedFrame<'_> {
    pub fn is_page(&self) -> bool {
        self.pages > 0
    }

    /// Whether groups refer to one copy of it, rather than repeating its items.
    pub fn is_shared(&self) -> bool {
        let repeats = (self.uses + self.pages).saturating_sub(1);
        repeats.saturating_mul(self.weight) >= COST_OF_SHARING && self.frame.bounds().is_some()
    }
}

impl<'a> Survey<'a> {
    pub fn of(pages: impl IntoIterator<Item = &'a Frame>) -> Self {
        let mut survey = Self::default();
        for page in pages {
            let index = survey.enter(page);
            survey.entries[index].pages += 1;
        }
        // A frame comes after those within it, so it is known by then which of them are shared.
        for index in 0..survey.entries.len() {
            let weights = survey.entries[index].frame.items.iter().map(|item| survey.weight(item));
            survey.entries[index].weight = weights.fold(0, usize::saturating_add);
        }
        survey
    }

    /// The index of a frame's entry. The frame must be on the surveyed pages.
    pub fn index(&self, frame: &Frame) -> usize {
        self.by_digest[&frame.digest()]
    }

    /// The items of every distinct frame, masks included.
    pub fn items(&self) -> impl Iterator<Item = &'a Item> {
        self.entries.iter().flat_map(|entry| &entry.frame.items)
    }

    /// For each entry, how often all the pages together paint it.
    pub fn times_painted(&self) -> Vec<usize> {
        let mut counts = Vec::from_iter(self.entries.iter().map(|entry| usize::from(entry.is_page())));
        for (outer, entry) in self.entries.iter().enumerate().rev() {
            for item in &entry.frame.items {
                if let Item::Group(group) = item {
                    let inner = self.index(&group.frame);
                    counts[inner] = counts[inner].saturating_add(counts[outer]);
                }
            }
        }
        counts
    }

    /// Adds a frame and those within it, unless it is there already. Returns its index.
    fn enter(&mut self, frame: &'a Frame) -> usize {
        let digest = frame.digest();
        if let Some(index) = self.by_digest.get(&digest) {
            return *index;
        }
        for item in &frame.items {
            if let Item::Group(group) = item {
                if let Some(mask) = group.mask() {
                    self.enter_nested(&mask.frame);
                }
                self.enter_nested(&group.frame);
            }
        }
        self.by_digest.insert(digest, self.entries.len());
        self.entries.push(SurveyedFrame { frame, pages: 0, uses: 0, weight: 0 });
        self.entries.len() - 1
    }

    fn enter_nested(&mut self, frame: &'a Frame) {
        let index = self.enter(frame);
        self.entries[index].uses += 1;
    }

    /// Roughly how long an item is when it is written out, in path segments.
    fn weight(&self, item: &Item) -> usize {
        match item {
            Item::Shape(shape) => shape.path.elements().len(),
            Item::Text(run) => 2 + run.glyphs.len() / 2,
            Item::Picture(_) | Item::Gradient(_) => 1,
            Item::Group(group) => {
                let nested = &self.entries[self.index(&group.frame)];
                if nested.is_shared() { COST_OF_REFERENCE } else { nested.weight }
            }
        }
    }

    /// Calls [`walk`] for each distinct page, with the page as the window.
    pub fn walk_pages(&self, mut visit: impl FnMut(Shown<'a>)) {
        for page in self.entries.iter().filter(|entry| entry.is_page()) {
            walk(page.frame, Transform::IDENTITY, page.frame.rect(), &mut visit);
        }
    }
}

/// Visits each shape, text, picture and gradient that shows within `window`, every time it is painted.
/// It does not go into masks.
pub fn walk<'a>(frame: &'a Frame, transform: Transform, window: Rect, visit: &mut impl FnMut(Shown<'a>)) {
    for (index, item) in frame.items.iter().enumerate() {
        let shown = item.bounds().and_then(|bounds| bounds.transformed(transform).overlap(window));
        match (item, shown) {
            (_, None) => {}
            (Item::Group(Group { frame, transform: inner, .. }), Some(shown)) => {
                walk(frame, transform * *inner, shown, visit);
            }
            (_, Some(bounds)) => visit(Shown { item, frame, index, transform, bounds }),
        }
    }
}

/// An item at one of the places where it is painted.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub item: &'a Item,
    /// The frame that holds the item, and the item's index there.
    pub frame: &'a Frame,
    pub index: usize,
    pub transform: Transform,
    /// A box round the part that no clip hides, with the transform applied.
    pub bounds: Rect,
}

/// The lengths that the two sides of the unit square have after `transform`.
pub fn side_lengths(transform: Transform) -> [f64; 2] {
    let [a, b, c, d, ..] = transform.as_coeffs();
    [a.hypot(b), c.hypot(d)]
}
