//! Draws a user's own cards, from tables and templates or from finished pictures. They make a game by
//! themselves, or are added to another game as extras.

mod art;
mod bleed;
mod board;
mod booklet;
mod box_faces;
mod cards;
mod columns;
mod cutting;
mod edition;
mod face;
mod face_maker;
mod fitting;
mod folder;
mod fonts;
mod illustrations;
mod job;
mod kit_file;
mod lone_face;
mod miniature;
mod misfits;
mod outer_face;
mod own_box;
mod pdf_cards;
pub mod piece_names;
mod rim;
mod rows;
mod section;
mod set;
mod sizes;

pub use self::board::board_size;
pub use self::cards::OwnCards;
pub use self::edition::{Edition, Variable};
pub use self::face::{Edges, Face, Fitter};
pub use self::face_maker::{FaceMaker, FaceSource};
pub use self::fitting::{Purpose, Role};
pub use self::fonts::listed_fonts;
pub use self::illustrations::Illustrations;
pub use self::job::job;
pub use self::kit_file::{
    ArtFit, ArtKeys, BoardSection, CardsSection, KitFile, Located, ShapeName, art_bleed, card_size,
};
pub use self::miniature::{Outliner, cut_out};
pub use self::misfits::misfits;
pub use self::set::OwnSet;

pub const MOST_CARDS: usize = 10_000;
