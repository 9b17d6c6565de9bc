//! Gives a width to the strokes that do not scale with their objects: hairlines, and non-scaling strokes.

use kurbo::Vec2;

use super::Object;
use super::style::{Setting, Style};
use super::writer::{Attributes, Context};
use crate::geometry::{Transform, mean_scale};
use crate::svg::paths::HAIRLINE;
use crate::svg::{PIXEL, xml};

/// Marks a hairline for the painter, which alone knows the printed size. So thin a line shows no mitre.
pub const HAIRLINE_MITRE_LIMIT: f32 = 4.03125;

/// The scale from the units of the `viewBox` to the pixels of the page.
pub fn page_scale(root: xml::Node) -> Transform {
    let Some(view) = xml::view_box(root) else { return Transform::IDENTITY };
    let scale = |side, units: f64| Some(xml::length(root.attribute(side)?)? / units);
    match (scale("width", view.w), scale("height", view.h)) {
        (Some(x), Some(y)) if root.attribute("preserveAspectRatio") == Some("none") => {
            Transform::scale_non_uniform(x, y)
        }
        (x, y) => Transform::scale(x.into_iter().chain(y).reduce(f64::min).unwrap_or(1.0)),
    }
}

/// Follows the scale into an element. Within a further `viewBox` only usvg knows it.
pub fn to_page(object: Object, style: &Style, outer: Transform) -> Option<Transform> {
    let own = style.get("transform").map_or(Transform::IDENTITY, xml::transform);
    let is_known = object.node.parent_element().is_none() || style.get("viewBox").is_none();
    is_known.then(|| (outer * own).with_translation(Vec2::ZERO))
}

/// Sets the width of such a stroke in its object's units. Fails with the setting if no width would be right.
pub fn fix_width<'s, 'a>(
    Context { style, to_page, .. }: &'s Context<'a>,
    attributes: &mut Attributes,
) -> Result<(), &'s Setting<'a>> {
    if style.get("stroke").is_none_or(|paint| paint == "none") {
        return Ok(());
    }
    let scale = to_page.map_or(1.0, mean_scale);
    if style.get("-inkscape-stroke") == Some("hairline") {
        attributes.insert("stroke-width", (HAIRLINE / PIXEL / scale).to_string().into());
        attributes.insert("stroke-miterlimit", HAIRLINE_MITRE_LIMIT.to_string().into());
        attributes.insert("stroke-dasharray", "none".into());
    } else if style.get("vector-effect") == Some("non-scaling-stroke") {
        let setting = &style.own["vector-effect"];
        let [a, b, c, d, ..] = to_page.ok_or(setting)?.as_coeffs();
        if a.hypot(b).max(c.hypot(d)) > scale * 1.02 {
            return Err(setting);
        }
        for (name, initial) in [("stroke-width", "1"), ("stroke-dasharray", "0"), ("stroke-dashoffset", "0")]
        {
            let lengths = style.get(name).filter(|value| *value != "none").unwrap_or(initial);
            let mut scaled = String::new();
            for length in lengths.split([' ', ',']).filter(|length| !length.is_empty()) {
                scaled += &format!(" {}", xml::length(length).ok_or(setting)? / scale);
            }
            attributes.insert(name, scaled.trim().to_owned().into());
        }
    }
    Ok(())
}
