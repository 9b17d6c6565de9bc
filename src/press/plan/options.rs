//! What the user asks of a build, before anything is decided.

use std::fmt;
use std::path::PathBuf;

use super::printer::Printer;
use super::{BackOrder, CutMarks, Cutter, Flip, Method};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Size, Units, parse_lengths};
use crate::press::job::PieceName;
use crate::press::job::paper::{parse_margins, parse_paper, usual_units};
use crate::world::World;

/// Whatever is `None` comes from the printer file, the vendor, the job or the defaults.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Options {
    /// What to build [default: guide cards field grids booklet, and kit.pdf with them all]
    #[arg(value_name = "PIECE", ignore_case = true)]
    pub pieces: Vec<PieceName>,
    /// a4, letter, legal, a3, a2, … or a size such as 8x10in [default: a4]
    #[arg(long, value_name = "NAME|WxH", value_parser = parse_paper, allow_hyphen_values = true)]
    pub paper: Option<Size>,
    /// How each back gets behind its front [default: duplex]
    #[arg(long, ignore_case = true)]
    pub method: Option<Method>,

    /// A side, width and height, or poker, bridge, tarot, mini, mini-us, mini-euro [default: 45mm]
    #[arg(long, value_name = "LEN|WxH|NAME", allow_hyphen_values = true, help_heading = Options::PIECES)]
    pub card_size: Option<Size>,
    /// A cell of the field [default: the card + 15mm, or down to + 8mm to save sheets or label tiles]
    #[arg(long, value_name = "LEN", allow_hyphen_values = true, help_heading = Options::PIECES)]
    pub cell_size: Option<Mm>,
    /// How far backs and shop pages run past the cut [default: 3mm, or the vendor's]
    #[arg(long, value_name = "LEN", allow_hyphen_values = true, help_heading = Options::PIECES)]
    pub bleed: Option<Mm>,
    /// Only these decks, such as 1,3 or 2-4, to reprint a spoiled sheet: writes cards-reprint.pdf
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = Options::PIECES)]
    pub decks: Option<DeckList>,
    /// The thickness of one finished card, which sizes the box [default: 0.32mm; 0.6mm if glued or folded]
    #[arg(long, value_name = "LEN", allow_hyphen_values = true, help_heading = Options::PIECES)]
    pub stock_thickness: Option<Mm>,

    /// How many sets of these pieces, packed together [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = Options::PIECES)]
    pub copies: Option<usize>,
    /// Print with black ink only
    #[arg(long, help_heading = Options::PIECES)]
    pub mono: bool,
    /// Of all lengths that are printed and said [default: in on Letter, Legal and Tabloid; otherwise mm]
    #[arg(long, ignore_case = true, help_heading = Options::PIECES)]
    pub units: Option<Units>,

    /// Left free of ink; four are top, right, bottom, left of the portrait sheet [default: 7mm]
    #[arg(long, value_name = "LEN[,LEN,LEN,LEN]", value_parser = parse_margins, allow_hyphen_values = true, help_heading = Options::HOME)]
    pub margin: Option<Insets>,
    /// The edge that a two-sided sheet turns over on [default: long]
    #[arg(long, ignore_case = true, help_heading = Options::HOME)]
    pub flip: Option<Flip>,
    /// With manual-duplex, the order in which the reloaded stack takes its backs [default: same]
    #[arg(long, value_name = "ORDER", ignore_case = true, help_heading = Options::HOME)]
    pub back_order: Option<BackOrder>,
    /// Between cards [default: 0, or 2 to 6mm with your own back art]
    #[arg(long, value_name = "LEN", allow_hyphen_values = true, help_heading = Options::HOME)]
    pub gap: Option<Mm>,
    /// What shows where to cut the cards [default: dashed, or none with a cutter]
    #[arg(long, value_name = "STYLE", ignore_case = true, help_heading = Options::HOME)]
    pub cut_marks: Option<CutMarks>,
    /// Lay the cards and the box out for a cutting machine, and write its files
    #[arg(long, value_name = "MACHINE", ignore_case = true, help_heading = Options::HOME)]
    pub cutter: Option<Cutter>,
    /// The radius of the cards' corners in the cut files [default: 0]
    #[arg(long, value_name = "LEN", allow_hyphen_values = true, help_heading = Options::HOME)]
    pub corner: Option<Mm>,
    /// Moves the cards' backs: right and down, as seen on the back page
    #[arg(long, value_name = "X,Y", value_parser = parse_offset, allow_hyphen_values = true, help_heading = Options::HOME)]
    pub back_offset: Option<[Mm; 2]>,
    /// A calibration saved by `trikit calibrate --save`; flags override it
    #[arg(long, value_name = "FILE", help_heading = Options::HOME)]
    pub printer: Option<PathBuf>,

    /// generic, drivethrucards, makeplayingcards, thegamecrafter, tabletop-simulator, or a vendor
    /// file; implies --method shop [default: generic]
    #[arg(long, value_name = "NAME|FILE", help_heading = Options::SHOP)]
    pub vendor: Option<PathBuf>,
    /// Also impose the cards and the booklet on press sheets, such as sra3 or 12x18in; implies --method shop
    #[arg(long, value_name = "NAME|WxH", value_parser = parse_paper, allow_hyphen_values = true, help_heading = Options::SHOP)]
    pub sheet: Option<Size>,
    /// Where a Tabletop Simulator save finds its pictures [default: in the output folder]
    #[arg(long, value_name = "URL", value_parser = parse_base_url, help_heading = Options::SHOP)]
    pub base_url: Option<String>,
    /// A CMYK profile to convert your own art through
    #[arg(long, value_name = "FILE", help_heading = Options::SHOP)]
    pub icc: Option<PathBuf>,
    /// Put crop marks round each page
    #[arg(long, help_heading = Options::SHOP)]
    pub crop_marks: bool,

    /// Resolution of PNG files [default: 300]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = Options::FILES)]
    pub dpi: Option<u32>,
}

impl Options {
    /// Headings in the help. Only the few flags that a first build needs have none, and so come first.
    pub const PIECES: &str = "Pieces";
    pub const FILES: &str = "Files and reports";
    /// The headings of the flags that only one kind of printing takes.
    pub const HOME: &str = "Printing at home";
    pub const SHOP: &str = "Print shops";

    /// `None` if no flag says who prints.
    pub fn asks_for_shop(&self) -> Option<bool> {
        self.method
            .map(|method| method == Method::Shop)
            .or((self.vendor.is_some() || self.sheet.is_some()).then_some(true))
            .or(self.cutter.map(|_| false))
    }

    /// Wording needs them before there is a plan, which is where a faulty printer file is reported.
    pub fn units(&self, world: &dyn World) -> Units {
        let calibrated = || Printer::load(world, self.printer.as_deref()?).ok()?.paper;
        self.units.or_else(|| self.paper.or_else(calibrated).map(usual_units)).unwrap_or_default()
    }
}

/// With a closing slash.
fn parse_base_url(text: &str) -> Result<String> {
    let (scheme, rest) = text.trim().split_once("://").unwrap_or_default();
    let is_folder = !rest.is_empty() && !rest.contains(|sign: char| sign.is_control() || "?#".contains(sign));
    if ["http", "https", "file"].contains(&&*scheme.to_lowercase()) && is_folder {
        Ok(format!("{scheme}://{}/", rest.trim_end_matches('/')))
    } else {
        Err(Diagnostic::new("this is not the address of a folder")
            .hint("write it as https://example.org/my-game, with no ? or #"))
    }
}

fn parse_offset(text: &str) -> Result<[Mm; 2]> {
    parse_lengths(text, &[','])?.try_into().map_err(|_| {
        Diagnostic::new("an offset is two lengths, right and down").hint("write it as 1.5,-0.5 or 0,2mm")
    })
}

/// Deck numbers as the user gave them: sorted, each once, not yet held to a job.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DeckList(pub Vec<u8>);

impl std::str::FromStr for DeckList {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let range = |part: &str| {
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            Some(first.trim().parse::<u8>().ok()?..=last.trim().parse().ok()?).filter(|it| !it.is_empty())
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        let ranges = ranges.ok_or_else(|| {
            Diagnostic::new(format!("`{text}` is not a list of decks")).hint("write it as 2, 1,3 or 2-4")
        })?;
        let decks: std::collections::BTreeSet<u8> = ranges.into_iter().flatten().collect();
        Ok(Self(decks.into_iter().collect()))
    }
}

/// As [`limited`], for a length. `part` follows the limit in the hint.
pub(super) fn limited_length(flag: &str, value: Mm, range: [Mm; 2], units: Units, part: &str) -> Result<Mm> {
    // A limit in inches is rounded inwards, so that it works as it is told.
    let inwards = |round: fn(f64) -> f64, limit: Mm| {
        units.of(units.pick(limit, Mm::inches(round(limit.to_inches() * 100.0) / 100.0))) + part
    };
    limited(flag, value, range, [inwards(f64::ceil, range[0]), inwards(f64::floor, range[1])])
}

/// Refuses a flag's value outside `least..=most`, which are `told` in these words.
pub(super) fn limited<T: PartialOrd>(
    flag: &str,
    value: T,
    [least, most]: [T; 2],
    told: [impl fmt::Display; 2],
) -> Result<T> {
    let refusal = |fault: &str, extreme: &str, end: usize| {
        Diagnostic::new(format!("{flag} is too {fault}"))
            .hint(format!("the {extreme} that works is {}", told[end]))
    };
    match value {
        _ if value < least => Err(refusal("small", "smallest", 0)),
        _ if value > most => Err(refusal("large", "largest", 1)),
        _ => Ok(value),
    }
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
