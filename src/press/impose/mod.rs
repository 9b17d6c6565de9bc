//! Puts frames on sheets.

mod booklet;
mod cards;
mod document;
mod page;
mod pictures;
mod pieces;
mod printout;
mod shop;
mod tiles;

pub use self::document::Document;
pub use self::page::{Leaf, Page};
pub use self::pictures::Picture;
pub use self::pieces::{Faces, Form, Imposed, impose};
pub use self::printout::{Printout, Stock, file_names, file_stem};
