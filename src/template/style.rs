//! What a template says of an object's style and place, as far as usvg does not tell.

use svgtypes::{Length, LengthUnit};

use crate::geometry::{Mm, Transform};
use crate::svg::PIXEL;
use crate::svg::xml::Node;

/// The properties that an object hands down to those within it.
const INHERITED: &str = "fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray \
    stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit color font-family font-size font-weight \
    font-style font-stretch font-variant letter-spacing word-spacing text-anchor text-decoration visibility \
    paint-order marker-start marker-mid marker-end dominant-baseline writing-mode clip-rule";
const OWN: &str = "opacity display filter mask clip-path mix-blend-mode isolation stop-color stop-opacity \
    flood-color flood-opacity lighting-color baseline-shift overflow";
const ATTRIBUTES: &str = "x y width height rx ry cx cy r x1 y1 x2 y2 fx fy dx dy d points transform href offset \
    rotate class viewBox preserveAspectRatio gradientTransform patternTransform startOffset textLength stdDeviation";

pub fn is_inherited(name: &str) -> bool {
    INHERITED.split(' ').any(|known| known == name)
}

pub fn is_property(name: &str) -> bool {
    is_inherited(name) || OWN.split(' ').any(|known| known == name)
}

/// All that a binding can set.
pub fn settable() -> impl Iterator<Item = &'static str> {
    [INHERITED, OWN, ATTRIBUTES].into_iter().flat_map(|names| names.split(' '))
}

/// From its `style`, or else its attribute.
pub fn own<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let mut declarations = node.attribute("style").into_iter().flat_map(|style| style.rsplit(';'));
    let value = |declaration: &'a str| declaration.split_once(':').filter(|(key, _)| key.trim() == name);
    declarations.find_map(value).map(|(_, value)| value).or(node.attribute(name)).map(str::trim)
}

pub fn inherited<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.ancestors().find_map(|node| own(node, name).filter(|value| *value != "inherit"))
}

/// In the object's own units. Of a list, the first.
pub fn length(text: &str) -> Option<f64> {
    let Length { number, unit } = svgtypes::LengthListParser::from(text).next()?.ok()?;
    let physical = match unit {
        LengthUnit::None | LengthUnit::Px => return Some(number),
        LengthUnit::Mm => Mm(number),
        LengthUnit::Cm => Mm(number * 10.0),
        LengthUnit::In => Mm::inches(number),
        LengthUnit::Pt => Mm::pt(number),
        _ => return None,
    };
    Some(physical / PIXEL)
}

pub fn transform(node: Node) -> Transform {
    let parsed = node.attribute("transform").and_then(|text| text.parse::<svgtypes::Transform>().ok());
    parsed.map_or(Transform::IDENTITY, |it| Transform::new([it.a, it.b, it.c, it.d, it.e, it.f]))
}

/// From the object's own units to the page's.
pub fn to_page(node: Node) -> Transform {
    node.ancestors().fold(Transform::IDENTITY, |inner, outer| transform(outer) * inner)
}

/// Illustrator writes `_` in an id as `_x5F_`, and a space as `_`.
pub fn unescaped_id(id: &str) -> String {
    let mut pieces = id.split("_x");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let decoded = piece.split_once('_').filter(|(digits, _)| matches!(digits.len(), 2 | 4)).and_then(
            |(digits, rest)| {
                Some(format!("{}{rest}", char::from_u32(u32::from_str_radix(digits, 16).ok()?)?))
            },
        );
        text + &decoded.unwrap_or_else(|| format!("_x{piece}"))
    })
}
