//! PDF/X-1a has no transparency, so each see-through thing gives way to a picture of what shows there.

mod merging;
mod parts;

use std::sync::Arc;

use self::parts::{Part, Parts, is_see_through};
use super::pdfx::{PRESS_DPI, PdfX};
use super::raster::{self, MAX_SIDE, Plates, ScaledPictures, View};
use super::survey::Survey;
use crate::diagnostic::Result;
use crate::frame::{Blend, Frame, Group, Image, Item, Picture};
use crate::geometry::{Mm, Rect, Transform};
use crate::hash::{Cache, Digest};

/// A board half a metre square still gets 300 dpi.
const MOST_PIXELS: f64 = 36e6;
/// Each patch paints all that lies under it again, so past these they are merged.
const MOST_PATCHES: usize = 24;
const MOST_COATS: f64 = 2.5;

/// Makes the frames of one build opaque.
pub struct Opaque<'a> {
    pdfx: &'a PdfX,
    pictures: ScaledPictures,
    /// By their width and the digest of their pixels, so that cards share them.
    patches: Cache<Digest, Arc<Image>>,
}

fn area(rect: Rect) -> f64 {
    rect.width.0 * rect.height.0
}

impl<'a> Opaque<'a> {
    pub fn new(pdfx: &'a PdfX) -> Self {
        Self { pdfx, pictures: ScaledPictures::default(), patches: Cache::default() }
    }

    pub fn is_needed_by<'b>(frames: impl IntoIterator<Item = &'b Frame>) -> bool {
        Survey::of(frames).items().any(is_see_through)
    }

    /// `frame` as it looks on white paper, out to `bleed` past its edges. It is the same frame if it is opaque.
    pub fn frame(&self, frame: &Arc<Frame>, bleed: Mm) -> Result<Arc<Frame>> {
        let survey = Survey::of([&**frame]);
        let window = frame.rect().grown(bleed);
        if !survey.items().any(is_see_through) {
            return Ok(frame.clone());
        }
        let parts = Parts::of(frame, &survey, window);
        let patched = || parts.list.iter().filter_map(Part::patch_bounds);
        let are_few = patched().count() <= MOST_PATCHES
            && patched().map(area).sum::<f64>() <= MOST_COATS * area(window);
        let items = if are_few { self.one_by_one(&parts)? } else { self.merged(&parts, window)? };
        Ok(Frame { size: frame.size, items: items.into() }.shared())
    }

    /// Each patch takes the place and the outline of its thing, so all that lies above stays as it is.
    fn one_by_one(&self, parts: &Parts<'_>) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        let mut next = 0;
        let opaque = |run: std::ops::Range<usize>| {
            parts.select(|at| run.contains(&at) && !parts.list[at].is_see_through)
        };
        for (index, part) in parts.list.iter().enumerate() {
            let Some(bounds) = part.patch_bounds() else { continue };
            items.extend(opaque(next..index));
            let mut patch = self.patch(
                &Frame { items: parts.select(|at| at <= index).into(), ..Frame::default() }.shared(),
                bounds,
            )?;
            for (clip, clip_rule) in part.outlines() {
                let frame = Frame { items: vec![patch].into(), ..Frame::default() };
                patch = Item::Group(Group {
                    clip: Some(clip),
                    clip_rule,
                    ..Group::new(frame, Transform::IDENTITY)
                });
            }
            items.push(patch);
            next = index + 1;
        }
        items.extend(opaque(next..parts.list.len()));
        Ok(items)
    }

    /// A few patches for all, with whatever lies under nothing see-through lifted above them.
    fn merged(&self, parts: &Parts<'_>, window: Rect) -> Result<Vec<Item>> {
        let is_buried = merging::buried(&parts.list, window);
        let ground = Frame { items: parts.select(|at| is_buried[at]).into(), ..Frame::default() }.shared();
        let mut items = parts.select(|at| is_buried[at] && !parts.list[at].is_see_through);
        for bounds in merging::clusters(parts.list.iter().filter_map(Part::patch_bounds), MOST_PATCHES) {
            items.push(self.patch(&ground, bounds)?);
        }
        items.extend(parts.select(|at| !is_buried[at]));
        Ok(items)
    }

    /// A picture of `drawing` that covers `bounds`. Its pixels lie on one grid with those of its neighbours.
    fn patch(&self, drawing: &Arc<Frame>, bounds: Rect) -> Result<Item> {
        let to_the_mm = (Mm(1.0).to_inches() * PRESS_DPI)
            .min((MOST_PIXELS / area(bounds)).sqrt())
            .min(f64::from(MAX_SIDE - 2) / bounds.size().longer().0);
        let pixels = kurbo::Rect::from(bounds).scale_from_origin(to_the_mm).expand();
        let [width, height] = [pixels.width(), pixels.height()].map(|side| (side as u32).max(1));
        let rect = Rect::from(pixels.scale_from_origin(to_the_mm.recip()));
        let mut view = Frame::new(rect.size());
        view.group(drawing.clone(), rect.top_left().translation().inverse(), None);

        let paint = |shown: View<'_>| {
            let mut rgb = Vec::with_capacity(3 * width as usize * height as usize);
            raster::paint(&view, [width, height], shown, &self.pictures, |rows| rgb.extend_from_slice(rows))
                .map(|()| rgb)
        };
        let rgb = paint(View::Screen)?;
        let mut inks = Vec::new();
        if self.is_painted_in_inks(&view) {
            let [colors, black] = [Plates::Colors, Plates::Black].map(|it| paint(View::Press(self.pdfx, it)));
            let colors = colors?;
            let black = black?;
            let pairs = colors.as_chunks::<3>().0.iter().zip(black.as_chunks::<3>().0);
            inks.extend(
                pairs.flat_map(|([cyan, magenta, yellow], [black, ..])| [!cyan, !magenta, !yellow, !black]),
            );
        }
        let image = self.patches.get_or_wait(Digest::of((width, &rgb, &inks)), || {
            let pixels = image::RgbImage::from_raw(width, height, rgb).expect("every row was painted");
            let image = Image::painted("".as_ref(), pixels);
            Arc::new(match image::RgbaImage::from_raw(width, height, inks) {
                Some(inks) => image.with_inks(inks),
                None => image,
            })
        });
        Ok(Item::Picture(Picture { image, rect, backdrop: None }))
    }

    /// A picture must have the same inks in a patch as beside it, so a patch over one is painted plate by
    /// plate. Most ways of blending look quite different in inks, and go by the formula.
    fn is_painted_in_inks(&self, view: &Frame) -> bool {
        let survey = Survey::of([view]);
        let mut has_own_inks = false;
        survey.walk(view, Transform::IDENTITY, view.rect(), &mut |shown| {
            if let Item::Picture(picture) = shown.item {
                self.pdfx.note(&picture.image);
                has_own_inks |= self.pdfx.gives_own_inks(&picture.image);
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
