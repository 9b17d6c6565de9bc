//! Reads a cut file back, as straight lines in millimetres from the paper's top left.

use kurbo::{Arc, Line, ParamCurve, PathEl, Point, Vec2};
use resvg::usvg::{self, tiny_skia_path::PathSegment};

use crate::geometry::{Path, Size};
use crate::world::MEGABYTE;

const FLATNESS: f64 = 0.01;
/// Far more than the paths of a sheet of the smallest cards.
const LARGEST_FILE: u64 = 8 * MEGABYTE;
const LONGEST_SIDE: f64 = 1e4;

#[derive(Default)]
pub struct Strokes {
    pub cuts: Vec<Line>,
    pub scores: Vec<Line>,
}

impl Strokes {
    pub fn read(path: &str, bytes: &[u8], paper: Size) -> Option<Self> {
        let text = std::str::from_utf8(bytes).ok().filter(|_| bytes.len() as u64 <= LARGEST_FILE)?;
        let mut strokes = Self::default();
        if path.ends_with(".dxf") {
            strokes.dxf(text, paper.height.0)?;
        } else {
            let no_pictures = usvg::ImageHrefResolver {
                resolve_data: Box::new(|_, _, _| None),
                resolve_string: Box::new(|_, _| None),
            };
            // At this resolution a pixel is a millimetre.
            let options =
                usvg::Options { dpi: 25.4, image_href_resolver: no_pictures, ..usvg::Options::default() };
            strokes.svg(usvg::Tree::from_str(text, &options).ok()?.root())?;
        }
        Some(strokes)
    }

    fn add(&mut self, path: &Path, is_score: bool) -> Option<()> {
        let is_sane = |at: Point| at.to_vec2().hypot() < LONGEST_SIDE;
        let bounds = path.control_box();
        (is_sane(bounds.origin()) && is_sane(Point::new(bounds.x1, bounds.y1)) && path.is_finite())
            .then_some(())?;
        let mut flat = Path::new();
        kurbo::flatten(path, FLATNESS, |element| flat.push(element));
        let lines = flat.segments().map(|segment| Line::new(segment.start(), segment.end()));
        if is_score { &mut self.scores } else { &mut self.cuts }.extend(lines);
        Some(())
    }

    fn svg(&mut self, group: &usvg::Group) -> Option<()> {
        group.children().iter().try_for_each(|node| match node {
            usvg::Node::Group(group) => self.svg(group),
            usvg::Node::Path(path) => {
                let point = |at: usvg::tiny_skia_path::Point| Point::new(at.x.into(), at.y.into());
                let placed = path.data().clone().transform(path.abs_transform())?;
                let elements = placed.segments().map(|segment| match segment {
                    PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
                    PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
                    PathSegment::QuadTo(by, to) => PathEl::QuadTo(point(by), point(to)),
                    PathSegment::CubicTo(first, second, to) => {
                        PathEl::CurveTo(point(first), point(second), point(to))
                    }
                    PathSegment::Close => PathEl::ClosePath,
                });
                let is_blue =
                    matches!(path.stroke()?.paint(), usvg::Paint::Color(color) if color.blue > color.red);
                self.add(&elements.collect(), is_blue)
            }
            _ => None,
        })
    }

    fn dxf(&mut self, text: &str, height: f64) -> Option<()> {
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let mut vertices = Vec::new();
        let mut is_closed = false;
        let mut is_score = false;
        for entity in lines.as_chunks::<2>().0.chunk_by(|_, [code, _]| *code != "0") {
            let value =
                |wanted: &str| entity.iter().find(|[code, _]| *code == wanted).map(|[_, value]| *value);
            let number = |code| value(code)?.parse::<f64>().ok().filter(|number| number.abs() < LONGEST_SIDE);
            match value("0") {
                Some("POLYLINE") => {
                    (is_closed, is_score) = (value("70") == Some("1"), value("8") == Some("SCORE"))
                }
                Some("VERTEX") => vertices
                    .push((Point::new(number("10")?, height - number("20")?), number("42").unwrap_or(0.0))),
                Some("SEQEND") => {
                    self.add(&polyline(&std::mem::take(&mut vertices), is_closed)?, is_score)?
                }
                _ => {}
            }
        }
        Some(())
    }
}

/// A bulge is the tangent of a quarter of an arc's angle, anticlockwise on the paper.
fn polyline(vertices: &[(Point, f64)], is_closed: bool) -> Option<Path> {
    let mut path = Path::from_vec(vec![PathEl::MoveTo(vertices.first()?.0)]);
    let ends = vertices[1..].iter().chain(vertices.first().filter(|_| is_closed));
    for (&(from, bulge), &(to, _)) in vertices.iter().zip(ends) {
        if bulge.abs() > 1.0 {
            return None;
        } else if bulge.abs() > 1e-3 {
            let centre = from.midpoint(to) + (to - from).turn_90() * (bulge - bulge.recip()) / 4.0;
            let radii = Vec2::splat(centre.distance(from));
            path.extend(
                Arc::new(centre, radii, (from - centre).atan2(), -4.0 * bulge.atan(), 0.0)
                    .append_iter(FLATNESS),
            );
        }
        path.line_to(to);
    }
    Some(path)
}
