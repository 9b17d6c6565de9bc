//! Turns what hayro's interpreter draws into marks.

use std::collections::{BTreeSet, HashMap};

use hayro::hayro_interpret::font::{Glyph, GlyphRun, OutlineGlyph};
use hayro::hayro_interpret::{
    self as pdf, BlendMode, ClipPath, DrawMode, DrawProps, FillRule, ImageDrawProps, SoftMask,
};
use hayro::hayro_syntax::object::ObjectIdentifier;
use kurbo::{Join, Shape};

use super::pictures::PictureFacts;
use crate::geometry::{Mm, Path, Transform, magnification};
use crate::press::proof::{Area, Drawing, Ink, LineStyle, Paint, digest};

/// Far more than any page of ours draws. Forms that draw one another could otherwise run for ever.
const MOST_STEPS: usize = 500_000;
/// hayro's glyphs are this many units to the em.
const EM: f64 = 1000.0;
/// From millimetres to the interpreter's plane. That is in microns, since it takes whatever is much smaller than
/// its unit for nothing, and at a slant, since it leaves out an upright clip that lies round an earlier one.
pub const TO_INTERPRETER: Transform = Transform::new([800.0, 600.0, -600.0, 800.0, 0.0, 0.0]);

/// The payload with which a page that draws too much is abandoned.
pub struct TooMuch;

/// What the pages of one file share.
#[derive(Default)]
pub struct Digests {
    /// By hayro's key.
    fonts: HashMap<u128, u32>,
    pictures: HashMap<ObjectIdentifier, PictureFacts>,
}

impl Digests {
    /// The digests of the fonts that text has been drawn in.
    pub fn fonts(&self) -> BTreeSet<u32> {
        self.fonts.values().copied().collect()
    }

    fn font_digest(&mut self, glyph: &OutlineGlyph) -> u32 {
        let font = glyph.font_data();
        let key = font.as_ref().map_or(0, |font| font.cache_key);
        *self.fonts.entry(key).or_insert_with(|| digest(font.as_ref().map(|font| (*font.data).as_ref())))
    }
}

/// What a page draws.
pub struct Drawn {
    pub drawing: Drawing,
    /// With the resolution that each is printed at.
    pub pictures: Vec<(PictureFacts, f64)>,
    pub has_transparency: bool,
}

pub struct Recorder<'a> {
    pub drawn: Drawn,
    digests: &'a mut Digests,
    /// For each open group, whether it is see-through.
    groups: Vec<bool>,
    steps: usize,
}

fn in_millimetres(transform: Transform) -> Transform {
    TO_INTERPRETER.inverse() * transform
}

impl<'a> Recorder<'a> {
    /// Text that may cross the edge of `text_area` is measured exactly.
    pub fn new(text_area: Area, digests: &'a mut Digests) -> Self {
        let drawn = Drawn { drawing: Drawing::new(text_area), pictures: Vec::new(), has_transparency: false };
        Self { drawn, digests, groups: Vec::new(), steps: 0 }
    }

    fn step(&mut self) {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            // The interpreter has no other way of being stopped.
            std::panic::resume_unwind(Box::new(TooMuch));
        }
    }

    fn is_translucent(&mut self, opacity: f32, mask: &Option<SoftMask<'_>>, blend: BlendMode) -> bool {
        let is_translucent =
            opacity < 1.0 || mask.is_some() || blend != BlendMode::Normal || self.groups.contains(&true);
        self.drawn.has_transparency |= is_translucent;
        is_translucent
    }

    fn ink(&mut self, props: &DrawProps<'_>) -> Ink {
        self.step();
        let color = if let pdf::Paint::Color(color) = &props.paint { Some(color) } else { None };
        let level = |share: f32, full: f32| (share * full).round() as u8;
        let paint = match color.map(|color| color.components()) {
            Some(&[grey]) => Paint::Cmyk([0, 0, 0, level(1.0 - grey, 100.0)]),
            Some(&[red, green, blue]) => Paint::Rgb([red, green, blue].map(|share| level(share, 255.0))),
            Some(&[c, m, y, k]) => Paint::Cmyk([c, m, y, k].map(|share| level(share, 100.0))),
            _ => Paint::Other,
        };
        let opacity = color.map_or(1.0, |color| color.to_rgba().components()[3]);
        Ink { paint, is_translucent: self.is_translucent(opacity, &props.soft_mask, props.blend_mode) }
    }
}

impl<'a> pdf::Device<'a> for Recorder<'_> {
    fn draw_path(&mut self, path: &Path, props: DrawProps<'a>, mode: &DrawMode) {
        let (path, ink, transform) = (path.elements(), self.ink(&props), in_millimetres(props.transform));
        let drawing = &mut self.drawn.drawing;
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            drawing.fill(path, transform, ink, *rule == FillRule::EvenOdd);
        }
        let (DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen)) = mode else { return };
        // This is how hayro hands over a filled shape that has no area.
        if pen.line_join == Join::Bevel && f64::from(pen.line_width) * magnification(props.transform) < 1.001
        {
            return drawing.fill(path, transform, ink, false);
        }
        let pen = LineStyle {
            width: pen.line_width,
            cap: pen.line_cap,
            join: pen.line_join,
            dashes: &pen.dash_array,
            phase: pen.dash_offset,
        };
        drawing.stroke(path, transform, ink, &pen);
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let (ink, transform) = (self.ink(&props), in_millimetres(props.transform));
        let ink = match mode {
            DrawMode::Invisible => return,
            DrawMode::Fill(_) => ink,
            // Outlined letters must not pass for filled ones.
            _ => Ink { paint: Paint::Other, ..ink },
        };
        // A run has one font and one size.
        let mut face = None;
        for glyph in run.glyphs() {
            let from_em = transform * glyph.transform() * Transform::scale(EM);
            let outlined = if let Glyph::Outline(outlined) = &**glyph { Some(outlined) } else { None };
            let (font, size) = *face.get_or_insert_with(|| {
                (outlined.map_or(0, |glyph| self.digests.font_digest(glyph)), Mm(magnification(from_em)))
            });
            let extent = || {
                let outline = Some(outlined?.outline()).filter(|outline| !outline.is_empty())?;
                Some(outline.bounding_box().scale_from_origin(1.0 / EM))
            };
            let id = outlined.map_or(0, |glyph| glyph.glyph_id().to_u32());
            self.drawn.drawing.glyph((font, id), from_em, size, ink, extent);
        }
    }

    fn draw_image(&mut self, image: pdf::Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.step();
        let from_pixels = in_millimetres(props.transform);
        let facts = match &image {
            pdf::Image::Raster(raster) => {
                let stream = raster.stream();
                *self.digests.pictures.entry(stream.obj_id()).or_insert_with(|| PictureFacts::of(stream))
            }
            pdf::Image::Stencil(_) => PictureFacts::STENCIL,
        };
        self.drawn.has_transparency |= facts.has_mask;
        self.drawn.pictures.push((facts, Mm::inches(magnification(from_pixels.inverse())).0));
        let from_unit =
            from_pixels * Transform::scale_non_uniform(image.width().into(), image.height().into());
        let is_translucent = self.is_translucent(1.0, &props.soft_mask, props.blend_mode);
        self.drawn.drawing.picture(facts.digest, from_unit, is_translucent);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.step();
        let is_even_odd = clip.fill == FillRule::EvenOdd;
        self.drawn.drawing.begin_clip(clip.path.elements(), in_millimetres(Transform::IDENTITY), is_even_odd);
    }

    fn pop_clip(&mut self) {
        self.drawn.drawing.end_clip();
    }

    fn push_transparency_group(&mut self, opacity: f32, mask: Option<SoftMask<'a>>, blend: BlendMode) {
        let is_translucent = self.is_translucent(opacity, &mask, blend);
        self.groups.push(is_translucent);
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }
}
