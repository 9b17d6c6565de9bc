//! Converts hayro's colours, shadings and blend modes to the facts of marks.

use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::shading::{Shading, ShadingType};
use hayro::hayro_interpret::{self as pdf, BlendMode};

use crate::press::fingerprint::precision::level;
use crate::press::fingerprint::{BLEND_MODES, ColorSpace, Compositing, Paint, ShadingFacts};

/// Returns the paint and its opacity.
pub fn paint(paint: &pdf::Paint<'_>) -> (Paint, f32) {
    let color = match paint {
        pdf::Paint::Color(color) => color,
        pdf::Paint::Pattern(pattern) => {
            let opacity = if let Pattern::Shading(shading) = &**pattern { shading.opacity } else { 1.0 };
            return (Paint::Other, opacity);
        }
    };
    let level = |share: f32, full: f32| (share * full).round() as u8;
    let paint = match *color.components() {
        [grey] => Paint::grey(grey),
        [red, green, blue] => Paint::Rgb([red, green, blue].map(|share| level(share, 255.0))),
        [c, m, y, k] => Paint::Cmyk([c, m, y, k].map(|share| level(share, 100.0))),
        _ => Paint::Other,
    };
    (paint, color.to_rgba().components()[3])
}

pub fn compositing(opacity: f32, blend: BlendMode, has_mask: bool) -> Compositing {
    let mut index = Compositing::PLAIN.blend;
    if blend != BlendMode::Normal {
        // hayro names its variants as PDF does.
        let name = format!("{blend:?}");
        index = BLEND_MODES.iter().position(|(_, known)| *known == name).unwrap_or(BLEND_MODES.len());
    }
    Compositing { opacity: level(opacity.into()), blend: index, has_mask }
}

/// The facts of a shading, if it is of a kind that a build writes.
pub fn shading_facts(shading: &Shading) -> Option<ShadingFacts> {
    let ShadingType::RadialAxial { coords, domain: [0.0, 1.0], function, extend: [true, true], axial } =
        &*shading.shading_type
    else {
        return None;
    };
    let count = usize::from(shading.color_space.num_components());
    let space = [ColorSpace::Grey, ColorSpace::Rgb, ColorSpace::Cmyk]
        .into_iter()
        .find(|space| *space as usize == count)?;
    let shares = |at: f64| {
        let mut shares = [0.0; 4];
        function.eval(&[at as f32], &mut shares[..count]);
        shares.map(f64::from)
    };
    let is_plain = shading.clip_path.is_none() && function.num_outputs() == count;
    is_plain.then(|| ShadingFacts::of(space, &coords[..if *axial { 4 } else { 6 }], shares))
}
