//! Holds a frame's items, and remembers their digest until they are changed.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use super::Item;
use super::digest::digest_of_items;
use crate::hash::Digest;

/// It is used like a `Vec<Item>`, and is made from one with `into` or `collect`.
#[derive(Debug, Clone, Default)]
pub struct Items {
    list: Vec<Item>,
    digest: OnceLock<Digest>,
}

impl Items {
    pub(super) fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| digest_of_items(&self.list))
    }
}

impl Deref for Items {
    type Target = Vec<Item>;

    fn deref(&self) -> &Vec<Item> {
        &self.list
    }
}

/// This is the only way to change the list, so the digest can never be stale.
impl DerefMut for Items {
    fn deref_mut(&mut self) -> &mut Vec<Item> {
        self.digest.take();
        &mut self.list
    }
}

impl From<Vec<Item>> for Items {
    fn from(list: Vec<Item>) -> Self {
        Self { list, digest: OnceLock::new() }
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
