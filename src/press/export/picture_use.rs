//! How many of a picture's pixels the pages need.

use rustc_hash::FxHashMap;

use super::survey::{Survey, side_lengths};
use crate::frame::{Image, Item, Picture};
use crate::geometry::{Mm, Transform};

impl<'a> Survey<'a> {
    /// Each picture once, as one page has it, in an order that the drawing alone decides.
    pub fn pictures(&self, dpi: f64) -> Vec<PictureUse<'a>> {
        let mut shares = FxHashMap::default();
        let images = self.items().filter_map(|item| match item {
            Item::Picture(picture) => Some(&*picture.image),
            _ => None,
        });
        let mut uses = PictureUse::merged(images.map(|image| PictureUse { image, share: 1.0, pages: 0 }));
        for page in self.entries.iter().filter(|entry| entry.is_page() && !uses.is_empty()) {
            self.walk(page.frame, Transform::IDENTITY, page.frame.rect(), &mut |shown| {
                let Item::Picture(Picture { image, rect, .. }) = shown.item else { return };
                let (columns, rows) = image.stored_dimensions();
                let [across, down] = side_lengths(shown.transform * image.placement(*rect))
                    .map(|side| Mm(side).to_inches() * dpi);
                let share: &mut f64 = shares.entry(image.digest()).or_default();
                *share = share.max(across / f64::from(columns)).max(down / f64::from(rows));
            });
        }
        for it in &mut uses {
            // The walk does not reach a mask's.
            it.share = shares.get(&it.image.digest()).map_or(1.0, |share| share.min(1.0));
            it.pages = 1;
        }
        uses
    }
}

/// How much of a picture some pages need.
pub struct PictureUse<'a> {
    pub image: &'a Image,
    /// Of its columns and rows, where it is largest.
    pub share: f64,
    pub pages: usize,
}

impl PictureUse<'_> {
    /// One for each picture, in the order in which they first come.
    pub fn merged(uses: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut merged = Vec::<Self>::new();
        let mut places = FxHashMap::default();
        for it in uses {
            let place = *places.entry(it.image.digest()).or_insert(merged.len());
            match merged.get_mut(place) {
                Some(known) => {
                    (known.share, known.pages) = (known.share.max(it.share), known.pages + it.pages)
                }
                None => merged.push(it),
            }
        }
        merged
    }

    pub fn pixels(&self) -> (u32, u32) {
        let sides = <[u32; 2]>::from(self.image.stored_dimensions());
        sides.map(|side| (f64::from(side) * self.share).ceil() as u32).into()
    }
}
