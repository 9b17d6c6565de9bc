//! A drawing as a flat list of marks, whether it comes from a PDF or from a frame.

use kurbo::{PathEl, Point, Rect as Area, Shape as _};

use crate::frame::{Color, Frame, Item};
use crate::geometry::{Mm, Transform, magnification};

/// Holds every page.
pub const EVERYWHERE: Area = Area::new(-1e6, -1e6, 1e6, 1e6);
/// Grows into whatever it is united with.
pub const NOWHERE: Area = Area::new(f64::MAX, f64::MAX, f64::MIN, f64::MIN);

/// What stays the same about a mark when it is moved, turned or scaled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Fill {
        segments: Segments,
    },
    Stroke {
        segments: Segments,
        dashed: bool,
    },
    Glyph(char),
    /// A run of glyphs that has not been spelled out.
    Text,
    Image,
}

impl Look {
    /// A pattern of many pieces may gain or lose a sliver when its numbers are rounded.
    pub fn resembles(self, other: Self) -> bool {
        const LINES_FOR_EACH_STRAY: u32 = 50;
        let (Self::Fill { segments: ours }, Self::Fill { segments: theirs }) = (self, other) else {
            return self == other;
        };
        ours.curves == theirs.curves && ours.lines.abs_diff(theirs.lines) <= ours.lines / LINES_FOR_EACH_STRAY
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Segments {
    pub curves: u32,
    /// Without those that close an outline, which may be written or implied.
    pub lines: u32,
}

impl Segments {
    pub const QUADRANGLE: Self = Self { curves: 0, lines: 3 };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Rgb([u8; 3]),
    /// In percent. Grey is black ink alone.
    Cmyk([u8; 4]),
    /// A pattern, or the many colours of an image.
    Other,
}

#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub look: Look,
    pub paint: Paint,
    /// Of the points that the outline passes through; for text, its origin.
    pub bounds: Area,
    /// Surely holds the ink, clipped or not.
    pub reach: Area,
    /// The bounds of what it is clipped to.
    pub clip: Area,
    /// The width of a line, or the size of text.
    pub weight: Mm,
}

#[derive(Debug, Clone, Copy)]
pub struct Pen {
    pub width: Mm,
    pub dashed: bool,
}

impl Mark {
    pub fn of_fill(path: &[PathEl], transform: Transform, paint: Paint, clip: Area) -> Self {
        let (mut segments, mut bounds, mut reach) = (Segments::default(), NOWHERE, NOWHERE);
        let (mut start, mut starts_outline) = (Point::ZERO, false);
        for element in path {
            let end = match *element {
                PathEl::MoveTo(to) => {
                    (start, starts_outline) = (to, true);
                    continue;
                }
                PathEl::LineTo(to) => {
                    segments.lines += u32::from((to.x - start.x).abs() + (to.y - start.y).abs() > 0.004);
                    to
                }
                PathEl::QuadTo(control, to) => {
                    include(&mut reach, transform, control);
                    segments.curves += 1;
                    to
                }
                PathEl::CurveTo(first, second, to) => {
                    include(&mut reach, transform, first);
                    include(&mut reach, transform, second);
                    segments.curves += 1;
                    to
                }
                PathEl::ClosePath => continue,
            };
            if std::mem::take(&mut starts_outline) {
                include(&mut bounds, transform, start);
            }
            include(&mut bounds, transform, end);
        }
        Self {
            look: Look::Fill { segments },
            paint,
            bounds,
            reach: reach.union(bounds),
            clip,
            weight: Mm::ZERO,
        }
    }

    /// One mark for each part of `path`, since a writer may stroke them together or one by one.
    pub fn of_stroke(
        path: &[PathEl],
        transform: Transform,
        paint: Paint,
        clip: Area,
        pen: Pen,
    ) -> impl Iterator<Item = Self> {
        let width = pen.width * magnification(transform);
        path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).filter_map(move |part| {
            let outline = Self::of_fill(part, transform, paint, clip);
            let Look::Fill { segments } = outline.look else { return None };
            // A level or upright line has no sharp corner to reach further than half its width.
            let spread = width.0 * if outline.reach.area() == 0.0 { 0.5 } else { 1.0 };
            let (look, reach) =
                (Look::Stroke { segments, dashed: pen.dashed }, outline.reach.inflate(spread, spread));
            Some(Self { look, reach, weight: width, ..outline })
        })
    }

    pub fn at_point(look: Look, paint: Paint, origin: Point, size: Mm, clip: Area) -> Self {
        let bounds = Area::from_points(origin, origin);
        Self { look, paint, bounds, reach: bounds, clip, weight: size }
    }

    pub fn is_text(&self) -> bool {
        matches!(self.look, Look::Glyph(_) | Look::Text)
    }

    /// Holds the ink that the clip lets through, if any does.
    pub fn shown(&self) -> Option<Area> {
        overlap(self.reach, self.clip)
    }

    /// Exact for transforms that keep the axes level and upright.
    pub fn transformed(&self, transform: Transform) -> Self {
        let [bounds, reach, clip] =
            [self.bounds, self.reach, self.clip].map(|area| transform.transform_rect_bbox(area));
        Self { bounds, reach, clip, weight: self.weight * magnification(transform), ..*self }
    }
}

fn include(area: &mut Area, transform: Transform, point: Point) {
    let Point { x, y } = transform * point;
    *area = Area { x0: area.x0.min(x), y0: area.y0.min(y), x1: area.x1.max(x), y1: area.y1.max(y) };
}

/// The shared part, which may be a mere line or point.
pub fn overlap(a: Area, b: Area) -> Option<Area> {
    let shared = Area { x0: a.x0.max(b.x0), y0: a.y0.max(b.y0), x1: a.x1.min(b.x1), y1: a.y1.min(b.y1) };
    (shared.x0 <= shared.x1 && shared.y0 <= shared.y1).then_some(shared)
}

/// `clip` narrowed to `area`.
pub fn narrowed(clip: Area, area: Area) -> Area {
    let far_away = Area::new(EVERYWHERE.x1, EVERYWHERE.y1, EVERYWHERE.x1, EVERYWHERE.y1);
    overlap(clip, area).unwrap_or(far_away)
}

/// The marks of a frame, in the colours of a press or of a home printer.
pub fn flatten(frame: &Frame, cmyk: bool) -> Vec<Mark> {
    let mut marks = Vec::new();
    let paint = |color: Color| if cmyk { Paint::Cmyk(color.cmyk.0) } else { Paint::Rgb(color.rgb.0) };
    gather(frame, Transform::IDENTITY, EVERYWHERE, &paint, &mut marks);
    marks
}

fn gather(
    frame: &Frame,
    transform: Transform,
    clip: Area,
    paint: &impl Fn(Color) -> Paint,
    marks: &mut Vec<Mark>,
) {
    for item in &frame.items {
        match item {
            Item::Shape(shape) => {
                let path = shape.path.elements();
                marks.extend(shape.fill.map(|color| Mark::of_fill(path, transform, paint(color), clip)));
                if let Some(stroke) = shape.stroke {
                    let pen = Pen { width: stroke.width, dashed: stroke.dash.is_some() };
                    marks.extend(Mark::of_stroke(path, transform, paint(stroke.color), clip, pen));
                }
            }
            Item::Text(run) => marks.extend(run.positioned().filter_map(|(glyph, at)| {
                let look = Look::Glyph(run.text.get(glyph.text.start as usize..)?.chars().next()?);
                let (origin, size) = (transform * Point::from(at), run.size * magnification(transform));
                Some(Mark::at_point(look, paint(run.color), origin, size, clip))
            })),
            Item::Picture(picture) => {
                let outline = Mark::of_fill(picture.rect.path().elements(), transform, Paint::Other, clip);
                marks.push(Mark { look: Look::Image, ..outline });
            }
            Item::Group(group) => {
                let window = group.clip.as_ref().map(|path| (transform * path).bounding_box());
                let clip = window.map_or(clip, |window| narrowed(clip, window));
                gather(&group.frame, transform * group.transform, clip, paint, marks);
            }
        }
    }
}
