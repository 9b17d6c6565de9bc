//! Checks that a value is valid for the attribute that it fills, since usvg silently ignores a bad one.

use minijinja::{Error, Value};

use super::jinja::refusal;
use super::record::Slot;
use super::style::is_property;
use crate::diagnostic::quoted;
use crate::geometry::{Rect, Transform};

const COLORS: [&str; 6] = ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];
const SIZES: [&str; 7] = ["width", "height", "r", "rx", "ry", "font-size", "stroke-width"];
const NUMBERS: [&str; 16] = [
    "x",
    "y",
    "cx",
    "cy",
    "x1",
    "y1",
    "x2",
    "y2",
    "offset",
    "opacity",
    "fill-opacity",
    "stroke-opacity",
    "stop-opacity",
    "flood-opacity",
    "stroke-dashoffset",
    "letter-spacing",
];
/// The name to give to [`checked`] for a picture's file.
pub const PICTURE: &str = "picture";
/// The name to give to [`checked`] for a placeholder that is only part of a declaration in a `style`.
pub const STYLE: &str = "style";

pub fn takes_number(name: &str) -> bool {
    SIZES.contains(&name) || NUMBERS.contains(&name)
}

/// Checks a value for the attribute or property `name`, and returns it as it must be written.
pub fn checked(name: &str, value: &str) -> Result<String, Error> {
    let value = value.trim();
    let refuse = |what: &str, hint| Err(refusal(format!("{} is not {what}", quoted(value)), hint));
    let length = value.parse::<svgtypes::Length>().ok().filter(|length| length.number.abs() < 1e7);
    let is_hex = value.len() == 6 && value.bytes().all(|digit| digit.is_ascii_hexdigit());
    match name {
        _ if value.is_empty() => Ok(String::new()),
        PICTURE if value.starts_with("data:") => Ok(value.to_owned()),
        PICTURE => Ok(as_href(value)),
        _ if COLORS.contains(&name) && is_hex => Ok(format!("#{value}")),
        _ if COLORS.contains(&name) && (svgtypes::Paint::from_str(value).is_err() || value.contains(';')) => {
            refuse("a colour", "write it as #1F6F8B, rgb(31, 111, 139) or a name such as teal")
        }
        _ if SIZES.contains(&name) && length.is_none_or(|length| length.number < 0.0) => refuse(
            &format!("a size, which `{name}` needs"),
            "write a number that is not negative, such as 12.5",
        ),
        _ if NUMBERS.contains(&name) && length.is_none() => {
            refuse(&format!("a number, which `{name}` needs"), "write it with a point, such as 12.5")
        }
        "transform" if value.parse::<svgtypes::Transform>().is_err() => {
            refuse("a transform", "write one such as rotate(15 30 40)")
        }
        "font-family" if !value.contains([',', ';', '\'', '"']) => Ok(format!("'{value}'")),
        _ if (name == STYLE || is_property(name)) && value.contains([';', '{', '}', '!']) => {
            refuse("one value of a style", "leave out any ; { } and !")
        }
        _ => Ok(value.to_owned()),
    }
}

/// The path data of a slot's drawing, scaled to fit the rectangle and centred in it.
pub fn fitted(slot: Value, x: f64, y: f64, width: f64, height: f64) -> Result<String, Error> {
    let missing = || {
        refusal("this face cannot have that slot: a back must not betray its front", "remove the rectangle")
    };
    let slot = slot.downcast_object_ref::<Slot>().ok_or_else(missing)?;
    let room = Rect::mm(x, y, width, height);
    let placing = room.centre().translation()
        * Transform::scale(slot.bounds.size().scale_to_fit(room.size()))
        * slot.bounds.centre().translation().inverse();
    Ok((placing * &slot.outline).to_svg())
}

/// Escapes the characters of a file's path that mean something else in an `href`.
pub fn as_href(path: &str) -> String {
    path.replace('%', "%25").replace('#', "%23")
}
