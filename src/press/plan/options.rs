//! Holds what the user asks of a build, before anything is decided, and refuses values that are out of range.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use super::printer::Printer;
use super::{BackOrder, Copies, CutMarks, Cutter, Flip, Method};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Size, Units};
use crate::press::job::CardId;
use crate::press::job::paper::usual_units;
use crate::world::World;

/// Each field is the flag of its name, as `docs/commands.md` describes it.
/// Whatever is `None` comes from the printer file, the vendor, the job or the defaults.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The pieces to build. If it is empty, the default pieces are built.
    pub pieces: Vec<PieceName>,
    pub paper: Option<Size>,
    pub method: Option<Method>,
    pub card_size: Option<Size>,
    pub cell_size: Option<Mm>,
    pub bleed: Option<Mm>,
    pub decks: Option<DeckList>,
    pub stock_thickness: Option<Mm>,
    pub copies: Copies,
    pub mark_copies: bool,
    pub mono: bool,
    pub units: Option<Units>,
    pub dpi: Option<u32>,

    pub margin: Option<Insets>,
    pub flip: Option<Flip>,
    pub back_order: Option<BackOrder>,
    pub gap: Option<Mm>,
    pub cut_marks: Option<CutMarks>,
    pub cutter: Option<Cutter>,
    pub corner: Option<Mm>,
    pub back_offset: Option<[Mm; 2]>,
    pub printer: Option<PathBuf>,

    pub vendor: Option<PathBuf>,
    pub sheet: Option<Size>,
    /// An address that ends with a slash.
    pub base_url: Option<String>,
    pub icc: Option<PathBuf>,
    pub crop_marks: bool,
    pub forms: bool,

    /// What the printer file held at an earlier build. It stands in for the file.
    pub calibration: Option<Printer>,
    /// The cards that `trikit reprint` prints, in place of whole sets.
    pub picks: Option<Picks>,
}

/// How many of each card to print, by its number in the manifest.
pub type Picks = BTreeMap<CardId, usize>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PieceName {
    One(String),
    /// The default pieces, and those that the job builds with them when asked for all.
    All,
}

impl Options {
    /// Whether the flags ask for a shop, or `None` if no flag says who prints.
    pub fn asks_for_shop(&self) -> Option<bool> {
        if let Some(method) = self.method {
            Some(method == Method::Shop)
        } else if self.vendor.is_some() || self.sheet.is_some() {
            Some(true)
        } else {
            self.cutter.map(|_| false)
        }
    }

    pub(super) fn printer(&self, world: &dyn World) -> Result<Option<Printer>> {
        let load = |path: &PathBuf| self.calibration.map_or_else(|| Printer::load(world, path), Ok);
        self.printer.as_ref().map(load).transpose()
    }

    /// The units to give lengths in. The wording needs them before there is a plan, so an error in the
    /// printer file is ignored here and reported by the plan.
    pub fn units(&self, world: &dyn World) -> Units {
        let calibrated = || self.printer(world).ok()??.paper;
        self.units.or_else(|| self.paper.or_else(calibrated).map(usual_units)).unwrap_or_default()
    }
}

/// The numbers of `--decks`, sorted and each once. The job may not have them all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DeckList(pub Vec<u8>);

impl std::str::FromStr for DeckList {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let range = |part: &str| {
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            let first: u8 = first.trim().parse().ok()?;
            let last: u8 = last.trim().parse().ok()?;
            (first <= last).then_some(first..=last)
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        let ranges = ranges.ok_or_else(|| {
            Diagnostic::new(format!("`{text}` is not a list of decks")).hint("write it as 2, 1,3 or 2-4")
        })?;
        let decks: std::collections::BTreeSet<u8> = ranges.into_iter().flatten().collect();
        Ok(Self(decks.into_iter().collect()))
    }
}

/// Refuses a length outside `range`. In the hint, `suffix` follows the limit, as in "20 mm a side".
pub(super) fn limited_length(
    flag: &str,
    value: Mm,
    range: [Mm; 2],
    units: Units,
    suffix: &str,
) -> Result<Mm> {
    // A limit in inches is rounded inwards, so that the number in the hint works when it is typed.
    let inwards = |round: fn(f64) -> f64, limit: Mm| {
        units.of(units.pick(limit, Mm::inches(round(limit.to_inches() * 100.0) / 100.0))) + suffix
    };
    limited(flag, value, range, [inwards(f64::ceil, range[0]), inwards(f64::floor, range[1])])
}

/// Refuses a flag's value outside `least..=most`. The last argument is how the hint writes those two limits.
pub(super) fn limited<T: PartialOrd>(
    flag: &str,
    value: T,
    [least, most]: [T; 2],
    [smallest, largest]: [impl fmt::Display; 2],
) -> Result<T> {
    if value < least {
        let hint = format!("the smallest that works is {smallest}");
        return Err(Diagnostic::new(format!("{flag} is too small")).hint(hint));
    }
    if value > most {
        let hint = format!("the largest that works is {largest}");
        return Err(Diagnostic::new(format!("{flag} is too large")).hint(hint));
    }
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decks_are_listed_singly_or_in_ranges() {
        assert_eq!("3, 1,2-4".parse::<DeckList>().unwrap().0, [1, 2, 3, 4]);
        for text in ["", "a", "3-1", "-1", "1,,2", "999"] {
            assert!(text.parse::<DeckList>().is_err(), "{text}");
        }
    }
}
