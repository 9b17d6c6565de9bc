//! Makes pictures of cards, boards and pages, for shops that take no PDF.

use super::faces::DrawnSet;
use super::shop::Trimmer;
use super::{Page, numbered};
use crate::geometry::{Path, Size};
use crate::piece::{Kind, Piece};
use crate::press::job::CardFace;

#[derive(Debug, Clone)]
pub struct Picture {
    /// The picture's path in the output folder.
    pub path: String,
    pub page: Page,
    pub pixels: [u32; 2],
    pub dpi: u32,
    /// For a picture of fronts, the path of the picture with their backs.
    pub backs: Option<String>,
    /// If it has one, the picture is transparent outside it.
    pub outline: Option<Path>,
}

impl Picture {
    pub(super) fn new(path: String, page: Page, dpi: u32) -> Self {
        Self { path, pixels: pixels(page.frame.size, dpi), page, dpi, backs: None, outline: None }
    }
}

pub(super) fn pixels(size: Size, dpi: u32) -> [u32; 2] {
    [size.width, size.height].map(|side| (side.to_inches() * f64::from(dpi)).round().max(1.0) as u32)
}

/// The folder of the set at `index`, within a piece of `count` sets.
pub fn set_folder(piece: &str, index: usize, count: usize) -> String {
    if count == 1 { format!("{piece}/") } else { format!("{piece}/set-{}/", index + 1) }
}

/// A picture of each printed side of each different card. A front's name and its back's differ in their last word.
pub(super) fn card_pictures(trimmer: &Trimmer, piece: &str, sets: &[DrawnSet], dpi: u32) -> Vec<Picture> {
    let mut pictures = Vec::new();
    for (index, set) in sets.iter().enumerate() {
        let folder = set_folder(piece, index, sets.len());
        let digits = set.layout.cards.len().to_string().len().max(3);
        for ((card, copies), number) in set.layout.cards.iter().zip(1..) {
            let name = &set.layout.set[*card].file_name;
            let picture = |face, side| {
                let page =
                    Page { run: Some(*copies).filter(|it| *it > 1), ..trimmer.face(set.face(*card, face)) };
                Picture::new(format!("{folder}{number:0digits$}-{name}-{side}.png"), page, dpi)
            };
            let back = set.layout.prints_backs.then(|| picture(CardFace::Back, "back"));
            let backs = back.as_ref().map(|back| back.path.clone());
            pictures.push(Picture { backs, ..picture(CardFace::Front, "front") });
            pictures.extend(back);
        }
    }
    pictures
}

/// The name of the picture of a board's front, which is at index 0, or of its back.
pub(super) fn board_side_name(piece: &Piece, index: usize) -> String {
    format!("{}{}", piece.name, ["", "-back"][index])
}

/// Each side of a board, or each page of a book, for a vendor that takes pictures of an exact size.
pub(super) fn page_pictures(piece: &Piece, pages: &[Page], dpi: u32) -> Vec<Picture> {
    let path = |index| match piece.kind {
        Kind::Board => board_side_name(piece, index) + ".png",
        _ => numbered(&piece.name, "page", index, pages.len(), "png"),
    };
    pages.iter().enumerate().map(|(index, page)| Picture::new(path(index), page.clone(), dpi)).collect()
}
