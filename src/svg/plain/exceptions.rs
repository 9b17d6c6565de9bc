//! Finds the settings that are on the list, but that usvg or resvg would not draw on this element as editors do.

use super::Object;
use super::list::{SHAPES, has};
use super::style::{Setting, Style};
use super::values::link;
use crate::svg::xml;

pub fn of<'s, 'a>(object: Object<'a>, style: &'s Style<'a>) -> impl Iterator<Item = &'s Setting<'a>> {
    let inherited =
        ["marker-mid", "text-decoration"].into_iter().filter_map(|name| style.inherited.get_key_value(name));
    let settings = style.own.iter().chain(inherited);
    settings.filter_map(move |(name, setting)| {
        is_exception(object, style, name, setting.value.as_deref()?).then_some(setting)
    })
}

fn is_exception(object: Object, style: &Style, name: &str, value: &str) -> bool {
    let number = || xml::length(value);
    match (object.name(), name) {
        ("symbol", "x" | "y" | "width" | "height" | "refX" | "refY" | "transform") => number() != Some(0.0),
        ("mask", "mask") => value != "none",
        ("svg", "filter") => value != "none" && object.node.parent_element().is_some(),
        (_, "gradientTransform" | "patternTransform") => xml::transform(value).determinant() == 0.0,
        (_, "pathLength") => style.get("stroke-dasharray").is_some_and(|dashes| dashes != "none"),
        // usvg makes several curves of an arc, and would put a marker between each two.
        (shape, "marker-mid") if has(SHAPES, shape) => {
            value != "none" && style.get("d").is_some_and(|path| path.contains(['a', 'A']))
        }
        ("feConvolveMatrix", "bias") => number() != Some(0.0),
        ("feConvolveMatrix", "divisor") | ("feSpotLight", "limitingConeAngle") => number() == Some(0.0),
        ("feConvolveMatrix", "kernelMatrix") => {
            let sum: f64 = svgtypes::NumberListParser::from(value).flatten().sum();
            sum.abs() < 1e-6 && style.get("preserveAlpha") != Some("true")
        }
        ("feSpecularLighting", "specularExponent") => !number().is_some_and(|it| (1.0..=128.0).contains(&it)),
        ("feSpotLight", "specularExponent") => number().is_some_and(|exponent| exponent < 1.0),
        // A text's box would be that of its ink, and not that of its lines.
        (_, "clip-path") => {
            let clip = link(value).and_then(|(href, _)| object.file.ids.get(href.strip_prefix('#')?));
            clip.is_some_and(|clip| clip.attribute("clipPathUnits") == Some("objectBoundingBox"))
                && object.node.descendants().any(|node| xml::name(node) == Some("text"))
        }
        ("filter", "primitiveUnits") => {
            let is_light = |node| matches!(xml::name(node), Some("fePointLight" | "feSpotLight"));
            value == "objectBoundingBox" && object.node.descendants().any(is_light)
        }
        // An offset should be cut off at the area of the step before it.
        ("feOffset", "dx" | "dy") => {
            let has_area = |step: xml::Node| step.has_attribute("width") || step.has_attribute("height");
            let before = object.node.prev_sibling_element().filter(|_| style.get("in").is_none());
            before.is_some_and(has_area) && !has_area(object.node)
        }
        (_, "letter-spacing" | "word-spacing") => value.ends_with('%'),
        ("text" | "tspan" | "textPath", _) => is_exception_in_text(object, style, name, value),
        _ => false,
    }
}

fn is_exception_in_text(object: Object, style: &Style, name: &str, value: &str) -> bool {
    let is_span = object.name() != "text";
    let within = || object.node.descendants();
    let has_path = || within().any(|node| xml::name(node) == Some("textPath"));
    let is_zero = || value.split([' ', ',']).all(|number| xml::length(number).is_none_or(|it| it == 0.0));
    match name {
        "baseline-shift" => !is_span && value != "baseline" && xml::length(value) != Some(0.0),
        "dominant-baseline" => is_span && value == "hanging",
        "alignment-baseline" => {
            let is_plain = |baseline| has("auto baseline", baseline);
            is_span && !is_plain(value) && !style.get("dominant-baseline").is_none_or(is_plain)
        }
        "rotate" => !is_zero() && (style.is_vertical() || has_path()),
        "dx" | "dy" => !is_zero() && style.is_vertical(),
        "textLength" if is_span && !object.node.has_attribute("x") && object.name() == "tspan" => true,
        "textLength" => {
            is_zero() || style.is_vertical() || within().skip(1).any(|span| span.has_attribute(name))
        }
        // A line takes the paint of the group that asks for it, where usvg gives it that of the text.
        "text-decoration" if !is_span && value != "none" => {
            let group = style.inherited[name].object.node;
            let is_within =
                |paint: &Setting| paint.object.node.ancestors().skip(1).any(|outer| outer == group);
            ["fill", "stroke"].iter().filter_map(|name| style.inherited.get(name)).any(is_within)
        }
        _ => false,
    }
}
