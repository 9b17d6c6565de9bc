//! Reads one value of a file as the type that its key needs, such as a length or a colour.

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::DeValue;
use unicode_normalization::UnicodeNormalization;

use super::BACKSLASH_HINT;
use crate::diagnostic::{Diagnostic, NOT_IN_XML, Result, quoted};
use crate::frame::{Cmyk, Rgb};
use crate::geometry::{Mm, Size, parse_small_length};

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The full key, such as `ground.color`.
    pub key: &'static str,
    pub value: &'a Spanned<DeValue<'a>>,
}

/// An error that keeps the names of an enum's variants, since serde hands them only to an error.
#[derive(Debug)]
struct Variants(&'static [&'static str]);

impl serde::de::Error for Variants {
    fn custom<T>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}

impl std::fmt::Display for Variants {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.join(", "))
    }
}

impl std::error::Error for Variants {}

impl<'a> Entry<'a> {
    pub fn span(self) -> std::ops::Range<usize> {
        self.value.span()
    }

    /// An error that says what kind of value the key needs.
    pub fn needs(self, what: &str) -> Diagnostic {
        Diagnostic::new(format!("`{}` needs {what}", self.key))
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.needs("text in quotes"))
    }

    /// The name of a file or a folder. Between double quotes, the `\b` of `art\back.jpg` is a backspace.
    pub fn path(self) -> Result<&'a str> {
        match self.text()? {
            path if path.trim().is_empty() => {
                Err(self.needs("a name").hint("leave the key out to keep the default"))
            }
            path if path.contains(|c: char| c.is_ascii_control()) => {
                let message = format!("`{}` has a backslash that TOML reads as a control code", self.key);
                Err(Diagnostic::new(message).hint(BACKSLASH_HINT))
            }
            path => Ok(path),
        }
    }

    /// `true` or `false`, with or without quotes.
    pub fn switch(self) -> Result<bool> {
        let quoted = || self.text().ok()?.trim().to_lowercase().parse().ok();
        self.value.get_ref().as_bool().or_else(quoted).ok_or_else(|| self.needs("true or false"))
    }

    /// The items of a list. A lone value is a list of one.
    pub fn items(self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            None => vec![self],
        }
    }

    /// A number, with or without quotes.
    pub fn number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            other => other.as_str()?.trim().parse().ok(),
        }
    }

    pub fn whole_number(self, range: std::ops::RangeInclusive<usize>) -> Result<usize> {
        let whole = self.number().filter(|number| number.fract() == 0.0 && *number >= 0.0);
        let whole = whole.map(|number| number as usize).filter(|whole| range.contains(whole));
        whole.ok_or_else(|| self.needs(&format!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// Text to be printed on one line.
    pub fn label(self, longest: usize) -> Result<String> {
        let words = self.text()?.split(|c: char| c.is_control() || c == ' ').filter(|word| !word.is_empty());
        let label: String = words.collect::<Vec<_>>().join(" ").trim().nfc().collect();
        match label.chars().count() {
            0 => Err(self.needs("some text").hint("leave the key out to keep the default")),
            length if length > longest => {
                Err(self.needs(&format!("at most {longest} characters, not {length}")))
            }
            _ if label.contains(NOT_IN_XML) => Err(self.needs("text without U+FFFE and U+FFFF")),
            _ => Ok(label),
        }
    }

    /// One of an enum's names, in any letter case.
    pub fn choice<T: DeserializeOwned>(self, what: &str) -> Result<T> {
        let name = self.text()?.trim().to_lowercase();
        T::deserialize(name.as_str().into_deserializer())
            .map_err(|Variants(known)| unknown(what, &name, known))
    }

    /// A short length such as a bleed: text with a unit, or a number of millimetres.
    pub fn length(self) -> Result<Mm> {
        if let Some(number) = self.number().filter(|number| number.is_finite()) {
            return parse_small_length(&number.to_string());
        }
        let Ok(text) = self.text() else {
            return Err(Diagnostic::new(format!("`{}` is not a finite length", self.key))
                .hint("write a length as 3, \"3mm\" or \"0.125in\""));
        };
        parse_small_length(text)
    }

    pub fn size(self) -> Result<Size> {
        if !(1..=2).contains(&self.items().len()) {
            return Err(self.needs("one or two lengths, such as \"45mm\" or \"63x88\""));
        }
        let sides = self.items().into_iter().map(|side| match side.number() {
            Some(number) => Ok(number.to_string()),
            None => side.text().map(str::to_owned),
        });
        sides.collect::<Result<Vec<_>>>()?.join("x").parse()
    }

    pub fn rgb(self) -> Result<Rgb> {
        let rgb = match self.items().as_slice() {
            [hex] => hex.text().ok().and_then(Rgb::from_hex),
            _ => self.levels(255).map(Rgb),
        };
        rgb.ok_or_else(|| self.needs("a colour such as \"#A82800\" or [168, 40, 0]"))
    }

    pub fn cmyk(self) -> Result<Cmyk> {
        let inks = self.levels(100).map(Cmyk);
        let inks = inks.ok_or_else(|| self.needs("four whole percentages, such as [10, 92, 100, 22]"))?;
        if inks.total() > Cmyk::INK_LIMIT {
            let message = format!(
                "`{}` lays {}% of ink, over the limit of {}%",
                self.key,
                inks.total(),
                Cmyk::INK_LIMIT
            );
            return Err(Diagnostic::new(message).hint("use less of the first three inks, and more black"));
        }
        Ok(inks)
    }

    /// A list of `N` whole numbers up to `most`. Fractions are refused, since `0.5` could also mean 50%.
    fn levels<const N: usize>(self, most: usize) -> Option<[u8; N]> {
        let level = |item: Self| Some(item.whole_number(0..=most).ok()? as u8);
        self.items().into_iter().map(level).collect::<Option<Vec<u8>>>()?.try_into().ok()
    }
}

/// Like [`Diagnostic::unknown`], but cuts a long name short.
pub fn unknown(what: &str, name: &str, known: &[&str]) -> Diagnostic {
    Diagnostic::unknown(what, quoted(name).trim_matches('`'), known.iter().copied())
}
