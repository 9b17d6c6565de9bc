//! Makes pictures of cards, boards and pages, for shops and virtual tables that take no PDF.

use super::faces::DrawnSet;
use super::page::PageBuilder;
use super::shop::Trimmer;
use super::{Page, numbered};
use crate::design::Design;
use crate::geometry::{Point, Rect, Size, Turn};
use crate::piece::{Kind, Piece};
use crate::press::job::{CardFace, CardId};
use crate::press::marks;
use crate::press::plan::Slot;

#[derive(Debug, Clone)]
pub struct Picture {
    /// The picture's path in the output folder.
    pub path: String,
    pub page: Page,
    pub pixels: [u32; 2],
    pub dpi: u32,
    /// For a picture of fronts, the path of the picture with their backs.
    pub backs: Option<String>,
}

impl Picture {
    fn new(path: String, page: Page, dpi: u32) -> Self {
        Self { path, pixels: pixels(page.frame.size, dpi), page, dpi, backs: None }
    }
}

fn pixels(size: Size, dpi: u32) -> [u32; 2] {
    [size.width, size.height].map(|side| (side.to_inches() * f64::from(dpi)).round().max(1.0) as u32)
}

/// The resolution, at most `dpi`, at which `size` is at most `most` pixels a side.
fn dpi_within(size: Size, most: u32, dpi: u32) -> u32 {
    dpi.min((f64::from(most) / size.longer().to_inches()) as u32).max(1)
}

/// A picture of each printed side of each card. The names of a front and its back differ in their last word.
pub(super) fn card_pictures(trimmer: &Trimmer, folder: &str, sets: &[DrawnSet], dpi: u32) -> Vec<Picture> {
    let count: usize = sets.iter().map(|set| set.layout.copies().len()).sum();
    let digits = count.to_string().len().max(3);
    let mut pictures = Vec::new();
    let mut number = 0;
    for set in sets {
        let mut pages = trimmer.cards(*set, CardFace::Front).into_iter();
        let mut next_page = || pages.next().expect("each printed side has a page");
        for card in set.layout.copies() {
            number += 1;
            let name = &set.layout.set[card].file_name;
            let path = |face| format!("{folder}/{number:0digits$}-{name}-{face}.png");
            let backs = set.layout.prints_backs.then(|| path("back"));
            pictures.push(Picture { backs: backs.clone(), ..Picture::new(path("front"), next_page(), dpi) });
            pictures.extend(backs.map(|path| Picture::new(path, next_page(), dpi)));
        }
    }
    pictures
}

/// Pairs of pictures, one of fronts and one of backs in the same slots, with the hidden face in the last.
/// Each name has the columns, rows and number of cards, which a virtual table asks for on import.
pub(super) fn card_picture_sheets(
    design: &Design,
    folder: &str,
    sets: &[DrawnSet],
    largest_grid: [usize; 2],
    most_pixels: u32,
    dpi: u32,
) -> Vec<Picture> {
    let mut sheets = Vec::new();
    for set in sets {
        let cards = set.layout.copies();
        let count = cards.len().div_ceil(largest_grid[0] * largest_grid[1] - 1);
        sheets.extend(cards.chunks(cards.len().div_ceil(count)).map(|cards| (*set, cards.to_vec())));
    }
    let digits = sheets.len().to_string().len().max(2);
    let mut pictures = Vec::new();
    for ((set, cards), number) in sheets.into_iter().zip(1..) {
        let card = set.layout.size.trim;
        let [columns, rows] = sheet_grid(cards.len(), card, largest_grid);
        let path =
            |side| format!("{folder}/sheet-{number:0digits$}-{columns}x{rows}-{}-{side}.png", cards.len());
        for (face, side) in [(CardFace::Front, "fronts"), (CardFace::Back, "backs")] {
            let page = sheet_of_cards(design, set, &cards, face, [columns, rows]);
            // Every card is a whole number of pixels, or the virtual table would cut them askew.
            let dpi = dpi_within(page.frame.size, most_pixels - columns.max(rows) as u32 / 2, dpi);
            let [width, height] = pixels(card, dpi);
            pictures.push(Picture {
                path: path(side),
                backs: (face == CardFace::Front).then(|| path("backs")),
                page,
                pixels: [width * columns as u32, height * rows as u32],
                dpi,
            });
        }
    }
    pictures
}

/// The columns and rows of a picture that holds `cards` and the hidden face, within `most`.
fn sheet_grid(cards: usize, card: Size, most: [usize; 2]) -> [usize; 2] {
    let [most_columns, most_rows] = most;
    let grids = (2..=most_columns).map(|columns| [columns, (cards + 1).div_ceil(columns).max(2)]);
    // The squarest picture gives each card the most pixels.
    let longer =
        |&[columns, rows]: &[usize; 2]| (card.width * columns as f64).max(card.height * rows as f64).0;
    grids
        .filter(|[_, rows]| *rows <= most_rows)
        .min_by(|a, b| longer(a).total_cmp(&longer(b)))
        .unwrap_or(most)
}

fn sheet_of_cards(
    design: &Design,
    set: DrawnSet,
    cards: &[CardId],
    face: CardFace,
    [columns, rows]: [usize; 2],
) -> Page {
    let card = set.layout.size.trim;
    let slot = |index: usize| {
        let corner =
            Point::new(card.width * (index % columns) as f64, card.height * (index / columns) as f64);
        Slot { rect: Rect::at(corner, card), turn: Turn::None }
    };
    let mut page = PageBuilder::new(Size::new(card.width * columns as f64, card.height * rows as f64));
    for (index, id) in cards.iter().enumerate() {
        page.put(set.face(*id, face), slot(index), Some(slot(index).rect));
    }
    let last = slot(columns * rows - 1);
    page.frame.group(marks::hidden_face(design, card), last.placing(), Some(last.rect.path()));
    page.finish()
}

/// A board for a virtual table, which limits the pixels of a picture.
pub(super) fn board_picture(piece: &Piece, board: Page, most_pixels: u32, dpi: u32) -> Picture {
    let dpi = dpi_within(board.frame.size, most_pixels, dpi);
    Picture::new(format!("{}.png", piece.name), board, dpi)
}

/// A board, or each page of a book, for a vendor that takes pictures of an exact size.
pub(super) fn page_pictures(piece: &Piece, pages: &[Page], dpi: u32) -> Vec<Picture> {
    let path = |index| match piece.kind {
        Kind::Board => format!("{}.png", piece.name),
        _ => numbered(&piece.name, "page", index, pages.len(), "png"),
    };
    pages.iter().enumerate().map(|(index, page)| Picture::new(path(index), page.clone(), dpi)).collect()
}
