//! hayro's colours, shadings and blend modes as the facts of marks.

use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::shading::{Shading, ShadingType};
use hayro::hayro_interpret::{self as pdf, BlendMode};

use crate::press::proof::precision::level;
use crate::press::proof::{BLEND_MODES, Compositing, Inks, Paint, ShadingFacts};

/// With its opacity.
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
    // hayro's names are those of a PDF.
    let name = (blend != BlendMode::Normal).then(|| format!("{blend:?}"));
    let blend = name.map(|name| BLEND_MODES.iter().take_while(|(_, known)| *known != name).count());
    Compositing { opacity: level(opacity.into()), blend: blend.unwrap_or_default(), has_mask }
}

/// `None` unless it is of a kind that a build writes.
pub fn shading_facts(shading: &Shading) -> Option<ShadingFacts> {
    let ShadingType::RadialAxial { coords, domain: [0.0, 1.0], function, extend: [true, true], axial } =
        &*shading.shading_type
    else {
        return None;
    };
    let count = usize::from(shading.color_space.num_components());
    let inks = [Inks::Grey, Inks::Rgb, Inks::Cmyk].into_iter().find(|inks| *inks as usize == count)?;
    let shares = |at: f64| {
        let mut shares = [0.0; 4];
        function.eval(&[at as f32], &mut shares[..count]);
        shares.map(f64::from)
    };
    let is_plain = shading.clip_path.is_none() && function.num_outputs() == count;
    is_plain.then(|| ShadingFacts::of(inks, &coords[..if *axial { 4 } else { 6 }], shares))
}
