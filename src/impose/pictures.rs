//! Cards and the field as pictures of an exact size, for shops and virtual tables that take no PDF.

use super::Trimmer;
use super::sheet::{Side, face_of};
use crate::art::{Artwork, Cards, Page, marks};
use crate::geometry::{Point, Rect, Size, Turn};
use crate::kit::Card;
use crate::plan::{CardFace, Content, Slot, sheet_grid};

#[derive(Debug, Clone)]
pub struct Picture {
    /// In the output folder.
    pub path: String,
    pub page: Page,
    pub pixels: [u32; 2],
    pub dpi: u32,
}

fn pixels(size: Size, dpi: f64) -> [u32; 2] {
    [size.width, size.height].map(|side| (side.to_inches() * dpi).round().max(1.0) as u32)
}

/// The resolution, at most `dpi`, at which `size` is at most `most` pixels a side.
fn dpi_within(size: Size, most: u32, dpi: u32) -> u32 {
    dpi.min((f64::from(most) / size.longer().to_inches()) as u32).max(1)
}

/// Two pictures of each card, whose names differ only in their last word.
pub fn card_pictures(trimmer: &Trimmer, faces: &Cards, cards: &[Card], dpi: u32) -> Vec<Picture> {
    let digits = cards.len().to_string().len().max(3);
    let paths = cards.iter().zip(1..).flat_map(|(Card { deck, value, suit, .. }, number)| {
        ["front", "back"]
            .map(|face| format!("cards/{number:0digits$}-deck{deck}-{value}{}-{face}.png", suit.letter()))
    });
    let pages = trimmer.cards(faces, cards, CardFace::Front);
    let picture = |(path, page): (String, Page)| Picture {
        path,
        pixels: pixels(page.frame.size, dpi.into()),
        page,
        dpi,
    };
    paths.zip(pages).map(picture).collect()
}

/// Pairs of pictures, of fronts and of backs in the same slots, with the hidden face in the last.
/// Each name has the columns, rows and number of cards, which the program asks for.
pub fn card_picture_sheets(
    art: &Artwork,
    faces: &Cards,
    cards: &[Card],
    most: [usize; 2],
    most_pixels: u32,
    dpi: u32,
) -> Vec<Picture> {
    let card = faces.front(cards[0]).size;
    let hidden = marks::hidden_face(art, card).shared();
    let sheets = cards.len().div_ceil(most[0] * most[1] - 1);
    let digits = sheets.to_string().len().max(2);
    let pair = |(cards, number): (&[Card], usize)| {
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
        [(CardFace::Front, "fronts"), (CardFace::Back, "backs")].map(|(face, name)| {
            let mut side = Side::new(size);
            for (index, card) in cards.iter().enumerate() {
                let frame = face_of(faces, *card, face);
                side.put(frame, slot(index), Some(slot(index).rect), Content::card(*card, face));
            }
            let last = slot(columns * rows - 1);
            side.frame.group(hidden.clone(), last.placing(), Some(last.rect.path()));
            Picture {
                path: format!("cards/sheet-{number:0digits$}-{columns}x{rows}-{}-{name}.png", cards.len()),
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
    Picture { path: "field.png".into(), pixels: pixels(field.frame.size, dpi.into()), page: field, dpi }
}
