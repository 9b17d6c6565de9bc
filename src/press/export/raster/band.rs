//! Paints the items that reach into one band of a page.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use vello_cpu::peniko::ImageSampler;
use vello_cpu::{ImageSource, Pixmap, RenderContext, Resources};

use super::pictures::PixmapKey;
use super::{MAX_SIDE, ScaledPictures, View, paints};
use crate::diagnostic::Result;
use crate::frame::{Color, FillRule, Frame, GlyphRun, Gradient, Group, Item, Mask, Picture, Shape};
use crate::geometry::{Mm, Path, Rect, Transform};
use crate::hash::Digest;
use crate::press::export::survey::side_lengths;

pub struct BandPainter<'a> {
    view: View<'a>,
    pictures: &'a ScaledPictures,
    /// This page's pictures. They are held here, since `pictures` may forget one between two bands.
    pixmaps: HashMap<PixmapKey, Arc<Pixmap>>,
    pub context: RenderContext,
    /// The area of the band, in pixels.
    band: Rect,
    /// The outline of each glyph so far and the box round it, by font and glyph.
    outlines: FxHashMap<(Digest, u16), (Path, Rect)>,
}

impl<'a> BandPainter<'a> {
    pub fn new(view: View<'a>, pictures: &'a ScaledPictures, [width, height]: [u16; 2]) -> Self {
        let band = Rect::mm(0.0, 0.0, width.into(), height.into()).grown(Mm(1.0));
        Self {
            view,
            pictures,
            pixmaps: HashMap::new(),
            context: RenderContext::new(width, height),
            band,
            outlines: FxHashMap::default(),
        }
    }

    pub fn frame(&mut self, frame: &Frame, transform: Transform) -> Result<()> {
        for item in &frame.items {
            if item.bounds().and_then(|bounds| bounds.transformed(transform).overlap(self.band)).is_none() {
                continue;
            }
            self.context.set_transform(transform);
            match item {
                Item::Shape(shape) => self.shape(shape),
                Item::Text(run) => self.text(run, transform),
                Item::Picture(picture) => self.picture(picture, transform)?,
                Item::Gradient(gradient) => self.gradient(gradient),
                Item::Group(group) => self.group(group, transform)?,
            }
        }
        Ok(())
    }

    fn group(&mut self, group: &Group, transform: Transform) -> Result<()> {
        let inner = transform * group.transform;
        if let Some(layer) = &group.layer {
            let mask = layer.mask.as_ref().map(|mask| self.mask(mask, inner)).transpose()?;
            let blend = paints::blend(layer.blend);
            let opacity = layer.opacity as f32;
            self.context.push_layer(None, Some(blend), Some(opacity), mask, None);
        }
        if let Some(clip) = &group.clip {
            self.context.set_fill_rule(paints::rule(group.clip_rule));
            self.context.push_clip_path(clip);
        }
        self.frame(&group.frame, inner)?;
        if group.clip.is_some() {
            self.context.pop_clip();
        }
        if group.layer.is_some() {
            self.context.pop_layer();
        }
        Ok(())
    }

    fn mask(&mut self, mask: &Mask, transform: Transform) -> Result<vello_cpu::Mask> {
        let width = self.context.width();
        let height = self.context.height();
        let outer = std::mem::replace(&mut self.context, RenderContext::new(width, height));
        // A mask is the same on every plate.
        let view = std::mem::replace(&mut self.view, View::Screen);
        self.frame(&mask.frame, transform)?;
        self.view = view;
        let mut context = std::mem::replace(&mut self.context, outer);
        let mut pixels = Pixmap::new(width, height);
        context.flush();
        context.render(&mut pixels, &mut Resources::default());
        Ok(if mask.is_alpha {
            vello_cpu::Mask::new_alpha(&pixels)
        } else {
            vello_cpu::Mask::new_luminance(&pixels)
        })
    }

    fn gradient(&mut self, gradient: &Gradient) {
        self.context.set_paint(paints::gradient(gradient, self.view));
        self.context.set_paint_transform(gradient.transform);
        self.context.fill_rect(&gradient.area.into());
        self.context.reset_paint_transform();
    }

    fn color(&mut self, color: Color) {
        self.context.set_paint(paints::color(color, self.view));
    }

    fn shape(&mut self, shape: &Shape) {
        if let Some(color) = shape.fill {
            self.color(color);
            self.context.set_fill_rule(paints::rule(shape.rule));
            self.context.fill_path(&shape.path);
        }
        if let Some(stroke) = shape.stroke {
            self.color(stroke.color);
            self.context.set_stroke(stroke.to_kurbo());
            self.context.stroke_path(&stroke.with_dots(&shape.path));
        }
    }

    fn text(&mut self, run: &GlyphRun, transform: Transform) {
        self.color(run.color);
        self.context.set_fill_rule(paints::rule(FillRule::NonZero));
        for (glyph, at) in run.positioned() {
            let from_em = transform * at.translation() * Transform::scale(run.size.0);
            let (outline, bounds) = self.outlines.entry((run.font.digest(), glyph.id)).or_insert_with(|| {
                let outline = run.font.outline(glyph.id);
                let bounds = outline.control_box().into();
                (outline, bounds)
            });
            if bounds.transformed(from_em).overlap(self.band).is_some() {
                self.context.set_transform(from_em);
                self.context.fill_path(outline);
            }
        }
    }

    fn picture(&mut self, picture: &Picture, transform: Transform) -> Result<()> {
        let from_unit = transform * picture.image.placement(picture.rect);
        // The rasteriser samples only four source pixels, so a large photo is averaged down first.
        let [across, down] = side_lengths(from_unit).map(|side| (side.round() as u32).min(MAX_SIDE));
        let (columns, rows) = picture.image.stored_dimensions();
        let wanted = [across.min(columns), down.min(rows)];
        let pixmap = match self.pixmaps.entry(PixmapKey::new(&picture.image, wanted, self.view)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(entry) => {
                entry.insert(self.pictures.get(&picture.image, wanted, self.view)?).clone()
            }
        };
        let width = f64::from(pixmap.width());
        let height = f64::from(pixmap.height());
        self.context.set_transform(from_unit * Transform::scale_non_uniform(1.0 / width, 1.0 / height));
        let image = ImageSource::Pixmap(pixmap);
        self.context.set_paint(vello_cpu::Image { image, sampler: ImageSampler::default() });
        self.context.fill_rect(&kurbo::Rect::new(0.0, 0.0, width, height));
        Ok(())
    }
}
