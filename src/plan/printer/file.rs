//! The printer file.

use std::ops::{Range, RangeInclusive};
use std::path::Path;

use clap::ValueEnum;
use toml::{Spanned, Value};

use super::{Correction, Printer};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::geometry::{Insets, Mm, parse_lengths};
use crate::plan::choice_name;
use crate::text::{Source, read_text};

const FORMAT: i64 = 1;
const KEYS: [&str; 7] = ["format", "flip", "order", "margins", "offset", "rotation", "scale"];

/// Beyond these, a number is a slip of the pen rather than a printer.
const MARGINS: RangeInclusive<f64> = 0.0..=50.0;
pub(super) const OFFSETS: RangeInclusive<f64> = -20.0..=20.0;
pub(super) const ROTATIONS: RangeInclusive<f64> = -5.0..=5.0;
pub(super) const SCALES: RangeInclusive<f64> = 0.9..=1.1;

impl Printer {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?)
    }

    pub fn parse(source: &Source) -> Result<Self> {
        let table: std::collections::BTreeMap<Spanned<String>, Spanned<Value>> = source.parse_toml()?;
        let entry = |key: &'static str| {
            let (_, value) = table.iter().find(|(name, _)| name.get_ref().eq_ignore_ascii_case(key))?;
            Some(Entry { source, key, span: value.span(), value: value.get_ref() })
        };
        // A newer file is told as such before its keys are called unknown.
        entry("format").map(|format| format.format()).transpose()?;
        if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.get_ref().to_lowercase().as_str())) {
            let place = Place::of(&source.text, key.span());
            return Err(Diagnostic::unknown("key", key.get_ref(), KEYS).in_file(&source.path).at(place));
        }
        if table.is_empty() {
            return Err(Diagnostic::new("this printer file is empty")
                .in_file(&source.path)
                .hint("`trikit calibrate --save FILE` writes one"));
        }
        let margins = entry("margins").map(|entry| entry.numbers(MARGINS, "[7, 7, 12.7, 7]")).transpose()?;
        let offset = entry("offset").map_or(Ok([0.0; 2]), |entry| entry.numbers(OFFSETS, "[1.5, -0.25]"))?;
        let [rotation] = entry("rotation").map_or(Ok([0.0]), |entry| entry.numbers(ROTATIONS, "0.2"))?;
        let scale = entry("scale").map_or(Ok([1.0; 2]), |entry| entry.numbers(SCALES, "[1.0, 0.995]"))?;
        Ok(Self {
            flip: entry("flip").map(|entry| entry.choice()).transpose()?,
            order: entry("order").map(|entry| entry.choice()).transpose()?,
            margins: margins.map(Insets::from),
            correction: Correction {
                back_offset: offset.map(Mm),
                back_rotation: rotation,
                stretch: scale.map(f64::recip),
            },
        })
    }

    pub fn to_toml(self) -> String {
        fn list<const N: usize>(numbers: [f64; N], decimals: i32) -> String {
            let unit = 10_f64.powi(decimals);
            numbers.map(|number| format!("{:?}", (number * unit).round() / unit + 0.0)).join(", ")
        }
        let Correction { back_offset, back_rotation, stretch } = self.correction;
        let entries = [
            (
                "The edge that the sheet turns over on.",
                "flip",
                self.flip.map(|flip| format!("{:?}", choice_name(&flip))),
            ),
            (
                "The order in which a reloaded stack takes its backs.",
                "order",
                self.order.map(|order| format!("{:?}", choice_name(&order))),
            ),
            (
                "Millimetres left unprinted: top, right, bottom, left.",
                "margins",
                self.margins.map(|margins| format!("[{}]", list(margins.into(), 2))),
            ),
            (
                "Moves the backs, in millimetres: right and down, as seen on the back page.",
                "offset",
                Some(format!("[{}]", list(back_offset.map(|length| length.0), 3))),
            ),
            (
                "Turns the backs about the centre of the page, in degrees clockwise.",
                "rotation",
                Some(list([back_rotation], 4)),
            ),
            (
                "The length printed for each length asked for: across and down the page.",
                "scale",
                Some(format!("[{}]", list(stretch.map(f64::recip), 5))),
            ),
        ];
        let written = entries
            .into_iter()
            .filter_map(|(comment, key, value)| Some(format!("\n# {comment}\n{key} = {}\n", value?)));
        format!("# A printer's calibration, for `trikit build --printer FILE`.\nformat = {FORMAT}\n")
            + &written.collect::<String>()
    }
}

struct Entry<'a> {
    source: &'a Source,
    key: &'static str,
    span: Range<usize>,
    value: &'a Value,
}

impl Entry<'_> {
    fn error(&self, message: String) -> Diagnostic {
        self.source.error(self.span.clone(), message)
    }

    fn format(&self) -> Result<()> {
        match self.value.as_integer() {
            Some(FORMAT) => Ok(()),
            Some(newer) if newer > FORMAT => Err(self
                .error(format!("this printer file has format {newer}, which needs a newer trikit"))
                .hint("update trikit, or calibrate again with this one")),
            _ => Err(self.error("unknown format".into()).hint(format!("write format = {FORMAT}"))),
        }
    }

    fn choice<T: ValueEnum>(&self) -> Result<T> {
        let text = self.value.as_str().map_or_else(|| self.value.to_string(), |text| text.trim().to_owned());
        T::from_str(&text, true).map_err(|_| {
            let names: Vec<String> = T::value_variants().iter().map(choice_name).collect();
            Diagnostic::unknown(self.key, &text, names.iter().map(String::as_str))
                .in_file(&self.source.path)
                .at(Place::of(&self.source.text, self.span.clone()))
        })
    }

    /// Lengths may carry units. One number stands for all, except in an offset.
    fn numbers<const N: usize>(&self, range: RangeInclusive<f64>, example: &str) -> Result<[f64; N]> {
        let hint = format!("for example, {} = {example}", self.key);
        let is_length = matches!(self.key, "margins" | "offset");
        let read = |value: &Value| match value {
            Value::Integer(number) => Some(vec![*number as f64]),
            Value::Float(number) => Some(vec![*number]),
            Value::String(text) if is_length => {
                let separators: &[char] = if self.value.is_array() { &[] } else { &[','] };
                Some(parse_lengths(text, separators).ok()?.into_iter().map(|length| length.0).collect())
            }
            _ => None,
        };
        let values = self.value.as_array().map_or(std::slice::from_ref(self.value), Vec::as_slice);
        let numbers = values.iter().map(read).collect::<Option<Vec<_>>>().unwrap_or_default().concat();
        let numbers: [f64; N] = match numbers[..] {
            [all] if self.key != "offset" => [all; N],
            _ => numbers.try_into().map_err(|_| {
                let wanted = if N == 1 { "a number".into() } else { format!("a list of {N} numbers") };
                self.error(format!("`{}` must be {wanted}", self.key)).hint(&hint)
            })?,
        };
        match numbers.iter().find(|number| !range.contains(number)) {
            None => Ok(numbers),
            Some(number) => {
                let (key, least, most) = (self.key, range.start(), range.end());
                let message = format!("`{key}` must lie between {least} and {most}, and {number} does not");
                Err(self.error(message).hint(hint))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::{BackOrder, Flip};

    fn parse(text: &str) -> Result<Printer> {
        Printer::parse(&Source { path: "printer.toml".into(), text: text.into() })
    }

    #[test]
    fn a_written_file_reads_back() {
        let printer = Printer {
            flip: Some(Flip::Short),
            order: Some(BackOrder::Reversed),
            margins: Some([4.0, 5.0, 12.7, 6.0].into()),
            correction: Correction {
                back_offset: [Mm(1.25), Mm(-3.0)],
                back_rotation: -0.25,
                stretch: [1.0, 0.98_f64.recip()],
            },
        };
        assert_eq!(parse(&printer.to_toml()).unwrap(), printer);
    }

    #[test]
    fn values_read_as_people_type_them() {
        let clean = parse("flip = 'short'\nmargins = [5.0, 5.0, 5.0, 5.0]\noffset = [10.0, -2.0]").unwrap();
        assert_eq!(parse("Flip = 'Short'\nmargins = 5\noffset = ['1cm', -2]").unwrap(), clean);
        assert_eq!(parse("flip = 'short'\nmargins = '0.5cm'\noffset = '10,-2'").unwrap(), clean);
    }

    #[test]
    fn each_fault_is_named_with_its_line() {
        for (line, cause) in [
            ("ofset = [1, 1]", "did you mean `offset`"),
            ("format = 2\nskew = 1", "needs a newer trikit"),
            ("format = 'one'", "unknown format"),
            ("flip = 'lnog'", "did you mean `long`"),
            ("offset = 1", "a list of 2 numbers"),
            ("offset = [1, nan]", "between -20 and 20"),
            ("margins = [7, 7, -1, 7]", "between 0 and 50"),
            ("scale = [97, 100]", "between 0.9 and 1.1"),
            ("scale = 0", "between 0.9 and 1.1"),
            ("rotation = 'a bit'", "must be a number"),
            ("offset = [1,", ""),
        ] {
            let message = parse(&format!("# mine\n{line}")).unwrap_err().to_string();
            assert!(message.starts_with("printer.toml:2:") && message.contains(cause), "{message}");
        }
        assert!(parse("").unwrap_err().message.contains("empty"));
    }
}
