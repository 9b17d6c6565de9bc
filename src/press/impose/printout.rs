//! Which file to print on what, counted from the real sheets for the guide, the job ticket and the summary.

use std::ops::RangeInclusive;

use super::{Form, Imposed};
use crate::geometry::Size;
use crate::press::job::{CardFace, Piece, PlacedKind};
use crate::press::plan::{Home, HomeMethod, Plan};

/// A reprint has files of its own, so that the full set of cards stays beside it.
const REPRINT: &str = "cards-reprint";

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
    /// What a home printer takes. A shop's files have none.
    pub sheets: usize,
    /// What those are pasted on, a front and a back to each.
    pub boards: usize,
    pub two_sided: bool,
    /// Where it lies in `kit.pdf`, counted from 1.
    pub kit_pages: Option<RangeInclusive<usize>>,
}

pub fn file_stem(plan: &Plan, piece: Piece) -> &'static str {
    if piece == Piece::Cards && plan.reprint.is_some() { REPRINT } else { piece.name() }
}

/// The names, without `.pdf`, of the file to print and of its backs if they come apart.
pub fn file_names(plan: &Plan, piece: Piece) -> (String, Option<String>) {
    let name = file_stem(plan, piece);
    let method = |home: &Home| if piece == Piece::Cards { home.card_method } else { Some(home.method) };
    match (piece, plan.target.home().and_then(method)) {
        (Piece::Cards | Piece::Booklet, Some(HomeMethod::ManualDuplex)) => {
            (format!("{name}-fronts"), Some(format!("{name}-backs")))
        }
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

    /// One for each piece, which in `kit.pdf` follow so many other sheets.
    pub fn list(plan: &Plan, pieces: &[Imposed], mut sheets_before: usize) -> Vec<Self> {
        let printout = |Imposed { piece, trim, form, .. }: &Imposed| {
            let (piece, pages) = (*piece, form.pages());
            let kinds = pages.iter().flat_map(|page| &page.items).map(|item| &item.kind);
            let count = match piece {
                Piece::Cards => kinds
                    .filter(|kind| matches!(kind, PlacedKind::Card { face: CardFace::Front, .. }))
                    .count(),
                Piece::Booklet => pages.iter().map(|page| page.faces.len()).sum(),
                _ => pages.len(),
            };
            let (sheets, two_sided) = match form {
                Form::Sheets(leaves) => (leaves.len(), pages.len() > leaves.len()),
                _ => (0, piece == Piece::Booklet || piece == Piece::Cards && plan.backs.are_printed()),
            };
            let (name, backs) = file_names(plan, piece);
            let file = match form {
                Form::Pictures(pictures) => pictures[0].path.split_inclusive('/').take(1).collect(),
                _ => format!("{name}.pdf"),
            };
            let is_pasted = piece == Piece::Cards
                && plan.target.home().is_some_and(|home| home.card_method == Some(HomeMethod::Glue));
            let sides = if plan.target.home().is_some_and(|home| home.is_two_sided) { 2 } else { 1 };
            let in_one_file = sides * sheets_before + 1..=sides * (sheets_before + sheets);
            sheets_before += sheets;
            Self {
                piece,
                file,
                backs: backs.map(|name| name + ".pdf"),
                stock: if piece == Piece::Box || piece == Piece::Cards && !is_pasted {
                    Stock::Card
                } else {
                    Stock::Paper
                },
                boards: if is_pasted { sheets / 2 } else { 0 },
                trim: *trim,
                count,
                sheets,
                two_sided,
                kit_pages: (plan.allows_one_file() && Piece::DEFAULT.contains(&piece)).then_some(in_one_file),
            }
        };
        pieces.iter().map(printout).collect()
    }
}
