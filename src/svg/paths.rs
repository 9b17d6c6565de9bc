//! usvg's geometry in ours.

use kurbo::{Cap, Join, PathEl, Point, Shape as _};
use resvg::usvg::tiny_skia_path::{self as skia, PathSegment};
use resvg::usvg::{self, LineCap, LineJoin};

use crate::frame::{Color, Dash, FillRule, Frame, Item, Stroke};
use crate::geometry::{Mm, Path, Rect, Transform, magnification};

pub fn transform(usvg::Transform { sx, ky, kx, sy, tx, ty }: usvg::Transform) -> Transform {
    Transform::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

pub fn rect(rect: usvg::Rect) -> Rect {
    [rect.x(), rect.y(), rect.width(), rect.height()].map(f64::from).into()
}

pub fn rule(rule: usvg::FillRule) -> FillRule {
    if rule == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero }
}

pub fn path(data: &skia::Path, transform: Transform) -> Path {
    let point = |at: skia::Point| transform * Point::new(at.x.into(), at.y.into());
    let element = |segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(control, to) => PathEl::QuadTo(point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => PathEl::CurveTo(point(first), point(second), point(to)),
        PathSegment::Close => PathEl::ClosePath,
    };
    data.segments().map(element).collect()
}

pub fn skia_path(path: &Path) -> Option<skia::Path> {
    let mut builder = skia::PathBuilder::new();
    let xy = |at: Point| (at.x as f32, at.y as f32);
    for element in path {
        match element {
            PathEl::MoveTo(to) => builder.move_to(xy(to).0, xy(to).1),
            PathEl::LineTo(to) => builder.line_to(xy(to).0, xy(to).1),
            PathEl::QuadTo(a, to) => builder.quad_to(xy(a).0, xy(a).1, xy(to).0, xy(to).1),
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(xy(a).0, xy(a).1, xy(b).0, xy(b).1, xy(to).0, xy(to).1)
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

/// `None` if a frame has no such pen: one that is squashed, or has a mitre limit or a rhythm of its own.
pub fn pen(stroke: &usvg::Stroke, color: Color, transform: Transform) -> Option<Stroke> {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let scale = magnification(transform);
    let is_even =
        (a.hypot(b) - c.hypot(d)).abs() < scale * 1e-3 && (a * c + b * d).abs() < scale * scale * 1e-3;
    let length = |units: f32| Mm(f64::from(units) * scale);
    let join = match stroke.linejoin() {
        LineJoin::Round => Join::Round,
        LineJoin::Bevel => Join::Bevel,
        LineJoin::Miter if f64::from(stroke.miterlimit().get()) == Stroke::MITRE_LIMIT => Join::Miter,
        _ => return None,
    };
    let cap = match stroke.linecap() {
        LineCap::Butt => Cap::Butt,
        LineCap::Round => Cap::Round,
        LineCap::Square => Cap::Square,
    };
    let dash = match stroke.dasharray() {
        None => None,
        // A pattern too fine to see would only keep a renderer busy.
        Some(&[on, off]) if length(on + off) < Mm(0.02) => None,
        Some(&[on, off]) => {
            Some(Dash { on: length(on), off: length(off), phase: length(stroke.dashoffset()) })
        }
        Some(_) => return None,
    };
    is_even.then(|| Stroke { die: None, color, width: length(stroke.width().get()), cap, join, dash })
}

/// Such a line would exhaust a renderer.
pub fn has_countless_dashes(pen: Stroke, data: &skia::Path, transform: Transform) -> bool {
    const MOST_DASHES: f64 = 1e6;
    pen.dash.is_some_and(|dash| path(data, transform).perimeter(1.0) > (dash.on + dash.off).0 * MOST_DASHES)
}

/// The area that a stroke covers.
pub fn stroked(data: &skia::Path, stroke: &usvg::Stroke, transform: Transform) -> Option<Path> {
    const STEPS_PER_MM: f64 = 40.0;
    let pen = stroke.to_tiny_skia();
    let resolution = (magnification(transform) * STEPS_PER_MM) as f32;
    let dashed = pen.dash.as_ref().and_then(|dash| data.dash(dash, resolution));
    Some(path(&dashed.as_ref().unwrap_or(data).stroke(&pen, resolution)?, transform))
}

/// Clockwise, so that it adds to others under the non-zero rule. Outlines must not cross, if the rule is even-odd.
pub fn clockwise(path: &Path, rule: FillRule) -> Path {
    let outlines = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let closed = |outline: &[PathEl]| {
        let end = (outline.last() != Some(&PathEl::ClosePath)).then_some(PathEl::ClosePath);
        Path::from_iter(outline.iter().copied().chain(end))
    };
    let outlines: Vec<Path> = outlines.filter(|outline| outline.len() > 1).map(closed).collect();
    let is_backwards = outlines.iter().map(Path::area).sum::<f64>() < 0.0;
    let turned = |(index, outline): (usize, &Path)| {
        let must_turn = match (rule, outline.elements()[0].end_point()) {
            (FillRule::EvenOdd, Some(start)) => {
                let around =
                    outlines.iter().enumerate().filter(|(other, it)| *other != index && it.contains(start));
                (around.count() % 2 == 1) != (outline.area() < 0.0)
            }
            _ => is_backwards,
        };
        if must_turn { outline.reverse_subpaths() } else { outline.clone() }
    };
    outlines.iter().enumerate().flat_map(turned).collect()
}

/// All that the shapes and text of `frame` cover, as one outline.
pub fn silhouette(frame: &Frame) -> Path {
    let outline = |item: &Item| match item {
        Item::Shape(shape) => {
            let fill = shape.fill.map(|_| clockwise(&shape.path, shape.rule));
            let line = shape.stroke.map(|stroke| clockwise(&stroke.outline(&shape.path), FillRule::NonZero));
            fill.into_iter().chain(line).flatten().collect()
        }
        Item::Text(run) => clockwise(&run.outlines(), FillRule::NonZero),
        Item::Group(group) => match (&group.frame.items[..], &group.clip) {
            ([Item::Gradient(_)], Some(clip)) => clockwise(clip, group.clip_rule),
            _ => group.transform * silhouette(&group.frame),
        },
        Item::Picture(_) | Item::Gradient(_) => Path::new(),
    };
    frame.items.iter().flat_map(outline).collect()
}
