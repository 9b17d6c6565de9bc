//! From a frame to the marks that its PDF must show.

use std::sync::Arc;

use kurbo::{PathEl, Point, QuadBez, Shape as _};
use rustc_hash::FxHashMap;

use super::precision::{
    as_read, form_box, glyph_origin, has_area, is_grouped, line_width, matrix_as_read, rounded,
};
use super::{Area, Compositing, Drawing, EVERYWHERE, Embedded, LineStyle, Paint, Shading};
use crate::frame::{Color, FillRule, Frame, GlyphRun, Gradient, Group, Item, Picture, Shape};
use crate::geometry::{Mm, Path, Transform, magnification};
use crate::hash::{Cache, Digest};

/// What the reader makes of a dash or a gap of no length.
const LEAST_DASH: f32 = 0.01;

/// Flattens the frames of one build.
pub struct Flattener<'a> {
    embedded: &'a Embedded,
    /// By their digests, the shared frames that hold only shapes. Most of what a build draws is repeats of these.
    symbols: Cache<Digest, Arc<Drawing>>,
}

impl<'a> Flattener<'a> {
    pub fn new(embedded: &'a Embedded) -> Self {
        Self { embedded, symbols: Cache::default() }
    }

    /// `faces` are frames to leave out, each with the part of it that shows, if any does.
    pub fn flatten(&self, frame: &Frame, faces: &[(&Frame, Option<Area>)], text_area: Area) -> Drawing {
        let faces = faces.iter().map(|(face, shown)| (face.digest(), *shown)).collect();
        let mut walk = Walk { drawing: Drawing::roomy(text_area), flattener: self, faces, path: Vec::new() };
        walk.frame(frame, Transform::IDENTITY);
        walk.drawing
    }

    fn symbol(&self, frame: &Frame, digest: Digest) -> Option<Arc<Drawing>> {
        let is_shared = self.embedded.forms.get(&digest).is_some_and(|form| form.is_shared);
        if !is_shared || !frame.items.iter().all(|item| matches!(item, Item::Shape(_))) {
            return None;
        }
        Some(self.symbols.get(digest, || {
            let faces = FxHashMap::default();
            let mut walk =
                Walk { drawing: Drawing::new(EVERYWHERE), flattener: self, faces, path: Vec::new() };
            walk.frame(frame, Transform::IDENTITY);
            walk.drawing.into()
        }))
    }
}

struct Walk<'a> {
    drawing: Drawing,
    flattener: &'a Flattener<'a>,
    faces: FxHashMap<Digest, Option<Area>>,
    /// The path in hand, as it is written.
    path: Vec<PathEl>,
}

fn written_point(Point { x, y }: Point) -> Point {
    Point::new(as_read(x), as_read(y))
}

impl Walk<'_> {
    fn frame(&mut self, frame: &Frame, transform: Transform) {
        if let Some(shown) = self.faces.get(&frame.digest()) {
            return shown.iter().for_each(|shown| self.drawing.face(transform.transform_rect_bbox(*shown)));
        }
        for item in &frame.items {
            match item {
                Item::Shape(shape) => self.shape(shape, transform),
                Item::Text(run) => self.text(run, transform),
                Item::Picture(picture) => self.picture(picture, transform),
                Item::Gradient(gradient) => self.gradient(gradient, transform),
                Item::Group(group) => {
                    let face = self.faces.get(&group.frame.digest());
                    let is_face = face.is_some();
                    // This spares a walk through every card.
                    let surely_shows = face.and_then(|shown| group.showing((*shown)?.into())).is_some();
                    let may_hide = group.clip.is_some() || group.layer.is_some();
                    // A file leaves out what is wholly clipped or masked away.
                    if surely_shows || !may_hide || item.bounds().is_some() {
                        self.group(group, is_face, transform);
                    }
                }
            }
        }
    }

    fn group(&mut self, group: &Group, is_face: bool, transform: Transform) {
        if let Some(clip) = &group.clip {
            self.take_path(clip);
            self.drawing.begin_clip(&self.path, transform, group.clip_rule == FillRule::EvenOdd);
        }
        let transform = transform * matrix_as_read(group.transform);
        if let Some(mask) = group.mask() {
            self.drawing.begin_mask(mask.is_alpha);
            self.form(&mask.frame, true, transform);
            self.drawing.end_layer();
        }
        group.layer.iter().for_each(|layer| self.drawing.begin_layer(Compositing::of(layer)));
        let symbol = if is_face { None } else { self.flattener.symbol(&group.frame, group.frame.digest()) };
        match symbol {
            Some(symbol) => self.drawing.repeat(&symbol, transform),
            None => self.form(&group.frame, is_grouped(group), transform),
        }
        group.layer.iter().for_each(|_| self.drawing.end_layer());
        group.clip.iter().for_each(|_| self.drawing.end_clip());
    }

    /// A form's box cuts no ink, but it may cut the clips within, and points tell of that.
    fn form(&mut self, frame: &Frame, is_grouped: bool, transform: Transform) {
        let form = self.flattener.embedded.forms.get(&frame.digest());
        let Some(form) = form.filter(|form| is_grouped || form.is_shared) else {
            return self.frame(frame, transform);
        };
        self.begin_box(form.bounds, transform);
        self.frame(frame, transform);
        self.drawing.end_clip();
    }

    fn begin_box(&mut self, area: Area, transform: Transform) {
        self.path.clear();
        self.path.extend(area.path_elements(0.0));
        self.drawing.begin_clip(&self.path, transform, false);
    }

    fn gradient(&mut self, gradient: &Gradient, transform: Transform) {
        self.take_path(&gradient.area.path());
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
        self.drawing
            .shading(Shading::of_colors(gradient, self.flattener.embedded.ink_limit).facts(), from_gradient);
        self.drawing.end_layer();
        self.drawing.end_clip();
    }

    /// PDF has no quadratic curves, and starts an outline anew after closing one.
    fn take_path(&mut self, path: &Path) {
        self.path.clear();
        let mut start = Point::ZERO;
        let mut pen = Point::ZERO;
        for &element in path.elements() {
            let curve = |first, second, to| {
                PathEl::CurveTo(written_point(first), written_point(second), written_point(to))
            };
            match element {
                PathEl::MoveTo(to) => {
                    start = to;
                    self.path.push(PathEl::MoveTo(written_point(to)));
                }
                PathEl::LineTo(to) => self.path.push(PathEl::LineTo(written_point(to))),
                PathEl::QuadTo(control, to) => {
                    let cubic = QuadBez::new(pen, control, to).raise();
                    self.path.push(curve(cubic.p1, cubic.p2, to));
                }
                PathEl::CurveTo(first, second, to) => self.path.push(curve(first, second, to)),
                PathEl::ClosePath => self.path.extend([element, PathEl::MoveTo(written_point(start))]),
            }
            pen = element.end_point().unwrap_or(start);
        }
    }

    fn ink(&self, color: Color) -> Paint {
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
            self.take_path(&shape.path);
            self.drawing.fill(&self.path, transform, self.ink(color), shape.rule == FillRule::EvenOdd);
        }
        if let Some(stroke) = shape.stroke.filter(|stroke| stroke.width > Mm::ZERO) {
            self.take_path(&stroke.with_dots(&shape.path));
            let cap = stroke.cap;
            let join = stroke.join;
            let length = |length: Mm| if length == Mm::ZERO { LEAST_DASH } else { length.0 as f32 };
            let dashes = stroke.dash.map(|dash| [dash.on, dash.off].map(length));
            let pen = LineStyle {
                width: line_width(stroke.width),
                cap,
                join,
                dashes: dashes.as_ref().map_or(&[], |dashes| dashes),
                phase: stroke.dash.map_or(0.0, |dash| dash.start().0 as f32),
            };
            // A reader tells of a spot colour only its tint, as it would of a grey.
            let ink = stroke.die.map_or_else(|| self.ink(stroke.color), |_| Paint::grey(1.0));
            self.drawing.stroke(&self.path, transform, ink, &pen);
        }
    }

    fn text(&mut self, run: &GlyphRun, transform: Transform) {
        let ink = self.ink(run.color);
        let Some(font) = self.flattener.embedded.fonts.iter().find(|embedded| embedded.font == run.font)
        else {
            self.take_path(&run.outlines());
            return self.drawing.fill(&self.path, transform, ink, false);
        };
        let origin = written_point(run.origin.into());
        let size = as_read(run.size.0);
        let from_em = transform * Transform::new([size, 0.0, 0.0, -size, origin.x, origin.y]);
        let printed_size = Mm(magnification(from_em));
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
            self.drawing.glyph((font.checksum, code.into()), placed, printed_size, ink, extent);
            pen += f64::from(glyph.advance) * 1e3;
        }
    }

    fn picture(&mut self, picture: &Picture, transform: Transform) {
        let Embedded { pictures, ink_limit, .. } = self.flattener.embedded;
        let digest =
            pictures.get(&Embedded::picture_key(picture, ink_limit.is_some())).copied().unwrap_or_default();
        let placing = matrix_as_read(picture.image.placement(picture.rect) * Picture::UPSIDE_DOWN);
        self.drawing.picture(digest, transform * placing * Picture::UPSIDE_DOWN);
    }
}
