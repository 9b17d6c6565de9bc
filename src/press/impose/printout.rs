//! Which file to print on what, counted from the real sheets for the guide, the job ticket and the summary.

use std::ops::RangeInclusive;

use super::{CutOut, Form, Imposed, Picture};
use crate::geometry::Size;
use crate::press::job::{CardFace, Piece, PlacedKind};
use crate::press::plan::{Home, HomeMethod, Plan, Sides};

/// A reprint has files of its own, so that the full set of cards stays beside it.
const REPRINT: &str = "cards-reprint";

pub const SAVE_FILE: &str = "tabletop-simulator.json";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stock {
    Card,
    Paper,
}

/// One thing to print.
#[derive(Debug, Clone)]
pub struct Printout {
    pub piece: Piece,
    /// Its path in the output folder. Pictures of cards are the folder `cards/`.
    pub file: String,
    /// With manual duplex, the file to print on the other side.
    pub backs: Option<String>,
    pub stock: Stock,
    /// Of one card, the whole field, or one page.
    pub trim: Size,
    /// Of cards, tiles or pages.
    pub count: usize,
    /// Another file of the piece that a shop may print from.
    pub alternative: Option<Alternative>,
    /// What a home printer takes. A shop's files have none.
    pub sheets: usize,
    /// What those are pasted on, a front and a back to each.
    pub boards: usize,
    pub two_sided: bool,
    /// Where it lies in the file that holds every piece, counted from 1.
    pub kit_pages: Option<RangeInclusive<usize>>,
}

#[derive(Debug, Clone)]
pub enum Alternative {
    /// So many, which hold every set.
    PressSheets(String, usize),
    /// The picture, or the folder of them.
    Pictures(String),
}

pub fn press_file(plan: &Plan, piece: Piece) -> String {
    format!("{}-sheets", file_stem(plan, piece))
}

/// The picture, or the folder that it is in.
fn place_of(picture: &Picture) -> String {
    picture.path.split_inclusive('/').take(1).collect()
}

pub fn file_stem(plan: &Plan, piece: Piece) -> &'static str {
    if piece == Piece::Cards && plan.reprint.is_some() { REPRINT } else { piece.name() }
}

/// The names, without `.pdf`, of the file to print and of its backs if they come apart.
pub fn file_names(plan: &Plan, piece: Piece, sides: Sides) -> (String, Option<String>) {
    let name = file_stem(plan, piece);
    let method = |home: &Home| if piece == Piece::Cards { home.card_method } else { Some(home.method) };
    match (piece, plan.target.home().and_then(method)) {
        (Piece::Cards | Piece::Booklet, Some(HomeMethod::ManualDuplex)) => {
            (format!("{name}-fronts"), Some(format!("{name}-backs")))
        }
        (Piece::Booklet, Some(_)) if sides == Sides::One => (format!("{name}-one-sided"), None),
        (Piece::Booklet, Some(_)) => (format!("{name}-print"), None),
        _ => (name.to_owned(), None),
    }
}

impl Printout {
    pub fn sheets_of(printouts: &[Self], stock: Stock) -> usize {
        printouts.iter().filter(|printout| printout.stock == stock).map(|printout| printout.sheets).sum()
    }

    pub fn boards_of(printouts: &[Self]) -> usize {
        printouts.iter().map(|printout| printout.boards).sum()
    }

    /// One for each piece, on a printer of these `sides`. In one file, they follow so many other sheets.
    pub fn list(plan: &Plan, pieces: &[Imposed], sides: Sides, mut sheets_before: usize) -> Vec<Self> {
        let printout = |imposed: &Imposed| {
            let piece = imposed.piece;
            let form = imposed.form_for(sides);
            let is_uploaded = imposed.cut_outs().next().is_some();
            let pages = form.pages();
            let kinds = pages.iter().flat_map(|page| &page.items).map(|item| &item.kind);
            let count = match piece {
                Piece::Cards => kinds
                    .filter(|kind| matches!(kind, PlacedKind::Card { face: CardFace::Front, .. }))
                    .count(),
                Piece::Booklet => {
                    pages.iter().map(|page| page.faces.len()).sum::<usize>() / plan.copies_in_files()
                }
                _ => pages.len(),
            };
            let (sheets, two_sided) = match form {
                Form::Sheets(_) if is_uploaded => (imposed.cut_outs().count(), false),
                Form::Sheets(leaves) => (leaves.len(), pages.len() > leaves.len()),
                _ => (0, piece == Piece::Booklet || piece == Piece::Cards && plan.backs.are_printed()),
            };
            let (name, backs) = file_names(plan, piece, sides);
            let file = match form {
                _ if is_uploaded => format!("{}/", CutOut::FOLDER),
                Form::Pictures(pictures) => place_of(&pictures[0]),
                _ => format!("{name}.pdf"),
            };
            let is_pasted = piece == Piece::Cards && plan.target.home().is_some_and(Home::pastes_sheets);
            let to_a_sheet = if sides == Sides::Two { 2 } else { 1 };
            let is_in_one_file = plan.allows_one_file() && imposed.is_in_one_file();
            let kit_pages = is_in_one_file
                .then(|| to_a_sheet * sheets_before + 1..=to_a_sheet * (sheets_before + sheets));
            sheets_before += if is_in_one_file { sheets } else { 0 };
            let alternative = imposed.extras.iter().find_map(|form| match form {
                Form::PressSheets(leaves) => {
                    Some(Alternative::PressSheets(press_file(plan, piece) + ".pdf", leaves.len()))
                }
                Form::Pictures(pictures) => Some(Alternative::Pictures(place_of(&pictures[0]))),
                _ => None,
            });
            Self {
                piece,
                file,
                alternative,
                backs: backs.map(|name| name + ".pdf"),
                stock: if piece == Piece::Box || piece == Piece::Cards && !is_pasted {
                    Stock::Card
                } else {
                    Stock::Paper
                },
                boards: if is_pasted { sheets / 2 } else { 0 },
                trim: imposed.trim,
                count,
                sheets,
                two_sided,
                kit_pages,
            }
        };
        pieces.iter().map(printout).collect()
    }
}
