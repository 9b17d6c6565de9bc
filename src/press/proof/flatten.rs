//! From a frame to the marks that its PDF must show.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use kurbo::{PathEl, Point, QuadBez, Shape as _};

use super::precision::{as_read, glyph_origin, line_width, matrix_as_read};
use super::{Area, Drawing, EVERYWHERE, Ink, LineStyle, Paint};
use crate::frame::{Cmyk, Color, Font, Frame, GlyphRun, Image, Item, Picture, Shape};
use crate::geometry::{Mm, Path, Transform, magnification};

/// How the PDFs of a build hold its colours, fonts and pictures.
#[derive(Default)]
pub struct Embedded {
    pub is_cmyk: bool,
    /// Text in any other font is written as outlines.
    pub fonts: Vec<EmbeddedFont>,
    pub pictures: Vec<EmbeddedPicture>,
}

pub struct EmbeddedFont {
    pub font: Font,
    /// Of the subset.
    pub digest: u32,
    /// Each glyph's number in the subset, by its number in the whole font.
    pub codes: Vec<u16>,
}

pub struct EmbeddedPicture {
    pub image: Arc<Image>,
    /// What it is flattened on, if it has to be.
    pub backdrop: Option<Cmyk>,
    pub digest: u32,
}

/// Flattens the frames of one build.
pub struct Flattener<'a> {
    embedded: &'a Embedded,
    /// By their addresses, the shared frames that hold only shapes. Most of what a build draws is repeats of these.
    symbols: RwLock<BTreeMap<usize, Arc<Drawing>>>,
}

impl<'a> Flattener<'a> {
    pub fn new(embedded: &'a Embedded) -> Self {
        Self { embedded, symbols: RwLock::default() }
    }

    /// `faces` are frames to leave out, each with the part of it that shows, if any does.
    pub fn flatten(&self, frame: &Frame, faces: &[(&Frame, Option<Area>)], text_area: Area) -> Drawing {
        let mut walk = Walk { drawing: Drawing::roomy(text_area), flattener: self, faces, path: Vec::new() };
        walk.frame(frame, Transform::IDENTITY);
        walk.drawing
    }

    fn symbol(&self, frame: &Arc<Frame>) -> Option<Arc<Drawing>> {
        if Arc::strong_count(frame) == 1 || !frame.items.iter().all(|item| matches!(item, Item::Shape(_))) {
            return None;
        }
        let address = Arc::as_ptr(frame).addr();
        let known = self.symbols.read().unwrap_or_else(PoisonError::into_inner).get(&address).cloned();
        known.or_else(|| {
            let mut walk =
                Walk { drawing: Drawing::new(EVERYWHERE), flattener: self, faces: &[], path: Vec::new() };
            walk.frame(frame, Transform::IDENTITY);
            let mut symbols = self.symbols.write().unwrap_or_else(PoisonError::into_inner);
            Some(symbols.entry(address).or_insert(walk.drawing.into()).clone())
        })
    }
}

struct Walk<'a> {
    drawing: Drawing,
    flattener: &'a Flattener<'a>,
    faces: &'a [(&'a Frame, Option<Area>)],
    /// The path in hand, as it is written.
    path: Vec<PathEl>,
}

fn written_point(Point { x, y }: Point) -> Point {
    Point::new(as_read(x), as_read(y))
}

impl Walk<'_> {
    fn frame(&mut self, frame: &Frame, transform: Transform) {
        if let Some((_, shown)) = self.faces.iter().find(|(face, _)| std::ptr::eq(*face, frame)) {
            return shown.iter().for_each(|shown| self.drawing.face(transform.transform_rect_bbox(*shown)));
        }
        for item in &frame.items {
            match item {
                Item::Shape(shape) => self.shape(shape, transform),
                Item::Text(run) => self.text(run, transform),
                Item::Picture(picture) => self.picture(picture, transform),
                Item::Gradient(_) => {}
                Item::Group(group) => {
                    let is_face = self.faces.iter().any(|(face, _)| std::ptr::eq(*face, &*group.frame));
                    match &group.clip {
                        // A file leaves out what is wholly clipped away.
                        Some(_) if !is_face && item.bounds().is_none() => continue,
                        Some(clip) => {
                            self.take_path(clip);
                            self.drawing.begin_clip(&self.path, transform, false);
                        }
                        None => {}
                    }
                    let transform = transform * matrix_as_read(group.transform);
                    let symbol = if is_face { None } else { self.flattener.symbol(&group.frame) };
                    match symbol {
                        Some(symbol) => self.drawing.repeat(&symbol, transform),
                        None => self.frame(&group.frame, transform),
                    }
                    group.clip.iter().for_each(|_| self.drawing.end_clip());
                }
            }
        }
    }

    /// PDF has no quadratic curves, and starts an outline anew after closing one.
    fn take_path(&mut self, path: &Path) {
        self.path.clear();
        let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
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

    fn ink(&self, color: Color) -> Ink {
        let paint =
            if self.flattener.embedded.is_cmyk { Paint::Cmyk(color.cmyk.0) } else { Paint::Rgb(color.rgb.0) };
        Ink { paint, is_translucent: false }
    }

    fn shape(&mut self, shape: &Shape, transform: Transform) {
        self.take_path(&shape.path);
        if let Some(color) = shape.fill {
            self.drawing.fill(&self.path, transform, self.ink(color), false);
        }
        if let Some(stroke) = shape.stroke.filter(|stroke| stroke.width > Mm::ZERO) {
            let (cap, join) = (stroke.cap, stroke.join);
            let dashes = stroke.dash.map(|dash| [dash.on.0 as f32, dash.off.0 as f32]);
            let pen = LineStyle {
                width: line_width(stroke.width),
                cap,
                join,
                dashes: dashes.as_ref().map_or(&[], |dashes| dashes),
                phase: stroke.dash.map_or(0.0, |dash| dash.start().0 as f32),
            };
            self.drawing.stroke(&self.path, transform, self.ink(stroke.color), &pen);
        }
    }

    fn text(&mut self, run: &GlyphRun, transform: Transform) {
        let ink = self.ink(run.color);
        let Some(font) = self.flattener.embedded.fonts.iter().find(|embedded| embedded.font == run.font)
        else {
            self.take_path(&run.outlines());
            return self.drawing.fill(&self.path, transform, ink, false);
        };
        let (origin, size) = (written_point(run.origin.into()), as_read(run.size.0));
        let from_em = transform * Transform::new([size, 0.0, 0.0, -size, origin.x, origin.y]);
        let (printed_size, mut pen) = (Mm(magnification(from_em)), 0.0);
        for glyph in &run.glyphs {
            let across = glyph_origin(pen, glyph.offset.0) as f64 * 1e-3;
            let up = if glyph.offset.1 == 0.0 {
                0.0
            } else {
                as_read(f64::from(-glyph.offset.1) * run.size.0) / size
            };
            let code = font.codes.get(usize::from(glyph.id)).copied().unwrap_or_default();
            let extent = || {
                let outline = Some(run.font.outline(glyph.id)).filter(|outline| !outline.is_empty())?;
                Some(Transform::FLIP_Y.transform_rect_bbox(outline.bounding_box()))
            };
            let placed = from_em.with_translation((from_em * Point::new(across, up)).to_vec2());
            self.drawing.glyph((font.digest, code.into()), placed, printed_size, ink, extent);
            pen += f64::from(glyph.advance) * 1e3;
        }
    }

    fn picture(&mut self, picture: &Picture, transform: Transform) {
        let is_it = |embedded: &&EmbeddedPicture| {
            Arc::ptr_eq(&embedded.image, &picture.image)
                && embedded.backdrop.is_none_or(|it| Some(it) == picture.backdrop.map(|color| color.cmyk))
        };
        let digest =
            self.flattener.embedded.pictures.iter().find(is_it).map_or(0, |embedded| embedded.digest);
        let placing = matrix_as_read(picture.image.placement(picture.rect) * Picture::UPSIDE_DOWN);
        self.drawing.picture(digest, transform * placing * Picture::UPSIDE_DOWN, false);
    }
}
