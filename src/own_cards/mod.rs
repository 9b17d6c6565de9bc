//! A user's own cards, from tables and templates or from finished pictures: as a game, or as another's extras.

mod art;
mod bleed;
mod board;
mod booklet;
mod box_faces;
mod cards;
mod declared;
mod face;
mod faults;
mod folder;
mod fonts;
mod game;
mod illustrations;
mod job;
mod miniature;
mod rows;
mod workshop;

pub use self::cards::OwnCards;
pub use self::declared::{Declared, Named};
pub use self::face::{Edges, Face, Fitter};
pub use self::faults::Faults;
pub use self::fonts::listed_fonts;
pub use self::game::{Asked, find};
pub use self::illustrations::Illustrations;
pub use self::job::job;
pub use self::miniature::{Outliner, cut_out};
pub use self::workshop::{Layout, Workshop};

const MAX_CARDS: usize = 10_000;
