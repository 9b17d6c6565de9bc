//! The booklet's diagrams.

mod board;
mod cards;
mod field;
mod games;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::cards::Relation;
use super::Artwork;
use crate::diagram::Diagram;
use crate::frame::Frame;
use crate::geometry::Size;
use crate::strategy::figures as strategy;
use crate::threefold::games::{Game, Positions, SetName};

const PARTS: [&str; 2] = ["setup", "move"];

pub static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let single = [
        "card-anatomy",
        "decks",
        "field",
        "figure-1",
        "figure-2",
        "figure-3",
        "beating",
        "beating-by-value",
        "combination",
    ];
    let of_games = SetName::ALL.into_iter().flat_map(|set| {
        (1..=Game::ALL.len())
            .flat_map(move |number| PARTS.map(|part| format!("{}{number}-{part}", prefix(set))))
    });
    single.into_iter().chain(strategy::NAMES).map(str::to_owned).chain(of_games).collect()
});

/// What the names of a set's games start with.
fn prefix(set: SetName) -> &'static str {
    ["game-", "large-game-", "nine-game-"][set as usize]
}

/// The figure at its best size within `room`. `None` if there is no such figure.
pub fn draw(art: &Artwork, name: &str, room: Size) -> Option<Frame> {
    named(art, name).map(|diagram| diagram.draw(room))
}

/// The least room in which the figure reads well. In less, [`draw`] scales it down.
pub fn smallest(art: &Artwork, name: &str) -> Option<Size> {
    named(art, name).map(|diagram| diagram.smallest())
}

fn named<'a>(art: &'a Artwork, name: &str) -> Option<Diagram<'a>> {
    let small = || art.of_set(SetName::Small);
    let positions = Positions::built_in;
    Some(match name {
        "card-anatomy" => cards::anatomy(art),
        "decks" => cards::decks(art),
        "field" => field::own(art),
        "figure-1" => games::sample(small(), &positions().samples[0]),
        "figure-2" => games::sample(small(), &positions().samples[1]),
        "figure-3" => games::groups_of_cells(small()),
        "beating" => cards::pairs(small(), positions().beating.iter().collect(), Relation::Beats),
        "beating-by-value" => {
            let by_value =
                positions().beating.iter().filter(|pair| pair.label != "figures.pair.one-beats-six");
            cards::pairs(small(), by_value.collect(), Relation::Beats)
        }
        "combination" => cards::pairs(small(), positions().combination.iter().collect(), Relation::Combines),
        _ if strategy::NAMES.contains(&name) => strategy::named(art, name)?,
        _ => {
            let (set, rest) =
                SetName::ALL.into_iter().find_map(|set| Some((set, name.strip_prefix(prefix(set))?)))?;
            let (number, part) = rest.split_once('-')?;
            let (_, example) =
                (1..).zip(Positions::games_of(set)).find(|(known, _)| known.to_string() == number)?;
            match part {
                "setup" => games::setup(art.of_set(set), example),
                "move" => games::worked_move(art.of_set(set), example),
                _ => return None,
            }
        }
    })
}
