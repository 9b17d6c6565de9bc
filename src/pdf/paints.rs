//! Converts a PDF's colours and shadings.

use std::path::Path;

use hayro::hayro_interpret::color::{AlphaColor, Color as PdfColor, ColorSpace};
use hayro::hayro_interpret::encode::{EncodedShadingPattern, EncodedShadingType};
use hayro::hayro_interpret::gradient::SvgGradientKind;
use hayro::hayro_interpret::pattern::ShadingPattern;
use hayro::hayro_interpret::{BlendMode, CacheKey, FillRule as PdfFillRule, Paint};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::device::{FROM_DEVICE, TO_DEVICE};
use super::marks::Mark;
use crate::frame::{
    Blend, Cmyk, Color, FillRule, Gradient, GradientKind, Image, Item, Picture, Rgb, Stop, within_ink_limit,
};
use crate::geometry::{Mm, Rect, Transform};

/// A shading that is no plain gradient is painted at this resolution, or with at most this many pixels.
const SHADING_DPI: f64 = 300.0;
const MOST_SHADING_PIXELS: f64 = 4e6;

pub fn fill_rule(rule: PdfFillRule) -> FillRule {
    if rule == PdfFillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero }
}

pub fn blend(mode: BlendMode) -> Blend {
    match mode {
        BlendMode::Normal => Blend::Normal,
        BlendMode::Multiply => Blend::Multiply,
        BlendMode::Screen => Blend::Screen,
        BlendMode::Overlay => Blend::Overlay,
        BlendMode::Darken => Blend::Darken,
        BlendMode::Lighten => Blend::Lighten,
        BlendMode::ColorDodge => Blend::ColorDodge,
        BlendMode::ColorBurn => Blend::ColorBurn,
        BlendMode::HardLight => Blend::HardLight,
        BlendMode::SoftLight => Blend::SoftLight,
        BlendMode::Difference => Blend::Difference,
        BlendMode::Exclusion => Blend::Exclusion,
        BlendMode::Hue => Blend::Hue,
        BlendMode::Saturation => Blend::Saturation,
        BlendMode::Color => Blend::Color,
        BlendMode::Luminosity => Blend::Luminosity,
    }
}

/// Whether a colour space has the four process inks. hayro does not say, and four spot inks look the same.
fn is_cmyk(space: &ColorSpace) -> bool {
    let solid =
        |ink: usize| space.to_rgba(&[0, 1, 2, 3].map(|other| f32::from(other == ink)), 1.0).to_rgba8();
    let takes_only = |ink: usize| solid(ink)[ink] < 60 && solid(ink)[(ink + 1) % 3] > 100;
    space.num_components() == 4 && (0..3).all(takes_only) && solid(3)[..3].iter().all(|level| *level < 70)
}

/// A colour and its opacity. A colour in process inks keeps them for a press.
pub fn color(color: &PdfColor) -> (Color, f64) {
    let [red, green, blue, alpha] = color.to_rgba().to_rgba8();
    let mut converted = Color::from(Rgb([red, green, blue]));
    if let Ok(inks) = <[f32; 4]>::try_from(color.components())
        && is_cmyk(color.color_space())
    {
        let percents = inks.map(|ink| (ink.clamp(0.0, 1.0) * 100.0).round() as u8);
        converted.cmyk = Cmyk(within_ink_limit(percents, Cmyk::INK_LIMIT.into()));
    }
    (converted, f64::from(alpha) / 255.0)
}

/// The shadings of a page as gradients, by their keys. A gradient takes long to trace, and text may use one often.
#[derive(Default)]
pub struct Gradients(FxHashMap<u128, Option<Gradient>>);

/// Covers `area` of the `page` with a shading.
pub fn shading(
    pattern: &ShadingPattern,
    [area, page]: [Rect; 2],
    Gradients(known): &mut Gradients,
    file: &Path,
) -> Option<Mark> {
    let encoded = pattern.encode();
    let local = area.size().rect();
    let on_page = known.entry(pattern.cache_key()).or_insert_with(|| gradient(&encoded, page));
    let on_page = on_page.clone().filter(|_| page.contains(area));
    let item = match on_page.or_else(|| gradient(&encoded, area)) {
        Some(gradient) => {
            let transform = area.top_left().translation().inverse() * gradient.transform;
            Item::Gradient(Gradient { area: local, transform, ..gradient }.into())
        }
        None => {
            let pixels_per_mm =
                (SHADING_DPI / Mm::inches(1.0).0).min((MOST_SHADING_PIXELS / area.size().area()).sqrt());
            let scale = pixels_per_mm * FROM_DEVICE.as_coeffs()[0];
            let mut levels = Vec::new();
            let add = |sample: [f32; 4]| levels.extend(sample.map(|level| (level * 255.0).round() as u8));
            let (columns, rows, _) =
                encoded.sample_texture(area.transformed(TO_DEVICE).into(), scale as f32, add);
            let image = Image::painted(file, RgbaImage::from_raw(columns, rows, levels)?).into();
            let rect =
                Rect::mm(0.0, 0.0, f64::from(columns) / pixels_per_mm, f64::from(rows) / pixels_per_mm);
            Item::Picture(Picture { image, rect, backdrop: None })
        }
    };
    Some(Mark::placed(item, local, area.top_left().translation()))
}

/// The shading as a gradient, if a frame can express what it shows in `area`.
fn gradient(encoded: &EncodedShadingPattern, area: Rect) -> Option<Gradient> {
    let EncodedShadingType::RadialAxial(shading) = &encoded.shading_type else { return None };
    // A gradient that ends on the very edge of its area still covers it.
    let covered = area.grown(-(area.size().shorter() / 4.0).min(Mm(0.05)));
    let found = shading.as_svg_gradient(encoded, covered.transformed(TO_DEVICE).into(), 0.004)?;
    let (kind, from_unit) = match found.kind {
        SvgGradientKind::Linear { .. } => (GradientKind::Linear, Transform::IDENTITY),
        SvgGradientKind::Radial { start_center, start_radius, end_center, end_radius } => {
            let from_unit = Transform::translate(end_center.to_vec2()) * Transform::scale(end_radius.into());
            let focus =
                kurbo::Circle::new(from_unit.inverse() * start_center, f64::from(start_radius / end_radius));
            let is_within = focus.center.to_vec2().length() + focus.radius < 1.0;
            is_within.then_some((GradientKind::Radial { focus }, from_unit))?
        }
    };
    let mut stops = Vec::from_iter(found.stops.iter().map(|stop| {
        let [red, green, blue, _] = stop.color.map(|level| (level * 255.0).round() as u8);
        Stop {
            offset: stop.offset.into(),
            color: Rgb([red, green, blue]).into(),
            opacity: stop.color[3].into(),
        }
    }));
    stops.first_mut()?.offset = 0.0;
    stops.last_mut()?.offset = 1.0;
    let transform = FROM_DEVICE * found.transform * from_unit;
    let is_sound = stops.len() > 1 && transform.is_finite() && transform.inverse().is_finite();
    is_sound.then_some(Gradient { area, kind, transform, stops })
}

/// A paint without its colour's opacity, which a layer has taken over.
pub fn opaque<'a>(paint: &Paint<'a>) -> Paint<'a> {
    let Paint::Color(color) = paint else { return paint.clone() };
    let [red, green, blue, _] = color.to_rgba().components();
    Paint::Color(PdfColor::from_rgba(AlphaColor::new([red, green, blue, 1.0])))
}
