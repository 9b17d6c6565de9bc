//! Converts SVG's gradients to those of a frame.
//!
//! A frame's gradient does not repeat, so one that does is unrolled into a single long gradient.

use std::ops::Range;

use kurbo::{Circle, Point, Vec2};
use resvg::usvg::{self, BaseGradient, LinearGradient, RadialGradient, SpreadMethod};

use super::painter::color;
use super::paths::transform;
use crate::frame::{Gradient, GradientKind, Stop};
use crate::geometry::{Rect, Transform};

/// The most stops that an unrolled gradient may have.
const MOST_STOPS: usize = 400;

pub enum Converted {
    Gradient(Gradient),
    /// The gradient has no length, so its last stop fills the shape.
    Flat(Stop),
    /// It repeats very often or runs inwards, and so has to be rasterised.
    TooIntricate,
}

/// One gradient that spans several repeats of another.
struct Unrolled {
    /// The repeats that it spans. The gradient as it was drawn runs from 0 to 1.
    repeats: Range<f64>,
    kind: GradientKind,
    /// Maps its coordinates to those of the gradient as it was drawn.
    transform: Transform,
}

/// `area` is the part of the frame that the gradient has to fill.
pub fn linear(gradient: &LinearGradient, to_frame: Transform, area: Rect) -> Converted {
    let [x1, y1, x2, y2] = [gradient.x1(), gradient.y1(), gradient.x2(), gradient.y2()].map(f64::from);
    let right = x2 - x1;
    let down = y2 - y1;
    let to_frame =
        to_frame * transform(gradient.transform()) * Transform::new([right, down, -down, right, x1, y1]);
    convert(gradient, to_frame, area, |to_cover| {
        let repeats = to_cover.map_or(0.0..1.0, |area| area.x.0.floor()..area.right().0.ceil());
        let transform =
            Transform::translate((repeats.start, 0.0)) * Transform::scale(repeats.end - repeats.start);
        Unrolled { repeats, kind: GradientKind::Linear, transform }
    })
}

/// `area` is the part of the frame that the gradient has to fill.
pub fn radial(gradient: &RadialGradient, to_frame: Transform, area: Rect) -> Converted {
    let centre = Vec2::new(gradient.cx().into(), gradient.cy().into());
    let radius = f64::from(gradient.r().get());
    if f64::from(gradient.fr().get()) > radius {
        return Converted::TooIntricate;
    }
    let to_frame =
        to_frame * transform(gradient.transform()) * Transform::translate(centre) * Transform::scale(radius);
    let mut focus = (Vec2::new(gradient.fx().into(), gradient.fy().into()) - centre) / radius;
    // A focus outside the circle paints a cone, as in Inkscape. If it is on the circle, or if the
    // gradient repeats, it is moved just inside.
    let is_cone = focus.hypot() > 1.001 && gradient.spread_method() == SpreadMethod::Pad;
    if !is_cone {
        focus = focus / (focus.hypot() / 0.999).max(1.0);
    }
    let focus_radius = (f64::from(gradient.fr().get()) / radius).min(0.999);
    convert(gradient, to_frame, area, |to_cover| unroll_radial(focus, focus_radius, to_cover))
}

/// Adds rings to a gradient that runs from a focus to the unit circle, until they reach past `to_cover`.
fn unroll_radial(focus: Vec2, focus_radius: f64, to_cover: Option<Rect>) -> Unrolled {
    let narrowest_ring = (1.0 - focus_radius - focus.hypot()).max(0.001);
    let rings = to_cover.map_or(1.0, |area| {
        let distances = area.corners().map(|corner| Point::from(corner).distance(focus.to_point()));
        (distances.into_iter().fold(0.0, f64::max) / narrowest_ring).ceil().max(1.0)
    });
    let centre = focus * (1.0 - rings);
    let radius = focus_radius + (1.0 - focus_radius) * rings;
    let focus = Circle::new(((focus - centre) / radius).to_point(), focus_radius / radius);
    Unrolled {
        repeats: 0.0..rings,
        kind: GradientKind::Radial { focus },
        transform: Transform::translate(centre) * Transform::scale(radius),
    }
}

/// If the gradient repeats, `unroll` is given `area` in the gradient's own coordinates.
fn convert(
    gradient: &BaseGradient,
    to_frame: Transform,
    area: Rect,
    unroll: impl FnOnce(Option<Rect>) -> Unrolled,
) -> Converted {
    let mut period: Vec<Stop> = gradient.stops().iter().map(stop).collect();
    let (Some(&first), Some(&last)) = (period.first(), period.last()) else { return Converted::TooIntricate };
    if !to_frame.is_finite() || to_frame.determinant().abs() < 1e-8 {
        return Converted::Flat(last);
    }
    if first.offset > 0.0 {
        period.insert(0, Stop { offset: 0.0, ..first });
    }
    if last.offset < 1.0 {
        period.push(Stop { offset: 1.0, ..last });
    }
    let spread = gradient.spread_method();
    let is_repeated = spread != SpreadMethod::Pad;
    let Unrolled { repeats, kind, transform } =
        unroll(is_repeated.then(|| area.transformed(to_frame.inverse())));
    let count = repeats.end - repeats.start;
    if repeats.end <= repeats.start || is_repeated && count * period.len() as f64 > MOST_STOPS as f64 {
        return Converted::TooIntricate;
    }
    let reflected: Vec<Stop> =
        period.iter().rev().map(|&stop| Stop { offset: 1.0 - stop.offset, ..stop }).collect();
    let mut stops = Vec::new();
    for repeat in repeats.start as i64..repeats.end as i64 {
        let is_reflected = spread == SpreadMethod::Reflect && repeat % 2 != 0;
        for &stop in if is_reflected { &reflected } else { &period } {
            stops.push(Stop { offset: (repeat as f64 - repeats.start + stop.offset) / count, ..stop });
        }
    }
    Converted::Gradient(Gradient { area, kind, transform: to_frame * transform, stops })
}

fn stop(stop: &usvg::Stop) -> Stop {
    Stop {
        offset: stop.offset().get().into(),
        color: color(stop.color()),
        opacity: stop.opacity().get().into(),
    }
}
