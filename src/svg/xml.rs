//! Parses an SVG file as XML, and refuses one that is too large or too deeply nested.

pub use resvg::usvg::roxmltree::{Attribute, Document, Node, NodeId};
use resvg::usvg::roxmltree::{Error, ParsingOptions};
use svgtypes::{Length, LengthUnit};

use super::PIXEL;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::geometry::{Mm, Transform};
use crate::world::MEGABYTE;

pub const NAMESPACE: &str = "http://www.w3.org/2000/svg";
pub const XLINK: &str = "http://www.w3.org/1999/xlink";
pub const XML: &str = "http://www.w3.org/XML/1998/namespace";
pub const MAX_BYTES: u64 = 20 * MEGABYTE;
pub const MAX_DEPTH: usize = 100;
const MAX_NODES: u32 = 500_000;

pub fn parse(source: &Source) -> Result<Document<'_>> {
    if let Some(at) = too_deep(&source.text) {
        let message = format!("objects lie more than {MAX_DEPTH} groups deep here");
        return Err(source.error(at..at + 1, message).hint("ungroup some"));
    }
    if let Some(at) = source.text.find("<!ENTITY").filter(|at| expands_too_far(&source.text[*at..])) {
        let message = format!("these entities could expand to more than {} MB", MAX_BYTES / MEGABYTE);
        return Err(source.error(at..at + 8, message).hint("save the drawing as plain SVG"));
    }
    let document = parse_trusted(&source.text).map_err(|error| malformed(source, &error))?;
    let root = document.root_element();
    if name(root) != Some("svg") {
        return Err(source.error(root.range(), "this is not an SVG drawing").hint("save it as SVG"));
    }
    Ok(document)
}

/// Parses without the checks of [`parse`]. `text` must have passed them, or be made from some that has.
pub fn parse_trusted(text: &str) -> Result<Document<'_>, Error> {
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    Document::parse_with_options(text, options)
}

fn malformed(source: &Source, error: &Error) -> Diagnostic {
    let place = error.pos();
    let text = &source.text;
    let line: usize = text.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum();
    let at = match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().len(),
        _ => line + text[line..].chars().take(place.col as usize - 1).map(char::len_utf8).sum::<usize>(),
    };
    let cause = error.to_string().replace(&format!(" at {place}"), "");
    let hint = "in a file written by hand, `<` is `&lt;` and `&` is `&amp;`, within `{{ }}` too";
    source.error(at..at + 1, format!("this is not well-formed SVG: {cause}")).hint(hint)
}

/// The offset of the first tag that is nested too deeply.
/// The parser recurses, so this is asked before it runs.
fn too_deep(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut depth = 0_usize;
    for at in memchr::memchr_iter(b'<', bytes) {
        match bytes.get(at + 1) {
            Some(b'/') => depth = depth.saturating_sub(1),
            Some(b'!' | b'?') | None => {}
            Some(_) if closes_itself(&bytes[at + 1..]) => {}
            Some(_) => depth += 1,
        }
        if depth > MAX_DEPTH {
            return Some(at);
        }
    }
    None
}

/// Whether the tag at the start of these bytes ends with `/>`.
fn closes_itself(mut tag: &[u8]) -> bool {
    tag = &tag[..memchr::memchr(b'<', tag).unwrap_or(tag.len())];
    while let Some(at) = memchr::memchr3(b'>', b'"', b'\'', tag) {
        if tag[at] == b'>' {
            return tag[..at].ends_with(b"/");
        }
        let Some(length) = memchr::memchr(tag[at], &tag[at + 1..]) else { break };
        tag = &tag[at + length + 2..];
    }
    false
}

/// Whether the entities in `text` could expand past [`MAX_BYTES`].
///
/// Entities cannot simply be refused, since Illustrator names its styles with them. But none of those holds
/// another entity or any markup, so one that does counts as endless.
fn expands_too_far(text: &str) -> bool {
    let values = text.split("<!ENTITY").skip(1).filter_map(|entity| {
        let start = entity.find(['"', '\''])?;
        entity[start + 1..].split(&entity[start..=start]).next()
    });
    let references = |text: &str| text.matches('&').count() - text.matches("&#").count();
    let size =
        |value: &str| if references(value) > 0 || value.contains('<') { usize::MAX } else { value.len() };
    values.map(size).max().unwrap_or(0).saturating_mul(references(text)) as u64 > MAX_BYTES
}

/// Whether this is a text node with more than white space.
pub fn has_words(node: Node) -> bool {
    node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())
}

/// The name of an SVG element. Other nodes, and a drawing program's own elements, have none.
pub fn name<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let tag = node.tag_name();
    (node.is_element() && tag.namespace().is_none_or(|space| space == NAMESPACE)).then(|| tag.name())
}

/// An attribute of SVG's own, or else the XLink one that it has replaced. An editor's own is not meant.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let plain =
        node.attributes().find(|attribute| attribute.name() == name && attribute.namespace().is_none());
    plain.map(|attribute| attribute.value()).or_else(|| node.attribute((XLINK, name)))
}

/// Reads a length in SVG user units. Of a list of lengths, it reads the first.
pub fn length(text: &str) -> Option<f64> {
    let Length { number, unit } = svgtypes::LengthListParser::from(text).next()?.ok()?;
    let physical = match unit {
        LengthUnit::None | LengthUnit::Px => return Some(number),
        LengthUnit::Mm => Mm(number),
        LengthUnit::Cm => Mm(number * 10.0),
        LengthUnit::In => Mm::inches(number),
        LengthUnit::Pt => Mm::pt(number),
        LengthUnit::Pc => Mm::pt(number * 12.0),
        _ => return None,
    };
    Some(physical / PIXEL)
}

pub fn view_box(node: Node) -> Option<svgtypes::ViewBox> {
    node.attribute("viewBox")?.parse().ok()
}

/// Reads a transform. One that cannot be read does nothing.
pub fn transform(text: &str) -> Transform {
    text.parse().map_or(Transform::IDENTITY, |svgtypes::Transform { a, b, c, d, e, f }| {
        Transform::new([a, b, c, d, e, f])
    })
}
