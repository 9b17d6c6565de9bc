//! Works out how many of each picture's pixels the pages need.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::survey::{Survey, side_lengths};
use crate::frame::{Image, Item, Picture};
use crate::geometry::Mm;

/// How much of a picture some pages need.
pub struct PictureUse<'a> {
    pub image: &'a Image,
    /// The share of its columns and rows that is needed where it is printed largest. It is at most 1.
    pub scale: f64,
    /// How many pages show it.
    pub pages: usize,
}

impl<'a> Survey<'a> {
    /// What the surveyed frames, taken as one page, need of each picture to show it at `dpi`.
    pub fn pictures(&self, dpi: f64) -> Vec<PictureUse<'a>> {
        let mut uses = PictureUse::merged(self.items().filter_map(|item| match item {
            Item::Picture(picture) => Some(PictureUse { image: &picture.image, scale: 1.0, pages: 1 }),
            _ => None,
        }));
        if uses.is_empty() {
            return uses;
        }
        let mut scales = FxHashMap::default();
        self.walk_pages(|shown| {
            let Item::Picture(Picture { image, rect, .. }) = shown.item else { return };
            let (columns, rows) = image.stored_dimensions();
            let [across, down] =
                side_lengths(shown.transform * image.placement(*rect)).map(|side| Mm(side).to_inches() * dpi);
            let scale: &mut f64 = scales.entry(image.digest()).or_default();
            *scale = scale.max(across / f64::from(columns)).max(down / f64::from(rows));
        });
        for used in &mut uses {
            // The walk does not reach a picture in a mask, so that keeps all its pixels.
            used.scale = scales.get(&used.image.digest()).map_or(1.0, |scale| scale.min(1.0));
            used.pages = 1;
        }
        uses
    }
}

impl PictureUse<'_> {
    /// Joins the uses of each picture into one, in the order in which the pictures first come.
    pub fn merged(uses: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut merged = Vec::<Self>::new();
        let mut indices = FxHashMap::default();
        for used in uses {
            match indices.entry(used.image.digest()) {
                Entry::Vacant(entry) => {
                    entry.insert(merged.len());
                    merged.push(used);
                }
                Entry::Occupied(entry) => {
                    let known = &mut merged[*entry.get()];
                    known.scale = known.scale.max(used.scale);
                    known.pages += used.pages;
                }
            }
        }
        merged
    }

    /// The columns and rows that are needed.
    pub fn pixels(&self) -> (u32, u32) {
        let (columns, rows) = self.image.stored_dimensions();
        let scaled = |side: u32| (f64::from(side) * self.scale).ceil() as u32;
        (scaled(columns), scaled(rows))
    }
}
