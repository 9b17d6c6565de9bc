//! Reads the path of a shape straight from the XML, for what is needed before usvg runs.

use kurbo::Shape as _;
use svgtypes::{PointsParser, SimplePathSegment, SimplifyingPathParser};

use super::style::length;
use crate::geometry::outline::{polyline, rounded};
use crate::geometry::{Mm, Path, Point, Rect};
use crate::svg::xml::{self, Node};

/// The path of a `<path>` or a basic shape, in its own coordinates. Any other object has none.
pub fn path_of(shape: Node) -> Option<Path> {
    let number = |name| shape.attribute(name).and_then(length);
    let point = |x, y| Point::mm(number(x).unwrap_or(0.0), number(y).unwrap_or(0.0));
    let ellipse = |radii: (f64, f64)| {
        let mut path = kurbo::Ellipse::new(point("cx", "cy"), radii, 0.0).to_path(radii.0.min(radii.1) / 1e4);
        path.close_path();
        path
    };
    let points =
        || Some(polyline(PointsParser::from(shape.attribute("points")?).map(|(x, y)| Point::mm(x, y))));
    let path = match xml::name(shape)? {
        "rect" => {
            let rect = Rect::at(point("x", "y"), [number("width")?, number("height")?].into());
            let radius = ["rx", "ry"].into_iter().filter_map(number).reduce(f64::min);
            radius.filter(|radius| *radius > 0.0).map_or(rect.path(), |radius| rounded(rect, Mm(radius)))
        }
        "circle" => ellipse(number("r").filter(|it| *it > 0.0).map(|radius| (radius, radius))?),
        "ellipse" => ellipse(number("rx").zip(number("ry")).filter(|(x, y)| x.min(*y) > 0.0)?),
        "polyline" => points()?,
        "polygon" => points()?.into_iter().chain([kurbo::PathEl::ClosePath]).collect(),
        "path" => {
            SimplifyingPathParser::from(shape.attribute("d")?).map_while(Result::ok).map(element).collect()
        }
        _ => return None,
    };
    (path.elements().len() > 1 && path.is_finite()).then_some(path)
}

fn element(segment: SimplePathSegment) -> kurbo::PathEl {
    use kurbo::PathEl;
    match segment {
        SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
        SimplePathSegment::LineTo { x, y } => PathEl::LineTo((x, y).into()),
        SimplePathSegment::Quadratic { x1, y1, x, y } => PathEl::QuadTo((x1, y1).into(), (x, y).into()),
        SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into())
        }
        SimplePathSegment::ClosePath => PathEl::ClosePath,
    }
}
