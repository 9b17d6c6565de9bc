//! Cut paths as DXF, release 12: one polyline for each path, in millimetres, with y upwards.

use std::fmt::{Display, Write};

use kurbo::{CubicBez, ParamCurve, PathEl, PathSeg, Point};

use super::MAKERS_MARK;
use crate::geometry::{Mm, Path};
use crate::press::marks::CutPaths;

/// How far an arc or a chord may stray from the curve that it stands for.
const TOLERANCE: f64 = 0.02;
/// Each layer's name and its colour's number.
const SCORE: (&str, u8) = ("SCORE", 5);
const CUT: (&str, u8) = ("CUT", 1);

#[derive(Default)]
struct Groups(String);

impl Groups {
    fn add(&mut self, groups: &[(u16, &dyn Display)]) {
        for (code, value) in groups {
            write!(self.0, "{code:>3}\r\n{value}\r\n").expect("writing to memory succeeds");
        }
    }
}

pub fn file(paths: &CutPaths) -> Vec<u8> {
    let mut dxf = Groups::default();
    dxf.add(&[(999, &MAKERS_MARK), (0, &"SECTION"), (2, &"HEADER"), (9, &"$ACADVER"), (1, &"AC1009")]);
    dxf.add(&[(9, &"$MEASUREMENT"), (70, &1), (9, &"$INSUNITS"), (70, &4), (0, &"ENDSEC")]);
    dxf.add(&[(0, &"SECTION"), (2, &"ENTITIES")]);
    for (all, (layer, color)) in [(&paths.scores, SCORE), (&paths.cuts, CUT)] {
        for path in all {
            let is_closed = path.elements().last() == Some(&PathEl::ClosePath);
            dxf.add(&[(0, &"POLYLINE"), (8, &layer), (62, &color), (66, &1), (70, &u8::from(is_closed))]);
            dxf.add(&[(10, &0), (20, &0), (30, &0)]);
            for (at, bulge) in vertices(path, is_closed) {
                let [x, y] =
                    [Mm(at.x), paths.paper.height - Mm(at.y)].map(|length| length.rounded_to_microns().0);
                dxf.add(&[(0, &"VERTEX"), (8, &layer), (10, &x), (20, &y), (30, &0)]);
                if bulge != 0.0 {
                    dxf.add(&[(42, &format_args!("{bulge:.5}"))]);
                }
            }
            dxf.add(&[(0, &"SEQEND"), (8, &layer)]);
        }
    }
    dxf.add(&[(0, &"ENDSEC"), (0, &"EOF")]);
    dxf.0.into_bytes()
}

/// Each with the bulge of the way to the next.
fn vertices(path: &Path, is_closed: bool) -> Vec<(Point, f64)> {
    let mut vertices = Vec::new();
    for segment in path.segments().filter(|it| it.start().distance(it.end()) > 1e-4) {
        match (segment, bulge(segment.to_cubic())) {
            (PathSeg::Line(line), _) => vertices.push((line.p0, 0.0)),
            (_, Some(bulge)) => vertices.push((segment.start(), bulge)),
            _ => {
                let curve = [PathEl::MoveTo(segment.start()), segment.as_path_el()];
                kurbo::flatten(curve, TOLERANCE, |chord| {
                    vertices.extend(chord.end_point().map(|at| (at, 0.0)))
                });
                vertices.pop();
            }
        }
    }
    vertices.extend(path.current_position().filter(|_| !is_closed).map(|end| (end, 0.0)));
    vertices
}

/// If the curve is an arc, its height over half its chord: positive for one that runs anticlockwise.
fn bulge(curve: CubicBez) -> Option<f64> {
    let chord = curve.p3 - curve.p0;
    let middle = curve.p0.midpoint(curve.p3);
    let across = chord.turn_90().normalize();
    let half = chord.hypot() / 2.0;
    let height = (curve.eval(0.5) - middle).dot(across);
    let radius = (height * height + half * half) / (2.0 * height);
    let centre = middle + across * (height - radius);
    let is_on_arc = |at: f64| (curve.eval(at).distance(centre) - radius.abs()).abs() < TOLERANCE;
    [0.2, 0.5, 0.8].into_iter().all(is_on_arc).then_some(height / half)
}
