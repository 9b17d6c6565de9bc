//! Puts frames on sheets.

mod booklet;
mod cards;
mod cutting;
mod document;
mod drawing;
mod page;
mod pictures;
mod pieces;
mod press_sheets;
mod printout;
mod shop;
mod tiles;

pub use self::cutting::{CutOut, CutSheet, numbered};
pub use self::document::Document;
pub use self::drawing::Faces;
pub use self::page::{Leaf, Page};
pub use self::pictures::Picture;
pub use self::pieces::{Form, Imposed, impose};
pub use self::printout::{Alternative, Printout, SAVE_FILE, Stock, file_names, file_stem, press_file};
