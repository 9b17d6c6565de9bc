//! Defines the flags of `trikit build` that say how to print, and turns them into the press's `Options`.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, PossibleValue, TypedValueParser};

use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Size, Units, parse_lengths, parse_small_length, refuse_likely_inches};
use crate::press::job::paper::{parse_margins, parse_paper};
use crate::press::plan::{BackOrder, Copies, CutMarks, Cutter, DeckList, Flip, Method, Options, PieceName};
use crate::world::comparable;

// Headings in the help. The few flags that a first build needs have none, and so come first.
pub const PIECES: &str = "Pieces";
pub const FILES: &str = "Files and reports";
// `config` goes by these two headings to tell which kind of printing a saved flag is for.
pub const HOME: &str = "Printing at home";
pub const SHOP: &str = "Print shops";

const ALL: &str = "all";

#[derive(Debug, Clone, clap::Args)]
pub struct PressFlags {
    /// What to build. Your kit may name further pieces [default: all but the boxes and strategy]
    #[arg(value_name = "PIECE", value_parser = PieceNames)]
    pieces: Vec<String>,
    /// a4, letter, legal, a3, a2, … or a size such as 8x10in [default: a4]
    #[arg(long, value_name = "NAME|WxH", value_parser = parse_paper, allow_hyphen_values = true)]
    paper: Option<Size>,
    /// How each back gets behind its front [default: duplex]
    #[arg(long, ignore_case = true)]
    method: Option<Method>,

    /// The size of a card: one side, WxH, poker, bridge, tarot, mini, mini-us, mini-euro [default: the kit's]
    #[arg(long, value_name = "LEN|WxH|NAME", value_parser = parse_card, allow_hyphen_values = true, help_heading = PIECES)]
    card_size: Option<Size>,
    /// The size of a cell of the field [default: 8 to 15mm more than a card]
    #[arg(long, value_name = "LEN", value_parser = parse_cell, allow_hyphen_values = true, help_heading = PIECES)]
    cell_size: Option<Mm>,
    /// How far backs and shop pages run past the cut [default: 3mm, or the vendor's]
    #[arg(long, value_name = "LEN", value_parser = parse_small_length, allow_hyphen_values = true, help_heading = PIECES)]
    bleed: Option<Mm>,
    /// Print these decks again, such as 1,3 or 2-4, into cards-reprint.pdf
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = PIECES)]
    decks: Option<DeckList>,
    /// The thickness of one finished card, which sizes the box [default: 0.32mm; 0.6mm if glued or folded]
    #[arg(long, value_name = "LEN", value_parser = parse_thickness, allow_hyphen_values = true, help_heading = PIECES)]
    stock_thickness: Option<Mm>,

    /// A count for all pieces, then counts for single ones, such as 12,booklet=1,grids=0 [default: 1]
    #[arg(long, value_name = "N[,PIECE=N]", allow_negative_numbers = true, help_heading = PIECES)]
    copies: Option<Copies>,
    /// Put each copy's number on the backs of its cards, so that mixed ones can be sorted
    #[arg(long, help_heading = PIECES)]
    mark_copies: bool,
    /// Print with black ink only
    #[arg(long, help_heading = PIECES)]
    mono: bool,
    /// The units of the guide, the rulers and the messages [default: in on Letter, Legal and Tabloid; otherwise mm]
    #[arg(long, ignore_case = true, help_heading = PIECES)]
    units: Option<Units>,

    /// The printer's margin: one length, or top, right, bottom and left [default: 7mm]
    #[arg(long, value_name = "LEN[,LEN,LEN,LEN]", value_parser = parse_margins, allow_hyphen_values = true, help_heading = HOME)]
    margin: Option<Insets>,
    /// The edge that a two-sided sheet turns over on [default: long]
    #[arg(long, ignore_case = true, help_heading = HOME)]
    flip: Option<Flip>,
    /// With manual-duplex, the order in which the reloaded stack takes its backs [default: same]
    #[arg(long, value_name = "ORDER", ignore_case = true, help_heading = HOME)]
    back_order: Option<BackOrder>,
    /// The space between cards [default: 0, or up to 6mm where their edges differ]
    #[arg(long, value_name = "LEN", value_parser = parse_small_length, allow_hyphen_values = true, help_heading = HOME)]
    gap: Option<Mm>,
    /// What shows where to cut the cards [default: dashed, ticks for fronts that bleed, or none with a cutter]
    #[arg(long, value_name = "STYLE", ignore_case = true, help_heading = HOME)]
    cut_marks: Option<CutMarks>,
    /// Lay the cards and the box out for a cutting machine, and write its files
    #[arg(long, value_name = "MACHINE", ignore_case = true, help_heading = HOME)]
    cutter: Option<Cutter>,
    /// The radius of the cards' corners in the cut files [default: 0]
    #[arg(long, value_name = "LEN", value_parser = parse_small_length, allow_hyphen_values = true, help_heading = HOME)]
    corner: Option<Mm>,
    /// Move the backs right and down, as seen on the back page
    #[arg(long, value_name = "X,Y", value_parser = parse_offset, allow_hyphen_values = true, help_heading = HOME)]
    back_offset: Option<[Mm; 2]>,
    /// A calibration saved by `trikit calibrate --save`; flags override it
    #[arg(long, value_name = "FILE", help_heading = HOME)]
    printer: Option<PathBuf>,

    /// generic, drivethrucards, makeplayingcards, thegamecrafter, tabletop-simulator, or a vendor
    /// file; implies --method shop [default: generic]
    #[arg(long, value_name = "NAME|FILE", help_heading = SHOP)]
    vendor: Option<PathBuf>,
    /// Also impose the cards and the booklet on press sheets, such as sra3 or 12x18in; implies --method shop
    #[arg(long, value_name = "NAME|WxH", value_parser = parse_paper, allow_hyphen_values = true, help_heading = SHOP)]
    sheet: Option<Size>,
    /// For an offset press: write each different sheet of --sheet once, with its run length
    #[arg(long, help_heading = SHOP)]
    forms: bool,
    /// Where a Tabletop Simulator save finds its pictures [default: in the output folder]
    #[arg(long, value_name = "URL", value_parser = parse_base_url, help_heading = SHOP)]
    base_url: Option<String>,
    /// A CMYK profile to convert your own art through
    #[arg(long, value_name = "FILE", help_heading = SHOP)]
    icc: Option<PathBuf>,
    /// Put crop marks round each page
    #[arg(long, help_heading = SHOP)]
    crop_marks: bool,

    /// Resolution of PNG files [default: 300]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = FILES)]
    dpi: Option<u32>,
}

impl PressFlags {
    pub fn options(&self) -> Options {
        let piece = |name: &String| match comparable(name) {
            name if name == ALL => PieceName::All,
            name => PieceName::One(name),
        };
        Options {
            pieces: self.pieces.iter().map(piece).collect(),
            paper: self.paper,
            method: self.method,
            card_size: self.card_size,
            cell_size: self.cell_size,
            bleed: self.bleed,
            decks: self.decks.clone(),
            stock_thickness: self.stock_thickness,
            copies: self.copies.clone().unwrap_or_default(),
            mark_copies: self.mark_copies,
            mono: self.mono,
            units: self.units,
            margin: self.margin,
            flip: self.flip,
            back_order: self.back_order,
            gap: self.gap,
            cut_marks: self.cut_marks,
            cutter: self.cutter,
            corner: self.corner,
            back_offset: self.back_offset,
            printer: self.printer.clone(),
            vendor: self.vendor.clone(),
            sheet: self.sheet,
            base_url: self.base_url.clone(),
            icc: self.icc.clone(),
            crop_marks: self.crop_marks,
            forms: self.forms,
            dpi: self.dpi,
            calibration: None,
            picks: None,
        }
    }
}

/// Takes any name, since a kit may name its pieces. The help and the shells' completions list the usual ones.
#[derive(Clone)]
struct PieceNames;

impl TypedValueParser for PieceNames {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        NonEmptyStringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(usual_pieces()))
    }
}

fn usual_pieces() -> impl Iterator<Item = PossibleValue> {
    let names = [
        ("guide", "How to print, cut and assemble this build; for a shop, the job ticket"),
        ("rules", "One sheet that starts a first game"),
        ("cards", "The fronts and backs"),
        ("field", "The board"),
        ("grids", "The pages to play on with pens, and their slips"),
        ("booklet", "The rules"),
        ("box", "A box for the cards, built only when named"),
        ("game-box", "A tray and lid for the whole game, built only when named"),
        ("strategy", "The pen game alone, with its rules, grids and slips; built only when named"),
        (ALL, "Every default piece, and the box"),
    ];
    names.into_iter().map(|(name, help)| PossibleValue::new(name).help(help))
}

/// Reads the address of a folder, and ends it with one slash.
fn parse_base_url(text: &str) -> Result<String> {
    let (scheme, rest) = text.trim().split_once("://").unwrap_or_default();
    let is_folder = !rest.is_empty() && !rest.contains(|c: char| c.is_control() || "?#".contains(c));
    if ["http", "https", "file"].contains(&&*scheme.to_lowercase()) && is_folder {
        Ok(format!("{scheme}://{}/", rest.trim_end_matches('/')))
    } else {
        Err(Diagnostic::new("this is not the address of a folder")
            .hint("write it as https://example.org/my-game, with no ? or #"))
    }
}

fn parse_card(text: &str) -> Result<Size> {
    refuse_likely_inches(text, &['x', '×'], Mm(5.0))?;
    text.parse()
}

fn parse_cell(text: &str) -> Result<Mm> {
    refuse_likely_inches(text, &[], Mm(5.0))?;
    text.parse()
}

fn parse_thickness(text: &str) -> Result<Mm> {
    refuse_likely_inches(text, &[], Mm(0.05))?;
    text.parse()
}

fn parse_offset(text: &str) -> Result<[Mm; 2]> {
    parse_lengths(text, &[','])?.try_into().map_err(|_| {
        Diagnostic::new("an offset is two lengths, right and down").hint("write it as 1.5,-0.5 or 0,2mm")
    })
}
