//! Records what hayro's interpreter draws on a page, as marks.

use std::collections::{BTreeSet, HashMap};

use hayro::hayro_interpret::font::{Glyph, GlyphRun, OutlineGlyph};
use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::{
    self as pdf, BlendMode, CacheKey, ClipPath, DrawMode, DrawProps, FillRule, ImageDrawProps, MaskType,
    SoftMask,
};
use hayro::hayro_syntax::object::ObjectIdentifier;
use kurbo::{Join, Shape};

use super::paints::{compositing, paint, shading_facts};
use super::pictures::PictureFacts;
use crate::checksum::crc32;
use crate::geometry::{Mm, Path, Transform, least_scale};
use crate::press::fingerprint::{Area, Compositing, Drawing, GlyphId, LineStyle, Paint, ShadingFacts};

/// A page may take this many steps beyond what its expected marks need. Without a limit, forms that draw
/// one another could run for ever.
const SPARE_STEPS: usize = 500_000;
/// A mark takes more than one step, since it may lie in several clips of its own.
const STEPS_FOR_A_MARK: usize = 6;
const MOST_STEPS: usize = 20_000_000;
/// hayro's glyphs are this many units to the em.
const EM: f64 = 1000.0;
/// Maps millimetres to the coordinates in which the interpreter works.
///
/// Those are in microns, since it drops whatever is much smaller than its unit. They are also rotated, since
/// it skips an upright rectangular clip that encloses an earlier one.
pub const TO_INTERPRETER: Transform = Transform::new([800.0, 600.0, -600.0, 800.0, 0.0, 0.0]);

/// The panic payload with which the recorder abandons a page that takes too many steps.
pub struct TooMuch;

/// Remembers the facts of the fonts, pictures and shadings that one file's pages share.
#[derive(Default)]
pub struct FileCache {
    /// The checksum of each font, by hayro's key for it.
    fonts: HashMap<u128, u32>,
    pictures: HashMap<ObjectIdentifier, PictureFacts>,
    shadings: HashMap<u128, Option<ShadingFacts>>,
}

impl FileCache {
    /// The checksums of the fonts that text has been drawn in.
    pub fn fonts(&self) -> BTreeSet<u32> {
        self.fonts.values().copied().collect()
    }

    fn font_checksum(&mut self, glyph: &OutlineGlyph) -> u32 {
        let font = glyph.font_data();
        let key = font.as_ref().map_or(0, |font| font.cache_key);
        *self.fonts.entry(key).or_insert_with(|| crc32(font.as_ref().map(|font| (*font.data).as_ref())))
    }
}

/// What a page draws.
pub struct Drawn {
    pub drawing: Drawing,
    /// Each picture comes with the resolution at which it is printed, in dots per inch.
    pub pictures: Vec<(PictureFacts, f64)>,
    pub has_transparency: bool,
}

pub struct Recorder<'a> {
    pub drawn: Drawn,
    cache: &'a mut FileCache,
    steps_left: usize,
}

fn in_millimetres(transform: Transform) -> Transform {
    TO_INTERPRETER.inverse() * transform
}

impl<'a> Recorder<'a> {
    /// Text that may cross the edge of `text_area` is measured exactly.
    pub fn new(text_area: Area, expected_marks: usize, cache: &'a mut FileCache) -> Self {
        let drawn = Drawn { drawing: Drawing::new(text_area), pictures: Vec::new(), has_transparency: false };
        let steps = expected_marks.saturating_mul(STEPS_FOR_A_MARK).saturating_add(SPARE_STEPS);
        Self { drawn, cache, steps_left: steps.min(MOST_STEPS) }
    }

    fn step(&mut self) {
        self.steps_left -= 1;
        if self.steps_left == 0 {
            // The interpreter has no other way of being stopped.
            std::panic::resume_unwind(Box::new(TooMuch));
        }
    }

    fn begin_layer(&mut self, opacity: f32, mask: Option<&SoftMask<'_>>, blend: BlendMode) {
        if let Some(mask) = mask {
            self.drawn.drawing.begin_mask(mask.mask_type() == MaskType::Alpha);
            mask.interpret(self);
            self.drawn.drawing.end_layer();
        }
        let compositing = compositing(opacity, blend, mask.is_some());
        self.drawn.has_transparency |= opacity < 1.0 || compositing != Compositing::PLAIN;
        self.drawn.drawing.begin_layer(compositing);
    }

    /// Calls `draw` with the paint of `props`, within a layer that has its opacity, mask and blend mode.
    fn painted(&mut self, props: &DrawProps<'_>, draw: impl FnOnce(&mut Self, Paint)) {
        self.step();
        let (paint, opacity) = paint(&props.paint);
        self.begin_layer(opacity, props.soft_mask.as_ref(), props.blend_mode);
        draw(self, paint);
        self.drawn.drawing.end_layer();
    }

    fn path(&mut self, path: &Path, props: &DrawProps<'_>, mode: &DrawMode, ink: Paint) {
        let path = path.elements();
        let transform = in_millimetres(props.transform);
        if let pdf::Paint::Pattern(pattern) = &props.paint
            && let Pattern::Shading(pattern) = &**pattern
            && let shading = &pattern.shading
            && let Some(facts) =
                self.cache.shadings.entry(shading.cache_key()).or_insert_with(|| shading_facts(shading))
        {
            return self.drawn.drawing.shading(*facts, transform);
        }
        let drawing = &mut self.drawn.drawing;
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            drawing.fill(path, transform, ink, *rule == FillRule::EvenOdd);
        }
        let (DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen)) = mode else { return };
        // hayro hands over a filled shape that has no area as a bevelled line, one unit wide. It has PDF's
        // default mitre limit, which no line of a build has.
        let [a, b, c, d, ..] = props.transform.as_coeffs();
        let width = f64::from(pen.line_width) * a.hypot(b).max(c.hypot(d));
        let is_stand_in = pen.line_join == Join::Bevel && pen.miter_limit == 10.0;
        if is_stand_in && path.len() == 2 && (width - 1.0).abs() < 0.001 {
            return drawing.fill(path, transform, ink, false);
        }
        let style = LineStyle {
            width: pen.line_width,
            cap: pen.line_cap,
            join: pen.line_join,
            dashes: &pen.dash_array,
            phase: pen.dash_offset,
        };
        drawing.stroke(path, transform, ink, &style);
    }

    fn glyphs(&mut self, run: &GlyphRun<'_, '_>, transform: Transform, mode: &DrawMode, ink: Paint) {
        let ink = match mode {
            DrawMode::Invisible => return,
            DrawMode::Fill(_) => ink,
            // Outlined letters must not pass for filled ones.
            _ => Paint::Other,
        };
        // A run has one font and one size.
        let mut font_and_size = None;
        for glyph in run.glyphs() {
            let from_em = transform * glyph.transform() * Transform::scale(EM);
            let outlined = if let Glyph::Outline(outlined) = &**glyph { Some(outlined) } else { None };
            let (font, size) = *font_and_size.get_or_insert_with(|| {
                (outlined.map_or(0, |glyph| self.cache.font_checksum(glyph)), Mm(least_scale(from_em)))
            });
            let extent = || {
                let outline = Some(outlined?.outline()).filter(|outline| !outline.is_empty())?;
                Some(outline.bounding_box().scale_from_origin(1.0 / EM))
            };
            let number = outlined.map_or(0, |glyph| glyph.glyph_id().to_u32());
            self.drawn.drawing.glyph(GlyphId { font, number }, from_em, size, ink, extent);
        }
    }
}

impl<'a> pdf::Device<'a> for Recorder<'_> {
    fn draw_path(&mut self, path: &Path, props: DrawProps<'a>, mode: &DrawMode) {
        self.painted(&props, |recorder, paint| recorder.path(path, &props, mode, paint));
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.painted(&props, |recorder, paint| {
            recorder.glyphs(run, in_millimetres(props.transform), mode, paint)
        });
    }

    fn draw_image(&mut self, image: pdf::Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.step();
        let from_pixels = in_millimetres(props.transform);
        let facts = match &image {
            pdf::Image::Raster(raster) => {
                let stream = raster.stream();
                *self.cache.pictures.entry(stream.obj_id()).or_insert_with(|| PictureFacts::of(stream))
            }
            pdf::Image::Stencil(_) => PictureFacts::STENCIL,
        };
        self.drawn.has_transparency |= facts.has_mask;
        self.drawn.pictures.push((facts, Mm::inches(least_scale(from_pixels.inverse())).0));
        let from_unit =
            from_pixels * Transform::scale_non_uniform(image.width().into(), image.height().into());
        self.begin_layer(1.0, props.soft_mask.as_ref(), props.blend_mode);
        self.drawn.drawing.picture(facts.checksum, from_unit);
        self.drawn.drawing.end_layer();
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
        self.begin_layer(opacity, mask.as_ref(), blend);
    }

    fn pop_transparency_group(&mut self) {
        self.drawn.drawing.end_layer();
    }
}
