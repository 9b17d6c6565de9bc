//! Reads the values of attributes and properties, and writes each in a form that usvg reads in full.

use std::borrow::Cow;

use color::{ColorSpaceTag, Rgba8, Srgb};
use svgtypes::{FilterValue, FilterValueListParser, LengthListParser, LengthUnit, NumberListParser};

use super::css;

/// The sizes that Inkscape gives to these words, in pixels.
const FONT_SIZES: [(&str, &str); 7] = [
    ("xx-small", "6"),
    ("x-small", "8"),
    ("small", "10"),
    ("medium", "12"),
    ("large", "14"),
    ("x-large", "18"),
    ("xx-large", "24"),
];

/// What an attribute or a property may hold. A text lists the words that it may hold, or hold instead.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Any,
    Words(&'static str),
    SomeOf(&'static str),
    Number,
    Numbers,
    /// A number or a percentage.
    Fraction,
    Length(&'static str),
    Lengths(&'static str),
    /// A length that is not negative.
    Size(&'static str),
    Angle,
    Color,
    Paint,
    Link,
    Filter,
    FilterInput,
    Transform,
    Origin,
    ViewBox,
    AspectRatio,
    Families,
    FontSize,
    FontWeight,
}

impl Value {
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        let words = match self {
            Self::Words(words) | Self::SomeOf(words) => words,
            Self::Length(words) | Self::Lengths(words) | Self::Size(words) => words,
            Self::Angle => "auto auto-start-reverse",
            Self::Color => "currentColor",
            Self::Paint => "none currentColor context-fill context-stroke",
            Self::Link | Self::Filter => "none",
            Self::FontSize => "smaller larger",
            Self::FontWeight => "normal bold bolder lighter",
            _ => "",
        };
        words.split_whitespace()
    }

    /// What to write, for a hint.
    pub fn expected(self) -> String {
        let example = match self {
            Self::Words(_) | Self::SomeOf(_) => {
                return self.words().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(" or ");
            }
            Self::Color | Self::Paint => "a colour such as #1F6F8B",
            Self::Number | Self::Numbers | Self::Fraction | Self::Angle | Self::FontWeight => "plain numbers",
            Self::Length(_) | Self::Lengths(_) | Self::Origin => "a length in px, mm, cm, in, pt, em or %",
            Self::Size(_) | Self::FontSize => "a length that is not negative, in px, mm, cm, in, pt, em or %",
            Self::Link => "a reference such as url(#id)",
            Self::Filter => "a reference such as url(#id), or a function such as blur(2px)",
            Self::FilterInput => "SourceGraphic, and blend with the object's blend mode",
            Self::Transform => "a transform such as rotate(15 30 40)",
            Self::ViewBox => "four numbers, of which the last two are above 0",
            Self::AspectRatio => "`none`, or an alignment such as `xMidYMid slice`",
            Self::Any | Self::Families => "its value in quotes",
        };
        example.into()
    }

    /// Returns `None` for a value that trikit cannot draw.
    pub fn read(self, text: &str) -> Option<Cow<'_, str>> {
        if let Some(word) = self.words().find(|word| word.eq_ignore_ascii_case(text)) {
            return Some(word.into());
        }
        let length = || text.parse::<svgtypes::Length>().ok();
        let is_sound = match self {
            Self::Any => true,
            Self::Words(_) => false,
            Self::SomeOf(_) => text.split_whitespace().all(|word| self.words().any(|known| known == word)),
            Self::Number => text.parse::<svgtypes::Number>().is_ok(),
            Self::Numbers => NumberListParser::from(text).all(|number| number.is_ok()),
            Self::Fraction => matches!(length()?.unit, LengthUnit::None | LengthUnit::Percent),
            Self::Length(_) => length().is_some(),
            Self::Lengths(_) => LengthListParser::from(text).all(|length| length.is_ok()),
            Self::Size(_) => length()?.number >= 0.0,
            Self::Angle => text.parse::<svgtypes::Angle>().is_ok(),
            Self::Link => link(text)?.1.is_empty(),
            Self::FilterInput => {
                !["BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint"].contains(&text)
            }
            Self::Origin => text.parse::<svgtypes::TransformOrigin>().is_ok(),
            Self::ViewBox => text.parse::<svgtypes::ViewBox>().is_ok(),
            Self::AspectRatio => text.parse::<svgtypes::AspectRatio>().is_ok(),
            Self::Color => return color(text),
            Self::Paint => match link(text) {
                Some((_, fallback)) => {
                    fallback.is_empty() || link(fallback).is_none() && self.read(fallback).is_some()
                }
                None => return color(text),
            },
            Self::Filter => css::split(text, b' ').all(|step| {
                let is_sound = |function| match function {
                    Ok(FilterValue::Blur(radius)) => radius.unit != LengthUnit::None || radius.number == 0.0,
                    function => function.is_ok(),
                };
                link(step).is_some() || FilterValueListParser::from(step).all(is_sound)
            }),
            Self::Transform => return transform(text),
            Self::Families => return families(text),
            Self::FontSize => match FONT_SIZES.iter().find(|(word, _)| *word == text) {
                Some((_, size)) => return Some((*size).into()),
                None => length()?.number >= 0.0,
            },
            // usvg knows only whole hundreds.
            Self::FontWeight => {
                let weight = text.parse::<u16>().ok().filter(|weight| (1..=1000).contains(weight))?;
                return Some((((weight + 49) / 100).clamp(1, 9) * 100).to_string().into());
            }
        };
        is_sound.then_some(text.into())
    }
}

/// Splits `url(#id) red` into `#id` and `red`.
pub fn link(text: &str) -> Option<(&str, &str)> {
    let (target, rest) = css::bracketed(text.strip_prefix("url").filter(|rest| rest.starts_with('('))?)?;
    Some((target.trim().trim_matches(['"', '\'']), rest.trim()))
}

fn color(text: &str) -> Option<Cow<'_, str>> {
    // An editor shows the sRGB colour that stands before the inks.
    let shown = ["icc-color(", "device-cmyk("].iter().find_map(|inks| text.split_once(inks));
    let text = shown.map_or(text, |(shown, _)| shown.trim());
    // With commas, either all three channels are percentages or none is.
    let percentages = text.split(',').take(3).filter(|channel| channel.contains('%')).count();
    if text.starts_with("rgb") && text.contains(',') && percentages % 3 != 0 {
        return None;
    }
    if text.parse::<svgtypes::Color>().is_ok() {
        return Some(text.into());
    }
    let Rgba8 { r, g, b, a } = color::parse_color(text).ok()?.to_alpha_color::<Srgb>().to_rgba8();
    Some(format!("#{r:02x}{g:02x}{b:02x}{a:02x}").into())
}

/// Whether `later` only repeats the numbers of `earlier` as Display P3. Figma writes every colour so, and
/// the sRGB one is what its colour picker shows.
pub fn is_repeated_as_p3(earlier: &str, later: &str) -> bool {
    let is_same = |(first, second): (&f32, f32)| (first - second).abs() < 0.5 / 255.0;
    later.starts_with("color(")
        && color::parse_color(earlier).ok().zip(color::parse_color(later).ok()).is_some_and(|(srgb, p3)| {
            p3.cs == ColorSpaceTag::DisplayP3 && srgb.components.iter().zip(p3.components).all(is_same)
        })
}

fn transform(text: &str) -> Option<Cow<'_, str>> {
    if text.parse::<svgtypes::Transform>().is_ok() {
        return Some(text.into());
    }
    // CSS names the units that SVG takes for granted.
    let bare = text.replace("px", "").replace("deg", "").replace("none", "");
    bare.parse::<svgtypes::Transform>().is_ok().then_some(bare.into())
}

/// Editors leave a name such as `Exo 2` without the quotes that it needs.
fn families(text: &str) -> Option<Cow<'_, str>> {
    if svgtypes::parse_font_families(text).is_ok() {
        return Some(text.into());
    }
    let quoted = |name: &str| match svgtypes::parse_font_families(name) {
        Ok(_) => name.to_owned(),
        Err(_) => format!("\"{name}\""),
    };
    let list = text.split(',').map(str::trim).map(quoted).collect::<Vec<_>>().join(",");
    svgtypes::parse_font_families(&list).is_ok().then_some(list.into())
}
