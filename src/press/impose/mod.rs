//! Imposes each piece: has its component draw itself, and puts the drawings on sheets, pages or pictures.

mod booklet;
mod cards;
mod cutting;
mod document;
mod faces;
mod imposed;
mod imposer;
mod page;
mod pictures;
mod press_sheets;
mod printout;
mod shop;
mod table_pictures;
mod tiles;

pub use self::cutting::{CutOut, CutSheet, numbered};
pub use self::document::Document;
pub use self::faces::{BoardSide, Faces};
pub use self::imposed::{Form, Imposed};
pub use self::imposer::impose;
pub use self::page::{Leaf, Page};
pub use self::pictures::{Picture, set_folder};
pub use self::printout::{Alternative, FileNames, Lot, PressFile, Printout, SAVE_FILE, Stock, press_file};
