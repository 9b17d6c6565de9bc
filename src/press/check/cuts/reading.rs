//! Reads a cut file back, as straight lines in millimetres from the paper's top left.

use kurbo::{Arc, Line, ParamCurve, PathEl, Point, Vec2};
use resvg::usvg::{self, tiny_skia_path::PathSegment};

use crate::geometry::{Path, Size};
use crate::world::MEGABYTE;

/// How many millimetres the straight lines may stray from a curve.
const FLATNESS: f64 = 0.01;
/// Far more than the paths of a sheet of the smallest cards.
const LARGEST_FILE: u64 = 8 * MEGABYTE;
/// No point of a sound file is this many millimetres from the origin.
const FURTHEST: f64 = 1e4;

#[derive(Default)]
pub struct Strokes {
    pub cuts: Vec<Line>,
    pub scores: Vec<Line>,
}

/// A point of a DXF polyline.
#[derive(Clone, Copy)]
struct Vertex {
    at: Point,
    /// For the arc to the next vertex, the tangent of a quarter of its angle, anticlockwise on the paper.
    bulge: f64,
}

impl Strokes {
    /// Reads a DXF or an SVG file. Returns `None` if it is damaged.
    pub fn read(path: &str, bytes: &[u8], paper: Size) -> Option<Self> {
        let text = std::str::from_utf8(bytes).ok().filter(|_| bytes.len() as u64 <= LARGEST_FILE)?;
        let mut strokes = Self::default();
        if path.ends_with(".dxf") {
            strokes.add_dxf(text, paper.height.0)?;
        } else {
            let no_pictures = usvg::ImageHrefResolver {
                resolve_data: Box::new(|_, _, _| None),
                resolve_string: Box::new(|_, _| None),
            };
            // At this resolution a pixel is a millimetre.
            let options =
                usvg::Options { dpi: 25.4, image_href_resolver: no_pictures, ..usvg::Options::default() };
            strokes.add_svg(usvg::Tree::from_str(text, &options).ok()?.root())?;
        }
        Some(strokes)
    }

    fn add(&mut self, path: &Path, is_score: bool) -> Option<()> {
        let is_sane = |at: Point| at.to_vec2().hypot() < FURTHEST;
        let bounds = path.control_box();
        if !(is_sane(bounds.origin()) && is_sane(Point::new(bounds.x1, bounds.y1)) && path.is_finite()) {
            return None;
        }
        let mut flat = Path::new();
        kurbo::flatten(path, FLATNESS, |element| flat.push(element));
        let lines = if is_score { &mut self.scores } else { &mut self.cuts };
        lines.extend(flat.segments().map(|segment| Line::new(segment.start(), segment.end())));
        Some(())
    }

    /// In an SVG file, scores are blue.
    fn add_svg(&mut self, group: &usvg::Group) -> Option<()> {
        for node in group.children() {
            match node {
                usvg::Node::Group(group) => self.add_svg(group)?,
                usvg::Node::Path(path) => {
                    let placed = path.data().clone().transform(path.abs_transform())?;
                    let is_blue =
                        matches!(path.stroke()?.paint(), usvg::Paint::Color(color) if color.blue > color.red);
                    self.add(&placed.segments().map(path_element).collect(), is_blue)?;
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// A DXF file is pairs of lines, each a code and its value. Its y runs up from the foot of the paper.
    fn add_dxf(&mut self, text: &str, height: f64) -> Option<()> {
        const ENTITY: &str = "0";
        const LAYER: &str = "8";
        const X: &str = "10";
        const Y: &str = "20";
        const BULGE: &str = "42";
        const CLOSED: &str = "70";
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let mut vertices = Vec::new();
        let mut is_closed = false;
        let mut is_score = false;
        for entity in lines.as_chunks::<2>().0.chunk_by(|_, [code, _]| *code != ENTITY) {
            let value =
                |wanted: &str| entity.iter().find(|[code, _]| *code == wanted).map(|[_, value]| *value);
            let number = |code| value(code)?.parse::<f64>().ok().filter(|number| number.abs() < FURTHEST);
            match value(ENTITY) {
                Some("POLYLINE") => {
                    is_closed = value(CLOSED) == Some("1");
                    is_score = value(LAYER) == Some("SCORE");
                }
                Some("VERTEX") => {
                    let at = Point::new(number(X)?, height - number(Y)?);
                    vertices.push(Vertex { at, bulge: number(BULGE).unwrap_or(0.0) });
                }
                Some("SEQEND") => {
                    self.add(&polyline(&vertices, is_closed)?, is_score)?;
                    vertices.clear();
                }
                _ => {}
            }
        }
        Some(())
    }
}

fn path_element(segment: PathSegment) -> PathEl {
    let point = |at: usvg::tiny_skia_path::Point| Point::new(at.x.into(), at.y.into());
    match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(by, to) => PathEl::QuadTo(point(by), point(to)),
        PathSegment::CubicTo(first, second, to) => PathEl::CurveTo(point(first), point(second), point(to)),
        PathSegment::Close => PathEl::ClosePath,
    }
}

/// Returns `None` if there are no vertices, or if an arc is more than half a circle.
fn polyline(vertices: &[Vertex], is_closed: bool) -> Option<Path> {
    let mut path = Path::from_vec(vec![PathEl::MoveTo(vertices.first()?.at)]);
    let ends = vertices[1..].iter().chain(vertices.first().filter(|_| is_closed));
    for (&Vertex { at: from, bulge }, &Vertex { at: to, .. }) in vertices.iter().zip(ends) {
        if bulge.abs() > 1.0 {
            return None;
        } else if bulge.abs() > 1e-3 {
            let centre = from.midpoint(to) + (to - from).turn_90() * (bulge - bulge.recip()) / 4.0;
            let radii = Vec2::splat(centre.distance(from));
            let arc = Arc::new(centre, radii, (from - centre).atan2(), -4.0 * bulge.atan(), 0.0);
            path.extend(arc.append_iter(FLATNESS));
        }
        path.line_to(to);
    }
    Some(path)
}
