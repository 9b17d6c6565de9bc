//! Reads an object's style and position straight from the XML, for what is needed before usvg runs.

use crate::geometry::Transform;
pub use crate::svg::xml::length;
use crate::svg::xml::{self, Node};

/// The properties that an object passes on to those within it.
const INHERITED: &str = "fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray \
    stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit color font-family font-size \
    font-weight font-style font-stretch font-variant letter-spacing word-spacing text-anchor text-decoration \
    visibility paint-order marker-start marker-mid marker-end dominant-baseline writing-mode clip-rule";
/// The properties that apply to an object alone.
const NOT_INHERITED: &str = "opacity display filter mask clip-path mix-blend-mode isolation stop-color \
    stop-opacity flood-color flood-opacity lighting-color baseline-shift overflow";
/// The attributes that cannot be set in a `style`.
const ATTRIBUTES: &str = "x y width height rx ry cx cy r x1 y1 x2 y2 fx fy dx dy d points transform href \
    offset rotate class viewBox preserveAspectRatio gradientTransform patternTransform startOffset \
    textLength stdDeviation";

pub fn is_inherited(name: &str) -> bool {
    INHERITED.split(' ').any(|known| known == name)
}

pub fn is_property(name: &str) -> bool {
    is_inherited(name) || NOT_INHERITED.split(' ').any(|known| known == name)
}

/// The names of all the properties and attributes that a binding can set.
pub fn settable() -> impl Iterator<Item = &'static str> {
    [INHERITED, NOT_INHERITED, ATTRIBUTES].into_iter().flat_map(|names| names.split(' '))
}

/// The value that the object itself gives a property: in its `style`, or else as an attribute.
pub fn own<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let mut declarations = node.attribute("style").into_iter().flat_map(|style| style.rsplit(';'));
    let value = |declaration: &'a str| declaration.split_once(':').filter(|(key, _)| key.trim() == name);
    declarations.find_map(value).map(|(_, value)| value).or(node.attribute(name)).map(str::trim)
}

/// The value of a property on the object, or else on the nearest group round it that sets one.
pub fn inherited<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.ancestors().find_map(|node| own(node, name).filter(|value| *value != "inherit"))
}

pub fn transform(node: Node) -> Transform {
    node.attribute("transform").map_or(Transform::IDENTITY, xml::transform)
}

/// Maps the object's own coordinates to those of the page.
pub fn to_page(node: Node) -> Transform {
    node.ancestors().fold(Transform::IDENTITY, |inner, outer| transform(outer) * inner)
}

/// Undoes Illustrator's escapes in an id, such as `_x5F_` for `_`.
pub fn unescaped_id(id: &str) -> String {
    let mut pieces = id.split("_x");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some((digits, rest)) = piece.split_once('_')
            && matches!(digits.len(), 2 | 4)
            && let Some(character) = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32)
        {
            text.push(character);
            text += rest;
        } else {
            text += "_x";
            text += piece;
        }
    }
    text
}
