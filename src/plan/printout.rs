//! Which file to print on what, as the guide, the job ticket and the closing summary tell it.

use std::ops::RangeInclusive;

use super::{Delivery, Method, Piece, Plan};
use crate::geometry::Size;
use crate::kit::Kit;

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
    pub sheets: usize,
    pub two_sided: bool,
    /// Where it lies in `kit.pdf`, counted from 1.
    pub kit_pages: Option<RangeInclusive<usize>>,
}

/// What only drawing can tell. A piece with no pages is left out.
#[derive(Debug, Clone, Copy, Default)]
pub struct PageCounts {
    pub grids: usize,
    pub booklet: usize,
    pub carton: usize,
}

impl Plan {
    /// A reprint is a piece of its own, so that the full set of cards stays beside it.
    pub const REPRINT: &str = "cards-reprint";

    /// Whether the default pieces can go into one file that is printed on both sides.
    pub fn suits_one_file(&self) -> bool {
        !matches!(self.settings.method, Method::ManualDuplex | Method::Shop) && self.settings.decks.is_none()
    }

    pub fn file_stem(&self, piece: Piece) -> &'static str {
        if piece == Piece::Cards && self.settings.decks.is_some() { Self::REPRINT } else { piece.name() }
    }

    /// The names, without `.pdf`, of the file to print and of its backs if they come apart.
    pub fn file_names(&self, piece: Piece) -> (String, Option<String>) {
        let name = self.file_stem(piece);
        match (piece, self.settings.method) {
            (Piece::Cards | Piece::Booklet, Method::ManualDuplex) => {
                (format!("{name}-fronts"), Some(format!("{name}-backs")))
            }
            (Piece::Booklet, method) if method != Method::Shop => (format!("{name}-print"), None),
            _ => (name.to_owned(), None),
        }
    }

    /// The largest page among the files that get pictures of their pages.
    pub fn largest_page(&self, kit: &Kit) -> Option<Size> {
        let settings = &self.settings;
        let delivery = settings.vendor.as_ref().map(|vendor| vendor.cards);
        let page = |piece: &Piece| {
            let trim = match (piece, delivery) {
                (_, None) | (Piece::Guide, _) => return Some(settings.paper),
                (Piece::Cards, Some(Delivery::Pdf { .. })) => settings.card.trim,
                (Piece::Cards, _) | (Piece::Field, Some(Delivery::Sheets { .. })) => return None,
                (Piece::Field, _) => settings.field.whole(&kit.field),
                (Piece::Booklet, _) => settings.booklet.page,
                (Piece::Grids | Piece::Box, _) => settings.paper,
            };
            Some(trim.rect().grown(settings.waste()).size())
        };
        let area = |size: &Size| size.width.0 * size.height.0;
        self.pieces.iter().filter_map(page).max_by(|a, b| area(a).total_cmp(&area(b)))
    }

    /// Everything that makes up the kit, in the order of `kit.pdf`.
    pub fn printouts(&self, kit: &Kit, pages: PageCounts) -> Vec<Printout> {
        let settings = &self.settings;
        let cards = self.cards(kit).len();
        let (card_sheets, tiles, pages_a_sheet) = match &self.home {
            Some(home) => (home.cards.sheets.len(), home.field.tiles.len(), 4),
            None => (cards, 1, 2),
        };
        let card_sheets = settings.method.sheets_for(card_sheets);
        let cards_two_sided = !settings.method.is_layered();
        let rows = [
            (Piece::Guide, settings.paper, 1, 1, false),
            (Piece::Cards, settings.card.trim, cards, card_sheets, cards_two_sided),
            (Piece::Field, settings.field.whole(&kit.field), tiles, tiles, false),
            (Piece::Grids, settings.paper, pages.grids, pages.grids, false),
            (Piece::Booklet, settings.booklet.page, pages.booklet, pages.booklet / pages_a_sheet, true),
            (Piece::Box, settings.paper, pages.carton, pages.carton, false),
        ];
        let mut last_page = 0;
        let printout = |(piece, trim, count, sheets, two_sided): (Piece, Size, usize, usize, bool)| {
            let (name, backs) = self.file_names(piece);
            let file = match (piece, settings.vendor.as_ref().map(|vendor| vendor.cards)) {
                (Piece::Cards, Some(Delivery::Images { .. } | Delivery::Sheets { .. })) => format!("{name}/"),
                (Piece::Field, Some(Delivery::Sheets { .. })) => format!("{name}.png"),
                _ => format!("{name}.pdf"),
            };
            let first_page = last_page + 1;
            last_page += sheets * 2;
            Printout {
                piece,
                file,
                backs: backs.map(|name| name + ".pdf"),
                stock: if matches!(piece, Piece::Cards | Piece::Box) { Stock::Card } else { Stock::Paper },
                trim,
                count,
                sheets,
                two_sided,
                kit_pages: (self.suits_one_file() && piece != Piece::Box).then_some(first_page..=last_page),
            }
        };
        rows.into_iter().filter(|row| row.2 > 0).map(printout).collect()
    }
}
