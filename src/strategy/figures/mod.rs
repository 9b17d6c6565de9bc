//! Names Strategy's diagrams, and finds each by its name.

mod positions;
mod special_moves;

use super::rules::SpecialMove;
use crate::design::Design;
use crate::diagram::Diagram;

pub const NAMES: [&str; 6] = [
    "strategy-protection",
    "strategy-attack",
    "strategy-base",
    "strategy-game",
    "strategy-basic-moves",
    "strategy-extra-moves",
];

pub fn named<'a>(design: &'a Design, name: &str) -> Option<Diagram<'a>> {
    Some(match name.strip_prefix("strategy-")? {
        "protection" => positions::protection(design),
        "attack" => positions::attack(design),
        "base" => positions::base(design),
        "game" => positions::game(design),
        "basic-moves" => special_moves::row(design, SpecialMove::BASIC),
        "extra-moves" => special_moves::row(design, SpecialMove::EXTRA),
        _ => return None,
    })
}
