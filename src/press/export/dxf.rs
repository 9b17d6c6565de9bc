//! Writes cut paths as DXF, release 12: one polyline for each path, in millimetres, with y upwards.

use std::fmt::{Display, Write};

use kurbo::{CubicBez, ParamCurve, PathEl, PathSeg, Point};

use super::MAKERS_MARK;
use crate::geometry::{Mm, Path};
use crate::press::marks::CutPaths;

/// How many millimetres an arc or a chord may stray from the curve that it stands for.
const TOLERANCE: f64 = 0.02;

struct Layer {
    name: &'static str,
    /// A number in AutoCAD's palette.
    color: u8,
}

const SCORE: Layer = Layer { name: "SCORE", color: 5 };
const CUT: Layer = Layer { name: "CUT", color: 1 };

struct Vertex {
    at: Point,
    /// How far the way to the next vertex curves, as [`bulge`] gives it. It is 0 for a straight line.
    bulge: f64,
}

/// The text of a DXF file, which is a list of pairs of a group code and a value.
#[derive(Default)]
struct Dxf(String);

impl Dxf {
    fn add(&mut self, pairs: &[(u16, &dyn Display)]) {
        for (code, value) in pairs {
            write!(self.0, "{code:>3}\r\n{value}\r\n").expect("writing to memory succeeds");
        }
    }

    fn polyline(&mut self, path: &Path, layer: &Layer, paper_height: Mm) {
        let is_closed = path.elements().last() == Some(&PathEl::ClosePath);
        self.add(&[
            (0, &"POLYLINE"),
            (8, &layer.name),
            (62, &layer.color),
            (66, &1),
            (70, &u8::from(is_closed)),
        ]);
        self.add(&[(10, &0), (20, &0), (30, &0)]);
        for Vertex { at, bulge } in vertices(path, is_closed) {
            let x = Mm(at.x).rounded_to_microns().0;
            let y = (paper_height - Mm(at.y)).rounded_to_microns().0;
            self.add(&[(0, &"VERTEX"), (8, &layer.name), (10, &x), (20, &y), (30, &0)]);
            if bulge != 0.0 {
                self.add(&[(42, &format_args!("{bulge:.5}"))]);
            }
        }
        self.add(&[(0, &"SEQEND"), (8, &layer.name)]);
    }
}

pub fn file(paths: &CutPaths) -> Vec<u8> {
    let mut dxf = Dxf::default();
    dxf.add(&[(999, &MAKERS_MARK), (0, &"SECTION"), (2, &"HEADER"), (9, &"$ACADVER"), (1, &"AC1009")]);
    // These two say that the drawing is metric, and that its unit is the millimetre.
    dxf.add(&[(9, &"$MEASUREMENT"), (70, &1), (9, &"$INSUNITS"), (70, &4), (0, &"ENDSEC")]);
    dxf.add(&[(0, &"SECTION"), (2, &"ENTITIES")]);
    for path in &paths.scores {
        dxf.polyline(path, &SCORE, paths.paper.height);
    }
    for path in &paths.cuts {
        dxf.polyline(path, &CUT, paths.paper.height);
    }
    dxf.add(&[(0, &"ENDSEC"), (0, &"EOF")]);
    dxf.0.into_bytes()
}

/// A curve that is an arc of a circle takes one vertex. Any other becomes several straight lines.
fn vertices(path: &Path, is_closed: bool) -> Vec<Vertex> {
    let straight = |at| Vertex { at, bulge: 0.0 };
    let mut vertices = Vec::new();
    for segment in path.segments().filter(|segment| segment.start().distance(segment.end()) > 1e-4) {
        if let PathSeg::Line(line) = segment {
            vertices.push(straight(line.p0));
        } else if let Some(bulge) = bulge(segment.to_cubic()) {
            vertices.push(Vertex { at: segment.start(), bulge });
        } else {
            let curve = [PathEl::MoveTo(segment.start()), segment.as_path_el()];
            kurbo::flatten(curve, TOLERANCE, |chord| vertices.extend(chord.end_point().map(straight)));
            // The next segment starts with this point.
            vertices.pop();
        }
    }
    if !is_closed && let Some(end) = path.current_position() {
        vertices.push(straight(end));
    }
    vertices
}

/// If the curve is an arc, returns its height divided by half its chord.
/// That is positive if it runs anticlockwise.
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
