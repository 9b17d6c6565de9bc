//! Reads and names sizes of paper and margins, and defines the sheet that a job is printed on.

use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Rect, Size, Units, parse_lengths, refuse_likely_inches};

pub const A4: Size = Size::mm(210.0, 297.0);
pub const LETTER: Size = Size::mm(215.9, 279.4);
pub const LEGAL: Size = Size::mm(215.9, 355.6);
pub const TABLOID: Size = Size::mm(279.4, 431.8);
pub const DEFAULT_MARGINS: Insets = Insets::all(Mm(7.0));

const NAMED: [(&str, Size); 13] = [
    ("A4", A4),
    ("Letter", LETTER),
    ("Legal", LEGAL),
    ("A3", Size::mm(297.0, 420.0)),
    ("A2", Size::mm(420.0, 594.0)),
    ("A1", Size::mm(594.0, 841.0)),
    ("A0", Size::mm(841.0, 1189.0)),
    ("A5", Size::mm(148.0, 210.0)),
    ("A6", Size::mm(105.0, 148.0)),
    ("B4", Size::mm(250.0, 353.0)),
    ("B5", Size::mm(176.0, 250.0)),
    ("SRA3", Size::mm(320.0, 450.0)),
    ("Tabloid", TABLOID),
];

const SMALLEST_SIDE: Mm = Mm(70.0);
const LARGEST_SIDE: Mm = Mm(2000.0);
/// The least that margins may leave of each side.
const SMALLEST_PRINTABLE: Mm = Mm(50.0);

/// Reads a paper's name or `WxH`, and returns the size in portrait.
pub fn parse_paper(text: &str) -> Result<Size> {
    // A Russian keyboard types a Cyrillic letter that looks like the Latin `a`.
    let name = text.trim().to_lowercase().replace('а', "a");
    if let Some((_, size)) = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
        return Ok(*size);
    }
    if name.starts_with(char::is_alphabetic) || name.is_empty() {
        let names = NAMED.map(|(name, _)| name.to_lowercase());
        return Err(Diagnostic::unknown("paper", text, names.iter().map(String::as_str).chain(["WxH"])));
    }
    let size: Size = text.parse()?;
    Ok(Size::new(size.shorter(), size.longer()))
}

/// The name of a portrait size, such as `A4`, if it has one.
pub fn paper_name(paper: Size) -> Option<&'static str> {
    let close = |a: Mm, b: Mm| (a - b).abs() < Mm(0.01);
    let matches = |size: &Size| close(size.width, paper.width) && close(size.height, paper.height);
    NAMED.iter().find(|(_, size)| matches(size)).map(|(name, _)| *name)
}

/// The name with the size, as in `Letter, 8.5 × 11 in`, since printer drivers differ on what some names mean.
pub fn paper_in_words(paper: Size, units: Units) -> String {
    paper_name(paper).map_or_else(|| units.of(paper), |name| format!("{name}, {}", units.of(paper)))
}

/// Writes `paper` as `--paper` takes it.
pub fn typed_paper(paper: Size) -> String {
    paper_name(paper).map_or_else(|| Units::Mm.typed(paper, "x"), str::to_lowercase)
}

/// The units of those who use this paper.
pub fn usual_units(paper: Size) -> Units {
    if matches!(paper_name(paper), Some("Letter" | "Legal" | "Tabloid")) { Units::In } else { Units::Mm }
}

/// The smallest mounting board that holds `size`, of those sold where these units are used. If none holds it,
/// returns `size` itself.
pub fn smallest_mount(size: Size, units: Units) -> Size {
    let holds = |mount: &Size| size.shorter().fits(mount.shorter()) && size.longer().fits(mount.longer());
    let american = ["8.5x11in", "11x14in", "12x18in", "16x20in", "18x24in", "20x30in", "24x36in", "30x40in"];
    let mounts = units.pick(&["a4", "a3", "a2", "a1", "a0"][..], &american);
    mounts.iter().filter_map(|name| parse_paper(name).ok()).find(holds).unwrap_or(size)
}

/// Reads one length for all sides, or four: top, right, bottom, left.
pub fn parse_margins(text: &str) -> Result<Insets> {
    refuse_likely_inches(text, &[','], Mm(1.0))?;
    parse_insets(text)
}

/// Reads one length for all sides, or four.
pub fn parse_insets(text: &str) -> Result<Insets> {
    let lengths = parse_lengths(text, &[','])?;
    if lengths.iter().any(|length| *length < Mm::ZERO) {
        return Err(Diagnostic::new("a margin cannot be negative").hint("the smallest margin is 0"));
    }
    match lengths[..] {
        [all] => Ok(Insets::all(all)),
        [top, right, bottom, left] => Ok(Insets { top, right, bottom, left }),
        _ => Err(Diagnostic::new(format!("margins are one length or four, not {}", lengths.len()))
            .hint("write 6.5mm for all sides, or 7,7,13,7 for top, right, bottom and left")),
    }
}

/// A portrait sheet of paper.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sheet {
    pub size: Size,
    /// The edges of the paper on which no ink may lie.
    pub margins: Insets,
    /// The units that lengths are given to the user in.
    pub units: Units,
}

impl Sheet {
    /// Refuses a paper that no printer takes, and margins that leave too little of it.
    pub fn new(size: Size, margins: Insets, units: Units) -> Result<Self> {
        if !SMALLEST_SIDE.fits(size.shorter()) || !size.longer().fits(LARGEST_SIDE) {
            return Err(Diagnostic::new(format!("paper of {size} mm is out of range")).hint(format!(
                "each side is {SMALLEST_SIDE} to {LARGEST_SIDE} mm; for inches, write 8.5x11in"
            )));
        }
        let sheet = Self { size, margins, units };
        if !SMALLEST_PRINTABLE.fits(sheet.printable().size().shorter()) {
            let largest = (size.shorter() - SMALLEST_PRINTABLE) / 2.0;
            return Err(Diagnostic::new(format!(
                "the margins leave less than {} of {} paper to print on",
                units.of(SMALLEST_PRINTABLE),
                units.of(size)
            ))
            .hint(format!("the largest margin that leaves as much is {}", units.of(largest))));
        }
        Ok(sheet)
    }

    pub fn printable(&self) -> Rect {
        self.size.rect().inset(self.margins)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paper_is_read_by_name_or_size_and_stood_upright() {
        for text in ["a4", " A4", "А4", "297x210", "21x29.7cm"] {
            assert_eq!(paper_name(parse_paper(text).unwrap()), Some("A4"), "{text}");
        }
        assert_eq!(paper_name(parse_paper("8.5x11in").unwrap()), Some("Letter"));
        assert!(parse_paper("leter").unwrap_err().hint.unwrap().contains("`letter`"));
    }

    #[test]
    fn margins_are_one_length_or_four_and_never_negative() {
        assert_eq!(parse_margins("1,2,3,4cm").unwrap(), Insets::from([10.0, 20.0, 30.0, 40.0]));
        for text in ["-1", "1,2", "1,2,3,-4", "nan", ""] {
            assert!(parse_margins(text).is_err(), "{text}");
        }
    }
}
