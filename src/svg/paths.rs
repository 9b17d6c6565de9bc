//! Converts between usvg's paths, strokes and transforms and those of a frame.

use kurbo::{Cap, Join, PathEl, Point, Shape as _};
use resvg::usvg::tiny_skia_path::{self as skia, PathSegment};
use resvg::usvg::{self, LineCap, LineJoin};

use super::plain::HAIRLINE_MITRE_LIMIT;
use crate::frame::{Color, Dash, FillRule, Frame, Item, Stroke, subpaths};
use crate::geometry::{Mm, Path, Rect, Transform, least_scale};

/// The thinnest line that every printer can print.
pub const HAIRLINE: Mm = Mm::pt(0.25);

pub fn transform(usvg::Transform { sx, ky, kx, sy, tx, ty }: usvg::Transform) -> Transform {
    Transform::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

pub fn rect(rect: usvg::Rect) -> Rect {
    [rect.x(), rect.y(), rect.width(), rect.height()].map(f64::from).into()
}

pub fn fill_rule(rule: usvg::FillRule) -> FillRule {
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
    let narrow = |at: Point| skia::Point::from_xy(at.x as f32, at.y as f32);
    for element in path {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(control, to) => {
                let [control, to] = [control, to].map(narrow);
                builder.quad_to(control.x, control.y, to.x, to.y);
            }
            PathEl::CurveTo(first, second, to) => {
                let [first, second, to] = [first, second, to].map(narrow);
                builder.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

/// Converts a stroke, if a frame can express it. That rules out one that is scaled unevenly, one with an
/// unusual mitre limit, and a dash pattern of more than two lengths.
pub fn plain_stroke(stroke: &usvg::Stroke, color: Color, transform: Transform) -> Option<Stroke> {
    if stroke.miterlimit().get() == HAIRLINE_MITRE_LIMIT {
        return Some(Stroke {
            die: None,
            color,
            width: HAIRLINE,
            cap: Cap::Butt,
            join: Join::Round,
            dash: None,
        });
    }
    let [a, b, c, d, ..] = transform.as_coeffs();
    let scale = least_scale(transform);
    let is_uniform =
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
    is_uniform.then(|| Stroke { die: None, color, width: length(stroke.width().get()), cap, join, dash })
}

/// Whether the line has so many dashes that it would exhaust a renderer.
pub fn has_countless_dashes(stroke: Stroke, data: &skia::Path, transform: Transform) -> bool {
    const MOST_DASHES: f64 = 1e6;
    stroke
        .dash
        .is_some_and(|dash| path(data, transform).perimeter(1.0) > (dash.on + dash.off).0 * MOST_DASHES)
}

/// The area that a stroke covers.
pub fn stroke_area(data: &skia::Path, stroke: &usvg::Stroke, transform: Transform) -> Option<Path> {
    const STEPS_PER_MM: f64 = 40.0;
    let pen = stroke.to_tiny_skia();
    let resolution = (least_scale(transform) * STEPS_PER_MM) as f32;
    let dashed = pen.dash.as_ref().and_then(|dash| data.dash(dash, resolution));
    Some(path(&dashed.as_ref().unwrap_or(data).stroke(&pen, resolution)?, transform))
}

/// Turns a path's subpaths so that it fills clockwise, and so adds to other paths under the non-zero rule.
///
/// If `rule` is even-odd, the subpaths must not cross one another.
pub fn clockwise(path: &Path, rule: FillRule) -> Path {
    let contours: Vec<Path> =
        subpaths(path.elements()).filter(|subpath| subpath.len() > 1).map(closed).collect();
    let is_anticlockwise = contours.iter().map(Path::area).sum::<f64>() < 0.0;
    let mut turned = Path::new();
    for (index, contour) in contours.iter().enumerate() {
        let must_reverse = match (rule, contour.elements()[0].end_point()) {
            (FillRule::EvenOdd, Some(start)) => {
                let others = contours[..index].iter().chain(&contours[index + 1..]);
                let is_hole = others.filter(|other| other.contains(start)).count() % 2 == 1;
                is_hole != (contour.area() < 0.0)
            }
            _ => is_anticlockwise,
        };
        if must_reverse {
            turned.extend(contour.reverse_subpaths());
        } else {
            turned.extend(contour);
        }
    }
    turned
}

fn closed(subpath: &[PathEl]) -> Path {
    let mut elements = subpath.to_vec();
    if subpath.last() != Some(&PathEl::ClosePath) {
        elements.push(PathEl::ClosePath);
    }
    Path::from_iter(elements)
}

/// One path that covers everything that the shapes and text of `frame` cover.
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
