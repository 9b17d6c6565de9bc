//! Works out what a box has to hold, and plans it for a home printer or a shop.

use super::carton::{Carton, Contents, Flat};
use super::home_boards::MOST_TILES;
use super::planner::Planner;
use super::{Layout, Target};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Size};
use crate::press::job::{Body, BoxArt, Component, Holds};

/// One layer of a board: 2 mm of mount, with its print and its tape.
const BOARD_THICKNESS: Mm = Mm(2.5);
/// A book is not typeset yet. This holds the thickest that can be stapled, even if its pages are glued.
const BOOK_THICKNESS: Mm = Mm(7.0);
/// The height that a token takes in a heap: 2 mm of board, and as much air.
const TOKEN_ROOM: Mm = Mm(4.0);
/// About ten sheets.
const PAGES_THICKNESS: Mm = Mm(1.0);

impl Planner<'_> {
    /// `earlier` has the layouts of the job's boards.
    pub fn carton(
        &self,
        component: &Component,
        art: &dyn BoxArt,
        holds: Holds,
        earlier: &[Layout],
    ) -> Result<Carton> {
        let name = &component.name;
        let card = self.room_for_any_card();
        if card.is_none() && holds == Holds::Cards {
            return Err(
                Diagnostic::new(format!("this game has no cards to put in the {name}")).hint("leave it out")
            );
        }
        let contents = Contents {
            card: card.unwrap_or_default(),
            count: self.job.deck_count(),
            thickness: self.stock_thickness,
        };
        let for_game =
            |room| Carton::for_game(contents, &self.flats(earlier), self.loose(), art.front_shape(), room);
        let correction = self.printer.correction.scale_only();
        let room = self.sheet.narrowed_for(&correction);
        match (holds, &self.target) {
            (Holds::Cards, Target::Shop(_)) => Carton::for_shop(contents, self.sheet.units),
            (Holds::Cards, Target::Home(home)) => {
                Ok(Carton::plan(contents, self.repeats(component), room, home.machine)?.corrected(correction))
            }
            (Holds::Game, Target::Shop(_)) => for_game(room),
            (Holds::Game, Target::Home(_)) => {
                let carton = for_game(room)?.tiled(room, correction);
                let tiles: usize = carton.tilings.iter().map(|tiling| tiling.tiles.len()).sum();
                self.refuse_more_than(name, MOST_TILES / tiles)?;
                Ok(carton)
            }
        }
    }

    /// The pieces that lie loose in the box, each with its size and its number.
    fn tokens(&self) -> impl Iterator<Item = (Size, usize)> {
        let sizes = self.job.sets().zip(&self.card_sizes);
        sizes.filter(|(set, _)| !set.is_deck()).map(|(set, size)| (size.trim, set.count()))
    }

    /// The cubic millimetres that the tokens take.
    fn loose(&self) -> f64 {
        self.tokens().map(|(size, count)| size.area() * TOKEN_ROOM.0 * count as f64).sum()
    }

    /// What lies flat under the cards.
    fn flats(&self, layouts: &[Layout]) -> Vec<Flat> {
        let mut flats = Vec::from_iter(self.tokens().map(|(size, _)| Flat { size, thickness: Mm::ZERO }));
        for board in layouts.iter().filter(|layout| layout.is_default).filter_map(Layout::board) {
            let (size, layers) = board.folded();
            flats.push(Flat { size, thickness: BOARD_THICKNESS * layers as f64 });
        }
        for component in self.job.components.iter().filter(|component| component.is_default()) {
            match component.body {
                Body::Book(_) => flats.push(Flat { size: self.booklet.page, thickness: BOOK_THICKNESS }),
                Body::Pages(_) => flats.push(Flat { size: self.sheet.size, thickness: PAGES_THICKNESS }),
                Body::Cut(_) | Body::Board(_) | Body::Box(..) => {}
            }
        }
        flats
    }
}
