//! A drawing as a flat list of marks, whether it comes from a PDF or from a frame.

use std::ops::Range;

use kurbo::{PathEl, Point, Vec2};

use super::ShadingFacts;
use super::area::{Area, EVERYWHERE, bounds, narrowed, nearest, overlap};
use super::layers::Within;
use super::mark::{FACE_FACTS, LineStyle, Mark, MarkKind, Paint, Tag};
use super::outline::{Outline, outlines, push_points, straighten};
use crate::checksum::mix;
use crate::geometry::{Mm, Transform, magnification};

/// A line's width and dashes count this many times over, since a small change in them shows all along it.
const PEN_WEIGHT: f64 = 4.0;

pub(super) struct Clip {
    pub bounds: Area,
    /// What it and those round it let through.
    pub shown: Area,
    pub outer: usize,
    pub marks: Range<usize>,
    is_shaped: bool,
}

pub struct Drawing {
    pub marks: Vec<Mark>,
    pub(super) points: Vec<Point>,
    /// The first is the whole plane.
    pub(super) clips: Vec<Clip>,
    open_clip: usize,
    /// One for each open layer or mask.
    pub(super) layers: Vec<Within>,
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

    /// With room for a full page, which is quicker than growing to one.
    pub(super) fn roomy(text_area: Area) -> Self {
        Self { marks: Vec::with_capacity(4000), points: Vec::with_capacity(16_000), ..Self::new(text_area) }
    }

    /// Makes a mark of the points that no mark has yet, and moves them into place.
    fn push(&mut self, kind: MarkKind, paint: Paint, facts: u64, transform: Transform) -> &mut Mark {
        let points = self.marks.last().map_or(0, |last| last.points.end)..self.points.len();
        self.points[points.clone()].iter_mut().for_each(|point| *point = transform * *point);
        let reach = bounds(&self.points[points.clone()]);
        let clip = self.open_clip;
        // A clip may lie on either side of a layer.
        let within = if kind == MarkKind::Unseen { Within::default() } else { self.within() };
        let facts = within.facts.map_or(facts, |layers| mix(facts, layers));
        let kind = if within.is_mask { MarkKind::Unseen } else { kind };
        self.marks.push(Mark { kind, paint, reach, weight: Mm::ZERO, facts, points, pen: Vec2::ZERO, clip });
        self.marks.last_mut().expect("one was just pushed")
    }

    pub fn fill(&mut self, path: &[PathEl], transform: Transform, paint: Paint, is_even_odd: bool) {
        let first = self.points.len();
        let mut facts = mix(paint.facts(Tag::Fill), is_even_odd.into());
        let mut count = 0;
        let mut last = None;
        for outline in outlines(path) {
            facts = last.map_or(facts, |last| with_outline(facts, last));
            count += 1;
            last = Some(push_points(outline, &mut self.points));
        }
        let Some(mut last) = last else { return };
        let area = bounds(&self.points[first..]);
        if area.width() == 0.0 || area.height() == 0.0 {
            // Readers make a line of a shape without area, whatever its outlines were.
            self.points.truncate(first);
            self.points.extend([area.origin(), Point::new(area.x1, area.y1)]);
            self.push(MarkKind::Fill { is_quadrangle: false }, paint, paint.facts(Tag::Fill), transform);
            return;
        }
        if count == 1 {
            last = straighten(Outline { is_closed: true, ..last }, &mut self.points);
        }
        let kind = MarkKind::Fill { is_quadrangle: count == 1 && last.is_quadrangle() };
        self.push(kind, paint, with_outline(facts, last), transform);
    }

    /// One mark for each outline, since a writer may stroke them together or one by one.
    pub fn stroke(&mut self, path: &[PathEl], transform: Transform, paint: Paint, pen: &LineStyle) {
        let width = Mm(f64::from(pen.width) * magnification(transform));
        let rhythm = pen
            .dashes
            .iter()
            .chain([&pen.phase])
            .zip(1..)
            .map(|(length, place)| f64::from(*length) * f64::from(place));
        let displacement = Point::new(pen.width.into(), rhythm.sum());
        let displacement = (transform * displacement - transform * Point::ZERO) * PEN_WEIGHT;
        let style = [pen.cap as u64, pen.join as u64, pen.dashes.len() as u64]
            .into_iter()
            .fold(paint.facts(Tag::Stroke), mix);
        for outline in outlines(path) {
            let outline = push_points(outline, &mut self.points);
            let outline = straighten(outline, &mut self.points);
            let facts = mix(with_outline(style, outline), outline.is_closed.into());
            let mark = self.push(MarkKind::Stroke, paint, facts, transform);
            mark.set_pen(width, displacement);
        }
    }

    /// Draws again what `shapes` has, which is fills and strokes alone.
    pub(super) fn repeat(&mut self, shapes: &Self, transform: Transform) {
        let scale = magnification(transform);
        let linear = transform.with_translation(Vec2::ZERO);
        for mark in &shapes.marks {
            self.points.extend_from_slice(&shapes.points[mark.points.clone()]);
            let copy = self.push(mark.kind, mark.paint, mark.facts, transform);
            if mark.kind == MarkKind::Stroke {
                copy.set_pen(mark.weight * scale, (linear * mark.pen.to_point()).to_vec2());
            }
        }
    }

    /// A glyph is known by the digest of its font and its number there. `from_em` has y upwards, and
    /// `extent` gives the glyph's ink in ems.
    pub fn glyph(
        &mut self,
        (font, id): (u32, u32),
        from_em: Transform,
        size: Mm,
        paint: Paint,
        extent: impl FnOnce() -> Option<Area>,
    ) {
        // Unlike its origin, this point moves when it is turned or resized.
        self.points.push(Point::new(0.5, 0.5));
        let facts = mix(paint.facts(Tag::Glyph), u64::from(font) << 32 | u64::from(id));
        let text_area = self.text_area;
        let mark = self.push(MarkKind::Glyph, paint, facts, from_em);
        let roomy = mark.reach.inflate(size.0 * 1.5, size.0 * 1.5);
        mark.weight = size;
        mark.reach = if text_area.contains_rect(roomy) {
            roomy
        } else {
            extent().map_or(mark.reach, |extent| from_em.transform_rect_bbox(extent))
        };
    }

    /// `from_unit` places the unit square, whose top left is the picture's first pixel.
    pub fn picture(&mut self, digest: u32, from_unit: Transform) {
        self.points.extend([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(Point::from));
        let paint = Paint::Other;
        self.push(MarkKind::Picture, paint, mix(paint.facts(Tag::Picture), digest.into()), from_unit);
    }

    /// It fills the open clips, of which points well out on every side tell. `from_gradient` places it.
    pub fn shading(&mut self, ShadingFacts { hash, paint }: ShadingFacts, from_gradient: Transform) {
        self.points.extend([(-2.0, -2.0), (2.0, -2.0), (2.0, 2.0), (-2.0, 2.0)].map(Point::from));
        let shown = self.clips[self.open_clip].shown;
        self.push(MarkKind::Fill { is_quadrangle: false }, paint, hash, from_gradient).reach = shown;
    }

    /// Stands in for a face that shows within `area`, as far as the open clips let it.
    pub(super) fn face(&mut self, area: Area) {
        let shown = self.clips[self.open_clip].shown;
        self.points
            .extend([area.origin(), Point::new(area.x1, area.y1)].map(|corner| nearest(shown, corner)));
        self.push(MarkKind::Unseen, Paint::Other, FACE_FACTS, Transform::IDENTITY);
    }

    /// Writers add and drop rectangular clips that cut nothing, so those count only by what they cut.
    pub fn begin_clip(&mut self, path: &[PathEl], transform: Transform, is_even_odd: bool) {
        // A reader hands over a clip that is already in place.
        let first = self.points.len();
        let path = Vec::from_iter(path.iter().map(|element| transform * *element));
        let parts: Vec<Outline> =
            outlines(&path).map(|outline| push_points(outline, &mut self.points)).collect();
        let is_shaped = !matches!(parts[..], [Outline { points: ..=4, handles: 0, .. }]);
        let facts = parts.into_iter().fold(mix(Tag::Clip as u64, is_even_odd.into()), with_outline);
        let area = self.push(MarkKind::Unseen, Paint::Other, facts, Transform::IDENTITY).reach;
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

    /// Each mark with a box that holds the ink that its clips let through, if any does.
    pub fn shown(&self) -> impl Iterator<Item = (&Mark, Area)> {
        self.shown_in(0..self.marks.len())
    }

    pub fn shown_in(&self, run: Range<usize>) -> impl Iterator<Item = (&Mark, Area)> {
        let inked = self.marks[run].iter().filter(|mark| mark.kind != MarkKind::Unseen);
        inked.filter_map(|mark| Some((mark, overlap(mark.reach, self.clips[mark.clip].shown)?)))
    }
}
