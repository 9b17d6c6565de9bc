//! Turns what hayro's interpreter draws into marks.

use std::collections::HashMap;

use hayro::hayro_interpret::font::{Glyph, GlyphRun, PositionedGlyph};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    self as pdf, BlendMode, ClipPath, DrawMode, DrawProps, ImageDrawProps, SoftMask,
};
use hayro::hayro_syntax::object::{Array, Name, ObjectIdentifier, Stream};
use kurbo::{Point, Rect as Area, Shape};

use crate::check::marks::{EVERYWHERE, Look, Mark, NOWHERE, Paint, Pen, narrowed, overlap};
use crate::geometry::{Mm, Path, Transform, magnification};

/// Far more than any page of ours draws. Forms that draw one another could otherwise run for ever.
const MOST_STEPS: usize = 500_000;
/// hayro's glyphs are this many units to the em.
const EM: f64 = 1000.0;

/// The payload with which a page that draws too much is abandoned.
pub struct TooMuch;

#[derive(Debug, Clone, Copy)]
pub struct PlacedImage {
    pub dpi: f64,
    /// The most ink on any pixel, in percent; `None` unless it is CMYK or grey, and read for a press.
    pub ink: Option<u16>,
}

/// What a page draws.
#[derive(Debug, Default)]
pub struct Drawn {
    pub marks: Vec<Mark>,
    pub images: Vec<PlacedImage>,
    pub has_transparency: bool,
}

pub struct Recorder<'a> {
    pub drawn: Drawn,
    clips: Vec<Area>,
    steps: usize,
    /// Whether each glyph becomes a mark of its own.
    spell: bool,
    /// Text that may cross the edge of this is measured exactly.
    text_area: Area,
    /// The ink of each image of the file, if that is wanted.
    inks: Option<&'a mut HashMap<ObjectIdentifier, Option<u16>>>,
}

impl<'a> Recorder<'a> {
    pub fn new(
        spell: bool,
        text_area: Area,
        inks: Option<&'a mut HashMap<ObjectIdentifier, Option<u16>>>,
    ) -> Self {
        Self { drawn: Drawn::default(), clips: Vec::new(), steps: 0, spell, text_area, inks }
    }

    /// Counts one step, and gives the present clip.
    fn step(&mut self) -> Area {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            // The interpreter has no other way of being stopped.
            std::panic::resume_unwind(Box::new(TooMuch));
        }
        self.clips.last().copied().unwrap_or(EVERYWHERE)
    }

    /// What is clipped away is dropped. Text may still be a landmark.
    fn keep(&mut self, marks: impl IntoIterator<Item = Mark>) {
        // A glyph is known by its origin, which its ink need not cover.
        let matters = |mark: &Mark| {
            mark.look == Look::Text || overlap(mark.reach.union(mark.bounds), mark.clip).is_some()
        };
        self.drawn.marks.extend(marks.into_iter().filter(matters));
    }

    fn paint(&mut self, props: &DrawProps<'_>) -> Paint {
        self.drawn.has_transparency |= props.soft_mask.is_some() || props.blend_mode != BlendMode::Normal;
        let pdf::Paint::Color(color) = &props.paint else { return Paint::Other };
        self.drawn.has_transparency |= color.to_rgba().components()[3] < 1.0;
        let level = |share: f32, full: f32| (share * full).round() as u8;
        match *color.components() {
            [grey] => Paint::Cmyk([0, 0, 0, level(1.0 - grey, 100.0)]),
            [red, green, blue] => Paint::Rgb([red, green, blue].map(|share| level(share, 255.0))),
            [c, m, y, k] => Paint::Cmyk([c, m, y, k].map(|share| level(share, 100.0))),
            _ => Paint::Other,
        }
    }

    fn text(&mut self, glyphs: &[PositionedGlyph<'_>], look: Look, transform: Transform, paint: Paint) {
        let (Some(first), Some(last)) = (glyphs.first(), glyphs.last()) else { return };
        let [from, to] = [first, last].map(|glyph| transform * glyph.transform());
        let roomy = Area::new(-0.3 * EM, -0.5 * EM, 1.5 * EM, 1.3 * EM);
        let mut reach = from.transform_rect_bbox(roomy).union(to.transform_rect_bbox(roomy));
        if !self.text_area.contains_rect(reach) {
            reach =
                glyphs.iter().filter_map(|glyph| ink_of(glyph, transform)).fold(NOWHERE, |a, b| a.union(b));
        }
        let mark = Mark::at_point(look, paint, from * Point::ZERO, Mm(magnification(from) * EM), self.step());
        self.keep([Mark { reach: if reach == NOWHERE { mark.reach } else { reach }, ..mark }]);
    }
}

fn ink_of(glyph: &PositionedGlyph<'_>, transform: Transform) -> Option<Area> {
    let Glyph::Outline(outlined) = &**glyph else { return None };
    let outline = Some(outlined.outline()).filter(|outline| !outline.is_empty())?;
    Some((transform * glyph.transform()).transform_rect_bbox(outline.bounding_box()))
}

impl<'a> pdf::Device<'a> for Recorder<'_> {
    fn draw_path(&mut self, path: &Path, props: DrawProps<'a>, mode: &DrawMode) {
        let (path, paint, clip) = (path.elements(), self.paint(&props), self.step());
        if let DrawMode::Fill(_) | DrawMode::FillAndStroke(..) = mode {
            self.keep([Mark::of_fill(path, props.transform, paint, clip)]);
        }
        if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
            let pen = Pen { width: Mm(pen.line_width.into()), dashed: !pen.dash_array.is_empty() };
            self.keep(Mark::of_stroke(path, props.transform, paint, clip, pen));
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let paint = self.paint(&props);
        match mode {
            DrawMode::Invisible => {}
            _ if !self.spell => self.text(run.glyphs(), Look::Text, props.transform, paint),
            _ => run.glyphs().chunks(1).for_each(|glyph| {
                let character = match glyph[0].as_unicode() {
                    Some(BfString::Char(character)) => Some(character),
                    Some(BfString::String(text)) => text.chars().next(),
                    None => None,
                };
                self.text(glyph, character.map_or(Look::Text, Look::Glyph), props.transform, paint);
            }),
        }
    }

    fn draw_image(&mut self, image: pdf::Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Area::new(0.0, 0.0, image.width().into(), image.height().into());
        let outline =
            Mark::of_fill(pixels.to_path(1.0).elements(), props.transform, Paint::Other, self.step());
        self.drawn.marks.push(Mark { look: Look::Image, ..outline });
        let pdf::Image::Raster(raster) = &image else { return };
        let stream = raster.stream();
        self.drawn.has_transparency |= stream.dict().contains_key(b"SMask");
        let ink = self
            .inks
            .as_mut()
            .and_then(|inks| *inks.entry(stream.obj_id()).or_insert_with(|| most_ink(stream)));
        let dpi = Mm::inches(magnification(props.transform.inverse())).0;
        self.drawn.images.push(PlacedImage { dpi, ink });
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let outer = self.step();
        self.clips.push(narrowed(outer, clip.path.bounding_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, opacity: f32, mask: Option<SoftMask<'a>>, blend: BlendMode) {
        self.drawn.has_transparency |= opacity < 1.0 || mask.is_some() || blend != BlendMode::Normal;
    }

    fn pop_transparency_group(&mut self) {}
}

fn most_ink(image: &Stream<'_>) -> Option<u16> {
    match image.dict().get::<Name<'_>>(b"ColorSpace")?.as_str() {
        "DeviceGray" => Some(100),
        "DeviceCMYK" => {
            let decode = image.dict().get::<Array<'_>>(b"Decode");
            let is_negative = decode.and_then(|decode| decode.iter::<f32>().next()) == Some(1.0);
            let mut most = 0;
            for &[c, m, y, k] in image.decoded().ok()?.as_chunks().0 {
                let sum = c as u32 + m as u32 + y as u32 + k as u32;
                most = most.max(if is_negative { 4 * 255 - sum } else { sum });
            }
            Some((most * 100 / 255) as u16)
        }
        _ => None,
    }
}
