//! Converts a frame's colours, gradients and blend modes to the rasteriser's types.

use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::peniko::{self, BlendMode, ColorStop, Fill, InterpolationAlphaSpace, Mix};

use super::View;
use crate::frame::{Blend, Color, FillRule, Gradient, GradientKind, Stop};
use crate::press::fingerprint::{PRESS_INTERVALS, mixed_on_press};

pub fn color(color: Color, view: View<'_>) -> AlphaColor<Srgb> {
    let [red, green, blue] = view.rgb(color);
    AlphaColor::from_rgb8(red, green, blue)
}

pub fn rule(rule: FillRule) -> Fill {
    match rule {
        FillRule::NonZero => Fill::NonZero,
        FillRule::EvenOdd => Fill::EvenOdd,
    }
}

pub fn gradient(gradient: &Gradient, view: View<'_>) -> peniko::Gradient {
    let shape = match gradient.kind {
        GradientKind::Linear => peniko::Gradient::new_linear((0.0, 0.0), (1.0, 0.0)),
        GradientKind::Radial { focus } => {
            peniko::Gradient::new_two_point_radial(focus.center, focus.radius as f32, (0.0, 0.0), 1.0)
        }
    };
    let stop = |stop: &Stop| {
        ColorStop::from((stop.offset as f32, color(stop.color, view).with_alpha(stop.opacity as f32)))
    };
    let stops = if view.plates().is_some() { &press_stops(&gradient.stops) } else { &gradient.stops };
    shape
        .with_stops(&Vec::from_iter(stops.iter().map(stop))[..])
        .with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied)
}

/// Adds stops between the given ones, so that a patch has the same inks as the gradient beside it.
fn press_stops(stops: &[Stop]) -> Vec<Stop> {
    let mut all = Vec::new();
    for (from, to) in stops.iter().zip(stops.iter().skip(1)) {
        for index in 0..PRESS_INTERVALS {
            let share = f64::from(index) / f64::from(PRESS_INTERVALS);
            all.push(Stop {
                offset: from.offset + (to.offset - from.offset) * share,
                color: mixed_on_press(from.color, to.color, share),
                opacity: from.opacity + (to.opacity - from.opacity) * share,
            });
        }
    }
    all.extend(stops.last());
    all
}

pub fn blend(blend: Blend) -> BlendMode {
    BlendMode::from(match blend {
        Blend::Normal => Mix::Normal,
        Blend::Multiply => Mix::Multiply,
        Blend::Screen | Blend::PlusLighter => Mix::Screen,
        Blend::Overlay => Mix::Overlay,
        Blend::Darken => Mix::Darken,
        Blend::Lighten => Mix::Lighten,
        Blend::ColorDodge => Mix::ColorDodge,
        Blend::ColorBurn => Mix::ColorBurn,
        Blend::HardLight => Mix::HardLight,
        Blend::SoftLight => Mix::SoftLight,
        Blend::Difference => Mix::Difference,
        Blend::Exclusion => Mix::Exclusion,
        Blend::Hue => Mix::Hue,
        Blend::Saturation => Mix::Saturation,
        Blend::Color => Mix::Color,
        Blend::Luminosity => Mix::Luminosity,
    })
}
