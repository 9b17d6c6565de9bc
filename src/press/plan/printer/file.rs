//! The printer file.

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

/// Beyond these, a number is a slip of the pen rather than a printer.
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
            let margins = file.read("margins", |entry| numbers(entry, MARGINS, "[7, 7, 12.7, 7]"))?;
            let offset = file.read("offset", |entry| numbers(entry, OFFSETS, "[1.5, -0.25]"))?;
            let rotation = file.read("rotation", |entry| numbers(entry, ROTATIONS, "0.2"))?;
            let scale = file.read("scale", |entry| numbers(entry, SCALES, "[1.0, 0.995]"))?;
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

fn paper(entry: Entry) -> Result<Size> {
    entry
        .text()
        .map_or_else(|_| entry.size().map(|size| Size::new(size.shorter(), size.longer())), parse_paper)
}

fn method(entry: Entry) -> Result<Method> {
    let method: Method = entry.choice("method")?;
    let for_a_shop =
        || entry.needs("a method for your own printer").hint("use duplex, manual-duplex, glue or fold");
    method.at_home().map(Method::from).ok_or_else(for_a_shop)
}

/// Lengths may carry units. One number stands for all, except in an offset.
fn numbers<const N: usize>(entry: Entry, range: RangeInclusive<f64>, example: &str) -> Result<[f64; N]> {
    let key = entry.key;
    let items = entry.items();
    let hint = format!("for example, {key} = {example}");
    let read = |item: &Entry| match item.text() {
        Ok(text) if matches!(key, "margins" | "offset") => {
            let separators: &[char] = if entry.text().is_ok() { &[','] } else { &[] };
            Some(parse_lengths(text, separators).ok()?.into_iter().map(|length| length.0).collect())
        }
        _ => Some(vec![item.number()?]),
    };
    let numbers = items.iter().map(read).collect::<Option<Vec<_>>>().unwrap_or_default().concat();
    let numbers: [f64; N] = match numbers[..] {
        [all] if key != "offset" => [all; N],
        _ => numbers.try_into().map_err(|_| {
            let wanted = if N == 1 { "a number".into() } else { format!("a list of {N} numbers") };
            Diagnostic::new(format!("`{key}` must be {wanted}")).hint(&hint)
        })?,
    };
    match numbers.iter().find(|number| !range.contains(number)) {
        None => Ok(numbers),
        Some(number) => {
            let (least, most) = range.into_inner();
            let message = format!("`{key}` must lie between {least} and {most}, and {number} does not");
            Err(Diagnostic::new(message).hint(hint))
        }
    }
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
