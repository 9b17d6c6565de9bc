//! Makes the pictures of a virtual table: sheets of cards, single tokens, and boards.

use super::faces::DrawnSet;
use super::page::PageBuilder;
use super::pictures::{board_side_name, pixels};
use super::{Page, Picture};
use crate::design::Design;
use crate::geometry::{Mm, Point, Rect, Shape, Size, Turn};
use crate::piece::Piece;
use crate::press::job::{CardFace, CardId};
use crate::press::marks;
use crate::press::plan::Slot;

pub(super) struct TablePictures<'a> {
    pub design: &'a Design,
    /// The most that a picture may have along a side.
    pub most_pixels: u32,
    /// The resolution of a picture that is small enough.
    pub dpi: u32,
}

impl TablePictures<'_> {
    /// `spare` pixels are kept free for rounding.
    fn picture(&self, name: &str, page: Page, spare: u32) -> Picture {
        let most_dpi = f64::from(self.most_pixels - spare) / page.frame.size.longer().to_inches();
        Picture::new(format!("{name}.png"), page, self.dpi.min(most_dpi as u32).max(1))
    }

    pub fn of_board(&self, piece: &Piece, sides: Vec<Page>) -> Vec<Picture> {
        let picture = |(index, page)| self.picture(&board_side_name(piece, index), page, 0);
        sides.into_iter().enumerate().map(picture).collect()
    }

    /// Pairs of pictures, with fronts in the first and their backs in the same places of the second.
    pub fn of_cards(&self, folder: &str, sets: &[DrawnSet], largest_grid: [usize; 2]) -> Vec<Picture> {
        let (decks, others): (Vec<DrawnSet>, Vec<_>) = sets.iter().partition(|set| set.layout.set.is_deck());
        let mut sheets = Vec::new();
        for set in decks.into_iter().filter(|set| !set.layout.cards.is_empty()) {
            let cards = set.layout.copies();
            let count = cards.len().div_ceil(largest_grid[0] * largest_grid[1] - 1);
            sheets.extend(cards.chunks(cards.len().div_ceil(count)).map(|cards| (set, cards.to_vec())));
        }
        let digits = sheets.len().to_string().len().max(2);
        let mut pairs = Vec::new();
        for ((set, cards), number) in sheets.into_iter().zip(1..) {
            pairs.push(self.sheets(&format!("{folder}/sheet-{number:0digits$}"), set, &cards, largest_grid));
        }
        let tokens = others.iter().flat_map(|set| set.layout.cards.keys().map(|card| (*set, *card)));
        for ((set, card), number) in tokens.zip(1..) {
            pairs.push(self.token(
                &format!("{folder}/{number:03}-{}", set.layout.set[card].file_name),
                set,
                card,
            ));
        }
        let linked =
            |[fronts, backs]: [Picture; 2]| [Picture { backs: Some(backs.path.clone()), ..fronts }, backs];
        pairs.into_iter().flat_map(linked).collect()
    }

    /// Each name has the columns, rows and number of cards, which a virtual table asks for on import. The last
    /// place has the hidden face.
    fn sheets(&self, name: &str, set: DrawnSet, cards: &[CardId], largest_grid: [usize; 2]) -> [Picture; 2] {
        let card = set.layout.size.trim;
        let [columns, rows] = sheet_grid(cards.len(), card, largest_grid);
        [(CardFace::Front, "fronts"), (CardFace::Back, "backs")].map(|(face, side)| {
            let page = sheet_of_cards(self.design, set, cards, face, [columns, rows]);
            let name = format!("{name}-{columns}x{rows}-{}-{side}", cards.len());
            let picture = self.picture(&name, page, columns.max(rows) as u32 / 2);
            // Every card is a whole number of pixels, or the virtual table would cut them askew.
            let [width, height] = pixels(card, picture.dpi);
            Picture { pixels: [width * columns as u32, height * rows as u32], ..picture }
        })
    }

    fn token(&self, name: &str, set: DrawnSet, card: CardId) -> [Picture; 2] {
        let slot = Slot { rect: set.layout.size.trim.rect(), turn: Turn::None };
        [(CardFace::Front, "front"), (CardFace::Back, "back")].map(|(face, side)| {
            let mut page = PageBuilder::new(slot.rect.size());
            page.put(set.face(card, face), slot, None);
            let page = Page { run: Some(set.layout.cards[&card]).filter(|it| *it > 1), ..page.finish() };
            let outline =
                (set.layout.set.shape != Shape::Rectangle).then(|| set.layout.outline(face, Mm::ZERO));
            Picture { outline, ..self.picture(&format!("{name}-{side}"), page, 0) }
        })
    }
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
