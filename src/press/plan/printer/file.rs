//! Reads a printer file, which holds a saved calibration.

use std::ops::RangeInclusive;
use std::path::Path;

use super::{Correction, Printer};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::geometry::{Insets, Mm, Size, parse_lengths};
use crate::press::job::paper::parse_paper;
use crate::press::plan::Method;
use crate::toml_file::{Entry, Schema};
use crate::world::World;

pub(super) const SCHEMA: Schema = Schema {
    keys: &["format", "paper", "method", "flip", "order", "margins", "offset", "rotation", "scale"],
    lists: &[],
};

// A number outside these ranges is a typing mistake, not a fault of a printer.
const MARGINS: RangeInclusive<f64> = 0.0..=50.0;
pub(super) const OFFSETS: RangeInclusive<f64> = -20.0..=20.0;
pub(super) const ROTATIONS: RangeInclusive<f64> = -5.0..=5.0;
pub(super) const SCALES: RangeInclusive<f64> = 0.9..=1.1;

impl Printer {
    pub fn load(world: &dyn World, path: &Path) -> Result<Self> {
        Self::parse(world.text(path)?)
    }

    pub fn parse(source: Source) -> Result<Self> {
        SCHEMA.read(source, |file| {
            if file.all.is_empty() {
                return Err(Diagnostic::new("this printer file is empty")
                    .in_file(&file.source.path)
                    .hint("`trikit calibrate --save FILE` writes one"));
            }
            let margins = file.read("margins", |entry| {
                exactly(entry, repeated_if_single(lengths(entry), 4), MARGINS, "[7, 7, 12.7, 7]")
            })?;
            let offset =
                file.read("offset", |entry| exactly(entry, lengths(entry), OFFSETS, "[1.5, -0.25]"))?;
            let rotation = file.read("rotation", |entry| exactly(entry, numbers(entry), ROTATIONS, "0.2"))?;
            let scale = file.read("scale", |entry| {
                exactly(entry, repeated_if_single(numbers(entry), 2), SCALES, "[1.0, 0.995]")
            })?;
            Ok(Self {
                paper: file.read("paper", paper)?,
                method: file.read("method", method)?,
                flip: file.read("flip", |entry| entry.choice("flip"))?,
                order: file.read("order", |entry| entry.choice("order"))?,
                margins: margins.map(Insets::from),
                correction: Correction {
                    back_offset: offset.unwrap_or([0.0; 2]).map(Mm),
                    back_rotation: rotation.map_or(0.0, |[degrees]| degrees),
                    stretch: scale.unwrap_or([1.0; 2]).map(f64::recip),
                },
            })
        })
    }
}

/// Reads a paper's name or its size, and returns it upright.
fn paper(entry: Entry) -> Result<Size> {
    if let Ok(text) = entry.text() {
        return parse_paper(text);
    }
    let size = entry.size()?;
    Ok(Size::new(size.shorter(), size.longer()))
}

fn method(entry: Entry) -> Result<Method> {
    let method: Method = entry.choice("method")?;
    match method.at_home() {
        Some(method) => Ok(method.into()),
        None => {
            Err(entry.needs("a method for your own printer").hint("use duplex, manual-duplex, glue or fold"))
        }
    }
}

/// Reads a number or a list of them. Returns none at all if any item is not a number.
fn numbers(entry: Entry) -> Vec<f64> {
    let numbers: Option<Vec<f64>> = entry.items().into_iter().map(Entry::number).collect();
    numbers.unwrap_or_default()
}

/// Reads lengths as millimetres, from a list or from one text such as `"1cm, 2cm"`. Returns none at all if
/// any item is not a length.
fn lengths(entry: Entry) -> Vec<f64> {
    // Within a list, a comma can only be a decimal mark.
    let separators: &[char] = if entry.text().is_ok() { &[','] } else { &[] };
    let mut millimetres = Vec::new();
    for item in entry.items() {
        let lengths = match item.text() {
            Ok(text) => parse_lengths(text, separators).ok(),
            Err(_) => item.number().map(|number| vec![Mm(number)]),
        };
        let Some(lengths) = lengths else { return Vec::new() };
        millimetres.extend(lengths.iter().map(|length| length.0));
    }
    millimetres
}

/// Lets a single number stand for all `count` of them.
fn repeated_if_single(numbers: Vec<f64>, count: usize) -> Vec<f64> {
    if numbers.len() == 1 { numbers.repeat(count) } else { numbers }
}

/// Checks that an entry gave exactly `N` numbers, all within `range`. The hint of an error shows `example`.
fn exactly<const N: usize>(
    entry: Entry,
    numbers: Vec<f64>,
    range: RangeInclusive<f64>,
    example: &str,
) -> Result<[f64; N]> {
    let key = entry.key;
    let hint = format!("for example, {key} = {example}");
    let Ok(numbers) = <[f64; N]>::try_from(numbers) else {
        let wanted = if N == 1 { "a number".into() } else { format!("a list of {N} numbers") };
        return Err(Diagnostic::new(format!("`{key}` must be {wanted}")).hint(hint));
    };
    if let Some(number) = numbers.iter().find(|number| !range.contains(number)) {
        let (least, most) = range.into_inner();
        let message = format!("`{key}` must lie between {least} and {most}, and {number} does not");
        return Err(Diagnostic::new(message).hint(hint));
    }
    Ok(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::press::plan::{BackOrder, Flip};

    fn parse(text: &str) -> Result<Printer> {
        Printer::parse(Source { path: "printer.toml".into(), text: text.into() })
    }

    #[test]
    fn a_written_file_reads_back() {
        let printer = Printer {
            paper: Some(Size::mm(215.9, 279.4)),
            method: Some(Method::ManualDuplex),
            flip: Some(Flip::Short),
            order: Some(BackOrder::Reversed),
            margins: Some([4.0, 5.0, 12.7, 6.0].into()),
            correction: Correction {
                back_offset: [Mm(1.25), Mm(-3.0)],
                back_rotation: -0.25,
                stretch: [1.0, 0.98_f64.recip()],
            },
        };
        assert_eq!(parse(&printer.saved_over(None).unwrap().text).unwrap(), printer);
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
