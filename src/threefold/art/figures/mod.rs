//! Names the booklet's diagrams, and finds each by its name.

mod board;
mod cards;
mod field;
mod first_game;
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

/// The name of every figure. Each game of each set has two, such as `game-1-setup` and `nine-game-6-move`.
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
        "beating-in-brief",
        "combination",
        "halves",
        "stack",
    ];
    let mut names: Vec<String> = single.into_iter().chain(strategy::NAMES).map(str::to_owned).collect();
    for set in SetName::ALL {
        for number in 1..=Game::ALL.len() {
            names.extend(["setup", "move"].map(|part| format!("{}{number}-{part}", prefix(set))));
        }
    }
    names
});

/// The start of the names of a set's game figures.
fn prefix(set: SetName) -> &'static str {
    match set {
        SetName::Small => "game-",
        SetName::Large => "large-game-",
        SetName::Nine => "nine-game-",
    }
}

/// Draws a figure at its best size within `room`. Returns `None` if no figure has this name.
pub fn draw(art: &Artwork, name: &str, room: Size) -> Option<Frame> {
    named(art, name).map(|diagram| diagram.draw(room))
}

/// The least room in which the figure reads well. In less, [`draw`] scales it down.
pub fn smallest(art: &Artwork, name: &str) -> Option<Size> {
    named(art, name).map(|diagram| diagram.smallest())
}

fn named<'a>(art: &'a Artwork, name: &str) -> Option<Diagram<'a>> {
    let small = || art.of_set(SetName::Small);
    let played = || art.of_set(art.played_set());
    let positions = Positions::built_in;
    Some(match name {
        "card-anatomy" => cards::anatomy(art),
        "decks" => cards::decks(art),
        "field" => field::labelled(art),
        "figure-1" => games::sample(small(), &positions().samples[0]),
        "figure-2" => games::sample(small(), &positions().samples[1]),
        "figure-3" => games::groups_of_cells(small()),
        "beating" => cards::pairs(small(), positions().beating.clone(), Relation::Beats),
        "beating-by-value" => {
            let by_value =
                positions().beating.iter().filter(|pair| pair.label != "figures.pair.one-beats-six");
            cards::pairs(small(), by_value.copied().collect(), Relation::Beats)
        }
        "combination" => cards::pairs(small(), positions().combination.clone(), Relation::Combines),
        "beating-in-brief" => first_game::beating(played()),
        "halves" => first_game::halves(played()),
        "stack" => first_game::stack(small()),
        _ if strategy::NAMES.contains(&name) => strategy::named(art, name)?,
        _ => game_figure(art, name)?,
    })
}

fn game_figure<'a>(art: &'a Artwork, name: &str) -> Option<Diagram<'a>> {
    let (set, rest) =
        SetName::ALL.into_iter().find_map(|set| Some((set, name.strip_prefix(prefix(set))?)))?;
    let (number, part) = rest.split_once('-')?;
    let (_, example) = (1..).zip(Positions::games_of(set)).find(|(known, _)| known.to_string() == number)?;
    match part {
        "setup" => Some(games::setup(art.of_set(set), example)),
        "move" => Some(games::worked_move(art.of_set(set), example)),
        _ => None,
    }
}
