//! Converts paths and transforms to printpdf operators, with no more digits than a press can show.

use kurbo::{PathEl, QuadBez};
use printpdf::{Line, LinePoint, Op, PaintMode, Polygon, PolygonRing, Pt, WindingOrder};

use super::operators::matrix_operator;
use crate::frame::FillRule;
use crate::geometry::{Path, Transform};
use crate::press::fingerprint::precision::{matrix, rounded};

/// printpdf's `Pt` holds millimetres here, since each page scales its coordinates.
pub fn point(at: kurbo::Point) -> printpdf::Point {
    printpdf::Point { x: Pt(rounded(at.x)), y: Pt(rounded(at.y)) }
}

pub fn transform(transform: Transform) -> Op {
    matrix_operator("cm", matrix(transform))
}

/// Converts each subpath that has more than a starting point.
pub fn lines(path: &Path) -> Vec<Line> {
    let corner = |at| LinePoint { p: point(at), bezier: false };
    let handle = |at| LinePoint { p: point(at), bezier: true };
    let mut lines = Vec::new();
    let mut points = Vec::new();
    let mut start = kurbo::Point::ZERO;
    let mut pen = kurbo::Point::ZERO;
    // A last `MoveTo` ends the last subpath.
    for element in path.iter().chain([PathEl::MoveTo(start)]) {
        match element {
            PathEl::LineTo(to) => points.push(corner(to)),
            PathEl::QuadTo(control, to) => {
                let cubic = QuadBez::new(pen, control, to).raise();
                points.extend([handle(cubic.p1), handle(cubic.p2), corner(to)]);
            }
            PathEl::CurveTo(first, second, to) => points.extend([handle(first), handle(second), corner(to)]),
            PathEl::MoveTo(_) | PathEl::ClosePath => {
                start = element.end_point().unwrap_or(start);
                let line = std::mem::replace(&mut points, Vec::with_capacity(16));
                points.push(corner(start));
                if line.len() > 1 {
                    lines.push(Line { points: line, is_closed: element == PathEl::ClosePath });
                }
            }
        }
        pen = element.end_point().unwrap_or(start);
    }
    lines
}

/// Fills, or clips to, the area within `lines`.
pub fn area(lines: Vec<Line>, mode: PaintMode, rule: FillRule) -> Op {
    // A rectangle has a shorter operator.
    // Beyond this distance, its width could lose digits that its corners have.
    const NEAR: f32 = 4000.0;
    let winding_order = match rule {
        FillRule::NonZero => WindingOrder::NonZero,
        FillRule::EvenOdd => WindingOrder::EvenOdd,
    };
    if let [Line { points, .. }] = &lines[..]
        && let [a, b, c, d] = &points[..]
        && !b.bezier
        && [a.p.x, a.p.y, c.p.x, c.p.y].iter().all(|edge| edge.0.abs() < NEAR)
        && [a.p.y, b.p.x, c.p.y, d.p.x] == [b.p.y, c.p.x, d.p.y, a.p.x]
    {
        let x = a.p.x;
        let y = a.p.y;
        let [width, height] = [c.p.x.0 - x.0, c.p.y.0 - y.0].map(|side| Pt(rounded(side.into())));
        let mode = Some(mode);
        let winding_order = Some(winding_order);
        return Op::DrawRectangle { rectangle: printpdf::Rect { x, y, width, height, mode, winding_order } };
    }
    let rings = lines.into_iter().map(|line| PolygonRing { points: line.points }).collect();
    Op::DrawPolygon { polygon: Polygon { rings, mode, winding_order } }
}
