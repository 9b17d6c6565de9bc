//! Flattens a frame into the marks that a reader must find in its PDF.
//!
//! It follows what the PDF exporter writes, down to how each number is rounded.

use kurbo::{PathEl, Point, QuadBez, Shape as _};
use rustc_hash::FxHashMap;

use super::precision::{
    as_read, form_box, glyph_origin, has_area, is_grouped, line_width, matrix_as_read, rounded,
};
use super::{
    Area, Compositing, Drawing, EVERYWHERE, Embedded, EmbeddedForm, GlyphId, LineStyle, Paint, PictureKey,
    Shading,
};
use crate::frame::{Color, FillRule, Frame, GlyphRun, Gradient, Group, Item, Picture, Shape};
use crate::geometry::{Mm, Path, Transform, least_scale};
use crate::hash::{Cache, Digest};

/// hayro gives this length to a dash or a gap that has none.
const LEAST_DASH: f32 = 0.01;

/// Flattens the frames of one build.
pub struct Flattener<'a> {
    embedded: &'a Embedded,
    /// The marks of the shared frames that hold only shapes. Most of what a build draws is repeats of these.
    symbols: Cache<Digest, Drawing>,
}

impl<'a> Flattener<'a> {
    pub fn new(embedded: &'a Embedded) -> Self {
        Self { embedded, symbols: Cache::default() }
    }

    /// Flattens `frame`. Text that may cross the edge of `text_area` is measured exactly.
    ///
    /// Each of `faces` comes with the part of it that shows, if any does. Wherever a frame equal to one of
    /// them is drawn, a single mark stands for it.
    pub fn flatten(&self, frame: &Frame, faces: &[(&Frame, Option<Area>)], text_area: Area) -> Drawing {
        let faces = faces.iter().map(|(face, shown)| (face.digest(), *shown)).collect();
        let mut walk =
            Walk { drawing: Drawing::for_page(text_area), flattener: self, faces, path: Vec::new() };
        walk.frame(frame, Transform::IDENTITY);
        walk.drawing
    }

    fn symbol(&self, frame: &Frame) -> &Drawing {
        self.symbols.get_ref(frame.digest(), || {
            let drawing = Drawing::new(EVERYWHERE);
            let mut walk = Walk { drawing, flattener: self, faces: FxHashMap::default(), path: Vec::new() };
            walk.frame(frame, Transform::IDENTITY);
            walk.drawing
        })
    }
}

/// The state while one frame is flattened.
struct Walk<'a> {
    drawing: Drawing,
    flattener: &'a Flattener<'a>,
    /// The part of each face that shows, by the face's digest.
    faces: FxHashMap<Digest, Option<Area>>,
    /// The current path as a reader gets it. It is kept here to spare an allocation for each shape.
    path: Vec<PathEl>,
}

fn point_as_read(Point { x, y }: Point) -> Point {
    Point::new(as_read(x), as_read(y))
}

impl Walk<'_> {
    fn frame(&mut self, frame: &Frame, transform: Transform) {
        match self.faces.get(&frame.digest()) {
            Some(Some(shown)) => return self.drawing.face(transform.transform_rect_bbox(*shown)),
            Some(None) => return,
            None => {}
        }
        for item in &frame.items {
            match item {
                Item::Shape(shape) => self.shape(shape, transform),
                Item::Text(run) => self.text(run, transform),
                Item::Picture(picture) => self.picture(picture, transform),
                Item::Gradient(gradient) => self.gradient(gradient, transform),
                Item::Group(group) => self.group(group, transform),
            }
        }
    }

    fn group(&mut self, group: &Group, transform: Transform) {
        let digest = group.frame.digest();
        // The exporter leaves out a group that its clip or its mask hides.
        if (group.clip.is_some() || group.layer.is_some()) && group.bounds().is_none() {
            return;
        }
        if let Some(clip) = &group.clip {
            self.set_path(clip);
            self.drawing.begin_clip(&self.path, transform, group.clip_rule == FillRule::EvenOdd);
        }
        let transform = transform * matrix_as_read(group.transform);
        let forms = &self.flattener.embedded.forms;
        if let Some(mask) = group.mask() {
            self.drawing.begin_mask(mask.is_alpha);
            self.frame_in_form(&mask.frame, forms.get(&mask.frame.digest()), transform);
            self.drawing.end_layer();
        }
        if let Some(layer) = &group.layer {
            self.drawing.begin_layer(Compositing::of(layer));
        }
        let form = forms.get(&digest).filter(|form| form.is_shared || is_grouped(group));
        let is_symbol = form.is_some_and(|form| form.is_shared)
            && !self.faces.contains_key(&digest)
            && group.frame.items.iter().all(|item| matches!(item, Item::Shape(_)));
        if is_symbol {
            self.drawing.repeat(self.flattener.symbol(&group.frame), transform);
        } else {
            self.frame_in_form(&group.frame, form, transform);
        }
        if group.layer.is_some() {
            self.drawing.end_layer();
        }
        if group.clip.is_some() {
            self.drawing.end_clip();
        }
    }

    /// Flattens a frame, within the box of its form if it is written as one. That box cuts no ink, but it may
    /// cut a clip within the frame, which changes the points of a trace.
    fn frame_in_form(&mut self, frame: &Frame, form: Option<&EmbeddedForm>, transform: Transform) {
        let Some(form) = form else { return self.frame(frame, transform) };
        self.begin_box(form.bounds, transform);
        self.frame(frame, transform);
        self.drawing.end_clip();
    }

    /// Opens a rectangular clip.
    fn begin_box(&mut self, area: Area, transform: Transform) {
        self.path.clear();
        self.path.extend(area.path_elements(0.0));
        self.drawing.begin_clip(&self.path, transform, false);
    }

    fn gradient(&mut self, gradient: &Gradient, transform: Transform) {
        self.set_path(&gradient.area.path());
        self.drawing.begin_clip(&self.path, transform, false);
        let from_gradient = transform * matrix_as_read(gradient.transform);
        let opacity = Shading::of_opacity(gradient);
        if let Some(opacity) = &opacity {
            self.drawing.begin_mask(false);
            self.begin_box(form_box(gradient.area), transform);
            self.drawing.shading(opacity.facts(), from_gradient);
            self.drawing.end_clip();
            self.drawing.end_layer();
        }
        self.drawing.begin_layer(Compositing { has_mask: opacity.is_some(), ..Compositing::PLAIN });
        let colors = Shading::of_colors(gradient, self.flattener.embedded.ink_limit);
        self.drawing.shading(colors.facts(), from_gradient);
        self.drawing.end_layer();
        self.drawing.end_clip();
    }

    /// Sets the current path. PDF has no quadratic curves, and starts a new subpath after closing one.
    fn set_path(&mut self, path: &Path) {
        self.path.clear();
        let mut start = Point::ZERO;
        let mut pen = Point::ZERO;
        for &element in path.elements() {
            let curve = |first, second, to| {
                PathEl::CurveTo(point_as_read(first), point_as_read(second), point_as_read(to))
            };
            match element {
                PathEl::MoveTo(to) => {
                    start = to;
                    self.path.push(PathEl::MoveTo(point_as_read(to)));
                }
                PathEl::LineTo(to) => self.path.push(PathEl::LineTo(point_as_read(to))),
                PathEl::QuadTo(control, to) => {
                    let cubic = QuadBez::new(pen, control, to).raise();
                    self.path.push(curve(cubic.p1, cubic.p2, to));
                }
                PathEl::CurveTo(first, second, to) => self.path.push(curve(first, second, to)),
                PathEl::ClosePath => self.path.extend([element, PathEl::MoveTo(point_as_read(start))]),
            }
            pen = element.end_point().unwrap_or(start);
        }
    }

    fn paint(&self, color: Color) -> Paint {
        if self.flattener.embedded.ink_limit.is_some() {
            Paint::Cmyk(color.cmyk.0)
        } else if let Some(level) = color.rgb.grey_level() {
            Paint::grey(rounded(f64::from(level) / 255.0))
        } else {
            Paint::Rgb(color.rgb.0)
        }
    }

    fn shape(&mut self, shape: &Shape, transform: Transform) {
        if let Some(color) = shape.fill.filter(|_| has_area(&shape.path)) {
            self.set_path(&shape.path);
            self.drawing.fill(&self.path, transform, self.paint(color), shape.rule == FillRule::EvenOdd);
        }
        if let Some(stroke) = shape.stroke.filter(|stroke| stroke.width > Mm::ZERO) {
            self.set_path(&stroke.with_dots(&shape.path));
            let length = |length: Mm| if length == Mm::ZERO { LEAST_DASH } else { length.0 as f32 };
            let dashes = stroke.dash.map(|dash| [dash.on, dash.off].map(length));
            let style = LineStyle {
                width: line_width(stroke.width),
                cap: stroke.cap,
                join: stroke.join,
                dashes: dashes.as_ref().map_or(&[], |dashes| dashes),
                phase: stroke.dash.map_or(0.0, |dash| dash.start().0 as f32),
            };
            // hayro reports only the tint of a spot colour, as if it were a grey.
            let paint = if stroke.die.is_some() { Paint::grey(1.0) } else { self.paint(stroke.color) };
            self.drawing.stroke(&self.path, transform, paint, &style);
        }
    }

    fn text(&mut self, run: &GlyphRun, transform: Transform) {
        let paint = self.paint(run.color);
        let Some(font) = self.flattener.embedded.fonts.iter().find(|embedded| embedded.font == run.font)
        else {
            self.set_path(&run.outlines());
            return self.drawing.fill(&self.path, transform, paint, false);
        };
        let origin = point_as_read(run.origin.into());
        let size = as_read(run.size.0);
        let from_em = transform * Transform::new([size, 0.0, 0.0, -size, origin.x, origin.y]);
        let printed_size = Mm(least_scale(from_em));
        let mut pen = 0.0;
        for glyph in &run.glyphs {
            let across = glyph_origin(pen, glyph.offset.0) as f64 * 1e-3;
            let up = if glyph.offset.1 == 0.0 {
                0.0
            } else {
                as_read(f64::from(-glyph.offset.1) * run.size.0) / size
            };
            let code = font.codes.get(usize::from(glyph.id)).copied().unwrap_or_default();
            let extent = || Some(Transform::FLIP_Y.transform_rect_bbox(run.font.ink(glyph.id)?.into()));
            let placed = from_em.with_translation((from_em * Point::new(across, up)).to_vec2());
            self.drawing.glyph(
                GlyphId { font: font.checksum, number: code.into() },
                placed,
                printed_size,
                paint,
                extent,
            );
            pen += f64::from(glyph.advance) * 1e3;
        }
    }

    fn picture(&mut self, picture: &Picture, transform: Transform) {
        let Embedded { pictures, ink_limit, .. } = self.flattener.embedded;
        let checksum =
            pictures.get(&PictureKey::of(picture, ink_limit.is_some())).copied().unwrap_or_default();
        let placing = matrix_as_read(picture.image.placement(picture.rect) * Picture::UPSIDE_DOWN);
        self.drawing.picture(checksum, transform * placing * Picture::UPSIDE_DOWN);
    }
}
