//! Cards and the field as pictures of an exact size, for shops and virtual tables that take no PDF.

use super::page::{DrawnDeck, PageBuilder};
use super::shop::Trimmer;
use super::{Page, numbered};
use crate::design::Design;
use crate::geometry::{Point, Rect, Size, Turn};
use crate::press::job::{CardFace, CardId, Piece};
use crate::press::marks;
use crate::press::plan::{Slot, sheet_grid};

const FIELD: &str = "field.png";

#[derive(Debug, Clone)]
pub struct Picture {
    /// In the output folder.
    pub path: String,
    pub page: Page,
    pub pixels: [u32; 2],
    pub dpi: u32,
    /// Of a picture of fronts, the path of the one with their backs.
    pub backs: Option<String>,
}

fn pixels(size: Size, dpi: f64) -> [u32; 2] {
    [size.width, size.height].map(|side| (side.to_inches() * dpi).round().max(1.0) as u32)
}

/// The resolution, at most `dpi`, at which `size` is at most `most` pixels a side.
fn dpi_within(size: Size, most: u32, dpi: u32) -> u32 {
    dpi.min((f64::from(most) / size.longer().to_inches()) as u32).max(1)
}

/// A picture of each printed side of each card, whose names differ only in their last word.
pub fn card_pictures(trimmer: &Trimmer, deck: DrawnDeck, cards: &[CardId], dpi: u32) -> Vec<Picture> {
    let digits = cards.len().to_string().len().max(3);
    let pages = trimmer.cards(deck, cards, CardFace::Front);
    let pair = |((card, pages), number): ((&CardId, &[Page]), usize)| {
        let path = |face| format!("cards/{number:0digits$}-{}-{face}.png", deck.deck[*card].file_name);
        let size = pixels(pages[0].frame.size, dpi.into());
        let picture =
            |path, page: &Page, backs| Picture { path, page: page.clone(), pixels: size, dpi, backs };
        let back = pages.get(1).map(|page| picture(path("back"), page, None));
        [picture(path("front"), &pages[0], back.as_ref().map(|back| back.path.clone()))]
            .into_iter()
            .chain(back)
    };
    cards.iter().zip(pages.chunks(deck.sides(CardFace::Front).len())).zip(1..).flat_map(pair).collect()
}

/// Pairs of pictures, of fronts and of backs in the same slots, with the hidden face in the last.
/// Each name has the columns, rows and number of cards, which the program asks for.
pub fn card_picture_sheets(
    design: &Design,
    deck: DrawnDeck,
    cards: &[CardId],
    most: [usize; 2],
    most_pixels: u32,
    dpi: u32,
) -> Vec<Picture> {
    let card = deck.face(cards[0], CardFace::Front).0.size;
    let hidden = marks::hidden_face(design, card).shared();
    let sheets = cards.len().div_ceil(most[0] * most[1] - 1);
    let digits = sheets.to_string().len().max(2);
    let pair = |(cards, number): (&[CardId], usize)| {
        let [columns, rows] = sheet_grid(cards.len(), card, most);
        let size = Size::new(card.width * columns as f64, card.height * rows as f64);
        // Every card is a whole number of pixels, or the program would cut them askew.
        let dpi = dpi_within(size, most_pixels - columns.max(rows) as u32 / 2, dpi);
        let [width, height] = pixels(card, dpi.into());
        let slot = |index: usize| {
            let corner =
                Point::new(card.width * (index % columns) as f64, card.height * (index / columns) as f64);
            Slot { rect: Rect::at(corner, card), turn: Turn::None }
        };
        let path =
            |name| format!("cards/sheet-{number:0digits$}-{columns}x{rows}-{}-{name}.png", cards.len());
        [(CardFace::Front, "fronts"), (CardFace::Back, "backs")].map(|(face, name)| {
            let mut side = PageBuilder::new(size);
            for (index, card) in cards.iter().enumerate() {
                side.put(deck.face(*card, face), slot(index), Some(slot(index).rect));
            }
            let last = slot(columns * rows - 1);
            side.frame.group(hidden.clone(), last.placing(), Some(last.rect.path()));
            Picture {
                path: path(name),
                backs: (face == CardFace::Front).then(|| path("backs")),
                page: side.finish(),
                pixels: [width * columns as u32, height * rows as u32],
                dpi,
            }
        })
    };
    cards.chunks(cards.len().div_ceil(sheets)).zip(1..).flat_map(pair).collect()
}

pub fn field_picture(field: Page, most_pixels: u32, dpi: u32) -> Picture {
    let dpi = dpi_within(field.frame.size, most_pixels, dpi);
    Picture {
        path: FIELD.into(),
        pixels: pixels(field.frame.size, dpi.into()),
        page: field,
        dpi,
        backs: None,
    }
}

/// The field, or each page of the booklet, for a vendor that takes pictures of an exact size.
pub fn page_pictures(piece: Piece, pages: &[Page], dpi: u32) -> Vec<Picture> {
    let picture = |(index, page): (usize, &Page)| Picture {
        path: match piece {
            Piece::Field => FIELD.into(),
            _ => numbered(piece.name(), "page", index, pages.len(), "png"),
        },
        page: page.clone(),
        pixels: pixels(page.frame.size, dpi.into()),
        dpi,
        backs: None,
    };
    pages.iter().enumerate().map(picture).collect()
}
