//! Works out what a box has to hold, and plans it for a home printer or a shop.

use super::carton::{Carton, Contents, Flat};
use super::home_boards::MOST_TILES;
use super::planner::Planner;
use super::{Layout, Target};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::Mm;
use crate::press::job::{Body, BoxArt, Component, Holds};

/// One layer of a board: 2 mm of mount, with its print and its tape.
const BOARD_THICKNESS: Mm = Mm(2.5);
/// A book is not typeset yet. This holds the thickest that can be stapled, even if its pages are glued.
const BOOK_THICKNESS: Mm = Mm(7.0);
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
        let sets = self.job.cards().flat_map(|cards| &cards.sets);
        let contents = Contents {
            card: self.room_for_any_card().ok_or_else(|| {
                Diagnostic::new(format!("this game has no cards to put in the {name}")).hint("leave it out")
            })?,
            count: sets.map(|set| set.count()).sum(),
            thickness: self.stock_thickness,
        };
        let correction = self.printer.correction.scale_only();
        let room = self.sheet.narrowed_for(&correction);
        match (holds, &self.target) {
            (Holds::Cards, Target::Shop(_)) => Carton::for_shop(contents, self.sheet.units),
            (Holds::Cards, Target::Home(home)) => {
                Ok(Carton::plan(contents, self.repeats(component), room, home.machine)?.corrected(correction))
            }
            (Holds::Game, Target::Shop(_)) => {
                Carton::for_game(contents, &self.flats(earlier), art.front_shape(), room)
            }
            (Holds::Game, Target::Home(_)) => {
                let carton = Carton::for_game(contents, &self.flats(earlier), art.front_shape(), room)?
                    .tiled(room, correction);
                let tiles: usize = carton.tilings.iter().map(|tiling| tiling.tiles.len()).sum();
                self.refuse_more_than(name, MOST_TILES / tiles)?;
                Ok(carton)
            }
        }
    }

    /// What lies flat under the cards.
    fn flats(&self, layouts: &[Layout]) -> Vec<Flat> {
        let mut flats = Vec::new();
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
