//! Puts frames on sheets.

mod booklet;
mod cards;
mod document;
mod pictures;
mod sheet;
mod shop;
mod tiles;

pub use booklet::booklet_sheets;
pub use cards::CardSheets;
pub use document::Document;
pub use pictures::{Picture, card_picture_sheets, card_pictures, field_picture};
pub use sheet::{Leaf, corrected};
pub use shop::Trimmer;
pub use tiles::tile_pages;
