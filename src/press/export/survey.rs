//! Finds the frames that pages are made of, and which of them are worth writing once.

use rustc_hash::FxHashMap;

use crate::frame::{Frame, Group, Item};
use crate::geometry::{Rect, Transform};
use crate::hash::Digest;

/// A reusable object costs about as many bytes as this many path segments.
const COST_OF_SHARING: usize = 24;

/// Each distinct frame once, after the frames within it, in an order that the drawing alone decides.
#[derive(Default)]
pub struct Survey<'a> {
    pub entries: Vec<SurveyedFrame<'a>>,
    by_digest: FxHashMap<Digest, usize>,
}

pub struct SurveyedFrame<'a> {
    pub frame: &'a Frame,
    /// `None` if it paints nothing.
    pub bounds: Option<Rect>,
    /// How many of the pages are this frame.
    pages: usize,
    /// How many groups hold it.
    uses: usize,
    /// Path segments and glyphs, with those of the frames within.
    weight: usize,
}

impl SurveyedFrame<'_> {
    pub fn is_page(&self) -> bool {
        self.pages > 0
    }

    /// Whether groups refer to one copy of it, rather than repeating its items.
    pub fn is_shared(&self) -> bool {
        let repeats = (self.uses + self.pages).saturating_sub(1);
        self.bounds.is_some() && repeats.saturating_mul(self.weight) >= COST_OF_SHARING
    }
}

impl<'a> Survey<'a> {
    pub fn of(pages: impl IntoIterator<Item = &'a Frame>) -> Self {
        let mut survey = Self::default();
        for page in pages {
            let index = survey.enter(page);
            survey.entries[index].pages += 1;
        }
        survey
    }

    /// Where a surveyed frame is among the entries.
    pub fn index(&self, frame: &Frame) -> usize {
        self.by_digest[&frame.digest()]
    }

    pub fn entry(&self, frame: &Frame) -> &SurveyedFrame<'a> {
        &self.entries[self.index(frame)]
    }

    /// As [`Item::bounds`], without walking the frames within again.
    pub fn bounds(&self, item: &Item) -> Option<Rect> {
        let Item::Group(group) = item else { return item.bounds() };
        group.showing(group.masked(|frame| self.entry(frame).bounds)?)
    }

    /// Those of every distinct frame, masks included.
    pub fn items(&self) -> impl Iterator<Item = &'a Item> {
        self.entries.iter().flat_map(|entry| &entry.frame.items)
    }

    /// For each entry, how often all the pages together paint it.
    pub fn paintings(&self) -> Vec<usize> {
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

    fn enter(&mut self, frame: &'a Frame) -> usize {
        if let Some(index) = self.by_digest.get(&frame.digest()) {
            return *index;
        }
        let mut weight = 0_usize;
        for item in &frame.items {
            weight = weight.saturating_add(match item {
                Item::Shape(shape) => shape.path.elements().len(),
                Item::Text(run) => 2 + run.glyphs.len() / 2,
                Item::Picture(_) | Item::Gradient(_) => 1,
                Item::Group(group) => {
                    if let Some(mask) = group.mask() {
                        let index = self.enter(&mask.frame);
                        self.entries[index].uses += 1;
                    }
                    let index = self.enter(&group.frame);
                    self.entries[index].uses += 1;
                    self.entries[index].weight
                }
            });
        }
        let bounds = frame.items.iter().filter_map(|item| self.bounds(item)).reduce(Rect::union);
        self.by_digest.insert(frame.digest(), self.entries.len());
        self.entries.push(SurveyedFrame { frame, bounds, pages: 0, uses: 0, weight });
        self.entries.len() - 1
    }

    /// Visits all but the groups that shows within `window`, as often as it is painted. Masks are left out.
    pub fn walk(
        &self,
        frame: &'a Frame,
        transform: Transform,
        window: Rect,
        visit: &mut impl FnMut(Shown<'a>),
    ) {
        for (index, item) in frame.items.iter().enumerate() {
            let shown = self.bounds(item).and_then(|bounds| bounds.transformed(transform).overlap(window));
            match (item, shown) {
                (_, None) => {}
                (Item::Group(Group { frame, transform: inner, .. }), Some(shown)) => {
                    self.walk(frame, transform * *inner, shown, visit);
                }
                (_, Some(bounds)) => visit(Shown { item, frame, index, transform, bounds }),
            }
        }
    }
}

/// One painting of an item.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub item: &'a Item,
    /// The frame that holds the item, and the item's index there.
    pub frame: &'a Frame,
    pub index: usize,
    pub transform: Transform,
    /// The part that no clip hides, after the transform.
    pub bounds: Rect,
}

/// Tells one shared object from another.
pub fn address<T>(object: &T) -> usize {
    std::ptr::from_ref(object).addr()
}

/// The lengths that the two sides of the unit square have after `transform`.
pub fn side_lengths(transform: Transform) -> [f64; 2] {
    let [a, b, c, d, ..] = transform.as_coeffs();
    [a.hypot(b), c.hypot(d)]
}
