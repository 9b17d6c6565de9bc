//! SVG's gradients as a frame's.

use kurbo::{Circle, Point, Vec2};
use resvg::usvg::{self, BaseGradient, LinearGradient, RadialGradient, SpreadMethod};

use super::painter::color;
use super::paths::transform;
use crate::frame::{Gradient, GradientKind, Stop};
use crate::geometry::{Rect, Transform};

/// A gradient that repeats is written out, up to this many stops.
const MOST_STOPS: usize = 400;

pub enum Shading {
    Gradient(Gradient),
    /// It has no length, so its last stop fills the shape.
    Flat(Stop),
    TooIntricate,
}

pub fn linear(gradient: &LinearGradient, outer: Transform, area: Rect) -> Shading {
    let [x1, y1, x2, y2] = [gradient.x1(), gradient.y1(), gradient.x2(), gradient.y2()].map(f64::from);
    let right = x2 - x1;
    let down = y2 - y1;
    let placing =
        outer * transform(gradient.transform()) * Transform::new([right, down, -down, right, x1, y1]);
    shading(gradient, placing, area, |reach| {
        let (first, last) = reach.map_or((0.0, 1.0), |reach| (reach.x.0.floor(), reach.right().0.ceil()));
        (
            first,
            last,
            GradientKind::Linear,
            Transform::translate((first, 0.0)) * Transform::scale(last - first),
        )
    })
}

pub fn radial(gradient: &RadialGradient, outer: Transform, area: Rect) -> Shading {
    let centre = Vec2::new(gradient.cx().into(), gradient.cy().into());
    let radius = f64::from(gradient.r().get());
    let placing =
        outer * transform(gradient.transform()) * Transform::translate(centre) * Transform::scale(radius);
    let focus = (Vec2::new(gradient.fx().into(), gradient.fy().into()) - centre) / radius;
    // A focus outside the circle paints a cone, as in Inkscape. One on it, or that of repeats, moves just inside.
    let is_cone = focus.hypot() > 1.001 && gradient.spread_method() == SpreadMethod::Pad;
    let focus = if is_cone { focus } else { focus / (focus.hypot() / 0.999).max(1.0) };
    let inner = (f64::from(gradient.fr().get()) / radius).min(0.999);
    shading(gradient, placing, area, |reach| {
        let far = |reach: Rect| {
            reach
                .corners()
                .map(|it| Point::from(it).distance(focus.to_point()))
                .into_iter()
                .fold(0.0, f64::max)
        };
        let growth = (1.0 - inner - focus.hypot()).max(0.001);
        let last = reach.map_or(1.0, |reach| (far(reach) / growth).ceil().max(1.0));
        let middle = focus * (1.0 - last);
        let size = inner + (1.0 - inner) * last;
        let focus = Circle::new(((focus - middle) / size).to_point(), inner / size);
        (0.0, last, GradientKind::Radial { focus }, Transform::translate(middle) * Transform::scale(size))
    })
}

/// `span` gets the area in the gradient's own coordinates, if it repeats. It gives the first and last repeat
/// that cover it, and one course over them all with its placing.
fn shading(
    gradient: &BaseGradient,
    placing: Transform,
    area: Rect,
    span: impl FnOnce(Option<Rect>) -> (f64, f64, GradientKind, Transform),
) -> Shading {
    let stop = |stop: &usvg::Stop| Stop {
        offset: stop.offset().get().into(),
        color: color(stop.color()),
        opacity: stop.opacity().get().into(),
    };
    let mut once: Vec<Stop> = gradient.stops().iter().map(stop).collect();
    let (Some(&start), Some(&end)) = (once.first(), once.last()) else { return Shading::TooIntricate };
    if !placing.is_finite() || placing.determinant().abs() < 1e-8 {
        return Shading::Flat(end);
    }
    once.splice(..0, (start.offset > 0.0).then_some(Stop { offset: 0.0, ..start }));
    once.extend((end.offset < 1.0).then_some(Stop { offset: 1.0, ..end }));
    let spread = gradient.spread_method();
    let (first, last, kind, whole) =
        span((spread != SpreadMethod::Pad).then(|| area.transformed(placing.inverse())));
    if last <= first || spread != SpreadMethod::Pad && (last - first) * once.len() as f64 > MOST_STOPS as f64
    {
        return Shading::TooIntricate;
    }
    let repeat = |number: i64| {
        let mut stops = once.clone();
        if spread == SpreadMethod::Reflect && number % 2 != 0 {
            stops = stops.into_iter().rev().map(|stop| Stop { offset: 1.0 - stop.offset, ..stop }).collect();
        }
        stops
            .into_iter()
            .map(move |stop| Stop { offset: (number as f64 - first + stop.offset) / (last - first), ..stop })
    };
    let stops = (first as i64..last as i64).flat_map(repeat).collect();
    Shading::Gradient(Gradient { area, kind, transform: placing * whole, stops })
}
