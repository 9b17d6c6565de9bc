//! Collects a drawing as a flat list of marks, in the same way whether it comes from a PDF or from a frame.

use std::ops::Range;

use kurbo::{PathEl, Point, Vec2};

use super::ShadingFacts;
use super::area::{Area, EVERYWHERE, bounds, narrowed, nearest, overlap};
use super::layers::OpenLayers;
use super::mark::{FACE_FACTS, GlyphId, LineStyle, Mark, MarkKind, Paint, Tag};
use super::outline::{Outline, drawn_subpaths, normalise_rectangle, push_points};
use crate::checksum::mix;
use crate::geometry::{Mm, Transform, least_scale};

/// A line's width and dashes count this many times over, since a small change in them shows all along it.
const LINE_STYLE_WEIGHT: f64 = 4.0;

pub(super) struct Clip {
    pub bounds: Area,
    /// The box that it and the clips round it together let through.
    pub shown: Area,
    /// The index of the clip that it lies in.
    pub outer: usize,
    /// The marks that it clips.
    pub marks: Range<usize>,
    /// Whether it is more than a rectangle, and so has marks of its own.
    is_shaped: bool,
}

pub struct Drawing {
    pub marks: Vec<Mark>,
    pub(super) points: Vec<Point>,
    /// The first clip is the whole plane, and every other lies within it.
    pub(super) clips: Vec<Clip>,
    open_clip: usize,
    /// A stack with one entry for each layer or mask that is open.
    pub(super) layers: Vec<OpenLayers>,
    /// Text that may cross the edge of this is measured exactly.
    text_area: Area,
}

fn with_outline(facts: u64, outline: Outline) -> u64 {
    mix(facts, (outline.points as u64) << 32 | outline.handles as u64)
}

impl Drawing {
    pub fn new(text_area: Area) -> Self {
        let plane =
            Clip { bounds: EVERYWHERE, shown: EVERYWHERE, outer: 0, marks: 0..usize::MAX, is_shaped: false };
        Self {
            marks: Vec::new(),
            points: Vec::new(),
            clips: vec![plane],
            open_clip: 0,
            layers: Vec::new(),
            text_area,
        }
    }

    /// A drawing with capacity for a full page, which is quicker than growing to that.
    pub(super) fn for_page(text_area: Area) -> Self {
        Self { marks: Vec::with_capacity(4000), points: Vec::with_capacity(16_000), ..Self::new(text_area) }
    }

    /// Makes a mark of the points that were added since the last mark, and applies `transform` to them.
    fn push(&mut self, kind: MarkKind, paint: Paint, facts: u64, transform: Transform) -> &mut Mark {
        let points = self.marks.last().map_or(0, |last| last.points.end)..self.points.len();
        for point in &mut self.points[points.clone()] {
            *point = transform * *point;
        }
        let extent = bounds(&self.points[points.clone()]);
        let clip = self.open_clip;
        // A writer may put a clip inside a layer or outside it, so layers are no part of a clip's facts.
        let open = if kind == MarkKind::Unseen { OpenLayers::default() } else { self.open_layers() };
        let facts = open.facts.map_or(facts, |layers| mix(facts, layers));
        let kind = if open.is_mask { MarkKind::Unseen } else { kind };
        self.marks.push(Mark {
            kind,
            paint,
            bounds: extent,
            size: Mm::ZERO,
            facts,
            points,
            style_offset: Vec2::ZERO,
            clip,
        });
        self.marks.last_mut().expect("one was just pushed")
    }

    pub fn fill(&mut self, path: &[PathEl], transform: Transform, paint: Paint, is_even_odd: bool) {
        let first = self.points.len();
        let mut facts = mix(paint.facts(Tag::Fill), is_even_odd.into());
        // The last subpath is added to the facts later, since a lone rectangle is normalised first.
        let mut count = 0;
        let mut last = None;
        for subpath in drawn_subpaths(path) {
            if let Some(previous) = last.replace(push_points(subpath, &mut self.points)) {
                facts = with_outline(facts, previous);
            }
            count += 1;
        }
        let Some(mut last) = last else { return };
        let area = bounds(&self.points[first..]);
        if area.width() == 0.0 || area.height() == 0.0 {
            // hayro turns a shape without area into a line, whatever its subpaths were.
            self.points.truncate(first);
            self.points.extend([area.origin(), Point::new(area.x1, area.y1)]);
            self.push(MarkKind::Fill { is_quadrangle: false }, paint, paint.facts(Tag::Fill), transform);
            return;
        }
        if count == 1 {
            last = normalise_rectangle(Outline { is_closed: true, ..last }, &mut self.points);
        }
        let kind = MarkKind::Fill { is_quadrangle: count == 1 && last.is_quadrangle() };
        self.push(kind, paint, with_outline(facts, last), transform);
    }

    /// Adds one mark for each subpath, since a writer may stroke them together or one by one.
    pub fn stroke(&mut self, path: &[PathEl], transform: Transform, paint: Paint, style: &LineStyle) {
        let width = Mm(f64::from(style.width) * least_scale(transform));
        // Each length of the dash pattern has another weight, so that swapping two of them shows.
        let lengths = style.dashes.iter().chain([&style.phase]).zip(1..);
        let dash_sum = lengths.map(|(length, weight)| f64::from(*length) * f64::from(weight)).sum();
        let style_point = Point::new(style.width.into(), dash_sum);
        let style_offset = (transform * style_point - transform * Point::ZERO) * LINE_STYLE_WEIGHT;
        let style_facts = [style.cap as u64, style.join as u64, style.dashes.len() as u64]
            .into_iter()
            .fold(paint.facts(Tag::Stroke), mix);
        for subpath in drawn_subpaths(path) {
            let outline = push_points(subpath, &mut self.points);
            let outline = normalise_rectangle(outline, &mut self.points);
            let facts = mix(with_outline(style_facts, outline), outline.is_closed.into());
            self.push(MarkKind::Stroke, paint, facts, transform).set_line_style(width, style_offset);
        }
    }

    /// Adds a transformed copy of `shapes`, which must hold only fills and strokes.
    pub(super) fn repeat(&mut self, shapes: &Self, transform: Transform) {
        let scale = least_scale(transform);
        let linear = transform.with_translation(Vec2::ZERO);
        for mark in &shapes.marks {
            self.points.extend_from_slice(&shapes.points[mark.points.clone()]);
            let copy = self.push(mark.kind, mark.paint, mark.facts, transform);
            if mark.kind == MarkKind::Stroke {
                copy.set_line_style(mark.size * scale, (linear * mark.style_offset.to_point()).to_vec2());
            }
        }
    }

    /// `from_em` places the glyph's em square, with y upwards. `extent` measures its outline in ems, and is
    /// called only near the edge of the text area.
    pub fn glyph(
        &mut self,
        GlyphId { font, number }: GlyphId,
        from_em: Transform,
        size: Mm,
        paint: Paint,
        extent: impl FnOnce() -> Option<Area>,
    ) {
        // Unlike the origin, the middle of the em moves when the glyph is turned or resized.
        self.points.push(Point::new(0.5, 0.5));
        let facts = mix(paint.facts(Tag::Glyph), u64::from(font) << 32 | u64::from(number));
        let text_area = self.text_area;
        let mark = self.push(MarkKind::Glyph, paint, facts, from_em);
        let loose = mark.bounds.inflate(size.0 * 1.5, size.0 * 1.5);
        mark.size = size;
        mark.bounds = if text_area.contains_rect(loose) {
            loose
        } else {
            extent().map_or(mark.bounds, |extent| from_em.transform_rect_bbox(extent))
        };
    }

    /// `from_unit` places the unit square, whose top left is the picture's first pixel.
    pub fn picture(&mut self, checksum: u32, from_unit: Transform) {
        self.points.extend([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(Point::from));
        let paint = Paint::Other;
        self.push(MarkKind::Picture, paint, mix(paint.facts(Tag::Picture), checksum.into()), from_unit);
    }

    /// Adds a shading, which fills whatever the open clips let through. Its points lie well out on every
    /// side, so that they record both its transform and those clips.
    pub fn shading(&mut self, ShadingFacts { hash, paint }: ShadingFacts, from_gradient: Transform) {
        self.points.extend([(-2.0, -2.0), (2.0, -2.0), (2.0, 2.0), (-2.0, 2.0)].map(Point::from));
        let shown = self.clips[self.open_clip].shown;
        self.push(MarkKind::Fill { is_quadrangle: false }, paint, hash, from_gradient).bounds = shown;
    }

    /// Adds one mark in place of a face. Its points are two corners of `area`, cut down to the open clips.
    pub(super) fn face(&mut self, area: Area) {
        let shown = self.clips[self.open_clip].shown;
        self.points
            .extend([area.origin(), Point::new(area.x1, area.y1)].map(|corner| nearest(shown, corner)));
        self.push(MarkKind::Unseen, Paint::Other, FACE_FACTS, Transform::IDENTITY);
    }

    /// Opens a clip. A rectangular one gets no mark and counts only by what it cuts, since programs that
    /// rewrite a PDF add and drop rectangular clips that cut nothing.
    pub fn begin_clip(&mut self, path: &[PathEl], transform: Transform, is_even_odd: bool) {
        // hayro hands over a clip with its transform applied, so points are compared after the transform.
        let first = self.points.len();
        let path = Vec::from_iter(path.iter().map(|element| transform * *element));
        let parts: Vec<Outline> =
            drawn_subpaths(&path).map(|subpath| push_points(subpath, &mut self.points)).collect();
        let is_shaped = !matches!(parts[..], [Outline { points: ..=4, handles: 0, .. }]);
        let facts = parts.into_iter().fold(mix(Tag::Clip as u64, is_even_odd.into()), with_outline);
        let area = self.push(MarkKind::Unseen, Paint::Other, facts, Transform::IDENTITY).bounds;
        if !is_shaped {
            self.marks.pop();
            self.points.truncate(first);
        }
        let outer = self.open_clip;
        let marks = self.marks.len()..usize::MAX;
        let shown = narrowed(self.clips[outer].shown, area);
        self.open_clip = self.clips.len();
        self.clips.push(Clip { bounds: area, shown, outer, marks, is_shaped });
    }

    pub fn end_clip(&mut self) {
        let index = self.open_clip;
        let end = self.marks.len();
        if index > 0 {
            self.clips[index].marks.end = end;
            self.open_clip = self.clips[index].outer;
        }
        if self.clips[index].is_shaped {
            self.push(MarkKind::Unseen, Paint::Other, Tag::EndOfClip as u64, Transform::IDENTITY);
        }
    }

    /// Each mark that leaves ink, with a box round the ink that its clips let through.
    pub fn shown(&self) -> impl Iterator<Item = (&Mark, Area)> {
        self.shown_in(0..self.marks.len())
    }

    pub fn shown_in(&self, run: Range<usize>) -> impl Iterator<Item = (&Mark, Area)> {
        let inked = self.marks[run].iter().filter(|mark| mark.kind != MarkKind::Unseen);
        inked.filter_map(|mark| Some((mark, overlap(mark.bounds, self.clips[mark.clip].shown)?)))
    }
}
