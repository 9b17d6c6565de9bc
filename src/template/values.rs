//! Holds what is filled into an attribute to what that attribute can take. usvg would pass over it in silence.

use minijinja::{Error, Value};

use super::jinja::refusal;
use super::record::Slot;
use super::style::is_property;
use crate::diagnostic::quoted;
use crate::geometry::{Path, Rect, Transform};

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
/// What the name of a picture is checked as.
pub const PICTURE: &str = "picture";
/// What a piece of a declaration in a `style` is checked as.
pub const STYLE: &str = "style";

/// The value to write. An empty one stays empty.
pub fn checked(name: &str, value: &str) -> Result<String, Error> {
    let value = value.trim();
    let refuse = |what: &str, hint| Err(refusal(format!("{} is not {what}", quoted(value)), hint));
    let length = value.parse::<svgtypes::Length>().ok().filter(|length| length.number.abs() < 1e7);
    let is_hex = matches!(value.len(), 3 | 6) && value.bytes().all(|digit| digit.is_ascii_hexdigit());
    match name {
        _ if value.is_empty() => Ok(String::new()),
        PICTURE if value.starts_with("data:") => Ok(value.to_owned()),
        PICTURE => Ok(value.replace('%', "%25").replace('#', "%23")),
        _ if COLORS.contains(&name) && value.len() == 6 && is_hex => Ok(format!("#{value}")),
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

/// Path data for a slot's drawing, as large as fits the rectangle and in its middle.
pub fn fitted(slot: Value, x: f64, y: f64, width: f64, height: f64) -> Result<String, Error> {
    let missing = || {
        refusal("this face cannot have that slot: a back must not betray its front", "remove the rectangle")
    };
    let slot = slot.downcast_object_ref::<Slot>().ok_or_else(missing)?;
    let room = Rect::mm(x, y, width, height);
    let placing = room.centre().translation()
        * Transform::scale(slot.bounds.size().scale_to_fit(room.size()))
        * slot.bounds.centre().translation().inverse();
    Ok(path_data(&(placing * &slot.outline)))
}

pub fn path_data(path: &Path) -> String {
    path.to_svg()
}
