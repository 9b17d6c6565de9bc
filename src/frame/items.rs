//! Holds a frame's items, and remembers their digest and their bounds until they are changed.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use super::Item;
use super::digest::digest_of_items;
use crate::geometry::{Rect, Size};
use crate::hash::Digest;

/// It is used like a `Vec<Item>`, and is made from one with `into` or `collect`.
#[derive(Debug, Clone, Default)]
pub struct Items {
    list: Vec<Item>,
    digests: OnceLock<Digests>,
    bounds: OnceLock<Option<Rect>>,
}

/// What was worked out when the frame was first asked for its digest.
#[derive(Debug, Clone, Copy)]
struct Digests {
    of_items: Digest,
    /// The size that the frame had then. It can change without the items knowing.
    size: Size,
    of_frame: Digest,
}

impl Items {
    pub(super) fn bounds(&self) -> Option<Rect> {
        *self.bounds.get_or_init(|| self.list.iter().filter_map(Item::bounds).reduce(Rect::union))
    }

    /// The digest of a frame that has these items and `size`.
    pub(super) fn digest_of_frame(&self, size: Size) -> Digest {
        let known = self.digests.get_or_init(|| {
            let of_items = digest_of_items(&self.list);
            Digests { of_items, size, of_frame: of_items.with_floats(size.into()) }
        });
        if size == known.size { known.of_frame } else { known.of_items.with_floats(size.into()) }
    }
}

impl Deref for Items {
    type Target = Vec<Item>;

    fn deref(&self) -> &Vec<Item> {
        &self.list
    }
}

/// This is the only way to change the list, so what is remembered can never be stale.
impl DerefMut for Items {
    fn deref_mut(&mut self) -> &mut Vec<Item> {
        self.digests.take();
        self.bounds.take();
        &mut self.list
    }
}

impl From<Vec<Item>> for Items {
    fn from(list: Vec<Item>) -> Self {
        Self { list, ..Self::default() }
    }
}

impl FromIterator<Item> for Items {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl IntoIterator for Items {
    type Item = Item;
    type IntoIter = std::vec::IntoIter<Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl<'a> IntoIterator for &'a Items {
    type Item = &'a Item;
    type IntoIter = std::slice::Iter<'a, Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

impl<'a> IntoIterator for &'a mut Items {
    type Item = &'a mut Item;
    type IntoIter = std::slice::IterMut<'a, Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
