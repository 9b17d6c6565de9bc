//! The booklet's diagrams.

mod board;
mod cards;
mod field;
mod games;
#[cfg(test)]
mod tests;

use super::Artwork;
use crate::diagram::Diagram;
use crate::frame::Frame;
use crate::geometry::Size;
use crate::strategy::figures as strategy;
use crate::threefold::games::{Positions, SetName};

pub const NAMES: &[&str] = &[
    "card-anatomy",
    "decks",
    "field",
    "figure-1",
    "figure-2",
    "figure-3",
    "beating",
    "combination",
    "game-1-setup",
    "game-1-move",
    "game-2-setup",
    "game-2-move",
    "game-3-setup",
    "game-3-move",
    "game-4-setup",
    "game-4-move",
    "game-5-setup",
    "game-5-move",
    "game-6-setup",
    "game-6-move",
    "strategy-protection",
    "strategy-attack",
    "strategy-base",
    "strategy-game",
];

/// The figure at its best size within `room`. `None` if there is no such figure.
pub fn draw(art: &Artwork, name: &str, room: Size) -> Option<Frame> {
    named(art, name).map(|diagram| diagram.draw(room))
}

/// The least room in which the figure reads well. In less, [`draw`] scales it down.
pub fn smallest(art: &Artwork, name: &str) -> Option<Size> {
    named(art, name).map(|diagram| diagram.smallest())
}

fn named<'a>(art: &'a Artwork, name: &str) -> Option<Diagram<'a>> {
    let (small, positions) = (|| art.of_small_set(), Positions::built_in);
    Some(match name {
        "card-anatomy" => cards::anatomy(art),
        "decks" => cards::decks(art),
        "field" => field::own(art),
        "figure-1" => games::sample(small(), &positions().samples[0]),
        "figure-2" => games::sample(small(), &positions().samples[1]),
        "figure-3" => games::groups_of_cells(small()),
        "beating" => cards::pairs(small(), &positions().beating, cards::Relation::Beats),
        "combination" => cards::pairs(small(), &positions().combination, cards::Relation::Combines),
        "strategy-protection" => strategy::protection(art),
        "strategy-attack" => strategy::attack(art),
        "strategy-base" => strategy::base(art),
        "strategy-game" => strategy::game(art),
        _ => {
            let (number, part) = name.strip_prefix("game-")?.split_once('-')?;
            // Tables that the games are not set out for are shown the small set's.
            let (art, set) =
                SetName::of(&art.kit).map_or_else(|| (small(), SetName::Small), |set| (art, set));
            let (_, example) =
                (1..).zip(Positions::games_of(set)).find(|(known, _)| known.to_string() == number)?;
            match part {
                "setup" => games::setup(art, example),
                "move" => games::worked_move(art, example),
                _ => return None,
            }
        }
    })
}
