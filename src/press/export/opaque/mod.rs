//! Removes transparency, which PDF/X-1a does not allow.
//!
//! Each transparent object is replaced by a *patch*: an opaque picture of what shows in its place.

mod merging;
mod parts;

use std::ops::Range;
use std::sync::Arc;

use image::{RgbImage, RgbaImage};

use self::parts::{Part, Parts, is_transparent};
use super::pdfx::{PRESS_DPI, PdfX};
use super::raster::{self, MAX_SIDE, Plates, ScaledPictures, View};
use super::survey::Survey;
use crate::diagnostic::Result;
use crate::frame::{Blend, Frame, Group, Image, Item, Picture};
use crate::geometry::{Mm, Rect, Transform};
use crate::hash::{Cache, Digest};

/// The most pixels in one patch. A board half a metre square still gets 300 dpi.
const MOST_PIXELS: f64 = 36e6;
/// Each patch paints all that lies under it again, so if a frame needs more than this, they are merged.
const MOST_PATCHES: usize = 24;
/// Patches are also merged if their areas add up to more than this many times the frame's.
const MOST_COVERAGE: f64 = 2.5;

/// Makes the frames of one build opaque.
pub struct Opaque<'a> {
    pdfx: &'a PdfX,
    pictures: ScaledPictures,
    /// The patches so far, by the digest of their pixels, so that equal ones are encoded once.
    patches: Cache<Digest, Arc<Image>>,
    /// The same, by the digest of what they show, so that the art which cards share is painted once.
    painted: Cache<Digest, Result<Arc<Image>>>,
}

fn area(rect: Rect) -> f64 {
    rect.width.0 * rect.height.0
}

impl<'a> Opaque<'a> {
    pub fn new(pdfx: &'a PdfX) -> Self {
        Self {
            pdfx,
            pictures: ScaledPictures::default(),
            patches: Cache::default(),
            painted: Cache::default(),
        }
    }

    pub fn is_needed_by<'b>(frames: impl IntoIterator<Item = &'b Frame>) -> bool {
        Survey::of(frames).items().any(is_transparent)
    }

    /// An opaque frame that looks as `frame` does on white paper, out to `bleed` past its edges.
    pub fn frame(&self, frame: &Arc<Frame>, bleed: Mm) -> Result<Arc<Frame>> {
        let survey = Survey::of([&**frame]);
        let window = frame.rect().grown(bleed);
        if !survey.items().any(is_transparent) {
            return Ok(frame.clone());
        }
        let parts = Parts::of(frame, &survey, window);
        let patches = || parts.list.iter().filter_map(Part::patch_bounds);
        let are_few = patches().count() <= MOST_PATCHES
            && patches().map(area).sum::<f64>() <= MOST_COVERAGE * area(window);
        let items = if are_few { self.patch_each(&parts)? } else { self.patch_together(&parts, window)? };
        Ok(Frame { size: frame.size, items: items.into() }.shared())
    }

    /// Replaces each transparent part with a patch of the same outline,
    /// so all that lies above stays as it is.
    fn patch_each(&self, parts: &Parts<'_>) -> Result<Vec<Item>> {
        let opaque_in = |range: Range<usize>| {
            parts.select(|index| range.contains(&index) && !parts.list[index].is_transparent)
        };
        let mut items = Vec::new();
        let mut next = 0;
        for (index, part) in parts.list.iter().enumerate() {
            let Some(bounds) = part.patch_bounds() else { continue };
            items.extend(opaque_in(next..index));
            let painted_so_far = frame_of(parts.select(|other| other <= index));
            let mut patch = self.patch(&painted_so_far, bounds)?;
            for (clip, clip_rule) in part.outlines() {
                let group = Group::new(frame_of(vec![patch]), Transform::IDENTITY);
                patch = Item::Group(Group { clip: Some(clip), clip_rule, ..group });
            }
            items.push(patch);
            next = index + 1;
        }
        items.extend(opaque_in(next..parts.list.len()));
        Ok(items)
    }

    /// Covers all the transparent parts with a few patches. What has nothing transparent over it is painted
    /// after them, and so stays sharp.
    fn patch_together(&self, parts: &Parts<'_>, window: Rect) -> Result<Vec<Item>> {
        let is_buried = merging::buried(&parts.list, window);
        let buried = frame_of(parts.select(|index| is_buried[index]));
        let mut items = parts.select(|index| is_buried[index] && !parts.list[index].is_transparent);
        for bounds in merging::clusters(parts.list.iter().filter_map(Part::patch_bounds), MOST_PATCHES) {
            items.push(self.patch(&buried, bounds)?);
        }
        items.extend(parts.select(|index| !is_buried[index]));
        Ok(items)
    }

    /// A picture of `drawing` that covers `bounds`. Its pixels lie on one grid with those of its neighbours.
    fn patch(&self, drawing: &Arc<Frame>, bounds: Rect) -> Result<Item> {
        let pixels_per_mm = (Mm(1.0).to_inches() * PRESS_DPI)
            .min((MOST_PIXELS / area(bounds)).sqrt())
            .min(f64::from(MAX_SIDE - 2) / bounds.size().longer().0);
        let pixels = kurbo::Rect::from(bounds).scale_from_origin(pixels_per_mm).expand();
        let [width, height] = [pixels.width(), pixels.height()].map(|side| (side as u32).max(1));
        let rect = Rect::from(pixels.scale_from_origin(pixels_per_mm.recip()));
        let mut cropped = Frame::new(rect.size());
        cropped.group(drawing.clone(), rect.top_left().translation().inverse(), None);

        let image = self
            .painted
            .get(Digest::of((cropped.digest(), width, height)), || self.picture(&cropped, [width, height]))?;
        Ok(Item::Picture(Picture { image, rect, backdrop: None }))
    }

    fn picture(&self, frame: &Frame, size @ [width, height]: [u32; 2]) -> Result<Arc<Image>> {
        let rgb = self.rasterise(frame, size, View::Screen)?;
        let inks = self.needs_plates(frame).then(|| self.rasterise_plates(frame, size)).transpose()?;
        Ok(self.patches.get_or_wait(Digest::of((width, &rgb, &inks)), || {
            let pixels = RgbImage::from_raw(width, height, rgb).expect("every row was painted");
            let image = Image::painted("".as_ref(), pixels);
            Arc::new(match inks.and_then(|inks| RgbaImage::from_raw(width, height, inks)) {
                Some(inks) => image.with_inks(inks),
                None => image,
            })
        }))
    }

    fn rasterise(&self, frame: &Frame, [width, height]: [u32; 2], view: View<'_>) -> Result<Vec<u8>> {
        let mut rgb = Vec::with_capacity(3 * width as usize * height as usize);
        raster::paint(frame, [width, height], view, &self.pictures, |row| rgb.extend_from_slice(row))?;
        Ok(rgb)
    }

    /// Paints a frame in CMYK, with four bytes to a pixel.
    fn rasterise_plates(&self, frame: &Frame, size: [u32; 2]) -> Result<Vec<u8>> {
        let colors = self.rasterise(frame, size, View::Press(self.pdfx, Plates::Colors))?;
        let black = self.rasterise(frame, size, View::Press(self.pdfx, Plates::Black))?;
        let pixels = colors.as_chunks::<3>().0.iter().zip(black.as_chunks::<3>().0);
        Ok(pixels
            .flat_map(|([cyan, magenta, yellow], [black, ..])| [!cyan, !magenta, !yellow, !black])
            .collect())
    }

    /// Whether a patch must be painted plate by plate, instead of being converted from RGB.
    ///
    /// That is so with a profile, or if it covers a CMYK picture, since each ink must be the same in the patch
    /// as beside it. But most blend modes give quite different colours in CMYK, and so rule it out.
    fn needs_plates(&self, patch: &Frame) -> bool {
        let survey = Survey::of([patch]);
        let mut has_own_inks = self.pdfx.has_profile();
        survey.walk_pages(|shown| {
            if let Item::Picture(picture) = shown.item {
                self.pdfx.warn_if_unprofiled(&picture.image);
                has_own_inks |= picture.image.is_cmyk();
            }
        });
        let needs_rgb = |item: &Item| match item {
            Item::Group(Group { layer: Some(layer), .. }) => {
                !matches!(layer.blend, Blend::Normal | Blend::Multiply)
            }
            _ => false,
        };
        has_own_inks && !survey.items().any(needs_rgb)
    }
}

fn frame_of(items: Vec<Item>) -> Arc<Frame> {
    Frame { items: items.into(), ..Frame::default() }.shared()
}
