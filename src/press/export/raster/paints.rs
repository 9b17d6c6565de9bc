//! Converts a frame's colours, gradients and blend modes to the rasteriser's types.

use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::peniko::{self, BlendMode, ColorStop, Fill, InterpolationAlphaSpace, Mix};

use super::View;
use crate::frame::{Blend, Color, FillRule, Gradient, GradientKind, Stop};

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
    shape
        .with_stops(&Vec::from_iter(gradient.stops.iter().map(stop))[..])
        .with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied)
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
